//! All that changes in a melee.

use super::marks::FLED;
use super::targeting::Searches;
use crate::engine::Marks;
use crate::rules::quantity::{Damage, Seconds};

pub(crate) const NEVER: Seconds = Seconds(i32::MAX);

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub(crate) struct FighterId(pub u16);

impl FighterId {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl<T> std::ops::Index<FighterId> for [T] {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: FighterId) -> &T {
        &self[id.index()]
    }
}

impl<T> std::ops::IndexMut<FighterId> for [T] {
    #[inline(always)]
    fn index_mut(&mut self, id: FighterId) -> &mut T {
        &mut self[id.index()]
    }
}

/// How one fighter stands in one fight.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Combatant {
    pub hp: Damage,
    pub max_hp: Damage,
    /// The hit points that are missing, but are no damage of this fight.
    pub old_wounds: Damage,
    /// The most damage from one hit that forces no trauma check.
    pub bearable_damage: Damage,
    /// The second of the first action, before which the fighter is surprised.
    pub alert_at: Seconds,
    /// The second in which trauma ends.
    pub recovers_at: Seconds,
    /// The second in which one whom a script has knocked down is up again.
    pub gets_up_at: Seconds,
    pub felled_at: Seconds,
    pub side: u16,
    pub stance: u32,
    /// A place in the fighter's list of weapons.
    pub weapon_turn: u8,
    /// In a formation: the target of their last action, if that was a melee attack.
    pub engages: Option<FighterId>,
    pub has_shield: bool,
    /// They have been followed through dying already, so the end of the fight leaves them as they are.
    pub is_past_dying: bool,
    pub marks: Marks,
}

impl Combatant {
    /// What they have taken in this fight.
    #[inline(always)]
    pub(super) fn damage(&self) -> Damage {
        self.max_hp - self.hp - self.old_wounds
    }

    #[inline(always)]
    pub fn is_in_fight(&self) -> bool {
        !self.marks.has(Marks::OUT | FLED)
    }

    /// Returns whether they were in the fight. One who flees and is put out has not fled.
    #[inline(always)]
    pub(super) fn drop_out(&mut self, why: Marks, now: Seconds) -> bool {
        let was_in_fight = self.is_in_fight();
        self.marks = self.marks.without(FLED) | why;
        if was_in_fight {
            self.felled_at = now;
        }
        was_in_fight
    }
}

/// How everyone stands at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub now: Seconds,
    /// Nobody is surprised from this second on.
    pub all_alert_at: Seconds,
    pub combatants: &'a [Combatant],
}

impl Field<'_> {
    /// How many on a side are in the fight and still surprised.
    pub fn surprised_on(self, side: usize) -> usize {
        if self.now >= self.all_alert_at {
            return 0;
        }
        let allies = self.combatants.iter().filter(|ally| usize::from(ally.side) == side && ally.is_in_fight());
        allies.filter(|ally| ally.alert_at > self.now).count()
    }
}

/// An action of this second, chosen from the state at its start.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Choice {
    pub actor: FighterId,
    /// An index among the actor's tactics.
    pub tactic: u32,
    pub target: FighterId,
    /// The index of the target's guard at the start of the second.
    pub guard: u32,
}

#[derive(Default)]
pub(crate) struct State {
    pub now: Seconds,
    pub combatants: Vec<Combatant>,
    /// The second of each fighter's next action. It is apart from the rest so that the clock is quick to search.
    pub due: Vec<Seconds>,
    /// How many are in the fight on each side.
    pub standing: Vec<u16>,
    pub all_standing: u16,
    pub sides_standing: u16,
    pub all_alert_at: Seconds,
    /// The first `actors_due` of these act in the coming second.
    pub actors: Vec<FighterId>,
    pub actors_due: usize,
    /// The attacks of this second that have yet to land, the next one last.
    pub pending_attacks: Vec<Choice>,
    /// Who must make a trauma check before anything else happens.
    pub in_pain: Option<FighterId>,
    /// Working space, of no meaning between steps.
    pub searches: Option<Box<Searches>>,
}

/// Exact odds copy a state for every path, so a copy reuses its allocations.
impl Clone for State {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        let Self {
            now,
            combatants,
            due,
            standing,
            all_standing,
            sides_standing,
            all_alert_at,
            actors,
            actors_due,
            pending_attacks,
            in_pain,
            searches: _,
        } = other;
        self.now = *now;
        self.combatants.clone_from(combatants);
        self.due.clone_from(due);
        self.standing.clone_from(standing);
        self.all_standing = *all_standing;
        self.sides_standing = *sides_standing;
        self.all_alert_at = *all_alert_at;
        self.actors.clone_from(actors);
        self.actors_due = *actors_due;
        self.pending_attacks.clone_from(pending_attacks);
        self.in_pain = *in_pain;
    }
}

impl State {
    /// Makes it ready for a new fight, to which this many `fighters` must then be added.
    #[inline(always)]
    pub(super) fn reset(&mut self, fighters: usize, sides: usize) {
        self.now = Seconds(0);
        self.combatants.clear();
        self.due.clear();
        self.standing.clear();
        self.standing.resize(sides, 0);
        self.all_standing = fighters as u16;
        self.sides_standing = sides as u16;
        self.all_alert_at = Seconds(0);
        self.actors.resize(fighters, FighterId(0));
        self.pending_attacks.clear();
        self.in_pain = None;
    }

    #[inline(always)]
    pub(super) fn add(&mut self, combatant: Combatant) {
        self.combatants.push(combatant);
        self.due.push(combatant.alert_at);
        self.standing[usize::from(combatant.side)] += 1;
        self.all_alert_at = self.all_alert_at.max(combatant.alert_at);
    }

    /// Takes a fighter out of the fight, if they are still in it.
    pub(super) fn remove(&mut self, id: FighterId, why: Marks) {
        if self.combatants[id.index()].drop_out(why, self.now) {
            let side = usize::from(self[id].side);
            self.due[id.index()] = NEVER;
            self.standing[side] -= 1;
            self.all_standing -= 1;
            self.sides_standing -= u16::from(self.standing[side] == 0);
        }
    }

    pub(super) fn is_decided(&self) -> bool {
        self.sides_standing < 2
    }

    #[inline(always)]
    pub(super) fn field(&self) -> Field<'_> {
        Field { now: self.now, all_alert_at: self.all_alert_at, combatants: &self.combatants }
    }
}

impl std::ops::Index<FighterId> for State {
    type Output = Combatant;

    #[inline(always)]
    fn index(&self, id: FighterId) -> &Combatant {
        &self.combatants[id.index()]
    }
}

impl std::ops::IndexMut<FighterId> for State {
    #[inline(always)]
    fn index_mut(&mut self, id: FighterId) -> &mut Combatant {
        &mut self.combatants[id.index()]
    }
}
