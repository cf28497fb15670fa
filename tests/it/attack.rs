//! `attack`. The figures with many digits were worked out apart from oddsmith, with icepool.

use crate::support::*;
use oddsmith::report::{Document, Format};
use serde_json::{Value, json};

const ON_KNIGHT: &str = "attack s.toml --by raider --on knight";
const ON_RAIDER: &str = "attack s.toml --by knight --on raider";

const SHIPS: &str = r#"rules = "dogfight"
weapons = { gun.damage = "3d10", dart = { damage = "30", missile = { speed = 40, difficulty = 11 } } }
ships.a = { side = "x", size = 2, speed = 10, pilot = { fly = 5, gunnery = 5 }, fixed = ["gun", "dart"] }
ships.b = { side = "y", size = 6, speed = 10, armour = 2, pilot.fly = 5 }
"#;

const GAME: &str = r#"rules = "custom"
options.default_action = "volley"
units = { archer = { side = "x" }, orc = { side = "y", hp = "2d6", count = 3 } }
actions.volley.do = "repeat 12 { if d6 >= 4 { hurt(random(foes), 1) } }"
actions.stab.do = "hurt(target, d10)"
"#;

fn hackmaster() -> String {
    format!("include = ['oddsmith:hackmaster']\n{DUEL}")
}

#[track_caller]
fn assert_metrics(result: &Value, wanted: &[(&str, f64)]) {
    for &(name, figure) in wanted {
        let [low, high] = ["low", "high"].map(|end| result["metrics"][name][end].as_f64().expect(name));
        assert!(low - 1e-11 <= figure && figure <= high + 1e-11 && high - low < 1e-7, "{name}: {low} to {high}");
    }
}

fn metric(result: &Value, name: &str) -> f64 {
    value(&result["metrics"][name])
}

#[test]
fn a_melee_attack_has_the_odds_of_its_dice() {
    let result = Desk::with("s.toml", DUEL).json(ON_KNIGHT);
    assert_metrics(
        &result,
        &[
            ("full_hit", 0.345357142857),
            ("shield_hit", 0.420416666667),
            ("miss", 0.234226190476),
            ("shield_broken", 0.09934996379),
            ("hurt", 0.513523809524),
            ("out", 0.003340577079),
            ("damage.mean", 4.429553571429),
            ("damage_per_second", 0.369129464286),
        ],
    );
    let pmf: Vec<(u64, f64)> = serde_json::from_value(result["damage_pmf"].clone()).unwrap();
    assert_metrics(
        &result,
        &[("hurt", 1.0 - pmf[0].1), ("damage.mean", pmf.iter().map(|it| it.0 as f64 * it.1).sum())],
    );
    assert_eq!(
        [&result["weapon"], &result["seconds"], &result["hit_points"]],
        [&json!("great_sword"), &json!(12), &json!(29)]
    );
}

#[test]
fn hackmaster_adds_naturals_and_criticals_and_no_free_attack() {
    let desk = Desk::with("s.toml", hackmaster());
    let wanted = [
        ("full_hit", 0.347857142857),
        ("shield_hit", 0.392013888889),
        ("miss", 0.260128968254),
        ("shield_broken", 0.09263801546),
        ("hurt", 0.504662698413),
        ("out", 0.015558157407),
        ("damage.mean", 5.049449404762),
        ("damage_per_second", 0.420787450397),
    ];
    assert_metrics(&desk.json(ON_KNIGHT), &wanted);
    assert_metrics(&desk.json(&format!("{ON_KNIGHT} --set fighters.knight.tenacity=nervous")), &wanted);
}

#[test]
fn a_jab_and_a_stance_need_no_tactic() {
    for scenario in [DUEL.to_owned(), format!("{DUEL}[house_rules]\nidle = {{ on = 'hit', do = 'blow += 0' }}")] {
        let result = Desk::with("s.toml", scenario).json(&format!("{ON_RAIDER} --action jab --stance Aggressive"));
        assert_metrics(
            &result,
            &[
                ("full_hit", 0.902628968254),
                ("shield_hit", 0.0),
                ("damage.mean", 3.836173115079),
                ("damage_per_second", 0.479521639385),
            ],
        );
    }
}

