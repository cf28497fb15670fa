//! A fight's state as its rule system reads and sets it: the clock, and how each member stands.

use super::row::index_in;
use super::{Machine, Name, Storage};
use crate::script::code::{Cell, Status};
use crate::script::declarations::Owner;
use crate::script::layout::{CLOCK, IN_FIGHT, SIDES_STANDING};
use crate::script::roster::{Member, Members};
use crate::script::tree::Type;

impl<S: Storage> Machine<S> {
    pub fn spelling(&self, name: Name) -> Option<String> {
        (name.0 != 0).then(|| self.code.roster.shown(name.0 as f64, Type::Name))
    }

    #[inline(always)]
    pub fn clock(&self) -> u32 {
        self.memory[CLOCK] as u32
    }

    #[inline(always)]
    pub fn set_clock(&mut self, time: u32) {
        self.memory[CLOCK] = time.into();
    }

    #[inline(always)]
    pub fn status(&self, member: Member) -> Status {
        Status::from_repr(index_in(self.memory[self.code.layout.status.at(member.number())]) as u8)
            .unwrap_or(Status::Waiting)
    }

    #[inline(always)]
    pub fn set_status(&mut self, member: Member, status: Status) {
        let (layout, was) = (&self.code.layout, self.status(member));
        if status == was {
            return;
        }
        let standing = layout.standing.at(self.code.roster.side_of[member.number()].into());
        let stood = self.memory[standing];
        let stands = stood + f64::from(status == Status::InFight) - f64::from(was == Status::InFight);
        self.memory[layout.status.at(member.number())] = status.number();
        self.memory[standing] = stands;
        let (all, this) = (self.memory[IN_FIGHT].to_bits(), Members::only(member.number()).0);
        self.memory[IN_FIGHT] = f64::from_bits(if status == Status::InFight { all | this } else { all & !this });
        self.memory[SIDES_STANDING] += f64::from(stands > 0.0) - f64::from(stood > 0.0);
    }

    /// Whether fewer than two sides are in the fight.
    #[inline(always)]
    pub fn is_decided(&self) -> bool {
        self.memory[SIDES_STANDING] < 2.0
    }

    #[inline(always)]
    pub fn hp(&self, member: Member) -> i64 {
        self.memory[self.code.layout.hp.at(member.number())] as i64
    }

    #[inline(always)]
    pub fn max_hp(&self, member: Member) -> i64 {
        self.memory[self.code.layout.max_hp.at(member.number())] as i64
    }

    /// Gives a member hit points that this fight did not: what is missing of them is no damage taken.
    pub fn bring_hp(&mut self, member: Member, hp: i64, max_hp: i64) {
        let layout = &self.code.layout;
        self.memory[layout.hp.at(member.number())] = hp as f64;
        self.memory[layout.max_hp.at(member.number())] = max_hp as f64;
        self.memory[layout.excess_damage.at(member.number())] = (hp - max_hp) as f64;
    }

    /// Sets a member's hit points, and counts this much more damage as taken.
    #[inline(always)]
    pub fn set_hp(&mut self, member: Member, hp: i64, damage: i64) {
        let (layout, lost) = (&self.code.layout, self.hp(member) - hp);
        self.memory[layout.hp.at(member.number())] = hp as f64;
        self.memory[layout.excess_damage.at(member.number())] += (damage - lost) as f64;
    }

    /// For a rule system that keeps hit points in its own state: shows the scripts how a member stands.
    #[inline(always)]
    pub fn mirror(&mut self, member: Member, hp: i64, max_hp: i64, status: Status) {
        self.mirror_hp(member, hp);
        self.memory[self.code.layout.max_hp.at(member.number())] = max_hp as f64;
        self.set_status(member, status);
    }

    #[inline(always)]
    pub fn mirror_hp(&mut self, member: Member, hp: i64) {
        self.memory[self.code.layout.hp.at(member.number())] = hp as f64;
    }

    #[inline(always)]
    pub fn damage(&self, member: Member) -> u64 {
        let excess = self.memory[self.code.layout.excess_damage.at(member.number())] as i64;
        (self.max_hp(member) - self.hp(member) + excess) as u64
    }

    /// Whether a member was in an earlier encounter, even if it has yet to arrive in this one.
    pub fn is_returning(&self, member: Member) -> bool {
        let series = self.code.layout.series.as_ref();
        series.is_some_and(|series| self.memory[series.returning(Owner::Unit).at(member.number())] != 0.0)
    }

    /// How often each action and ability has run.
    pub fn used(&self) -> impl Iterator<Item = u64> {
        self.code.layout.used.clone().map(|cell| self.memory[Cell(cell as u32)] as u64)
    }
}
