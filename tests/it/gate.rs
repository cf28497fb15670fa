use crate::support::*;
use serde_json::json;

fn expecting(band: &str) -> Desk {
    Desk::with(
        "suite/duel.toml",
        format!(
            "{}\n[[expect]]\nmetric = \"win.heroes\"\n{band}",
            std::fs::read_to_string(case("melee_duel")).unwrap()
        ),
    )
}

#[test]
fn a_band_fails_only_when_it_is_surely_missed() {
    let verdict = |band: &str, flags: &str| {
        let ran = expecting(band).run(&format!("check suite --json {flags}"));
        let check = serde_json::from_str::<serde_json::Value>(&ran.out).unwrap()["checks"][0].take();
        (ran.code, check["verdict"].as_str().unwrap().to_owned(), check["fights"].as_u64().unwrap())
    };
    assert_eq!(verdict("min = 0.3\nmax = \"50%\"", ""), (0, "pass".into(), 16_384));
    assert_eq!(verdict("min = 0.5", ""), (1, "fail".into(), 16_384));
    assert_eq!(verdict("min = 0.405", "--max-fights 100k"), (0, "unsure".into(), 100_000));
    assert_eq!(verdict("min = 0.405", "--max-fights 100k --strict").0, 1);
}

#[test]
fn fragments_are_skipped_and_nothing_to_check_is_an_error() {
    let desk = expecting("min = 0.3");
    desk.write("suite/gear.toml", "[weapons.club]\nspeed = 9");
    desk.write("suite/drafts/broken.toml", "rules = ");
    assert_has(&desk.ok("check suite --exclude drafts"), "suite/gear.toml");
    assert_has(&desk.refusal("check suite"), "broken.toml:1");
    assert_has(&desk.refusal("check suite/gear.toml"), "nothing to check");
    assert!(!desk.path("reports").exists());
}

#[test]
fn a_scenario_that_lacks_its_rules_is_no_fragment() {
    let desk = expecting("min = 0.3");
    let expectation = "[[expect]]\nmetric = \"win.heroes\"\nmax = 0.9\n";
    for key in ["rule", "system"] {
        desk.write("suite/other.toml", DUEL.replace("rules", key));
        assert_has(&desk.refusal("check suite"), "did you mean `rules`?");
    }
    desk.write("suite/other.toml", format!("[run]\nseed = 2\n{DUEL}"));
    assert_has(&desk.refusal("check suite"), "`rules` is inside a table");
    desk.write("suite/other.toml", expectation);
    assert_has(&desk.refusal("check suite"), "its [[expect]] would go unchecked");
    desk.write("suite/user.toml", format!("include = [\"other.toml\"]\n{DUEL}"));
    assert_eq!(desk.json("check suite")["skipped"][0], "suite/other.toml");

    let desk = expecting("min = 0.3");
    desk.write("suite/other.toml", DUEL);
    desk.ok("check suite --baseline balance.lock --update -n 1000");
    desk.write("suite/other.toml", DUEL.replace("rules = \"melee\"", ""));
    assert_has(&desk.refusal("check suite --baseline balance.lock"), "in the baseline would go unchecked");
}

#[test]
fn a_missing_path_is_named_with_the_system_s_cause() {
    let cause = if cfg!(windows) { "cannot find" } else { "no such file" };
    assert_has(&Desk::new().refusal("check nope").to_lowercase(), cause);
}

#[test]
fn shards_that_update_one_baseline_at_once_keep_each_other_s_figures() {
    let desk = Desk::new();
    (1..=4).for_each(|number| desk.write(&format!("suite/{number}.toml"), DUEL));
    let update = "check suite --update -n 20k --baseline";
    std::thread::scope(|scope| {
        for number in 1..=4 {
            let desk = &desk;
            scope.spawn(move || desk.ok(&format!("{update} sharded.lock --shard {number}/4")));
        }
    });
    desk.ok(&format!("{update} whole.lock"));
    assert_eq!(desk.read("sharded.lock"), desk.read("whole.lock"));
}

#[test]
fn two_expectations_of_one_metric_have_distinct_names_in_junit() {
    let desk = expecting("min = 0.9\n[[expect]]\nmetric = \"win.heroes\"\nmin = 0.1");
    assert_eq!(desk.run("check suite --junit out.xml").code, 1);
    for name in ["win.heroes (expected)", "win.heroes (expected, 2)"] {
        assert_eq!(desk.read("out.xml").matches(&format!("name=\"{name}\"")).count(), 1, "{name}");
    }
}

