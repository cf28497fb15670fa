//! What each operation does, for one fight or for many at once.

use super::row::Row;
use super::search::Seeker;
use super::{Name, Reading, Request};
use crate::chance::Chance;
use crate::script::code::{Address, Cell, Code, Limit, MAX_MAGNITUDE, Op, Question, TableId};
use crate::script::layout::{FROZEN, WORK};
use crate::script::operators::{Arithmetic, Comparison};
use crate::script::roster::Member;

/// The fights that stand at an operation.
pub(super) trait Fights<const N: usize> {
    type Chance: Chance;

    fn each(&mut self, work: impl Fn(&mut Row<N>, &mut Self::Chance));

    /// As [`Self::each`], for work that is long enough to crowd the other operations out of the processor's registers.
    #[inline(always)]
    fn each_at_length(&mut self, work: impl Fn(&mut Row<N>, &mut Self::Chance)) {
        self.each(work);
    }

    fn jump(&mut self, to: Address);

    fn jump_if(&mut self, to: Address, test: impl Fn(&mut Row<N>, &mut Self::Chance) -> bool);

    /// Halts those for which the test fails. Returns false if that is left to the caller.
    fn require(&mut self, test: impl Fn(&mut Row<N>) -> bool) -> bool;

    /// Counts some work, and halts those that have done too much. Returns as [`Self::require`] does.
    fn spend(&mut self, work: u32) -> bool;

    /// The value of a cell that is a constant, if it pays to know.
    fn constant(&self, cell: Cell) -> Option<f64>;

    /// Whether the operation, if it `draws`, has to wait for another step.
    fn must_wait(&mut self, draws: impl Fn(&Row<N>) -> bool) -> bool;
}

/// What is left for the caller to do.
pub(super) enum Control {
    Next,
    Wait,
    Call { routines: TableId, who: Cell },
    Return,
    Ask(Question, Operands),
    Tell { note: u32 },
    Fail(Limit),
    End { ending: u32, winner: Cell },
}

/// The cells that a question is about, and the one for its answer.
#[derive(Clone, Copy)]
pub(crate) struct Operands {
    pub(super) about: [Cell; 3],
    pub(super) answer: Cell,
}

/// Gives each variant a copy of the body, so that a loop over many fights does not ask which it is.
macro_rules! for_variant {
    ($value:ident: $type:ident [$($variant:ident)*] $body:expr) => {
        match $value {
            $($type::$variant => {
                let $value = || $type::$variant;
                $body
            })*
        }
    };
}

/// Makes a cell a function that reads it from a row. A constant is read once for all the fights.
macro_rules! with_value {
    ($cell:ident in $fights:ident, $body:expr) => {
        match $fights.constant($cell) {
            Some(constant) => {
                let $cell = move |_: &Row<N>| constant;
                $body
            }
            None => {
                let $cell = move |row: &Row<N>| row[$cell];
                $body
            }
        }
    };
}

