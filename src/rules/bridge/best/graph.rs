//! Every situation that the crew can reach, found by trying each spend through the real rules.
//!
//! A *start* is a state at the start of a round. A *spot* is a state in the middle of spending, apart from `incoming`
//! and `points`. A spot has a *cell* for each pair of those, and points are spent one at a time.

use crate::chance::{Nobody, Paths};
use crate::engine::{Game, KeyMap, MAX_STATES, Marks, StateKey};
use crate::rules::bridge::fight::Fight;
use crate::rules::bridge::rolls::Exchange;
use crate::rules::bridge::spending::{Deed, Spending};
use crate::rules::bridge::state::{Phase, State};
use crate::rules::quantity::Damage;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

/// At 16 bytes each, with the rest of the graph, about 2 GB.
const MAX_CELLS: usize = 5 * MAX_STATES;
const MAX_SPOTS: usize = 1_500_000;
/// With the choices to stop and to negate, a cell's choice must fit a byte.
const MAX_MOVES: usize = 250;

/// One way in which a round opens.
pub struct Opening {
    pub share: f64,
    pub spot: u32,
    pub exchange: Arc<Exchange>,
}

impl Opening {
    /// Each `incoming` and `points`, with the probability of opening this way and rolling those.
    #[inline]
    pub fn for_each_roll(&self, mut see: impl FnMut(Spending, f64)) {
        let [incoming, points] = [&self.exchange.incoming, &self.exchange.points]
            .map(|dice| dice.table().map_or(&[][..], |table| table.outcomes()));
        for &(points, points_share) in points {
            incoming
                .iter()
                .for_each(|&(incoming, share)| see(Spending { incoming, points }, self.share * points_share * share));
        }
    }
}

pub struct Start {
    pub state: State,
    pub openings: Vec<Opening>,
}

pub struct Move {
    pub deed: Deed,
    pub cost: u32,
    /// The first with probability `share`, else the second.
    pub to: [u32; 2],
    pub share: f64,
    /// Whether more of the same deed can follow as one spend.
    pub can_repeat: bool,
}

#[derive(Clone, Copy)]
pub enum After {
    Start(u32),
    Won,
    Drawn,
    Lost,
}

/// What comes of ending the round's spending.
#[derive(Clone, Copy)]
pub struct Landing {
    pub after: After,
    pub casualties: u16,
}

#[derive(Clone, Default)]
pub struct Spot {
    /// The most that can be left here.
    pub most: Spending,
    pub can_spend: bool,
    pub moves: Range<u32>,
    first_cell: usize,
    first_landing: usize,
}

impl Spot {
    pub fn width(&self) -> usize {
        self.most.incoming as usize + 1
    }

    /// The first of the cells for each `incoming`.
    #[inline]
    pub fn row(&self, points: usize) -> usize {
        self.first_cell + points * self.width()
    }
}

#[derive(Default)]
pub struct Graph {
    pub starts: Vec<Start>,
    pub spots: Vec<Spot>,
    /// A state for each spot.
    pub states: Vec<State>,
    pub moves: Vec<Move>,
    landings: Vec<Landing>,
    pub cells: usize,
    /// All the spots. A move leads within its cluster or to an earlier one, and a free move to an earlier spot.
    pub clusters: Vec<Vec<u32>>,
    start_ids: KeyMap<u32>,
    spot_ids: KeyMap<u32>,
}

fn key_of<'a>(fight: &Fight, state: &State, key: &'a mut StateKey) -> &'a StateKey {
    key.rewrite(|key| state.identify_prospects(fight.round_settles_at, key))
}

impl Graph {
    /// `None` if it is too large.
    pub fn explore(fight: &Fight, all_manoeuvres: bool) -> Option<Self> {
        let kinds = (0..fight.manoeuvres.len()).filter(|&kind| all_manoeuvres || fight.manoeuvres[kind].is_named);
        let evacuations = (1..=fight.officers.len()).map(|who| Deed::Evacuate { who });
        let deeds: Vec<Deed> =
            [Deed::Attack, Deed::Chase].into_iter().chain(kinds.map(Deed::Manoeuvre)).chain(evacuations).collect();
        let (graph, landings, queue, working, key) = Default::default();
        (deeds.len() <= MAX_MOVES).then_some(Explorer { fight, deeds, graph, landings, queue, working, key })?.run()
    }

