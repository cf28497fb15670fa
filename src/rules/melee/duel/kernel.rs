//! The duel's clock with no branches, for as many fights at once as there are lanes.
//!
//! Closures and iterator adaptors are kept away from lanes here: one that is not inlined would be compiled without
//! the vector instructions.

use super::lanes::{Lanes, Mask};
use super::status::*;
use super::tables::{Seat, StartingHp, Tables};
use crate::chance::Stream;
use crate::engine::Marks;
use crate::rules::melee::fighter::{SECONDS_BETWEEN_NOTICE_CHECKS, TRAUMA_SECONDS_A_POINT};
use crate::rules::melee::orders::{Variable, Who};
use crate::rules::melee::{FLED, SHIELD_BROKEN, TRAUMA};

/// xoshiro128++, with a state for each lane.
#[derive(Clone, Copy)]
pub struct Words<L>(pub [L; 4]);

impl<L: Lanes> Words<L> {
    #[inline(always)]
    fn next(&mut self) -> L {
        let [a, b, c, d] = self.0;
        let (c, d_mixed) = (c.xor(a), d.xor(b));
        self.0 = [a.xor(d_mixed), b.xor(c), c.xor(b.shl(9)), d_mixed.rotate_left(11)];
        a.add(d).rotate_left(7).add(a)
    }

    /// Only the lanes in `draws` move on.
    #[inline(always)]
    fn next_in(&mut self, draws: L::Mask) -> L {
        let before = self.0;
        let word = self.next();
        let [a, b, c, d] = self.0;
        self.0 = [
            L::select(draws, a, before[0]),
            L::select(draws, b, before[1]),
            L::select(draws, c, before[2]),
            L::select(draws, d, before[3]),
        ];
        word
    }
}

#[derive(Clone, Copy)]
pub struct Duellist<L> {
    pub hp: L,
    pub status: L,
    pub due: L,
    pub helpless_until: L,
}

/// The lowest half of a word times [`Stream::SPLIT`].
#[inline(always)]
fn table_word<L: Lanes>(word: L) -> L {
    word.mul(L::splat(Stream::SPLIT as i32))
}

#[inline(always)]
pub fn enter<L: Lanes>(tables: &Tables, seat: &Seat, words: &mut Words<L>) -> Duellist<L> {
    let (hp, status) = match &seat.hp {
        StartingHp::Fixed(hp) => (L::splat(*hp), L::splat(seat.status.single(*hp))),
        StartingHp::Rolled(table) => {
            let hp = table.draw(L::splat(0), words.next());
            (hp, hp.gather(&seat.status)[0])
        }
    };
    let mut due = words.next().mul_high(seat.initiative_die).add(L::splat(1 + seat.initiative_bonus)).max(L::splat(1));
    if let Some(cut) = seat.notice {
        let (mut unaware, mut second) = (L::first(L::WIDTH), 0);
        while unaware.count() > 0 && second <= tables.last_second {
            unaware = unaware.without(L::splat(cut).above_unsigned(words.next_in(unaware)));
            due = due.add(L::splat(SECONDS_BETWEEN_NOTICE_CHECKS.0).only(unaware));
            second += SECONDS_BETWEEN_NOTICE_CHECKS.0;
        }
    }
    Duellist { hp, status, due, helpless_until: due.bits(tables.surprised_helpless) }
}

#[inline(always)]
fn decide<L: Lanes>(seat: &Seat, me: &Duellist<L>, foe: &Duellist<L>, now: L) -> L {
    let mut situation = L::splat(0);
    for dimension in &seat.decisions.dimensions {
        let value = match dimension.variable {
            Variable::Hp(Who::Me) => me.hp,
            Variable::Hp(Who::Target) => foe.hp,
            Variable::MaxHp(Who::Me) => me.status.shr(MAX_HP_SHIFT),
            Variable::MaxHp(Who::Target) => foe.status.shr(MAX_HP_SHIFT),
            Variable::Shield(Who::Me) => L::select(me.status.has(NO_SHIELD), L::splat(0), L::splat(1)),
            Variable::Shield(Who::Target) => L::select(foe.status.has(NO_SHIELD), L::splat(0), L::splat(1)),
            Variable::Helpless(_) => L::splat(1).only(foe.helpless_until.above(now)),
            _ => now,
        };
        let step = value.min(L::splat(dimension.most)).sub(L::splat(dimension.least));
        situation = situation.add(step.mul(L::splat(dimension.stride)));
    }
    situation.gather(&seat.decisions.table)[0]
}

