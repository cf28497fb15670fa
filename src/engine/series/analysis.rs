//! What can be told of a series besides playing it, from what can be told of its encounters.

use super::{Encounter, Series, exact};
use crate::chart_data::StatBlock;
use crate::diagnostic::Diagnostic;
use crate::engine::{Analysis, BestPlay, Effort, Odds, Progress};
use crate::text::counted;
use std::collections::BTreeMap;

impl<G: Encounter> Analysis for Series<G> {
    fn exact_odds(&self, effort: Effort) -> Result<Odds, Diagnostic> {
        exact::odds(self, effort)
    }

    fn best_play(&self, _: bool, _: &Progress) -> Option<Result<BestPlay, Diagnostic>> {
        let diagnostic =
            Diagnostic::new("best play is for one fight, and knows nothing of those that follow in a series");
        Some(Err(diagnostic.hint("`train` finds good tactics for the whole series")))
    }

    /// The party is shown as it is in the first encounter.
    fn stat_blocks(&self) -> Vec<StatBlock> {
        let mut blocks = BTreeMap::new();
        for (part, mapping) in self.parts.iter().zip(&self.course.mappings) {
            for (block, &unit) in part.analysis.stat_blocks().into_iter().zip(&mapping.units) {
                blocks.entry(unit).or_insert(StatBlock { unit: self.course.outline.units[unit].id.clone(), ..block });
            }
        }
        blocks.into_values().collect()
    }

    fn has_scripts(&self) -> bool {
        self.parts.iter().any(|part| part.analysis.has_scripts())
    }

    fn stalemate(&self) -> Option<String> {
        self.parts.iter().find_map(|part| Some(format!("in `{}`, {}", part.id, part.analysis.stalemate()?)))
    }

    fn general_path(&self) -> String {
        let encounters = counted(self.parts.len(), "encounter");
        format!("{}; no kernel takes a series, and this has {encounters}", self.parts[0].analysis.general_path())
    }
}
