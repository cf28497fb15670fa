//! `--write`, for the commands that find values.

use super::console::Console;
use super::flags::assignment;
use crate::key_path::KeyPath;
use crate::problem::Error;
use crate::report::write_whole;
use crate::scenario::files::STANDARD_INPUT;
use crate::scenario::folder_of;
use crate::study::save::{Answer, Saver, Step};
use crate::text::shell_words;
use std::path::Path;

/// Called before the search, so that its work is not lost.
pub(super) fn check_source(source: &Path, destination: Option<&Path>) -> Result<(), Error> {
    if source == STANDARD_INPUT && destination.is_some() {
        return Err(Error::input(
            "--write changes a copy of a file, so it cannot go with a scenario from standard input",
        ));
    }
    Ok(())
}

pub(super) fn answers(source: &Path, destination: &Path, answers: &[Answer], console: &Console) -> Result<(), Error> {
    let mut set = Vec::new();
    for text in &console.flags.set {
        set.push(KeyPath::parse(assignment("--set", text, "")?.0)?);
    }
    let mut taken: Vec<Step> = Vec::new();
    for text in &console.flags.variant {
        let (axis, step) = assignment("--variant", text, "")?;
        taken.push((axis.trim_start_matches('@'), step));
    }

    // Includes are followed from the new file's folder, which must exist for that.
    std::fs::create_dir_all(folder_of(destination)).map_err(|cause| Error::unwritable(destination, cause))?;
    let saver = Saver { systems: console.systems, source, destination, set: &set, taken: &taken };
    write_whole(destination, &saver.bytes_with(answers)?)?;

    let each = answers.first().and_then(|answer| answer.step).map(|(axis, _)| (axis, "STEP"));
    let steps = taken.iter().copied().chain(each);
    let flags = shell_words(steps.flat_map(|(axis, step)| ["--variant".to_owned(), format!("{axis}={step}")]));
    let how = if flags.is_empty() { String::new() } else { format!("; play it with {flags}") };
    console.tell(&format!("wrote {}{how}", destination.display()));
    Ok(())
}
