//! What a blogger publishes: labels, charts, the forms to paste, and the report's opening.

use crate::support::*;

const SCENARIO: &str = r#"rules = "melee"
name = "Shields"
run.fights = 2000
fighters.hero = { side = "party", hp = 30, weapon = "longsword", shield = "small", armour = "leather" }
fighters.goblin = { side = "goblins", hp = 14, weapon = "club", count = 2 }
"#;
const SWEEP: &str = "sweep s.toml --out out --vary fighters.hero.weapon=dagger,halberd,mace";

/// The lines of text in a chart.
fn texts(svg: &str) -> Vec<&str> {
    svg.split("</text>").filter_map(|part| Some(part.rsplit_once('>')?.1.trim())).filter(|it| !it.is_empty()).collect()
}

#[test]
fn a_label_can_be_tied_to_a_path() {
    for label in [r#""shield.none""#, r#""fighters.hero.shield=none""#, "hero.shield.none"] {
        let desk = Desk::with("s.toml", format!("{SCENARIO}[labels]\n{label} = \"Bare arm\""));
        let table =
            desk.ok("sweep s.toml --vary fighters.hero.shield=none,small --vary fighters.hero.armour=none,chain");
        assert!(table.matches("Bare arm").count() == 1 && table.contains(" none "), "{label}\n{table}");
    }
}

#[test]
fn a_subtitle_is_shown_and_the_footer_can_go() {
    let desk = Desk::with("s.toml", SCENARIO);
    for format in ["table", "md", "html", "bbcode", "phpbb", "csv"] {
        let out = desk.ok(&format!("{SWEEP} --subtitle Second --no-footer --format {format}"));
        assert!(
            !out.contains("seed") && !out.contains("--vary") && (out.contains("Second") || format == "csv"),
            "{out}"
        );
    }
    for file in ["out/sweep.svg", "out/report.html"] {
        assert!(desk.read(file).contains("Second") && !desk.read(file).contains("seed 1"), "{file}");
    }
}

#[test]
fn each_kind_of_chart_is_drawn_with_a_line_or_a_colour_for_each_step_of_the_series() {
    let desk = Desk::with("s.toml", SCENARIO);
    let chart = |flags: &str| {
        desk.ok(&format!("{SWEEP} --vary fighters.hero.attack=0..3 --set fighters.hero.shield=none {flags}"));
        desk.read("out/sweep.svg")
    };
    let figures = |svg: &str| texts(svg).into_iter().filter(|it| it.ends_with('%') && it.len() <= 6).count();
    let [heat, bars, by_weapon, by_attack] =
        ["--chart heat", "--chart bar", "--chart line", "--series attack"].map(chart);
    assert!(figures(&heat) == 12 && figures(&bars) > 12 && !(heat + &bars).contains("<circle"));
    for (svg, lines) in [(by_weapon, 3), (by_attack, 4)] {
        assert_eq!((svg.matches("<circle").count(), svg.matches("<polygon").count()), (12, lines));
    }
    for (flags, cause) in [("--series weapon", "a second axis"), ("--chart heat --series weapon", "no --series")] {
        assert_has(&desk.run(&format!("{SWEEP} {flags}")).err, cause);
    }
}

#[test]
fn sorting_ranks_the_rows_in_the_table_the_chart_and_json() {
    let desk = Desk::with("s.toml", SCENARIO);
    let line = "sweep s.toml --out out --vary fighters.goblin.hp=20,5,60,10 --sort";
    let cells = desk.json(line)["cells"].take();
    assert_eq!(
        Vec::from_iter((0..4).map(|it| cells[it]["set"]["fighters.goblin.hp"].as_i64().unwrap())),
        [5, 10, 20, 60]
    );
    let table = desk.ok(&format!("{line} --format csv --no-footer"));
    assert_eq!(
        Vec::from_iter(table.lines().skip(1).map(|row| row.split(',').next().unwrap())),
        ["5", "10", "20", "60"]
    );
    let svg = desk.read("out/sweep.svg");
    assert_eq!(Vec::from_iter(texts(&svg).into_iter().filter(|it| it.parse::<u32>().is_ok())), ["5", "10", "20", "60"]);
}

