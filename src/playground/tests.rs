use super::*;
use crate::scenario::{Draft, Scenario};

const DUEL: &str = r#"rules = "melee"
run.fights = 5000
include = ["../far/kinds.toml"]

[fighters.knight]   # ours
side = "heroes"
hp = 30             # Bjørn's 🛡
weapon = "longsword"
shield = "small"

[fighters.orc]
side = "orcs"
kind = "orc"

[tactics]
wary = [{ when = "me.hp < 5", do = "flee" }]
"#;
const KINDS: &str =
    "kinds.orc = { hp = 25, weapon = \"club\" }\nfighters.imp = { side = \"orcs\", hp = 3, weapon = \"club\" }\n";

fn reply(text: &str, mut request: Value) -> Value {
    request["project"] = json!({ "main": "duel.toml", "files": { "duel.toml": text, "kinds.toml": KINDS } });
    serde_json::from_str(&answer(&request.to_string(), |_| {})).unwrap()
}

fn ask(text: &str, request: Value) -> Value {
    let mut reply = reply(text, request);
    assert!(reply["problems"].is_null(), "{reply}");
    reply["answer"].take()
}

fn edited(text: &str, action: &str, path: &str, value: &str) -> String {
    let edits = json!([{ "action": action, "path": path, "value": value }]);
    ask(text, json!({ "task": "edit", "edits": edits })).as_str().unwrap().to_owned()
}

fn whole(text: &str) -> Draft {
    Draft::parse(ask(text, json!({ "task": "flatten" })).as_str().unwrap()).unwrap()
}

#[test]
fn stretches_of_fights_add_up_to_the_commands_run() {
    for text in [DUEL.to_owned(), DUEL.replace("fights = 5000", "precision = 0.004")] {
        let mut goal = ask(&text, json!({ "task": "inspect" }))["first_goal"].as_u64().unwrap();
        let (mut played, mut tallies) = (0, Vec::new());
        let odds = loop {
            let to = goal.min(played + 3001);
            tallies.push(ask(&text, json!({ "task": "play", "from": played, "to": to })));
            let mut odds = ask(&text, json!({ "task": "odds", "tallies": tallies, "goal": goal }));
            (played, goal, tallies) = (to, odds["goal"].as_u64().unwrap(), vec![odds["tally"].take()]);
            if played == goal {
                break odds;
            }
        };
        let run = whole(&text).check().unwrap().run().unwrap();
        assert_eq!((&odds["metrics"], Some(played)), (&json!(run.metrics()), run.fights()));
    }
}

#[test]
fn the_parts_of_a_table_add_up_to_the_commands_sweep() {
    let vary = ["fighters.knight.hp=20..40:5"];
    let table = json!({ "vary": vary, "metric": "win.heroes", "sort": false });
    let part = |part| ask(DUEL, json!({ "task": "cells", "table": table, "part": part, "parts": 3 }));
    let shown = ask(
        DUEL,
        json!({ "task": "table", "table": table, "cells": ([2, 0, 1].map(part)), "look": { "exports": true } }),
    );
    let found: Value = serde_json::from_str(shown["exports"]["texts"]["json"].as_str().unwrap()).unwrap();
    assert_eq!(found, json!(crate::study::sweep(&whole(DUEL), &vary, &Progress::default()).unwrap()));
}

#[test]
fn edits_keep_the_comments_and_the_layout() {
    assert_eq!(edited(DUEL, "set", "fighters.knight.hp", "42"), DUEL.replace("hp = 30", "hp = 42"));
    assert_eq!(edited(DUEL, "clear", "fighters.knight.shield", ""), DUEL.replace("shield = \"small\"\n", ""));
    let copied = edited(DUEL, "copy", "fighters.knight", "");
    assert!(
        copied.starts_with(DUEL) && copied.contains("[fighters.knight_2]\nside = \"heroes\"\nhp = 30\n"),
        "{copied}"
    );
    assert_eq!(edited(&copied, "remove", "fighters.knight_2", "").trim_end(), DUEL.trim_end());
    assert!(!edited(DUEL, "add", "fighters.knight", "")[DUEL.len()..].contains("shield"));
    let units = |scenario: Scenario| scenario.outline().units.len();
    assert_eq!(
        [DUEL, &edited(DUEL, "remove", "fighters.imp", "")].map(|text| units(whole(text).check().unwrap())),
        [3, 2]
    );

    let inline =
        "rules = \"custom\"\n[units]\na = { side = \"x\", hp = 3, count = 2 } # first\nb = { hp = 4, side = \"y\" }\n";
    assert_eq!(edited(inline, "clear", "units.a.count", ""), inline.replace(", count = 2", ""));
    assert_eq!(edited(inline, "clear", "units.a.hp", ""), inline.replace(" hp = 3,", ""));
    assert_eq!(edited(inline, "clear", "units.b.hp", ""), inline.replace(" hp = 4,", ""));
    assert_eq!(edited(inline, "copy", "units.b", ""), format!("{inline}b_2 = {{ hp = 4, side = \"y\" }}\n"));
}

#[test]
fn every_field_of_each_starter_can_be_set_to_what_it_shows() {
    for system in crate::built_in::BUILT_IN {
        let text = system.starter();
        let fields = |text: &str| {
            let sections = ask(text, json!({ "task": "inspect" }))["sections"].take();
            let fields = sections.as_array().unwrap().iter().flat_map(|it| it["fields"].as_array().unwrap());
            Vec::from_iter(fields.map(|it| ["path", "value"].map(|key| it[key].as_str().unwrap().to_owned())))
        };
        let before = fields(text);
        assert!(before.len() > 8, "{}", system.name());
        for [path, value] in before.iter().filter(|field| !field[1].is_empty()) {
            assert_eq!(fields(&edited(text, "set", path, value)), before, "{path}");
        }
    }
}

#[test]
fn problems_are_placed_as_an_editor_counts() {
    let text = DUEL.replace("\"longsword\"", "\"longswrod\"");
    let problem = reply(&text, json!({ "task": "inspect" }))["problems"][0].take();
    let from = text[..text.find("\"longswrod").unwrap()].encode_utf16().count();
    assert_eq!(problem["place"], json!({ "file": "duel.toml", "line": 8, "from": from, "to": from + 11 }));
    assert_eq!(problem["hint"], "did you mean `longsword`?");
}

#[test]
fn completion_knows_keys_values_and_the_words_of_scripts() {
    for (old, typed, wanted) in [
        ("shield = \"small\"", "arm|", "armour"),
        ("\"longsword\"", "\"hal|\"", "halberd"),
        ("\"longsword\"", "hal|", "\"halberd\""),
        ("kind = \"orc\"", "kind = \"|\"", "orc"),
        ("me.hp < 5", "me.ma| < 5", "max_hp"),
        ("me.hp < 5", "sec| < 5", "second"),
        ("[tactics]", "[abilities.a]\non = \"start\"\ndo = \"hu|\"\n[tactics]", "hurt"),
        ("[tactics]", "[abilities.a]\non = \"sta|\"\ndo = \"hurt(me, 1)\"\n[tactics]", "start"),
    ] {
        let text = DUEL.replace(old, typed);
        let at = text[..text.find('|').unwrap()].encode_utf16().count();
        let found = ask(&text.replace('|', ""), json!({ "task": "complete", "file": "duel.toml", "at": at }));
        assert!(found["options"].as_array().unwrap().contains(&json!(wanted)), "{typed}: {found}");
    }
}
