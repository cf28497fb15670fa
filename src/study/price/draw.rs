//! Draws line-ups that cost about the same.

use super::model::Prices;
use crate::study::catalogue::{Build, LineUp};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

const MAX_MEMBERS: usize = 200;
const MOST_BUILDS: usize = 3;
/// Unless the user says, a line-up costs about as much as this many of the dearest kind.
const DEAREST_IN_A_LINE_UP: f64 = 4.0;
/// Points that differ by no more than this share count as equal.
pub(super) const EQUAL: f64 = 0.02;
const TRIES_FOR_EQUAL_POINTS: usize = 200;
/// Kinds whose prices differ by less than this share take each other's places.
const NEAR: f64 = 0.12;
const MOST_NEAR: usize = 4;

pub(super) struct Drawer<'a> {
    /// For each kind that is its own twin, the plain build first.
    pub builds: &'a [Vec<Build>],
    pub points: Option<f64>,
    pub random: Xoshiro256PlusPlus,
}

impl Drawer<'_> {
    pub fn usual_points(&self, prices: &Prices) -> f64 {
        let dearest = self.builds.iter().map(|builds| prices.of_build(builds[0])).fold(0.0, f64::max);
        self.points.map_or(DEAREST_IN_A_LINE_UP * dearest, |points| points.max(dearest))
    }

    /// The second costs the first's points times a factor of up to `e^spread` either way.
    pub fn uneven_match(&mut self, prices: &Prices, spread: f64) -> [LineUp; 2] {
        let first = self.any_line_up(prices);
        let points = prices.of_line_up(&first) * self.random.random_range(-spread..=spread).exp();
        [first, self.line_up(prices, points)]
    }

    pub fn any_line_up(&mut self, prices: &Prices) -> LineUp {
        // With one size, rounding to whole units would favour the same kinds every time.
        let points = self.usual_points(prices) * self.random.random_range(0.75..=1.25);
        self.line_up(prices, points)
    }

    /// Another line-up of equal points, if one can be found.
    pub fn opponent(&mut self, prices: &Prices, line_up: &LineUp) -> Option<LineUp> {
        let points = prices.of_line_up(line_up);
        let is_equal = |other: &LineUp| (prices.of_line_up(other) / points - 1.0).abs() <= EQUAL;
        let mut drawn = (0..TRIES_FOR_EQUAL_POINTS).map(|_| self.line_up(prices, points));
        drawn.find(|other| other != line_up && is_equal(other))
    }

    fn line_up(&mut self, prices: &Prices, points: f64) -> LineUp {
        let count = self.random.random_range(1..=MOST_BUILDS);
        let shares = (0..count).map(|_| (self.build(), self.random.random_range(0.2..1.0))).collect();
        filled(shares, prices, points)
    }

    fn build(&mut self) -> Build {
        let builds = self.builds.choose(&mut self.random).expect("there is a kind");
        let geared = builds[1..].choose(&mut self.random).filter(|_| self.random.random_bool(0.6));
        *geared.unwrap_or(&builds[0])
    }

    /// The match, and again with kinds of nearly one price in each other's places. What a line-up does that points
    /// cannot tell then falls on them alike, so that a slightly better kind is seen to be better.
    pub fn rotations(&self, prices: &Prices, line_ups: &[LineUp; 2]) -> Vec<[LineUp; 2]> {
        let circles = self.near_kinds(prices);
        let is_whole_turn = |turns: &usize| circles.iter().all(|circle| turns.is_multiple_of(circle.len()));
        let turns = (1..).find(is_whole_turn).expect("some number is a multiple of all");
        let turned = |build: Build, turn: usize| {
            let place = |circle: &Vec<usize>| circle.iter().position(|&kind| kind == build.kind);
            let kind = circles.iter().find_map(|circle| Some(circle[(place(circle)? + turn) % circle.len()]));
            let turned = Build { kind: kind.unwrap_or(build.kind), ..build };
            if self.builds.iter().flatten().any(|&known| known == turned) { turned } else { Build::plain(turned.kind) }
        };
        let rotation = |turn| {
            line_ups.each_ref().map(|line_up| {
                let mut rotated = LineUp::new();
                line_up.iter().for_each(|(&build, count)| *rotated.entry(turned(build, turn)).or_default() += count);
                rotated
            })
        };
        (0..turns).map(rotation).collect()
    }

    fn near_kinds(&self, prices: &Prices) -> Vec<Vec<usize>> {
        let mut kinds: Vec<usize> = self.builds.iter().map(|builds| builds[0].kind).collect();
        kinds.sort_by(|&a, &b| prices.of_kind(a).total_cmp(&prices.of_kind(b)));
        let runs = kinds.chunk_by(|&cheaper, &dearer| prices.of_kind(dearer) < (1.0 + NEAR) * prices.of_kind(cheaper));
        runs.flat_map(|run| run.chunks(MOST_NEAR)).map(<[usize]>::to_vec).collect()
    }
}

/// Each build gets its share of the points, the dearest first, so that the cheaper make up what rounding leaves.
pub(super) fn filled(mut shares: Vec<(Build, f64)>, prices: &Prices, mut points: f64) -> LineUp {
    shares.sort_by(|a, b| prices.of_build(b.0).total_cmp(&prices.of_build(a.0)));
    let mut line_up = LineUp::new();
    for (index, &(build, share)) in shares.iter().enumerate() {
        let shares_left: f64 = shares[index..].iter().map(|it| it.1).sum();
        let room = MAX_MEMBERS - line_up.values().sum::<usize>();
        let count = ((points * share / shares_left / prices.of_build(build)).round() as usize).min(room);
        if count > 0 {
            *line_up.entry(build).or_default() += count;
            points -= count as f64 * prices.of_build(build);
        }
    }
    if line_up.is_empty() {
        line_up.extend(shares.last().map(|&(cheapest, _)| (cheapest, 1)));
    }
    line_up
}
