//! What scripts need to know of fighters and weapons, beyond what the plain fight keeps.

use super::vocabulary::Hooks;
use crate::chance::Chance;
use crate::dice::Dice;
use crate::rules::melee::ability_scores::ScoreBonuses;
use crate::rules::melee::actions::Action;
use crate::rules::melee::attack::{D20P, Shield, Swing};
use crate::rules::melee::gear::{self, Armour, Stance};
use crate::rules::melee::state::FighterId;
use crate::rules::melee::tactics::Tactic;
use crate::rules::quantity::Seconds;
use crate::scenario::Node;
use std::sync::OnceLock;

/// Of the penetrating dice for attack and defence.
pub(super) const USUAL_SIDES: i64 = 20;
const MOST_SIDES: i64 = 100;

pub(crate) struct UnitFigures {
    pub first_member: FighterId,
    /// The events that it has triggers on.
    pub hears: Hooks,
    /// One for each of the plain fighter's.
    pub tactics: Vec<TacticFigures>,
    /// An index into `[weapons]`.
    pub first_weapon: u32,
    pub(super) scores: ScoreBonuses,
    pub(super) armour: Armour,
    pub shield: Option<Shield>,
    /// The bonuses of an attack with no stance.
    pub attack: i64,
    pub damage_bonus: i64,
    pub wins_ties: bool,
    /// The seconds that are added to a weapon's speed, with no stance.
    pub slowness: i64,
    /// From 1 for the smallest.
    pub size_number: i64,
}

pub(crate) struct TacticFigures {
    pub plain: Tactic,
    pub script: TacticScript,
    /// Whether a `when` of [`TacticScript::BuiltIn`] does.
    pub reads_target: bool,
    pub attack: Option<AttackFigures>,
    pub time: Time,
    pub(super) stance: Stance<'static>,
}

impl TacticFigures {
    /// Its index in `[actions]`, if it takes one of those.
    #[inline(always)]
    pub fn action(&self) -> Option<usize> {
        if let TacticScript::Action { action, .. } = self.script { Some(action) } else { None }
    }

    /// See [`Play::is_possible`](super::Play::is_possible).
    #[inline(always)]
    pub fn is_always_possible(&self) -> bool {
        self.plain.weapon_turn.is_none() && !self.is_shout()
    }

    #[inline(always)]
    pub fn is_shout(&self) -> bool {
        self.plain.action == Action::Shout
    }

    #[inline(always)]
    pub fn is_melee_attack(&self) -> bool {
        self.attack.as_ref().is_some_and(|attack| !attack.is_missile)
    }
}

/// How long a turn takes.
#[derive(Clone, Copy)]
pub(crate) enum Time {
    Fixed(Seconds),
    /// The index of a declared expression.
    Expression(usize),
}

/// The attacker's side of an attack.
pub(crate) struct AttackFigures {
    /// An index into `[weapons]`.
    pub weapon: u32,
    pub attack_bonus: i64,
    pub damage_bonus: i64,
    pub dice: BlowDice,
    pub is_missile: bool,
    pub is_jab: bool,
    pub wins_ties: bool,
}

/// The parts of a tactic that only the scripts can work out.
#[derive(Clone, Copy)]
pub(crate) enum TacticScript {
    /// Both are indices of declared expressions.
    BuiltIn { when: Option<usize>, target: Option<usize> },
    /// `choice` is an index among all the tactics that take one of `[actions]`.
    Action { action: usize, choice: usize },
}

pub(super) struct WeaponFigures {
    pub id: String,
    pub dice: BlowDice,
    pub speed: i64,
    pub is_missile: bool,
    pub ranges: Vec<i64>,
}

/// Indices into a [`DiceList`].
#[derive(Clone, Copy, Default)]
pub(crate) struct BlowDice {
    pub full: u32,
    pub on_shield: u32,
}

/// All the dice that a blow can have. A script holds one as its index.
pub(super) struct DiceList {
    pub all: Vec<Dice>,
    /// One for each of the plain fight's swings.
    pub of_swings: Vec<BlowDice>,
    /// The defence of the helpless.
    pub helpless: Dice,
    usual_chain: Dice,
}

impl DiceList {
    /// A missile's blow on a shield. Before it, at 0, are the dice of a miss.
    const ONE: u32 = 1;

    pub fn new(swings: &[Swing], helpless: Dice) -> Self {
        let mut list = Self {
            all: vec![Dice::constant(0), Dice::constant(1)],
            of_swings: Vec::new(),
            helpless,
            usual_chain: D20P.clone(),
        };
        for swing in swings {
            let dice = list.add([swing.dice.clone(), swing.shield_dice.clone()], swing.is_missile);
            list.of_swings.push(dice);
        }
        list
    }

    /// The total of a penetrating die, and its first face.
    #[inline(always)]
    pub fn roll_chain(&self, sides: i64, chance: &mut impl Chance) -> (i64, i64) {
        let (dice, sides) = if sides == USUAL_SIDES { (&self.usual_chain, sides) } else { unusual_chain(sides) };
        let total = chance.roll(dice);
        // Only the highest face goes on, and what follows it is never below 0.
        (total, total.min(sides))
    }

    fn add(&mut self, dice: [Dice; 2], is_missile: bool) -> BlowDice {
        let full = self.all.len() as u32;
        self.all.extend(dice);
        BlowDice { full, on_shield: if is_missile { Self::ONE } else { full + 1 } }
    }
}

/// Also gives the sides that it has.
#[cold]
fn unusual_chain(sides: i64) -> (&'static Dice, i64) {
    static DICE: [OnceLock<Dice>; MOST_SIDES as usize + 1] = [const { OnceLock::new() }; _];
    let sides = sides.clamp(2, MOST_SIDES);
    (DICE[sides as usize].get_or_init(|| Dice::known(&format!("d{sides}p"))), sides)
}

impl std::ops::Index<usize> for DiceList {
    type Output = Dice;

    #[inline(always)]
    fn index(&self, index: usize) -> &Dice {
        &self.all[index]
    }
}

impl WeaponFigures {
    pub fn of(id: &str, weapon: &Node, dice: &mut DiceList) -> Self {
        let is_missile = weapon["missile"].flag();
        Self {
            id: id.to_owned(),
            dice: dice.add(gear::dice_of(weapon), is_missile),
            speed: weapon["speed"].whole(),
            is_missile,
            ranges: weapon["ranges"].items().iter().map(Node::whole).collect(),
        }
    }
}
