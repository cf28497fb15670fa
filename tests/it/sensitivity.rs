//! `weights`, `audit` and `score.<side>`, mostly on games whose odds are plain.

use crate::support::*;
use serde_json::{Value, json};

/// The hunter shoots first, and one hit ends it. Each hits on three faces of a d6, and on one more if it is faster.
const SHOOT_OUT: &str = r#"rules = "custom"
stats = { hits_on = 4, speed = 10, beauty = 3 }
counters.unit.aim = 0
gear_stats.bonus = 0
gear.sight.bonus = 0
units.hunter = { side = "town", gear = ["sight"] }
units.wolf = { side = "wilds", gear = ["sight"] }
phases.turns.order = "listed"
actions.shoot.do = """
let edge = me.aim + sum(me.gear, it.bonus) + if(me.speed > target.speed, 1, 0)
if d6 + edge >= me.hits_on { hurt(target, 1) }
"""
"#;

/// From the faces on which each hits.
fn hunter_wins(hunter: f64, wolf: f64) -> f64 {
    let (p, q) = (hunter / 6.0, wolf / 6.0);
    p / (p + q - p * q)
}

fn exact_weights(more: &str, flags: &str) -> Value {
    Desk::with("s.toml", format!("{SHOOT_OUT}{more}")).json(&format!("weights s.toml --exact {flags}"))["weights"]
        .take()
}

#[track_caller]
fn assert_near(estimate: &Value, expected: f64) {
    assert!((value(estimate) - expected).abs() < 1e-9, "{estimate} against {expected}");
}

#[test]
fn gear_that_both_sides_carry_is_weighed_for_the_unit_asked_about() {
    let for_hunter = (hunter_wins(4.0, 3.0) - hunter_wins(2.0, 3.0)) / 2.0;
    let for_wolf = (hunter_wins(3.0, 4.0) - hunter_wins(3.0, 2.0)) / 2.0;
    for (flags, unit, worth) in [
        ("", "hunter", for_hunter),
        ("--stat gear.sight.bonus", "hunter", for_hunter),
        ("--stat units", "hunter", for_hunter),
        ("--stat units.wolf", "wolf", for_wolf),
        ("--metric win.wilds", "wolf", -for_wolf),
        ("--metric score.wilds", "wolf", -for_wolf),
    ] {
        let weight = &exact_weights("", flags)["gear.sight.bonus"];
        assert_eq!(weight["for"], json!([unit]), "{flags}");
        assert_near(weight, worth);
    }
}

#[test]
fn gear_that_a_script_names_is_weighed_for_all_and_says_so() {
    let named = "metrics.sighted = \"count(units where count(it.gear where it.id == 'sight') > 0)\"";
    let weight = &exact_weights(named, "")["gear.sight.bonus"];
    assert_eq!(weight["for"], json!(["hunter", "wolf"]));
    assert_near(weight, (hunter_wins(4.0, 4.0) - hunter_wins(2.0, 2.0)) / 2.0);
}

#[test]
fn a_shared_weapon_is_worth_what_a_weapon_of_its_own_would_be() {
    let dogfight = "--set 'weapons.own={damage=\"3d10\"}' --set 'ships.viper.fixed=[\"own\",\"seeker\"]'";
    let shared_sword = "--set fighters.raider.weapon=longsword";
    let melee = "--set 'weapons.own={damage=\"2d8p\",speed=10,reach=3.5}' --set fighters.knight.weapon=own";
    let both_own = format!("{melee} --set 'weapons.blade={{damage=\"2d8p\",speed=10,reach=3.5}}'");
    let weight = |case: &str, flags: &str, weapon: &str| {
        let path = format!("weapons.{weapon}.damage");
        Desk::new().json(&format!("weights @{case} -n 40k {flags} --stat {path}"))["weights"][path].take()
    };
    let laser = weight("dogfight_duel", "", "laser");
    assert_eq!((&laser["for"], &laser["clear"]), (&json!(["viper"]), &json!(true)));
    assert_agree(&laser, &weight("dogfight_duel", dogfight, "own"), "laser");
    let built_in = Desk::new().json(&format!("weights @melee_duel -n 4000 {shared_sword} --stat weapons.longsword"));
    for stat in ["damage", "speed"] {
        let weight = &built_in["weights"][format!("weapons.longsword.{stat}")];
        assert_eq!((&weight["for"], &weight["clear"]), (&json!(["knight"]), &json!(true)), "{stat}");
    }
    let [shared, own] = ["own", "blade"]
        .map(|theirs| weight("melee_duel", &format!("{both_own} --set fighters.raider.weapon={theirs}"), "own"));
    assert_agree(&shared, &own, "sword");
}

