//! The exact odds of one attack: what is asked of a rule system, and the search that answers it.

use super::fault::Fault;
use super::key::{KeyMap, StateKey};
use crate::chance::Paths;
use crate::diagnostic::Diagnostic;
use crate::problem::{Error, Span};
use crate::text::keyword;
use serde::Serialize;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

/// A roll that would make a path less likely than this is not followed. All such paths come to about 1e-12.
const LEAST_PATH: f64 = 1e-15;
const MOST_CUT_OFF: f64 = 1e-9;
/// What adding up many paths may be off by.
const ROUNDING: f64 = 1e-13;
/// Costs are in parts of an expression, of which a machine does some hundreds of millions in a second.
const BUDGET: u64 = 2_000_000_000;
const COST_OF_A_PATH: u64 = 200;
/// A state that is kept costs as much as this many paths, which holds the memory to some hundreds of megabytes.
const PATHS_A_STATE: u64 = 40;
const TOO_MANY_WAYS: &str = "its rolls can go too many ways to follow";

/// Who attacks whom, and how. Both are indices of units, whose first members are meant.
pub(crate) struct Order<'a> {
    pub by: usize,
    pub on: usize,
    pub manner: &'a Manner,
}

/// Which attack is made. The rule system fills in what is left out.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Manner {
    pub action: Option<String>,
    pub weapon: Option<String>,
    pub stance: Option<String>,
    pub range: Option<String>,
}

impl Manner {
    /// Each key that has a value.
    pub fn given(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let Self { action, weapon, stance, range } = self;
        let all = [("action", action), ("weapon", weapon), ("stance", stance), ("range", range)];
        all.into_iter().filter_map(|(key, value)| Some((key, value.as_deref()?)))
    }

    /// Refuses any but the `keys` that this kind of `attack` has.
    pub fn allow(&self, keys: &[&str], attack: &str) -> Result<(), Refusal> {
        match self.given().find(|(key, _)| !keys.contains(key)) {
            Some((key, _)) => Err(Error::input(format!("{attack} takes no --{key}")).into()),
            None => Ok(()),
        }
    }

    /// The index of a key's value among those that are `known`, if it has a value.
    pub fn pick(&self, key: &str, known: &[&str]) -> Result<Option<usize>, Refusal> {
        let Some((_, value)) = self.given().find(|given| given.0 == key) else { return Ok(None) };
        let unknown = || Error::at(Some(&Self::span(key, value)), Diagnostic::unknown(key, value, known));
        let respelt = || known.iter().position(|known| keyword(known) == keyword(value));
        Ok(Some(known.iter().position(|known| *known == value).or_else(respelt).ok_or_else(unknown)?))
    }

    pub fn span(key: &str, value: &str) -> Span {
        Span::all_of(&format!("--{key}"), value)
    }
}

/// Why an attack has no odds.
pub(crate) enum Refusal {
    /// The rules can make it only for a unit that has a tactic with these keys.
    NeedsTactic(Vec<(&'static str, Span)>),
    /// These units cannot make it, though they might with other values.
    Unable(Diagnostic),
    Invalid(Error),
}

impl Refusal {
    pub fn not_in_fight() -> Self {
        Self::Unable(Diagnostic::new("the attacker and its target must both be in the fight as it starts"))
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Invalid(error)
    }
}

impl From<Diagnostic> for Refusal {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Invalid(diagnostic.into())
    }
}

impl From<Box<Fault>> for Refusal {
    fn from(fault: Box<Fault>) -> Self {
        Self::Invalid(Error::at(fault.span.as_ref(), fault.diagnostic))
    }
}

/// Something that an attack may come to. Its chance is a metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Upshot {
    FullHit,
    ShieldHit,
    Hit,
    Miss,
    ShieldBroken,
    /// Any damage at all.
    Hurt,
    Out,
}

impl Upshot {
    /// An attack has one landing, if its rules know of any.
    pub fn is_landing(self) -> bool {
        matches!(self, Self::FullHit | Self::ShieldHit | Self::Hit | Self::Miss)
    }
}

/// What the members of the target's unit have suffered so far, in all.
#[derive(Clone, Copy, Default)]
pub(crate) struct Toll {
    pub damage: u64,
    pub out: usize,
    pub broken_shields: usize,
}

impl Toll {
    pub fn and(self, damage: u64, is_out: bool) -> Self {
        Self { damage: self.damage + damage, out: self.out + usize::from(is_out), ..self }
    }
}

pub(crate) enum Step {
    GoesOn,
    /// With the landing.
    Over(Option<Upshot>),
}

/// One attack under some rules. Every path through a step is followed, and like states are merged between steps.
pub(crate) trait Attacking {
    type State: Clone;
    const UPSHOTS: &'static [Upshot];

    fn step(&self, state: &mut Self::State, chance: &mut Paths) -> Result<Step, Refusal>;

