//! Which command takes which of the shared flags.
//!
//! Every shared flag parses after every command, so that a script can put it anywhere. The table here then decides
//! whether it is used, refused, or let through, and `--help` lists only those that are used.

use super::CommandName;
use super::flags::Flags;
use crate::diagnostic::Diagnostic;
use crate::problem::Error;
use crate::report::Format;
use clap::ArgMatches;
use clap::parser::ValueSource;
use strum::IntoEnumIterator;

/// The fields of [`Flags`].
#[derive(Clone, Copy, PartialEq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
enum Flag {
    Fights,
    Precision,
    Exact,
    Seed,
    Set,
    Variant,
    Metric,
    Engine,
    Threads,
    Shard,
    Out,
    NoReport,
    Format,
    Json,
    Decimals,
    DecimalComma,
    Title,
    Subtitle,
    NoFooter,
    Lang,
    Size,
    Quiet,
}

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Used,
    /// The command does what the flag asks with or without it, as `dice` does for `--no-report`.
    AlreadyTrue,
    /// It changes nothing, but the result is still the one that was asked for. This draws a warning.
    Needless,
    Refused,
}

fn effect(flag: Flag, command: CommandName) -> Effect {
    use CommandName::*;
    use Effect::*;
    let studies = matches!(command, Run | Sweep | Tune | Train | Price | Weights | Compare | Tournament | Audit);
    let writes_a_report = studies || matches!(command, Attack | Solve | Merge | Dice);
    let has_a_scenario = writes_a_report && command != Dice || matches!(command, Replay | Validate | Check);
    let prints_a_page = has_a_scenario || command == Dice;
    let used_if = |is_used: bool| if is_used { Used } else { Refused };
    match (flag, command) {
        (Flag::Fights | Flag::Precision, Replay | Attack | Solve) | (Flag::Seed | Flag::Engine, Attack | Solve) => {
            Needless
        }
        (Flag::Decimals, Validate | Replay) | (Flag::Lang, Validate | Replay | Check) => Needless,
        (Flag::NoFooter, Validate | Replay) => AlreadyTrue,
        (Flag::Exact, Dice | Attack | Solve) | (Flag::Json, Schema) => AlreadyTrue,
        (Flag::Precision, Check | Price) | (Flag::Exact, Replay | Audit | Price) => Refused,
        (Flag::Metric, Replay | Tournament | Train | Price | Solve | Check) => Refused,
        (Flag::Fights | Flag::Precision | Flag::Exact | Flag::Seed | Flag::Engine, _) => used_if(has_a_scenario),
        (Flag::Set | Flag::Variant | Flag::Metric, _) => used_if(has_a_scenario),
        (Flag::Shard, _) => used_if(matches!(command, Run | Sweep | Check)),
        (Flag::Out | Flag::Size | Flag::NoReport, Check) => Used,
        (Flag::Out, _) => used_if(writes_a_report || command == New),
        (Flag::Size, _) => used_if(writes_a_report),
        (Flag::Format | Flag::Json | Flag::Title | Flag::Decimals | Flag::DecimalComma, _) => used_if(prints_a_page),
        (Flag::Subtitle | Flag::NoFooter | Flag::Lang, _) => used_if(prints_a_page),
        (Flag::NoReport, _) if writes_a_report => Used,
        (Flag::Threads | Flag::Quiet, _) if has_a_scenario => Used,
        (Flag::NoReport | Flag::Threads | Flag::Quiet, _) => AlreadyTrue,
    }
}

impl Flag {
    /// Its id in clap.
    fn id(self) -> &'static str {
        self.into()
    }

    fn spelling(self) -> String {
        if self == Self::Fights { "-n (--fights)".to_owned() } else { format!("--{}", self.id().replace('_', "-")) }
    }
}

pub(super) fn is_translated(command: CommandName) -> bool {
    effect(Flag::Lang, command) == Effect::Used
}