/// Fighter `ME` acts in the lanes of `acts`, choosing from the fighters as `seen` at the start of the second.
#[inline(always)]
fn act<L: Lanes, const TACTICAL: bool, const ME: usize>(
    tables: &Tables,
    words: &mut Words<L>,
    fighters: &mut [Duellist<L>; 2],
    seen: &[Duellist<L>; 2],
    (acts, now): (L::Mask, L),
) {
    if L::WIDTH == 1 && acts.count() == 0 {
        return;
    }
    let (seat, foe_seat, foe_seen) = (&tables.seats[ME], &tables.seats[1 - ME], &seen[1 - ME]);
    let decision =
        if TACTICAL { decide(seat, &seen[ME], foe_seen, now) } else { L::splat(seat.decisions.table.single(0)) };
    let me = &mut fighters[ME];
    me.due = me.due.max(now.add(decision.shr(DELAY_SHIFT)).only(acts));
    let mut attacks = acts;
    if TACTICAL {
        me.status = L::select(acts, me.status.bits(!STANCE).or(decision.bits(STANCE | HAS_FLED)), me.status);
        attacks = acts.and(decision.has(ATTACKS));
    }

    let stance_and_shield = foe_seen.status.bits(STANCE | NO_SHIELD).shr(1);
    let guard = L::select(foe_seen.helpless_until.above(now), L::splat(0), stance_and_shield.add(L::splat(1)));
    let word = words.next_in(attacks);
    let hit = seat.attacks.draw(decision.shr(TABLE_SHIFT).bits(MAX_TABLE).add(guard), table_word(word)).only(attacks);
    let (foe, damage) = (&mut fighters[1 - ME], hit.shr(DAMAGE_SHIFT));
    foe.hp = foe.hp.sub(damage);

    let points_over = word.mul_high(Stream::SPLIT).add(L::splat(1 - foe_seat.half_con));
    let in_trauma = damage.above(foe.status.shr(BEARABLE_SHIFT).bits(MAX_AMOUNT)).and(points_over.above(L::splat(0)));
    let recovers_at = now.add(points_over.mul(L::splat(TRAUMA_SECONDS_A_POINT))).only(in_trauma);
    foe.due = foe.due.max(recovers_at);
    foe.helpless_until = foe.helpless_until.max(recovers_at.bits(tables.trauma_helpless));
    foe.status = foe.status.or(hit.bits(BLED | NO_SHIELD)).or(L::splat(HAD_TRAUMA).only(in_trauma));
}

#[inline(always)]
fn is_decided<L: Lanes>(tables: &Tables, [first, second]: &[Duellist<L>; 2]) -> L::Mask {
    L::splat(1).above(first.hp.min(second.hp)).or(first.status.or(second.status).has(tables.out_bits | HAS_FLED))
}

/// The first fighter acts if they are next, and then the second if they are. Fighters mostly take turns, so this
/// wastes little, and no lane has to swap them round. Returns the lanes that have ended, with their lengths.
#[inline(always)]
pub fn exchange<L: Lanes, const TACTICAL: bool>(
    tables: &Tables,
    words: &mut Words<L>,
    fighters: &mut [Duellist<L>; 2],
) -> (L::Mask, L) {
    let (before, too_late) = (*fighters, L::splat(tables.last_second + 1));
    let first_acts = too_late.above(before[0].due).without(before[0].due.above(before[1].due));
    let together = first_acts.without(before[1].due.above(before[0].due));
    act::<L, TACTICAL, 0>(tables, words, fighters, &before, (first_acts, before[0].due));

    let is_next = fighters[0].due.min(too_late).above(fighters[1].due).without(is_decided(tables, fighters));
    let (second_acts, now) = (together.or(is_next), L::select(together, before[1].due, fighters[1].due));
    let mut seen = *fighters;
    if TACTICAL {
        seen[0].status = L::select(together, before[0].status, seen[0].status);
        seen[1].status = L::select(together, before[1].status, seen[1].status);
        seen[1].hp = L::select(together, before[1].hp, seen[1].hp);
    }
    act::<L, TACTICAL, 1>(tables, words, fighters, &seen, (second_acts, now));

    let decided = is_decided(tables, fighters);
    let timed_out = fighters[0].due.min(fighters[1].due).above(L::splat(tables.last_second));
    (
        decided.or(timed_out),
        L::select(decided, L::select(second_acts, now, before[0].due), L::splat(tables.last_second)),
    )
}

#[inline(always)]
fn mark<L: Lanes>(marks: Marks, lanes: L::Mask) -> L {
    L::splat(marks.0.into()).only(lanes)
}

/// A fighter's damage and marks, once the dying are stable or dead.
#[inline(always)]
pub fn aftermath<L: Lanes>(tables: &Tables, seat: &Seat, words: &mut Words<L>, hp: L, status: L) -> (L, L) {
    let felled = L::splat(1).above(hp);
    let draws = felled.and(hp.above(L::splat(-seat.half_con - 1)));
    let depth = L::splat(0).sub(hp).min(L::splat(seat.half_con + 1));
    let fate = seat.fates.draw(depth, table_word(words.next_in(draws))).only(felled);

    let out = felled.or(status.has(tables.out_bits));
    let left = mark::<L>(Marks::OUT, out).or(mark(FLED, status.has(HAS_FLED).without(out)));
    let hurts =
        mark::<L>(TRAUMA, status.has(HAD_TRAUMA)).or(mark(SHIELD_BROKEN.when(seat.has_shield), status.has(NO_SHIELD)));
    (status.shr(MAX_HP_SHIFT).sub(hp), fate.or(left).or(hurts))
}
