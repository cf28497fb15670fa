use crate::support::*;
use serde_json::{Value, json};

#[test]
fn tuning_confirms_on_fresh_fights_and_keeps_the_file_s_comments() {
    let desk = Desk::with("s.toml", DUEL);
    let tuned = desk.json("tune s.toml --vary fighters.knight.hp=10..49 --vary fighters.knight.attack=0..9 --target win.heroes=0.8 --write t.toml");
    assert!(tuned["reached"] == true && (value(&tuned["metrics"]["win.heroes"]) - 0.8).abs() <= 0.01);
    assert!(tuned["fights_played"].as_u64().unwrap() * 10 < 400 * tuned["fights"].as_u64().unwrap());
    let (hp, attack) = (&tuned["set"]["fighters.knight.hp"], &tuned["set"]["fighters.knight.attack"]);
    assert_eq!(
        desk.read("t.toml"),
        DUEL.replace("= 29", &format!("= {hp}")).replace("attack = 3", &format!("attack = {attack}"))
    );
    assert_ne!(tuned["confirmation_seed"], 1);
    assert_eq!(
        desk.json(&format!("run t.toml -n {} --seed {}", tuned["fights"], tuned["confirmation_seed"]))["metrics"],
        tuned["metrics"]
    );
}

#[test]
fn tuning_each_variant_writes_into_that_variant() {
    let desk = Desk::with(
        "s.toml",
        format!(
            "{DUEL}[variants.foe]\nweak = {{ \"fighters.raider.hp\" = 20 }}\nstrong = {{ \"fighters.raider.hp\" = 50 }}\n"
        ),
    );
    desk.ok("tune s.toml --vary fighters.knight.hp=5..90 --target win.heroes=45%..55% --each @foe --write s.toml --no-report");
    for step in ["weak", "strong"] {
        assert!(
            (value(&desk.json(&format!("run s.toml --variant foe={step}"))["metrics"]["win.heroes"]) - 0.5).abs()
                < 0.055
        );
    }
}

#[test]
fn an_unreachable_target_is_named() {
    let ran = Desk::new().run("tune @bridge_cruiser --vary enemy.hp=16..20 --target win.crew=0..1 --target 'length.p95<=2' -n 20k --no-report");
    assert_eq!(ran.code, 1);
    assert_has(&ran.out, "length.p95<=2 blocks");
}

#[test]
fn a_tuned_file_plays_as_claimed() {
    let ladder = format!("'{ROOT}/scenarios/bridge/ladder.toml'");
    // The flags of the tuning, and those that the file is then played with.
    for (tuned_with, played_with) in [
        ("--variant foe=frigate --set enemy.attack=9 --vary enemy.hp=1..12", "--variant foe=frigate"),
        ("--set enemy.hp=3 --vary @foe=scout,cruiser --variant crew=four", "--variant crew=four"),
        ("--vary @foe=scout,frigate --vary @crew", ""),
        (
            "--variant crew=three --variant foe=scout --vary crew.members.officer.count=1 enemy.attack=6..9",
            "--variant crew=three --variant foe=scout",
        ),
        ("--set 'enemy={ captain = 1 }' --vary enemy.hp=20..24", ""),
    ] {
        let desk = Desk::new();
        let tuned =
            desk.json(&format!("tune {ladder} {tuned_with} --target win.crew=30%..65% -n 3000 --write new/x.toml"));
        let (fights, seed) = (&tuned["fights"], &tuned["confirmation_seed"]);
        let played = desk.json(&format!("run new/x.toml {played_with} -n {fights} --seed {seed}"));
        assert_eq!(played["metrics"], tuned["metrics"], "{tuned_with}");
    }
}

#[test]
fn a_missed_target_writes_nothing() {
    let desk = Desk::with("s.toml", DUEL);
    let ran = desk
        .run("tune s.toml --vary fighters.knight.hp=1..3 --target win.heroes=0.9 -n 2000 --write s.toml --no-report");
    assert_eq!((ran.code, desk.read("s.toml").as_str()), (1, DUEL));
    assert_has(&ran.err, "s.toml is not written");
}

