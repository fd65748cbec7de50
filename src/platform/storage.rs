//! Where files are kept. Elsewhere a path is only a name.

use std::io;
use std::path::{Path, PathBuf};

/// A file's lock, which is held until this is dropped or the process ends, however that happens.
pub type Lock = Box<dyn Send>;

/// A mark that differs once a file has changed: a time or a checksum, and the length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(pub(super) u128, pub(super) u64);

pub trait Storage: Send + Sync {
    /// The first `most` bytes of a file.
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>>;

    /// Replaces a file whole or not at all. One that exists but cannot be read is left alone.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Writes a new file that holds something of the file `original`, and so is as private as that. Its owner can
    /// write to it in any case.
    fn write_copy(&self, path: &Path, bytes: &[u8], _original: &Path) -> io::Result<()> {
        self.write(path, bytes)
    }

    fn exists(&self, path: &Path) -> io::Result<bool>;

    fn stamp(&self, path: &Path) -> io::Result<Stamp>;

    /// What a folder holds, in no order.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    fn is_folder(&self, path: &Path) -> bool {
        self.list(path).is_ok_and(|inside| !inside.is_empty())
    }

    /// Whether something is an ordinary file or folder, and is in `folder` wherever links may lead.
    fn lies_within(&self, file: &Path, folder: &Path) -> io::Result<bool> {
        Ok(file.starts_with(folder))
    }

    /// Makes a folder and its parents, unless they are there.
    fn make_folder(&self, folder: &Path) -> io::Result<()>;

    /// Removes a folder if it is empty.
    fn remove_folder(&self, folder: &Path) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Locks a file against other running copies, and makes it if need be. It waits for one that holds it.
    fn lock(&self, path: &Path) -> io::Result<Lock>;

    /// Locks a file as [`Self::lock`] does, but fails with `WouldBlock` where that would wait.
    fn try_lock(&self, path: &Path) -> io::Result<Lock>;

    /// The name under which a file is known from any working folder.
    fn absolute(&self, path: &Path) -> PathBuf;
}
