//! Which of a sweep's axes goes where.

use crate::diagnostic::Diagnostic;
use crate::key_path::{KeyPath, split_outside_quotes};
use crate::problem::Error;
use crate::study::axis::{Axis, Grid};

#[derive(Clone, Copy, PartialEq, serde::Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum ChartKind {
    Line,
    Bar,
    Heat,
}

/// As the flags with these names have them.
#[derive(Default)]
pub(crate) struct Wishes<'a> {
    pub rows: Option<&'a str>,
    pub columns: Option<&'a str>,
    pub series: Option<&'a str>,
    pub chart: Option<ChartKind>,
    pub sort: bool,
}

/// Two axes, by their indices. The others make panels.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    /// A table's rows, or what lines and bars run along.
    pub main: usize,
    /// A table's columns, or what has a line or a colour for each step.
    pub cross: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(super) table: Plane,
    pub(super) chart: Plane,
    pub(super) kind: ChartKind,
    /// Whether the rows are ranked by the first metric.
    pub(super) is_sorted: bool,
}

impl Plane {
    /// An axis that is not given is the first that is still free.
    fn new(grid: &Grid, main: Option<usize>, cross: Option<usize>) -> Self {
        let free = |taken: Option<usize>| (0..grid.axes.len()).find(|&axis| Some(axis) != taken);
        main.or(free(cross))
            .map_or(Self { main: 0, cross: None }, |main| Self { main, cross: cross.or(free(Some(main))) })
    }

    pub fn has(self, axis: usize) -> bool {
        self.main == axis || self.cross == Some(axis)
    }
}

impl Layout {
    pub fn new(grid: &Grid, wishes: &Wishes) -> Result<Self, Error> {
        let find = |name: Option<&str>| name.map(|name| find_axis(grid, name)).transpose();
        let (rows, columns, series) = (find(wishes.rows)?, find(wishes.columns)?, find(wishes.series)?);
        if rows.is_some() && rows == columns {
            return Err(Error::input("--rows and --cols name the same axis"));
        }
        let table = Plane::new(grid, rows, columns);
        let is_a_range = |axis: usize| grid.axes[axis].numbers().is_some_and(|it| it.len() > 2 && it.is_sorted());
        let kind = wishes.chart.unwrap_or(match table.cross {
            _ if series.is_some() => ChartKind::Line,
            Some(_) => ChartKind::Heat,
            None if is_a_range(table.main) && !wishes.sort => ChartKind::Line,
            None => ChartKind::Bar,
        });
        let chart = match (kind, series, table.cross) {
            (ChartKind::Heat, Some(_), _) => {
                return Err(Error::input("a heat map has no --series; use --rows and --cols"));
            }
            (_, Some(_), None) => return Err(Error::input("--series needs a second axis, for its lines to run along")),
            (_, Some(series), Some(columns)) => {
                Plane { main: if series == table.main { columns } else { table.main }, cross: Some(series) }
            }
            (ChartKind::Line, None, Some(columns)) if is_a_range(columns) && !is_a_range(table.main) => {
                Plane { main: columns, cross: Some(table.main) }
            }
            _ => table,
        };
        Ok(Self { table, chart, kind, is_sorted: wishes.sort })
    }
}

/// `name` is a variant axis with or without its `@`, any spelling of a varied path, or an end of one such as `shield`.
fn find_axis(grid: &Grid, name: &str) -> Result<usize, Diagnostic> {
    let first_path = KeyPath::parse(split_outside_quotes(name, ',')[0]).ok();
    let resolved = first_path.and_then(|path| Some(grid.draft.resolve(&path).ok()?.0.to_string()));
    let spellings = [Some(name.to_owned()), Some(format!("@{name}")), resolved];
    let axes_where = |wanted: &dyn Fn(String) -> bool| -> Vec<usize> {
        (0..grid.axes.len()).filter(|&axis| grid.axes[axis].keys().into_iter().any(wanted)).collect()
    };
    let by_spelling = axes_where(&|key| spellings.contains(&Some(key)));
    match (&by_spelling[..], &axes_where(&|key| key.ends_with(&format!(".{name}")))[..]) {
        ([axis, ..], _) | (_, [axis]) => Ok(*axis),
        _ => Err(Diagnostic::unknown("axis", name, grid.axes.iter().flat_map(Axis::keys))),
    }
}
