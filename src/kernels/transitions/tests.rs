use super::{Horizon, KIND, OF_SCRIPTS, Transitions, columns, horizon, merging};
use crate::chance::Seed;
use crate::engine::{Engine, Kernel, Watch};
use crate::kernels::testing::{assert_declines, assert_meets_the_same_fault, assert_takes_and_agrees, case};
use crate::rules::bridge;
use crate::rules::bridge::tests::{scenario, small_fight, varied_fight};
use crate::rules::custom::{self, tests::generated};
use crate::rules::testing::assert_plays_as_the_general_path;
use crate::scenario::Scenario;
use crate::simd::InstructionSet;
use std::any::Any;
use std::sync::Arc;

#[test]
fn generated_fights_are_the_fights_of_the_general_path() {
    for changes in (0..50).map(varied_fight) {
        assert_takes_and_agrees(&KIND, &scenario(&changes), 10, &changes);
    }
}

fn merging_early(scenario: &Scenario, least_bytes: usize) -> Transitions<bridge::Fight> {
    let any: Arc<dyn Any + Send + Sync> = scenario.compiled().game.clone();
    let fight = any.downcast::<bridge::Fight>().ok().unwrap();
    let mut first_part = merging::of_bridge(&fight).unwrap();
    first_part.least_bytes = least_bytes;
    Transitions { horizon: horizon::of_bridge(&fight), first_part: Some(first_part), ..Transitions::of(fight) }
}

#[test]
fn generated_fights_with_merged_results_are_the_fights_of_the_general_path() {
    for (changes, least_bytes) in (0..50).map(varied_fight).zip([0, 5000].into_iter().cycle()) {
        let scenario = scenario(&changes);
        assert_plays_as_the_general_path(&scenario, &merging_early(&scenario, least_bytes), 3, &changes);
    }
}

#[test]
fn results_are_merged_only_for_states_that_the_tactics_cannot_tell_apart() {
    let crew = "options.dice=3dF; options.max_rounds=30; options.damage=shared; options.harm_penalties=false; \
                enemy.attack=6; enemy.hp=9; a={skill=2, count=2}; b={skill=1, defeat_at=4}";
    for tactic in [
        "{when='crew.harm > 2', do='attack'}",
        "{do='attack', points='crew.harm'}",
        "{when='crew.health < 4', do='attack'}",
        "{when='crew.active == 2', do='attack'}",
        "{when='round == 3', do='attack'}",
        "{when='incoming > 6', do='evacuate', who=1}, {when='crew.health < 7', do='attack'}",
        "{when='points > 6 and chance(0.5)', do='attack'}",
    ] {
        let changes = format!("{crew}; crew.tactics=[{tactic}, {{do='negate'}}, {{do='attack'}}]");
        let scenario = scenario(&changes);
        assert_plays_as_the_general_path(&scenario, &merging_early(&scenario, 0), 0, &changes);
    }
}

#[test]
fn fights_are_still_counted_after_the_graph_is_begun_again_and_the_slots_grow() {
    // Nearly every fight has its own damage, which crowds the slots.
    let scenario = scenario(
        "options.harm=sum; options.max_rounds=4; options.damage=shared; enemy.hp=70; a.defeat_at=20; \
                             b.defeat_at=50; enemy.attack=12; crew.tactics=[{do='attack', points=14}, {do='negate'}]",
    );
    let (seed, kernel) = (Seed::new(7), merging_early(&scenario, 200_000));
    let mut general = scenario.compiled().game.worker(seed, Engine::Auto, Watch::NOTHING);
    let mut walker = kernel.worker(seed, InstructionSet::chosen(), Watch::NOTHING);
    general.play(0..400_000, None);
    (0..400).for_each(|batch| walker.play(batch * 1000..(batch + 1) * 1000, None));
    assert!(walker.take_tally() == general.take_tally());
}

#[test]
fn totals_at_the_edges_of_their_bits_give_the_fights_of_the_general_path() {
    let tough =
        "options.harm=sum; options.dice=d2; b={skill=0, defeat_at=64}; enemy.hp=60; crew.tactics=[{do='attack'}]";
    let tries = "enemy.hp=2; enemy.attack=-9; enemy.captain=5; crew.tactics=[{do='manoeuvre', kind='board'}]";
    for changes in [
        // Six members leave seven bits for each total in two words, and fourteen in four. With more, they stay in the state.
        &format!("{tough}; a={{skill=0, defeat_at=64, count=5}}; enemy.attack=130"),
        &format!("{tough}; a={{skill=0, defeat_at=64, count=13}}; enemy.attack=130"),
        &format!("{tough}; a={{skill=0, defeat_at=64, count=14}}; enemy.attack=5"),
        &format!("{tough}; a={{skill=0, defeat_at=64, count=7}}; enemy.attack=5"),
        &format!("{tough}; a={{skill=0, defeat_at=64, count=8}}; enemy.attack=5"),
        &format!("{tough}; a={{skill=0, defeat_at=9, count=7}}; enemy.attack=30"),
        &format!("{tough}; a={{skill=0, defeat_at=9, count=7}}; enemy.attack=40"),
        &format!("{tough}; enemy.attack=32766"),
        &format!("{tries}; a.count=7; a.skill=2; options.max_rounds=60"),
    ] {
        assert_takes_and_agrees(&KIND, &scenario(&format!("options.max_rounds=20; {changes}")), 3, changes);
    }
}

