//! The report folder, and users' text in every format.

use crate::support::*;
use std::process::Stdio;

const FILES: [&str; 11] = [
    ".oddsmith",
    "damage.parquet",
    "damage.png",
    "damage.svg",
    "lengths.parquet",
    "lengths.png",
    "lengths.svg",
    "outcomes.png",
    "outcomes.svg",
    "report.html",
    "summary.parquet",
];

#[test]
fn a_run_writes_its_report_and_leaves_other_files_alone() {
    let desk = Desk::with("duel.toml", DUEL);
    desk.ok("run duel.toml -n 2000 --per-fight");
    assert!(desk.path("reports/duel/fights.parquet").exists());
    desk.write("reports/duel/notes.txt", "mine");
    desk.ok("run duel.toml -n 2000");
    assert_eq!(desk.list("reports/duel").iter().filter(|name| *name != "notes.txt").collect::<Vec<_>>(), FILES);
    assert_eq!(desk.read("reports/duel/notes.txt"), "mine");
    let page = desk.read("reports/duel/report.html");
    ["threshold of pain", "helpless_defence", "alt=\"Who wins. Shares of all fights"]
        .iter()
        .for_each(|wanted| assert_has(&page, wanted));
    assert!(!page.contains("http"));

    desk.write("own/damage.png", "mine");
    assert_eq!(desk.run("run duel.toml -n 9 --out own").code, 3);
    assert_eq!((desk.read("own/damage.png").as_str(), desk.list("own").len()), ("mine", 2));
    assert_eq!(desk.run("run duel.toml -n 1e12 --out duel.toml/under").code, 3);
}

