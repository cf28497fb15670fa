//! The names of metrics.

use super::attack::AttackMetric;
use crate::diagnostic::Diagnostic;
use crate::engine::{Marks, Outline, OwnKind, Watch};
use crate::key_path::KeyPath;
use crate::text::{keyword, shorten};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Statistic {
    Mean,
    /// In millionths.
    Percentile(u32),
}

/// Sides, units and the rest are named by their index in the outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Metric {
    Win { side: usize },
    Draw,
    Score { side: usize },
    Ending(usize),
    Length(Statistic),
    LengthWithin(u64, u64),
    Damage { unit: usize, statistic: Statistic },
    Harm { unit: usize, statistic: Statistic },
    Mark { mark: usize, unit: usize },
    Wipe { side: usize },
    AnyOut { side: usize },
    AllDead { side: usize },
    AnyDead { side: usize },
    Reached { encounter: usize },
    Won { encounter: usize },
    Counter(usize),
    OwnShare(usize),
    OwnNumber { own: usize, statistic: Statistic },
    Fired { policy: usize, tactic: usize },
    // Not of fights: only a table of attacks shows one.
    Attack(AttackMetric),
}

impl Statistic {
    pub const MEDIAN: Self = Self::Percentile(500_000);
    pub const USUAL: [Self; 4] = [Self::Mean, Self::Percentile(50_000), Self::MEDIAN, Self::Percentile(950_000)];

    /// `mean`, `p90`, or `p99.9`, which a path splits in two.
    pub(super) fn parse(segments: &[&str]) -> Option<Self> {
        match segments.join(".").to_lowercase().as_str() {
            "mean" => Some(Self::Mean),
            other => {
                let percent: f64 = other.strip_prefix('p')?.parse().ok()?;
                (0.0..=100.0).contains(&percent).then_some(Self::Percentile((percent * 1e4).round() as u32))
            }
        }
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Mean => "mean".to_owned(),
            Self::Percentile(millionths) => format!("p{}", f64::from(millionths) / 1e4),
        }
    }
}

impl Metric {
    /// Wins and the draw.
    pub fn results(outline: &Outline) -> impl Iterator<Item = Self> + use<> {
        (0..outline.sides.len()).map(|side| Self::Win { side }).chain([Self::Draw])
    }

    /// All that are reported unasked.
    pub fn usual(outline: &Outline) -> Vec<Self> {
        let sides = 0..outline.sides.len();
        let units = 0..outline.units.len();
        let mut metrics: Vec<Self> = Self::results(outline).collect();
        metrics.extend((0..outline.endings.len()).map(Self::Ending));
        let encounters = 0..outline.encounters.len();
        metrics.extend(encounters.flat_map(|encounter| [Self::Reached { encounter }, Self::Won { encounter }]));
        metrics.extend(Statistic::USUAL.map(Self::Length));
        metrics
            .extend(units.clone().flat_map(|unit| Statistic::USUAL.map(|statistic| Self::Damage { unit, statistic })));
        for unit in units.clone().filter(|&unit| outline.units[unit].reports_harm) {
            metrics.extend(Statistic::USUAL.map(|statistic| Self::Harm { unit, statistic }));
        }
        for mark in 0..outline.marks.len() {
            let marked = units.clone().filter(|&unit| outline.units[unit].marks.has(Marks(1 << mark)));
            metrics.extend(marked.map(|unit| Self::Mark { mark, unit }));
        }
        metrics.extend(sides.clone().flat_map(|side| [Self::Wipe { side }, Self::AnyOut { side }]));
        if outline.dead != Marks::NONE {
            metrics.extend(sides.flat_map(|side| [Self::AllDead { side }, Self::AnyDead { side }]));
        }
        metrics.extend((0..outline.counters.len()).map(Self::Counter));
        for (own, metric) in outline.own_metrics.iter().enumerate() {
            match metric.kind {
                OwnKind::Truth => metrics.push(Self::OwnShare(own)),
                OwnKind::Whole => metrics.extend(Statistic::USUAL.map(|statistic| Self::OwnNumber { own, statistic })),
            }
        }
        metrics
    }

    pub fn all_fired(outline: &Outline) -> impl Iterator<Item = Self> {
        outline
            .policies
            .iter()
            .enumerate()
            .flat_map(|(policy, known)| (0..known.tactics).map(move |tactic| Self::Fired { policy, tactic }))
    }

