//! A rule for a late round, such as `round > 30`, would give each state a copy for every round before it. If few fights
//! last that long, the graph takes all rounds for the first and leaves those fights to the general path. So it does
//! with the time limit, which spares each state the working out of its timeout.

use crate::chance::{Nobody, Seed, Stream};
use crate::engine::{Game, Outcome, play};
use crate::rules::bridge;

const SURVEYED_FIGHTS: u64 = 300;
/// Each costs about as much as ten that stay in the graph.
const MOST_LONGER_FIGHTS: usize = 20;

pub(super) struct Horizon<G: Game> {
    /// The last time that the graph covers. It is before the time limit.
    pub time: u32,
    /// Sets a state's own clock back to the start.
    pub rewind: fn(&mut G::State),
}

/// For a fight with no scripts.
pub(super) fn of_bridge(fight: &bridge::Fight) -> Option<Horizon<bridge::Fight>> {
    let limit = fight.outline.time_limit;
    let (time, most_longer) = match fight.round_settles_at {
        // Timeouts cost far less to keep than a copy of each state for each round does.
        ..=1 => (limit - 1, 0),
        _ => (fight.rounds_are_alike_until, MOST_LONGER_FIGHTS),
    };
    if fight.best_play.is_some() || time <= 1 || time >= limit {
        return None;
    }
    let (mut state, mut outcome) = (Default::default(), Outcome::blank(&fight.outline));
    let is_longer = |&number: &u64| {
        play(fight, &mut state, &mut Stream::new(Seed::new(0), number), &mut Nobody, &mut outcome, |_, _| {});
        outcome.length > time
    };
    let are_few = (0..SURVEYED_FIGHTS).filter(is_longer).nth(most_longer).is_none();
    are_few.then_some(Horizon { time, rewind: |state| state.battle.round = 1 })
}
