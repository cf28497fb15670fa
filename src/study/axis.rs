//! `--vary`: axes of values, and the grid that they span.

use crate::diagnostic::Diagnostic;
use crate::key_path::{KeyPath, split_assignment, split_outside_quotes};
use crate::problem::{Error, Span};
use crate::scenario::{Draft, Node, Scenario, Shape, Value, number_in, typed_value};
use crate::text::shorten;
use indexmap::IndexMap;
use std::ops::RangeBounds;

pub(crate) const POWERSHELL_TIP: &str = "PowerShell drops an unquoted @name: write '@name', or the name with no @";

const MAX_CELLS: usize = 100_000;
/// Decimal steps are inexact, so a range's end counts as met within this part of a step.
const ROUNDING: f64 = 1e-9;

pub(crate) enum Varied {
    /// They move together.
    Paths(Vec<KeyPath>),
    Variant(String),
}

pub(crate) struct Axis {
    pub varied: Varied,
    pub steps: Vec<Node>,
    /// What is allowed but probably not meant.
    warnings: Vec<String>,
}

fn too_many_cells() -> Diagnostic {
    Diagnostic::new("more than the limit of 100,000 cells").hint("use a step, as in 0..1000:50")
}

impl Axis {
    /// `flag` is the one that gave the text.
    pub fn parse(draft: &Draft, flag: &str, text: &str) -> Result<Self, Error> {
        let span = Span::all_of(flag, text);
        Self::read(draft, text, &span).map_err(|diagnostic| Error::at(Some(&span), diagnostic))
    }

    pub fn parse_all(draft: &Draft, flag: &str, texts: &[impl AsRef<str>]) -> Result<Vec<Self>, Error> {
        texts.iter().map(|text| Self::parse(draft, flag, text.as_ref())).collect()
    }

    fn read(draft: &Draft, text: &str, span: &Span) -> Result<Self, Diagnostic> {
        let word = |word: &str| Node::at(Value::Text(word.to_owned()), Some(span.clone()));
        let (left, values) = split_assignment(text).map_or((text.trim(), None), |(left, values)| (left, Some(values)));
        if left.is_empty() {
            return Err(Diagnostic::new("this needs a path or a variant axis").hint(POWERSHELL_TIP));
        }
        if let Some(name) = variant_axis(draft, left, values.is_some()) {
            let chosen = values.filter(|values| *values != "all").map(|values| split_outside_quotes(values, ','));
            let steps: Vec<Node> = match chosen {
                Some(chosen) => chosen.into_iter().map(|step| word(&typed_value(step, None).shown())).collect(),
                None => draft.axis(name)?.keys().map(word).collect(),
            };
            return Self::new(Varied::Variant(name.to_owned()), steps, Vec::new());
        }
        let values = values.ok_or_else(|| {
            Diagnostic::new("this needs values").hint("write it like enemy.hp=10..30, or name a variant axis")
        })?;
        let resolved = split_outside_quotes(left, ',').into_iter().map(|path| draft.resolve(&KeyPath::parse(path)?));
        let (paths, shapes): (Vec<KeyPath>, Vec<&Shape>) = resolved.collect::<Result<_, _>>()?;
        let mut steps = Vec::new();
        let mut warnings = Vec::new();
        for value in split_outside_quotes(values, ',').into_iter().map(str::trim) {
            match range(value, &mut warnings)? {
                Some(numbers) => steps.extend(numbers.into_iter().map(|value| Node::at(value, Some(span.clone())))),
                None if value == "all" && (values == "all" || !matches!(shapes[0], Shape::Choice(_))) => {
                    steps.extend(all(draft, shapes[0])?.into_iter().map(|value| Node::at(value, Some(span.clone()))))
                }
                None if value.is_empty() => return Err(Diagnostic::new("a value is missing")),
                None => steps.push(typed_value(value, Some(span))),
            }
            if steps.len() > MAX_CELLS {
                return Err(too_many_cells());
            }
        }
        Self::new(Varied::Paths(paths), steps, warnings)
    }