/// Leaves out of each command's help the flags that it does not use.
pub(super) fn hide_unused(mut cli: clap::Command) -> clap::Command {
    for command in CommandName::iter() {
        let unused: Vec<_> = Flag::iter().filter(|&flag| effect(flag, command) != Effect::Used).map(Flag::id).collect();
        // A command's own flag takes the place of a global one with the same id.
        let hidden = cli.get_arguments().filter(|arg| unused.contains(&arg.get_id().as_str()));
        let hidden: Vec<_> = hidden.map(|arg| arg.clone().hide(true)).collect();
        cli = cli.mut_subcommand(command.to_string(), |subcommand| subcommand.args(hidden));
    }
    cli
}

/// Refuses a flag that the command would ignore, or else returns the warnings about those that were given.
pub(super) fn check(command: CommandName, flags: &Flags, matches: &ArgMatches) -> Result<Vec<String>, Error> {
    let mut warnings = Vec::new();
    for flag in Flag::iter().filter(|flag| matches.value_source(flag.id()) == Some(ValueSource::CommandLine)) {
        let meant = if flag == Flag::Format && flags.format == Format::Json { Flag::Json } else { flag };
        match effect(meant, command) {
            Effect::Refused => return Err(refusal(flag, command)),
            Effect::Needless => warnings.push(format!("{} has no effect on `{command}`", flag.spelling())),
            Effect::Used => warnings.extend(cancelled(flag, command, flags)),
            Effect::AlreadyTrue => {}
        }
    }
    if let Some(("check", own)) = matches.subcommand()
        && own.value_source("max_fights") == Some(ValueSource::CommandLine)
        && flags.fights.is_some()
        && !own.get_flag("update")
    {
        warnings.push("--max-fights has no effect with -n, which sets the same limit".to_owned());
    }
    Ok(warnings)
}

fn refusal(flag: Flag, command: CommandName) -> Error {
    let users = CommandName::iter().filter(|&other| effect(flag, other) == Effect::Used);
    let users: Vec<String> = users.map(|other| other.to_string()).collect();
    let spelling = flag.spelling();
    Diagnostic::new(format!("`{command}` does not take {spelling}"))
        .hint(format!("{spelling} is for {}", users.join(", ")))
        .into()
}

/// A warning about a flag that the command would use, were it not for the other flags.
fn cancelled(flag: Flag, command: CommandName, flags: &Flags) -> Option<String> {
    let could_write_a_report = effect(Flag::NoReport, command) == Effect::Used;
    let is_check = command == CommandName::Check;
    let only_prints = flags.no_report || !could_write_a_report || is_check && flags.out.is_none();
    let format = flags.output_format();
    let is_csv = matches!(format, Format::Csv | Format::Excel);
    let why = match flag {
        Flag::Out if could_write_a_report && flags.no_report && (is_check || flags.shard.is_none()) => {
            "with --no-report"
        }
        Flag::Size if flags.no_report => "with --no-report",
        Flag::Size if only_prints => "without --out",
        Flag::Title | Flag::Decimals | Flag::DecimalComma if only_prints && format == Format::Json => "on JSON",
        Flag::Subtitle | Flag::NoFooter | Flag::Lang if only_prints && format == Format::Json => "on JSON",
        Flag::Title | Flag::Subtitle if only_prints && is_csv => "on CSV",
        Flag::DecimalComma if !is_csv && matches!(command, CommandName::Validate | CommandName::Replay) => {
            "except on CSV"
        }
        Flag::Metric if flags.metric.len() > 1 && matches!(command, CommandName::Weights | CommandName::Audit) => {
            "after the first"
        }
        _ => return None,
    };
    Some(format!("{} has no effect {why}", flag.spelling()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::CommandFactory;

    #[test]
    fn the_table_has_every_shared_flag() {
        let cli = crate::cli::Cli::command();
        let declared: Vec<&str> = cli.get_arguments().map(|arg| arg.get_id().as_str()).collect();
        assert_eq!(declared, Flag::iter().map(Flag::id).collect::<Vec<_>>());
    }
}
