use super::*;

#[test]
fn the_faster_ship_has_a_bonus_on_either_side_of_the_roll() {
    for (speed, bonus) in [(0.07, 0), (0.08, 3), (0.139, 3), (0.14, 6), (0.349, 6), (0.35, 7), (0.69, 7), (0.7, 10)] {
        let changes = format!("a.speed={speed}; b.speed=0.07; a.tactics=[{{do='attack_run'}}]; b.tactics=a");
        let expected = [format!("1 a AttackRun b {bonus}:0"), format!("1 b AttackRun a 0:{bonus}")];
        assert_eq!(flown(&played(&changes, &[A_FIRST, LOSES, LOSES])), expected);
    }
}

#[test]
fn a_manoeuvre_is_fly_against_watch_and_must_roll_higher() {
    let changes = "a.tactics=[{do='tail'}]; a.pilot.fly=5; a.pilot.watch=9; b.pilot.fly=1";
    for (more, theirs) in [("", 1), ("b.pilot.watch=3", 3), ("b.tactics=[{do='evade'}]", 5)] {
        for (roll, tails) in [(6 + theirs, true), (5 + theirs, false)] {
            let played = played(&format!("{changes}; {more}"), &[A_FIRST, &[roll, 10]]);
            assert_eq!(played.state.ships[0].tail.is_some(), tails);
        }
    }
}

#[test]
fn a_tail_lasts_to_the_end_of_the_next_round_and_a_failure_keeps_it() {
    let changes = format!("{}; a.fixed=['gun']; options.max_rounds=3", flies("a", &["tail", "tail"]));
    for (second_try, last_range) in [(LOSES, "3 a b Long"), (WINS, "3 a b Short")] {
        let played = played(&changes, &[A_FIRST, WINS, &[1], A_FIRST, second_try, &[1], A_FIRST, &[1]]);
        assert_eq!(flown(&played), ["1 a Tail b 0:0", "2 a Tail b 4:0"]);
        assert_eq!(shots(&played), ["1 a b Short", "2 a b Short", last_range]);
    }
}

#[test]
fn a_tail_on_a_new_tailer_is_flown_as_a_reverse_and_on_an_old_one_is_not_possible() {
    let changes = "a.tactics=[{do='tail'}]; b.tactics=a";
    let reversed = played(changes, &[A_FIRST, WINS, WINS]);
    assert_eq!(flown(&reversed), ["1 a Tail b 0:0", "1 b Reverse a -2:0"]);
    assert_eq!([0, 1].map(|ship| reversed.state.ships[ship].tail.is_some()), [false, true]);
    let stuck = played(&format!("{changes}; options.max_rounds=2"), &[A_FIRST, WINS, LOSES, A_FIRST, LOSES]);
    assert_eq!(flown(&stuck)[2..], ["2 a Tail b 4:0"]);
}

#[test]
fn a_reverse_needs_a_tailer_when_it_is_declared_and_when_it_is_flown() {
    let changes = format!(
        "{}; options.max_rounds=2; b.tactics=[{{do='reverse'}}]; c.pilot.initiative=50; \
         a.tactics=[{{when='round == 1', do='tail', target='b'}}, {{do='tail', target='c'}}]",
        with_c("right")
    );
    let first: &[u32] = &[20, 1, 1, 20, 1];
    assert_eq!(flown(&played(&changes, &[first, &[20, 1, 1], WINS]))[1..], ["2 a Tail c 0:0"]);
    assert_eq!(flown(&played(&changes, &[first, &[20, 1, 1], LOSES, WINS]))[2..], ["2 b Reverse a -2:0"]);
}

#[test]
fn an_attack_run_brings_fire_one_range_closer_for_one_round() {
    let changes =
        format!("{}; a.fixed=['gun']; options.max_rounds=3", flies("a", &["attack_run", "tail", "attack_run"]));
    let round = [A_FIRST, WINS, &[1]].concat();
    assert_eq!(shots(&played(&changes, &[&round, &round, &round])), ["1 a b Short", "2 a b Short", "3 a b PointBlank"]);
}

#[test]
fn attack_runs_help_the_side_only_by_option_and_do_not_stack() {
    let changes = format!("{}; a.tactics=[{{do='attack_run'}}]; c.tactics=a; c.fixed=['gun']", with_c("left"));
    for (helps, own_run, range) in [("ship", LOSES, "Long"), ("side", LOSES, "Short"), ("side", WINS, "Short")] {
        let changes = format!("{changes}; options.attack_run_helps={helps}; a.hull=1");
        assert_eq!(shots(&played(&changes, &[&[20, 1, 19], WINS, own_run, &[1]])), [format!("1 c b {range}")]);
    }
}

#[test]
fn a_ram_deals_the_rammer_s_size_to_the_target_and_the_smaller_size_back() {
    let ram = "a.tactics=[{do='ram'}]";
    let heavy = played(&format!("{ram}; a.size=3; b.size=2; b.armour=2"), &[A_FIRST, WINS, &[4, 4, 4, 1], &[5, 5, 1]]);
    assert_eq!((flown(&heavy), heavy.damage()), (vec!["1 a Ram b -2:0".to_owned()], vec![3, 5]));
    assert_eq!(
        played(&format!("{ram}; a.size=2; b.size=3"), &[A_FIRST, WINS, &[4, 5, 1], &[4, 4, 1]]).damage(),
        [4, 3]
    );
    let tailed = played(&format!("{ram}; b.tactics=[{{do='tail'}}]"), &[B_FIRST, WINS, LOSES]);
    assert_eq!(flown(&tailed)[1], "1 a Ram b 0:0");
}

#[test]
fn a_ship_that_breaks_off_escapes_unless_it_is_stopped() {
    let cases: [(&str, &[u32], bool); 8] = [
        ("a.tactics=[{do='tail'}]", LOSES, false),
        ("a.tactics=[{do='attack_run'}]", LOSES, false),
        ("a.tactics=[{do='ram'}]", LOSES, true),
        ("a.tactics=[{do='tail'}]; options.break_off_stopped_by=success", LOSES, true),
        ("a.tactics=[{do='attack_run'}]; options.break_off_stopped_by=success", WINS, false),
        ("a.fixed=['gun']", &[15, 10, 12], true),
        ("a.fixed=['gun']; options.escape_needs_star_drive=true", &[15, 10, 12], false),
        ("a.fixed=['gun']; options.escape_needs_star_drive=true", &[15, 10, 11], true),
    ];
    for (changes, faces, escapes) in cases {
        let played = played(&format!("{changes}; b.tactics=[{{do='break_off'}}]"), &[A_FIRST, faces]);
        assert_eq!(played.marks(1).contains("escaped"), escapes);
    }
}

#[test]
fn a_pursuer_that_is_put_out_afterwards_still_stops_an_escape() {
    let changes = "a.tactics=[{do='attack_run'}]; b.tactics=[{do='break_off'}]; b.fixed=['gun']";
    assert_eq!(played(changes, &[A_FIRST, LOSES, &[15, 100, 1]]).result(), "victory right 1");
}
