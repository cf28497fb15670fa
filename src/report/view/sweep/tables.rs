//! A sweep's page: a table for each metric and panel, and the warnings of its cells.

use super::{Measure, OddsTable, estimates};
use crate::language::{Phrase, phrase, say};
use crate::report::page::{Cell, Page, Table, number, text};
use crate::report::view::page_of;

/// One table, with the headings and values that tell it from the others when all are joined for CSV.
struct Part {
    keys: Vec<(String, String)>,
    table: Table,
}

impl OddsTable<'_> {
    /// `figure` writes one metric of the cell with a given number.
    fn parts(&self, figure: impl Fn(usize, &Measure) -> Option<String>) -> Vec<Part> {
        let (measures, plane) = (&self.measures, self.layout.table);
        let rows_words = self.axis_words(plane.main);
        let cell = |cell: usize, measure: &Measure| number(figure(cell, measure).unwrap_or_default());
        let body = |figures_at: &dyn Fn(usize) -> Vec<Cell>| -> Vec<Vec<Cell>> {
            self.steps[plane.main].iter().map(|row| [vec![text(&row.words)], figures_at(row.offset)].concat()).collect()
        };

        // With one axis, the metrics are the columns.
        let Some(columns_axis) = plane.cross else {
            let header = [&rows_words].into_iter().chain(measures.iter().map(|measure| &measure.words));
            let rows = body(&|row| measures.iter().map(|measure| cell(row, measure)).collect());
            return vec![Part { keys: Vec::new(), table: Table::new("", header, rows) }];
        };

        let columns = &self.steps[columns_axis];
        let corner = format!("{rows_words} / {}", self.axis_words(columns_axis));
        let mut parts = Vec::new();
        for measure in measures {
            for slice in self.slices(plane) {
                let header = [&corner].into_iter().chain(columns.iter().map(|column| &column.words));
                let rows = body(&|row| {
                    columns.iter().map(|column| cell(slice.first_cell + row + column.offset, measure)).collect()
                });
                let table = Table::new(slice.title(Some(measure)), header, rows);
                let metric_key =
                    (measures.len() > 1).then(|| (say!(self.style, "column-metric"), measure.words.clone()));
                parts.push(Part { keys: metric_key.into_iter().chain(slice.steps).collect(), table });
            }
        }
        parts
    }

    /// All the tables as one, and then the footer. The figures are not marked, so that programs can read them.
    fn csv_table(&self, page: &Page) -> Table {
        let parts = self.parts(|cell, measure| Some(measure.notation.value(self.estimate(cell, measure)?)));
        let header = parts[0].keys.iter().map(|key| &key.0).chain(&parts[0].table.header);
        let mut rows = Vec::new();
        for Part { keys, table } in &parts {
            let keys = || keys.iter().map(|key| text(&key.1));
            rows.extend(table.rows.iter().map(|row| keys().chain(row.iter().cloned()).collect()));
        }
        let warnings = self.warnings().into_iter().map(|warning| say!(self.style, "csv-warning", warning = warning));
        let footer = Vec::from_iter((!self.style.has_no_footer).then(|| page.csv_footer()).into_iter().chain(warnings));
        rows.extend((!footer.is_empty()).then(|| vec![text(footer.join(" | "))]));
        Table::new("", header, rows)
    }

    pub(super) fn page(&self) -> Page {
        let Self { sweep, style, .. } = *self;
        let fights = || sweep.cells.iter().map(|cell| cell.fights);
        let played: fn(u64) -> Phrase = match fights().min() == fights().max() {
            true => |fights| phrase!("played-a-cell", fights = fights),
            false => |fights| phrase!("played-or-more-a-cell", fights = fights),
        };
        let fewest = fights().min().unwrap_or(0);
        let mut page = page_of(sweep.scenario.name().to_owned(), sweep.plan.seed, fewest, played, style);
        if fights().any(|fights| fights > 0) {
            let first = &sweep.shown[0];
            let margin = estimates(sweep, &first.name).map(|estimate| estimate.margin()).fold(0.0, f64::max);
            let margin = style.numbers.margin(first.metric.is_share(), margin);
            page.credit += &format!(" · {}", say!(style, "margin-of-error", margin = margin));
        }
        page.answer = self.extremes().unwrap_or_default();
        for part in self.parts(|cell, measure| self.marked_figure(cell, measure)) {
            page.table(part.table);
        }
        self.notes().for_each(|note| page.note(note));
        page.flat = Some(self.csv_table(&page));
        page
    }
}
