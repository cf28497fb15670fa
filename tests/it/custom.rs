//! Every command on a game that the scenario describes.

use crate::support::*;

/// The hunter shoots first, and one hit ends it: with chances p and q, the hunter wins p / (p + q - pq).
const SHOOT_OUT: &str = r#"rules = "custom"

[stats]
hits_on = 6 # on a d6

[gear_stats]
bonus = 0

[gear]
sight = { bonus = 0 }

[kinds]
beast = { side = "wilds", hits_on = 5 }

[units]
hunter = { side = "town", gear = ["sight"] }
wolf = { kind = "beast" }

[actions]
shoot.do = "if d6 + sum(me.gear, it.bonus) >= me.hits_on { hurt(target, 1) }"
dither.do = ""

[options]
default_action = "shoot"

[phases.turns]
order = "listed"

[tactics]
bold = [{ do = "shoot" }]
timid = [{ when = "round == 1", do = "dither" }, { when = "round > 999", do = "dither" }]
"#;

/// From the faces of a d6 on which each hits.
fn hunter_wins(hunter: f64, wolf: f64) -> f64 {
    let (p, q) = (hunter / 6.0, wolf / 6.0);
    p / (p + q - p * q)
}

fn desk() -> Desk {
    Desk::with("s.toml", SHOOT_OUT)
}

#[track_caller]
fn assert_near(estimate: &serde_json::Value, expected: f64) {
    assert!((value(estimate) - expected).abs() < 1e-9, "{estimate} against {expected}");
}

#[test]
fn a_stat_can_be_set_on_a_unit_a_kind_gear_or_its_default() {
    for (change, hunter, wolf) in [
        ("name=plain", 1.0, 2.0),
        ("units.hunter.hits_on=4", 3.0, 2.0),
        ("stats.hits_on=3", 4.0, 2.0),
        ("kinds.beast.hits_on=2", 1.0, 5.0),
        ("units.wolf.hits_on=6", 1.0, 1.0),
        ("gear.sight.bonus=1", 2.0, 2.0),
    ] {
        let run = desk().json(&format!("run s.toml --exact --set {change}"));
        assert_near(&run["metrics"]["win.town"], hunter_wins(hunter, wolf));
    }
}

#[test]
fn sweep_compare_and_weights_follow_the_user_s_stats() {
    let sweep = desk().json("sweep s.toml --exact --vary units.hunter.hits_on=4..6");
    for (cell, faces) in [3.0, 2.0, 1.0].into_iter().enumerate() {
        assert_near(&sweep["cells"][cell]["metrics"]["win.town"], hunter_wins(faces, 2.0));
    }
    let compared = desk().json("compare s.toml --exact --b-set gear.sight.bonus=2");
    assert_near(&compared["differences"]["win.town"], hunter_wins(3.0, 2.0) - hunter_wins(1.0, 2.0));

    let weights = &desk().json("weights s.toml --exact --set units.wolf.hp=d1")["weights"];
    for path in ["units.wolf.hits_on", "kinds.beast.hits_on"] {
        assert_near(&weights[path], (hunter_wins(1.0, 1.0) - hunter_wins(1.0, 3.0)) / 2.0);
    }
    assert_near(&weights["gear.sight.bonus"], hunter_wins(2.0, 2.0) / 2.0);
    assert_eq!(weights["units.wolf.hp"]["to"], "d1+1");
}

