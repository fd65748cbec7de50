//! The file system.

use std::fs::File;
use std::io::{self, Read as _};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use super::atomic::{write_atomically, write_with_access_of};
use super::retry::retry_while_held;
use crate::platform::{Lock, Stamp, Storage};

/// `SOLSTICE_HOME`, or the system's folder for the program's data.
pub fn home_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("SOLSTICE_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(directories::ProjectDirs::from("", "", "Solstice")?.data_dir().to_owned()))
}

pub struct Disk;

/// Windows refuses to lock a file that is open only for appending.
fn lock_file(path: &Path) -> io::Result<File> {
    retry_while_held(|| File::options().create(true).truncate(false).write(true).open(path))
}

impl Storage for Disk {
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        retry_while_held(|| {
            let mut bytes = Vec::new();
            File::open(path)?.take(most).read_to_end(&mut bytes)?;
            Ok(bytes)
        })
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        write_atomically(path, bytes)
    }

    fn write_copy(&self, path: &Path, bytes: &[u8], original: &Path) -> io::Result<()> {
        write_with_access_of(path, bytes, Some(original.metadata()?))
    }

    fn exists(&self, path: &Path) -> io::Result<bool> {
        path.try_exists()
    }

    fn stamp(&self, path: &Path) -> io::Result<Stamp> {
        let metadata = path.metadata()?;
        Ok(Stamp(metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos(), metadata.len()))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect()
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn lies_within(&self, file: &Path, folder: &Path) -> io::Result<bool> {
        Ok(file.canonicalize()?.starts_with(folder.canonicalize()?) && (file.is_file() || file.is_dir()))
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        std::fs::create_dir_all(folder)
    }

    fn remove_folder(&self, folder: &Path) -> io::Result<()> {
        retry_while_held(|| std::fs::remove_dir(folder))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        retry_while_held(|| std::fs::rename(from, to))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        retry_while_held(|| std::fs::remove_file(path))
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        let file = lock_file(path)?;
        file.lock()?;
        Ok(Box::new(file))
    }

    fn try_lock(&self, path: &Path) -> io::Result<Lock> {
        let file = lock_file(path)?;
        file.try_lock()?;
        Ok(Box::new(file))
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        if path.ends_with("..") { path.canonicalize() } else { std::path::absolute(path) }
            .unwrap_or_else(|_| path.to_owned())
    }
}