#[test]
fn triggers_count_before_and_after_the_damage() {
    let plain = Desk::with("s.toml", DUEL).json(ON_RAIDER);
    let [hit, out, mean] = ["full_hit", "out", "damage.mean"].map(|name| metric(&plain, name));
    for (trigger, wanted) in [
        ("on = 'after_attack', when = 'attack > defence', do = 'hurt(target, d4)'", mean + 2.5 * (hit - out)),
        ("on = 'deal', do = 'damage += d2'", mean + 1.5 * hit),
        ("on = 'take', when = 'chance(0.25)', do = 'damage = 0'", 0.75 * mean),
        ("on = 'hit', do = 'for n in [attack_die] { blow += n - attack_die + me.level }'", mean + hit),
        ("on = 'before_defence', when = 'd2 == 1', do = 'skip = true'", 0.5 * mean),
    ] {
        let desk = Desk::with("s.toml", format!("{DUEL}[house_rules]\nrule = {{ {trigger} }}"));
        assert_metrics(&desk.json(ON_RAIDER), &[("damage.mean", wanted)]);
    }
}

/// The fight ends with the raider's first attack, which the knight awaits.
#[test]
fn sampled_fights_agree() {
    let scenario = hackmaster()
        + r#"
[house_rules]
reach = "none"
perfect_defence = "none"
fumbles = "none"
margin = { on = "hit", do = "blow += min(attack - defence, 3) + me.level" }
bleed = { on = "after_defence", when = "damage > 0 and defence_die < 5", do = "hurt(me, d3)" }
wait = { on = "aim", when = "me.id == 'knight'", do = "skip = true" }
stop = { on = "turn_end", when = "me.id == 'raider'", do = "end('struck')" }
[options]
surprised_helpless = false
"#;
    let desk = Desk::with("s.toml", scenario);
    let (exact, sampled) = (desk.json(ON_KNIGHT), desk.json("run s.toml -n 300k"));
    for (of_attack, of_fight) in
        [("damage.mean", "damage.knight.mean"), ("out", "out.knight"), ("shield_broken", "shield_broken.knight")]
    {
        assert_agree(&exact["metrics"][of_attack], &sampled["metrics"][of_fight], of_attack);
    }
}

#[test]
fn a_ship_shoots_or_rams() {
    let (desk, line) = (Desk::with("s.toml", SHIPS), "attack s.toml --by a --on b");
    let gun = [("hit", 0.55), ("miss", 0.45), ("damage.mean", 1.1), ("hurt", 0.53075)];
    assert_metrics(&desk.json(line), &gun);
    assert_metrics(&desk.json(&format!("{line} --range short")), &[("hit", 0.85)]);
    assert_metrics(&desk.json(&format!("{line} --weapon dart")), &[("hit", 0.75), ("damage.mean", 3.0)]);
    // It must win by 3 or more, and then 2d10 does 1 from 8 up, 2 from 14 up, and 3 on 20.
    let rams = 153.0 / 400.0;
    let ram = [("hit", rams), ("damage.mean", rams * (0.79 + 0.28 + 0.01))];
    assert_metrics(&desk.json(&format!("{line} --action ram")), &ram);

    desk.write("s.toml", format!("{SHIPS}house_rules.aim = {{ on = 'attack', do = 'attack += 2' }}"));
    assert_metrics(&desk.json(line), &[("hit", 0.65), ("damage.mean", gun[2].1 * 0.65 / 0.55)]);
    assert_metrics(&desk.json(&format!("{line} --action ram")), &ram);
}

#[test]
fn a_custom_action_counts_damage_to_the_whole_unit() {
    let (desk, line) = (Desk::with("s.toml", GAME), "attack s.toml --by archer --on orc");
    assert_metrics(&desk.json(line), &[("damage.mean", 6.0), ("hurt", 1.0 - 0.5_f64.powi(12)), ("damage.p50", 6.0)]);
    let stab = desk.json(&format!("{line} --action stab --metric damage.p90"));
    assert_metrics(&stab, &[("damage.mean", 5.5), ("out", 0.4)]);
    assert_eq!((metric(&stab, "damage.p90"), &stab["hit_points"]), (9.0, &json!(7)));
}