#[test]
fn what_both_sides_have_from_one_kind_is_weighed_for_one_of_them() {
    let game = r#"rules = "dogfight"
        weapons.laser.damage = "3d10"
        kinds.boat = { size = 6, speed = 10, pilot = { fly = 5, gunnery = 5 }, turrets = [{ weapon = "laser", gunnery = 4 }] }
        ships = { a = { kind = "boat", side = "x" }, b = { kind = "boat", side = "y" } }
    "#;
    let weights = Desk::with("s.toml", game).json("weights s.toml -n 10k")["weights"].take();
    for path in ["weapons.laser.damage", "kinds.boat.turrets.0.gunnery", "kinds.boat.size"] {
        assert!(weights[path]["for"] == json!(["a"]) && value(&weights[path]) > 0.02, "{path}: {}", weights[path]);
    }
}

#[test]
fn a_stat_that_acts_in_steps_is_marked_on_a_step_and_between_steps() {
    for speed in [10, 11, 14] {
        let weights = exact_weights("", &format!("--set units.hunter.speed={speed}"));
        let marks = ["speed", "hits_on", "beauty"].map(|stat| &weights[format!("units.hunter.{stat}")]["in_steps"]);
        assert_eq!(marks, [true, false, false], "at speed {speed}");
    }
    let between_steps = &exact_weights("", "--set units.hunter.speed=14")["units.hunter.speed"];
    assert_near(between_steps, 0.0);
    assert_eq!(between_steps["further"]["at"], 7);
    assert_near(&between_steps["further"], hunter_wins(3.0, 4.0) - hunter_wins(4.0, 3.0));

    let desk = Desk::new();
    let weights = desk.json("weights @dogfight_duel -n 20k --stat ships.viper")["weights"].take();
    assert_eq!(["speed", "pilot.gunnery"].map(|it| &weights[format!("ships.viper.{it}")]["in_steps"]), [true, false]);
    assert_has(&desk.ok("weights @dogfight_duel -n 20k --stat ships.viper.speed --out w"), "acts in steps");
    assert_has(&desk.read("w/weights.svg"), "speed (acts in steps)");
}

#[test]
fn a_stat_that_only_runs_out_of_room_is_not_marked() {
    let line = format!("weights '{ROOT}/scenarios/bridge/hold_the_line.toml' -n 10k --stat crew.members.officer.skill");
    let skill = Desk::new().json(&line)["weights"]["crew.members.officer.skill"].take();
    assert!(value(&skill) > 0.3 && skill["in_steps"] == false, "{skill}");
}

#[test]
fn abilities_and_house_rules_are_weighed_off_against_on() {
    let more = "abilities.keen = { on = 'start', do = 'me.aim += 2' }
        house_rules.fog = { on = 'start', do = 'me.aim -= 1' }";
    let weights = exact_weights(more, "--set 'units.*.abilities=[\"keen\"]'");
    let (keen, fog) = (&weights["abilities.keen"], &weights["house_rules.fog"]);
    assert_eq!([&keen["from"], &keen["to"], &keen["for"][0]], ["off", "on", "hunter"]);
    assert_near(keen, hunter_wins(4.0, 4.0) - hunter_wins(2.0, 4.0));
    assert_near(fog, hunter_wins(4.0, 4.0) - hunter_wins(5.0, 5.0));
}

#[test]
fn a_circumstance_is_weighed_and_audited() {
    let plain = std::fs::read_to_string(case("bridge_cruiser")).unwrap();
    let desk = Desk::with("s.toml", format!("{plain}\n[circumstances.nebula]\nenemy_attack = -1"));
    let wins = |file: &str| value(&desk.json(&format!("run {file} --exact"))["metrics"]["win.crew"]);
    let worth = wins("s.toml") - wins("@bridge_cruiser");
    assert_near(&desk.json("weights s.toml --exact --stat circumstances")["weights"]["circumstances.nebula"], worth);
    let finding = desk.json("audit s.toml -n 10k")["circumstances"][0].take();
    assert_eq!([&finding["path"], &finding["verdict"]], ["circumstances.nebula", "matters"]);
    assert_agree(&finding["differences"]["win.crew"], &json!({ "value": -worth, "low": 0, "high": 0 }), "nebula");
}

