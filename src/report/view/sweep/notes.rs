//! What is said about a sweep's cells: the extremes, and the reasons for the marks.

use super::{MARK, OddsTable};
use crate::chart_data::Speaker;
use crate::language::say;
use crate::study::sweep::MOST_WARNINGS;

impl OddsTable<'_> {
    /// Of the first metric, among the cells that have no mark.
    pub(super) fn extremes(&self) -> Option<String> {
        let measure = &self.measures[0];
        let trusted = self.sweep.cells.iter().filter(|cell| cell.warnings.is_empty());
        let mut cells = Vec::from_iter(trusted.filter_map(|cell| Some((cell.number, cell.metrics.get(measure.name)?))));
        cells.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
        let [lowest, .., highest] = cells[..] else { return None };
        Some(say!(
            self.style,
            "sweep-extremes",
            metric = &measure.words,
            highest = measure.notation.value(highest.1),
            at_highest = self.cell_words(highest.0),
            lowest = measure.notation.value(lowest.1),
            at_lowest = self.cell_words(lowest.0),
        ))
    }

    /// Each different warning, with how many cells it marks.
    pub(super) fn warnings(&self) -> Vec<String> {
        let all = self.sweep.cells_by_warning();
        let shown = all.iter().take(MOST_WARNINGS);
        let shown =
            shown.map(|(&it, cells)| say!(self.words, "sweep-warning", warning = it.clone(), cells = cells.len()));
        shown
            .chain((all.len() > MOST_WARNINGS).then(|| say!(self.style, "sweep-warnings", count = all.len())))
            .collect()
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        self.warnings().into_iter().map(|warning| format!("{MARK} {warning}"))
    }
}
