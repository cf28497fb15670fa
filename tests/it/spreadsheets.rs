//! Included spreadsheets, which give a kind for each row.

use crate::support::{Desk, assert_has};
use oddsmith::Draft;
use oddsmith::kit::{Compiled, Files, Key, Node, Problems, RuleSystem};
use serde_json::Value;
use std::io::{self, Read};
use std::path::Path;

const ARENA: &str = r#"rules = "melee"
include = ["m.csv"]
fighters.hero = { side = "heroes", hp = 30, weapon = "longsword" }
fighters.foe = { side = "foes", kind = "Bjørn" }
"#;

const MONSTERS: &str = "\
name,hp,attack,pain_share,weapon,weapon.damage,weapon.speed,weapon.missile,armour,armour.dr
Bjørn,30+d6,-1,0.4,great_sword,2d6p,,,chain,3
Orc chief,28,2,,\"mace, dagger\",,,,,
wasp,9,4,,sting,d4p,5,true,,
";

const MONSTERS_AS_TOML: &str = r#"
kinds."Bjørn" = { hp = "30+d6", attack = -1, pain_share = 0.4, weapon = "paw", armour = "hide" }
kinds."Orc chief" = { hp = 28, attack = 2, weapon = ["mace", "dagger"] }
kinds.wasp = { hp = 9, attack = 4, weapon = "sting" }
weapons.paw = { damage = "2d6p", shield_damage = "d10p+3", speed = 12, jab_speed = 9, hands = 2, reach = 4.5 }
weapons.sting = { damage = "d4p", speed = 5, missile = true }
armour.hide = { dr = 3, defence = -5, initiative = 2, speed = 2 }
"#;

const SWEEP: &str = "sweep s.toml --vary fighters.foe.kind=all -n 300";

fn arena(monsters: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::with("s.toml", ARENA);
    desk.write("m.csv", monsters);
    desk
}

/// Each kind with its results.
fn cells(desk: &Desk) -> Vec<[Value; 2]> {
    let sweep = desk.json(SWEEP);
    let cells = sweep["cells"].as_array().unwrap();
    assert_eq!(cells.len(), 3);
    cells.iter().map(|cell| ["set", "metrics"].map(|key| cell[key].clone())).collect()
}

fn figure(desk: &Desk, flags: &str, name: &str) -> Value {
    desk.json(&format!("validate s.toml {flags}"))["scenarios"][0]["units"]["foe"][name].clone()
}

#[test]
fn rows_play_as_the_same_kinds_in_toml_however_they_are_saved() {
    let by_hand = Desk::with("s.toml", ARENA.replace("m.csv", "m.toml"));
    by_hand.write("m.toml", MONSTERS_AS_TOML);
    let expected = cells(&by_hand);

    let norwegian = "Mine monstre, 2. utgave;;;\r\n;;;\r\n\
        ;Navn; HP ;Attack;Pain share;WEAPON;Weapon Damage;weapon . speed;weapon_missile;;Armor;Armor DR;# kilde\r\n\
        ;Bjørn ;30+D6;–1;40\u{a0}%;Great Sword;2t6g;;;;CHAIN;3,00;s. 4\r\n\r\n\
        ;# Små;;;\r\n\
        ;Orc\u{a0}chief;28;+2;-;\"Mace; Dagger\"\r\n\
        ;wasp;9;4;;Sting;d4p;5;SANN;;;;\r\n;;;;;;;;;;;;\r\n";
    let tabs = format!("\u{feff}{}", norwegian.replace(';', "\t"));
    for saved in [
        MONSTERS.as_bytes().to_vec(),
        format!("```csv\n{MONSTERS},-,-\n```").into_bytes(),
        format!("\u{feff}sep=;\r\n{}", norwegian.replace('–', "−")).into_bytes(),
        encoding_rs::WINDOWS_1252.encode(norwegian).0.into_owned(),
        tabs.replace("Mace\t", "Mace\n").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        MONSTERS.replace("name,", ",").replace("0.4", "\"0,4\"").into_bytes(),
    ] {
        assert_eq!(cells(&arena(&saved)), expected, "{}", String::from_utf8_lossy(&saved));
    }
}

