//! Errors and warnings, with the line that they are about.

use crate::diagnostic::Diagnostic;
use crate::language::Phrase;
use crate::text::{printable, shorten};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// More than this many at once help nobody.
const MAX_SHOWN: usize = 20;
/// How much of a very long line is shown on each side of the fault.
const CONTEXT_BYTES: usize = 200;

/// A file's text, or a flag's.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

/// A stretch of a [`Source`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub source: Arc<Source>,
    pub bytes: Range<usize>,
    /// In a spreadsheet, whose author sees cells and not lines.
    pub cell: Option<Arc<CellAddress>>,
}

/// Where a spreadsheet program shows a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CellAddress {
    /// From 1.
    pub row: usize,
    /// From 0.
    pub column: usize,
    pub heading: Option<String>,
}

impl fmt::Display for CellAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = std::iter::successors(Some(self.column), |place| (place / 26).checked_sub(1));
        let letters: Vec<char> = places.map(|place| char::from(b'A' + (place % 26) as u8)).collect();
        write!(f, "row {}, column {}", self.row, String::from_iter(letters.iter().rev()))?;
        self.heading.iter().try_for_each(|heading| write!(f, " ({})", shorten(heading)))
    }
}

impl Span {
    pub fn new(source: &Arc<Source>, bytes: Range<usize>) -> Self {
        Self { source: source.clone(), bytes, cell: None }
    }

    /// All of a text that is no file, such as a flag's value.
    pub fn all_of(name: &str, text: &str) -> Self {
        Self::new(&Arc::new(Source { name: name.to_owned(), text: text.to_owned() }), 0..text.len())
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.bytes.clone()]
    }

    /// The file's name as it was given, or the flag's.
    pub fn file_name(&self) -> &str {
        &self.source.name
    }

    /// Of the line that this starts on, from 1.
    pub fn line_number(&self) -> usize {
        self.source.text[..self.bytes.start].matches('\n').count() + 1
    }

    /// The bytes of the line that this starts on.
    pub fn line(&self) -> Range<usize> {
        let text = &self.source.text;
        let start = text[..self.bytes.start].rfind('\n').map_or(0, |at| at + 1);
        start..text[start..].find('\n').map_or(text.len(), |length| start + length)
    }
}

/// A diagnostic with the span that it is about.
#[derive(Clone, Debug)]
struct Problem {
    diagnostic: Diagnostic,
    span: Option<Span>,
    /// A second hint, from whoever knows what the user was doing.
    next_step: Option<String>,
}

impl Problem {
    fn new(span: Option<&Span>, diagnostic: Diagnostic) -> Self {
        Self { diagnostic, span: span.cloned(), next_step: None }
    }

    fn render(&self, level: Level, renderer: &Renderer) -> String {
        let cell = self.span.as_ref().and_then(|span| span.cell.as_ref());
        let title = cell.map(|cell| format!("{cell}: ")).unwrap_or_default() + &self.diagnostic.message;
        let mut group = Group::with_title(level.primary_title(printable(&title)));
        if let Some(span) = &self.span {
            let text = &span.source.text;
            let line = span.line();
            let fault_end =
                text.floor_char_boundary(span.bytes.end.min(line.end).min(span.bytes.start + CONTEXT_BYTES));
            let end = text.floor_char_boundary(line.end.min(fault_end + CONTEXT_BYTES));
            let [before, fault, after] = [line.start..span.bytes.start, span.bytes.start..fault_end, fault_end..end]
                .map(|bytes| printable(&text[bytes]));
            let snippet = Snippet::source(format!("{before}{fault}{after}"))
                .line_start(span.line_number())
                .path(printable(span.file_name()))
                .annotation(AnnotationKind::Primary.span(before.len()..before.len() + fault.len()));
            group = group.element(snippet);
        }
        let hints = self.diagnostic.hint.iter().chain(&self.next_step).map(|hint| Level::HELP.message(printable(hint)));
        renderer.render(&[group.elements(hints)])
    }
}

/// The errors and warnings found so far, so that they can be shown together.
#[derive(Clone, Debug, Default)]
pub struct Problems {
    errors: Vec<Problem>,
    warnings: Vec<Problem>,
}

impl Problems {
    pub(crate) fn error_at(&mut self, span: Option<&Span>, diagnostic: Diagnostic) {
        Self::add(&mut self.errors, span, diagnostic);
    }

    pub(crate) fn warning_at(&mut self, span: Option<&Span>, diagnostic: Diagnostic) {
        Self::add(&mut self.warnings, span, diagnostic);
    }