#[test]
fn a_crew_too_large_for_one_table_takes_the_general_path() {
    let changes = "a.count=200; enemy.hp=5000; options.max_rounds=9";
    assert_declines(&KIND, &scenario(changes), "too varied for one table", changes);
}

#[test]
fn best_play_gives_the_fights_of_the_general_path() {
    for seed in 0..8 {
        let changes = format!("{}; crew.tactics=best", small_fight(seed));
        assert_takes_and_agrees(&KIND, &scenario(&changes), 3, &changes);
    }
}

#[test]
fn fights_that_time_out_are_those_of_the_general_path() {
    for (seed, rounds) in (0..20).zip([1, 2, 3, 5].into_iter().cycle()) {
        let changes = format!("{}; options.max_rounds={rounds}", varied_fight(seed));
        assert_takes_and_agrees(&KIND, &scenario(&changes), 3, &changes);
    }
}

#[test]
fn generated_games_are_the_fights_of_the_general_path() {
    for (seed, game) in (0..60).map(generated::game).chain((1..8).map(generated::larger_game)).enumerate() {
        let scenario = custom::tests::scenario(&game);
        // However many states it has.
        let any: Arc<dyn Any + Send + Sync> = scenario.compiled().game.clone();
        let fight = any.downcast::<custom::Fight>().ok().unwrap();
        let successor = (seed % 2 == 0).then(|| columns::build(fight.clone()).unwrap());
        assert_plays_as_the_general_path(&scenario, &Transitions { successor, ..Transitions::of(fight) }, 3, &game);
    }
}

#[test]
fn the_cases_with_few_states_are_the_fights_of_the_general_path() {
    for name in ["custom_cannons", "custom_conquest", "custom_fleet", "scripted_bridge"] {
        assert_takes_and_agrees(&OF_SCRIPTS, &case(name), 3, name);
    }
    assert_declines(&OF_SCRIPTS, &case("custom_party"), "too many states", "the party");
}

#[test]
fn the_first_fight_with_a_rare_fault_is_reported() {
    let game = "units = { a = { side = 'red', hp = 3 }, b = { side = 'blue', hp = 3 } }
        phases.turns = { order = 'random', do = 'hurt(foes[1], if(chance(0.00005), 1000000 * 1000000, d2))' }";
    assert_meets_the_same_fault(&OF_SCRIPTS, &custom::tests::scenario(game));
}

#[test]
fn fights_that_outlast_a_late_rule_are_those_of_the_general_path() {
    let mut with_a_horizon = 0;
    for round in 2..9 {
        for when in [format!("round > {round}"), format!("round == {round}"), format!("{round}.5 <= round")] {
            let changes = format!(
                "enemy.hp=40; enemy.attack=-9; options.max_rounds=50; enemy.tactics=[{{when='{when}', do='flee'}}]"
            );
            let scenario = scenario(&changes);
            assert_takes_and_agrees(&KIND, &scenario, 0, &changes);
            let any: Arc<dyn Any + Send + Sync> = scenario.compiled().game.clone();
            with_a_horizon += usize::from(horizon::of_bridge(any.downcast_ref().unwrap()).is_some());
        }
    }
    assert!(with_a_horizon > 0);
}

#[test]
fn timeouts_are_left_to_the_general_path_if_they_are_rare() {
    let limited_to = |rounds| {
        let scenario = scenario(&format!("enemy.hp=60; enemy.attack=-20; options.max_rounds={rounds}"));
        let any: Arc<dyn Any + Send + Sync> = scenario.compiled().game.clone();
        (any.downcast::<bridge::Fight>().ok().unwrap(), scenario)
    };
    let ((long, _), (short, scenario)) = (limited_to(20), limited_to(4));
    assert!(horizon::of_bridge(&short).is_none());
    // The short fights are given such a horizon all the same, so that many meet it.
    let horizon = Some(Horizon { time: 3, ..horizon::of_bridge(&long).unwrap() });
    assert_plays_as_the_general_path(&scenario, &Transitions { horizon, ..Transitions::of(short) }, 3, "timeouts");
}