    fn new(varied: Varied, steps: Vec<Node>, warnings: Vec<String>) -> Result<Self, Diagnostic> {
        if steps.is_empty() {
            Err(Diagnostic::new("this axis has no steps"))
        } else {
            Ok(Self { varied, steps, warnings })
        }
    }

    /// Its keys in JSON and Parquet: each path, or `@name`.
    pub fn keys(&self) -> Vec<String> {
        match &self.varied {
            Varied::Paths(paths) => paths.iter().map(KeyPath::to_string).collect(),
            Varied::Variant(name) => vec![format!("@{name}")],
        }
    }

    pub fn paths(&self) -> &[KeyPath] {
        if let Varied::Paths(paths) = &self.varied { paths } else { &[] }
    }

    /// Its steps, if all are numbers.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        self.steps
            .iter()
            .map(|step| matches!(step.value, Value::Whole(_) | Value::Number(_)).then(|| step.number()))
            .collect()
    }
}

/// The variant axis that `left` names, if any. Its `@` is needed only if it has values and is also the name of a key.
fn variant_axis<'a>(draft: &Draft, left: &'a str, has_values: bool) -> Option<&'a str> {
    let is_a_key = || KeyPath::parse(left).is_ok_and(|path| draft.resolve(&path).is_ok());
    left.strip_prefix('@').or_else(|| (draft.axis(left).is_ok() && !(has_values && is_a_key())).then_some(left))
}

fn all(draft: &Draft, shape: &Shape) -> Result<Vec<Value>, Diagnostic> {
    let texts = |words: &[&str]| words.iter().map(|&word| Value::Text(word.to_owned())).collect();
    match shape {
        Shape::Id(table) | Shape::IdOr(table, _) => Ok(texts(&draft.ids(table))),
        Shape::Choice(words) => Ok(texts(words)),
        Shape::ChoiceOrId(words, table) => Ok(texts(&[words.to_vec(), draft.ids(table)].concat())),
        Shape::Flag | Shape::Stat => Ok(vec![Value::Flag(false), Value::Flag(true)]),
        Shape::List(item) | Shape::OneOrMany(item) => all(draft, item),
        _ => Err(Diagnostic::new("`all` is for gear, tactics, choices and flags")
            .hint("give numbers as a range, such as 1..10")),
    }
}

/// `1..10` or `0..40:5`; `None` for anything else. Steps stay even, so an end that they miss gets a warning.
fn range(text: &str, warnings: &mut Vec<String>) -> Result<Option<Vec<Value>>, Diagnostic> {
    let Some((from, rest)) = text.split_once("..").filter(|_| !text.starts_with(['"', '\'', '[', '{'])) else {
        return Ok(None);
    };
    let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let malformed =
        || Diagnostic::new(format!("`{}` is not a range", shorten(text))).hint("write it like 1..10 or 0..40:5");
    let number = |text: &str| number_in(text)?.filter(|number| number.is_finite()).ok_or_else(malformed);
    let (from, to, step) = (number(from)?, number(to)?, number(step)?);
    if step <= 0.0 || from > to {
        return Err(Diagnostic::new("a range must rise, with a step above 0").hint("write the lower end first"));
    }
    let strides = (to - from) / step;
    let last = (strides + ROUNDING).floor();
    if last >= MAX_CELLS as f64 {
        return Err(too_many_cells());
    }
    let is_whole = from.fract() == 0.0 && step.fract() == 0.0;
    let value = |index: u32| match from + f64::from(index) * step {
        number if is_whole => Value::Whole(number as i64),
        number => Value::Number((number * 1e9).round() / 1e9 + 0.0),
    };
    if strides - last > ROUNDING {
        let stop = Node::from(value(last as u32)).shown();
        warnings.push(format!(
            "`{text}` stops at {stop}, since steps of {step} miss its end; write `{text},{to}` to add {to}"
        ));
    }
    Ok(Some((0..=last as u32).map(value).collect()))
}