    fn toll(&self, state: &Self::State) -> Toll;

    /// Writes all that can change the rest of the attack. An attack of one step has no need to.
    fn identify(&self, _state: &Self::State, _key: &mut StateKey) {}

    /// What scripts have done so far, in parts of an expression.
    fn work(&self, _state: &Self::State) -> u64 {
        0
    }
}

/// An attack as it is made.
#[derive(Clone, Serialize)]
pub(crate) struct Made {
    #[serde(flatten)]
    pub manner: Manner,
    /// Until the next action, under rules that count seconds.
    pub seconds: Option<u32>,
    /// The target's, beforehand.
    pub hit_points: i64,
}

pub(crate) struct AttackOdds {
    pub made: Made,
    pub upshots: Vec<(Upshot, f64)>,
    /// Each amount with its chance.
    pub damage: BTreeMap<u64, f64>,
    /// The probability of all that was not followed, with an allowance for rounding.
    pub cut_off: f64,
}

impl AttackOdds {
    pub fn of<A: Attacking>(attack: &A, start: A::State, made: Made) -> Result<Self, Refusal> {
        let upshots = A::UPSHOTS.iter().map(|&upshot| (upshot, 0.0)).collect();
        let mut odds = Self { made, upshots, damage: BTreeMap::new(), cut_off: 0.0 };
        let before = attack.toll(&start);
        let (mut state, mut key, mut cost) = (start.clone(), StateKey::default(), 0);
        let mut under_way = vec![(start, 1.0)];
        while !under_way.is_empty() {
            let mut indices = KeyMap::<usize>::default();
            for (from, weight) in std::mem::take(&mut under_way) {
                let mut paths = Paths::no_less_likely_than(LEAST_PATH / weight);
                loop {
                    state.clone_from(&from);
                    let step = attack.step(&mut state, &mut paths)?;
                    if let Step::GoesOn = step {
                        key.rewrite(|key| attack.identify(&state, key));
                    }
                    // The last key is a guide to the size of a state.
                    let (share, cost_of_path) = (weight * paths.share(), COST_OF_A_PATH + key.bytes() as u64);
                    cost += cost_of_path + attack.work(&state) - attack.work(&from);
                    match step {
                        Step::Over(landing) => odds.add(landing, before, attack.toll(&state), share),
                        Step::GoesOn if let Some(index) = indices.get(&key) => under_way[index].1 += share,
                        Step::GoesOn => {
                            indices.insert(&key, under_way.len());
                            under_way.push((state.clone(), share));
                            cost += PATHS_A_STATE * cost_of_path;
                        }
                    }
                    if paths.met_untabulated_dice() {
                        return Err(too_costly("some of its dice have too many results to list"));
                    } else if cost > BUDGET {
                        return Err(too_costly(TOO_MANY_WAYS));
                    } else if !paths.advance() {
                        break;
                    }
                }
            }
            under_way.retain(|&(_, weight)| weight >= LEAST_PATH);
        }
        odds.cut_off = (1.0 - odds.damage.values().sum::<f64>()).abs() + ROUNDING;
        if odds.cut_off > MOST_CUT_OFF { Err(too_costly(TOO_MANY_WAYS)) } else { Ok(odds) }
    }

    fn add(&mut self, landing: Option<Upshot>, before: Toll, after: Toll, share: f64) {
        let damage = after.damage - before.damage;
        if share > 0.0 {
            *self.damage.entry(damage).or_default() += share;
        }
        for (upshot, sum) in &mut self.upshots {
            let has_come = match upshot {
                Upshot::ShieldBroken => after.broken_shields > before.broken_shields,
                Upshot::Hurt => damage > 0,
                Upshot::Out => after.out > before.out,
                _ => landing == Some(*upshot),
            };
            *sum += share * f64::from(has_come);
        }
    }
}

fn too_costly(reason: &str) -> Refusal {
    let hint = "use fewer dice, or turn off a house rule or ability that rolls many; `run` samples whole fights";
    Diagnostic::new(format!("no exact odds for this attack: {reason}")).hint(hint).into()
}

impl StateKey {
    /// Adds every field of a value.
    pub(crate) fn push_fields(&mut self, value: &impl Hash) {
        value.hash(&mut Fields(self));
    }

    /// Adds a script's value, which may be a fraction.
    pub(crate) fn push_real(&mut self, value: f64) {
        self.push(if f64::from(value as i32) == value { value as i64 } else { value.to_bits() as i64 });
    }
}

/// Keeps all that it is given, where a real hasher could take two states for one.
struct Fields<'a>(&'a mut StateKey);

impl Hasher for Fields<'_> {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for field in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..field.len()].copy_from_slice(field);
            self.0.push(i64::from_le_bytes(word));
        }
    }

    fn finish(&self) -> u64 {
        unreachable!("`Hash` only writes")
    }
}
