//! Ratios against `benches/baseline`, measured in turns in one run. The method is in `docs/performance.md`.
//!
//!     cargo bench --bench speed -- [fights] [costs] [studies] [gate] [python]

mod costs;
mod fights;
mod gate;
mod measure;
mod python;
mod studies;

use measure::Bench;

type Section = (&'static str, fn(&Bench));

const USUAL: [Section; 3] = [("fights", fights::run), ("costs", costs::run), ("studies", studies::run)];
const ON_REQUEST: [Section; 2] = [("gate", gate::run), ("python", python::run)];

fn main() {
    let asked: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let bench = Bench::new();
    println!("| Measure | Result | Wanted |\n|---|---:|---|");
    let is_asked = |section: &Section| asked.iter().any(|name| name == section.0);
    let usual = USUAL.iter().filter(|section| asked.is_empty() || is_asked(section));
    usual.chain(ON_REQUEST.iter().filter(|section| is_asked(section))).for_each(|section| section.1(&bench));
}
