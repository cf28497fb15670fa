//! `new`, `show`, `schema` and `completions`: help with getting started.

use super::console::{Console, to_stdout};
use super::{Cli, Ended, Verdict};
use crate::diagnostic::Diagnostic;
use crate::language::{CODES, Language};
use crate::problem::Error;
use crate::report::write_whole;
use crate::scenario::{Shipped, json_schema};
use crate::text::keyword;
use clap::CommandFactory;
use std::path::PathBuf;

/// Write a commented starter scenario
#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith new melee > duel.toml\n  oddsmith new bridge boss.toml")]
pub(super) struct New {
    /// The rule system
    rules: String,
    /// A new file for it [default: standard output]
    file: Option<PathBuf>,
}

impl New {
    pub fn run(self, console: &Console) -> Ended {
        let found = console.systems.iter().find(|system| system.name() == keyword(&self.rules));
        let starter = found
            .ok_or_else(|| {
                Diagnostic::unknown("rules", &self.rules, console.systems.iter().map(|system| system.name()))
            })?
            .starter();
        if self.file.is_some() && console.flags.out.is_some() {
            return Err(Error::input("--out is another way to name the new file, so give only one of the two"));
        }
        match self.file.as_ref().or(console.flags.out.as_ref()) {
            None => to_stdout(|out| out.write_all(starter.as_bytes())),
            Some(file) if file.is_file() => Err(Error::unwritable(file, "it exists already")),
            Some(file) => write_whole(file, starter).map(|()| Verdict::Fine),
        }
    }
}

/// Print a built-in file: rules that scenarios can include, or a language
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith show oddsmith:hackmaster > our_rules.toml\n  oddsmith show en.ftl > sv.ftl"
)]
pub(super) struct Show {
    /// Its name, with or without `oddsmith:`, or a language's code and `.ftl`
    name: String,
}

impl Show {
    pub fn run(self, console: &Console) -> Ended {
        let text = match self.name.strip_suffix(".ftl") {
            Some(code) => Language::source_of(code).ok_or_else(|| Diagnostic::unknown("language", code, CODES))?,
            None => Shipped::find(console.systems, &self.name)?.text,
        };
        to_stdout(|out| out.write_all(text.as_bytes()))
    }
}

/// Print a JSON Schema of scenario files, for editors
#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith schema > oddsmith.schema.json")]
pub(super) struct Schema;

impl Schema {
    pub fn run(self, console: &Console) -> Ended {
        let schema = json_schema(console.systems)?;
        to_stdout(|out| writeln!(out, "{schema:#}"))
    }
}

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith completions bash > ~/.local/share/bash-completion/completions/oddsmith")]
pub(super) struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, _: &Console) -> Ended {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "oddsmith", &mut script);
        to_stdout(|out| out.write_all(&script))
    }
}
