//! What a rule system has the machine do.

use super::code::Position;
use super::roster::Member;

/// An index into the events: the vocabulary's, and then the user's.
pub(crate) type EventId = usize;

/// A job's arguments are given in order, and its result is left in the first. "Who" is a member or a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Job {
    /// Sets the fight's and the sides' counters, and lets in all who have no `arrives`.
    Begin,
    /// Lets in those whose `arrives` holds.
    Arrivals,
    /// Gives an event to all.
    Broadcast(EventId),
    Phase(usize),
    /// Leaves the value of each of the user's metrics in the arguments.
    Metrics,
    /// Runs a series' `rest` for each member of the party who is not dead.
    Rest,

    /// Takes who, the target and the event's values, and leaves the open ones as the triggers left them.
    Hear(EventId, Who),
    /// Takes the attacker, the victim and the damage. Fires `deal` and `take`, and gives the damage that is to land.
    BeforeLanding,
    /// Takes the same. Fires `hurt`, or `out` and `ally_out`.
    AfterLanding,
    /// Takes who and the target, and works out one of the declared expressions.
    Expression(usize),
    /// Takes who. Gives the target of a policy's tactic, or nobody unless its `when` holds and its action is possible.
    Choose {
        policy: usize,
        tactic: usize,
    },
    /// Takes who and the target. Spends a use of an action, and runs its `do`.
    Act(usize),
    /// Takes who and the target, and runs an action's `finish`.
    Finish(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Who {
    Member(Member),
    /// By its index in the outline.
    Side(usize),
    Fight,
}

impl Who {
    /// As a script holds it.
    #[inline(always)]
    pub fn value(self) -> f64 {
        match self {
            Self::Member(member) => Member::value(Some(member)),
            Self::Side(side) => side as f64 + 1.0,
            Self::Fight => 1.0,
        }
    }
}

/// Where each job starts. A rule system starts many in each fight, and hashing would take longer than most of them do.
#[derive(Default)]
pub(super) struct Jobs(Vec<Vec<Option<Position>>>);

impl Job {
    /// Its row and its column in [`Jobs`].
    #[inline(always)]
    fn slot(self) -> (usize, usize) {
        match self {
            Self::Begin => (0, 0),
            Self::Arrivals => (0, 1),
            Self::Metrics => (0, 2),
            Self::Rest => (0, 3),
            Self::BeforeLanding => (0, 4),
            Self::AfterLanding => (0, 5),
            Self::Broadcast(event) => (1, event),
            Self::Phase(phase) => (2, phase),
            Self::Expression(expression) => (3, expression),
            Self::Act(action) => (4, action),
            Self::Finish(action) => (5, action),
            Self::Choose { policy, tactic } => (6 + 2 * policy, tactic),
            Self::Hear(event, Who::Fight) => (7 + 2 * event, 0),
            Self::Hear(event, Who::Side(side)) => (7 + 2 * event, 1 + 2 * side),
            Self::Hear(event, Who::Member(member)) => (7 + 2 * event, 2 + 2 * member.0),
        }
    }
}

impl Jobs {
    #[inline(always)]
    pub fn get(&self, job: Job) -> Option<Position> {
        let (row, column) = job.slot();
        *self.0.get(row)?.get(column)?
    }

    pub fn insert(&mut self, job: Job, start: Position) {
        let (row, column) = job.slot();
        self.0.resize(self.0.len().max(row + 1), Vec::new());
        let row = &mut self.0[row];
        row.resize(row.len().max(column + 1), None);
        row[column] = Some(start);
    }
}
