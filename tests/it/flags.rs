//! No command ignores a flag in silence. Commands and flags are read from `--help`, so a new one needs a line here.

use crate::support::*;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

const SCENARIO: &str = r#"rules = "bridge"
run.fights = 300
options.max_rounds = 6
enemy = { attack = 4, captain = 1, hp = 6 }
crew = { tactics = "rash", members.pilot.skill = 3, members.gunner.skill = 2 }
tactics = { rash = [{ do = "attack" }], wary = [{ when = "round == 1", do = "flee" }] }
variants.foe = { weak."enemy.captain" = 0, strong."enemy.attack" = 7 }
expect = [{ metric = "length.mean", min = 1 }]
"#;

/// For the commands that need line-ups, which a bridge has not.
const ARMY: &str = r#"rules = "custom"
run.fights = 100
stats.aim = 0
gear_stats.edge = 0
gear.sword.edge = 2
actions.strike.do = "if d10 + me.aim >= 6 { hurt(target, d3 + sum(me.gear, it.edge)) }"
kinds = { recruit.hp = 3, veteran = { hp = 3, aim = 2 }, champion.hp = 6 }
units = { a = { side = "x", kind = "recruit" }, b = { side = "y", kind = "veteran" } }
variants.foe.strong."kinds.recruit.hp" = 5
"#;

/// Each command with the arguments that it needs, and a value for each flag of its own. After `given` come
/// the other arguments that the flag needs to have any effect.
const COMMANDS: &[(&str, &[&str])] = &[
    ("run s.toml", &["--per-fight"]),
    ("replay s.toml", &["--fight 5", "--find win.enemy", "--trace"]),
    ("validate s.toml --json", &[]),
    ("dice 2d6", &["--at-least", "--at-most"]),
    (
        "attack army.toml --by b --on a --vary kinds.veteran.aim=1,2 --vary units.a.count=1,2 --metric out",
        &[
            "--by a",
            "--on b",
            "--action parry",
            "--weapon sword",
            "--stance aggressive",
            "--range short",
            "--vary units.b.count=1,2",
            "--rows units.a.count",
            "--chart bar",
            "--series aim",
            "--sort",
            "--cols kinds.veteran.aim",
        ],
    ),
    (
        "sweep s.toml --vary enemy.hp=6,5 --vary enemy.captain=1,2",
        &[
            "--vary options.harm=all",
            "--rows enemy.captain",
            "--cols enemy.hp",
            "--resume",
            "--chart bar",
            "--series hp",
            "--sort",
        ],
    ),
    (
        "tune s.toml --vary enemy.hp=5,6 --target win.crew=0.9",
        &[
            "--vary enemy.captain=2,3",
            "--target length.mean=9",
            "--tolerance 0.5",
            "--each foe",
            "--across foe",
            "--maximise length.mean",
            "--minimise length.mean",
            "--write t.toml given --tolerance 0.5",
        ],
    ),
    ("weights s.toml --stat enemy.hp --stat enemy.attack", &["--stat enemy.captain"]),
    ("compare s.toml --b-set enemy.hp=9", &["--b-set enemy.attack=9", "--b-variant foe=strong"]),
    ("tournament s.toml --tactics rash,none", &["--units enemy,crew", "--tactics wary", "--kinds"]),
    (
        "train s.toml --for crew --tries 1",
        &[
            "--for enemy",
            "--against wary",
            "--actions negate",
            "--maximise length.mean",
            "--minimise length.mean",
            "--tries 2000",
            "--write t.toml",
        ],
    ),
    ("price army.toml --kinds recruit,veteran", &["--kinds champion", "--gear", "--points 200"]),
    ("audit s.toml", &[]),
    ("solve s.toml", &["--all-manoeuvres"]),
    (
        "check s.toml",
        &[
            "--exclude close.toml given close.toml -n 3",
            "--baseline b.lock given -n 300",
            "--update given --baseline new.lock -n 300",
            "--tolerance win.*=0.5 given --baseline b.lock -n 300",
            "--false-alarm 0.1",
            "--max-fights 50",
            "--strict given close.toml -n 3",
            "--junit j.xml",
            "--variants all given --baseline new.lock --update -n 300",
        ],
    ),
    ("merge shard", &["--rows enemy.hp", "--cols enemy.hp", "--chart bar", "--series hp", "--sort"]),
    ("new melee", &[]),
    ("show hackmaster", &[]),
    ("schema", &[]),
    ("completions bash", &[]),
];

