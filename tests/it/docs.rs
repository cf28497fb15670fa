//! The manual's commands and scenarios, and the shipped scenarios, all run.

use crate::support::*;
use std::path::Path;

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

fn is_whole_scenario(block: &str) -> bool {
    block.lines().any(|line| line.starts_with("rules =") || line.starts_with("include ="))
}

#[test]
fn the_manual_s_commands_and_scenarios_run_and_its_links_hold() {
    let mut commands = 0;
    for file in files_under("docs", "md").into_iter().chain([Path::new(ROOT).join("README.md")]) {
        let (page, desk) = (std::fs::read_to_string(&file).unwrap(), Desk::new());
        for scenario in ["toml", "csv"].into_iter().flat_map(|extension| files_under("scenarios", extension)) {
            desk.write(scenario.strip_prefix(ROOT).unwrap().to_str().unwrap(), std::fs::read(&scenario).unwrap());
        }
        // A block that starts with a file's name, in a comment, is that file.
        for block in blocks(&page, "toml") {
            let name = block.lines().next().and_then(|line| line.strip_prefix("# "));
            if let Some(name) = name.filter(|name| name.ends_with(".toml")) {
                desk.write(name, block);
            }
        }
        for line in blocks(&page, "sh").flat_map(str::lines).filter_map(|line| line.strip_prefix("oddsmith ")) {
            desk.ok(line);
            commands += 1;
        }
        for scenario in blocks(&page, "toml").filter(|block| is_whole_scenario(block)) {
            desk.write("from-the-page.toml", scenario);
            desk.ok("validate from-the-page.toml");
            desk.ok("run from-the-page.toml -n 100 --no-report");
        }
        for link in
            page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()).filter(|link| !link.contains(':'))
        {
            assert!(file.with_file_name("").join(link).exists(), "{file:?} links to {link}");
        }
    }
    assert!(commands > 20);
}

#[test]
fn every_shipped_scenario_runs_with_no_warning() {
    for rules in ["melee", "bridge", "dogfight", "custom"] {
        let mut files = files_under(format!("scenarios/{rules}"), "toml");
        files.retain(|file| file.parent().is_some_and(|folder| folder.ends_with(rules)));
        assert!(files.len() >= 5, "{rules}");
        for (file, command) in files.iter().flat_map(|file| [(file, "validate"), (file, "run -n 2000")]) {
            let ran = Desk::new().run(&format!("{command} '{}' --no-report --quiet", file.display()));
            assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{file:?}");
        }
    }
}
