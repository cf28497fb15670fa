//! What the web page asks of the library, as JSON. It changes along with the page, and is no part of the public surface.
//!
//! Each request holds all that it needs, so that any worker can take it, and a worker can be stopped at any time.

mod complete;
mod edit;
mod form;
mod inspect;
mod odds;
mod project;
mod studies;
#[cfg(test)]
mod tests;

use crate::engine::Progress;
use crate::problem::Error;
use project::{Look, Project};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Request {
    project: Project,
    #[serde(default)]
    look: Look,
    #[serde(flatten)]
    task: Task,
}

#[derive(Deserialize)]
#[serde(tag = "task", rename_all = "snake_case")]
enum Task {
    Inspect,
    Edit { edits: Vec<edit::Edit> },
    Complete { file: String, at: usize },
    Flatten,
    Play { from: u64, to: u64 },
    Odds(odds::Question),
    Exact,
    Size { table: studies::Table },
    Cells { table: studies::Table, part: usize, parts: usize },
    Table { table: studies::Table, cells: Vec<String> },
    Tune { vary: Vec<String>, targets: Vec<String> },
    Replay { fight: u64, find: Option<String> },
}

/// Gives `{"answer": …}` or `{"problems": […]}`. `listener` is told how far long work has come.
pub fn answer(request: &str, listener: fn(&Progress)) -> String {
    let request = serde_json::from_str::<Request>(request).map_err(|cause| Error::input(cause.to_string()));
    match request.and_then(|request| request.answer(&Progress::heard_by(listener))) {
        Ok(answer) => json!({ "answer": answer }),
        Err(error) => json!({ "problems": inspect::errors(&error) }),
    }
    .to_string()
}

/// The text of a file that a user opens, in whatever encoding it was saved.
pub fn decode(bytes: &[u8]) -> String {
    crate::scenario::files::decode(bytes)
}

impl Request {
    fn answer(self, progress: &Progress) -> Result<Value, Error> {
        let Self { project, look, task } = &self;
        match task {
            Task::Inspect => inspect::inspect(project, look),
            Task::Edit { edits } => Ok(json!(edit::apply(project, edits)?)),
            Task::Complete { file, at } => Ok(complete::at(project, file, *at)),
            Task::Flatten => Ok(json!(project.draft()?.to_toml())),
            Task::Play { from, to } => odds::play(project, *from..*to),
            Task::Odds(question) => question.answer(project, look),
            Task::Exact => studies::exact(project, look, progress),
            Task::Size { table } => table.size(project),
            Task::Cells { table, part, parts } => table.play(project, |cell| cell % parts.max(&1) == *part),
            Task::Table { table, cells } => table.show(project, look, cells),
            Task::Tune { vary, targets } => studies::tune(project, look, vary, targets, progress),
            Task::Replay { fight, find } => studies::replay(project, look, *fight, find.as_deref(), progress),
        }
    }
}
