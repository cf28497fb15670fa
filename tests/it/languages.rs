//! `--lang`: every word that a reader sees, and the numbers.

use crate::support::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;
use std::collections::BTreeSet;

/// What an author writes here is in Cyrillic, so that any Latin word in the output is oddsmith's own.
const MELEE: &str = r#"rules = "melee"
name = "Бой"
options.until = "trauma"
fighters.a = { side = "ж", hp = "3d6", harm = 1, weapon = "great_sword", shield = "small", armour = "chain" }
fighters.b = { side = "з", hp = 9, weapon = "club", count = 2, tactics = "щ" }
tactics."щ" = [{ do = "attack" }]
labels = { a = "а", b = "б" }
"#;
const BRIDGE: &str = r#"rules = "bridge"
name = "Бой"
enemy = { attack = 4, captain = 1, hp = 6 }
crew = { tactics = "щ", members.a.skill = 3, members.b.skill = 2 }
tactics."щ" = [{ do = "negate" }, { do = "manoeuvre", kind = "board" }, { do = "attack" }]
labels = { a = "а", b = "б" }
"#;
const DOGFIGHT: &str = r#"rules = "dogfight"
name = "Бой"
weapons."ц" = { damage = "6d10", ammo = 9 }
ships.a = { side = "ж", size = 2, speed = 3, pilot.fly = 4, fixed = ["ц"], tactics = "щ" }
ships.b = { side = "з", size = 2, speed = 3, pilot.fly = 4, fixed = ["ц"] }
tactics."щ" = [{ when = "chance(0.5)", do = "attack_run" }, { do = "tail" }]
labels = { a = "а", b = "б" }
"#;
const SERIES: &str = r#"rules = "custom"
name = "Бой"
series.party = "ж"
units.a = { side = "ж", hp = 6, count = 2 }
actions."ц".do = "hurt(target, d3)"
metrics = { "ф" = "round > 2", "ч" = "round" }
encounters."ю".units.b = { side = "з", hp = 4 }
encounters."я".units.b = { side = "з", hp = 9 }
labels = { a = "а", b = "б" }
"#;
const ARMY: &str = r#"rules = "custom"
name = "Бой"
actions."ц".do = "hurt(target, d3 - 1)"
kinds = { "ю".hp = 2, "я".hp = 5 }
units = { a = { side = "ж", kind = "ю" }, b = { side = "з", kind = "я" } }
labels = { a = "а", b = "б" }
"#;

/// The English file with each of its words in Greek letters.
fn pseudo_language(english: &str) -> String {
    let greek = |c: char| if c.is_ascii_alphabetic() { 'λ' } else { c };
    let line = |line: &str| {
        let start = line.find(" = ").or(line.find("] ")).filter(|_| !line.starts_with(['#'])).unwrap_or(line.len());
        let (key, text) = line.split_at(if line.starts_with("language-tag") { line.len() } else { start });
        let mut parts = text.split('{');
        let first: String = parts.next().unwrap().chars().map(greek).collect();
        let rest = parts.map(|part| match part.split_once('}') {
            Some((inside, after)) => format!("{{{inside}}}{}", after.chars().map(greek).collect::<String>()),
            None => format!("{{{part}"),
        });
        format!("{key}{first}{}\n", rest.collect::<String>())
    };
    english.lines().map(line).collect()
}

/// The text of a page or a chart, with that of its pictures, and without code or styles.
fn readable(markup: &str) -> String {
    let mut text = String::new();
    for part in markup.split('<').skip(1) {
        let (tag, after) = part.split_once('>').unwrap();
        for picture in tag.split("base64,").skip(1) {
            let svg = BASE64_STANDARD.decode(picture.split('"').next().unwrap()).unwrap();
            text += &readable(&String::from_utf8(svg).unwrap());
        }
        text.extend(tag.split(" alt=\"").skip(1));
        text.extend([" ", if ["code", "style"].contains(&tag) { "" } else { after }]);
    }
    text
}

