use crate::support::*;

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