/// Variants are taken first, so that a varied path wins over them.
pub(crate) fn take_steps<'a>(
    draft: &mut Draft,
    steps: impl Iterator<Item = (&'a Axis, &'a Node)> + Clone,
) -> Result<(), Error> {
    for (axis, value) in steps.clone() {
        if let Varied::Variant(name) = &axis.varied {
            draft.variant(name, value.text())?;
        }
    }
    for (axis, value) in steps {
        axis.paths().iter().try_for_each(|path| draft.put(path, value.clone()))?;
    }
    Ok(())
}

/// Every combination of the axes' steps, numbered with the last axis turning fastest.
pub(crate) struct Grid {
    pub draft: Draft,
    pub axes: Vec<Axis>,
}

impl Grid {
    pub fn parse(draft: &Draft, vary: &[impl AsRef<str>]) -> Result<Self, Error> {
        Self::of(draft, Axis::parse_all(draft, "--vary", vary)?)
    }

    pub fn of(draft: &Draft, axes: Vec<Axis>) -> Result<Self, Error> {
        let keys: Vec<String> = axes.iter().flat_map(Axis::keys).collect();
        if let Some((_, twice)) = keys.iter().enumerate().find(|(index, key)| keys[..*index].contains(key)) {
            return Err(Error::input(format!("`{twice}` is varied twice")));
        }
        if axes.is_empty() {
            return Err(Error::input("nothing is varied"));
        }
        let grid = Self { draft: draft.clone(), axes };
        if grid.len() > MAX_CELLS { Err(too_many_cells().into()) } else { Ok(grid) }
    }

    pub fn len(&self) -> usize {
        self.axes.iter().fold(1, |cells, axis| cells.saturating_mul(axis.steps.len()))
    }

    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        self.axes.iter().flat_map(|axis| &axis.warnings)
    }

    /// How far apart two cells are that differ by one step on this axis.
    pub fn stride(&self, axis: usize) -> usize {
        self.axes[axis + 1..].iter().map(|later| later.steps.len()).product()
    }

    /// The index of a cell's step on an axis.
    pub fn step(&self, cell: usize, axis: usize) -> usize {
        cell / self.stride(axis) % self.axes[axis].steps.len()
    }

    pub fn values(&self, cell: usize) -> impl Iterator<Item = (&Axis, &Node)> + Clone {
        self.values_along(.., cell)
    }

    pub fn values_along(
        &self,
        axes: impl RangeBounds<usize> + Clone,
        cell: usize,
    ) -> impl Iterator<Item = (&Axis, &Node)> + Clone {
        let chosen = self.axes.iter().enumerate().filter(move |(index, _)| axes.contains(index));
        chosen.map(move |(index, axis)| (axis, &axis.steps[self.step(cell, index)]))
    }

    pub fn set(&self, cell: usize) -> IndexMap<String, serde_json::Value> {
        self.set_along(.., cell)
    }

    pub fn set_along(&self, axes: impl RangeBounds<usize> + Clone, cell: usize) -> IndexMap<String, serde_json::Value> {
        let values = self.values_along(axes, cell);
        values.flat_map(|(axis, value)| axis.keys().into_iter().map(|key| (key, value.to_json()))).collect()
    }

    pub fn describe(&self, cell: usize) -> String {
        self.values(cell)
            .map(|(axis, value)| format!("{}={}", axis.keys().join(","), value.shown()))
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub fn scenario(&self, cell: usize) -> Result<Scenario, Error> {
        let mut draft = self.draft.clone();
        take_steps(&mut draft, self.values(cell))?;
        draft.check().map_err(|error| error.during(&format!("with {}", self.describe(cell))))
    }

    /// Tries the last step of each range and every step of each list, so that a mistake shows before the long work.
    pub fn try_out(&self) -> Result<Vec<Scenario>, Error> {
        let mut scenarios = vec![self.scenario(0)?];
        for (index, axis) in self.axes.iter().enumerate() {
            let first = if axis.numbers().is_some() { axis.steps.len() - 1 } else { 1 };
            for step in (first..axis.steps.len()).take(200) {
                scenarios.push(self.scenario(step * self.stride(index))?);
            }
        }
        Ok(scenarios)
    }
}