#[test]
fn no_page_or_chart_has_a_word_that_the_language_file_lacks() {
    // Names of things to type, entities, and the program's own name.
    let allowed = "oddsmith lt gt amp quot apos win crew enemy set hp tactics negate attack manoeuvre kind board length mean \
                   ending destroyed evacuated timeout crew_down dmg d20p dF x2f";
    let lines = [
        "run melee.toml --metric length.p90 --metric length.within.1_9 --metric fired.щ.0",
        "run bridge.toml",
        "run dogfight.toml",
        "run series.toml",
        "sweep melee.toml --vary fighters.a.weapon=dagger,great_sword --vary fighters.a.shield=none,small --vary options.max_seconds=1,99",
        "sweep melee.toml --vary fighters.a.armour=all --vary options.shield_breakage=all --chart bar --sort",
        "sweep melee.toml --vary weapons.club.speed=5..7 --vary fighters.a.shield=none,small --series shield",
        "attack melee.toml --by a --on b --stance aggressive",
        "attack dogfight.toml --by a --on b --vary ships.b.armour=0..2",
        "tune bridge.toml --vary enemy.hp=3..9 --target win.crew=0.5",
        "train bridge.toml --for crew --tries 20",
        "price army.toml -n 20",
        "weights melee.toml",
        "compare bridge.toml --b-set enemy.hp=9",
        "tournament army.toml --kinds",
        "audit bridge.toml",
        "solve bridge.toml",
        "dice 2d6 3d4 d6>d4 --at-least --at-most",
    ];
    let pseudo = pseudo_language(&Desk::new().ok("show en.ftl"));
    let left_out = |line: &&str| {
        let desk = Desk::with("pseudo.ftl", &pseudo);
        let files = [("melee", MELEE), ("bridge", BRIDGE), ("dogfight", DOGFIGHT), ("series", SERIES), ("army", ARMY)];
        files.iter().for_each(|(name, text)| desk.write(&format!("{name}.toml"), text));
        let fights = if line.starts_with("dice") || line.contains(" -n ") { "" } else { "-n 300" };
        let ran = desk.run(&format!("{line} {fights} --lang pseudo.ftl --out out"));
        assert!(ran.code <= 1 && !ran.err.contains("phrase"), "{line}\n{}", ran.err);
        let pages = desk.list("out").into_iter().filter(|name| name.ends_with(".svg") || name.ends_with(".html"));
        let text: String = pages.map(|name| readable(&desk.read(&format!("out/{name}")))).collect();
        assert!(text.contains("λλλ"), "{line}");
        let words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() > 1);
        let unknown: BTreeSet<&str> = words.filter(|word| !allowed.split([' ', '_']).any(|it| it == *word)).collect();
        (!unknown.is_empty()).then(|| format!("{line}: {unknown:?}"))
    };
    let found: Vec<String> = lines.par_iter().filter_map(left_out).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn the_language_files_have_each_built_in_value_and_sentence() {
    fn collect(schema: &serde_json::Value, key: &str, wanted: &mut BTreeSet<String>) {
        let values = schema["enum"].as_array().into_iter().flatten().filter_map(|value| value.as_str());
        wanted.extend(values.map(|value| format!(".{value} = ")));
        for (name, inner) in schema["properties"].as_object().into_iter().flatten() {
            wanted.extend(inner["description"].as_str().filter(|_| key == "options").map(str::to_owned));
            if !["rules", "run", "lang"].contains(&name.as_str()) {
                collect(inner, name, wanted);
            }
        }
        let nested = schema["anyOf"].as_array().into_iter().flatten();
        let nested = nested.chain([&schema["additionalProperties"], &schema["items"]]).filter(|it| it.is_object());
        nested.for_each(|inner| collect(inner, key, wanted));
    }
    let desk = Desk::new();
    let mut wanted = BTreeSet::new();
    desk.json("schema")["definitions"].as_object().unwrap().values().for_each(|it| collect(it, "", &mut wanted));
    wanted.extend(oddsmith::kit::BUILT_IN.iter().flat_map(|it| it.assumptions()).map(|line| line.to_string()));
    assert!(wanted.contains(".halberd = ") && wanted.contains("Whether shields can break."));
    let english = desk.ok("show en.ftl");
    wanted.retain(|text| !english.contains(text));
    assert!(wanted.is_empty(), "{wanted:?}");
}

#[test]
fn a_scenario_names_its_language_and_the_flag_overrules_it() {
    let desk = Desk::with("s.toml", format!("lang = \"nb\"\n{MELEE}"));
    let line = "sweep s.toml --vary fighters.a.shield=none,small --vary fighters.a.armour=none,chain -n 10000";
    let norwegian = desk.ok(line);
    ["Uten skjold", "Uten rustning", "Ringbrynje", "10\u{a0}000 kamper", "\u{a0}%"]
        .iter()
        .for_each(|it| assert_has(&norwegian, it));
    assert_has(&desk.ok(&format!("{line} --lang da")), "10.000 kampe pr. celle");
    assert_has(&desk.ok(&format!("{line} --lang en")), "10,000 fights a cell");
    let csv = desk.ok(&format!("{line} --format csv"));
    assert!(csv.contains("%;") && !csv.contains('\u{a0}'), "{csv}");
    assert_eq!(desk.json(line), desk.json(&format!("{line} --set lang=en")));
}

#[test]
fn a_bad_language_is_refused_and_a_partial_one_is_pointed_out() {
    let desk = Desk::with("s.toml", MELEE);
    desk.write("sv.ftl", "\u{feff}language-tag = sv\r\ndraws = Oavgjort <b>\r\n");
    let ran = desk.run("run s.toml -n 100 --lang sv.ftl --format html");
    assert!(ran.out.contains("Oavgjort &lt;b&gt;") && ran.out.contains("lang=\"sv\"") && ran.out.contains("Wins for"));
    assert_has(&ran.err, "missing, and so in English");
    desk.write("bad.ftl", "draws = Oavgjort\nresult = { oops\n");
    for (language, cause) in [("bad.ftl", "bad.ftl:"), ("gone.ftl", "cannot read"), ("sv", "en, nb, da")] {
        let ran = desk.run(&format!("run s.toml --lang {language}"));
        assert_eq!(ran.code, 2);
        assert_has(&ran.err, cause);
    }
}
