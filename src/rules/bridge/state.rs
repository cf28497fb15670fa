//! All that changes in a bridge fight.

use super::harm::Harm;
use super::rolls::{Cache, ExchangeId};
use super::scripts::Scripted;
use crate::engine::{Marks, Next, StateKey};
use crate::rules::quantity::Damage;
use strum::{EnumString, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Ending {
    Destroyed,
    Manoeuvre,
    Mutual,
    CrewDown,
    Evacuated,
    Escaped,
    Timeout,
}

/// How a manoeuvre that succeeds ends the fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Ends {
    #[default]
    None,
    Win,
    Draw,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    #[default]
    /// Circumstances are read, and the enemy chooses.
    Opening,
    /// Both sides roll, the crew spends its points, and damage lands.
    Exchange,
    /// Only with scripts, which play all of the above as one step: `round_end`, and the check of the ending.
    Closing,
    Over(Ending),
}

impl Phase {
    /// What follows a step that leads to it.
    #[inline(always)]
    pub fn next(self) -> Next {
        match self {
            Self::Exchange | Self::Closing => Next::Step,
            Self::Opening => Next::Wait(1),
            Self::Over(_) => Next::Finish,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Member {
    pub harm: Harm,
    pub damage: Damage,
    pub marks: Marks,
    /// For one who has left or is out: the record of their harm. Under `sum` it includes a felling hit.
    pub last_record: u64,
    /// By a script's `kill`. Nothing heals them.
    pub is_dead: bool,
    /// Whether a script's `hurt` has given them a penalty die for the next round.
    pub will_be_bruised: bool,
}

impl Member {
    #[inline]
    pub fn is_active(&self) -> bool {
        self.marks == Marks::NONE
    }

    /// That of their harm, whether or not they are active.
    #[inline]
    pub fn record(&self) -> u64 {
        if self.is_active() { self.harm.record } else { self.last_record }
    }

    #[inline]
    pub fn lasting_harm(&self) -> Harm {
        Harm { record: self.record(), is_bruised: false }
    }

    pub fn set_record(&mut self, record: u64) {
        (self.harm.record, self.last_record) = if self.is_active() { (record, 0) } else { (0, record) };
    }

    /// Harm no longer matters to one who has left. Clearing it lets exact odds merge more states.
    pub fn leave(&mut self, how: Marks) {
        self.marks = how;
        self.last_record = self.harm.record;
        self.harm = Harm::default();
    }

    /// For one who left, or was out.
    pub fn come_back(&mut self) {
        let record = self.record();
        self.marks = Marks::NONE;
        self.set_record(record);
    }
}

/// The round, the enemy and the pool: all of the state that is not kept for each member.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Battle {
    pub round: u32,
    pub phase: Phase,
    pub enemy_hp: Damage,
    /// Points put towards a manoeuvre or a chase, less what the enemy has gained by fleeing.
    pub pool: i64,
    pub is_fleeing: bool,
    pub is_caught: bool,
    /// By a script's `leave`, and by its `kill`.
    pub has_enemy_left: bool,
    pub is_enemy_dead: bool,
    /// Whether the last member to stop being active was put out. It is read only while nobody is active.
    pub has_last_fallen: bool,
    /// From manoeuvres, on all later Attack rolls.
    pub attack_change: i64,
    /// How many more attack points the enemy's shield soaks up in this round. Below 0 it is a weakness, which
    /// adds that much to the round's first attack.
    pub shield_left: i64,
    /// Set by a manoeuvre that ends the fight.
    pub ends: Ends,
    pub manoeuvre_tries: u64,
    /// The least among the active members. It follows from `crew`, and is kept because tactics read it often.
    pub least_health: Damage,
    /// The rolls to come, if they are one draw. It follows from the rest, and is kept to save working it out again.
    pub exchange: Option<ExchangeId>,
}

impl Battle {
    /// Its part of [`State::write_key`].
    #[inline(always)]
    pub fn write_key(&self, settled: u32, key: &mut StateKey) {
        // With no `..`, a new field cannot be left out of the key by mistake.
        let Battle {
            round,
            phase,
            enemy_hp,
            pool,
            is_fleeing,
            is_caught,
            has_enemy_left: _,
            is_enemy_dead: _,
            has_last_fallen: _,
            attack_change,
            shield_left,
            ends,
            manoeuvre_tries: _,
            least_health: _,
            exchange: _,
        } = *self;
        key.push(
            u8::from(phase == Phase::Exchange)
                | u8::from(is_fleeing) << 1
                | u8::from(is_caught) << 2
                | (ends as u8) << 3,
        );
        [round.min(settled).into(), enemy_hp.0, pool, attack_change, shield_left]
            .into_iter()
            .for_each(|part| key.push(part));
    }
}

#[derive(Default)]
pub(crate) struct State {
    pub battle: Battle,
    pub crew: Vec<Member>,
    /// The indices of those that apply in this round.
    pub circumstances: Vec<usize>,
    /// In a fight with scripts.
    pub scripted: Option<Box<Scripted>>,
    /// No part of the fight.
    pub cache: Cache,
}

/// The cache is not copied, and `clone_from` allocates nothing.
impl Clone for State {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    #[inline(always)]
    fn clone_from(&mut self, other: &Self) {
        self.battle = other.battle;
        self.crew.clone_from(&other.crew);
        self.scripted.clone_from(&other.scripted);
        self.circumstances.clear();
        if !other.circumstances.is_empty() {
            self.circumstances.extend(&other.circumstances);
        }
    }
}

impl State {
    pub fn active(&self) -> impl Iterator<Item = (usize, &Member)> + Clone {
        self.crew.iter().enumerate().filter(|(_, member)| member.is_active())
    }

    #[inline(always)]
    pub fn scripted(&mut self) -> &mut Scripted {
        self.scripted.get_or_insert_default()
    }

    /// Whether a script has ended the fight, or met a limit.
    #[inline]
    pub fn has_halted(&self) -> bool {
        self.scripted.as_ref().is_some_and(|scripted| scripted.machine.halt().is_some())
    }

    /// Takes an active member out of the fight.
    #[inline]
    pub fn remove(&mut self, member: usize, how: Marks) {
        self.crew[member].leave(how);
        self.battle.has_last_fallen = how == Marks::OUT;
    }

    /// Gives the hit points that it loses, which stop at 0.
    #[inline]
    pub fn damage_enemy(&mut self, damage: Damage) -> Damage {
        let lost = damage.min(self.battle.enemy_hp);
        self.battle.enemy_hp = self.battle.enemy_hp - lost;
        if let Some(scripted) = &mut self.scripted {
            scripted.enemy_damage += lost.0 as u64;
        }
        lost
    }

    /// Writes all that can change how a fight with no scripts goes on, with all rounds from `settled` on counted as one.
    #[inline(always)]
    pub fn write_key(&self, settled: u32, key: &mut StateKey) {
        self.battle.write_key(settled, key);
        for member in &self.crew {
            // In two small parts, which keeps the key of a long track short.
            let Harm { record, is_bruised } = member.harm;
            key.push((record as u8 & 0b1_1111) << 2 | u8::from(member.is_active()) << 1 | u8::from(is_bruised));
            key.push((record >> 5) as i64);
        }
        key.push(self.circumstances.len() as i64);
        self.circumstances.iter().for_each(|&index| key.push(index as i64));
    }
}
