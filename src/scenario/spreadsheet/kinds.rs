//! From a table's rows to entries of `[kinds]`, and to the gear that is their own.

use super::cell::{Cell, flag_in};
use super::header::{Columns, Table};
use super::rows::Row;
use super::{columns, mangled, numbers};
use crate::diagnostic::Diagnostic;
use crate::key_path::KeyPath;
use crate::problem::Problems;
use crate::scenario::node::{Node, Value};
use crate::scenario::shape::{Key, Presence, Shape};
use crate::scenario::spelling::spelt_as_in;
use crate::scenario::{KINDS, leaves, typed_value};
use crate::text::{grouped, keyword, nearest, shorten};
use indexmap::IndexMap;
use std::collections::HashMap;

/// What people call a row that sums up the others.
const SUMMARIES: [&str; 8] = ["total", "totals", "totalt", "sum", "i_alt", "average", "snitt", "gjennomsnitt"];

/// The cells of a row that bear on one value, each with its path under that value.
#[derive(Clone, Default)]
struct Cells<'a> {
    /// The one for the value as a whole, such as `weapon`.
    own: Option<Cell>,
    /// Those for its parts, such as `weapon.damage`.
    parts: Vec<(&'a [String], &'a Cell)>,
}

impl<'a> Cells<'a> {
    fn by_part(&self) -> IndexMap<&'a str, Self> {
        let mut parts = IndexMap::<&str, Self>::new();
        for &(path, cell) in &self.parts {
            let part = parts.entry(path[0].as_str()).or_default();
            match &path[1..] {
                [] => part.own = Some(cell.clone()),
                rest => part.parts.push((rest, cell)),
            }
        }
        parts
    }

    fn first(&self) -> &Cell {
        self.own.as_ref().unwrap_or_else(|| self.parts[0].1)
    }
}

pub(super) struct Kinds<'a> {
    shape: &'a Shape,
    /// The built-ins and the other files, whose spelling of a name a cell takes.
    scenario: &'a Node,
    /// The layers before this one.
    earlier: &'a Node,
    problems: &'a mut Problems,
    /// The values that each key has anywhere, by which `ORCS` joins the side `orcs`.
    given: HashMap<String, Vec<Node>>,
    separator: u8,
    tree: Node,
}

impl<'a> Kinds<'a> {
    pub fn new(shape: &'a Shape, scenario: &'a Node, earlier: &'a Node, problems: &'a mut Problems) -> Self {
        let mut values = Vec::new();
        leaves(KeyPath::default(), scenario, &mut values);
        let mut given = HashMap::<_, Vec<_>>::new();
        for (path, value) in values {
            given.entry(path.last().to_owned()).or_default().push(value);
        }
        Self { shape, scenario, earlier, problems, given, separator: b',', tree: Node::table_of([]) }
    }

    pub fn read(mut self, table: &Table, kind: &Shape) -> Node {
        self.separator = table.dialect.separator;
        let Some(columns) = table.columns(self.shape, kind, self.problems) else { return self.tree };
        let limit = self.shape.key(KINDS).map_or(0, |key| key.most_entries);
        let mut ids = HashMap::new();
        for row in table.rows() {
            let Ok(row) = row.map_err(|error| self.problems.absorb(error)) else { break };
            let Some(id) = self.id_in(&row, &columns, &mut ids) else { continue };
            if ids.len() > limit || self.problems.is_full() {
                let message = format!("more than the limit of {} kinds", grouped(limit as u64));
                id.reject(Diagnostic::new(message), self.problems);
                break;
            }
            self.add_kind(id, &row, &columns, kind);
        }
        if ids.is_empty() && !self.problems.has_errors() {
            table.header[0].reject(Diagnostic::new("there are no kinds under this header"), self.problems);
        }
        self.tree
    }

