//! Guns and missiles.

use super::fight::Fight;
use super::hits::{Shot, ToHit};
use super::manoeuvres::{EVASION, Manoeuvre, is_at_least};
use super::setup::{Missile, Setup, Weapon};
use super::ship_set::ShipId;
use super::state::State;
use super::story::Event;
use crate::chance::{Chance, Folded, Watcher};
use crate::rules::quantity::Damage;
use strum::{VariantArray, VariantNames};

const DRIFTING_TARGET: i64 = 4;
const MISSILE_SLOWER_THAN_TARGET: i64 = -4;
const MISSILE_UNDER_TWICE_AS_FAST: i64 = -2;
/// A weapon has a table against each design for each range, each course of the target, and its shield up or down.
pub(crate) const CASES_PER_SHOT: usize = Range::BY_STEPS_CLOSER.len() * CASES_PER_RANGE;
pub(crate) const CASES_PER_RANGE: usize = Course::VARIANTS.len() * 2;

#[derive(Clone, Copy, Debug, PartialEq, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Range {
    Long,
    Short,
    PointBlank,
}

impl Range {
    /// A tail is one step closer, and so is an attack run.
    pub const BY_STEPS_CLOSER: [Self; 3] = [Self::Long, Self::Short, Self::PointBlank];

    fn difficulty(self) -> i64 {
        match self {
            Self::Long => 15,
            Self::Short => 9,
            Self::PointBlank => 5,
        }
    }
}

/// A weapon that has been fired.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attack {
    pub shooter: ShipId,
    /// An index in [`Setup::weapons`].
    pub weapon: usize,
    pub target: ShipId,
    /// When it was fired.
    pub range: Range,
}

/// All that a shot needs to know of its target's declaration.
#[derive(Clone, Copy, PartialEq, VariantArray)]
pub(crate) enum Course {
    Steady,
    Evading,
    BreakingOff,
    Drifting,
}

impl Course {
    /// The index of a shot's case, under [`CASES_PER_SHOT`].
    #[inline(always)]
    pub fn case(self, range: Range, has_shield: bool) -> usize {
        range as usize * CASES_PER_RANGE + self as usize * 2 + usize::from(has_shield)
    }

    #[inline(always)]
    pub fn of(declared: Manoeuvre) -> Self {
        use Manoeuvre::*;
        match declared {
            Evade => Self::Evading,
            BreakOff => Self::BreakingOff,
            Drift => Self::Drifting,
            Tail | AttackRun | Reverse | Ram | Hold | Undeclared | Action => Self::Steady,
        }
    }
}

impl<const WORDS: usize> Fight<WORDS> {
    /// Each of `mounts` fires once, in order, if it still can.
    #[inline(always)]
    pub fn fire(
        &self,
        state: &mut State<WORDS>,
        me: ShipId,
        mut mounts: u64,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) {
        let design = self.design(me);
        let ship = &state[me];
        let is_fixed = mounts & design.fixed != 0;
        let is_manned = state.in_fight.has(me) & (!is_fixed | (ship.wounds_left > 0));
        // Fixed weapons cannot bear on a tailer.
        let allowed = |state: &State<WORDS>| {
            self.foes(state, me) - std::hint::select_unpredictable(is_fixed, state[me].tailers, Default::default())
        };
        let can_fire = is_manned & allowed(state).has_any();
        mounts &= (ship.working & ship.loaded & ship.may_fire) * u64::from(can_fire);
        while mounts != 0 {
            let index = mounts.trailing_zeros() as usize;
            let allowed = allowed(state);
            mounts &= mounts - 1;
            let target = Some(state[me].target).filter(|&target| allowed.has(target));
            let Some(target) = target.or_else(|| state.weakest(allowed).by_lot(chance)) else { return };

            let ammo = &mut state.ammo[state.ships[me.index()].first_ammo as usize + index];
            *ammo -= 1;
            state.ships[me.index()].loaded &= !(u64::from(*ammo == 0) << index);
            let weapon = design.mounts[index].weapon;
            let range = self.range(state, me, target);
            let is_delayed = (design.missiles >> index & 1 == 1) & (range != Range::PointBlank);
            watcher.see(Event::Fires { ship: me, weapon, target, range, is_delayed });
            let attack = Attack { shooter: me, weapon, target, range };
            if is_delayed {
                state.missiles.push(attack);
                state[target].missiles_inbound += 1;
            } else {
                self.shoot(state, attack, chance, watcher);
                // A script may have taken the ship out.
                mounts *= u64::from(state.in_fight.has(me));
            }
        }
    }

