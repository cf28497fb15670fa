//! All that changes in a melee with scripts.

use super::turns::Turn;
use crate::engine::StateKey;
use crate::rules::melee::state::{Combatant, Field, FighterId};
use crate::rules::melee::targeting::Searches;
use crate::rules::quantity::{Damage, Seconds};
use crate::script::Machine;

/// That of a fight which is played alone. [`Play`](super::Play) says what each part is.
#[derive(Default)]
pub(crate) struct State {
    pub(super) overall: Overall,
    pub(super) combatants: Vec<Combatant>,
    pub(super) extras: Vec<Extra>,
    pub(super) meetings: Vec<bool>,
    pub(super) machine: Machine,
    // The rest is working space, of no meaning between steps.
    pub(super) turns: Vec<Turn>,
    pub(super) searches: Searches,
}

/// The odds of one attack copy a state for every path, so a copy reuses its allocations.
impl Clone for State {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Self) {
        let Self { overall, combatants, extras, meetings, machine, turns, searches: _ } = other;
        self.overall = *overall;
        self.combatants.clone_from(combatants);
        self.extras.clone_from(extras);
        self.meetings.clone_from(meetings);
        self.machine.clone_from(machine);
        self.turns.resize(turns.len(), Turn::default());
    }
}

impl State {
    pub(super) fn make_room_for(&mut self, fighters: usize) {
        self.combatants.resize(fighters, Combatant::default());
        self.extras.resize(fighters, Extra::default());
        self.meetings.resize(fighters * fighters, false);
        self.turns.resize(fighters, Turn::default());
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        Scene { field: self.overall.field(&self.combatants), extras: &self.extras }
    }

    /// Writes all that one attack can change.
    pub(super) fn identify(&self, key: &mut StateKey) {
        key.push_fields(&(&self.combatants, &self.extras));
        self.machine.identify(|value| key.push(value));
    }
}

/// What belongs to no one fighter.
#[derive(Clone, Copy, Default)]
pub(crate) struct Overall {
    pub now: Seconds,
    pub all_alert_at: Seconds,
    /// Nobody can arrive, act or make a dying check before this second.
    pub next_stir: Seconds,
    pub next_dying_check: Seconds,
    pub next_tick: Seconds,
    /// How often anyone has turned to a new foe in melee.
    pub engagements: u32,
    /// How many have a turn in this second.
    pub turn_count: u16,
    /// They are left out of the odds of one attack.
    pub bars_free_attacks: bool,
}

impl Overall {
    #[inline(always)]
    pub(super) fn field<'a>(&self, combatants: &'a [Combatant]) -> Field<'a> {
        Field { now: self.now, all_alert_at: self.all_alert_at, combatants }
    }
}

/// What a fighter has besides their [`Combatant`].
#[derive(Clone, Copy, Default, Hash)]
pub(crate) struct Extra {
    /// They have yet to arrive, and are marked as fled until then.
    pub is_waiting: bool,
    /// They bring their hit points from an earlier encounter.
    pub is_returning: bool,
    /// The second of their next action, unless they are down then.
    pub ready_at: Seconds,
    pub helpless_since: Seconds,
    /// As the turns of this second began, if triggers can change them while some have yet to choose.
    pub was_helpless: bool,
    pub had_shield: bool,
    /// An index among their tactics.
    pub last_tactic: Option<u32>,
    pub last_target: Option<FighterId>,
    /// The one in hand: an index into `[weapons]`.
    pub weapon: u32,
    /// The value of [`Overall::engagements`] when they turned to their foe.
    pub engagement: u32,
    /// An action whose `finish` is still to run, and its target.
    pub unfinished: Option<(u32, FighterId)>,
    /// The hit points that dying has cost them so far.
    pub bled: Damage,
}

/// When trauma and being knocked down are both over.
#[inline(always)]
pub(super) fn down_until(fighter: &Combatant) -> Seconds {
    fighter.recovers_at.max(fighter.gets_up_at)
}

#[inline(always)]
pub(super) fn next_action(fighter: &Combatant, extra: &Extra) -> Seconds {
    extra.ready_at.max(down_until(fighter))
}

/// A fight to look at.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub field: Field<'a>,
    pub extras: &'a [Extra],
}

impl Scene<'_> {
    #[inline(always)]
    pub fn can_act(self, id: FighterId) -> bool {
        let fighter = &self.field.combatants[id];
        fighter.is_in_fight() && fighter.alert_at.max(down_until(fighter)) <= self.field.now
    }
}