#[test]
fn a_set_value_wins_over_an_expectation_s_variant() {
    let variant = "[variants.foe]\nweak = { \"fighters.raider.hp\" = 1 }\n";
    let expectation = "[[expect]]\nmetric = \"win.heroes\"\nmin = 0.6\nvariant = { foe = \"weak\" }";
    let desk = Desk::with("s.toml", format!("{DUEL}{variant}{expectation}"));
    desk.ok("check s.toml --strict");
    assert_eq!(desk.run("check s.toml --set fighters.raider.hp=90").code, 1);
}

#[test]
fn a_rare_long_fight_raises_no_false_alarm_and_a_short_run_warns_of_it() {
    let desk = Desk::with("s.toml", format!("{RARE_TIMEOUT}[[expect]]\nmetric = \"length.mean\"\nmin = 4.2"));
    for seed in 1..=10 {
        desk.ok(&format!("check s.toml --max-fights 4000 --seed {seed}"));
    }
    assert_has(&desk.run("run s.toml -n 4000 --no-report").err, "the intervals of means may be too narrow");
}

#[test]
fn a_baseline_catches_a_shift_and_is_rewritten_only_where_it_moved() {
    let (desk, check) = (Desk::with("suite/a.toml", DUEL), "check suite --baseline balance.lock");
    desk.write("suite/b.toml", DUEL);
    desk.ok(&format!("{check} --update"));
    let stored = desk.read("balance.lock");
    (2..12).for_each(|seed| drop(desk.ok(&format!("{check} --seed {seed} --strict"))));
    desk.ok(&format!("{check} --update --seed 77"));
    assert_eq!(desk.read("balance.lock"), stored);

    desk.write("suite/b.toml", DUEL.replace("attack = 3", "attack = 5"));
    let ran = desk.run(&format!("{check} --format md --junit out.xml"));
    assert_eq!(ran.code, 1);
    assert!(ran.out.find("`oddsmith run suite/b.toml").unwrap() < ran.out.find("<details>").unwrap());
    assert_has(&desk.read("out.xml"), "<failure message=\"win.heroes is");
    desk.ok(&format!("{check} --tolerance 'win.*=0.2' --tolerance length.mean=50%"));
    desk.ok(&format!("{check} --update --seed 78"));
    assert_eq!(desk.read("balance.lock").split("suite/b.toml").next(), stored.split("suite/b.toml").next());
    desk.ok(check);

    std::fs::rename(desk.path("suite/b.toml"), desk.path("suite/c.toml")).unwrap();
    let gate = desk.json(check);
    assert_eq!([&gate["added"][0], &gate["removed"][0]], ["suite/c.toml", "suite/b.toml"]);
    let shards =
        ["1/2", "2/2"].map(|shard| desk.json(&format!("{check} --shard {shard}"))["checks"].as_array().unwrap().len());
    assert_eq!(shards, [4, 0]);
}

#[test]
fn a_baseline_of_format_1_is_read() {
    let gate = Desk::new().json(&format!(
        "check '{ROOT}/tests/fixtures/format-1/duel.toml' --baseline '{ROOT}/tests/fixtures/format-1/balance.lock'"
    ));
    let checks = gate["checks"].as_array().unwrap();
    assert!(checks.len() == 4 && checks.iter().all(|check| check["verdict"] == "pass"));
}

const GEAR: &str = r#"[weapons]
laser = { damage = "3d10" }
cannon = { damage = "4d10" }
flak = { damage = "2d10" }
"#;

const FLIGHT: &str = r#"rules = "dogfight"
include = ["gear.toml"]
ships.a = { side = "x", size = 6, speed = 10, pilot = { fly = 5, gunnery = 5 }, fixed = ["laser"], tactics = "keen" }
ships.b = { side = "y", size = 8, speed = 10, pilot = { fly = 5, gunnery = 4 }, fixed = ["laser"] }
tactics.keen = [{ when = "me.tailed", do = "reverse" }, { do = "attack_run" }]
variants.arms.heavy = { "ships.b.fixed" = ["cannon"] }
variants.arms.double = { "ships.b.fixed" = ["laser", "laser"] }
"#;

const CHECK: &str = "check suite --baseline balance.lock";

/// A suite of a dogfight and a duel, with a baseline that was written with these flags.
fn stored_suite(flags: &str) -> Desk {
    let desk = Desk::with("suite/gear.toml", GEAR);
    desk.write("suite/flight.toml", FLIGHT);
    desk.write("suite/duel.toml", DUEL);
    desk.ok(&format!("{CHECK} --update -n 200k {flags}"));
    desk
}

#[track_caller]
fn edit(desk: &Desk, file: &str, old: &str, new: &str) {
    let text = desk.read(file);
    assert_has(&text, old);
    desk.write(file, text.replace(old, new));
}

