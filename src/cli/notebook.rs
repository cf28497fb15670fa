//! What the Python package shows of a result, besides the JSON that it reads from standard output.

use crate::problem::Error;
use crate::report::{self, Format, Style, View};
use std::path::PathBuf;

/// Names a folder. The package ships with the command, so this is no part of the public surface.
const VARIABLE: &str = "ODDSMITH_NOTEBOOK";

pub(super) fn save_if_asked(view: &impl View, style: &Style) -> Result<(), Error> {
    let Some(folder) = std::env::var_os(VARIABLE).map(PathBuf::from) else { return Ok(()) };
    // The package's command line names temporary files.
    let style = Style { command: String::new(), ..style.clone() };
    for (name, format) in [("result.html", Format::Html), ("result.txt", Format::Table)] {
        let path = folder.join(name);
        let save = |file| report::print(view, format, &style, &mut anstream::StripStream::new(file));
        std::fs::File::create(&path).and_then(save).map_err(|cause| Error::unwritable(&path, cause))?;
    }
    Ok(())
}