#[inline(always)]
pub(super) fn perform<const N: usize>(op: &Op, code: &Code, fights: &mut impl Fights<N>) -> Control {
    match *op {
        Op::Copy { to, from } => with_value!(from in fights, fights.each(move |row, _| row[to] = from(row))),
        Op::Arithmetic { op, to, left, right } => for_variant!(
            op: Arithmetic [Add Subtract Multiply Divide Min Max Modulo]
            with_value!(right in fights, fights.each(move |row, _| row[to] = op().apply(row[left], right(row))))
        ),
        Op::Unary { function, to, from } => fights.each(move |row, _| row[to] = function.apply(row[from])),
        Op::Load { to, column, number } => fights.each(move |row, _| row[to] = row[column.at(row.number(number))]),
        Op::LookUp { to, table, number } => {
            fights.each(move |row, _| row[to] = code.look_up(table, row.number(number)))
        }
        Op::LoadSeen { to, column, member, frozen_side } => {
            fights.each_at_length(move |row, _| row[to] = row.seen(code, column, row.number(member), frozen_side));
        }
        Op::Store { column, number, from } => fights.each(move |row, _| match row.number(number) {
            0 => {}
            number => row[column.at(number)] = row[from],
        }),
        Op::Freeze => fights.each_at_length(move |row, _| row.freeze(code)),
        Op::Thaw => fights.each(move |row, _| row.list_mut(FROZEN).clear()),

        Op::Roll { .. } | Op::RollAgainst { .. } | Op::Rolls { .. } | Op::Chance { .. }
            if fights.must_wait(|_| true) =>
        {
            return Control::Wait;
        }
        Op::Roll { to, dice } => {
            let dice = &code.dice[dice as usize];
            fights.each(move |row, chance| row[to] = chance.roll(dice) as f64);
        }
        Op::RollAgainst { to, dice, comparison, bound } => {
            let dice = &code.dice[dice as usize];
            fights.each(move |row, chance| {
                let bound = row[bound];
                row[to] = chance.judge(dice, |total| comparison.holds(total as f64, bound)).into();
            });
        }
        Op::Rolls { list, pool, count } => fights.each_at_length(move |row, chance| {
            let totals = code.pools[pool as usize].roll(row.number(count), chance);
            row.list_mut(list).extend(totals);
        }),
        Op::Chance { to, share } => {
            fights.each(move |row, chance| row[to] = chance.happens(row[share].max(0.0)).into())
        }

        Op::Gather { list, filter, side, except } => {
            fights.each_at_length(move |row, _| row.gather(code, list, filter, row.seeker(side, except)));
        }
        Op::CountMembers { to, filter, side, except } => {
            fights.each_at_length(move |row, _| {
                row[to] = row.filtered(code, filter, row.seeker(side, except)).count() as u8 as f64
            });
        }
        Op::Pick { to, search, side, except } => {
            let best = move |row: &Row<N>| row.best(code, &code.searches[search as usize], row.seeker(side, except));
            if fights.must_wait(move |row| best(row).count() > 1) {
                return Control::Wait;
            }
            fights.each_at_length(move |row, chance| {
                let best = row.best(code, &code.searches[search as usize], row.seeker(side, except));
                row[to] = best.nth(chance.lot(best.count())) as u8 as f64;
            });
        }

        Op::Clear { list } => fights.each(move |row, _| row.list_mut(list).clear()),
        Op::Push { list, from } => fights.each(move |row, _| {
            let entry = row[from];
            row.list_mut(list).push(entry);
        }),
        Op::Insert { list, from } => fights.each_at_length(move |row, _| {
            let entry = row[from];
            row[WORK] += (row.list(list).len() / 64) as f64;
            row.list_mut(list).insert(entry);
        }),
        Op::Append { list, first, number } => fights.each_at_length(move |row, _| {
            let entries = &code.constant_lists[first as usize + row.number(number)];
            row.list_mut(list).extend(entries.iter().copied());
        }),
        Op::Keys { keys, list, key } => fights.each_at_length(move |row, _| row.append_keys(code, keys, list, key)),
        Op::Length { to, list } => fights.each(move |row, _| row[to] = row.list(list).len() as u32 as f64),
        Op::Entry { to, list, index } => fights.each(move |row, _| {
            row[to] = row.list(list).get((row[index] as u32 as usize).wrapping_sub(1)).copied().unwrap_or(0.0);
        }),
        Op::Rank { list, keys, is_highest_first } => fights.each_at_length(move |row, _| {
            row[WORK] += 4.0 * row.list(keys).len() as u32 as f64;
            let [list, keys] = row.two_lists([list, keys]);
            list.rank(keys, is_highest_first);
        }),
        Op::Narrow { list, keys, is_highest_first } => fights.each_at_length(move |row, _| {
            let [list, keys] = row.two_lists([list, keys]);
            list.narrow(keys, is_highest_first);
        }),
        Op::Take { to, list, exit } => fights.jump_if(exit, move |row, _| {
            let entry = row.list_mut(list).take();
            row[to] = entry.unwrap_or(0.0);
            entry.is_none()
        }),
        Op::TakeByLot { to, list, ranks, exit } => {
            if fights.must_wait(move |row| row.list(list).tied_for_first(row.list(ranks)) > 1) {
                return Control::Wait;
            }
            fights.jump_if(exit, move |row, chance| {
                let tied = row.list(list).tied_for_first(row.list(ranks));
                if tied >= 64 {
                    row[WORK] += (tied / 64) as f64;
                }
                row.list_mut(ranks).take();
                row[to] = row.list_mut(list).take_at(chance.lot(tied)).unwrap_or(0.0);
                tied == 0
            });
        }

        Op::Jump { to } => fights.jump(to),
        Op::JumpIf { comparison, left, right, to } => for_variant!(
            comparison: Comparison [Less AtMost Equal Unequal AtLeast Greater]
            with_value!(right in fights, fights.jump_if(to, move |row, _| comparison().holds(row[left], right(row))))
        ),
        Op::JumpIfEntry { comparison, column, number, right, to } => for_variant!(
            comparison: Comparison [Less AtMost Equal Unequal AtLeast Greater]
            with_value!(right in fights, fights.jump_if(to, move |row, _| {
                comparison().holds(row[column.at(row.number(number))], right(row))
            }))
        ),
        Op::Count { counter, last, exit } => fights.jump_if(exit, move |row, _| {
            row[counter] += 1.0;
            row[counter] > row[last]
        }),
        Op::Loop { work, .. } | Op::Return { work } if !fights.spend(work) => {
            return Control::Fail(Limit::Steps);
        }
        Op::Loop { to, .. } => fights.jump(to),
        Op::Return { .. } => return Control::Return,
        Op::Call { routines, who } => return Control::Call { routines, who },
        Op::Ask { question, about, answer } => return Control::Ask(question, Operands { about, answer }),
        Op::Tell { note } => return Control::Tell { note },
        Op::Check { value } if fights.require(move |row| row[value].abs() <= MAX_MAGNITUDE) => {}
        Op::Check { .. } => return Control::Fail(Limit::Magnitude),
        Op::Fail { limit } => return Control::Fail(limit),
        Op::End { ending, winner } => return Control::End { ending, winner },
    }
    Control::Next
}

