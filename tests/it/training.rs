use crate::support::*;
use serde_json::Value;

/// The hero does best to smash while that lasts. Stomping is better than jabbing, but it is the ogre's.
const OGRE: &str = r#"rules = "custom"
options.default_action = "jab"

[units]
hero = { side = "heroes", hp = 10 } # brave
ogre = { side = "ogres", hp = 14, tactics = "brute" }

[actions]
jab.do = "hurt(target, d2)"
smash = { uses = 2, do = "hurt(target, d6 + 2)" }
stomp.do = "hurt(target, d4)"

[tactics]
brute = [{ do = "stomp" }]
"#;

fn actions(training: &Value) -> Vec<&str> {
    training["tactics"].as_array().unwrap().iter().map(|tactic| tactic["do"].as_str().unwrap()).collect()
}

#[test]
fn training_finds_the_user_s_own_action_and_saves_what_plays_as_claimed() {
    let desk = Desk::with("s.toml", OGRE);
    let training = desk.json("train s.toml --for hero --tries 400 -n 20k --write t.toml");
    assert_eq!((actions(&training), &training["actions_left_out"][0]), (vec!["smash"], &"stomp".into()));
    assert_has(&desk.read("t.toml"), "# brave");
    assert_ne!(training["confirmation_seed"], 1);
    for (file, figure) in [("s.toml", "before"), ("t.toml", "after")] {
        let played = desk.json(&format!("run {file} -n 20k --seed {}", training["confirmation_seed"]));
        assert_eq!(played["metrics"]["win.heroes"], training[figure]);
        assert_agree(&desk.json(&format!("run {file} --exact"))["metrics"]["win.heroes"], &training[figure], figure);
    }
    // With one tactic, the whole gain is what that one is worth.
    assert!(training["gain"]["clear"] == true && training["worth"][0] == training["gain"]);
}

#[test]
fn training_keeps_to_the_actions_that_are_named() {
    let desk = Desk::with("s.toml", OGRE);
    assert_eq!(actions(&desk.json("train s.toml --for hero --tries 200 -n 5k --actions stomp,jab")), ["stomp"]);
    assert_has(&desk.refusal("train s.toml --for hero --actions smsh"), "smash");
    assert_has(&desk.refusal("train s.toml --for her"), "hero");
}

#[test]
fn training_against_several_policies_reports_each_and_their_mean() {
    let training = Desk::with("s.toml", OGRE).json("train s.toml --for hero --tries 200 -n 5k --against brute,none");
    let [brute, idle] = ["brute", "none"].map(|policy| value(&training["against"][policy]["after"]));
    assert!(brute < idle && ((brute + idle) / 2.0 - value(&training["after"])).abs() < 1e-12);
}

#[test]
fn training_is_the_same_on_any_number_of_threads() {
    let train =
        |threads| Desk::new().json(&format!("train @dogfight_duel --for viper --tries 100 -n 2k --threads {threads}"));
    assert_eq!(train(1), train(3));
}

#[test]
fn a_crew_with_no_tactics_learns_to_do_as_well_as_the_written_ones() {
    let desk = Desk::new();
    let written = value(&desk.json("run @bridge_cruiser --exact")["metrics"]["win.crew"]);
    let training = desk.json("train @bridge_cruiser --for crew --set crew.tactics=none --tries 3000 -n 100k");
    assert!(value(&training["before"]) < 0.5 && value(&training["after"]) > written, "{training}");
    assert!(actions(&training).len() <= 6);
}

#[test]
fn solve_points_to_training_for_what_it_cannot_do() {
    for name in ["scripted_bridge", "dogfight_duel"] {
        assert_has(&Desk::new().refusal(&format!("solve @{name}")), "`train");
    }
}
