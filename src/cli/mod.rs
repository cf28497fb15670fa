//! The command line. Only this module prints.

mod attack;
mod audit;
mod check;
mod compare;
mod console;
mod dice;
mod flags;
mod language;
mod merge;
mod notebook;
mod price;
mod progress;
mod replay;
mod run;
mod save;
mod setup;
mod signals;
mod solve;
mod sweep;
mod tournament;
mod train;
mod tune;
mod usage;
mod validate;
mod weights;

use crate::problem::Error;
use crate::scenario::RuleSystem;
use crate::study::axis::POWERSHELL_TIP;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use console::Console;
use flags::Flags;
use std::process::ExitCode;

/// Expressions are walked recursively, and the longest that the limits allow need more than the usual stack.
const STACK_BYTES: usize = 32 << 20;

#[derive(Parser)]
#[command(name = "oddsmith", version, about, max_term_width = 110, arg_required_else_help = true)]
#[command(after_help = "Example:\n  oddsmith new melee > duel.toml\n  oddsmith run duel.toml")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Subcommand, strum::EnumDiscriminants)]
#[strum_discriminants(name(CommandName), derive(strum::Display, strum::EnumIter), strum(serialize_all = "lowercase"))]
enum Command {
    Run(run::Args),
    Replay(replay::Args),
    Validate(validate::Args),
    Dice(dice::Args),
    Attack(attack::Args),
    Sweep(sweep::Args),
    Tune(tune::Args),
    Train(train::Args),
    Price(price::Args),
    Weights(weights::Args),
    Compare(compare::Args),
    Tournament(tournament::Args),
    Audit(audit::Args),
    Solve(solve::Args),
    Check(check::Args),
    Merge(merge::Args),
    New(setup::New),
    Show(setup::Show),
    Schema(setup::Schema),
    Completions(setup::Completions),
}

/// How a command ended, if not in an error.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Fine,
    /// A check failed, or a target is out of reach.
    Unmet,
}

/// How a command ended.
type Ended = Result<Verdict, Error>;

/// The whole `oddsmith` command, for these rule systems.
pub fn command_line(systems: &[&'static dyn RuleSystem]) -> ExitCode {
    let matches = parser(systems).try_get_matches().unwrap_or_else(|error| with_powershell_tip(error).exit());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    signals::watch();
    let ended = execute(cli, &matches, systems);
    signals::die_if_signalled();
    match ended {
        Ok(Verdict::Fine) => ExitCode::SUCCESS,
        Ok(Verdict::Unmet) => ExitCode::from(1),
        Err(error) => {
            console::say(&error.styled());
            ExitCode::from(if error.is_bad_input() { 2 } else { 3 })
        }
    }
}

fn parser(systems: &[&'static dyn RuleSystem]) -> clap::Command {
    let names: Vec<&str> = systems.iter().map(|system| system.name()).collect();
    let help = format!("The rule system: {}", names.join(", "));
    let list_systems = |arg: clap::Arg| if arg.get_id() == "rules" { arg.help(&help) } else { arg };
    usage::hide_unused(Cli::command().mut_subcommand("new", |new| new.mut_args(list_systems)))
}

/// PowerShell passes nothing at all for an unquoted `@foe`, so the flag before it arrives with no value.
fn with_powershell_tip(mut error: clap::Error) -> clap::Error {
    let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let takes_an_axis = ["--vary ", "--each ", "--across ", "--rows ", "--cols ", "--series "]
        .iter()
        .any(|name| flag.starts_with(name));
    if error.kind() == ErrorKind::InvalidValue && takes_an_axis {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![POWERSHELL_TIP.into()]));
    }
    error
}

fn execute(Cli { command, mut flags }: Cli, matches: &ArgMatches, systems: &[&'static dyn RuleSystem]) -> Ended {
    for warning in usage::check(CommandName::from(&command), &flags, matches)? {
        console::warn(&warning);
    }
    if !usage::is_translated(CommandName::from(&command)) {
        flags.lang = None;
    }
    let threads = rayon::ThreadPoolBuilder::new().num_threads(flags.threads.unwrap_or(0).into());
    let pool = threads.stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|cause| Error::input(format!("cannot start the threads: {cause}")))?;
    pool.install(|| dispatch(command, &Console::new(flags, systems)?))
}

fn dispatch(command: Command, console: &Console) -> Ended {
    match command {
        Command::Run(args) => args.run(console),
        Command::Replay(args) => args.run(console),
        Command::Validate(args) => args.run(console),
        Command::Dice(args) => args.run(console),
        Command::Attack(args) => args.run(console),
        Command::Sweep(args) => args.run(console),
        Command::Tune(args) => args.run(console),
        Command::Train(args) => args.run(console),
        Command::Price(args) => args.run(console),
        Command::Weights(args) => args.run(console),
        Command::Compare(args) => args.run(console),
        Command::Tournament(args) => args.run(console),
        Command::Audit(args) => args.run(console),
        Command::Solve(args) => args.run(console),
        Command::Check(args) => args.run(console),
        Command::Merge(args) => args.run(console),
        Command::New(args) => args.run(console),
        Command::Show(args) => args.run(console),
        Command::Schema(args) => args.run(console),
        Command::Completions(args) => args.run(console),
    }
}