impl<const N: usize> Row<'_, N> {
    #[inline(always)]
    fn seeker(&self, side: Cell, except: Cell) -> Seeker {
        Seeker { side: self.number(side), except: self.number(except) }
    }

    /// The index of the side that a cell names, if it has members.
    pub(super) fn winner(&self, code: &Code, winner: Cell) -> Option<usize> {
        self.number(winner).checked_sub(1).filter(|&side| side < code.roster.side_count)
    }

    #[inline(always)]
    pub(super) fn request(&self, question: Question, [first, second, third]: [Cell; 3]) -> Request {
        let member = Member(self.number(first).wrapping_sub(1));
        match question {
            Question::Enter => Request::Enter(member),
            Question::Land => {
                Request::Land { victim: member, damage: self[second] as i64, damage_type: Name(self.number(third)) }
            }
            Question::Heal => Request::Heal { patient: member, amount: self[second] as i64 },
            Question::Kill => Request::Kill(member),
            Question::Leave => Request::Leave(member),
            Question::Fired => Request::Fired { policy: self.number(first), tactic: self.number(second) },
            Question::Roll => Request::Roll { dice: self.number(first) },
            Question::Read(variable) => Request::Read(Reading {
                variable: variable.into(),
                subject: member.0,
                target: Member::of_value(self[second]),
            }),
            Question::Write(variable) => {
                Request::Write { variable: variable.into(), subject: member.0, value: self[second] as i64 }
            }
            Question::Verb(verb) => Request::Verb {
                verb: verb.into(),
                me: Member::of_value(self[first]),
                arguments: [self[second], self[third]],
            },
        }
    }
}