    pub fn parse(name: &str, outline: &Outline) -> Result<Self, Diagnostic> {
        let path = KeyPath::parse(name).map_err(|_| {
            Diagnostic::new(format!("`{}` is not a metric", shorten(name))).hint("write it like win.heroes")
        })?;
        Self::find(&path, outline).ok_or_else(|| {
            let hurt = (0..outline.units.len()).filter(|_| outline.knows_harm);
            let harm = hurt.map(|unit| Self::Harm { unit, statistic: Statistic::Mean });
            let scores = (0..outline.sides.len()).map(|side| Self::Score { side });
            let on_request = Self::all_fired(outline).chain(harm).chain(scores).chain([Self::LengthWithin(3, 6)]);
            let known = Self::usual(outline).into_iter().chain(on_request);
            Diagnostic::unknown("metric", name, known.map(|metric| metric.name(outline)))
        })
    }

    fn find(path: &KeyPath, outline: &Outline) -> Option<Self> {
        let side = |id: &str| outline.sides.iter().position(|known| known == id);
        let encounter = |id: &str| outline.encounters.iter().position(|known| known == id);
        let unit = |key: &[&str]| outline.units.iter().position(|known| known.key.0 == key);
        // A unit's key has one segment or two, so where it ends is not known.
        let unit_and_statistic = |segments: &[&str]| {
            (1..segments.len()).find_map(|end| unit(&segments[..end]).zip(Statistic::parse(&segments[end..])))
        };
        let knows_death = outline.dead != Marks::NONE;
        let segments: Vec<&str> = path.0.iter().map(String::as_str).collect();
        Some(match (keyword(segments[0]).as_str(), &segments[1..]) {
            ("win", [id]) => Self::Win { side: side(id)? },
            ("draw", []) => Self::Draw,
            ("score", [id]) if let Some(side) = side(id) => Self::Score { side },
            ("ending", [name]) => Self::Ending(among(&outline.endings, name)?),
            ("length", [within, range]) if keyword(within) == "within" => {
                let (least, most) = range.split_once(['_', '-'])?;
                let (least, most) = (least.parse().ok()?, most.parse().ok()?);
                (least <= most).then_some(Self::LengthWithin(least, most))?
            }
            ("length", statistic) => Self::Length(Statistic::parse(statistic)?),
            ("damage", rest) => unit_and_statistic(rest).map(|(unit, statistic)| Self::Damage { unit, statistic })?,
            ("harm", rest) if outline.knows_harm => {
                let (unit, statistic) = unit_and_statistic(rest).or_else(|| Some((unit(rest)?, Statistic::Mean)))?;
                Self::Harm { unit, statistic }
            }
            ("wipe", [id]) => Self::Wipe { side: side(id)? },
            ("any_out", [id]) => Self::AnyOut { side: side(id)? },
            ("all_dead", [id]) if knows_death => Self::AllDead { side: side(id)? },
            ("any_dead", [id]) if knows_death => Self::AnyDead { side: side(id)? },
            ("reached", [id]) if !outline.encounters.is_empty() => Self::Reached { encounter: encounter(id)? },
            ("won", [id]) if !outline.encounters.is_empty() => Self::Won { encounter: encounter(id)? },
            ("fired", [key @ .., index]) => {
                let policy = outline.policies.iter().position(|known| known.key.0 == key)?;
                let tactic = index.parse().ok().filter(|&tactic| tactic < outline.policies[policy].tactics)?;
                Self::Fired { policy, tactic }
            }
            ("own", [id, statistic @ ..]) if !outline.own_metrics.is_empty() => {
                let own = among(&Vec::from_iter(outline.own_metrics.iter().map(|known| &known.id)), id)?;
                match outline.own_metrics[own].kind {
                    OwnKind::Truth => statistic.is_empty().then_some(Self::OwnShare(own))?,
                    OwnKind::Whole => Self::OwnNumber { own, statistic: Statistic::parse(statistic)? },
                }
            }
            (name, key) if among(&outline.marks, name).is_some() => {
                Self::Mark { mark: among(&outline.marks, name)?, unit: unit(key)? }
            }
            (_, [.., last]) if keyword(last) == "mean" => {
                Self::Counter(among(&outline.counters, &segments[..segments.len() - 1].join("."))?)
            }
            _ => return None,
        })
    }

