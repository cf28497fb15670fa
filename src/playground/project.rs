//! The files that the page holds, and how it wants results shown.

use crate::built_in::BUILT_IN;
use crate::language::Language;
use crate::problem::Error;
use crate::report::{self, Report, Style, View};
use crate::scenario::{Draft, Files, Scenario};
use crate::text::shell_words;
use serde::Deserialize;
use serde_json::Value;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// A browser tells no folders, so a file is known by its name alone.
#[derive(Clone, PartialEq, Deserialize)]
pub(super) struct Project {
    pub main: String,
    pub files: BTreeMap<String, String>,
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Files for Project {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        let text =
            self.files.get(&file_name(path)).ok_or_else(|| io::Error::other("open it along with the scenario"))?;
        Ok(Box::new(text.as_bytes()))
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(file_name(path).into())
    }
}

impl Project {
    pub fn draft(&self) -> Result<Draft, Error> {
        Draft::load_from(self, BUILT_IN, &self.main)
    }

    /// The last one is kept, with the tables that its fights have derived.
    pub fn scenario(&self) -> Result<Scenario, Error> {
        thread_local!(static LAST: RefCell<Option<(Project, Scenario)>> = const { RefCell::new(None) });
        if let Some(kept) = LAST.with_borrow(|last| last.as_ref().filter(|it| it.0 == *self).map(|it| it.1.clone())) {
            return Ok(kept);
        }
        let scenario = self.draft()?.check()?;
        LAST.set(Some((self.clone(), scenario.clone())));
        Ok(scenario)
    }

    pub fn with_file(&self, name: &str, text: String) -> Self {
        let mut changed = self.clone();
        changed.files.insert(name.to_owned(), text);
        changed
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Look {
    /// In place of the scenario's own.
    lang: Option<String>,
    pub pictures: bool,
    /// Every format's text, and the charts' files.
    pub exports: bool,
}

impl Look {
    /// `arguments` are those of the command that gives the same result.
    pub fn style(&self, language: Language, arguments: Vec<String>) -> Style {
        let flags = self.lang.iter().flat_map(|code| ["--lang".to_owned(), code.clone()]);
        let command = shell_words(["oddsmith".to_owned()].into_iter().chain(arguments).chain(flags));
        Style { command, ..Style::default() }
            .in_language(self.lang.as_deref().and_then(Language::built_in).unwrap_or(language))
    }

    pub fn show(&self, result: &impl Report, arguments: Vec<String>) -> Result<Value, Error> {
        self.show_in(result, &self.style(result.language(), arguments))
    }

    pub fn show_in(&self, view: &impl View, style: &Style) -> Result<Value, Error> {
        let mut shown = report::as_data(view, style, self.pictures)?;
        if self.exports {
            shown["exports"] = report::exports(view, style)?;
        }
        Ok(shown)
    }
}