    #[inline(always)]
    fn range(&self, state: &State<WORDS>, me: ShipId, target: ShipId) -> Range {
        let is_closer = (state[target].run_by & self.relations[me.index()].helped_by).has_any();
        Range::BY_STEPS_CLOSER[usize::from(state.is_short_range(me, target)) + usize::from(is_closer)]
    }

    #[inline(always)]
    pub fn missiles_arrive(
        &self,
        state: &mut State<WORDS>,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) {
        for index in 0..state.missiles.len() {
            let attack @ Attack { weapon, target, .. } = state.missiles[index];
            state[target].missiles_inbound -= 1;
            if state.in_fight.has(target) {
                watcher.see(Event::Arrives { weapon, target, is_lost: false });
                self.shoot(state, attack, chance, watcher);
            } else if state.scripted.machine.halt().is_none() {
                watcher.see(Event::Arrives { weapon, target, is_lost: true });
            }
        }
        state.missiles.clear();
    }

    #[inline(always)]
    pub(super) fn shoot(
        &self,
        state: &mut State<WORDS>,
        attack: Attack,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) {
        if let Some(mut play) = self.scripted(state, chance, watcher) {
            return play.shoot(attack);
        }
        let hull = self.resolve_shot(state, attack, chance, watcher);
        self.take_hit(state, attack.target, hull, chance, watcher);
    }

    /// Gives the hull damage.
    #[inline(always)]
    pub(super) fn resolve_shot(
        &self,
        state: &State<WORDS>,
        attack: Attack,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> Damage {
        let target = &state[attack.target];
        let case = Course::of(target.declared).case(attack.range, target.has_shield);
        let table = self.setup.shot_table(attack.weapon, self.relations[attack.target.index()].design, case);
        chance.resolve(table, || self.shot(state, attack), watcher)
    }

    pub(super) fn shot(&self, state: &State<WORDS>, Attack { weapon, target, range, .. }: Attack) -> Shot<'_> {
        let design = self.relations[target.index()].design;
        self.setup.shot(weapon, design, range, Course::of(state[target].declared), state[target].has_shield)
    }
}

impl Setup {
    #[inline(always)]
    pub fn shot_table(&self, weapon: usize, design: usize, case: usize) -> &Folded<Damage> {
        self.shots.case((weapon * self.designs.len() + design) * CASES_PER_SHOT + case)
    }

    pub fn shot(&self, weapon: usize, design: usize, range: Range, course: Course, has_shield: bool) -> Shot<'_> {
        let weapon = &self.weapons[weapon];
        let design = &self.designs[design];
        let to_hit = match weapon.missile {
            Some(missile) => to_hit_with_missile(weapon, missile, course, design.speed),
            None => Some(to_hit_with_gun(weapon, range, course)),
        };
        Shot {
            to_hit: to_hit.map(|to_hit| (&self.options.check, to_hit)),
            damage: &weapon.damage,
            protection: self.protection(design, has_shield, weapon.scale),
        }
    }
}

fn to_hit_with_gun(weapon: &Weapon, range: Range, course: Course) -> ToHit {
    let modifier = match course {
        Course::Evading => -EVASION,
        Course::Drifting => DRIFTING_TARGET,
        Course::Steady | Course::BreakingOff => 0,
    };
    ToHit::Roll { bonus: weapon.gunnery + modifier, difficulty: range.difficulty() }
}

/// `None` for a hit without a roll.
fn to_hit_with_missile(weapon: &Weapon, missile: Missile, course: Course, target_speed: f64) -> Option<ToHit> {
    let is_slower = missile.speed < target_speed;
    let pace = match course {
        Course::Drifting => return None,
        Course::Evading | Course::BreakingOff if is_slower => return Some(ToHit::Outrun),
        _ if is_slower => MISSILE_SLOWER_THAN_TARGET,
        _ if !is_at_least(missile.speed, 2.0, target_speed) => MISSILE_UNDER_TWICE_AS_FAST,
        _ => 0,
    };
    Some(ToHit::Roll {
        bonus: weapon.gunnery + pace - EVASION * i64::from(course == Course::Evading),
        difficulty: missile.difficulty,
    })
}
