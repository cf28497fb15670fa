//! All that changes in a melee with scripts.

use super::ScriptedFight;
use super::second::Turn;
use crate::chance::Detail;
use crate::engine::{Marks, StateKey};
use crate::rules::melee::marks::{DEAD, FLED};
use crate::rules::melee::state::{self as plain, Combatant, FighterId, NEVER};
use crate::rules::quantity::{Damage, Seconds};
use crate::script::{Machine, Status};

#[derive(Default)]
pub(crate) struct State {
    /// One who waits to arrive is marked as fled here. Its `due` is not used: see [`Self::next_action`].
    pub(super) plain: plain::State,
    pub(super) machine: Machine,
    extras: Vec<Extra>,
    /// For each pair of fighters: whether one has made a melee attack on the other.
    meetings: Vec<bool>,
    /// How often anyone has turned to a new foe in melee.
    pub(super) engagements: u32,
    /// They are left out of the odds of one attack.
    pub(super) allows_free_attacks: bool,
    /// Working space, of no meaning between steps.
    pub(super) turns: Vec<Turn>,
}

/// The odds of one attack copy a state for every path, so a copy reuses its allocations.
impl Clone for State {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Self) {
        let Self { plain, machine, extras, meetings, engagements, allows_free_attacks, turns: _ } = other;
        self.plain.clone_from(plain);
        self.machine.clone_from(machine);
        self.extras.clone_from(extras);
        self.meetings.clone_from(meetings);
        (self.engagements, self.allows_free_attacks) = (*engagements, *allows_free_attacks);
    }
}

/// What a fighter has besides their [`Combatant`].
#[derive(Clone, Copy, Default, Hash)]
pub(crate) struct Extra {
    pub is_waiting: bool,
    /// They bring their hit points from an earlier encounter.
    pub is_returning: bool,
    /// The second of their next action, unless they are down then.
    pub ready_at: Seconds,
    pub helpless_since: Seconds,
    /// As the turns of this second began, for the attacks that are chosen in it.
    pub was_helpless: bool,
    pub had_shield: bool,
    /// An index among their tactics.
    pub last_tactic: Option<usize>,
    pub last_target: Option<FighterId>,
    /// The one in hand: an index into `[weapons]`.
    pub weapon: usize,
    /// The value of [`State::engagements`] when they turned to their foe.
    pub engagement: u32,
    /// An action whose `finish` is still to run, and its target.
    pub unfinished: Option<(usize, FighterId)>,
    /// The hit points that dying has cost them so far.
    pub bled: Damage,
}

impl ScriptedFight {
    /// Makes the state that of a new fight, in which everyone still waits.
    pub(super) fn reset(&self, state: &mut State, detail: Detail) {
        let count = self.plain.unit_of.len();
        let waiting = |id| Combatant { marks: FLED, ..self.plain.combatant(id, Damage::NONE, Damage::NONE) };
        state.plain.reset(count, self.plain.outline.sides.len());
        state.plain.combatants.extend(self.ids().map(waiting));
        state.plain.due.resize(count, NEVER);
        state.plain.all_standing = 0;
        state.plain.sides_standing = 0;

        let extra = |id| Extra { is_waiting: true, weapon: self.unit(id).first_weapon, ..Extra::default() };
        state.extras.clear();
        state.extras.extend(self.ids().map(extra));
        state.meetings.clear();
        state.meetings.resize(count * count, false);
        state.engagements = 0;
        state.allows_free_attacks = true;
        state.machine.reset(&self.scripts.program, detail);
    }

    /// Shows the scripts how a fighter stands. It must follow each change to their hit points or part in the fight.
    pub(super) fn show(&self, state: &mut State, id: FighterId) {
        let Combatant { hp, max_hp, marks, .. } = state.plain[id];
        let status = match marks {
            _ if state[id].is_waiting => Status::Waiting,
            _ if marks.has(DEAD) || hp < self.plain.fighter(id).constitution.lowest_living_hp() => Status::Dead,
            _ if marks.has(Marks::OUT) => Status::Out,
            _ if marks.has(FLED) => Status::Left,
            _ => Status::InFight,
        };
        state.machine.mirror(id.into(), hp.0, max_hp.0, status);
    }
}

impl State {
    /// Writes all that one attack can change.
    pub(super) fn identify(&self, key: &mut StateKey) {
        key.push_fields(&(&self.plain.combatants, &self.extras));
        self.machine.identify(|value| key.push(value));
    }

    /// For one who is not in the fight.
    pub(super) fn put_in_fight(&mut self, id: FighterId) {
        let plain = &mut self.plain;
        let side = usize::from(plain[id].side);
        plain[id].marks = plain[id].marks.without(Marks::OUT | FLED);
        plain.sides_standing += u16::from(plain.standing[side] == 0);
        plain.standing[side] += 1;
        plain.all_standing += 1;
        plain.all_alert_at = plain.all_alert_at.max(plain[id].alert_at);
        self[id].helpless_since = self.plain.now;
    }

    /// When trauma and being knocked down are both over.
    #[inline(always)]
    pub(super) fn down_until(&self, id: FighterId) -> Seconds {
        self.plain[id].recovers_at.max(self.plain[id].gets_up_at)
    }

    #[inline(always)]
    pub(super) fn next_action(&self, id: FighterId) -> Seconds {
        self[id].ready_at.max(self.down_until(id))
    }

    #[inline(always)]
    pub(super) fn can_act(&self, id: FighterId) -> bool {
        self.plain[id].is_in_fight() && self.plain[id].alert_at.max(self.down_until(id)) <= self.plain.now
    }

    #[inline(always)]
    pub(super) fn is_due(&self, id: FighterId) -> bool {
        self.plain[id].is_in_fight() && self.next_action(id) <= self.plain.now
    }

    #[inline(always)]
    pub(super) fn have_met(&self, one: FighterId, other: FighterId) -> bool {
        self.meetings[self.pair(one, other)]
    }

    #[inline(always)]
    pub(super) fn meet(&mut self, one: FighterId, other: FighterId) {
        let pair = self.pair(one, other);
        self.meetings[pair] = true;
    }

    fn pair(&self, one: FighterId, other: FighterId) -> usize {
        one.index().min(other.index()) * self.extras.len() + one.index().max(other.index())
    }
}

impl std::ops::Index<FighterId> for State {
    type Output = Extra;

    fn index(&self, id: FighterId) -> &Extra {
        &self.extras[id.index()]
    }
}

impl std::ops::IndexMut<FighterId> for State {
    fn index_mut(&mut self, id: FighterId) -> &mut Extra {
        &mut self.extras[id.index()]
    }
}
