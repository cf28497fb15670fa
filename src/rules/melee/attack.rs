//! One attack, from the two d20p to the damage that comes through.

use super::story::Event;
use crate::chance::{Chance, Rule, Watcher};
use crate::dice::Dice;
use crate::rules::quantity::Damage;
use std::hint::select_unpredictable;
use std::sync::LazyLock;
use strum::{EnumString, FromRepr, VariantNames};

pub(super) static D20P: LazyLock<Dice> = LazyLock::new(|| Dice::known("d20p"));
pub(super) static D20P_AGAINST_D20P: LazyLock<Dice> = LazyLock::new(|| D20P.against(&D20P));

pub(super) const DEFENCE_WITH_NO_SHIELD: i64 = -4;
/// A defender who wins by more than this is missed altogether.
const WIDEST_SHIELD_HIT: i64 = 9;
/// The defender's bonus against breakage for each of the first three `breaks_at`.
const BREAKAGE_BONUSES: [i64; 3] = [6, 0, -6];

#[derive(Clone, Copy, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Talent {
    /// Wins tied attacks, unless the defender has it too.
    OneUpsmanship,
}

/// The attacker's side of an attack: a fighter, an action and a stance.
#[derive(Clone)]
pub(crate) struct Swing {
    pub attack: i64,
    pub dice: Dice,
    pub shield_dice: Dice,
    pub damage_bonus: i64,
    pub is_missile: bool,
    /// It reaches past the front rank.
    pub is_long: bool,
    pub wins_ties: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Shield {
    pub defence: i64,
    pub dr: Damage,
    pub breaks_at: Option<[Damage; 4]>,
}

/// The defender's side of an attack.
#[derive(Clone)]
pub(crate) struct Guard {
    /// For a helpless defender: the attacker's d20p against their defence dice.
    pub helpless: Option<Dice>,
    pub defence: i64,
    pub shield: Option<Shield>,
    pub dr: Damage,
    pub wins_ties: bool,
}

impl Guard {
    /// What is added to the defence dice.
    #[inline(always)]
    pub(super) fn bonus_against(&self, is_missile: bool) -> i64 {
        match self.shield {
            _ if self.helpless.is_some() && is_missile => 0,
            _ if self.helpless.is_some() => self.defence,
            _ if is_missile => self.shield.map_or(0, |shield| shield.defence),
            Some(shield) => self.defence + shield.defence,
            None => self.defence + DEFENCE_WITH_NO_SHIELD,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, FromRepr)]
pub(crate) enum Landing {
    FullHit,
    ShieldHit,
    Miss,
}

/// All that an attack does to its target. A miss is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Hit {
    /// It comes first so that hits sort by it, which exact odds rely on.
    pub damage: Damage,
    pub breaks_shield: bool,
}

pub(crate) struct Attack<'a> {
    pub swing: &'a Swing,
    pub guard: &'a Guard,
}

impl Rule for Attack<'_> {
    type Outcome = Hit;
    type Event = Event;

    fn play(&self, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) -> Hit {
        let Self { swing, guard } = self;
        let attack = swing.attack;
        let defence = guard.bonus_against(swing.is_missile);
        let dice = guard.helpless.as_ref().unwrap_or_else(|| &D20P_AGAINST_D20P);
        let landing = chance.judge(dice, |margin| guard.landing(margin + attack - defence, swing.wins_ties));
        watcher.see(Event::Contest { attack, defence, landing });

        let mut roll_blow = |dice| Damage((chance.roll(dice) + swing.damage_bonus).max(1));
        let (blow, shield) = match landing {
            Landing::Miss => return Hit::default(),
            Landing::FullHit => (roll_blow(&swing.dice), None),
            Landing::ShieldHit if swing.is_missile => (Damage(1), guard.shield),
            Landing::ShieldHit => (roll_blow(&swing.shield_dice), guard.shield),
        };
        let reduction = guard.dr + shield.map_or(Damage::NONE, |shield| shield.dr);
        let damage = blow.reduced_by(reduction);
        watcher.see(Event::Blow { blow, bonus: swing.damage_bonus, reduction, damage });
        Hit { damage, breaks_shield: shield.is_some_and(|shield| shield.breaks(blow, chance, watcher)) }
    }
}

impl Guard {
    /// `margin` is by how much the attack beats the defence.
    #[inline(always)]
    pub(super) fn landing(&self, margin: i64, attacker_wins_ties: bool) -> Landing {
        // Dice cannot be predicted, so there are no branches.
        let wins_ties = attacker_wins_ties & !self.wins_ties;
        let blocks = self.shield.is_some() & self.helpless.is_none() & (-margin <= WIDEST_SHIELD_HIT);
        let otherwise = select_unpredictable(blocks, Landing::ShieldHit, Landing::Miss);
        select_unpredictable(margin + i64::from(wins_ties) > 0, Landing::FullHit, otherwise)
    }
}

impl Shield {
    pub(super) fn breaks(&self, blow: Damage, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) -> bool {
        let Some(highest_reached) = self.breaks_at.and_then(|at| at.iter().rposition(|&at| blow >= at)) else {
            return false;
        };
        let bonus = BREAKAGE_BONUSES.get(highest_reached).copied();
        let breaks = bonus.is_none_or(|bonus| chance.judge(&D20P_AGAINST_D20P, |margin| margin + bonus <= 0));
        watcher.see(Event::Breakage { bonus, breaks });
        breaks
    }
}
