use super::*;
use crate::chance;

/// Checks that `needed` hits and that one less misses, after the rolls in `before`.
fn assert_needs(changes: &str, before: Script, needed: u32) {
    let before = before.concat();
    assert_eq!(played(changes, &[&before, &[needed, 10, 1]]).damage()[1], 1);
    assert_eq!(played(changes, &[&before, &[needed - 1]]).damage()[1], 0);
}

#[test]
fn a_gun_must_reach_the_difficulty_of_its_range() {
    let cases: [(&str, Script, u32); 7] = [
        ("", &[A_FIRST], 15),
        ("a.pilot.gunnery=6", &[A_FIRST], 9),
        ("b.tactics=[{do='evade'}]", &[A_FIRST], 19),
        ("b.tactics=[{do='drift'}]", &[A_FIRST], 11),
        ("a.tactics=[{do='tail'}]", &[A_FIRST, WINS], 9),
        ("a.tactics=[{do='attack_run'}]", &[A_FIRST, WINS], 9),
        (
            "options.max_rounds=2; a.tactics=[{when='me.tailing', do='attack_run'}, {do='tail', fire='none'}]",
            &[A_FIRST, WINS, A_FIRST, WINS],
            5,
        ),
    ];
    for (changes, before, needed) in cases {
        assert_needs(&format!("a.fixed=['gun']; {changes}"), before, needed);
    }
}

#[test]
fn a_tailed_ship_fires_only_its_turrets_at_the_tailer_and_at_short_range() {
    let changes = "a.fixed=['gun']; a.turrets=[{weapon='gun', gunnery=2}]; b.tactics=[{do='tail'}]";
    assert_needs(changes, &[B_FIRST, WINS, &[5]], 7);
}

#[test]
fn a_missile_arrives_next_round_and_meets_that_round_s_declaration() {
    let missile = |speed: f64, declared: &str| {
        format!("options.max_rounds=2; a.fixed=['seeker']; b.speed={speed}; {}", flies("b", &["evade", declared]))
    };
    for (speed, declared, needed) in [
        (10.0, "hold", 12),
        (10.5, "hold", 14),
        (20.0, "hold", 14),
        (21.0, "hold", 16),
        (10.0, "evade", 16),
        (20.0, "evade", 18),
        (20.0, "break_off", 14),
    ] {
        assert_needs(&missile(speed, declared), &[A_FIRST, A_FIRST], needed);
    }
    for declared in ["evade", "break_off"] {
        assert_eq!(played(&missile(21.0, declared), &[A_FIRST, A_FIRST]).damage()[1], 0);
    }
    assert_eq!(played(&missile(99.0, "drift"), &[A_FIRST, A_FIRST, &[30, 1]]).damage()[1], 3);
}

#[test]
fn a_missile_from_point_blank_arrives_at_once() {
    let changes = "options.max_rounds=2; a.fixed=['seeker']; a.pilot.gunnery=1; \
        a.tactics=[{when='me.tailing', do='attack_run'}, {do='tail', fire='guns'}]";
    assert_needs(changes, &[A_FIRST, WINS, A_FIRST, WINS], 11);
}

#[test]
fn a_missile_outlives_its_ship_but_not_its_target() {
    let changes = format!("{}; options.max_rounds=2; a.fixed=['seeker']; weapons.gun.ammo=1", with_c("left"));
    let orphan = format!("{changes}; a.hull=1; b.fixed=['gun']");
    assert_eq!(played(&orphan, &[&[20, 2, 1], &[15, 90, 1], &[2, 1], &[12, 100, 1]]).result(), "victory left 2");
    let lost = format!("{changes}; c.side=right; b.hull=1; b.tactics=[{{do='break_off'}}]");
    assert_eq!(played(&lost, &[&[20, 2, 1], &[2, 1]]).damage(), [0, 0, 0]);
}

#[test]
fn fire_goes_by_count_which_a_manoeuvre_lowers_by_10() {
    let changes = "a.fixed=['gun']; b.turrets=[{weapon='gun', initiative=2}]; a.tactics=[{do='evade'}]";
    assert_eq!(shots(&played(changes, &[&[15, 1], &[2], &[1, 1]])), ["1 a b Long", "1 b a Long"]);
    assert_eq!(shots(&played(changes, &[&[15, 1], &[4], &[1, 1]])), ["1 b a Long", "1 a b Long"]);
    assert_eq!(shots(&played(changes, &[&[2, 1], &[4], &[1, 1]])), ["1 b a Long", "1 a b Long"]);
}

#[test]
fn a_rule_s_fire_holds_weapons_back_and_ammunition_is_for_each_mount() {
    let armed = "a.fixed=['seeker', 'gun', 'seeker']";
    for (rule, checks, fired) in [
        ("do='hold'", 1, 3),
        ("do='hold', fire='guns'", 1, 1),
        ("do='hold', fire='none'", 0, 0),
        ("do='drift'", 0, 0),
        ("do='drift', fire='all'", 1, 3),
    ] {
        let played = played(&format!("{armed}; a.tactics=[{{{rule}}}]"), &[A_FIRST, &vec![1; checks]]);
        assert_eq!(shots(&played).len(), fired);
    }
    let played = played(&format!("{armed}; options.max_rounds=2"), &[A_FIRST, &[1], A_FIRST, &[1, 1, 1]]);
    assert_eq!(shots(&played).len(), 4);
}

