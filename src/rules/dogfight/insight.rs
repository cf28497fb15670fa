//! A chart of which manoeuvres are declared and which systems are hit.

use super::fight::Fight;
use super::hits::System;
use super::manoeuvres::Manoeuvre;
use super::story::Event;
use crate::chance::{Seed, Watcher};
use crate::chart_data::{Bar, Chart, Panel, Plot, Scale, Speaker};
use crate::engine::{TimedWatcher, watch};
use crate::estimate::Estimate;
use crate::language::{Phrase, say};
use strum::{EnumCount, VariantNames};

/// With more sides than this, the chart shows the first.
const MOST_SIDES: usize = 3;

#[derive(Clone, Copy, Default)]
struct Counts {
    manoeuvres: [u64; Manoeuvre::COUNT],
    systems: [u64; System::COUNT],
}

struct Log {
    side_of: Vec<usize>,
    sides: Vec<Counts>,
}

impl Watcher<Event> for Log {
    fn see(&mut self, event: Event) {
        match event {
            Event::Declares { ship, manoeuvre, .. } => {
                self.sides[self.side_of[ship.index()]].manoeuvres[manoeuvre as usize] += 1
            }
            Event::Hit { system: System::Nothing, .. } => {}
            Event::Hit { ship, system, .. } => self.sides[self.side_of[ship.index()]].systems[system as usize] += 1,
            _ => {}
        }
    }
}

impl TimedWatcher<Event> for Log {}

pub(super) fn chart<const WORDS: usize>(fight: &Fight<WORDS>, seed: Seed, fights: u64, speaker: &dyn Speaker) -> Chart {
    let setup = &fight.setup;
    let sides = &setup.outline.sides;
    let mut log = Log {
        side_of: setup.design_of.iter().map(|&design| setup.designs[design].side).collect(),
        sides: vec![Counts::default(); sides.len()],
    };
    watch(fight, seed, fights, &mut log);
    let panel = |title: String, family: &str, names: &[&str], counts_of: fn(&Counts) -> &[u64]| {
        let bar = |side: usize, count: u64| {
            let mean = count as f64 / fights as f64;
            Bar {
                label: speaker.say(&Phrase::word("name", &sides[side])),
                estimate: Estimate::around(mean, 0.0),
                text: speaker.say(&Phrase::Decimal(format!("{mean:.2}"))),
                colour: Some(side),
            }
        };
        let group = |(index, name): (usize, &&str)| {
            let counts: Vec<u64> = log.sides.iter().take(MOST_SIDES).map(|side| counts_of(side)[index]).collect();
            let bars = counts.iter().enumerate().map(|(side, &count)| bar(side, count)).collect();
            counts.iter().any(|&count| count > 0).then(|| (speaker.say(&Phrase::word(family, name)), bars))
        };
        let groups = Plot::Groups(names.iter().enumerate().filter_map(group).collect());
        Panel::new(Scale::Plain, say!(speaker, "manoeuvres-times"), groups).titled(title)
    };
    let panels = vec![
        panel(say!(speaker, "manoeuvres-declared"), "do", Manoeuvre::VARIANTS, |counts| &counts.manoeuvres),
        panel(say!(speaker, "manoeuvres-hits"), "system", System::VARIANTS, |counts| &counts.systems),
    ];
    let subtitle = match sides.len() > MOST_SIDES {
        true => say!(speaker, "manoeuvres-of-first-sides", sides = MOST_SIDES, fights = fights),
        false => say!(speaker, "manoeuvres-of-each-side", fights = fights),
    };
    Chart::new("manoeuvres", subtitle, panels).headed(say!(speaker, "manoeuvres-heading"))
}
