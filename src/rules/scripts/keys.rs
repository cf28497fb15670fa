//! The keys that scripts add to a rule system's own.

use crate::scenario::{Key, Node, Shape};
use crate::script::declarations::Aims;
use crate::text::keyword;
use strum::VariantNames;

/// In one table. Each is a key of every unit or piece of gear, so memory grows with both.
const MAX_ATTRIBUTES: usize = 200;
pub(crate) const MAX_ENTRIES: usize = 2000;

/// The stats and counters that become keys of units and gear.
#[derive(Clone, Copy)]
pub(crate) enum Declared<'a> {
    /// Those of a scenario, as it is written.
    In(&'a Node),
    /// Any that a scenario might declare.
    Any,
}

impl Declared<'_> {
    /// All the keys of a unit, given the rule system's `own`.
    pub fn unit_keys(self, own: Vec<Key>) -> Vec<Key> {
        self.added_to(with_shared_unit_keys(own), &[&["stats"], &["counters", "unit"]])
    }

    /// All the keys of a piece of gear in `table`, given the rule system's `own`.
    pub fn gear_keys(self, table: &'static str, own: Vec<Key>) -> Vec<Key> {
        let mut keys = self.added_to(own, &[&["gear_stats"]]);
        // A scenario that has a stat of this name keeps it.
        if !is_taken(Key::BASED_ON, &keys) {
            keys.push(Key::based_on(table));
        }
        keys
    }

    /// A name that is taken already is passed over here, and reported when the scenario is read.
    fn added_to(self, mut keys: Vec<Key>, tables: &[&[&str]]) -> Vec<Key> {
        let Self::In(written) = self else {
            keys.push(Key::any_other(Shape::Stat, "A stat or a counter that the scenario declares."));
            return keys;
        };
        for path in tables {
            let table = path.iter().fold(written, |node, key| node.child(key));
            let help = format!("Declared under [{}].", path.join("."));
            for (name, default) in table.entries().take(MAX_ATTRIBUTES) {
                if !is_taken(name, &keys) {
                    keys.push(Key::named(name.to_owned(), Shape::Stat, help.clone()).default_to(default.clone()));
                }
            }
        }
        keys
    }
}

pub(super) fn is_taken(name: &str, keys: &[Key]) -> bool {
    let spelt = keyword(name);
    keys.iter().any(|key| keyword(&key.name) == spelt)
}

/// A unit's keys before the scenario declares any.
pub(crate) fn with_shared_unit_keys(mut own: Vec<Key>) -> Vec<Key> {
    own.extend([
        Key::new("kind", Shape::Id("kinds"), "An entry of [kinds], which gives the keys that this leaves out.")
            .optional()
            .giving_defaults(),
        Key::new(
            "abilities",
            Shape::list_of(Shape::Id("abilities")),
            "Entries of [abilities], in the order they fire.",
        )
        .optional(),
    ]);
    own
}

/// What a rule system adds to the keys that every trigger and action has.
#[derive(Default)]
pub(crate) struct Further {
    pub trigger: Vec<Key>,
    pub action: Vec<Key>,
}

/// The top-level tables. `unit_keys` are all of a unit's, which a kind may give too.
pub(crate) fn tables(unit_keys: &[Key], further: Further) -> Vec<Key> {
    let map_of = |entry| Shape::Map(Box::new(entry));
    let attributes = |name, help| table(name, map_of(Shape::Stat), help).at_most(MAX_ATTRIBUTES);
    let counters = vec![
        attributes("unit", "Each unit's, with their first values. Scripts read `me.name`."),
        attributes("side", "Each side's, with their first values. Scripts read `side.name`."),
        attributes("fight", "The fight's, with their first values. Scripts read `fight.name`."),
    ];
    let kind = unit_keys.iter().filter(|key| !key.gives_defaults).cloned().map(Key::optional).collect();
    let triggers = map_of(Shape::OneOrMany(Box::new(Shape::Record([trigger(), further.trigger].concat()))));
    vec![
        attributes("stats", "Values that every unit has, with their defaults."),
        attributes("gear_stats", "Values that every piece of gear has, with their defaults."),
        Key::section("counters", counters, "Values that scripts change."),
        table("kinds", Shape::entries(kind), "Keys that several units share, such as [kinds.goblin]."),
        table("abilities", triggers.clone(), "Triggers for the units that list them."),
        table("house_rules", triggers, "Triggers for every unit. \"none\" turns one off."),
        table("actions", Shape::entries([action(), further.action].concat()), "What tactics can `do`."),
        table("events", map_of(Shape::list_of(Shape::Text)), "Events for `raise`, each with its open values."),
        table("metrics", map_of(Shape::Expression), "Expressions of the fight's end, reported as own.ID."),
    ]
}

/// A table that may be left out.
pub(crate) fn table(name: &'static str, shape: Shape, help: &'static str) -> Key {
    Key::new(name, shape, help).optional().at_most(MAX_ENTRIES)
}

pub(crate) fn default_action_key() -> Key {
    Key::new("default_action", Shape::Id("actions"), "The action to take when no tactic chooses one.").optional()
}

pub(crate) fn each_key(help: &'static str) -> Key {
    Key::new("each", Shape::Choice(&["unit", "side", "fight"]), help).default("unit")
}

pub(crate) fn target_key() -> Key {
    Key::new("target", Shape::Text, "weakest (the default), strongest, random, a unit's id, or an expression.")
        .optional()
}

fn uses_key() -> Key {
    Key::new("uses", Shape::NOT_NEGATIVE, "How often each unit can use it in a fight. The default is no limit.")
        .optional()
}

fn trigger() -> Vec<Key> {
    vec![
        Key::new("on", Shape::Text, "The event that sets it off, such as on = \"hurt\"."),
        Key::new("when", Shape::Expression, "A condition for it to fire. The default is always.").optional(),
        uses_key(),
        Key::new("do", Shape::Text, "Its script, such as do = \"heal(me, 1)\"."),
        each_key("For a house rule: whether it fires for each unit, for each side or once for the fight."),
        Key::new("while_out", Shape::Flag, "Whether it also fires, as time passes, for a unit that is out.")
            .default("false"),
    ]
}

fn action() -> Vec<Key> {
    vec![
        Key::new("do", Shape::Text, "Its script, such as do = \"hurt(target, d6)\"."),
        Key::new("when", Shape::Expression, "A condition for it to be possible. The default is always.")
            .optional()
            .turning_off(),
        uses_key(),
        Key::new("aims", Shape::Choice(Aims::VARIANTS), "Among whom a target is chosen. The default is foe.")
            .optional(),
        target_key(),
    ]
}
