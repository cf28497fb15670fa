//! What is refused, since it would else give wrong odds in silence.

use super::on;
use crate::rules::bridge::tests::{BASE, scenario};
use crate::rules::testing;

#[test]
fn slips_are_refused_at_load() {
    let action = "actions.x={do='hurt(target, 1)'}";
    for (changes, words) in [
        (on("a", "attack", ""), "never fire on `attack`, which a member"),
        (on("a", "spend", ""), "of [crew]"),
        (on("enemy", "skill", ""), "never fire on `skill`, which the enemy"),
        (on("crew", "hurt", ""), "the crew as a whole"),
        (on("crew", "spnd", ""), "did you mean `spend`?"),
        (on("crew", "spend", "heal(me, 1)"), "there is no `me` here"),
        (format!("{}; a.abilities=crew_start", on("crew", "start", "")), "a unit's too"),
        (on("enemy", "round_end", "incoming += 1"), "there is no `incoming` here"),
        (on("enemy", "attack", "points += 1"), "there is no `points` here"),
        (on("enemy", "attack", "pool += 1"), "cannot be changed"),
        (format!("{action}; actions.x.by=c"), "unknown member `c`"),
        (format!("{action}; actions.x.cost=1; enemy.tactics=[{{do='x'}}]"), "an action of the crew"),
        (format!("{action}; enemy.tactics=[{{when='points > 1', do='x'}}]"), "unknown variable `points`"),
        (format!("{action}; crew.tactics=[{{do='x', who=1}}]"), "`who` means nothing to `x`"),
        ("crew.tactics=[{do='attack', target='enemy'}]".to_owned(), "`target` means nothing"),
        ("crew.tactics=[{when='crew.helth < 3', do='attack'}]".to_owned(), "did you mean `crew.health`?"),
        ("circumstances.x={crew='incoming / 2'}".to_owned(), "unknown variable `incoming`"),
        ("circumstances.x={crew=1.5}".to_owned(), "a whole number"),
        ("kinds.k={hp=3}; a.kind=k".to_owned(), "gives `hp`, which a member does not have"),
        (format!("{action}; crew.tactics=best"), "no best play: this scenario has scripts"),
    ] {
        let error = testing::scenario(BASE, "crew.members", &changes).err().map(|error| error.to_string());
        assert!(error.as_ref().is_some_and(|error| error.contains(words)), "{error:?} with {changes}");
    }
}

#[test]
fn an_ability_that_the_crew_no_longer_lists_is_no_error() {
    let changes = format!("{}; crew.abilities=none", on("crew", "spend", "points += 9"));
    assert_eq!(super::played(&changes, &[5, 1, 2]).damage(), [2, 2, 0]);
}

#[test]
fn the_solver_declines_scripts_and_takes_kinds() {
    for (changes, has_scripts) in [(on("a", "skill", ""), true), ("kinds.k={bonus_dice=1}; a.kind=k".to_owned(), false)]
    {
        let scenario = scenario(&format!("options.dice=d2; enemy.hp=2; {changes}"));
        assert_eq!(scenario.compiled().analysis.best_play(false, &Default::default()).unwrap().is_err(), has_scripts);
    }
}