    /// `None` for a note, and after an error. `taken` has the ids so far, by their one spelling.
    fn id_in<'r>(&mut self, row: &'r Row, columns: &Columns, taken: &mut HashMap<String, Cell>) -> Option<&'r Cell> {
        let is_in_notes = |cell: &&Cell| columns.paths.get(&cell.column) == Some(&None);
        let first = row.iter().find(|cell| !is_in_notes(cell) && !cell.is_dash())?;
        let Some(id) = row.iter().find(|cell| cell.column == columns.of_ids) else {
            if !first.is_note() {
                let diagnostic = Diagnostic::new("this row has no id");
                first.reject(diagnostic.hint("name the kind, or put # in the column of ids"), self.problems);
            }
            return None;
        };
        if id.is_note() {
            return None;
        }
        mangled::refuse_formula(&id.text).map_err(|diagnostic| id.reject(diagnostic, self.problems)).ok()?;
        let first = taken.entry(keyword(&id.on_one_line())).or_insert_with(|| id.clone());
        if let Some(address) = first.span.cell.as_ref().filter(|_| first.span.bytes != id.span.bytes) {
            let diagnostic = Diagnostic::new(format!("`{}` has a row already", shorten(&id.text)));
            id.reject(diagnostic.hint(format!("the first is at {address}")), self.problems);
            return None;
        }
        Some(id)
    }

    fn add_kind(&mut self, id: &Cell, row: &Row, columns: &Columns, shape: &Shape) {
        let mut cells = Cells::default();
        for cell in row.iter().filter(|cell| cell.column != id.column && !cell.is_dash()) {
            match columns.paths.get(&cell.column) {
                Some(path) => cells.parts.extend(path.as_deref().map(|path| (path, cell))),
                None => {
                    let hint = "name the column, or head it # for notes; a value with the separator in it needs quotes";
                    cell.reject(Diagnostic::new("this cell has no heading above it").hint(hint), self.problems);
                }
            }
        }
        let is_summary = SUMMARIES.contains(&keyword(id.text.trim_end_matches(':')).as_str());
        if cells.parts.is_empty() || is_summary {
            let doubt = if is_summary { "like any other row" } else { "with no values" };
            let diagnostic = Diagnostic::new(format!("`{}` is a kind {doubt}", shorten(&id.text)));
            id.warn(diagnostic.hint("start it with # to leave it out"), self.problems);
        }
        let name = self.id_under(KINDS, &id.on_one_line());
        let path = KeyPath::of([KINDS, &name]);
        let kind = self.table(id, &cells, shape, &path);
        self.put(&path, kind);
    }

    fn put(&mut self, path: &KeyPath, entry: Node) {
        path.find_mut(&mut self.tree, &Node::default()).merge(entry);
    }

    /// As the scenario spells it, if it has such an entry.
    fn id_under(&self, table: &str, written: &str) -> String {
        spelt_as_in(written, self.scenario.child(table).keys()).unwrap_or(written).to_owned()
    }

    /// `path` is that of the value, from the top of the scenario.
    fn value(&mut self, cells: &Cells, shape: &Shape, path: &KeyPath) -> Node {
        let first = cells.first();
        let checked = cells.own.as_ref().map_or(Ok(()), |own| mangled::refuse_formula(&own.text));
        let read = checked.and_then(|()| match shape {
            Shape::Record(_) | Shape::Map(_) => Ok(self.table(first, cells, shape, path)),
            Shape::List(item) | Shape::OneOrMany(item) => self.list(cells, shape, item, path),
            Shape::Id(table) if !cells.parts.is_empty() => self.own_piece(cells, table, path),
            _ => self.single(first, shape, path.last()).map(|value| first.node(value)),
        });
        read.unwrap_or_else(|diagnostic| {
            first.reject(diagnostic, self.problems);
            Node::default()
        })
    }

    fn single(&mut self, cell: &Cell, shape: &Shape, key: &str) -> Result<Value, Diagnostic> {
        let text = cell.on_one_line();
        Ok(match shape {
            Shape::Flag if let Some(flag) = flag_in(&text) => Value::Flag(flag),
            Shape::Stat if let Ok(flag) = text.to_lowercase().parse() => Value::Flag(flag),
            Shape::Id(table) | Shape::IdOr(table, _) | Shape::ChoiceOrId(_, table) => {
                Value::Text(self.id_under(table, &text))
            }
            Shape::Choice(_) => Value::Text(text),
            Shape::Text => {
                let known = self.given.entry(key.to_owned()).or_default();
                let spelt = spelt_as_in(&text, known.iter().map(Node::text)).map(str::to_owned);
                known.extend(spelt.is_none().then(|| Node::from(Value::Text(text.clone()))));
                Value::Text(spelt.unwrap_or(text))
            }
            _ => {
                mangled::refuse_date(&text)?;
                numbers::value_in(&text, self.separator)?.unwrap_or(Value::Text(text))
            }
        })
    }

    /// Whether the scenario gives a stat as true or false, and never as a number. Then `x` and `SANN` are no names.
    fn is_flag(&self, stat: &str) -> bool {
        let given = self.given.get(stat).map_or(&[][..], Vec::as_slice);
        given.iter().any(|it| matches!(it.value, Value::Flag(_))) && given.iter().all(|it| it.as_number().is_none())
    }

    /// A cell for the table as a whole holds TOML, such as `{ fly = 5 }`. Messages about the table name `at`.
    fn table(&mut self, at: &Cell, cells: &Cells, shape: &Shape, path: &KeyPath) -> Node {
        let mut table = cells.own.as_ref().map_or_else(|| at.node(Node::table_of([]).value), as_toml);
        if table.table().is_none() {
            return table;
        }
        for (name, cells) in cells.by_part() {
            let shape = match (shape, shape.key(name)) {
                (Shape::Map(entry), _) => &**entry,
                (_, Some(Key { shape: Shape::Stat, .. })) if self.is_flag(name) => &Shape::Flag,
                (_, key) => key.map_or(&Shape::Any, |key| &key.shape),
            };
            let value = self.value(&cells, shape, &path.then(name));
            table.table_mut().insert(name.to_owned(), value);
        }
        table
    }

    /// The items come from one cell, or from numbered columns such as `turrets.1.gunnery`.
    fn list(&mut self, cells: &Cells, shape: &Shape, item: &Shape, path: &KeyPath) -> Result<Node, Diagnostic> {
        let number = |part: &str| part.parse::<u16>().ok();
        let mut parts = cells.by_part();
        let mut items = Vec::new();
        if parts.keys().any(|part| number(part).is_some()) {
            if cells.own.is_some() || parts.keys().any(|part| number(part).is_none()) {
                let message = format!("this row gives `{}` in columns with a number and without", path.last());
                return Err(Diagnostic::new(message).hint("number all of them, or none"));
            }
            parts.sort_by_cached_key(|part, _| number(part));
            items.extend(parts.iter().map(|(part, cells)| self.value(cells, item, &path.then(part))));
        } else if let Some(own) = &cells.own {
            let is_of_tables = matches!(item, Shape::Record(_));
            if parts.is_empty() && (is_of_tables || keyword(&own.text) == "none") {
                return Ok(as_toml(own));
            }
            let is_of_numbers = matches!(item, Shape::Whole(..) | Shape::Number(..));
            if is_of_numbers {
                mangled::refuse_date(&own.text)?;
            }
            let named = if is_of_tables { vec![own.clone()] } else { own.items(is_of_numbers) };
            let are_alike = named.windows(2).all(|pair| keyword(&pair[0].text) == keyword(&pair[1].text));
            if !parts.is_empty() && (named.is_empty() || !are_alike) {
                let (key, part) = (path.last(), cells.parts[0].0.join("."));
                let diagnostic =
                    Diagnostic::new(format!("`{key}.{part}` needs one piece to change, and not this list"));
                return Err(diagnostic.hint(format!("give each its own columns: {key}.1, {key}.1.{part}, {key}.2")));
            }
            for cell in named {
                items.push(self.value(&Cells { own: Some(cell), parts: cells.parts.clone() }, item, path));
            }
        } else {
            items.push(self.value(cells, item, path));
        }
        let is_lone = matches!(shape, Shape::OneOrMany(_)) && items.len() == 1;
        Ok(if is_lone { items.swap_remove(0) } else { cells.first().node(Value::List(items)) })
    }

    /// Adds a piece such as `weapons.orc_weapon` for `kinds.orc.weapon`, and returns its id.
    fn own_piece(&mut self, cells: &Cells, table: &str, path: &KeyPath) -> Result<Node, Diagnostic> {
        let shape = columns::piece_of(self.shape, table).expect("a heading leads through an id only into gear");
        let id = path.0[1..].join("_");
        let entry = KeyPath::of([table, &id]);
        let mut piece = self.table(cells.parts[0].1, &Cells { own: None, parts: cells.parts.clone() }, shape, &entry);
        let base = match &cells.own {
            Some(name) => self.base_named(name, &piece, table, shape, path)?,
            None => Some(path.find(self.earlier).clone()).filter(|named| matches!(named.value, Value::Text(_))),
        };
        if let Some(base) = base.filter(|base| base.text() != id) {
            piece.table_mut().insert(Key::BASED_ON.to_owned(), base);
        }
        self.put(&entry, piece);
        Ok(cells.first().node(Value::Text(id)))
    }

    /// A name that no gear has, such as `claws`, only describes a piece that the row gives in full.
    fn base_named(
        &mut self,
        name: &Cell,
        piece: &Node,
        table: &str,
        shape: &Shape,
        path: &KeyPath,
    ) -> Result<Option<Node>, Diagnostic> {
        let known = Vec::from_iter(self.scenario.child(table).keys().chain(self.tree.child(table).keys()));
        let text = name.on_one_line();
        if let Some(id) = spelt_as_in(&text, known.iter().copied()) {
            return Ok(Some(name.node(Value::Text(id.to_owned()))));
        }
        let known = Vec::from_iter(self.scenario.child(table).keys());
        let unknown = Diagnostic::unknown(&path.0[2], &text, &known);
        let is_missing =
            |key: &&Key| matches!(key.presence, Presence::Required) && !piece.keys().any(|it| it == key.name);
        if let Some(missing) = shape.keys().iter().find(is_missing) {
            let message = format!("{}, and a new one needs `{}` too", unknown.message, missing.name);
            return Err(Diagnostic { message, ..unknown });
        }
        if nearest(&text, &known).is_some() {
            let message = format!("{}, so this piece has only what its row gives", unknown.message);
            name.warn(Diagnostic { message, ..unknown }, self.problems);
        }
        Ok(None)
    }
}

fn as_toml(cell: &Cell) -> Node {
    typed_value(&cell.text, Some(&cell.span))
}
