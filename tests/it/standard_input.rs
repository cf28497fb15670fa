//! `-` in place of a file.

use crate::support::*;
use std::fs::File;

const SCENARIO: &str = "rules = \"melee\"\nname = \"Piped\"\ninclude = [\"foe.toml\"]\n\
                        fighters.a = { side = \"x\", hp = 20, weapon = \"club\" }\n";

fn desk_with(scenario: &str) -> Desk {
    let desk = Desk::with("s.toml", scenario);
    desk.write("foe.toml", "fighters.b = { side = \"y\", hp = 20, weapon = \"spear\" }");
    desk
}

fn piped(desk: &Desk, line: &str) -> Ran {
    Ran::of(desk.command(line).stdin(File::open(desk.path("s.toml")).unwrap()))
}

#[test]
fn each_command_gives_what_it_gives_for_the_file() {
    let desk = desk_with(&format!("\u{feff}{}", SCENARIO.replace('\n', "\r\n")));
    for line in [
        "run FILE -n 500",
        "sweep FILE -n 500 --vary fighters.a.hp=9,19",
        "compare FILE -n 500 --b-set fighters.a.hp=9",
        "weights FILE -n 500 --stat fighters.a.hp",
        "attack FILE --by a --on b",
        "replay FILE --fight 3",
    ] {
        let [from_pipe, from_file] = ["-", "s.toml"].map(|file| format!("{} --json", line.replace("FILE", file)));
        assert_eq!(piped(&desk, &from_pipe).out, desk.ok(&from_file), "{line}");
    }
    assert!(desk.path("reports/scenario/report.html").exists());
}

#[test]
fn errors_name_standard_input() {
    let slip = piped(&desk_with(&SCENARIO.replace("club", "clbu")), "run -");
    assert_eq!(slip.code, 2);
    assert_has(&slip.err, "<stdin>:4");
    let write = piped(&desk_with(SCENARIO), "tune - --vary fighters.a.hp=5..40 --target win.x=0.5 --write out.toml");
    assert_eq!(write.code, 2);
    assert_has(&write.err, "standard input");
}