#[test]
fn tune_writes_a_stat_that_the_unit_did_not_have() {
    let desk = desk();
    desk.ok(
        "tune s.toml --exact --vary units.hunter.hits_on=1..6 --target win.town=0.6 --write tuned.toml --no-report",
    );
    assert_eq!(desk.read("tuned.toml"), SHOOT_OUT.replace(r#"["sight"] }"#, r#"["sight"], hits_on = 5 }"#));
}

#[test]
fn tournament_and_audit_judge_tactics() {
    assert_eq!(desk().json("tournament s.toml --exact")["dominant"], serde_json::json!(["bold"]));
    let audit = desk().json("audit s.toml -n 20k --set units.hunter.tactics=timid");
    assert_eq!([0, 1].map(|rule| &audit["rules"][rule]["verdict"]), ["matters", "never_fires"]);
}

#[test]
fn an_audit_turns_off_each_house_rule_and_ability_even_one_that_others_need() {
    let game = r#"rules = "custom"
        units = { a = { side = "left", hp = 3, abilities = ["ward"] }, b = { side = "right", hp = 3 } }
        actions.attack.do = "hurt(target, d2 - 1)"
        house_rules.dawn = { on = "round_end", each = "fight", when = "round == 2", do = "end('dawn')" }
        house_rules.idle = [{ on = "start", do = "stop" }]
        house_rules.off = "none"
        abilities.ward = { on = "take", uses = 1, do = "damage = 0" }
        abilities.unheld = { on = "take", do = "damage = 0" }
    "#;
    let series = "series = { party = 'left', carry = 'ward', on_draw = 'continue' }
        encounters = { one = {}, two.house_rules.rain = { on = 'start', do = 'hurt(me, 1)' } }";
    let findings = |file: &str, flags: &str| {
        let audit = Desk::with("s.toml", file).json(&format!("audit s.toml -n 2000 {flags}"));
        ["house_rules", "abilities"].iter().flat_map(|list| audit[list].as_array().unwrap().clone()).collect::<Vec<_>>()
    };
    let verdicts = |findings: &[serde_json::Value]| {
        findings.iter().map(|it| format!("{} {}", it["path"], it["verdict"]).replace('"', "")).collect::<Vec<_>>()
    };
    let alone = findings(game, "--metric ending.dawn");
    assert_eq!(value(&alone[1]["used"]), 2.0);
    assert!(value(&alone[0]["differences"]["ending.dawn"]) < -0.5, "{}", alone[0]);
    assert_eq!(
        verdicts(&alone),
        [
            "house_rules.dawn matters",
            "house_rules.idle no_clear_effect",
            "abilities.ward no_clear_effect",
            "abilities.unheld never_fires"
        ]
    );
    let in_series = verdicts(&findings(&format!("{game}{series}"), "--metric damage.a.mean"));
    assert_eq!(in_series[2..4], ["encounters.two.house_rules.rain matters", "abilities.ward matters"]);
}

#[test]
fn none_turns_an_action_off_and_leaves_the_tactics_that_name_it() {
    let desk = Desk::with("game.toml", std::fs::read(case("custom_party")).unwrap());
    desk.write("s.toml", "include = 'game.toml'\nactions.cure = 'none'");
    let cures = |line: &str| value(&desk.json(&format!("run {line} -n 200"))["metrics"]["used.cure.mean"]);
    assert!(cures("game.toml") > 0.0);
    assert_eq!([cures("s.toml"), cures("game.toml --set actions.cure=none")], [0.0; 2]);
}

#[test]
fn the_gate_holds_a_metric_of_the_user_s_own() {
    let with_band = |min: f64| {
        let own = "metrics.quick = 'round == 1'\n";
        Desk::with("s.toml", format!("{own}{SHOOT_OUT}[[expect]]\nmetric = 'own.quick'\nmin = {min}"))
            .run("check s.toml")
    };
    // Someone hits in the first round 4 times in 9.
    assert_eq!([0.42, 0.47].map(|min| with_band(min).code), [0, 1]);
}

#[test]
fn shards_merge_to_the_whole_run() {
    let desk = Desk::new();
    for shard in 1..=3 {
        desk.ok(&format!("run @custom_party -n 3000 --shard {shard}/3 --out parts/{shard}"));
    }
    assert_eq!(desk.json("merge parts/1 parts/2 parts/3"), desk.json("run @custom_party -n 3000"));
}

#[test]
fn validate_shows_what_a_unit_takes_from_its_kind() {
    let wolf = &desk().json("validate s.toml")["scenarios"][0]["units"]["wolf"];
    assert_eq!(*wolf, serde_json::json!({ "hp": "1", "kind": "beast", "hits_on": "5" }));
}

#[test]
fn the_games_to_start_from_have_the_odds_of_the_cases() {
    for (scenario, case, metric) in [
        ("border_war", "conquest", "win.attacker"),
        ("fighter_screen", "fleet", "win.red"),
        ("one_upgrade", "cannons", "win.attacker"),
    ] {
        let ours = Desk::new().json(&format!("run '{ROOT}/scenarios/custom/{scenario}.toml' --exact"));
        let known = Desk::new().json(&format!("run @custom_{case} --exact"));
        assert_near(&ours["metrics"][metric], value(&known["metrics"][metric]));
    }
}

/// It starts on one path, and goes over to remembered transitions.
#[test]
fn a_run_that_grows_to_its_precision_has_the_fights_of_one_long_run() {
    let desk = Desk::new();
    for case in ["@custom_conquest", "@scripted_bridge"] {
        let grown = desk.json(&format!("run {case} --precision 0.002"));
        assert!(grown["fights"].as_u64().unwrap() > 120_000, "{case}");
        assert_eq!(grown["metrics"], desk.json(&format!("run {case} -n {}", grown["fights"]))["metrics"], "{case}");
    }
}
