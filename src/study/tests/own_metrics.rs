//! Metrics whose names a scenario gives, and members who never arrive.

use super::{draft, gate, scenario};
use crate::chance::Detail;
use crate::engine::{Effort, Tally};
use crate::stats::{Confidence, Metric, Verdict};
use crate::study::shard::Shard;
use crate::study::{self, Progress, measure, replay};

const TRUE_VALUES: [(&str, f64); 9] = [
    ("own.ahead", 3.0 / 36.0),
    ("own.end_position.mean", -3.0),
    ("own.end_position.p5", -7.0),
    ("own.end_position.p50", -3.0),
    ("own.end_position.p95", 1.0),
    ("ending.\"Big Fall\"", 1.0 / 36.0),
    ("used.Sprint.mean", 1.0 / 3.0),
    ("wipe.stragglers", 1.0 / 6.0),
    ("any_out.stragglers", 1.0 / 6.0),
];

#[test]
fn exact_odds_and_both_engines_report_the_true_values() {
    for change in ["run.exact=true", "run.engine=auto", "run.engine=reference"] {
        let scenario = scenario(&format!("run.precision=0.01 {change}"));
        let run = scenario.run().unwrap();
        for (name, truth) in TRUE_VALUES {
            assert!(run.metrics().get(name).is_some(), "{name} is not reported");
            let metric = Metric::parse(name, scenario.outline()).unwrap();
            let it = run.evidence.estimate_with(Confidence::with_miss_rate(1e-6), metric, scenario.outline()).unwrap();
            let widest = if run.fights().is_some() { 0.1 } else { 1e-9 };
            assert!(it.low <= truth && truth <= it.high && it.margin() < widest, "{name} is {it:?} with {change}");
        }
    }
}

#[test]
fn the_interval_of_a_mean_is_as_wide_wherever_its_values_lie() {
    let standard_error = (35.0 / 6.0 / 4000.0_f64).sqrt();
    for drift in [-999_999_000, 0, 3, 999_999_000] {
        let mean = scenario(&format!("drift={drift}")).run().unwrap().metric("own.end_position.mean").unwrap();
        assert!((mean.value - f64::from(drift - 3)).abs() < 5.0 * standard_error, "{mean:?}");
        assert!((mean.margin() / standard_error - 1.96).abs() < 0.1, "{mean:?}");
    }
}

#[test]
fn a_few_fights_bound_no_far_percentile() {
    let run = scenario("run.fights=10").run().unwrap();
    assert_eq!(run.metric("own.end_position.p5").unwrap().low, f64::NEG_INFINITY);
    assert_eq!(run.metric("own.end_position.p95").unwrap().high, f64::INFINITY);
}

#[test]
fn names_are_found_in_any_spelling_and_slips_get_the_nearest() {
    let scenario = scenario("");
    let outline = scenario.outline();
    assert_eq!(outline.endings, ["arrival", "timeout", "Big Fall"]);
    for metric in Metric::usual(outline) {
        assert_eq!(Metric::parse(&metric.name(outline), outline), Ok(metric));
    }
    assert_eq!(Metric::parse("ending.big_fall", outline), Ok(Metric::Ending(2)));
    assert_eq!(Metric::parse("used.sprint.mean", outline), Ok(Metric::Counter(0)));
    let slips =
        [("own.ahead.mean", "`own.ahead`"), ("own.end_position", "`own.end_position."), ("used.Sprint", ".mean`")];
    for (slip, meant) in slips {
        let hint = Metric::parse(slip, outline).unwrap_err().hint.unwrap();
        assert!(hint.contains(meant), "{slip}: {hint}");
    }
}

#[test]
fn shards_add_up_to_the_run_and_a_damaged_one_does_not_fit() {
    let scenario = scenario("");
    let stored = |number| {
        let run = study::shard::run_shard(&scenario, Shard { number, count: 2 }, &Progress::default()).unwrap();
        serde_json::to_value(&run.evidence.tally).unwrap()
    };
    let read = |json| serde_json::from_value::<Tally>(json).unwrap();
    let mut all = read(stored(1));
    all.merge(&read(stored(2)));
    assert_eq!(all, scenario.run().unwrap().evidence.tally);
    assert!(all.fits(scenario.outline()));

    let whole = stored(1)["own"][1].clone();
    for own in [serde_json::json!([]), serde_json::json!([[], whole]), serde_json::json!([whole, whole])] {
        let mut damaged = stored(1);
        damaged["own"] = own;
        assert!(!read(damaged).fits(scenario.outline()));
    }
}