#[test]
fn no_label_is_cut_short() {
    let label = "The two-handed ancestral halberd of the northern mountain kings, notched in many a battle";
    let desk = Desk::with("s.toml", format!("{SCENARIO}[labels]\nhalberd = \"{label}\""));
    for flags in ["", "--cols weapon", "--chart bar", "--chart line", "--series weapon", "--size 600x315"] {
        desk.ok(&format!("{SWEEP} --vary fighters.hero.armour=leather,chain --set fighters.hero.shield=none {flags}"));
        assert_has(&texts(&desk.read("out/sweep.svg")).join(" "), label);
    }
}

#[test]
fn a_cell_that_mostly_timed_out_is_grey_and_marked() {
    let desk = Desk::with("s.toml", SCENARIO);
    let table = desk.ok("sweep s.toml --out out --vary options.max_seconds=2,999 --vary fighters.hero.hp=30,31");
    assert_has(&table, "* over 50% of the fights end in a timeout (in 2 cells)");
    let svg = desk.read("out/sweep.svg");
    assert_eq!((svg.matches("fill=\"#C4C8CE\"").count(), svg.contains("Grey: most of the fights")), (2, true));
}

#[test]
fn exact_odds_have_one_decimal_unless_more_are_asked_for() {
    let desk = Desk::with("s.toml", SCENARIO.replace(", count = 2", ""));
    let decimals = |flags: &str| {
        let csv = desk.ok(&format!("sweep s.toml --vary fighters.hero.hp=6 --exact --no-report --format csv {flags}"));
        csv.lines().nth(1).unwrap().split_once('.').unwrap().1.len() - "%".len()
    };
    assert_eq!([decimals(""), decimals("--decimals 5")], [1, 5]);
}

#[test]
fn what_is_pasted_needs_nothing_from_where_it_lands() {
    let desk = Desk::with("s.toml", format!("{SCENARIO}[labels]\nmace = \"[/code][b]\""));
    let html = desk.ok(&format!("{SWEEP} --format html --no-report"));
    assert!(html.contains("<style>") && html.contains("<img src=\"data:image/svg+xml") && !html.contains("http"));
    let rules = html.split("<style>").nth(1).unwrap().split("</style>").next().unwrap().trim();
    assert!(rules.lines().all(|rule| rule.starts_with(".oddsmith ") || rule.starts_with("@media")), "{rules}");

    let forum = desk.ok(&format!("{SWEEP} --format phpbb --no-report --no-footer --set fighters.hero.shield=none"));
    let rows = forum.split_once("[code]").unwrap().1.strip_suffix("[/code]\n").unwrap();
    assert!(!forum.contains("[table]") && !rows.contains("[/") && rows.lines().count() == 4, "{forum}");
    assert_eq!(rows.lines().map(str::len).min(), rows.lines().next().map(str::len));
}

#[test]
fn the_report_leads_with_the_answer_and_says_whose_each_ending_is() {
    let desk = Desk::with("s.toml", SCENARIO.replace("hp = 14", "hp = 40"));
    let summary = desk.ok("run s.toml --out out");
    ["Victory: won by goblins", "Victory: won by party"].iter().for_each(|row| assert_has(&summary, row));
    let report = desk.read("out/report.html");
    let opening = report.split("<figure>").next().unwrap();
    for wanted in ["The odds favour goblins", "Half of the fights are over", "hero is put out", "<dt>Dead: hero</dt>"] {
        assert_has(opening, wanted);
    }
    // Both units are in one panel, which has one horizontal axis.
    assert_eq!(texts(&desk.read("out/damage.svg")).iter().filter(|it| it.starts_with("Damage")).count(), 1);
}

#[test]
fn dice_are_compared_and_drawn_together() {
    let desk = Desk::new();
    for line in ["dice d6>d6", "dice d6 > d6"] {
        assert!((desk.json(line)["probability"].as_f64().unwrap() - 15.0 / 36.0).abs() < 1e-12);
    }
    assert!(desk.ok("dice 2d6 --at-most").contains("41.67%") && !desk.path("reports").exists());
    let table = desk.ok("dice 2d6 d12 --at-least --format md");
    assert_has(&table, "| 7 | 58.33% | 50.00% |");
    let svg = desk.read("reports/dice/dice.svg");
    assert!(texts(&svg).contains(&"2d6") && svg.matches("<polygon").count() == 2);
    assert_eq!(desk.json("dice 2d6 d12")["results"][1]["at_most"][2], serde_json::json!([3, 0.25]));
}