#[test]
fn what_only_an_encounter_or_a_whole_crew_has_is_weighed() {
    let game = r#"rules = "bridge"
        series.party = "crew"
        crew = { abilities = ["salvo"], members.officer = { skill = 2, count = 4 } }
        abilities.salvo = { on = "start", do = "hurt(enemy, 3)" }
        encounters.one.enemy = { attack = 8, captain = 2, hp = 18 }
        encounters.one.circumstances.nebula.enemy_attack = -2
    "#;
    let weights = Desk::with("s.toml", game).json("weights s.toml -n 4000")["weights"].take();
    for path in ["abilities.salvo", "encounters.one.circumstances.nebula"] {
        assert!(weights[path]["clear"] == true && value(&weights[path]) > 0.0, "{path}: {}", weights[path]);
    }
    let has_modifier = |key: &str| weights[format!("encounters.one.circumstances.nebula.{key}")].is_object();
    assert_eq!(["enemy_attack", "captain"].map(has_modifier), [true, false]);
}

#[test]
fn an_audit_tries_the_other_target_words() {
    let game = r#"rules = "custom"
        stats.guns = 1
        units.hero = { side = "town", hp = 3, guns = 3 }
        units.archer = { side = "wilds", hp = 1, guns = 3 }
        units.ox = { side = "wilds", hp = 4 }
        phases.turns.order = "listed"
        actions.shoot.do = "if d6 <= me.guns { hurt(target, 1) }"
        tactics.proud = [{ do = "shoot", target = "strongest" }]
    "#;
    let desk = Desk::with("s.toml", game);
    let wins = |flags: &str| value(&desk.json(&format!("run s.toml --exact {flags}"))["metrics"]["win.town"]);
    let change = wins("--set units.hero.tactics=proud") - wins("");
    let audit = desk.json("audit s.toml -n 20k");
    let targets = audit["targets"].as_array().unwrap();
    // The wilds have one foe, so nothing to pick, and `weakest` is what the hero does already.
    assert_eq!(Vec::from_iter(targets.iter().map(|it| &it["change"])), ["strongest", "random"]);
    assert_eq!([&targets[0]["path"], &targets[0]["verdict"]], ["town.target", "matters"]);
    assert_agree(&targets[0]["differences"]["win.town"], &json!({ "value": change, "low": 0, "high": 0 }), "strongest");
    assert_has(&desk.ok("audit s.toml -n 2000 --no-report"), "with the choice of targets");
}

#[test]
fn targets_are_audited_under_each_rule_system_that_has_them() {
    for (case, word) in [("melee_ambush", "strongest"), ("dogfight_squadron", "strongest"), ("custom_party", "random")]
    {
        let audit = Desk::new().json(&format!("audit @{case} -n 3000"));
        let mut targets = audit["targets"].as_array().unwrap().iter();
        assert!(targets.any(|it| it["change"] == word && it["verdict"] == "matters"), "{case}");
    }
    assert!(Desk::new().json("audit @melee_duel -n 100")["targets"].is_null());
}

#[test]
fn a_score_is_the_wins_and_half_the_draws() {
    // In one round the hunter wins half the fights, and the wolf a quarter.
    let desk = Desk::with("s.toml", format!("{SHOOT_OUT}options.max_rounds = 1"));
    let exact = desk.json("run s.toml --exact --metric score.town --metric score.wilds")["metrics"].take();
    assert_near(&exact["score.town"], 0.625);
    assert_near(&exact["score.wilds"], 0.375);
    let sampled = desk.json("run s.toml -n 40k --metric score.town")["metrics"].take();
    assert_near(&sampled["score.town"], value(&sampled["win.town"]) + value(&sampled["draw"]) / 2.0);
    // A fight scores 1, 1/2 or 0, with a variance of 11/64.
    let error = (11.0_f64 / 64.0 / 40_000.0).sqrt();
    assert!((standard_error(&sampled["score.town"]) / error - 1.0).abs() < 0.02, "{}", sampled["score.town"]);
    assert_has(&desk.refusal("run s.toml --metric score.towm"), "score.town");
}

#[test]
fn a_score_can_be_expected_under_every_rule_system() {
    for (name, side) in
        [("melee_duel", "heroes"), ("bridge_cruiser", "crew"), ("dogfight_duel", "fleet"), ("custom_party", "party")]
    {
        let band = format!("\n[[expect]]\nmetric = \"score.{side}\"\nmin = \"10%\"");
        let desk = Desk::with("s.toml", std::fs::read_to_string(case(name)).unwrap() + &band);
        assert_eq!(desk.json("check s.toml")["checks"][0]["verdict"], "pass", "{name}");
    }
}
