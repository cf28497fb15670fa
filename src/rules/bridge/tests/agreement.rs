//! Replays, exact odds and best play, each against sampling by the plain rules.

use super::*;
use crate::engine::Effort;
use crate::rules::testing::{EXTREME_DICE, EXTREMES};
use crate::stats::Metric;

/// Changes for [`scenario`], over all the options and kinds of tactic.
pub(crate) fn varied_fight(seed: u64) -> String {
    let choices: [(&str, &[&str]); 15] = [
        ("options.dice", &["3dF", "3dF", "d4", "d1"]),
        ("options.max_rounds", &["1", "3", "25"]),
        ("options.damage", &["", "shared"]),
        ("options.harm", &["", "sum"]),
        ("options.harm_penalties", &["", "true"]),
        ("enemy.attack", &["-9", "3", "5"]),
        ("enemy.captain", &["0", "2"]),
        ("enemy.hp", &["1", "12", "300"]),
        ("a", &["{skill=2}", "{skill=1, count=3}", "{skill=2, bonus_dice=1, harm=4}"]),
        ("b", &["{skill=2}", "{skill=0, defeat_at=64}", "{skill=3, defeat_at=1}"]),
        ("circumstances.x", &["", "{when='round <= 2', crew=-1, enemy_shield=2}", "{when='chance(0.5)', assist='dF'}"]),
        ("circumstances.y", &["", "", "{when='chance(round / 4)', enemy_attack=2, captain=1}"]),
        ("manoeuvres.trap", &["", "{damage='round'}", "{enemy_attack=1}"]),
        (
            "enemy.tactics",
            &["", "[{when='enemy.hp <= enemy.max_hp / 2', do='flee'}]", "[{when='chance(0.2)', do='flee'}]"],
        ),
        (
            "crew.tactics",
            &[
                "",
                "[{do='chase'}, {do='negate'}, {do='manoeuvre', kind='board'}]",
                "[{do='manoeuvre', kind='trap'}, {do='manoeuvre', kind='catch'}, {do='negate'}]",
                "[{when='crew.harm > 2', do='evacuate', who=1}, {when='chance(0.7)', do='negate'}, {do='attack'}]",
                "[{when='round == 2', do='manoeuvre', kind='superweapon'}, {do='attack', points='round'}]",
            ],
        ),
    ];
    testing::generated(seed, &choices)
}

#[test]
fn a_replay_is_the_counted_fight() {
    for changes in (0..50).map(varied_fight) {
        testing::assert_replays_are_the_counted_fights(&scenario(&changes), 1, &changes);
    }
    let large_crew = "a.count=200; enemy.hp=5000; options.max_rounds=9";
    testing::assert_replays_are_the_counted_fights(&scenario(large_crew), 2, large_crew);
}

/// Few enough states for exact odds and best play in an unoptimised build.
pub(crate) fn small_fight(seed: u64) -> String {
    let choices: [(&str, &[&str]); 11] = [
        ("options.max_rounds", &["1", "2", "5"]),
        ("options.damage", &["", "shared"]),
        ("options.harm", &["", "sum"]),
        ("options.harm_penalties", &["", "true"]),
        ("options.escaped_is", &["", "win"]),
        ("enemy.attack", &["1", "3"]),
        ("enemy.hp", &["2", "5", "8"]),
        (
            "circumstances.x",
            &["{enemy_shield=-2}", "", "{when='round == 2', enemy_shield=2}", "{when='chance(0.5)', assist='dF'}"],
        ),
        ("manoeuvres.trap", &["", "{damage='round'}"]),
        ("enemy.tactics", &["", "[{when='enemy.hp < enemy.max_hp', do='flee'}]", "[{when='chance(0.3)', do='flee'}]"]),
        (
            "crew.tactics",
            &[
                "",
                "[{do='chase'}, {do='negate'}, {do='manoeuvre', kind='board'}]",
                "[{do='manoeuvre', kind='trap'}, {do='manoeuvre', kind='catch'}, {do='attack'}]",
                "[{when='crew.harm > 1', do='evacuate', who=1}, {when='chance(0.7)', do='negate'}, {do='attack'}]",
            ],
        ),
    ];
    let crew = "options.dice=2dF; enemy.captain=1; a={skill=1, defeat_at=3}; b={skill=2, defeat_at=2}";
    format!("{crew}; {}", testing::generated(seed, &choices))
}

