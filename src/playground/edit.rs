//! Changes that the form makes to the main file's text. They keep its comments and its layout.

use super::project::Project;
use crate::key_path::KeyPath;
use crate::problem::Error;
use crate::scenario::{Node, Rewriter, leaves};
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct Edit {
    path: String,
    #[serde(flatten)]
    action: Action,
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
enum Action {
    /// As `--set` does.
    Set {
        value: String,
    },
    /// Takes a key out, so that it has its default.
    Clear,
    /// Adds a unit like this one.
    Copy,
    /// Adds a unit beside this one, with only the keys that it must have.
    Add,
    Remove,
}

/// Returns the new text.
pub(super) fn apply(project: &Project, edits: &[Edit]) -> Result<String, Error> {
    let mut project = project.clone();
    for Edit { path, action } in edits {
        project = project.with_file(&project.main, edited(&project, &KeyPath::parse(path)?, action)?);
    }
    Ok(project.files.remove(&project.main).unwrap_or_default())
}

fn edited(project: &Project, path: &KeyPath, action: &Action) -> Result<String, Error> {
    let mut draft = project.draft()?;
    let mut rewriter = Rewriter::of_text(&project.files[&project.main]);
    match action {
        Action::Set { value } => {
            draft.set(&path.to_string(), value)?;
            rewriter.copy(&draft, path);
        }
        Action::Clear => rewriter.remove(path),
        Action::Copy => add_beside(path, draft.written(path), project, &mut rewriter)?,
        Action::Add => {
            let (_, shape) = draft.resolve(path)?;
            let is_needed =
                |key: &str| ["side", "kind"].contains(&key) || shape.key(key).is_some_and(|it| it.is_required());
            let entries = draft.written(path).entries().filter(|entry| is_needed(entry.0));
            let plain = Node::table_of(entries.map(|(key, value)| (key, value.clone())));
            add_beside(path, &plain, project, &mut rewriter)?;
        }
        Action::Remove => {
            rewriter.remove(path);
            let rest = project.with_file(&project.main, rewriter.text());
            // An include may define it too, and only a count of 0 overrules that.
            if rest.draft()?.written(path).given().is_some() {
                return edited(&rest, &path.then("count"), &Action::Set { value: "0".to_owned() });
            }
        }
    }
    Ok(rewriter.text())
}

fn add_beside(path: &KeyPath, unit: &Node, project: &Project, rewriter: &mut Rewriter) -> Result<(), Error> {
    let draft = project.draft()?;
    let table = KeyPath::of(&path.0[..path.0.len().saturating_sub(1)]);
    let stem = path.last().trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('_');
    let mut ids = (2..).map(|number: u32| table.then(format!("{stem}_{number}")));
    let new = ids.find(|new| draft.written(new).given().is_none()).unwrap_or_default();
    // A unit that is written on one line gets a line, and one with a header gets a header.
    let mut values = Vec::new();
    if !rewriter.has_inline_table_at(path) {
        leaves(new.clone(), unit, &mut values);
    }
    if values.is_empty() {
        values.push((new, unit.clone()));
    }
    values.iter().for_each(|(path, value)| rewriter.put(path, value));
    Ok(())
}
