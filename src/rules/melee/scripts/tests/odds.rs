use super::*;
use crate::engine::{Effort, Engine};
use crate::stats::Metric;
use std::collections::BTreeSet;

/// Short, and with all that the plain rules have.
const BRAWL: &str = "options={max_seconds=60, surprised_helpless=true}; weapons.stick={damage='d8p', speed=4, jab_speed=3}; \
    a.hp=14; a.count=2; a.shield=plank; shields.plank.breaks_at=[2, 3, 4, 5]; a.healer=0.3; a.talents=one_upsmanship; \
    a.tactics=[{do='shout'}, {when='me.hp < 4', do='flee'}, {when='target.helpless', do='jab', stance='aggressive'}]; \
    b.hp=d6+6; b.count=3; b.con=14; b.weapon=['stick', 'stick', 'shortbow']; b.tactics=[{do='attack', target='dangerous'}]";
const FIGHTS: u64 = 3000;

fn brawl(changes: &str) -> Scenario {
    scenario(&format!("{BRAWL}; {changes}"))
}

fn mean(scenario: &Scenario, metric: &str) -> f64 {
    let outline = scenario.outline();
    testing::sampled(scenario, Engine::Auto, 20).value(Metric::parse(metric, outline).unwrap(), outline).unwrap()
}

#[test]
fn a_trigger_that_does_nothing_changes_no_odds() {
    let events = super::super::vocabulary::vocabulary().events;
    let names: Vec<&str> = events.iter().map(|event| event.name.as_str()).collect();
    testing::assert_idle_triggers_change_no_odds(brawl, &names, FIGHTS / 2);
}

#[test]
fn a_script_that_restates_a_key_or_an_option_gives_its_odds() {
    for (key, script) in [
        ("a.attack=4", on("a", &[("attack", "attack += 4")])),
        ("b.dr=2", on("b", &[("take", "damage -= 2")])),
        ("a.dr=2", on("a", &[("struck", "reduction += 2"), ("shield_struck", "reduction += 2")])),
        ("b.damage=-3", on("b", &[("before_attack", "damage_bonus -= 3")])),
        ("b.speed=3", on("b", &[("after_attack", "me.ready_in += 3")])),
        (
            "options.helpless_defence=d8p+6",
            "house_rules.hard={on='defend', when='defence_die == 0', do='defence += 6'}".into(),
        ),
        ("options.until=trauma", "options.until=trauma; b.arrives=true".into()),
        ("options.max_attackers=1; b.rank=back", "options.max_attackers=1; b.rank=back; metrics={x='1'}".into()),
    ] {
        testing::assert_same_odds([&brawl(key), &brawl(&script)], FIGHTS, key);
    }
}

#[test]
fn replays_are_the_counted_fights_and_extreme_values_do_no_harm() {
    for value in ["3", "(-1000000 * 1000)", "(1000000 * 1000)"] {
        let triggers = [
            ("before_attack", "attack_sides = X\ndamage_bonus = X"),
            ("defend", "defence = X\nme.ready_in = X"),
            ("struck", "blow = X\nreduction = 0 - X\nme.down_for = X"),
            ("trauma", "seconds = X"),
            ("after_defence", "strike(target)\nstrike(nobody)\nknock_down(target, X)\nheal(me, X)"),
        ];
        let changes = format!(
            "{}; actions.zap={{seconds='X + 0', do='hurt(target, d4)', finish='hurt(target, X)', target='dangerous'}}; \
            b.tactics=[{{do='zap', when='chance(0.3)'}}]; c={{side='right', hp=5, weapon='mace', arrives='d6 == 1'}}",
            on("a", &triggers)
        );
        testing::assert_every_path_plays(&brawl(&changes.replace('X', value)), value);
    }
}

#[test]
fn what_would_go_on_for_ever_ends() {
    let healing =
        brawl("house_rules.rise={on='out', do='heal(me, 99)'}; a.tactics=none; a.con=40; b.con=40; b.damage=-9");
    assert_eq!(mean(&healing, "ending.timeout"), 1.0);
    let ripostes = brawl("house_rules.back={on='after_defence', do='strike(target)'}");
    assert!(mean(&ripostes, "used.back.mean") > 1.0);
    let flurry = brawl("house_rules.more={on='turn', do='repeat 1000000 * 1000 { strike(foes[1]) }'}");
    let fault = testing::outcomes(&flurry, 7, Engine::Auto, 1).unwrap_err();
    assert!(fault.diagnostic.message.contains("10 million steps"));
}

#[test]
fn exact_odds_stand_aside_and_say_why() {
    let duel = scenario("metrics={hp='units[1].hp'}");
    assert!(duel.compiled().analysis.exact_odds(Effort::MEANS).err().unwrap().message.contains("with scripts"));
}

#[test]
fn a_metric_rolls_a_weapons_dice() {
    let duel = scenario("metrics={blow='roll(units[1].weapon.shield_damage)'}; weapons.stick.shield_damage=d6+100");
    let blows = testing::outcomes(&duel, 7, Engine::Auto, 100).unwrap().into_iter().map(|outcome| outcome.own[0]);
    assert_eq!(blows.collect::<BTreeSet<_>>(), (101..=106).collect());
}

const EVENING: &str = "series={party='left', on_draw='continue'}; encounters.one={fighters.b.count=1}; \
    encounters.two={fighters.b.count=2}";

#[test]
fn a_series_with_an_idle_trigger_has_the_odds_of_one_without() {
    let plain = format!("{EVENING}; series.rest=heal(me, d6)");
    let scripted = brawl(&format!("{plain}; encounters.two.house_rules.idle={{on='hit', do=''}}"));
    testing::assert_same_odds([&brawl(&plain), &scripted], FIGHTS, "series");
    testing::assert_replays_are_the_counted_fights(&scripted, 10, "series");
}

#[test]
fn a_series_carries_what_it_names_and_its_rest_may_use_scripts() {
    let trick = format!(
        "{EVENING}; abilities.trick={{on='start', uses=1, do='me.charge += 2'}}; a.abilities=trick; \
        counters.unit={{charge=1}}; series.rest=hurt(me, me.charge); a.initiative=100; b.initiative=100; \
        metrics={{hp='units[1].hp', charge='units[1].charge'}}"
    );
    for (carry, used, charge) in [("[]", 2.0, 3.0), ("['trick']", 1.0, 1.0), ("['charge']", 2.0, 5.0)] {
        let evening = scenario(&format!("{trick}; series.carry={carry}"));
        let found = ["used.trick.mean", "own.charge.mean", "own.hp.mean"].map(|metric| mean(&evening, metric));
        assert_eq!(found, [used, charge, 27.0], "{carry}");
    }
}
