//! Where a scenario's files come from, and how one of them is read.

use super::encoding::Decoded;
use super::node::Node;
use super::{slips, toml};
use crate::FORMAT;
use crate::diagnostic::Diagnostic;
use crate::problem::{Error, Source};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

pub(super) const MAX_BYTES: u64 = 16 << 20;
/// What a command takes in place of a file's name.
pub(crate) const STANDARD_INPUT: &str = "-";

/// The files that a scenario and its includes are read from: the disk, or those that an editor or a web page holds.
pub trait Files {
    /// The bytes of a file. The loader stops reading at its limit on size.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>>;

    /// The one name of a file that may be included under several, and the name by which it is opened.
    /// The default resolves `.` and `..`.
    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(without_dots(path))
    }
}

pub(crate) struct Disk;

impl Files for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(path)?))
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        let canonical = path.canonicalize()?;
        // Opening a pipe would wait for ever.
        if canonical.is_file() { Ok(canonical) } else { Err(io::Error::other("it is not a plain file")) }
    }
}

pub(super) fn read_bytes(files: &dyn Files, path: &Path, allowance: u64) -> io::Result<Vec<u8>> {
    read_at_most(files.open(path)?, allowance)
}

pub(crate) fn read_standard_input() -> Result<Vec<u8>, Error> {
    read_at_most(io::stdin(), MAX_BYTES).map_err(|cause| Error::unreadable(Path::new("standard input"), cause))
}

fn read_at_most(source: impl Read, allowance: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(allowance + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > allowance {
        return Err(io::Error::other("past the limit of 16 MB for a file with all that it includes"));
    }
    Ok(bytes)
}

/// The text of a file on disk, with `\n` for line ends.
pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    let bytes = read_bytes(&Disk, path, MAX_BYTES).map_err(|cause| Error::unreadable(path, cause))?;
    Ok(decode(&bytes))
}

pub(crate) fn decode(bytes: &[u8]) -> String {
    Decoded::of(bytes).text
}

/// Parses TOML as people type it. Messages call the file `name`.
pub(crate) fn parse(name: &str, text: String) -> Result<Node, Error> {
    toml::parse(Source { name: name.to_owned(), text: slips::mended(text) })
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|written| extensions.iter().any(|extension| written.eq_ignore_ascii_case(extension)))
}

/// Refuses what a later version wrote.
pub(crate) fn check_format(file: &Node) -> Result<(), Error> {
    let Some(format) = file["format"].given() else { return Ok(()) };
    let message = match format.shown().parse::<f64>() {
        Ok(same) if same == f64::from(FORMAT) => return Ok(()),
        Ok(later) if later > f64::from(FORMAT) => {
            format!("this file has format {later}, and this version reads format {FORMAT}: upgrade oddsmith")
        }
        _ => format!("`format` must be {FORMAT}"),
    };
    Err(Error::at(format.span.as_ref(), Diagnostic::new(message)))
}

/// The folder that a file is in, which is `.` for a bare name.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The way from a folder to a file, both canonical, with `/` on every system.
pub(crate) fn relative_path(file: &Path, folder: &Path) -> String {
    let path = pathdiff::diff_paths(file, folder).unwrap_or_else(|| file.to_owned());
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The canonical name that a folder has, or will have once it is made.
pub(super) fn canonical_folder(folder: &Path) -> io::Result<PathBuf> {
    let folder = std::path::absolute(folder)?;
    let from_existing = |ancestor: &Path| Some(ancestor.canonicalize().ok()?.join(folder.strip_prefix(ancestor).ok()?));
    Ok(without_dots(&folder.ancestors().find_map(from_existing).unwrap_or_else(|| folder.clone())))
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            _ => plain.push(component),
        }
    }
    plain
}
