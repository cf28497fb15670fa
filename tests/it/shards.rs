use crate::support::*;

#[test]
fn merged_shards_are_the_unsplit_result_to_the_byte() {
    for line in [
        "run @melee_ambush -n 1001 --metric fired.mob.0",
        "run @bridge_cruiser -n 5k --seed 9",
        "sweep @melee_duel --vary fighters.knight.hp=20..26",
    ] {
        let desk = Desk::new();
        (1..=3).for_each(|shard| drop(desk.ok(&format!("{line} --shard {shard}/3 --out parts/{shard}"))));
        let whole = desk.ok(&format!("{line} --json --no-report"));
        assert_eq!(
            [desk.ok("merge parts/3 parts/1 parts/2 --json"), desk.ok("merge parts --json")],
            [whole.clone(), whole]
        );
    }
}

#[test]
fn shards_that_do_not_belong_together_are_refused_by_name() {
    let desk = Desk::with("s.toml", DUEL);
    for (folder, flags) in
        [("a", "1/2"), ("b", "2/2"), ("seed", "2/2 --seed 2"), ("other", "2/2 --set fighters.knight.hp=9")]
    {
        desk.ok(&format!("run s.toml -n 100 --out {folder} --shard {flags}"));
    }
    let shard = desk.read("b/shard.json");
    desk.write("version/shard.json", shard.replace(env!("CARGO_PKG_VERSION"), "0.0.1"));
    desk.write("cut/shard.json", &shard[..200]);
    desk.write("edited/shard.json", shard.replace("\"fights\":50", "\"fights\":51"));
    for (folders, cause) in [
        ("a", "gap: shard 2/2"),
        ("a b b", "overlap"),
        ("a seed", "seeds"),
        ("a other", "scenarios"),
        ("a version", "versions"),
        ("a cut", "not a whole shard"),
        ("a edited", "do not fit"),
    ] {
        assert_has(&desk.refusal(&format!("merge {folders}")), cause);
    }
    assert_has(&desk.refusal("run s.toml --shard 1/2 --precision 0.01"), "--precision");
}

#[test]
fn shards_of_format_1_are_read() {
    for kind in ["run", "sweep"] {
        let folder = format!("{ROOT}/tests/fixtures/format-1/{kind}");
        let expected: serde_json::Value =
            serde_json::from_str(&std::fs::read_to_string(format!("{folder}/merged.json")).unwrap()).unwrap();
        let merged = Desk::new().json(&format!("merge '{folder}'"));
        expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&merged[key], value, "{kind} {key}"));
    }
}
