//! Changes to several files that are made together or not at all.
//!
//! Each change notes how to undo it. If a later one fails, the notes are followed from the newest to the oldest. Undoing
//! a change needs no more room than there was before it, so a full disk does not stop that.

use std::io;
use std::path::{Path, PathBuf};

use crate::platform::Storage;

/// What a file holds, or None where there is no file.
pub type Contents = Option<Vec<u8>>;

/// Reads a file that need not exist.
pub fn contents_of(storage: &dyn Storage, path: &Path, most_bytes: u64) -> io::Result<Contents> {
    match storage.read(path, most_bytes) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Runs `work`. If that fails, it undoes whatever the work has changed through its transaction.
pub fn all_or_none(storage: &dyn Storage, work: impl FnOnce(&mut Transaction) -> io::Result<()>) -> io::Result<()> {
    let mut transaction = Transaction { storage, undos: Vec::new() };
    let Err(error) = work(&mut transaction) else { return Ok(()) };
    match transaction.roll_back() {
        Ok(()) => Err(error),
        Err(second) => Err(io::Error::other(format!("{error}; a part of it could not be taken back ({second})"))),
    }
}

enum Undo {
    Restore { path: PathBuf, contents: Contents },
    Move { from: PathBuf, to: PathBuf },
    RemoveFolder(PathBuf),
}

pub struct Transaction<'a> {
    storage: &'a dyn Storage,
    undos: Vec<Undo>,
}

impl Transaction<'_> {
    /// Replaces `old`, which the caller has just found at `path`. A new file takes the permissions of `original`.
    pub fn replace(&mut self, path: &Path, old: &Contents, new: &Contents, original: Option<&Path>) -> io::Result<()> {
        self.make_folder_for(path)?;
        put(self.storage, path, new, original)?;
        self.undos.push(Undo::Restore { path: path.to_owned(), contents: old.clone() });
        Ok(())
    }

    /// Moves a file or a folder to where the caller has just found nothing.
    pub fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        self.make_folder_for(to)?;
        self.storage.rename(from, to)?;
        self.undos.push(Undo::Move { from: to.to_owned(), to: from.to_owned() });
        Ok(())
    }

    fn make_folder_for(&mut self, path: &Path) -> io::Result<()> {
        let folder = folder_of(path);
        let is_missing = |folder: &&Path| !self.storage.exists(folder).unwrap_or(false);
        let missing: Vec<&Path> = folder.ancestors().take_while(is_missing).collect();
        // The outer folders are noted first, so that they are removed last.
        self.undos.extend(missing.into_iter().rev().map(|folder| Undo::RemoveFolder(folder.to_owned())));
        self.storage.make_folder(folder)
    }

    /// Stops at the first file that cannot be put back. An earlier change may have kept a copy of that very file, and
    /// going on would remove the copy.
    fn roll_back(self) -> io::Result<()> {
        let storage = self.storage;
        for undo in self.undos.into_iter().rev() {
            match undo {
                Undo::Restore { path, contents } => put(storage, &path, &contents, None)?,
                Undo::Move { from, to } => {
                    storage.make_folder(folder_of(&to))?;
                    storage.rename(&from, &to)?;
                }
                // A folder stays if it was never made, or if something else has been put in it meanwhile.
                Undo::RemoveFolder(folder) => drop(storage.remove_folder(&folder)),
            }
        }
        Ok(())
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn put(storage: &dyn Storage, path: &Path, contents: &Contents, original: Option<&Path>) -> io::Result<()> {
    match (contents, original) {
        (Some(bytes), Some(original)) => storage.write_copy(path, bytes, original),
        (Some(bytes), None) => storage.write(path, bytes),
        (None, _) => storage.remove(path),
    }
}
