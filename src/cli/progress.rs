//! Tells how far long work has come, until the sender of `finished` is dropped.

use super::console::say;
use crate::engine::Progress;
use crate::text::grouped;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use std::sync::mpsc;
use std::time::{Duration, Instant};

const PROGRESS_EVERY: Duration = Duration::from_millis(200);
const PROGRESS_STEPS: f64 = 10_000.0;
/// The pace is watched for this long, before the time that is left is told.
const WATCHED: Duration = Duration::from_secs(2);

pub(super) fn show_bar(progress: &Progress, finished: mpsc::Receiver<()>) {
    let style =
        |template: &str| ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(PROGRESS_STEPS as u64).with_style(style("{spinner} {elapsed}"));
    while finished.recv_timeout(PROGRESS_EVERY) == Err(mpsc::RecvTimeoutError::Timeout) {
        if let Some(share) = progress.share() {
            bar.set_style(style("{bar:30} {percent}%  {msg}{eta} left"));
            let fights = progress.fights();
            bar.set_message(if fights > 0 { format!("{} fights, ", grouped(fights)) } else { String::new() });
            bar.set_position((share * PROGRESS_STEPS) as u64);
        }
        bar.tick();
    }
    bar.finish_and_clear();
}

/// One line, for a log, which has no room for a bar.
pub(super) fn tell_time_left(progress: &Progress, finished: mpsc::Receiver<()>) {
    let mut first_seen = None;
    while finished.recv_timeout(PROGRESS_EVERY) == Err(mpsc::RecvTimeoutError::Timeout) {
        let Some(share) = progress.share() else { continue };
        let (then, share_then) = *first_seen.get_or_insert((Instant::now(), share));
        if then.elapsed() >= WATCHED && share > share_then {
            let seconds = then.elapsed().as_secs_f64() * (1.0 - share) / (share - share_then);
            if let Some(left) = Duration::try_from_secs_f64(seconds).ok().filter(|&left| left >= WATCHED) {
                say(&format!("about {} left", HumanDuration(left)));
            }
            return;
        }
    }
}
