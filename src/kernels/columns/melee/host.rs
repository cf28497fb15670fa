//! How the rules run scripts, and answer them.

use super::lanes::{LanePlay, Notes};
use super::passes::Melees;
use crate::rules::melee::scripts::{Hook, OwnVerb};
use crate::rules::melee::state::FighterId;
use crate::script::{Job, Member, Operands, Question, Selection, Who};

/// A script's `me`, and its target.
pub(super) type Cast = (FighterId, Option<FighterId>);

#[inline(always)]
fn set_cast(play: &mut LanePlay, (me, target): Cast) {
    play.machine.set_argument(0, Member::value(Some(me.into())));
    play.machine.set_argument(1, Member::value(target.map(Member::from)));
}

impl Melees<'_, '_> {
    pub fn run(&mut self, job: Job, fights: &mut Selection) {
        self.columns.run(job, fights, &mut |columns, question, operands, fights| {
            Melees::new(columns, self.lanes).serve(question, operands, fights);
        });
    }

    /// The job's result is left in its first argument.
    #[inline(always)]
    pub fn run_as(&mut self, job: Job, fights: &mut Selection, cast: impl Fn(&LanePlay) -> Cast) {
        self.each(fights, move |play, _| set_cast(play, cast(play)));
        self.run(job, fights);
    }

    /// `values` gives the event's, in order.
    #[inline(always)]
    pub fn hear(
        &mut self,
        hook: Hook,
        fights: &mut Selection,
        cast: impl Fn(&LanePlay, &Notes) -> Cast + Copy,
        values: impl Fn(&mut Notes) -> &mut [i64] + Copy,
    ) {
        if !self.fight.hears.has(hook) {
            return;
        }
        let event = hook as usize;
        let hearer = move |play: &mut LanePlay, notes: &mut Notes| {
            let (me, target) = cast(play, notes);
            let unit = play.fight.unit(me);
            unit.hears.has(hook).then(|| {
                set_cast(play, (me, target));
                play.machine.give_values(event, values(notes));
                // All of a unit's members have one routine.
                unit.first_member.index()
            })
        };
        self.by(fights, hearer, |melees, member, fights| {
            melees.run(Job::Hear(event, Who::Member(Member(member))), fights);
            melees.each(fights, move |play, notes| play.machine.take_values(event, values(notes)));
        });
    }

    fn serve(&mut self, question: Question, operands: Operands, fights: &mut Selection) {
        match question {
            Question::Land => self.keeping_notes(fights, |melees, fights| melees.hurt(operands, fights)),
            Question::Verb(verb) if OwnVerb::at(verb.into()) == OwnVerb::Strike => {
                self.keeping_notes(fights, |melees, fights| melees.strike(operands, fights));
            }
            // The commonest get loops of their own.
            Question::Enter => self.serve_at_once(|| Question::Enter, operands, fights),
            Question::Read(variable) => self.serve_at_once(move || Question::Read(variable), operands, fights),
            Question::Heal => self.serve_at_once(|| Question::Heal, operands, fights),
            _ => self.serve_at_once(move || question, operands, fights),
        }
    }

    #[inline(always)]
    fn serve_at_once(&mut self, question: impl Fn() -> Question, operands: Operands, fights: &Selection) {
        self.each(fights, move |play, _| {
            let answer = play.serve_at_once(play.machine.request(question(), operands));
            play.machine.reply(operands, answer);
        });
    }

    /// For an attack or damage that may come in the middle of another.
    fn keeping_notes(&mut self, fights: &mut Selection, work: impl FnOnce(&mut Self, &mut Selection)) {
        let kept: Vec<(usize, Notes)> = fights.lanes().map(|lane| (lane, self.lanes.notes[lane])).collect();
        work(self, fights);
        kept.into_iter().for_each(|(lane, notes)| self.lanes.notes[lane] = notes);
    }
}