#[test]
fn a_candidate_on_a_band_s_edge_is_unsure_and_one_safely_inside_is_preferred() {
    let desk = Desk::with("s.toml", DUEL);
    let edge = value(&desk.json("run s.toml --exact")["metrics"]["win.heroes"]);
    let tune =
        |steps: &str| format!("tune s.toml --vary fighters.knight.hp={steps} --target win.heroes={edge}..1 -n 2000");
    for seed in 1..=5 {
        let ran = desk.run(&format!("{} --seed {seed} --no-report", tune("29")));
        assert_eq!(ran.code, 1);
        assert_has(&ran.out, "Unsure: too near an edge");
        assert_eq!(desk.json(&format!("{} --seed {seed}", tune("29,45")))["set"]["fighters.knight.hp"], 45);
    }
}

/// The hero hits first, and wins if `d100 + params.skill` reaches `params.guard`, so every chance is known.
const ONE_ROLL: &str = r#"rules = "custom"
params = { skill = 0, guard = 51 }
units = { hero = { side = "heroes", hp = 1 }, foe = { side = "foes", hp = 1 } }
actions.roll.do = "if d100 + params.skill >= params.guard { hurt(target, 1) } else { hurt(me, 1) }"
phases.turns.order = "listed"
variants.play = { poor."params.skill" = 0, fair."params.skill" = 10, good."params.skill" = 30 }
"#;

fn tuned(flags: &str) -> (i32, Value) {
    let ran = Desk::with("s.toml", ONE_ROLL)
        .run(&format!("tune s.toml --vary params.guard=31..100 --exact {flags} --json --no-report"));
    (ran.code, serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{}", ran.err)))
}

#[test]
fn across_finds_one_answer_for_every_step_or_the_one_that_misses_least() {
    let (code, met) = tuned("--across @play --target win.heroes=24.5%..55.5%");
    assert_eq!((code, &met["set"]), (0, &json!({ "params.guard": 76 })));
    let wins = met["across"].as_array().unwrap().iter().map(|step| value(&step["metrics"]["win.heroes"]));
    assert_eq!(wins.map(|share| (share * 100.0).round()).collect::<Vec<_>>(), [25.0, 35.0, 55.0]);

    // The steps lie 30 points apart, so the best that can be done is to miss by 10 at each end.
    let (code, missed) = tuned("--across @play --target win.heroes=45%..55%");
    assert_eq!((code, &missed["reached"], &missed["set"]["params.guard"]), (1, &json!(false), &json!(66)));
}

#[test]
fn a_target_can_list_a_value_for_each_step() {
    let (_, each) = tuned("--each @play --target win.heroes=60%,40%,45% --tolerance 0.001");
    let guards: Vec<&Value> = each["each"].as_array().unwrap().iter().map(|it| &it["set"]["params.guard"]).collect();
    assert_eq!(guards, [41, 71, 86]);
    let (_, across) = tuned("--across @play --target win.heroes=20%,30%,50% --tolerance 0.001");
    assert_eq!(across["set"]["params.guard"], 81);
    let line = "tune s.toml --vary params.guard=31..99 --each @play --target win.heroes=60%,40%";
    assert_has(&Desk::with("s.toml", ONE_ROLL).refusal(line), "3 steps");
}

#[test]
fn an_objective_goes_as_far_as_the_targets_allow() {
    for (flags, guard) in [
        ("--maximise win.heroes", 31),
        ("--maximise win.heroes --target win.foes=39.5%..80%", 41),
        ("--minimise win.heroes --target 'win.foes<=80.5%'", 81),
    ] {
        assert_eq!(tuned(flags).1["set"]["params.guard"], guard, "{flags}");
    }
}

#[test]
fn an_earlier_target_outranks_a_later_one() {
    let (high, low) = ("--target 'win.heroes>=59.5%'", "--target 'win.heroes<=20.5%'");
    for (flags, guard) in [(format!("{high} {low}"), 41), (format!("{low} {high}"), 81)] {
        let (code, tuning) = tuned(&flags);
        assert_eq!((code, &tuning["set"]["params.guard"]), (1, &json!(guard)), "{flags}");
    }
}

#[test]
fn a_miss_shows_the_nearest_on_both_sides() {
    let line = "tune s.toml --vary params.guard=2,3,4,5,27 --target win.foes=10% --exact --json --no-report";
    let tuning: Value = serde_json::from_str(&Desk::with("s.toml", ONE_ROLL).run(line).out).unwrap();
    let listed: Vec<&Value> =
        tuning["candidates"].as_array().unwrap().iter().map(|it| &it["set"]["params.guard"]).collect();
    assert_eq!(listed, [5, 4, 3, 27]);
}