#[test]
fn a_unit_that_comes_late_is_there() {
    let result = Desk::new().json(&format!("attack '{ROOT}/scenarios/custom/crypt.toml' --by fighter --on ogre"));
    assert_metrics(&result, &[("damage.mean", 11.7), ("hurt", 0.9375)]);
}

#[test]
fn a_table_has_the_cells_of_a_sweep() {
    let desk = Desk::with("s.toml", DUEL);
    let table = format!("{ON_KNIGHT} --vary fighters.raider.attack=0..2 --vary fighters.knight.defence=0,4");
    let cells = desk.json(&table)["cells"].clone();
    assert_eq!(cells[5]["set"], json!({ "fighters.raider.attack": 2, "fighters.knight.defence": 4 }));
    let alone = desk.json(&format!("{ON_KNIGHT} --set fighters.raider.attack=2 --set fighters.knight.defence=4"));
    assert_eq!(cells[5]["metrics"], alone["metrics"]);

    let page = desk.ok(&format!("{table} --out table"));
    ["Full hit", "Shield hit", "Miss", "Damage a second", "exact odds"].iter().for_each(|it| assert_has(&page, it));
    assert!(desk.list("table").contains(&"sweep.parquet".to_owned()));
    assert!(!desk.ok(&format!("{table} --metric miss --no-report")).contains("Full hit"));

    let jabs = desk.json(&format!("{ON_RAIDER} --action jab --vary fighters.knight.weapon=club,dagger"));
    assert_eq!(jabs["cells"][0]["metrics"], json!({}));
    assert_eq!(jabs["cells"][0]["warnings"], json!(["`knight` cannot attack with --action jab"]));
    assert!(metric(&jabs["cells"][1], "damage.mean") > 0.0);
}

#[test]
fn the_library_gives_a_page_a_chart_and_tables() {
    let attack = oddsmith::study::attack(&oddsmith::Scenario::parse(GAME).unwrap(), "archer", "orc", Some("stab"));
    let document = Document::from(attack.unwrap());
    assert_has(&document.text(Format::Md), "One attack by archer on orc");
    assert_has(&document.tables()["damage"], "\n10,0.1");
    assert!(document.files().unwrap()["attack.svg"].starts_with(b"<svg"));
}

#[test]
fn what_has_no_answer_is_refused() {
    let desk = Desk::with("s.toml", DUEL);
    desk.write("game.toml", GAME);
    let in_game = |script: &str| format!("attack game.toml --by archer --on orc --set 'actions.volley.do={script}'");
    for (line, message) in [
        ("attack @bridge_cruiser --by enemy --on pilot".to_owned(), "`bridge` rules have no attack"),
        ("attack @scripted_evening --by a --on b".to_owned(), "this is a series"),
        ("attack s.toml --by knigt --on raider".to_owned(), "did you mean `knight`"),
        ("attack s.toml --by knight --on knight".to_owned(), "must be foes"),
        (format!("{ON_RAIDER} --action parry"), "attack, jab"),
        (format!("{ON_RAIDER} --action jab --weapon club"), "cannot attack with --action jab --weapon club"),
        (format!("{ON_RAIDER} --stance agressive"), "did you mean `aggressive`"),
        (format!("{ON_RAIDER} --range short"), "takes no --range"),
        (format!("{ON_RAIDER} --metric hit"), "unknown metric of an attack"),
        (format!("{ON_RAIDER} --rows fighters.knight.hp"), "needs --vary"),
        (in_game("hurt(target, d1000 * d1000 * d1000)"), "too many ways"),
        (in_game("repeat 1000000 { repeat 1000000 { hurt(me, 0) } }"), "10 million steps"),
    ] {
        assert_has(&desk.refusal(&format!("{line} --no-report")), message);
    }
}
