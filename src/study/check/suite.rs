//! The scenarios to check, loaded from their files.

use super::Settings;
use super::baseline::Baseline;
use super::case::{Case, Overrides, cases, stored_metrics};
use super::tolerance::Tolerance;
use crate::diagnostic::Diagnostic;
use crate::problem::{Error, Problems};
use crate::scenario::{Found, Scenario, folder_of, relative_path};
use crate::text::composed;
use indexmap::IndexSet;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// A scenario file.
pub(super) struct Entry {
    /// Its name in the baseline.
    pub key: String,
    /// The first is the scenario as it stands.
    pub cases: Vec<Case>,
}

impl Entry {
    pub fn scenario(&self) -> &Scenario {
        &self.cases[0].scenario
    }

    pub fn stored(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| case.is_stored)
    }

    /// Each step of each variant axis, by itself.
    pub fn variants(&self) -> Vec<Vec<(String, String)>> {
        self.scenario().as_draft().variants().map(|(axis, step)| vec![(axis.to_owned(), step.to_owned())]).collect()
    }

    pub fn unstored_variants(&self) -> impl Iterator<Item = Vec<(String, String)>> {
        self.variants().into_iter().filter(|variant| self.stored().all(|case| case.variant != *variant))
    }

    pub fn store_variants(&mut self, overrides: Overrides) -> Result<(), Error> {
        for variant in self.variants() {
            match self.cases.iter_mut().find(|case| case.variant == variant) {
                Some(known) => known.is_stored = true,
                None => self.cases.push(Case { is_stored: true, ..self.cases[0].under(variant, overrides)? }),
            }
        }
        Ok(())
    }
}

/// A file with no `rules`.
pub(super) struct Fragment {
    pub file: PathBuf,
    has_expectations: bool,
}

/// The files to check, loaded.
pub(super) struct Suite {
    pub entries: Vec<Entry>,
    pub fragments: Vec<Fragment>,
    /// The files that the scenarios are made of, by their canonical paths.
    used: HashSet<PathBuf>,
    /// The baseline's folder, which keys start from.
    folder: PathBuf,
}

impl Suite {
    pub fn load(
        files: &[PathBuf],
        load: impl Fn(&Path) -> Result<Found, Error>,
        overrides: Overrides,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let folder = folder_of(settings.baseline.as_deref().unwrap_or(Path::new("")));
        let folder = folder.canonicalize().or_else(|_| std::path::absolute(folder)).unwrap_or_default();
        let mut suite = Self { entries: Vec::new(), fragments: Vec::new(), used: HashSet::new(), folder };
        let mut problems = Problems::default();
        for file in files {
            if let Err(error) = load(file).and_then(|found| suite.add(file, found, overrides)) {
                problems.absorb(error);
            }
        }
        problems.stop_on_errors().map(|()| suite)
    }

    fn add(&mut self, file: &Path, found: Found, overrides: Overrides) -> Result<(), Error> {
        match found {
            Found::Scenario { draft, files } => {
                self.entries.push(Entry { key: self.key_of(file), cases: cases(file, &draft.check()?, overrides)? });
                self.used.extend(files);
            }
            Found::Fragment { has_expectations } => {
                self.fragments.push(Fragment { file: file.to_owned(), has_expectations });
            }
        }
        Ok(())
    }

    /// A file that has something to check, and that no scenario includes, is a scenario that has lost its `rules`.
    pub fn refuse_false_fragments(&self, baseline: Option<&Baseline>) -> Result<(), Error> {
        let mut problems = Problems::default();
        for Fragment { file, has_expectations } in &self.fragments {
            let is_included = file.canonicalize().is_ok_and(|file| self.used.contains(&file));
            let is_stored = baseline.is_some_and(|baseline| baseline.0.contains_key(&self.key_of(file)));
            if !is_included && (*has_expectations || is_stored) {
                let unchecked = if *has_expectations { "its [[expect]]" } else { "its figures in the baseline" };
                let message = format!(
                    "{} has no `rules`, and no scenario here includes it, so {unchecked} would go unchecked",
                    file.display()
                );
                let hint = "start the file with rules = \"…\", or leave it out with --exclude";
                problems.error_at(None, Diagnostic::new(message).hint(hint));
            }
        }
        problems.stop_on_errors()
    }

    /// Only the folder is resolved, so a scenario that is a link keeps its own name.
    fn key_of(&self, file: &Path) -> String {
        let file = folder_of(file).canonicalize().unwrap_or_default().join(file.file_name().unwrap_or_default());
        composed(&relative_path(&file, &self.folder))
    }

    pub fn hold_to(&mut self, baseline: &Baseline, tolerances: &[Tolerance]) {
        for entry in &mut self.entries {
            for case in entry.cases.iter_mut().filter(|case| case.is_stored) {
                baseline.figures(&entry.key, &case.name()).inspect(|figures| case.hold_to(figures, tolerances));
            }
        }
    }

    pub fn demand_count(&self) -> usize {
        self.entries.iter().flat_map(|entry| &entry.cases).map(|case| case.demands.len()).sum()
    }

    pub fn check_there_is_work(&self, settings: &Settings) -> Result<(), Error> {
        if self.entries.is_empty() {
            return Err(Error::input("nothing to check: no scenario was found"));
        } else if self.demand_count() == 0 && !settings.updates {
            let diagnostic =
                Diagnostic::new("nothing to check: no scenario has an [[expect]] or figures in a baseline");
            return Err(diagnostic.hint("add one, or write a baseline with --baseline balance.lock --update").into());
        }
        let names: IndexSet<String> = self
            .entries
            .iter()
            .flat_map(Entry::stored)
            .flat_map(|case| stored_metrics(&case.scenario).into_keys())
            .collect();
        match settings.tolerances.iter().find(|tolerance| !names.iter().any(|name| tolerance.applies_to(name))) {
            Some(unused) => Err(Diagnostic::unknown("metric in --tolerance:", unused.pattern(), &names).into()),
            None => Ok(()),
        }
    }

    /// The baseline's scenarios that were deleted or have become fragments. One that is only outside this suite stays.
    pub fn gone_from(&self, baseline: &Baseline) -> Vec<String> {
        let scenarios: HashSet<&String> = self.entries.iter().map(|entry| &entry.key).collect();
        let fragments: HashSet<String> = self.fragments.iter().map(|fragment| self.key_of(&fragment.file)).collect();
        let is_gone =
            |key: &&String| !scenarios.contains(*key) && (fragments.contains(*key) || !self.folder.join(key).exists());
        baseline.0.keys().filter(is_gone).cloned().collect()
    }
}