#[test]
fn every_rule_system_takes_kinds_from_rows() {
    let dogfight = (
        "rules = 'dogfight'\nweapons.Laser = { damage = '3d10' }\n\
        ships = { a = { side = 'a', kind = 'x' }, b = { side = 'b', kind = 'x' } }",
        "id,size,speed,pilot.fly,fixed,fixed.ammo,shield.absorb,turrets.1.weapon,turrets.2.weapon.damage\n\
        x,6,10,5,\"laser, laser\",3,2,laser,2d10",
        "kinds.x = { size = 6, speed = 10, pilot.fly = 5, fixed = ['f', 'f'], shield = 's', \
        turrets = [{ weapon = 'Laser' }, { weapon = 't' }] }\n\
        weapons = { f = { damage = '3d10', ammo = 3 }, t.damage = '2d10' }\nshields.s.absorb = 2",
    );
    let bridge = (
        "rules = 'bridge'\nenemy.kind = 'raider'\ncrew.members.ace.kind = 'ace'",
        "id;attack;captain;hp;Skills.Pilot\nraider;2;1;12;\nace;;;;3",
        "kinds = { raider = { attack = 2, captain = 1, hp = 12 }, ace.skills.pilot = 3 }",
    );
    let custom = (
        "rules = 'custom'\nstats.brave = false\ngear_stats.power = 1\noptions.default_action = 'hit'\n\
        actions.hit.do = 'for piece in me.gear { if me.brave { hurt(target, roll(piece.power)) } }'\n\
        units = { a = { side = 'Reds', kind = 'x' }, b = { side = 'b', kind = 'x' }, c.kind = 'x' }",
        "id\tside\thp\tbrave\tgear.power\nx\tREDS\t2d6\tSAND\td4",
        "kinds.x = { side = 'Reds', hp = '2d6', brave = true, gear = ['g'] }\ngear.g.power = 'd4'",
    );
    for (scenario, rows, by_hand) in [dogfight, bridge, custom] {
        let [from_rows, from_toml] = [("k.TSV", rows), ("k.toml", by_hand)].map(|(name, kinds)| {
            let desk = Desk::with(name, kinds);
            desk.write("s.toml", format!("include = '{name}'\n{scenario}"));
            desk.json("run s.toml -n 300")["metrics"].clone()
        });
        assert_eq!(from_rows, from_toml, "{rows}");
    }
}

#[test]
fn a_kind_s_own_piece_follows_the_one_that_it_is_based_on() {
    let desk = arena(MONSTERS);
    assert_eq!(figure(&desk, "--set weapons.great_sword.speed=20", "speed"), "22 seconds");
    assert_eq!(figure(&desk, "--set weapons.Bjørn_weapon.speed=5", "speed"), "7 seconds");
    assert_has(&desk.refusal("validate s.toml --set weapons.great_sword.based_on=Bjørn_weapon"), "cycle");

    desk.write("more.csv", "name,weapon.speed\nBJØRN,3");
    desk.write("s.toml", ARENA.replace("\"m.csv\"", "'m.csv', 'more.csv'"));
    assert_eq!(figure(&desk, "", "speed"), "5 seconds");
    assert_eq!(figure(&desk, "", "damage"), "2d6p");
}

#[test]
fn a_unit_may_name_a_kind_in_another_case() {
    let desk = arena(MONSTERS);
    assert_eq!(figure(&desk, "--set fighters.foe.kind=orc_chief", "attack"), "d20p+2, d20p+2");
}

#[test]
fn an_error_names_its_file_row_and_column() {
    for (rows, place, cause) in [
        ("Title\n\nname,hp,atack", "row 3, column C:", "did you mean `attack`?"),
        ("name,weapon.dammage", "row 1, column B:", "did you mean `weapon.damage`?"),
        ("name;hit points", "row 1, column B:", "unknown column `hit points`"),
        ("name,hp,defence,Defense", "row 1, column D:", "the first is at row 1, column C"),
        ("hp,attack\n1,2", "row 1, column A:", "the first column is for ids"),
        ("name,hp\norc,1\nOrc,2", "row 3, column A (name):", "the first is at row 2"),
        ("name,hp\n# none yet", "row 1, column A:", "no kinds under this header"),
        ("name,hp\norc,(2)", "row 2, column B (hp):", "minus"),
        ("name,hp\n,1", "row 2, column B (hp):", "no id"),
        ("name,pain_share\norc,0,4", "row 2, column C:", "no heading"),
        ("name,hp\norc,2/12/2026", "row 2, column B (hp):", "date"),
        ("name;shield.breaks_at\norc;04.mar", "row 2, column B (shield.breaks_at):", "date"),
        ("name,weapon\norc,#REF!", "row 2, column B (weapon):", "spreadsheet's error"),
        ("name,hp\n#N/A,1", "row 2, column A (name):", "spreadsheet's error"),
        ("name;hp\norc;1.200", "row 2, column B (hp):", "decimals or thousands"),
        ("name,hp\n\"orc,1\nelf,2\n", "row 2, column A:", "quote"),
        ("name,weapon,weapon.speed\norc,\"club,mace\",3", "row 2, column B (weapon):", "weapon.1.speed"),
        ("name,weapon,weapon.speed\norc,longswrod,3", "row 2, column B (weapon):", "did you mean `longsword`?"),
        // The scenario's own checks find these.
        ("name,str\norc,30", "row 2, column B (str):", "from 3 to 20"),
        ("name,hp\norc,2d", "row 2, column B (hp):", ""),
        ("name,weapon.damage\norc,d6", "row 2, column B (weapon.damage):", "`speed` is missing"),
        ("name,weapon\nBjørn,club", "row 2, column A (name):", "`hp` is missing from this row"),
    ] {
        let error = arena(rows).refusal("validate s.toml");
        [place, cause, "m.csv:"].into_iter().for_each(|part| assert_has(&error, part));
    }
    let wide = format!("name,hp\norc,1{}x", ",".repeat(26));
    assert_has(&arena(wide).refusal("validate s.toml"), "row 2, column AB:");
}

