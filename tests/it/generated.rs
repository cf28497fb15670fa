//! Generated scenarios of all three systems: no panic, no hang, and no broken invariant.

use oddsmith::Scenario;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

/// A template whose `«a|b|c»` choices are drawn.
fn filled(template: &'static str) -> BoxedStrategy<String> {
    let pieces = template
        .split(['«', '»'])
        .enumerate()
        .map(|(place, piece)| select(if place % 2 == 1 { piece.split('|').collect() } else { vec![piece] }));
    pieces.collect::<Vec<_>>().prop_map(|pieces| pieces.concat()).boxed()
}

fn scenario(
    head: &'static str,
    table: &'static str,
    unit: &'static str,
    rule: &'static str,
) -> impl Strategy<Value = String> {
    (filled(head), prop::collection::vec(filled(unit), 2..5), prop::collection::vec(filled(rule), 0..5)).prop_map(
        move |(head, units, rules)| {
            let side = |place: usize| {
                if table == "crew.members" {
                    String::new()
                } else {
                    format!("side = \"s{}\", tactics = \"t\", ", place % 3)
                }
            };
            let units: String = units
                .iter()
                .enumerate()
                .map(|(place, unit)| format!("{table}.u{place} = {{ {}{unit} }}\n", side(place)))
                .collect();
            format!("run.fights = 200\n{head}\n{units}tactics.t = [{}]\n", rules.join(", "))
        },
    )
}

fn any_scenario() -> impl Strategy<Value = String> {
    prop_oneof![
        scenario(
            "rules = \"melee\"\noptions = { until = \"«down|trauma|first_blood»\", max_seconds = «1|30|400», trauma_helpless = «true|false» }",
            "fighters",
            "count = «1|1|3», hp = \"«1|12|d20-5|40»\", weapon = \"«dagger|halberd|longbow|club»\", shield = \"«none|small|tower»\", con = «1|10|40», dr = «-2|0|9», notice = «1|0.3», healer = «0|0.5»",
            "{ when = \"«true|chance(0.4)|target.hp < me.hp|allies == 0|second > 20»\", do = \"«attack|jab|shout|wait|flee»\", target = \"«weakest|strongest|random|dangerous|u0»\", stance = \"«none|defensive»\" }",
        ),
        scenario(
            "rules = \"bridge\"\ncrew.tactics = \"t\"\noptions = { harm = \"«track|sum»\", damage = \"«each|shared»\", dice = \"«3dF|2d6»\", max_rounds = «1|30» }\nenemy = { attack = «-3|5|14», captain = «0|4», hp = «1|2|30», tactics = \"«none|e»\" }\ntactics.e = [{ when = \"chance(0.5)\", do = \"flee\" }]\ncircumstances.c = { when = \"round > 1\", enemy_shield = «0|3», assist = \"«0|d4-2»\" }",
            "crew.members",
            "count = «1|1|4», skill = «-1|2|5», bonus_dice = «-2|0|1», defeat_at = «1|7|64»",
            "{ when = \"«true|chance(0.4)|points > incoming|crew.health < 4»\", points = «2|99», do = «\"negate\"|\"attack\"|\"chase\"|\"evacuate\", who = 1|\"manoeuvre\", kind = \"trap\"|\"manoeuvre\", kind = \"board\"» }",
        ),
        scenario(
            "rules = \"dogfight\"\noptions = { max_rounds = «1|30», hull_rounding = \"«up|down»\", attack_run_helps = \"«ship|side»\" }\nweapons.gun.damage = \"«1|4d10»\"\nweapons.seeker = { damage = \"6d10\", ammo = «0|2», missile = { speed = «1|99», difficulty = 9 } }",
            "ships",
            "count = «1|1|3|40», size = «1|6|100», speed = «0.5|9|90», hull = «0|9», pilot = { fly = «0|9», wounds = «1|3» }, fixed = [«|\"gun\"|\"gun\", \"seeker\"»], turrets = [«|{ weapon = \"seeker\" }»]",
            "{ when = \"«true|chance(0.4)|me.tailed|target.declared == 'none'»\", do = \"«tail|attack_run|reverse|ram|evade|break_off|hold|drift»\", target = \"«weakest|strongest|random|active|u1»\" }",
        ),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn shares_add_up_and_intervals_hold_their_values(text in any_scenario()) {
        let scenario = Scenario::parse(&text).unwrap();
        let metrics = scenario.run().unwrap().metrics();
        let sum = |wanted: &dyn Fn(&str) -> bool| metrics.iter().filter(|entry| wanted(entry.0)).map(|entry| entry.1.value).sum::<f64>();
        prop_assert!((sum(&|name| name.starts_with("win.") || name == "draw") - 1.0).abs() < 1e-9);
        prop_assert!((sum(&|name| name.starts_with("ending.")) - 1.0).abs() < 1e-9);
        for (name, it) in metrics.iter() {
            prop_assert!(0.0 <= it.low && it.low <= it.value && it.value <= it.high, "{} {:?}", name, it);
            if let Some(side) = name.strip_prefix("wipe.") {
                let [any_out, wins] = ["any_out", "win"].map(|kind| metrics.get(&format!("{kind}.{side}")).unwrap().value);
                prop_assert!(it.value <= any_out && it.value + wins <= 1.0 + 1e-9, "{}", name);
            }
        }
        let again = Scenario::parse(&scenario.draft().to_toml()).unwrap().run().unwrap().metrics();
        prop_assert!(again.iter().eq(metrics.iter()));
    }
}