#[test]
fn studies_take_them() {
    let progress = Progress::default();
    let sweep = study::sweep(&draft(""), &["drift=0,5"], &progress).unwrap();
    let medians = sweep.cells().iter().map(|cell| cell.metrics.get("own.end_position.p50").unwrap().value);
    assert_eq!(Vec::from_iter(medians), [-3.0, 2.0]);

    let tuning = study::tune(&draft(""), &["drift=-4..4"], &["own.end_position.mean=-5.5..-4.5"], 0.01, &progress);
    let best = tuning.unwrap().best().clone();
    assert!(best.reached && best.set["drift"] == -2);

    let about_position = scenario("run.metrics=['own.end_position.mean']");
    let weights = study::weights(&about_position, &["drift"], &progress).unwrap();
    assert!((weights.weights["drift"].change.estimate.value - 1.0).abs() < 1e-9);

    let comparison = study::compare(&scenario(""), &scenario("drift=-2"), &progress).unwrap();
    for (name, change) in [("own.end_position.mean", -2.0), ("own.end_position.p50", -2.0), ("own.ahead", -3.0 / 36.0)]
    {
        let difference = comparison.differences[name];
        assert!(difference.clear && (difference.estimate.value - change).abs() < 0.025, "{name}: {difference:?}");
    }
}

#[test]
fn a_baseline_holds_a_negative_mean() {
    let folder = tempfile::tempdir().unwrap();
    let baseline = folder.path().join("balance.lock");
    let update = gate(&draft(""), folder.path(), true).unwrap().update.unwrap();
    std::fs::write(&baseline, update.applied_to(&baseline).unwrap()).unwrap();
    let verdicts = |more: &str| {
        let checks = gate(&draft(more), folder.path(), false).unwrap().checks;
        Vec::from_iter(checks.iter().filter(|check| check.metric.starts_with("own.")).map(|check| check.verdict))
    };
    assert_eq!(verdicts(""), [Verdict::Pass; 2]);
    assert_eq!(verdicts("drift = 1"), [Verdict::Fail; 2]);
    // With this heap there are no exact odds, so the gate samples.
    assert_eq!(verdicts("drift = -1\nheap = 1_000_000_000"), [Verdict::Fail; 2]);
    let band = "heap = 1_000_000_000\nexpect = [{ metric = 'own.end_position.mean', min = -3.5, max = -2.5 }]";
    assert_eq!(verdicts(band)[0], Verdict::Pass);
}

#[test]
fn replay_finds_the_first_fight_with_a_truth_and_tells_as_much_as_is_asked() {
    let scenario = scenario("");
    let found = replay::find_fight(&scenario, "own.ahead", &Progress::default()).unwrap().unwrap();
    let is_ahead = |fight| replay::tell(&scenario, fight, Detail::Story).outcome.own[0] == 1;
    assert_eq!((0..).find(|&fight| is_ahead(fight)), Some(found));
    let lines = [Detail::Story, Detail::Trace].map(|detail| replay::tell(&scenario, found, detail).lines.len());
    assert_eq!(lines, [2, 4]);
}

#[test]
fn exact_odds_keep_to_a_games_own_limits() {
    let is_refused = |changes, effort| measure::exactly(&scenario(changes), effort).is_err();
    assert!(!is_refused("heap=1000000", Effort::FULL.at_most(1000)));
    assert!(is_refused("heap=100000000", Effort::FULL));
    assert!(is_refused("", Effort::FULL.at_most(20)));
}

#[cfg(feature = "cli")]
#[test]
fn a_report_shows_them_under_their_labels() {
    use crate::report::view::run::RunView;
    use crate::report::{Format, Style, View, print};

    let labelled = draft("labels = { own.ahead = 'in front', Sprint = 'the dash' }");
    let view = RunView { run: labelled.check().unwrap().run().unwrap(), per_fight: true };
    let mut text = Vec::new();
    print(&view, Format::Md, &Style::default(), &mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    for words in ["in front", "Mean end position", "Median end position", "Mean uses of the dash", "Big Fall"] {
        assert!(text.contains(words), "no {words} in {text}");
    }
    let chart = view.charts(&Style::default()).into_iter().find(|chart| chart.name == "own").unwrap();
    assert!(matches!(chart.panels[1].plot, crate::chart_data::Plot::Stacks { start: -8, width: 1, .. }));
}
