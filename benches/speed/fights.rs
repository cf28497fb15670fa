//! Fights a second on one thread, as a multiple of the baseline's.

use crate::measure::{Bench, case, fights_lasting, median, row, seconds};

/// A scenario, its baseline, what is wanted, and what is wanted with no vector instructions.
pub const ROWS: [(&str, &str, &str, &str); 7] = [
    ("melee_duel", "melee_duel", "5×, aim 10×", "; off: 1.5×, aim 3×"),
    ("melee_tactics", "melee_duel", "0.5×, aim 2×", ""),
    ("melee_ambush", "melee_duel", "0.05×, aim 0.15×", ""),
    ("bridge_cruiser", "bridge_cruiser", "5×, aim 12×", ""),
    ("bridge_boarding", "bridge_cruiser", "1×, aim 5×", ""),
    ("dogfight_duel", "dogfight_duel", "1×, aim 3×", ""),
    ("dogfight_squadron", "dogfight_duel", "0.12×, aim 0.3×", ""),
];

pub fn run(bench: &Bench) {
    for (name, baseline, wanted, wanted_off) in ROWS {
        let [widest, avx2, off] = ["", "avx2", "off"].map(|simd| {
            let command = |fights| {
                let mut command = bench.run(&case(name), fights);
                command.env("ODDSMITH_SIMD", simd);
                command
            };
            let fights = fights_lasting(2.0, command);
            let ratio = median(|| fights as f64 / seconds(&mut command(fights)) / bench.baseline(baseline));
            format!(
                "{ratio:.*}×",
                if ratio < 1.0 {
                    3
                } else if ratio < 2.0 {
                    2
                } else {
                    1
                }
            )
        });
        let result = format!("{widest} (avx2: {avx2}, off: {off})");
        row(&format!("`{name}`, against `{baseline}`"), result, &format!("{wanted}{wanted_off}"));
    }
}