#[test]
fn what_may_be_a_slip_draws_a_warning() {
    for (rows, warning) in [
        (format!("ant,1,1,1,club,d4,3,,,\n{MONSTERS}"), "row 1, column A: this row is above the header"),
        (format!("{MONSTERS}Undead,,"), "row 5, column A (name): `Undead` is a kind with no values"),
        (format!("{MONSTERS}Total,67,5"), "`Total` is a kind like any other row"),
        (format!("{MONSTERS}elf,9,,,longswrod,d6,9"), "did you mean `longsword`?"),
    ] {
        let ran = arena(rows).run("validate s.toml");
        assert_eq!(ran.code, 0, "{}", ran.err);
        assert_has(&ran.err, warning);
    }
}

#[test]
fn a_file_that_is_no_table_is_told_what_to_do() {
    assert_has(&arena(b"PK\x03\x04\x14\0").refusal("validate s.toml"), "m.csv is a workbook");
    assert_has(&arena("").refusal("validate s.toml"), "m.csv has no header");
    assert_has(&arena(MONSTERS).refusal("run m.csv"), "name it in a scenario's `include`");
    for name in ["m.xlsx", "m.ODS"] {
        assert_has(&Desk::with("s.toml", ARENA.replace("m.csv", name)).refusal("run s.toml"), "as CSV");
    }
}

#[test]
fn shards_need_no_spreadsheet_and_the_gate_sees_its_edits() {
    let desk = arena(MONSTERS);
    desk.ok("check . --baseline b.lock --update -n 4000");
    desk.write("m.csv", MONSTERS.replace("30+d6", "90"));
    assert_has(&desk.run("check . --baseline b.lock -n 4000").out, "m.csv");

    let whole = desk.json(SWEEP);
    for shard in 1..=2 {
        desk.ok(&format!("{SWEEP} --shard {shard}/2 --out parts/{shard}"));
    }
    std::fs::remove_file(desk.path("m.csv")).unwrap();
    assert_eq!(desk.json("merge parts/1 parts/2"), whole);
}

#[test]
fn tune_writes_to_the_scenario_and_never_to_the_spreadsheet() {
    let desk = arena(MONSTERS);
    let tune = |path: &str, to: &str| {
        desk.run(&format!("tune s.toml --vary {path}=15..17 --target win.heroes=0.01..0.99 -n 400 --write {to}"))
    };
    for path in ["kinds.Bjørn.hp", "weapons.Bjørn_weapon.speed", "weapons.great_sword.speed"] {
        let ran = tune(path, "far/t.toml");
        assert_eq!(ran.code, 0, "{}", ran.err);
        assert_has(&desk.read("far/t.toml"), "../m.csv");
        desk.ok("validate far/t.toml");
    }
    assert_eq!(tune("kinds.Bjørn.hp", "m.csv").code, 2);
    assert_eq!(desk.read("m.csv"), MONSTERS);
}

struct NoKinds;

impl RuleSystem for NoKinds {
    fn name(&self) -> &'static str {
        "melee"
    }

    fn keys(&self) -> Vec<Key> {
        Vec::new()
    }

    fn compile(&self, _: &Node, _: &mut Problems) -> Option<Compiled> {
        None
    }
}

struct InMemory;

impl Files for InMemory {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(if path.ends_with("m.csv") { MONSTERS } else { ARENA }.as_bytes()))
    }
}

#[test]
fn a_spreadsheet_is_read_from_memory_and_needs_rules_with_kinds() {
    let draft = Draft::load_from(&InMemory, oddsmith::kit::BUILT_IN, "s.toml").unwrap();
    let alone = Desk::with("s.toml", draft.to_toml());
    assert_eq!(cells(&alone), cells(&arena(MONSTERS)));

    let error = Draft::load_from(&InMemory, &[&NoKinds], "s.toml").err().unwrap();
    assert_has(&error.to_string(), "`melee` rules have none");
}