/// What a check that fails prints.
#[track_caller]
fn failure(desk: &Desk, line: &str) -> String {
    let ran = desk.run(line);
    assert_eq!(ran.code, 1, "{line}\n{}{}", ran.out, ran.err);
    ran.out
}

#[track_caller]
fn causes(desk: &Desk, line: &str) -> serde_json::Value {
    serde_json::from_str::<serde_json::Value>(&failure(desk, &format!("{line} --json"))).unwrap()["causes"].take()
}

#[test]
fn a_failure_names_the_input_that_changed_and_what_to_do() {
    let desk = stored_suite("");
    edit(&desk, "suite/gear.toml", "3d10", "6d10");
    // Neither of these bears on a case that is checked.
    edit(&desk, "suite/gear.toml", "2d10", "9d10");
    edit(&desk, "suite/flight.toml", "rules =", "name = \"Renamed\"\nrules =");
    let told = failure(&desk, CHECK);
    assert_has(&told, "weapons.laser.damage went from 3d10 to 6d10 (gear.toml), for suite/flight.toml");
    assert_has(&told, "If this was meant, run the same command with --update");
    let cause = json!({
        "path": "weapons.laser.damage", "from": "3d10", "to": "6d10", "file": "gear.toml",
        "scenarios": ["suite/flight.toml"],
    });
    assert_eq!(causes(&desk, CHECK), json!([cause]));
    desk.ok(&format!("{CHECK} --update -n 200k"));
    assert_eq!(desk.json(CHECK)["causes"], json!([]));
}