#[test]
fn both_engines_give_the_exact_odds() {
    for changes in (0..8).map(small_fight) {
        testing::assert_both_engines_give_the_exact_odds(&scenario(&changes), 1500, &changes);
    }
}

#[test]
fn best_play_wins_what_was_solved_which_is_the_written_wins_and_their_mistakes() {
    for changes in (0..8).map(small_fight) {
        let [written, best] = ["", "crew.tactics=best"].map(|more| scenario(&format!("{changes}; {more}")));
        let [written_wins, best_wins] = [&written, &best].map(|scenario| {
            testing::exact(scenario, Effort::MEANS).value(Metric::Win { side: CREW }, scenario.outline()).unwrap()
        });
        let solved = written.compiled().analysis.best_play(false, &Default::default()).unwrap().unwrap();
        let lost: f64 = solved.mistakes.iter().map(|mistake| mistake.loss).sum();
        assert!((solved.wins - best_wins).abs() < 1e-9, "{} and {best_wins} with {changes}", solved.wins);
        assert!((written_wins + lost - best_wins).abs() < 1e-6, "{written_wins} + {lost} with {changes}");
    }
}

#[test]
fn exact_odds_and_best_play_count_a_weakness() {
    // In the one round the crew rolls 1 or 2 points, and the enemy has 4 hit points.
    let fight = "options.dice=d2; enemy={attack=-2, captain=0, hp=4}; a.skill=0; b.count=0";
    for (shield, expected) in [(-1, 0.0), (-2, 0.5), (-3, 1.0)] {
        for tactics in ["", "crew.tactics=best"] {
            let scenario = scenario(&format!("{fight}; circumstances.x={{enemy_shield={shield}}}; {tactics}"));
            let wins = testing::exact(&scenario, Effort::MEANS).value(Metric::Win { side: CREW }, scenario.outline());
            assert!((wins.unwrap() - expected).abs() < 1e-9, "{shield} {tactics}");
        }
    }
}

#[test]
fn the_option_for_all_manoeuvres_also_holds_when_solving_written_tactics() {
    let fight = "options.dice=d2; enemy={attack=0, captain=-2, hp=4}; a.skill=0; b.count=0";
    let wins = |more: &str, all_manoeuvres: bool| {
        scenario(&format!("{fight}; {more}"))
            .compiled()
            .analysis
            .best_play(all_manoeuvres, &Default::default())
            .unwrap()
            .unwrap()
            .wins
    };
    // Only boarding can win in one round, and it takes the 2 points of the better roll.
    for (more, all_manoeuvres, expected) in
        [("", false, 0.0), ("", true, 0.5), ("options.all_manoeuvres=true", false, 0.5)]
    {
        assert!((wins(more, all_manoeuvres) - expected).abs() < 1e-9, "{more} {all_manoeuvres}");
    }
}

#[test]
fn values_at_their_limits_do_not_overflow() {
    let choices: [(&str, &[&str]); 14] = [
        ("enemy.attack", EXTREMES),
        ("enemy.captain", EXTREMES),
        ("a.skill", EXTREMES),
        ("manoeuvres.trap.enemy_attack", EXTREMES),
        ("circumstances.x.enemy_shield", EXTREMES),
        ("circumstances.x.assist", EXTREME_DICE),
        ("manoeuvres.trap.damage", &["", "1e6 * 1e6 * 1e6 * 1e6", "0 - round"]),
        ("enemy.hp", &["1", "1000000"]),
        ("options.dice", &["3dF", "0d6", "d1", "d200"]),
        ("options.damage", &["", "shared"]),
        ("options.harm", &["", "sum"]),
        ("b.defeat_at", &["1", "64"]),
        ("b.bonus_dice", &["", "97", "-97"]),
        ("enemy.tactics", &["", "[{when='round > 1', do='flee'}]"]),
    ];
    let base = "options.max_rounds=4; options.harm_penalties=true; circumstances.x={crew=1}; \
        crew.tactics=[{do='chase'}, {do='negate'}, {do='manoeuvre', kind='trap'}, {do='attack', points='1e6 * points'}]";
    for seed in 0..24 {
        let changes = format!("{base}; {}", testing::generated(seed, &choices));
        testing::assert_every_path_plays(&scenario(&changes), &changes);
    }
}
