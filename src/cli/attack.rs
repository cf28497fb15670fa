use super::Ended;
use super::console::Console;
use super::sweep::{LayoutFlags, deliver};
use crate::engine::attack::Manner;
use crate::report::view::sweep::SweepView;
use crate::study::attack::Question;
use std::path::PathBuf;

/// Give the exact outcomes and damage of one attack
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith attack duel.toml --by guard --on goblin --vary fighters.guard.attack=0..10 --vary fighters.goblin.defence=0..10"
)]
pub(super) struct Args {
    /// The scenario, or - for standard input
    file: PathBuf,
    /// The attacker
    #[arg(long, value_name = "UNIT")]
    by: String,
    /// Its target
    #[arg(long, value_name = "UNIT")]
    on: String,
    /// In a melee attack or jab, in a dogfight fire or ram, and in a custom game one of its actions
    #[arg(long, value_name = "ID")]
    action: Option<String>,
    /// The weapon, in a melee or a dogfight [default: the attacker's first]
    #[arg(long, value_name = "ID")]
    weapon: Option<String>,
    /// The attacker's stance in a melee, such as aggressive [default: none]
    #[arg(long, value_name = "ID")]
    stance: Option<String>,
    /// In a dogfight: long, short or point_blank [default: long]
    #[arg(long)]
    range: Option<String>,
    /// An axis of a table, written as for `sweep` (repeatable)
    #[arg(long, num_args = 1.., value_name = "PATH=VALUES")]
    vary: Vec<String>,
    #[command(flatten)]
    layout: LayoutFlags,
}

impl Args {
    pub fn run(self, console: &Console) -> Ended {
        let manner = Manner { action: self.action, weapon: self.weapon, stance: self.stance, range: self.range };
        let question = Question { by: &self.by, on: &self.on, manner, metrics: &console.flags.metric };
        if self.vary.is_empty() {
            self.layout.refuse("which needs --vary")?;
            let scenario = console.scenario(&self.file)?;
            let attack = console.working(|_| question.answer(&scenario))?;
            return console.deliver(&attack, console.folder(&self.file, "attack")?);
        }
        let draft = console.draft(&self.file)?;
        let sweep = console.working(|progress| question.table(&draft, &self.vary, progress))?;
        console.show_warnings(&sweep.scenario);
        let layout = self.layout.of(&sweep, console)?;
        deliver(&SweepView { sweep, layout }, console.folder(&self.file, "attack")?, console)
    }
}
