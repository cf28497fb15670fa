use crate::support::*;
use serde_json::json;

const TROOPS: &str = r#"rules = "custom"
stats.aim = 0
gear_stats.edge = 0
gear = { sword.edge = 2, ribbon.edge = 0 }
actions.strike.do = "if d10 + me.aim >= 6 { hurt(target, d3 + sum(me.gear, it.edge)) }"
units = { a = { side = "x", kind = "recruit" }, b = { side = "y", kind = "recruit" } }

[kinds]
recruit = { hp = 5 }
conscript = { hp = 5 }
veteran = { hp = 5, aim = 2 }
champion = { hp = 12, aim = 2 }
"#;

#[test]
fn twins_cost_the_same_and_a_strictly_better_kind_costs_more() {
    let pricing = Desk::with("s.toml", TROOPS).json("price s.toml --kinds recruit,conscript,veteran,champion -n 200");
    let [recruit, conscript, veteran, champion] =
        ["recruit", "conscript", "veteran", "champion"].map(|id| value(&pricing["prices"][id]));
    assert!(recruit == conscript && recruit < veteran && veteran < champion, "{pricing}");
    assert!((recruit + conscript + veteran + champion - 400.0).abs() < 1e-6);
    assert!((0.5..0.65).contains(&value(&pricing["fairness"]["favourite"])), "{pricing}");
}

#[test]
fn prices_agree_between_seeds_and_idle_gear_is_free() {
    let desk = Desk::with("s.toml", TROOPS);
    let [one, other] = [1, 2].map(|seed| {
        desk.json(&format!("price s.toml --kinds recruit,champion --gear -n 200 --seed {seed}"))["prices"].take()
    });
    one.as_object().unwrap().iter().for_each(|(id, price)| assert_agree(price, &other[id], id));
    assert_agree(&one["ribbon"], &json!({ "value": 0, "low": 0, "high": 0 }), "ribbon");
    assert!(value(&one["sword"]) > 5.0 * standard_error(&one["sword"]));
}

#[test]
fn prices_are_refused_where_there_are_no_line_ups() {
    assert_has(&Desk::new().refusal("price @bridge_cruiser"), "either side");
    assert_has(&Desk::with("s.toml", TROOPS).refusal("price s.toml --kinds recruit,vetran"), "veteran");
}

#[test]
fn a_tournament_of_kinds_shows_one_that_dominates_and_a_circle() {
    assert_eq!(Desk::with("s.toml", TROOPS).json("tournament s.toml --kinds -n 2000")["dominant"], json!(["champion"]));
    let hands = r#"rules = "custom"
stats.hand = 0
kinds = { rock = { hp = 9, hand = 0 }, paper = { hp = 9, hand = 1 }, scissors = { hp = 9, hand = 2 } }
actions.show.do = "hurt(target, if(me.hand == mod(target.hand + 1, 3), 9, 1))"
units = { a = { side = "x", kind = "rock" }, b = { side = "y", kind = "rock" } }
"#;
    let tournament = Desk::with("s.toml", hands).json("tournament s.toml --kinds rock,paper,scissors -n 500");
    assert_eq!((&tournament["dominant"], &tournament["cycles"]), (&json!([]), &json!([["rock", "scissors", "paper"]])));
}