    pub fn name(self, outline: &Outline) -> String {
        let path = |segments: &[&str]| KeyPath::of(segments).to_string();
        match self {
            Self::Win { side } => path(&["win", &outline.sides[side]]),
            Self::Draw => "draw".to_owned(),
            Self::Score { side } => path(&["score", &outline.sides[side]]),
            Self::Ending(ending) => path(&["ending", &outline.endings[ending]]),
            Self::Length(statistic) => format!("length.{}", statistic.name()),
            Self::LengthWithin(least, most) => format!("length.within.{least}_{most}"),
            Self::Damage { unit, statistic } => format!("damage.{}.{}", outline.units[unit].key, statistic.name()),
            Self::Harm { unit, statistic } => format!("harm.{}.{}", outline.units[unit].key, statistic.name()),
            Self::Mark { mark, unit } => format!("{}.{}", path(&[outline.marks[mark]]), outline.units[unit].key),
            Self::Wipe { side } => path(&["wipe", &outline.sides[side]]),
            Self::AnyOut { side } => path(&["any_out", &outline.sides[side]]),
            Self::AllDead { side } => path(&["all_dead", &outline.sides[side]]),
            Self::AnyDead { side } => path(&["any_dead", &outline.sides[side]]),
            Self::Reached { encounter } => path(&["reached", &outline.encounters[encounter]]),
            Self::Won { encounter } => path(&["won", &outline.encounters[encounter]]),
            Self::Counter(counter) => {
                format!("{}.mean", path(&Vec::from_iter(outline.counters[counter].splitn(2, '.'))))
            }
            Self::OwnShare(own) => path(&["own", &outline.own_metrics[own].id]),
            Self::OwnNumber { own, statistic } => {
                format!("{}.{}", path(&["own", &outline.own_metrics[own].id]), statistic.name())
            }
            Self::Fired { policy, tactic } => format!("fired.{}.{tactic}", outline.policies[policy].key),
            Self::Attack(metric) => metric.name(),
        }
    }

    /// The side that it is about, if any.
    pub fn side(self, outline: &Outline) -> Option<usize> {
        match self {
            Self::Win { side }
            | Self::Score { side }
            | Self::Wipe { side }
            | Self::AnyOut { side }
            | Self::AllDead { side }
            | Self::AnyDead { side } => Some(side),
            Self::Damage { unit, .. } | Self::Harm { unit, .. } | Self::Mark { unit, .. } => {
                Some(outline.units[unit].side)
            }
            _ => None,
        }
    }

    /// `None` for a share.
    pub fn statistic(self) -> Option<Statistic> {
        match self {
            Self::Length(statistic)
            | Self::Damage { statistic, .. }
            | Self::Harm { statistic, .. }
            | Self::OwnNumber { statistic, .. } => Some(statistic),
            Self::Counter(_) => Some(Statistic::Mean),
            Self::Attack(metric) => metric.statistic(),
            _ => None,
        }
    }

    pub fn is_share(self) -> bool {
        self.statistic().is_none()
    }

    pub fn is_mean(self) -> bool {
        self.statistic() == Some(Statistic::Mean)
    }

    pub fn is_percentile(self) -> bool {
        matches!(self.statistic(), Some(Statistic::Percentile(_)))
    }

    /// Whether the scenario defines it.
    pub fn is_own(self) -> bool {
        matches!(self, Self::OwnShare(_) | Self::OwnNumber { .. })
    }

    /// The shares and means of the scenario's own metrics.
    pub fn own_shares_and_means(outline: &Outline) -> impl Iterator<Item = Self> + use<> {
        Self::usual(outline).into_iter().filter(|metric| metric.is_own() && !metric.is_percentile())
    }

    /// What must be counted for these, besides what always is.
    pub fn watch_for(metrics: &[Self], outline: &Outline) -> Watch {
        Watch {
            tactics: metrics.iter().any(|metric| matches!(metric, Self::Fired { .. })),
            harm: metrics.iter().any(|metric| matches!(metric, Self::Harm { .. })) && !outline.reports_harm(),
        }
    }
}

/// The index of a name, in its own spelling or else in any other.
fn among(names: &[impl AsRef<str>], name: &str) -> Option<usize> {
    let known = || names.iter().map(AsRef::as_ref);
    known().position(|known| known == name).or_else(|| known().position(|known| keyword(known) == keyword(name)))
}