    pub fn spot_of(&self, fight: &Fight, state: &State, key: &mut StateKey) -> Option<usize> {
        self.spot_ids.get(key_of(fight, state, key)).map(|spot| spot as usize)
    }

    pub fn moves_of(&self, spot: usize) -> &[Move] {
        let moves = &self.spots[spot].moves;
        &self.moves[moves.start as usize..moves.end as usize]
    }

    #[inline]
    pub fn cell(&self, spot: usize, left: Spending) -> usize {
        self.spots[spot].row(left.points as usize) + left.incoming as usize
    }

    pub fn landings_of(&self, spot: usize) -> &[Landing] {
        &self.landings[self.spots[spot].first_landing..][..self.spots[spot].width()]
    }

    /// Within a round the crew changes only as members leave, and the enemy never gains hit points.
    fn cluster(&mut self) {
        let place = |spot: usize| {
            let state = &self.states[spot];
            let crew: Vec<_> =
                state.crew.iter().map(|it| (it.is_active(), it.harm.record, it.harm.is_bruised)).collect();
            let has_free_move = self.moves_of(spot).iter().any(|it| it.cost == 0);
            ((state.active().count(), crew, state.field.enemy_hp), has_free_move, spot as u32)
        };
        let mut places: Vec<_> = (0..self.spots.len()).map(place).collect();
        places.sort_unstable();
        let clusters = places.chunk_by(|one, other| one.0 == other.0);
        self.clusters = clusters.map(|cluster| cluster.iter().map(|place| place.2).collect()).collect();
    }
}

struct Explorer<'a> {
    fight: &'a Fight,
    deeds: Vec<Deed>,
    graph: Graph,
    /// For each spot.
    landings: Vec<Vec<Landing>>,
    /// Spots at which more can be left than was known.
    queue: VecDeque<u32>,
    working: State,
    key: StateKey,
}

