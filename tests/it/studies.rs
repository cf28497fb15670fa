use crate::support::*;

#[test]
fn a_cell_is_the_same_alone_first_or_last() {
    let desk = Desk::new();
    for (name, path) in
        [("melee_duel", "fighters.knight.hp"), ("bridge_cruiser", "enemy.hp"), ("dogfight_duel", "ships.viper.size")]
    {
        let cell = |values: &str, place: usize| {
            desk.json(&format!("sweep @{name} -n 3000 --vary {path}={values}"))["cells"][place].take()
        };
        assert_eq!([cell("20..40", 0), cell("1..20", 19)], [cell("20", 0), cell("20", 0)]);
        assert_eq!(cell("20", 0)["metrics"], desk.json(&format!("run @{name} -n 3000 --set {path}=20"))["metrics"]);
    }
}

#[test]
fn axes_take_ranges_lists_all_and_pairs() {
    let desk = Desk::with("s.toml", DUEL);
    let steps = |vary: &str| {
        let sweep = desk.json(&format!("sweep s.toml -n 9 --vary '{vary}'"));
        sweep["cells"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|cell| cell["set"].as_object().unwrap().values())
            .map(ToString::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(steps("fighters.knight.attack=-5..6:5"), "-5 0 5");
    assert_eq!(steps("fighters.knight.notice=0.1..0.3:0.1"), "0.1 0.2 0.3");
    assert_eq!(steps("fighters.knight.hp=max(1,d6),7"), "\"max(1,d6)\" 7");
    assert_eq!(steps("fighters.knight.shield=none,all"), r#""none" "buckler" "small" "medium" "large" "tower""#);
    assert_eq!(steps("fighters.knight.hp,fighters.raider.hp=8,9"), "8 8 9 9");
}

#[test]
fn a_published_table_has_honest_digits_and_its_footer() {
    let desk = Desk::with("s.toml", DUEL);
    let table = desk.ok("sweep s.toml --vary fighters.raider.hp=1,34,999 --set fighters.raider.speed=0 --format csv --decimal-comma --no-report");
    let lines: Vec<&str> = table.lines().collect();
    assert_eq!((lines[0], lines[3]), ("raider hp;Wins for heroes", "999;<0,1%"));
    assert_eq!(lines[2].split(',').nth(1).unwrap().len(), "5%".len());
    ["oddsmith 0.", "seed 1", "margin of error +/-0,", "oddsmith sweep s.toml"]
        .iter()
        .for_each(|wanted| assert_has(lines[4], wanted));
}

#[test]
fn weights_agree_between_seeds_and_rank_no_idle_stat() {
    let [one, other] =
        [1, 2].map(|seed| Desk::new().json(&format!("weights @melee_duel -n 100k --seed {seed}"))["weights"].take());
    one.as_object().unwrap().iter().for_each(|(path, weight)| assert_agree(weight, &other[path], path));
    assert!(one["fighters.knight.attack"]["clear"] == true && value(&one["fighters.knight.attack"]) > 0.0);
    for idle in ["fighters.knight.healer", "weapons.longsword.jab_speed", "weapons.longsword.hands"] {
        assert_eq!((value(&one[idle]), &one[idle]["clear"]), (0.0, &false.into()), "{idle}");
    }
}

#[test]
fn compare_marks_a_real_difference_and_no_other() {
    let desk = Desk::new();
    let changed = &desk.json("compare @dogfight_duel -n 20k --b-set ships.viper.armour=3")["differences"]["win.fleet"];
    let [a, b] = [0, 3].map(|armour| {
        value(
            &desk.json(&format!("run @dogfight_duel -n 20k --set ships.viper.armour={armour}"))["metrics"]["win.fleet"],
        )
    });
    assert_eq!((value(changed), &changed["clear"]), (b - a, &true.into()));
    // A longer list of rules with the same effect draws other numbers, and so gives pure noise.
    let noise = desk.json("compare @dogfight_duel -n 20k --b-set 'tactics.ace.3.when=chance(0.5) or true'");
    assert!(value(&noise["differences"]["win.fleet"]) != 0.0);
    assert!(noise["differences"].as_object().unwrap().values().all(|it| it["clear"] == false));
}

#[test]
fn a_range_whose_step_misses_its_end_draws_a_warning() {
    let desk = Desk::with("s.toml", DUEL);
    for command in ["sweep", "tune --target win.heroes=0..1"] {
        let stderr = |range: &str| {
            desk.run(&format!("{command} --vary fighters.knight.hp={range} -n 100 --no-report s.toml")).err
        };
        assert_has(&stderr("10..30:7"), "`10..30:7` stops at 24");
        assert!(!stderr("10..31:7").contains("stops at"));
    }
}

#[test]
fn a_percentile_that_the_sample_cannot_bound_is_shown_as_open() {
    let desk = Desk::with("s.toml", DUEL);
    assert_has(&desk.ok("run s.toml -n 100 --metric length.p99.9"), " or more");
    let metric = "-n 100 --metric damage.knight.p99.9";
    assert!(desk.json(&format!("run s.toml {metric}"))["metrics"]["damage.knight.p99.9"]["high"].is_null());
    for command in [
        "sweep s.toml --vary fighters.knight.hp=20,30",
        "compare s.toml --b-set fighters.knight.hp=20",
        "weights s.toml --stat fighters.knight.hp",
        "audit s.toml",
    ] {
        let shown = desk.ok(&format!("{command} {metric} --out report")) + &desk.read("report/report.html");
        assert!(!shown.split(|sign: char| !sign.is_alphabetic()).any(|word| ["inf", "NaN"].contains(&word)), "{shown}");
    }
}

#[test]
fn a_tournament_names_the_dominant_policy() {
    let desk = Desk::with(
        "s.toml",
        format!(
            "{DUEL}[tactics]\nfight = [{{ do = \"attack\" }}]\nidle = [{{ do = \"wait\" }}]\nrun = [{{ do = \"flee\" }}]"
        ),
    );
    let tournament = desk.json("tournament s.toml --units knight,raider --tactics idle,fight,run -n 2000");
    assert_eq!(
        (tournament["dominant"].to_string().as_str(), tournament["matches"].as_array().unwrap().len()),
        ("[\"fight\"]", 9)
    );
    let bridge = desk.json("tournament @bridge_cruiser --tactics gunners,skittish,none -n 2000");
    assert_eq!(bridge["policies"].to_string(), r#"[["gunners","none"],["skittish","none"]]"#);
}

#[test]
fn an_audit_tells_what_matters_from_what_never_fires() {
    let audit = Desk::new().json(
        "audit @melee_tactics -n 50k --set 'tactics.fencer.2.when=me.hp > 99' --set fighters.veteran.weapon=halberd",
    );
    let verdict = |list: &str, path: &str| {
        audit[list].as_array().unwrap().iter().find(|it| it["path"] == path).unwrap()["verdict"].clone()
    };
    assert_eq!(
        [verdict("rules", "tactics.fencer.0"), verdict("rules", "tactics.fencer.2")],
        ["matters", "never_fires"]
    );
    assert_eq!(verdict("options", "options.shield_breakage"), "matters");
}

#[test]
fn an_audit_takes_thousands_of_tactics() {
    let idle: String = (100..5100).map(|hp| format!("{{ do = \"wait\", when = \"me.hp > {hp}\" }},\n")).collect();
    let desk = Desk::with("s.toml", format!("{DUEL}tactics = \"long\"\n[tactics]\nlong = [{idle}]"));
    let audit = desk.json("audit s.toml -n 10");
    let never_fire = audit["rules"].as_array().unwrap().iter().filter(|it| it["verdict"] == "never_fires");
    assert_eq!(never_fire.count(), 5000);
}
