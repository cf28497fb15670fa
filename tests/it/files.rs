//! Scenario files as people write them, and the errors that they get.

use crate::support::*;

fn metrics_of(content: impl AsRef<[u8]>) -> serde_json::Value {
    Desk::with("мой бой/a b.toml", content).json("run 'мой бой/a b.toml' -n 500")["metrics"].take()
}

#[test]
fn any_encoding_line_end_or_spelling_gives_the_same_result() {
    let clean = DUEL.replace("heroes", "héros").replace("attack = 3", "attack = 3\ndefence = -1")
        + "[options]\nshield_breakage = false\n";
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let mut forms = vec![
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        clean.chars().map(|c| c as u8).collect(),
        format!("\u{feff}{clean}").into(),
    ];
    let respellings = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("= 3\n", "= \"+3\"\n"),
        ("= 34", "= 34.0"),
        ("= -1", "= −1"),
        ("= -1", "= \"−1\""),
        ("armour", "Armor"),
        ("defence", "defense"),
        ("great_sword", "Great Sword"),
        ("shield_breakage = false", "Shield-Breakage = False"),
        ("\"melee\"", "\"MELEE\""),
        ("\"melee\"", "\"ｍｅｌｅｅ\""),
        ("é", "e\u{301}"),
    ];
    forms.extend(respellings.map(|(from, to)| clean.replace(from, to).into_bytes()));
    let expected = metrics_of(&clean);
    assert!(expected.get("win.\"héros\"").is_some());
    forms.into_iter().enumerate().for_each(|(place, form)| assert_eq!(metrics_of(form), expected, "form {place}"));
}

#[test]
fn each_slip_is_named_with_its_line() {
    let rule = |when: &str| {
        format!(
            "hp = 34\ntactics = \"t\"\nweapon = \"club\"\n[tactics]\nt = [{{ when = \"{when}\", do = \"flee\" }}]\n#"
        )
    };
    let slips = [
        ("\"heroes\"", "“heroes”".to_owned(), "curly quotes", 4),
        ("attack = 3", "attack\u{a0}= 3".to_owned(), "no-break space", 6),
        ("rules", "```toml\nrules".to_owned(), "code fence", 1),
        ("attack = 3", "notice = 0,5".to_owned(), "decimal comma", 6),
        ("attack = 3", "notice = \"0,5\"".to_owned(), "decimal comma", 6),
        ("hp = 34", "hp = 2d6".to_owned(), "dice need quotes", 13),
        ("attack", "atack".to_owned(), "did you mean `attack`?", 6),
        ("longsword", "longswrd".to_owned(), "did you mean `longsword`?", 7),
        ("attack = 3", "defence = 1\ndefense = 2".to_owned(), "given twice", 7),
        ("rules", "format = 2\nrules".to_owned(), "upgrade oddsmith", 1),
        ("hp = 34\n", rule("me.hp = 3"), "write `==`", 17),
        ("hp = 34\n", rule("me.hpp < 3"), "did you mean `hp`?", 17),
    ];
    for (from, to, cause, line) in slips {
        let message = Desk::with("s.toml", DUEL.replace(from, &to)).refusal("validate s.toml");
        assert_has(&message, cause);
        assert_has(&message, &format!("s.toml:{line}:"));
    }
}

#[test]
fn errors_come_together() {
    let text = DUEL.replace("attack", "atack").replace("= 34", "= \"d1!\"")
        + "[tactics]\nt = [{ do = \"atack\", stance = \"wild\" }]";
    assert_eq!(Desk::with("s.toml", text).refusal("run s.toml").matches("error: ").count(), 4);
}

#[test]
fn a_near_miss_of_a_class_or_race_draws_a_warning() {
    let warnings = |line: &str| Desk::with("s.toml", format!("{DUEL}{line}")).run("validate s.toml").err;
    assert_has(&warnings("class = \"figther\""), "did you mean `fighter`?");
    assert_has(&warnings("race = \"hafling\""), "did you mean `halfling`?");
    assert_eq!(warnings("class = \"thief\"\nrace = \"dwarf\""), "");
}

#[test]
fn includes_variants_and_set_each_win_over_the_one_before() {
    let desk = Desk::with("shared/base.toml", DUEL);
    desk.write("s/top.toml", "include = [\"../shared/base.toml\"]\nfighters.raider.hp = 20\n[variants.foe]\nboss = { \"fighters.raider.hp\" = 60, fighters.raider.armor = \"plate\" }");
    let raider = |flags: &str, figure: &str| {
        desk.json(&format!("validate s/top.toml {flags}"))["scenarios"][0]["units"]["raider"][figure].clone()
    };
    assert_eq!([raider("", "hit points"), raider("", "weapon")], ["20", "great_sword"]);
    assert_eq!(
        [raider("--variant foe=boss", "hit points"), raider("--variant foe=boss", "damage reduction")],
        ["60", "7"]
    );
    assert_eq!(raider("--set fighters.raider.hp=2d6 --variant foe=boss", "hit points"), "2d6");
    assert_eq!(raider("--set weapons.great_sword.speed=5", "speed"), "5 seconds");
    assert_has(&desk.refusal("run s/top.toml --set fighters.radier.hp=3"), "did you mean `raider`?");
}

#[test]
fn starters_run_and_every_command_has_an_example() {
    let desk = Desk::new();
    for rules in ["melee", "bridge", "dogfight", "custom"] {
        desk.write("s.toml", desk.ok(&format!("new {rules}")));
        assert_eq!(desk.json("run s.toml -n 100")["rules"], rules);
    }
    let help = desk.ok("--help");
    let commands: Vec<&str> = help
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .lines()
        .take_while(|line| !line.contains("  help "))
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert_eq!(commands.len(), 20);
    commands.iter().for_each(|command| assert_has(&desk.ok(&format!("{command} --help")), "Example:"));
    assert_has(&desk.ok("completions bash"), "--per-fight");
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let desk = Desk::new();
    let has_colour = |name: &str| {
        Ran::of(desk.command("dice d6").env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").env(name, "1"))
            .out
            .contains('\x1b')
    };
    assert!(has_colour("CLICOLOR_FORCE") && !has_colour("NO_COLOR") && !desk.ok("dice d6").contains('\x1b'));
}
