//! Each limit is refused by name, and just below it the product works.

use crate::support::*;

#[test]
fn flags_and_values_work_at_their_limits_and_are_refused_past_them() {
    let desk = Desk::new();
    let brackets = |depth: usize| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    let lasers = |count: usize| format!("run @dogfight_duel -n 9 --set 'ships.viper.fixed={:?}'", vec!["laser"; count]);
    let pairs = [
        ("dice 1000d6".to_owned(), "dice 1001d6".to_owned(), "1,000 dice"),
        ("dice 100d6kh50".into(), "dice 101d6kh50".into(), "100 dice"),
        ("dice d10000".into(), "dice d10001".into(), "10,000 faces"),
        ("dice 100d10000".into(), "dice 101d10000".into(), "million distinct totals"),
        (format!("dice '{}'", brackets(64)), format!("dice '{}'", brackets(65)), "limit of 64"),
        (lasers(64), lasers(65), "64 weapons"),
    ];
    let values = [
        ("melee_duel", "fighters.knight.attack", 1_000_000, "1,000,000"),
        ("melee_duel", "fighters.knight.count", 999, "1,000 units"),
        ("melee_duel", "options.max_seconds", 100_000, "100,000"),
        ("bridge_cruiser", "options.max_rounds", 10_000, "10,000"),
        ("bridge_cruiser", "crew.members.pilot.defeat_at", 64, "1 to 64"),
        ("bridge_cruiser", "crew.members.pilot.count", 997, "1,000 units"),
        ("dogfight_duel", "ships.viper.size", 1000, "1 to 1,000"),
        ("dogfight_duel", "ships.viper.count", 999, "1,000 units"),
    ];
    let set = |name: &str, path: &str, value: i64| format!("run @{name} -n 9 --set {path}={value}");
    for (at, past, name) in pairs
        .into_iter()
        .chain(values.map(|(name, path, most, limit)| (set(name, path, most), set(name, path, most + 1), limit)))
    {
        desk.ok(&format!("{at} --no-report"));
        assert_has(&desk.refusal(&past), name);
    }
    for (past, name) in [
        ("run @melee_duel -n 1.1e13", "10^13"),
        ("run @melee_duel --threads 1025", "1,024"),
        ("run @melee_duel --precision 9e-7", "1e-6"),
        ("run @melee_duel --set fighters.knight.notice=nan", "limits"),
        ("run @melee_duel --set fighters.knight.count=0", "two sides"),
        ("sweep @melee_duel --vary fighters.knight.hp=1..1000 --vary fighters.raider.hp=1..101", "100,000 cells"),
        ("sweep @melee_duel --vary fighters.knight.hp=1..1e18", "100,000 cells"),
    ] {
        assert_has(&desk.refusal(past), name);
    }
}

#[test]
fn includes_are_held_to_their_limits() {
    let desk = Desk::new();
    let with_includes = |names: Vec<String>| desk.write("s.toml", format!("include = {names:?}\n{DUEL}"));
    (0..300).for_each(|number| desk.write(&format!("flat{number}.toml"), ""));
    (0..17).for_each(|number| {
        desk.write(
            &format!("deep{number}.toml"),
            if number == 16 { String::new() } else { format!("include = [\"deep{}.toml\"]", number + 1) },
        )
    });
    let flat = |count| (0..count).map(|number| format!("flat{number}.toml")).collect();
    [("large", 15_900_000), ("huge", 17_000_000)]
        .iter()
        .for_each(|(name, bytes)| desk.write(&format!("{name}.toml"), "#".repeat(*bytes)));
    let one = |name: &str| vec![format!("{name}.toml")];
    for (at, past, name) in [
        (flat(255), flat(256), "256 files"),
        (one("deep1"), one("deep0"), "limit of 16"),
        (one("large"), one("huge"), "16 MB"),
        (vec![], one("s"), "cycle"),
    ] {
        with_includes(at);
        desk.ok("validate s.toml");
        with_includes(past);
        assert_has(&desk.refusal("validate s.toml"), name);
    }
}

#[test]
fn find_gives_up_at_its_limit() {
    let ran = Desk::new().run("replay @melee_duel --find ending.rout --set options.max_seconds=1");
    assert_eq!(ran.code, 1);
    assert_has(&ran.err, "100,000,000");
}

/// The slowest input that fuzzing has found: only listing its totals shows that they are under the limit.
#[test]
fn dice_whose_totals_must_be_counted_are_accepted() {
    assert!(oddsmith::kit::Dice::parse("634d4*5555/4*55/5d643").is_ok());
}