#[test]
fn every_study_writes_a_table_a_chart_and_a_page() {
    let desk = Desk::new();
    desk.ok("run @bridge_cruiser -n 1 --out one-fight");
    desk.ok("run @dogfight_duel -n 200");
    assert!(desk.path("one-fight/points.png").exists() && desk.path("reports/dogfight_duel/manoeuvres.svg").exists());
    for (command, flags) in [
        ("sweep", "--vary enemy.hp=5..9 --size 600x315"),
        ("sweep", "--vary enemy.hp=5..9 --vary enemy.attack=4,5 --vary options.harm=all"),
        ("tune", "--vary enemy.hp=5..9 --target win.crew=0..1"),
        ("weights", ""),
        ("compare", "--b-set enemy.hp=9"),
        ("tournament", "--tactics gunners,skittish,none"),
        ("train", "--for crew --tries 50"),
        ("audit", ""),
        ("solve", "--set enemy.hp=6"),
    ] {
        desk.ok(&format!("{command} @bridge_cruiser -n 500 {flags}"));
        let files = desk.list(&format!("reports/bridge_cruiser/{command}")).join(" ");
        [&format!("{command}.parquet"), ".png", ".svg", "report.html"]
            .iter()
            .for_each(|wanted| assert_has(&files, wanted));
    }
    desk.ok("price @custom_fleet -n 20");
    let files = desk.list("reports/custom_fleet/price").join(" ");
    ["price.parquet", "bargains.parquet", "price.png", "report.html"].iter().for_each(|it| assert_has(&files, it));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_process_and_leaves_the_earlier_report_whole() {
    use std::os::unix::process::ExitStatusExt;
    let desk = Desk::with("duel.toml", DUEL.replace("attack = 3", "class = \"figther\""));
    desk.ok("run duel.toml -n 2000");
    let earlier = desk.read("reports/duel/report.html");
    let died_of = |shell_setup: &str, signals: &[&str]| {
        let script = format!("{shell_setup} exec \"$0\" run duel.toml -n 1e12 --per-fight");
        let mut child = desk.shell(&script).stderr(Stdio::piped()).spawn().unwrap();
        // The warning comes after the handlers are set.
        std::io::Read::read_exact(child.stderr.as_mut().unwrap(), &mut [0]).unwrap();
        for signal in signals {
            desk.shell(&format!("kill -{signal} {}; sleep 0.2", child.id())).status().unwrap();
        }
        let status = child.wait().unwrap();
        assert_eq!(desk.list("reports/duel"), FILES);
        assert_eq!(desk.read("reports/duel/report.html"), earlier);
        status.signal()
    };
    // Under `nohup` a child would inherit an ignored HUP, and never end. A caught signal reaches it as the default.
    signal_hook::flag::register(signal_hook::consts::SIGHUP, std::sync::Arc::default()).unwrap();
    for (signal, number) in [("HUP", 1), ("INT", 2), ("KILL", 9), ("TERM", 15)] {
        assert_eq!(died_of("", &[signal]), Some(number));
    }
    // As under `nohup`.
    assert_eq!(died_of("trap '' HUP;", &["HUP", "TERM"]), Some(15));
}

#[cfg(unix)]
#[test]
fn a_stream_that_is_named_as_a_file_is_written_to_and_not_replaced() {
    let desk = Desk::with("s.toml", format!("{DUEL}[[expect]]\nmetric = \"draw\"\nmax = 0.9"));
    for junit in
        ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log", "log >> log", "/dev/stdout | cat >> log"]
    {
        desk.write("log", "earlier\n");
        let ran = Ran::of(&mut desk.shell(&format!("\"$0\" check s.toml -q --junit {junit}")));
        let log = desk.read("log");
        assert!(ran.code == 0 && log.starts_with("earlier\n") && log.contains("</testsuite"), "{junit}\n{log}");
    }
    Ran::of(&mut desk.shell("{ \"$0\" check s.toml --junit /dev/stdout; echo later; } > log"));
    let log = desk.read("log");
    assert!(log.contains("<?xml") && log.ends_with(">\nlater\n"), "{log}");
}

#[test]
fn csv_has_no_formula_and_no_sign_that_excel_would_garble() {
    let desk = Desk::with("s.toml", DUEL);
    let compare = "compare s.toml --b-set fighters.knight.hp=60 -n 2000 --no-report --format";
    let csv = desk.ok(&format!("{compare} csv"));
    let interval = |row: usize| csv.lines().nth(row).unwrap().split(',').nth(4).unwrap();
    assert!(interval(1).starts_with("'+") && interval(2).starts_with("'-"), "{csv}");
    assert!(desk.ok("sweep s.toml --vary fighters.knight.hp=5,6 -n 99 --no-report --format csv").is_ascii());
    assert_eq!(desk.ok(&format!("{compare} excel")), format!("\u{feff}{csv}"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_is_no_fault_and_a_full_disk_is() {
    let desk = Desk::new();
    let mut child = desk.command("dice 100d1000 --json").stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert_eq!(Ran::of(desk.command("dice d6").stdout(std::fs::File::create("/dev/full").unwrap())).code, 3);
}

#[test]
fn two_runs_into_one_folder_leave_one_whole_report() {
    let desk = Desk::with("duel.toml", DUEL);
    let children = [1, 2, 3].map(|seed| {
        desk.command(&format!("run duel.toml -n 900 --seed {seed} -q")).stdout(Stdio::null()).spawn().unwrap()
    });
    children.into_iter().for_each(|mut child| assert!(child.wait().unwrap().success()));
    assert_eq!(desk.list("reports/duel"), FILES);
    let seeds = ["report.html", "outcomes.svg", "damage.svg"]
        .map(|name| desk.read(&format!("reports/duel/{name}")).rsplit("· seed ").next().unwrap()[..1].to_owned());
    assert!(seeds.iter().all(|seed| *seed == seeds[0]), "{seeds:?}");
}

#[test]
fn names_stay_text_in_every_format() {
    let name = "=<b>&|[b]\\u001b[2J";
    let desk = Desk::with(
        "s.toml",
        format!(
            "name = \"{name}\"\n{}[labels]\nclub = \"{name}\"",
            DUEL.replace("fighters.raider", "fighters.\"../x\"").replace("heroes", name)
        ),
    );
    let sweep = |format: &str| {
        desk.ok(&format!(
            "sweep s.toml -n 99 --vary fighters.knight.weapon=club,mace --format {format} --out o/{format}"
        ))
    };
    assert!(["table", "md", "csv", "html", "bbcode"].iter().all(|format| !sweep(format).contains('\x1b')));
    assert_has(&sweep("md"), "| =&lt;b&gt;&amp;\\|\\[b\\]");
    assert_has(&sweep("csv"), "\n'=<b>");
    assert_has(&sweep("bbcode"), "[td]=<b>&|［b］");
    desk.ok("run s.toml -n 99 --out o/run");
    for text in
        [sweep("html"), desk.read("o/html/sweep.svg"), desk.read("o/run/report.html"), desk.read("o/run/outcomes.svg")]
    {
        assert!(text.contains("=&lt;b&gt;&amp;") && !text.contains("<b>") && !text.contains('\x1b'));
    }
    assert_eq!(
        (desk.list(""), desk.list("o/run")),
        (vec!["o".to_owned(), "s.toml".to_owned()], FILES.map(String::from).to_vec())
    );
}