#[test]
fn weapons_move_on_to_the_weakest_foe_when_the_target_is_out() {
    let changes = format!("{}; a.fixed=['gun', 'gun']; b.hull=9", with_c("right"));
    let played = played(&changes, &[&[20, 1, 2], &[15, 50, 1], &[15, 20, 1]]);
    assert_eq!((played.damage(), played.marks(1).as_str()), (vec![0, 5, 2], "out"));
}

#[test]
fn hull_damage_is_what_gets_through_divided_by_size() {
    let cases: [(&str, &[u32], u64); 8] = [
        ("", &[9], 0),
        ("", &[29, 1], 2),
        ("b.armour=3; b.shield=screen", &[29, 1], 1),
        ("options.hull_rounding=up", &[21, 1], 3),
        ("options.hull_rounding=up; b.armour=3", &[3], 0),
        ("weapons.gun.scale=personal; b.size=4", &[79, 1], 1),
        ("weapons.gun.scale=personal; b.size=1; b.armour=1; b.shield=screen", &[100, 1], 2),
        ("b.size=1; b.hull=9", &[30, 1], 30),
    ];
    for (changes, faces, hull) in cases {
        assert_eq!(played(&format!("a.fixed=['gun']; {changes}"), &[A_FIRST, &[15], faces]).damage()[1], hull);
    }
}

#[test]
fn each_face_of_the_d20_hits_its_system() {
    for face in 1..=20 {
        let (more, marks): (&[u32], _) = match face {
            20 => (&[3], "exploded hit_reactor"),
            19 => (&[], "pilot_hurt hit_bridge"),
            18 => (&[], "hit_weapon"),
            16..=17 => (&[], "hit_drive"),
            14..=15 => (&[], "hit_shield"),
            12..=13 => (&[], "hit_star_drive"),
            10..=11 => (&[], "hit_misc"),
            _ => (&[], ""),
        };
        assert_eq!(played("a.fixed=['gun']", &[A_FIRST, &[15, 10, face], more]).marks(1), marks);
    }
}

#[test]
fn a_reactor_explodes_on_its_earliest_date_before_the_ship_can_escape() {
    let changes = format!(
        "a.fixed=['gun', 'gun']; weapons.gun.ammo=1; options.max_rounds=9; {}",
        flies("b", &["hold", "hold", "break_off"])
    );
    for (first, second) in [(2, 6), (6, 2)] {
        let played = played(&changes, &[A_FIRST, &[15, 10, 20, first], &[15, 10, 20, second], A_FIRST, A_FIRST]);
        assert_eq!(
            (played.result().as_str(), played.marks(1).as_str()),
            ("victory left 3", "out exploded hit_reactor")
        );
    }
}

#[test]
fn drive_and_bridge_hits_each_cost_2_on_either_side_of_a_manoeuvre() {
    let changes = format!(
        "a.fixed=['gun', 'gun', 'gun']; weapons.gun.ammo=1; options.max_rounds=2; {}; b.tactics=a",
        flies("a", &["hold", "attack_run"])
    );
    let played = played(&changes, &[A_FIRST, &[15, 10, 16, 15, 10, 17, 15, 10, 19], A_FIRST, LOSES, LOSES]);
    assert_eq!(flown(&played), ["2 a AttackRun b 0:-6", "2 b AttackRun a -6:0"]);
}

#[test]
fn a_shield_that_is_hit_absorbs_no_more() {
    let played = played("a.fixed=['gun', 'gun']; b.shield=screen", &[A_FIRST, &[15, 20, 14], &[15, 20, 1]]);
    assert_eq!(played.damage()[1], 3);
}

#[test]
fn a_weapon_hit_takes_a_working_weapon_by_lot_and_may_hurt_its_gunner() {
    let changes = "a.fixed=['gun']; b.fixed=['seeker']; weapons.seeker.ammo=0; b.turrets=[{weapon='gun'}]";
    let cases: [(&[u32], &str, usize); 3] = [
        (&[1, 1], "hit_weapon", 2),
        (&[2, chance::Script::YES], "gunner_hurt hit_weapon", 1),
        (&[2, chance::Script::NO], "hit_weapon", 1),
    ];
    for (faces, marks, fired) in cases {
        let played = played(changes, &[A_FIRST, &[5], &[15, 10, 18], faces]);
        assert_eq!((played.marks(1).as_str(), shots(&played).len()), (marks, fired));
    }
}

#[test]
fn a_pilot_who_is_out_fires_no_more_and_drifts_while_the_turrets_fight_on() {
    let changes = "options.max_rounds=2; a.fixed=['gun']; b.pilot.wounds=1; b.fixed=['gun']; \
        b.turrets=[{weapon='gun'}]; b.tactics=[{do='evade'}]";
    let played = played(changes, &[A_FIRST, &[5], &[19, 10, 19], &[1], A_FIRST, &[5], &[11, 10, 1], &[1]]);
    assert_eq!(shots(&played), ["1 a b Long", "1 b a Long", "2 a b Long", "2 b a Long"]);
}
