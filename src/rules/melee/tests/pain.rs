use super::*;
use crate::chance::Script;
use crate::rules::quantity::Damage;

#[test]
fn the_threshold_of_pain_is_rounded_up_in_exact_arithmetic() {
    for (keys, hp, threshold) in [
        ("class='fighter'", 29, 10),
        ("class='thief'", 29, 9),
        ("level=25", 100, 55),
        ("class='knight', level=13", 25, 14),
        ("pain_threshold=3", 29, 3),
    ] {
        assert_eq!(fight(&format!("a={{{keys}}}")).fighters[0].threshold_of_pain(Damage(hp)).0, threshold, "{keys}");
    }
}

#[test]
fn only_damage_above_the_threshold_forces_a_check_against_half_of_con() {
    let cases: [(&str, &[u32], &str); 5] = [
        ("", &[10], ""),
        ("options.pain_at_threshold=true", &[10, 6], "trauma"),
        ("a.damage=1; b.con=11", &[10, 5], ""),
        ("a.damage=1; b.con=11", &[10, 6], "trauma"),
        ("a.damage=1; b.dr=1", &[10], ""),
    ];
    for (changes, faces, marks) in cases {
        assert_eq!(one_attack(changes, &[&[19, 1], faces].concat()).marks(1), marks);
    }
}

#[test]
fn with_con_11_a_check_of_13_is_40_seconds_of_trauma() {
    let changes = "b.con=11; a.damage=1; a.speed=99; options.max_seconds=60; b.tactics=[{do='flee'}]";
    assert_eq!(played(changes, &[&[2, 5], &[19, 1, 10, 13]]).result(), "rout left 42");
    assert_eq!(played(&format!("{changes}; b.initiative=46"), &[&[2, 5], &[19, 1, 10, 13]]).result(), "rout left 55");
}

#[test]
fn of_two_traumas_the_later_end_stands() {
    let changes = format!(
        "{}; a.speed=99; c.speed=99; b.pain_threshold=0; b.tactics=[{{do='flee'}}]; options.max_seconds=60",
        with_c("left")
    );
    for (second_check, result) in [(6, "rout left 21"), (9, "rout left 22")] {
        assert_eq!(played(&changes, &[&[1, 5, 2], &[19, 1, 1, 9], &[19, 1, 1, second_check]]).result(), result);
    }
}

#[test]
fn trauma_leaves_a_fighter_helpless_until_it_ends_unless_the_option_is_off() {
    // The trauma is from second 1 to second 6. Attack 5 against 7 hits only one who defends as usual.
    let changes = "b.pain_threshold=5; b.initiative=99; options.max_seconds=6";
    for (more, last, damage) in [
        ("a.speed=-6", &[5, 7][..], 6),
        ("a.speed=-5", &[5, 7, 1], 7),
        ("a.speed=-6; options.trauma_helpless=false", &[5, 7, 1], 7),
    ] {
        assert_eq!(played(&format!("{changes}; {more}"), &[&[1, 1], &[19, 1, 6, 6], last]).damage()[1], damage);
    }
}

#[test]
fn one_who_is_put_in_trauma_still_strikes_in_that_second() {
    assert_eq!(played("b.pain_threshold=0", &[&[1, 1], &[19, 1, 1, 20], &[19, 1, 4]]).damage(), [4, 1]);
}

#[test]
fn until_puts_a_fighter_out_on_trauma_or_first_blood() {
    let cases: [(&str, &[u32], &str, &str); 4] = [
        ("options.until=first_blood", &[1], "victory left 1", "out"),
        ("options.until=first_blood; b.dr=1", &[1], "timeout draw 1", ""),
        ("options.until=trauma; b.pain_threshold=0", &[1, 6], "victory left 1", "out trauma"),
        ("options.until=trauma; b.pain_threshold=0", &[1, 5], "timeout draw 1", ""),
    ];
    for (changes, faces, result, marks) in cases {
        let played = one_attack(changes, &[&[19, 1], faces].concat());
        assert_eq!((played.result().as_str(), played.marks(1).as_str()), (result, marks));
    }
}

#[test]
fn the_felled_are_followed_until_they_are_stable_or_dead() {
    // A blow on 1 hit point, and then pairs of rolls. With `con` 15 at -7 the bonus is 8, against 11.
    let cases: [(u32, &[u32], &str); 11] = [
        (1, &[10, 10], "out"),
        (1, &[9, 10], "out unconscious"),
        (9, &[], "out dead"),
        (8, &[14, 1], "out"),
        (8, &[13, 1, 14, 1], "out"),
        (8, &[5, 1, 14, 1], "out"),
        (8, &[4, 1], "out dead"),
        (7, &[2, 19, 14, 1], "out"),
        (7, &[2, 19, 13, 1, 4, 1], "out dead"),
        (7, &[1, 1], "out dead"),
        (2, &[1, 1, 9, 1, 10, 1], "out"),
    ];
    for (blow, checks, marks) in cases {
        let played = one_attack("b.hp=1; b.con=15; b.wis=12; b.pain_threshold=99", &[&[19, 1, blow], checks].concat());
        assert_eq!((played.marks(1).as_str(), played.damage()[1]), (marks, blow.into()));
        assert_eq!(played.result(), "victory left 1");
    }
}

#[test]
fn the_felling_blow_forces_a_trauma_check_too() {
    assert_eq!(one_attack("b.hp=1", &[19, 1, 10, 6]).marks(1), "out dead trauma");
}

#[test]
fn first_aid_comes_before_each_check_after_the_fight_from_a_healer_who_is_still_in_it() {
    const HOLDS: &[u32] = &[8, 1];
    const DIES: &[u32] = &[1, 1];
    let changes =
        format!("{}; c.healer=0.5; c.initiative=99; b.hp=1; b.pain_threshold=99; a.speed=99", with_c("right"));
    let cases: [(&str, &[&[u32]], &str); 7] = [
        ("options.max_seconds=10", &[&[Script::YES]], "out"),
        ("options.max_seconds=10", &[&[Script::NO], HOLDS, &[Script::NO], DIES], "out dead"),
        ("options.max_seconds=11", &[DIES], "out dead"),
        ("options.max_seconds=21", &[HOLDS, HOLDS, &[Script::YES]], "out"),
        ("c.side=left", &[DIES], "out dead"),
        ("c.initiative=-4; c.tactics=[{do='flee'}]", &[DIES], "out dead"),
        ("c.healer=0; b.healer=1", &[DIES], "out dead"),
    ];
    for (more, checks, marks) in cases {
        let changes = format!("{changes}; {more}");
        assert_eq!(played(&changes, &[&[1, 9, 1], &[19, 1, 6], &checks.concat()]).marks(1), marks);
    }
}