#[test]
fn an_edit_is_one_cause_and_not_all_that_follows_from_it() {
    let desk = stored_suite("");
    for (old, new, told) in [
        ("[\"laser\"], tactics", "[\"flak\"], tactics", r#"ships.a.fixed went from ["laser"] to ["flak"]"#),
        ("keen = [", "keen = [{ do = \"evade\" }, ", "tactics.keen went from 2 items to 3 items (flight.toml)"),
        ("size = 8,", "size = 8, armour = 9,", "ships.b.armour was added, as 9 (flight.toml)"),
        (", tactics = \"keen\"", "", "ships.a.tactics was keen, and is gone"),
    ] {
        desk.write("suite/flight.toml", FLIGHT.replace(old, new));
        assert_has(&failure(&desk, CHECK), told);
        assert_eq!(causes(&desk, CHECK).as_array().unwrap().len(), 1, "{told}");
    }
}

#[test]
fn a_failure_is_explained_under_every_rule_system() {
    for (name, path, new) in [
        ("melee_duel", "fighters.knight.hp", "50"),
        ("bridge_cruiser", "enemy.hp", "40"),
        ("dogfight_duel", "shields.deflector.absorb", "12"),
        ("custom_party", "gear.club.bonus", "30"),
        ("scripted_evening", "encounters.charger.enemy.attack", "12"),
    ] {
        let (desk, check) = (Desk::new(), format!("check @{name} --baseline b.lock -n 20k"));
        desk.ok(&format!("{check} --update"));
        let causes = causes(&desk, &format!("{check} --set {path}={new}"));
        assert_eq!(causes.as_array().unwrap().len(), 1, "{causes}");
        assert_eq!([&causes[0]["path"], &causes[0]["to"], &causes[0]["file"]], [path, new, "--set"]);
    }
}

#[test]
fn a_failure_in_junit_has_the_causes_of_its_own_scenario() {
    let desk = stored_suite("");
    edit(&desk, "suite/gear.toml", "3d10", "6d10");
    edit(&desk, "suite/duel.toml", "hp = 29", "hp = 50");
    failure(&desk, &format!("{CHECK} --junit out.xml"));
    let xml = desk.read("out.xml");
    let failures: Vec<&str> = xml.split("<testcase").filter(|case| case.contains("<failure")).collect();
    assert!(failures.len() >= 4);
    for case in failures {
        assert_eq!(case.contains("weapons.laser.damage went"), case.contains("flight.toml"), "{case}");
        assert_eq!(case.contains("fighters.knight.hp went"), case.contains("duel.toml"), "{case}");
        assert_has(case, "--update");
    }
}

#[test]
fn variants_are_counted_as_unchecked_until_they_are_stored_and_checked() {
    let desk = stored_suite("");
    edit(&desk, "suite/gear.toml", "4d10", "40d10");
    let told = desk.ok(CHECK);
    assert_has(&told, "2 variants left unchecked");
    assert_has(&told, "weapons.cannon.damage went from 4d10 to 40d10 (gear.toml), for suite/flight.toml arms=heavy");
    let gate = desk.json(CHECK);
    assert_eq!(gate["unchecked"], json!(["suite/flight.toml arms=heavy", "suite/flight.toml arms=double"]));
    assert_eq!(gate["unchecked_edits"].as_array().unwrap().len(), 1);

    let (desk, check) = (stored_suite("--variants all"), format!("{CHECK} --variants all"));
    assert_eq!(desk.json(&check)["unchecked"], json!([]));
    edit(&desk, "suite/gear.toml", "4d10", "40d10");
    let causes = causes(&desk, &check);
    assert_eq!(causes[0]["path"], "weapons.cannon.damage");
    assert_eq!(causes[0]["scenarios"], json!(["suite/flight.toml arms=heavy"]));
    assert_has(&failure(&desk, &check), "--variant arms=heavy");

    // An update renews the variants that are stored, with the flag or without it.
    desk.ok(&format!("{CHECK} --update -n 200k"));
    assert_eq!(desk.json(&check)["added"], json!([]));
    edit(&desk, "suite/flight.toml", "arms.double", "arms.twin");
    let gate = desk.json(&check);
    assert_eq!(
        [&gate["added"][0], &gate["removed"][0]],
        ["suite/flight.toml arms=twin", "suite/flight.toml arms=double"]
    );
    assert_has(&desk.refusal("check suite --variants all"), "--baseline");
}

#[test]
fn a_variant_with_only_a_band_is_still_unchecked() {
    let desk = stored_suite("");
    let band = "[[expect]]\nmetric = \"win.x\"\nmax = 0.99\nvariant = { arms = \"heavy\" }";
    desk.write("suite/flight.toml", format!("{FLIGHT}{band}"));
    assert_eq!(desk.json(CHECK)["unchecked"][0], "suite/flight.toml arms=heavy");
}

#[test]
fn a_baseline_without_inputs_still_fails_and_gains_them_with_an_update() {
    let fixture = |name: &str| std::fs::read(format!("{ROOT}/tests/fixtures/format-1/{name}")).unwrap();
    let (desk, check) = (Desk::with("duel.toml", fixture("duel.toml")), "check duel.toml --baseline balance.lock");
    desk.write("balance.lock", fixture("balance.lock"));
    let (old, stronger) = (desk.read("balance.lock"), format!("{check} --set fighters.knight.hp=50"));
    assert_has(&failure(&desk, &stronger), "the baseline has no inputs");
    assert_eq!(desk.json(&format!("{check} --update -n 100k"))["moved"], json!([]));
    assert!(desk.read("balance.lock").starts_with(&old));
    assert_has(&failure(&desk, &stronger), "fighters.knight.hp went from 29 to 50 (--set)");
}

#[test]
fn odd_names_and_scripts_come_back_from_a_baseline_as_they_went_in() {
    let more = r#"[house_rules."a.b \"c\""]
on = "round_end"
do = """
# it's \\ <b>
let x = 1
"""
[variants.inputs]
"the *big* one" = { "ships.b.size" = 9 }
"#;
    let (desk, check) = (Desk::with("suite/gear.toml", GEAR), format!("{CHECK} --variants all -n 20k"));
    desk.write("suite/flight.toml", format!("{FLIGHT}{more}"));
    desk.ok(&format!("{check} --update"));
    edit(&desk, "suite/flight.toml", "size\" = 9", "size\" = 30");
    let causes = causes(&desk, &check);
    assert_eq!(causes.as_array().unwrap().len(), 1, "{causes}");
    assert_has(&failure(&desk, &format!("{check} --format md")), r"for suite/flight.toml inputs=the \*big\* one");
}

#[test]
fn a_report_is_written_only_with_out() {
    let desk = stored_suite("");
    edit(&desk, "suite/gear.toml", "3d10", "6d10");
    failure(&desk, CHECK);
    assert_eq!(desk.list(""), ["balance.lock", "suite"]);
    failure(&desk, &format!("{CHECK} --out gate"));
    assert_eq!(
        desk.list("gate"),
        [".oddsmith", "causes.parquet", "check.parquet", "check.png", "check.svg", "report.html"]
    );
    assert_has(&desk.read("gate/check.svg"), "flight.toml: length.mean");
    assert_has(&desk.read("gate/report.html"), "went from 3d10 to 6d10");
    // An update of a suite with no bands has no checks to draw.
    desk.ok(&format!("{CHECK} --update -n 1000 --out gate"));
    assert_has(&desk.run(&format!("{CHECK} -n 1000 --size 600x400")).err, "--size has no effect without --out");
}
