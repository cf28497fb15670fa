//! The charts of a run.

use super::Summary;
use crate::chance::Seed;
use crate::chart_data::{Bar, Chart, Colour, Layer, Line, Panel, Plot, Point, Scale};
use crate::engine::{Histogram, OwnKind};
use crate::estimate::Estimate;
use crate::language::say;
use crate::report::view::bins::Bins;
use crate::stats::{Metric, Statistic};
use crate::text::sentence;

/// How many fights are played again for a rule system's own chart, which needs every event of a fight.
const WATCHED_FIGHTS: u64 = 20_000;
const MOST_BINS: u64 = 60;
const MOST_POINTS: u64 = 30;
const MOST_LINES: usize = 7;
/// Light blue, which no side has in a fight of up to four.
const SIDELESS_COLOUR: Colour = Some(4);

fn side_colour(metric: Metric) -> Colour {
    if let Metric::Win { side } = metric { Some(side) } else { None }
}

impl Summary<'_> {
    pub(super) fn charts(self) -> Vec<Chart> {
        let Self { run, style, words } = self;
        let (scenario, outline) = (&run.scenario, run.scenario.outline());
        let chart = |name, heading: String, subtitle: String, panels| {
            let subtitle =
                if run.fights().is_some() { say!(style, "with-intervals", what = subtitle) } else { subtitle };
            Chart::new(name, subtitle, panels).headed(heading)
        };
        let mut charts =
            vec![chart("outcomes", say!(style, "who-wins"), say!(style, "of-all-fights"), self.outcomes())];
        let [_, _, median, long] = Statistic::USUAL.map(|statistic| run.estimate(Metric::Length(statistic)));
        if let Some((median, long)) = median.zip(long) {
            let (median, long) = (median.value as u64, long.value as u64);
            let subtitle = say!(style, "lengths-subtitle", median = median, long = long, units = words.time_units());
            charts.push(chart("lengths", say!(style, "lengths-heading"), subtitle, vec![self.lengths()]));
        }
        charts.push(chart("damage", say!(style, "damage-heading"), say!(style, "damage-subtitle"), self.damage()));
        if !outline.encounters.is_empty() {
            let subtitle = say!(style, "encounters-subtitle");
            charts.push(chart("encounters", say!(style, "encounters-heading"), subtitle, vec![self.encounters_won()]));
        }
        if !outline.own_metrics.is_empty() {
            charts.push(chart("own", say!(style, "own-metrics"), say!(style, "own-subtitle"), self.own()));
        }
        if let Some(fights) = run.fights() {
            // A fight of many members is slow, but has many events, so fewer such fights will do.
            let watched = fights.min(WATCHED_FIGHTS).min(10 * WATCHED_FIGHTS / outline.member_count() as u64);
            charts.extend(scenario.compiled().analysis.insight(Seed::new(scenario.plan().seed), watched, &words));
        }
        charts
    }

    fn bar(self, label: String, estimate: Estimate, colour: Colour) -> Bar {
        Bar { label, estimate, text: self.shares().seen(estimate), colour }
    }

    fn metric_bar(self, metric: Metric, colour: Colour) -> Option<Bar> {
        Some(self.bar(self.words.metric(metric), self.run.estimate(metric)?, colour))
    }

    /// The endings get a panel only if a result comes about in several ways.
    fn outcomes(self) -> Vec<Panel> {
        let results =
            Metric::results(self.run.scenario.outline()).filter_map(|it| self.metric_bar(it, side_colour(it)));
        let results = Vec::from_iter(results);
        let mut endings = self.endings();
        endings.retain(|ending| ending.share.value > 0.0);
        endings.sort_by_key(|ending| ending.winner.unwrap_or(usize::MAX));
        let says_more = endings.len() > results.iter().filter(|bar| bar.estimate.value > 0.0).count();
        let endings = endings.into_iter().map(|it| self.bar(it.words, it.share, it.winner)).collect();
        let panel = |bars| Panel::new(Scale::Share, "", Plot::Bars(bars));
        [panel(results)]
            .into_iter()
            .chain(says_more.then(|| panel(endings).titled(say!(self.style, "endings"))))
            .collect()
    }

    fn encounters_won(self) -> Panel {
        let bar = |(encounter, id): (usize, &String)| {
            Some(self.bar(self.words.name(id), self.run.estimate(Metric::Won { encounter })?, Some(0)))
        };
        let bars = self.run.scenario.outline().encounters.iter().enumerate().filter_map(bar).collect();
        Panel::new(Scale::Share, say!(self.style, "encounters-axis"), Plot::Bars(bars))
    }

    fn binned(self, bins: Bins, x_label: String, plot: Plot) -> Panel {
        Panel::new(Scale::Share, bins.axis_words(x_label, self.style), plot)
            .against(say!(self.style, "share-of-fights"))
    }

    /// The `bins` are of values that are counted from `origin`.
    fn histogram(self, origin: i64, bins: Bins, layers: Vec<Layer>, x_label: String) -> Panel {
        let total = |bin: usize| layers.iter().map(|layer| layer.heights[bin]).sum::<f64>().min(1.0);
        let intervals = (0..bins.count).map(|bin| self.run.evidence.share_of(total(bin))).collect();
        let (start, width) = (origin + bins.start as i64, bins.width as i64);
        self.binned(bins, x_label, Plot::Stacks { start, width, layers, intervals })
    }

    fn lengths(self) -> Panel {
        let tally = &self.run.evidence.tally;
        let bins = Bins::of(&tally.lengths(|_, _| true), MOST_BINS);
        let layer = |metric: Metric| {
            let lengths = tally.lengths(|winner, _| winner == side_colour(metric));
            (lengths.total() > 0).then(|| Layer {
                name: self.words.metric(metric),
                colour: side_colour(metric),
                heights: bins.shares(&lengths, tally.fights),
            })
        };
        let layers = Metric::results(self.run.scenario.outline()).filter_map(layer).collect();
        self.histogram(0, bins, layers, say!(self.style, "length-in", units = self.words.time_units()))
    }

    /// Units share a panel, with a line each, if they take damage on about the same scale.
    fn damage(self) -> Vec<Panel> {
        let (run, outline) = (self.run, self.run.scenario.outline());
        let damage = |unit: usize| &run.evidence.tally.units[unit].damage;
        let top = |unit: usize| Bins::of(damage(unit), MOST_POINTS).end();
        let mut units = Vec::from_iter((0..outline.units.len()).filter(|&unit| run.evidence.has_damage(outline, unit)));
        units.sort_by_key(|&unit| top(unit));
        let mut groups = Vec::<Vec<usize>>::new();
        for unit in units {
            match groups.last_mut().filter(|group| group.len() < MOST_LINES && top(unit) <= 3 * top(group[0])) {
                Some(group) => group.push(unit),
                None => groups.push(vec![unit]),
            }
        }
        groups.iter_mut().for_each(|group| group.sort());
        groups.sort();
        let named = |unit: usize| {
            let mean = run.estimate(Metric::Damage { unit, statistic: Statistic::Mean })?;
            Some((self.with_mean(self.words.member(&outline.units[unit]), mean), damage(unit)))
        };
        let panel = |group: &Vec<usize>| match &Vec::from_iter(group.iter().copied().filter_map(named))[..] {
            [(name, values)] => self
                .distribution(0, values, Some(outline.units[group[0]].side), say!(self.style, "damage"))
                .titled(name),
            several => self.damage_lines(several),
        };
        groups.iter().map(panel).collect()
    }

    fn damage_lines(self, units: &[(String, &Histogram)]) -> Panel {
        let bins = Bins::of_all(units.iter().map(|unit| unit.1), MOST_POINTS);
        let point = |(bin, share): (usize, f64)| Point::new(bins.middle(bin), self.run.evidence.share_of(share));
        let line = |(colour, (name, values)): (usize, &(String, &Histogram))| Line {
            name: name.clone(),
            colour: Some(colour),
            points: bins.shares(values, values.total()).into_iter().enumerate().map(point).collect(),
        };
        let lines = Plot::Lines { lines: units.iter().enumerate().map(line).collect(), names: Vec::new() };
        self.binned(bins, say!(self.style, "damage"), lines)
    }

    fn distribution(self, origin: i64, values: &Histogram, colour: Colour, x_label: String) -> Panel {
        let bins = Bins::of(values, MOST_BINS);
        let layer = Layer { name: String::new(), colour, heights: bins.shares(values, values.total()) };
        self.histogram(origin, bins, vec![layer], x_label)
    }

    /// One panel of bars for the truths, and a histogram for each number.
    fn own(self) -> Vec<Panel> {
        let metrics = &self.run.scenario.outline().own_metrics;
        let of_kind = |kind: OwnKind| (0..metrics.len()).filter(move |&own| metrics[own].kind == kind);
        let bars = of_kind(OwnKind::Truth).filter_map(|own| self.metric_bar(Metric::OwnShare(own), SIDELESS_COLOUR));
        let truths = Some(Vec::from_iter(bars)).filter(|bars| !bars.is_empty());
        let truths = truths.map(|bars| Panel::new(Scale::Share, say!(self.style, "share-of-fights"), Plot::Bars(bars)));
        let number = |own: usize| {
            let mean = self.run.estimate(Metric::OwnNumber { own, statistic: Statistic::Mean })?;
            let name = sentence(&self.words.own(own));
            let (origin, values) = self.run.evidence.tally.own[own].above_origin();
            Some(self.distribution(origin, &values, SIDELESS_COLOUR, name.clone()).titled(self.with_mean(name, mean)))
        };
        truths.into_iter().chain(of_kind(OwnKind::Whole).filter_map(number)).collect()
    }

    fn with_mean(self, name: String, mean: Estimate) -> String {
        let mean = self.style.numbers.notation(false, mean.margin().max(0.1)).number(mean.value);
        say!(self.style, "on-average", name = name, mean = mean)
    }
}
