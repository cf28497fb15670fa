//! Writing files so that each is whole or absent, and an earlier report outlives a failed run.
//!
//! Files are first made with no name, so a kill leaves nothing of them. Only when all are ready are they copied in
//! and renamed, under a lock. A list in the folder tells which files are ours.

use crate::problem::Error;
use crate::scenario::folder_of;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::NamedTempFile;

const LIST: &str = ".oddsmith";
const TEMPORARY: &str = ".oddsmith-partial-";

static WRITING: Mutex<()> = Mutex::new(());

/// No file is replaced while this is held, and none is half replaced when it is got.
pub(crate) fn hold_writes() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Folder {
    path: PathBuf,
    staged: Vec<(String, File)>,
}

impl Folder {
    /// Makes the folder and tries it, so that a bad one shows before the long work.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let folder = Self { path: path.to_owned(), staged: Vec::new() };
        let ours =
            fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path)).and_then(|_| folder.locked_list());
        folder.refuse_if_foreign("report.html", &ours.map_err(|cause| Error::unwritable(path, cause))?.1)?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn stage(&mut self, name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let written = tempfile::tempfile_in(&self.path).and_then(|file| {
            let mut writer = BufWriter::new(file);
            write(&mut writer)?;
            writer.into_inner().map_err(io::IntoInnerError::into_error)
        });
        self.staged.push((name.to_owned(), written.map_err(|cause| Error::unwritable(&self.path.join(name), cause))?));
        Ok(())
    }

    /// Replaces the earlier report, and removes those of its files that this one does not have.
    pub fn commit(mut self) -> Result<(), Error> {
        let path = self.path.clone();
        let (mut list, earlier) = self.locked_list().map_err(|cause| Error::unwritable(&path, cause))?;
        self.staged.iter().try_for_each(|(name, _)| self.refuse_if_foreign(name, &earlier))?;
        let _writing = hold_writes();
        self.replace(&mut list, &earlier).map_err(|cause| Error::unwritable(&path, cause))
    }

    fn replace(&mut self, list: &mut File, earlier: &[String]) -> io::Result<()> {
        for entry in fs::read_dir(&self.path)?
            .flatten()
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(TEMPORARY))
        {
            fs::remove_file(entry.path())?;
        }
        let copy = |(name, file): &mut (String, File)| {
            Ok((name.clone(), file.rewind().and_then(|()| named_copy(&self.path, TEMPORARY, file))?))
        };
        let ready: Vec<(String, NamedTempFile)> = self.staged.iter_mut().map(copy).collect::<io::Result<_>>()?;
        let (names, lines) = (|| self.staged.iter().map(|staged| &staged.0), |name: &String| format!("{name}\n"));
        list.write_all(names().filter(|name| !earlier.contains(name)).map(lines).collect::<String>().as_bytes())?;
        ready.into_iter().try_for_each(|(name, file)| file.persist(self.path.join(name)).map(drop))?;
        let (kept, stale): (Vec<&String>, Vec<&String>) =
            earlier.iter().partition(|name| names().any(|ours| ours == *name));
        stale.iter().map(|name| self.path.join(name)).filter(|file| file.is_file()).try_for_each(fs::remove_file)?;
        if kept.len() < earlier.len() {
            let text: String = names().map(lines).collect();
            list.rewind()
                .and_then(|()| list.write_all(text.as_bytes()))
                .and_then(|()| list.set_len(text.len() as u64))?;
        }
        Ok(())
    }

    /// The list, locked until it is dropped, and the names in it.
    fn locked_list(&self) -> io::Result<(File, Vec<String>)> {
        let mut list =
            File::options().read(true).write(true).create(true).truncate(false).open(self.path.join(LIST))?;
        list.lock().or_else(|cause| if cause.kind() == io::ErrorKind::Unsupported { Ok(()) } else { Err(cause) })?;
        let mut text = String::new();
        list.read_to_string(&mut text)?;
        let is_plain_name =
            |name: &&str| name.contains('.') && !name.starts_with('.') && !name.contains(['/', '\\', ':']);
        Ok((list, text.lines().filter(is_plain_name).map(str::to_owned).collect()))
    }

    fn refuse_if_foreign(&self, name: &str, ours: &[String]) -> Result<(), Error> {
        let file = self.path.join(name);
        let is_foreign =
            file.symlink_metadata().is_ok_and(|found| found.is_dir() || !ours.iter().any(|known| known == name));
        if is_foreign {
            Err(Error::unwritable(&file, "oddsmith did not write what is there; move it, or choose another --out"))
        } else {
            Ok(())
        }
    }
}

fn named_copy(folder: &Path, prefix: &str, content: &mut impl Read) -> io::Result<NamedTempFile> {
    // Made as any other file is, so that its permissions follow the user's settings.
    let mut copy = tempfile::Builder::new().prefix(prefix).make_in(folder, |path| File::create_new(path))?;
    io::copy(content, copy.as_file_mut())?;
    Ok(copy)
}

/// Writes one file that the user has named.
pub(crate) fn write_whole(path: &Path, text: &str) -> Result<(), Error> {
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let write = || match target.metadata() {
        Ok(found) if !found.is_file() => fs::write(&target, text),
        found => {
            let _writing = hold_writes();
            fs::create_dir_all(folder_of(&target))?;
            let copy = named_copy(folder_of(&target), ".oddsmith-saving-", &mut text.as_bytes())?;
            found.map_or(Ok(()), |old| copy.as_file().set_permissions(old.permissions()))?;
            Ok(copy.persist(&target).map(drop)?)
        }
    };
    write().map_err(|cause| Error::unwritable(path, cause))
}