const SHARED: &[&str] = &[
    "--fights 77",
    "--precision 0.5",
    "--exact",
    "--seed 9 given --decimals 7",
    "--set enemy.attack=6",
    "--variant foe=strong",
    "--metric length.p90",
    "--engine reference given --decimals 7",
    "--threads 1",
    "--shard 2/2",
    "--out elsewhere",
    "--no-report",
    "--format md",
    "--json",
    "--decimals 7",
    "--decimal-comma given --decimals 7",
    "--title Other",
    "--subtitle Second",
    "--no-footer",
    "--lang nb",
    "--size 300x200",
    "--quiet",
];

/// Whether a flag asks for what is so anyway, or is promised to change no result.
fn is_harmless(command: &str, flag: &str) -> bool {
    match flag {
        "--threads" | "--quiet" => true,
        "--no-report" => {
            ["replay", "validate", "dice", "check", "new", "show", "schema", "completions"].contains(&command)
        }
        "--exact" => ["dice", "attack", "solve"].contains(&command),
        "--no-footer" => ["replay", "validate"].contains(&command),
        "--json" => command == "schema",
        _ => false,
    }
}

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap()
}

fn flags_in_help(command: &str) -> BTreeSet<String> {
    let help = Desk::new().ok(&format!("{command} -h"));
    let entries = help.lines().filter(|line| line.starts_with("  -") || line.starts_with("      --"));
    let long_names = entries.filter_map(|line| line.split_whitespace().find(|word| word.starts_with("--")));
    long_names.filter(|name| !["--help", "--version"].contains(name)).map(str::to_owned).collect()
}

/// All that a command line leaves for the user, apart from messages.
#[derive(PartialEq)]
struct Effects {
    code: i32,
    out: String,
    /// Each file's name, and the content of those that do not quote the command line.
    files: Vec<(String, Vec<u8>)>,
}

/// The effects and the messages of a command line, in a new folder with the files of `inputs`.
fn observe(line: &str, inputs: &Desk) -> (Effects, String) {
    let desk = Desk::new();
    for name in ["s.toml", "army.toml", "close.toml", "b.lock", "shard/shard.json"] {
        desk.write(name, inputs.read(name));
    }
    let Ran { code, out, err } = desk.run(line);
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(desk.path("")).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(desk.path("")).unwrap().display().to_string();
        let content = if name.ends_with(".svg") { std::fs::read(&path).unwrap() } else { Vec::new() };
        files.push((name, content));
    }
    (Effects { code, out, files }, err)
}

#[test]
fn the_tables_here_have_every_command_and_flag() {
    let help = Desk::new().ok("-h");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: BTreeSet<&str> = listed.filter(|line| !line.starts_with("   ")).map(first_word).collect();
    assert_eq!(commands, COMMANDS.iter().map(|(line, _)| first_word(line)).chain(["help"]).collect());
    let shared: BTreeSet<String> = SHARED.iter().map(|flag| first_word(flag).to_owned()).collect();
    assert_eq!(flags_in_help(""), shared);
    for (line, own) in COMMANDS {
        let own: BTreeSet<String> = own.iter().map(|flag| first_word(flag).to_owned()).collect();
        assert_eq!(&flags_in_help(first_word(line)) - &shared, own, "{line}");
    }
}

