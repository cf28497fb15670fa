//! Runs the operations of one fight.

use super::lists::List;
use super::memory::{Caller, Memory};
use super::ops::{Control, Fights, perform};
use super::row::{Row, index_in};
use super::{Halt, Pause};
use crate::chance::Chance;
use crate::script::code::{Address, Cell, Code, MAX_WORK};
use crate::script::layout::WORK;
use crate::script::told::{Part, Told};

struct Alone<'a, C> {
    row: Row<'a, 1>,
    chance: &'a mut C,
    next: Address,
    draws_left: &'a mut Option<u32>,
}

impl<C: Chance> Fights<1> for Alone<'_, C> {
    type Chance = C;

    #[inline(always)]
    fn each(&mut self, work: impl Fn(&mut Row<1>, &mut C)) {
        work(&mut self.row, self.chance);
    }

    #[inline(always)]
    fn each_at_length(&mut self, work: impl Fn(&mut Row<1>, &mut C)) {
        let chance = &mut *self.chance;
        out_of_line(self.row.cells, self.row.lists, move |row| work(row, chance));
    }

    #[inline(always)]
    fn jump(&mut self, to: Address) {
        self.next = to;
    }

    #[inline(always)]
    fn jump_if(&mut self, to: Address, test: impl Fn(&mut Row<1>, &mut C) -> bool) {
        if test(&mut self.row, self.chance) {
            self.next = to;
        }
    }

    #[inline(always)]
    fn require(&mut self, test: impl Fn(&mut Row<1>) -> bool) -> bool {
        test(&mut self.row)
    }

    #[inline(always)]
    fn spend(&mut self, work: u32) -> bool {
        self.row[WORK] += f64::from(work);
        self.row[WORK] <= MAX_WORK
    }

    #[inline(always)]
    fn constant(&self, _: Cell) -> Option<f64> {
        None
    }

    #[inline(always)]
    fn must_wait(&mut self, draws: impl Fn(&Row<1>) -> bool) -> bool {
        let Some(left) = self.draws_left else { return false };
        out_of_line(self.row.cells, self.row.lists, move |row| draws(row))
            && std::mem::replace(left, left.saturating_sub(1)) == 0
    }
}

#[inline(never)]
fn out_of_line<T>(cells: &mut [[f64; 1]], lists: &mut [[List; 1]], work: impl FnOnce(&mut Row<1>) -> T) -> T {
    work(&mut Row { cells, lists, lane: 0 })
}

impl Memory {
    #[inline(never)]
    pub fn run(&mut self, code: &Code, chance: &mut impl Chance) -> Pause {
        if self.halt.is_some() {
            self.abandon_jobs();
            return Pause::Done;
        } else if self.is_parked() {
            self.load(code);
            self.leave(code);
        }
        loop {
            let control = self.run_to_control(code, chance);
            let at = self.position.address.0 - 1;
            match control {
                Control::Next => {}
                Control::Wait => {
                    self.position.address.0 = at;
                    self.park(code);
                    return Pause::Parked;
                }
                Control::Call { routines, who } => {
                    if let Some(routine) = code.routine(routines, index_in(self[who])) {
                        self[code.layout.argument(0)] = self[who];
                        self.enter(code, routine, Caller::Script);
                    }
                }
                Control::Return if self.leave(code) == Caller::Script => {}
                Control::Return => return Pause::Done,
                Control::Ask(question, operands) => {
                    return Pause::Request(self.row().request(question, operands.about));
                }
                Control::Tell { note } => return Pause::Told(self.told(code, note)),
                Control::Fail(limit) => return self.stop(Halt::Fault(limit, code.sources[at as usize].clone())),
                Control::End { ending, winner } => {
                    let winner = self.row().winner(code, winner);
                    return self.stop(Halt::Ended { ending: ending as usize, winner });
                }
            }
        }
    }

    #[inline(always)]
    fn run_to_control(&mut self, code: &Code, chance: &mut impl Chance) -> Control {
        let row = Row { cells: self.cells.as_chunks_mut().0, lists: self.lists.as_chunks_mut().0, lane: 0 };
        let mut fight = Alone { row, chance, next: self.position.address, draws_left: &mut self.draws_left };
        let ops = code.ops.as_slice();
        loop {
            let op = &ops[fight.next.0 as usize];
            fight.next.0 += 1;
            match perform(op, code, &mut fight) {
                Control::Next => {}
                control => {
                    self.position.address = fight.next;
                    return control;
                }
            }
        }
    }

    #[cold]
    fn stop(&mut self, halt: Halt) -> Pause {
        self.halt = Some(Box::new(halt));
        self.abandon_jobs();
        Pause::Done
    }

    #[cold]
    fn told(&mut self, code: &Code, note: u32) -> Box<Told> {
        let row = self.row();
        Box::new(code.notes[note as usize].filled_in(|part| match *part {
            Part::Text(ref text) => text.clone(),
            Part::One(cell, of_type) => code.roster.shown(row[cell], of_type),
            Part::Many(list, of_type) => {
                let entries: Vec<String> =
                    row.list(list).iter().map(|&entry| code.roster.shown(entry, of_type)).collect();
                format!("[{}]", entries.join(", "))
            }
        }))
    }
}
