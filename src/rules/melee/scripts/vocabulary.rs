//! The events and verbs that a melee gives to scripts.

use super::variables::Known;
use crate::rules::melee::class_and_race::{FIGHTING_CLASSES, OTHER_CLASSES, QUICK_RACES};
use crate::rules::melee::keys;
use crate::scenario::Shape;
use crate::script::declarations::{Audience, Event, EventValue, Type, Verb, Vocabulary};
use std::ops::RangeInclusive;
use strum::{EnumCount, EnumIter, FromRepr, IntoEnumIterator, IntoStaticStr};

pub(super) const TICK: &str = "tick";
/// In the order of [`Landing`](crate::rules::melee::attack::Landing).
const LANDINGS: &[&str] = &["full", "shield", "miss"];

/// An event that the rules give to one fighter. These come first among the events, so each is its own id.
#[derive(Clone, Copy, PartialEq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Hook {
    Aim,
    BeforeAttack,
    BeforeDefence,
    Attack,
    Defend,
    Judge,
    Hit,
    Struck,
    ShieldHit,
    ShieldStruck,
    AfterAttack,
    AfterDefence,
    Trauma,
    Turn,
    TurnEnd,
    Deal,
    Take,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Hooks(u32);

impl Hooks {
    /// Those of an attacker that an attack's table passes over.
    pub const ATTACKING: Self =
        Self::of(&[Hook::BeforeAttack, Hook::Attack, Hook::Judge, Hook::Hit, Hook::ShieldHit, Hook::AfterAttack]);
    /// Those of its target.
    pub const DEFENDING: Self =
        Self::of(&[Hook::BeforeDefence, Hook::Defend, Hook::Struck, Hook::ShieldStruck, Hook::AfterDefence]);

    pub const fn of(hooks: &[Hook]) -> Self {
        match hooks {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    #[inline(always)]
    pub fn has(self, hook: Hook) -> bool {
        self.0 >> hook as u32 & 1 == 1
    }

    #[inline(always)]
    pub fn has_any(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }
}

/// What is known of an attack, in the order in which it comes to be known. Each event has a stretch of these.
#[derive(Clone, Copy, EnumCount, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Value {
    Skip,
    Weapon,
    Free,
    Jab,
    FirstMeeting,
    AttackSides,
    DefenceSides,
    DamageBonus,
    Armour,
    Attack,
    Defence,
    AttackDie,
    DefenceDie,
    AttackRoll,
    DefenceRoll,
    Landing,
    Blow,
    Reduction,
    Dice,
    Damage,
}

impl Value {
    fn of_type(self) -> Type {
        match self {
            Self::Skip | Self::Free | Self::Jab | Self::FirstMeeting => Type::Truth,
            Self::Weapon => Type::Gear,
            Self::Landing => Type::Choice(LANDINGS),
            Self::Dice => Type::Dice,
            _ => Type::Number,
        }
    }

    /// A value is open only while a change to it would still count.
    fn is_open_on(self, hook: Hook) -> bool {
        use Hook::{Attack, BeforeAttack, BeforeDefence, Defend, Hit, Judge, ShieldHit, ShieldStruck, Struck};
        match self {
            Self::Skip => true,
            Self::AttackSides | Self::DefenceSides => matches!(hook, BeforeAttack | BeforeDefence),
            Self::DamageBonus | Self::Armour => matches!(hook, BeforeAttack | BeforeDefence | Attack | Defend | Judge),
            Self::Attack | Self::Defence => matches!(hook, Attack | Defend),
            Self::Landing => hook == Judge,
            Self::Blow | Self::Reduction => matches!(hook, Hit | Struck | ShieldHit | ShieldStruck),
            _ => false,
        }
    }
}

impl Hook {
    /// Its stretch of the [`Value`]s, if it is an event of an attack.
    #[inline(always)]
    pub fn values(self) -> Option<RangeInclusive<usize>> {
        let (first, last) = match self {
            Self::Aim => (Value::Skip, Value::FirstMeeting),
            Self::BeforeAttack | Self::BeforeDefence => (Value::Skip, Value::Armour),
            Self::Attack | Self::Defend => (Value::Weapon, Value::DefenceRoll),
            Self::Judge => (Value::Weapon, Value::Landing),
            Self::Hit | Self::Struck | Self::ShieldHit | Self::ShieldStruck => (Value::Weapon, Value::Dice),
            Self::AfterAttack | Self::AfterDefence => (Value::Weapon, Value::Damage),
            Self::Trauma | Self::Turn | Self::TurnEnd | Self::Deal | Self::Take => return None,
        };
        Some(first as usize..=last as usize)
    }

    fn event(self) -> Event {
        let name: &str = self.into();
        let values = match self.values() {
            Some(stretch) => Value::iter()
                .filter(|&value| stretch.contains(&(value as usize)))
                .map(|value| EventValue {
                    is_open: value.is_open_on(self),
                    ..EventValue::fixed(value.into(), value.of_type())
                })
                .collect(),
            None if self == Self::Trauma => {
                vec![EventValue::fixed("die", Type::Number), EventValue::open("seconds", Type::Number)]
            }
            None => return Event::common().into_iter().find(|event| event.name == name).expect("the rest are common"),
        };
        Event::new(name, Audience::OneWithTarget, &values)
    }
}

#[derive(Clone, Copy, PartialEq, EnumIter, FromRepr)]
pub(crate) enum OwnVerb {
    Strike,
    KnockDown,
}

impl OwnVerb {
    #[inline(always)]
    pub fn at(index: usize) -> Self {
        Self::from_repr(index).expect("scripts know only the vocabulary's verbs")
    }

    fn declared(self) -> Verb {
        match self {
            Self::Strike => {
                Verb { example: "strike(target)", parameters: &[Type::Unit, Type::Gear], required: 1, needs_me: true }
            }
            Self::KnockDown => Verb {
                example: "knock_down(target, 2)",
                parameters: &[Type::Unit, Type::Number],
                required: 2,
                needs_me: false,
            },
        }
    }
}

pub(super) fn vocabulary() -> Vocabulary {
    let mut events: Vec<Event> = Hook::iter().map(Hook::event).collect();
    let is_a_hook = |event: &Event| Hook::iter().any(|hook| event.name == <&str>::from(hook));
    events.extend(Event::common().into_iter().filter(|event| !is_a_hook(event)));
    events.push(Event::new(TICK, Audience::All, &[]));
    Vocabulary {
        clock: "second",
        variables: Known::iter().map(Known::declared).collect(),
        events,
        verbs: OwnVerb::iter().map(OwnVerb::declared).collect(),
        names: names(),
    }
}

/// What a fighter's keys can be, so that a house rule can ask for a giant or a thief in a fight that has none.
fn names() -> Vec<String> {
    let choices = keys::fighter().into_iter().flat_map(|key| match key.shape {
        Shape::Choice(words) => words,
        _ => &[],
    });
    let words = choices.chain(&FIGHTING_CLASSES).chain(&OTHER_CLASSES).chain(&QUICK_RACES);
    words.filter(|&&word| word != "none").map(|&word| word.to_owned()).collect()
}