/// The command lines in which a flag neither changes anything nor draws a message.
fn ignored_flags(line: &str, own: &[&str], inputs: &Desk) -> Vec<String> {
    let command = first_word(line);
    let advertised = flags_in_help(command);
    let mut without_the_flag = BTreeMap::new();
    let mut ignored = Vec::new();
    for entry in SHARED.iter().chain(own) {
        let (flag, others) = entry.split_once(" given ").unwrap_or((entry, ""));
        let name = first_word(flag);
        // A refusal names only the first flag at fault.
        let others = if advertised.contains(name) { others } else { "" };
        // Reports are slow to draw, so they are written only for the flags that are about them.
        let is_about_reports = ["--out", "--size", "--no-report", "--per-fight", "--chart", "--series"].contains(&name);
        let line = format!("{line} {others} {}", if is_about_reports { "" } else { "--no-report" });
        let plain = without_the_flag.entry(line.clone()).or_insert_with(|| observe(&line, inputs).0);
        assert!(plain.code <= 1 || !others.is_empty(), "{line}");

        let (effects, messages) = observe(&format!("{line} {flag}"), inputs);
        let is_used = effects.code <= 1 && effects != *plain;
        if is_harmless(command, name) {
            assert!(effects.code <= 1, "{line} {flag}\n{messages}");
        } else if !is_used && !messages.contains(name) {
            ignored.push(format!("{line} {flag}: {messages}"));
        }
        assert!(advertised.contains(name) || !is_used, "`{command}` uses {name}, which its help leaves out");
    }
    ignored
}

#[test]
fn every_command_uses_each_flag_or_says_that_it_does_not() {
    let inputs = Desk::with("s.toml", SCENARIO);
    inputs.write("close.toml", SCENARIO.replace(r#""length.mean", min = 1"#, r#""win.crew", min = 0.5"#));
    inputs.write("army.toml", ARMY);
    inputs.ok("run s.toml --shard 1/1 --no-report --out shard");
    inputs.ok("check s.toml --baseline b.lock --update -n 300");
    let ignored: Vec<String> = COMMANDS.par_iter().flat_map(|(line, own)| ignored_flags(line, own, &inputs)).collect();
    assert!(ignored.is_empty(), "{}", ignored.join("\n"));
}

#[test]
fn a_flag_that_another_cancels_draws_a_warning() {
    let desk = Desk::with("s.toml", SCENARIO);
    for (line, warning) in [
        ("run s.toml --out elsewhere", "--out has no effect with --no-report"),
        ("run s.toml --per-fight", "--per-fight has no effect"),
        ("run s.toml --json --decimals 2", "--decimals has no effect on JSON"),
        ("weights s.toml --metric draw --metric length.mean", "--metric has no effect after the first"),
        ("replay s.toml --decimal-comma", "--decimal-comma has no effect except on CSV"),
        ("check s.toml -n 50 --max-fights 60", "--max-fights has no effect with -n"),
        ("sweep s.toml --vary foe --cols foe", "--cols has no effect"),
    ] {
        let ran = desk.run(&format!("{line} --no-report"));
        assert_eq!(ran.code, 0, "{line}");
        assert_has(&ran.err, warning);
    }
}

/// The refused lines are what PowerShell 7 passes on for `--vary @foe` and `--vary @foe=weak`.
#[test]
fn a_variant_axis_can_be_named_in_powershell() {
    let desk = Desk::with("s.toml", SCENARIO);
    assert_eq!(desk.json("sweep s.toml --vary foe"), desk.json("sweep s.toml --vary @foe"));
    assert_eq!(desk.json("sweep s.toml --vary foe=weak"), desk.json("sweep s.toml --vary @foe=weak"));
    for swallowed in ["sweep s.toml --vary", "sweep s.toml --vary -n 5", "sweep s.toml --vary =weak"] {
        assert_has(&desk.refusal(swallowed), "PowerShell");
    }
    assert_has(&desk.ok("sweep s.toml --vary @foe --format md --no-report"), "--vary '@foe'");
}
