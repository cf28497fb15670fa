//! What a scripted game needs of the engine and the studies, tried on a game whose odds are plain.

mod faults;
mod own_metrics;
mod walk;

use super::Progress;
use super::check::{self, Gate, Settings};
use super::shard::Shard;
use crate::problem::Error;
use crate::scenario::{Draft, Found, Scenario};
use std::path::Path;

const FILE: &str = r#"rules = "walk"
run.fights = 4000
script = "repeat for ever"
"#;

/// `more` is TOML to end the file with.
fn draft(more: &str) -> Draft {
    Draft::of_bytes(&[&walk::Rules], Path::new("walk.toml"), format!("{FILE}{more}").as_bytes()).unwrap()
}

/// With changes as for `--set`, parted by spaces.
fn scenario(changes: &str) -> Scenario {
    let mut draft = draft("");
    for (path, value) in changes.split_whitespace().filter_map(|change| change.split_once('=')) {
        draft.set(path, value).unwrap();
    }
    draft.check().unwrap()
}

/// `check` on one scenario, in a folder that holds its baseline.
fn gate(draft: &Draft, folder: &Path, updates: bool) -> Result<Gate, Error> {
    let file = folder.join("walk.toml");
    std::fs::write(&file, draft.to_toml()).unwrap();
    let settings = Settings {
        baseline: Some(folder.join("balance.lock")),
        updates,
        has_variants: false,
        update_fights: Some(4000),
        tolerances: Vec::new(),
        false_alarm: 0.001,
        max_fights: 4000,
        shard: Shard::WHOLE,
    };
    let load = |_: &Path| Ok(Found::Scenario { draft: draft.clone(), files: Vec::new() });
    check::check(&[file], load, &|_| Ok(()), &settings, &Progress::default())
}