impl Explorer<'_> {
    fn run(mut self) -> Option<Graph> {
        self.fight.start(&mut self.working, &mut Paths::default(), &mut Nobody);
        self.intern_start();
        let mut opened = 0;
        while opened < self.graph.starts.len() || !self.queue.is_empty() {
            match self.queue.pop_front() {
                Some(spot) => self.follow(spot as usize),
                None => {
                    let unopened = opened..self.graph.starts.len();
                    opened = unopened.end;
                    unopened.into_iter().try_for_each(|start| self.open(start))?;
                }
            }
            self.fits()?;
        }
        self.graph.cluster();
        let (Graph { spots, clusters, landings, .. }, mut cells) = (&mut self.graph, 0);
        for &id in clusters.iter().flatten() {
            let spot = &mut spots[id as usize];
            (spot.first_cell, spot.first_landing) = (cells, landings.len());
            cells += cell_count(spot.most);
            landings.append(&mut self.landings[id as usize]);
        }
        Some(self.graph)
    }

    fn fits(&self) -> Option<()> {
        (self.graph.cells <= MAX_CELLS && self.graph.spots.len() * (1 + self.fight.officers.len() / 8) <= MAX_SPOTS)
            .then_some(())
    }

    fn intern_start(&mut self) -> u32 {
        let key = key_of(self.fight, &self.working, &mut self.key);
        self.graph.start_ids.get(key).unwrap_or_else(|| {
            self.working.field.round = self.working.field.round.min(self.fight.round_settles_at);
            self.graph.start_ids.insert(key, self.graph.starts.len() as u32);
            self.graph.starts.push(Start { state: self.working.clone(), openings: Vec::new() });
            self.graph.starts.len() as u32 - 1
        })
    }

    /// The spot of the working state, at which at least `left` is now known to be possible.
    fn reach(&mut self, left: Spending) -> u32 {
        let key = key_of(self.fight, &self.working, &mut self.key);
        let id = self.graph.spot_ids.get(key).unwrap_or_else(|| {
            self.graph.spot_ids.insert(key, self.graph.states.len() as u32);
            let nothing = Spending { incoming: -1, points: -1 };
            self.graph.spots.push(Spot {
                most: nothing,
                can_spend: self.fight.can_spend(&self.working),
                ..Spot::default()
            });
            self.graph.states.push(self.working.clone());
            self.landings.push(Vec::new());
            self.graph.states.len() as u32 - 1
        });
        self.widen(id, left);
        id
    }

    fn widen(&mut self, id: u32, left: Spending) {
        let spot = &mut self.graph.spots[id as usize];
        let most =
            Spending { incoming: spot.most.incoming.max(left.incoming), points: spot.most.points.max(left.points) };
        if most != spot.most {
            self.graph.cells = (self.graph.cells - cell_count(spot.most)).saturating_add(cell_count(most));
            spot.most = most;
            self.queue.push_back(id);
        }
    }

    fn open(&mut self, start: usize) -> Option<()> {
        let mut paths = Paths::default();
        loop {
            self.working.clone_from(&self.graph.starts[start].state);
            self.fight.open_round(&mut self.working, &mut paths, &mut Nobody);
            let exchange = self.fight.exchange_of(&mut self.working).clone();
            let [incoming, points] =
                [&exchange.incoming, &exchange.points].map(|dice| Some(dice.table()?.outcomes().last()?.0));
            let spot = self.reach(Spending { incoming: incoming?, points: points? });
            self.graph.starts[start].openings.push(Opening { share: paths.share(), spot, exchange });
            self.fits()
                .filter(|()| !paths.met_untabulated_dice() && self.graph.starts[start].openings.len() < MAX_SPOTS)?;
            if !paths.advance() {
                return Some(());
            }
        }
    }

    fn follow(&mut self, spot: usize) {
        let Spot { most, can_spend, .. } = self.graph.spots[spot];
        for incoming in self.landings[spot].len() as i64..=most.incoming {
            let landing = self.land(spot, Damage(incoming));
            self.landings[spot].push(landing);
        }
        let mut moves: Vec<Move> = Vec::new();
        for place in 0..if can_spend { self.deeds.len() } else { 0 } {
            let found = self.try_deed(spot, self.deeds[place], most);
            moves.extend(found.filter(|new| {
                !moves.iter().any(|known| (known.cost, known.to, known.share) == (new.cost, new.to, new.share))
            }));
        }
        // More points can only add moves, so the old ones are kept where the count is the same.
        if moves.len() != self.graph.spots[spot].moves.len() {
            let first = self.graph.moves.len() as u32;
            self.graph.moves.extend(moves);
            self.graph.spots[spot].moves = first..self.graph.moves.len() as u32;
        }
    }

    fn land(&mut self, spot: usize, incoming: Damage) -> Landing {
        self.working.clone_from(&self.graph.states[spot]);
        self.fight.close_round(&mut self.working, incoming, &mut Nobody);
        let out = |state: &State| state.crew.iter().filter(|member| member.marks == Marks::OUT).count();
        let casualties = (out(&self.working) - out(&self.graph.states[spot])) as u16;
        let after = match self.working.field.phase {
            Phase::Over(ending) => match self.fight.winner(ending, self.working.field.ends) {
                Some(crate::rules::bridge::CREW) => After::Won,
                Some(_) => After::Lost,
                None => After::Drawn,
            },
            _ if self.working.field.round > self.fight.outline.time_limit => After::Drawn,
            _ => After::Start(self.intern_start()),
        };
        Landing { after, casualties }
    }

    /// The least spend on a deed, if it is possible with the `most` that can be left.
    fn try_deed(&mut self, spot: usize, deed: Deed, most: Spending) -> Option<Move> {
        let is_by_the_point = matches!(deed, Deed::Attack | Deed::Manoeuvre(_));
        let (mut paths, mut found) = (Paths::default(), None::<Move>);
        loop {
            self.working.clone_from(&self.graph.states[spot]);
            let mut left = most;
            let cap = if is_by_the_point { 1 } else { i64::MAX };
            self.fight.spend(&mut self.working, &mut left, deed, cap, &mut paths, &mut Nobody).then_some(())?;
            let can_repeat =
                is_by_the_point && self.working.field.manoeuvre_tries == self.graph.states[spot].field.manoeuvre_tries;
            let to = self.reach(left);
            let first =
                Move { deed, cost: (most.points - left.points) as u32, to: [to; 2], share: paths.share(), can_repeat };
            found.get_or_insert(first).to[1] = to;
            if !paths.advance() {
                return found;
            }
        }
    }
}

fn cell_count(most: Spending) -> usize {
    ((most.incoming + 1) as usize).saturating_mul((most.points + 1) as usize)
}