    fn add(list: &mut Vec<Problem>, span: Option<&Span>, diagnostic: Diagnostic) {
        let position = |span: Option<&Span>| span.map(|span| (Arc::as_ptr(&span.source), span.bytes.start));
        let is_repeat =
            |known: &Problem| known.diagnostic == diagnostic && position(known.span.as_ref()) == position(span);
        if list.len() <= MAX_SHOWN && !list.iter().any(is_repeat) {
            list.push(Problem::new(span, diagnostic));
        }
    }

    /// Adds each of its problems as an error.
    pub(crate) fn absorb(&mut self, error: Error) {
        for problem in error.problems {
            self.error_at(problem.span.as_ref(), problem.diagnostic);
        }
    }

    /// Adds the warnings of a search that found no errors.
    pub(crate) fn absorb_warnings(&mut self, other: Self) {
        for problem in other.warnings {
            self.warning_at(problem.span.as_ref(), problem.diagnostic);
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// No more would be shown, so the search may stop.
    pub(crate) fn is_full(&self) -> bool {
        self.errors.len() > MAX_SHOWN
    }

    /// Takes the errors out, and leaves the warnings.
    pub(crate) fn stop_on_errors(&mut self) -> Result<(), Error> {
        let mut problems = std::mem::take(&mut self.errors);
        problems.sort_by_cached_key(|problem| {
            problem.span.as_ref().map(|span| (span.source.name.clone(), span.bytes.start))
        });
        if problems.is_empty() { Ok(()) } else { Err(Error { cause: Cause::Input, problems }) }
    }

    pub(crate) fn warning_messages(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(|warning| warning.diagnostic.message.as_str())
    }

    #[cfg(any(test, feature = "playground"))]
    pub(crate) fn each_warning(&self) -> impl Iterator<Item = (&Diagnostic, Option<&Span>)> {
        self.warnings.iter().map(|warning| (&warning.diagnostic, warning.span.as_ref()))
    }

    pub(crate) fn warning_phrases(&self) -> impl Iterator<Item = Phrase> {
        self.warnings.iter().map(|warning| warning.diagnostic.as_warning())
    }

    pub(crate) fn styled_warnings(&self) -> impl Iterator<Item = String> {
        self.warnings.iter().map(|warning| warning.render(Level::WARNING, &Renderer::styled()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cause {
    Input,
    Output,
}

/// Bad input, or a file that could not be written. Displays as the command shows it.
#[derive(Clone)]
pub struct Error {
    cause: Cause,
    problems: Vec<Problem>,
}

impl Error {
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Diagnostic::new(message).into()
    }

    pub(crate) fn at(span: Option<&Span>, diagnostic: Diagnostic) -> Self {
        Self { cause: Cause::Input, problems: vec![Problem::new(span, diagnostic)] }
    }

    pub(crate) fn unreadable(path: &Path, cause: impl fmt::Display) -> Self {
        Self::input(format!("cannot read {}: {cause}", path.display()))
    }

    pub(crate) fn unwritable(path: &Path, cause: impl fmt::Display) -> Self {
        Self { cause: Cause::Output, ..Self::input(format!("cannot write {}: {cause}", path.display())) }
    }

    /// Says which of several cases the error is in.
    pub(crate) fn during(mut self, case: &str) -> Self {
        for problem in &mut self.problems {
            problem.diagnostic.message = format!("{} ({case})", problem.diagnostic.message);
        }
        self
    }

    /// Ends the message with what to do next.
    pub(crate) fn with_next_step(mut self, step: String) -> Self {
        if let Some(last) = self.problems.last_mut() {
            last.next_step = Some(step);
        }
        self
    }

    /// Gives a span to the problems that have none.
    pub(crate) fn at_span(mut self, span: Option<&Span>) -> Self {
        self.problems
            .iter_mut()
            .filter(|problem| problem.span.is_none())
            .for_each(|problem| problem.span = span.cloned());
        self
    }

    #[cfg(any(test, feature = "playground"))]
    pub(crate) fn each(&self) -> impl Iterator<Item = (&Diagnostic, Option<&Span>)> {
        self.problems.iter().take(MAX_SHOWN).map(|problem| (&problem.diagnostic, problem.span.as_ref()))
    }

    /// Whether the input is at fault, and not a file that could not be written.
    pub fn is_bad_input(&self) -> bool {
        self.cause == Cause::Input
    }

    pub(crate) fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let shown = self.problems.iter().take(MAX_SHOWN).map(|problem| problem.render(Level::ERROR, renderer));
        let more = (self.problems.len() > MAX_SHOWN).then(|| "there are more errors; mend these first".to_owned());
        shown.chain(more).collect::<Vec<_>>().join("\n\n")
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::at(None, diagnostic)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
