//! What every command does around its own work: load, show progress, print, and write the report.

use super::flags::{self, Flags};
use super::{Ended, Verdict, language, notebook, progress};
use crate::engine::Progress;
use crate::language::Language;
use crate::problem::Error;
use crate::report::{self, Folder, Numbers, Report, Style, View};
use crate::scenario::files::{STANDARD_INPUT, read_standard_input};
use crate::scenario::{Draft, RuleSystem, Scenario};
use crate::study::shard::{SHARD_FILE, Shard, ShardFile};
use crate::text::{grouped, printable, shell_words};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{OnceLock, mpsc};
use std::time::Instant;

/// Writes a line to standard error, if that is still open.
pub(super) fn say(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub(super) fn warn(message: &str) {
    let style = anstyle::AnsiColor::Yellow.on_default().bold();
    say(&format!("{style}warning{style:#}: {}", printable(message)));
}

/// A reader that closes the pipe early, as `head` does, is not an error.
pub(super) fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Ended {
    let mut out = io::BufWriter::new(anstream::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::unwritable(Path::new("standard output"), cause))
        }
        _ => Ok(Verdict::Fine),
    }
}

pub(super) struct Console<'a> {
    pub flags: Flags,
    pub systems: &'a [&'static dyn RuleSystem],
    /// The one that `--lang` gives.
    language: Option<Language>,
    /// Kept, since a command may load its scenario twice.
    standard_input: OnceLock<Result<Vec<u8>, Error>>,
}

impl<'a> Console<'a> {
    pub fn new(flags: Flags, systems: &'a [&'static dyn RuleSystem]) -> Result<Self, Error> {
        let language = flags.lang.as_deref().map(language::load).transpose()?;
        Ok(Self { language, flags, systems, standard_input: OnceLock::new() })
    }

    /// `language` is that of the scenario, which a flag may overrule.
    pub fn style(&self, language: Language) -> Style {
        let Self { flags, .. } = self;
        let language = self.language.unwrap_or(language);
        let language = if flags.decimal_comma { language.with_decimal_comma() } else { language };
        let arguments = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
        Style {
            numbers: Numbers { decimals: flags.decimals.map(usize::from), language },
            title: flags.title.clone(),
            subtitle: flags.subtitle.clone(),
            has_no_footer: flags.no_footer,
            size: flags.size,
            command: shell_words(["oddsmith".to_owned()].into_iter().chain(arguments)),
        }
    }

    /// Applies `--variant`, `--set` and the flags that stand for keys of `[run]`.
    pub fn changed(&self, mut draft: Draft) -> Result<Draft, Error> {
        flags::change(&mut draft, &self.flags.variant, &self.flags.set)?;
        self.flags.override_run(&mut draft)?;
        Ok(draft)
    }

    pub fn draft(&self, file: &Path) -> Result<Draft, Error> {
        if file != STANDARD_INPUT {
            return self.changed(Draft::load_under(self.systems, file)?);
        }
        let bytes = self.standard_input.get_or_init(read_standard_input).as_ref().map_err(Error::clone)?;
        self.changed(Draft::of_standard_input(self.systems, bytes)?)
    }

    pub fn scenario(&self, file: &Path) -> Result<Scenario, Error> {
        self.draft(file)?.check().inspect(|scenario| self.show_warnings(scenario))
    }

    pub fn show_warnings(&self, scenario: &Scenario) {
        scenario.problems().styled_warnings().for_each(|warning| say(&warning));
    }

    /// The folder for the report and any shard, opened before the long work. `None` if nothing is to be written.
    /// `command` is empty for `run` and `merge`, whose reports are not in a folder with their name.
    pub fn folder(&self, file: &Path, command: &str) -> Result<Option<Folder>, Error> {
        let mut names = Vec::new();
        if !self.flags.no_report {
            names.extend(report::expected_files(command));
        }
        if self.flags.shard.is_some() {
            names.push(SHARD_FILE.to_owned());
        }
        let path = self.flags.out.clone().unwrap_or_else(|| self.default_folder(file, command));
        (!names.is_empty()).then(|| Folder::open(&path, &names)).transpose()
    }

    fn default_folder(&self, file: &Path, command: &str) -> PathBuf {
        let stem = file.file_stem().filter(|stem| !stem.to_string_lossy().trim_matches('.').is_empty());
        let stem = stem.filter(|_| file != STANDARD_INPUT);
        let mut path = Path::new("reports").join(stem.unwrap_or("scenario".as_ref()));
        if !command.is_empty() {
            path.push(command);
        }
        if let Some(shard) = self.flags.shard {
            path.push(format!("shard-{}-of-{}", shard.number, shard.count));
        }
        path
    }

    /// Saves the shard, if `--shard` was given. This comes before the report, whose failure must not lose it.
    pub fn save_shard(&self, folder: Option<&Folder>, file: impl FnOnce(Shard) -> ShardFile) -> Result<(), Error> {
        if let Some((folder, shard)) = folder.zip(self.flags.shard) {
            folder.save_shard(&file(shard))?;
            self.tell(&format!("shard: {}", folder.path().join(SHARD_FILE).display()));
        }
        Ok(())
    }

    /// Does long work, showing its progress, and tells its speed.
    pub fn working<T>(&self, work: impl FnOnce(&Progress) -> Result<T, Error>) -> Result<T, Error> {
        let progress = Progress::default();
        let began = Instant::now();
        // The bar stops when `finished` is dropped.
        let (finished, waiting) = mpsc::channel::<()>();
        let result = std::thread::scope(|scope| {
            if !self.flags.quiet {
                let show = if io::stderr().is_terminal() { progress::show_bar } else { progress::tell_time_left };
                let progress = &progress;
                scope.spawn(move || show(progress, waiting));
            }
            let _until_done = finished;
            work(&progress)
        })?;
        let fights = progress.fights();
        let seconds = began.elapsed().as_secs_f64();
        if fights > 0 {
            self.tell(&format!(
                "played {} fights in {seconds:.2} s ({} a second)",
                grouped(fights),
                grouped((fights as f64 / seconds) as u64)
            ));
        }
        Ok(result)
    }

    /// Writes a line to standard error, unless `--quiet` was given.
    pub fn tell(&self, news: &str) {
        if !self.flags.quiet {
            say(&printable(news));
        }
    }

    /// For what only a scenario's author reads, which is in English.
    pub fn print(&self, view: &impl View) -> Ended {
        self.print_in(view, &self.style(Language::default()))
    }

    fn print_in(&self, view: &impl View, style: &Style) -> Ended {
        notebook::save_if_asked(view, style)?;
        to_stdout(|out| report::print(view, self.flags.output_format(), style, out))
    }

    pub fn deliver<R: Report>(&self, result: &R, folder: Option<Folder>) -> Ended {
        self.deliver_with(result, &self.style(result.language()), folder, report::stage)
    }

    /// Prints a result and has `stage` write its report. Either is done even if the other fails.
    pub fn deliver_with<V: View>(
        &self,
        result: &V,
        style: &Style,
        folder: Option<Folder>,
        stage: impl FnOnce(&V, &Style, &mut Folder) -> Result<(), Error>,
    ) -> Ended {
        let printed = self.print_in(result, style);
        if let Some(mut folder) = folder.filter(|_| !self.flags.no_report) {
            stage(result, style, &mut folder)?;
            let page = folder.path().join("report.html");
            folder.commit()?;
            self.tell(&format!("report: {}", page.display()));
        }
        printed
    }
}
