//! The hidden file that a write goes into first, and the clearing up of those that a killed program left behind.
//!
//! A writer locks its file before it writes the first byte. The system drops that lock however the process ends, so a
//! file that has bytes and can be locked has been abandoned.

use std::collections::BTreeSet;
use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::rules::text::name_of;

const PREFIX: &str = ".solstice-";
const SUFFIX: &str = ".unfinished";
/// An empty file that is younger than this may belong to a writer that is about to lock it.
const TIME_TO_LOCK: Duration = Duration::from_secs(60);

/// Makes an empty file in `folder`. With a `model`, nobody can ever read it who cannot read that.
pub fn create_in(folder: &Path, model: Option<&Metadata>) -> io::Result<NamedTempFile> {
    sweep_once(folder);
    let mut builder = tempfile::Builder::new();
    builder.prefix(PREFIX).suffix(SUFFIX);
    let file = match model {
        Some(model) => {
            // It starts out private to its owner.
            let file = builder.make_in(folder, create_private)?;
            copy_access(model, file.as_file())?;
            file
        }
        None => builder.make_in(folder, |name| File::create_new(name))?,
    };
    // A file system without locks refuses them to the sweep as well, which then removes nothing.
    let _ = file.as_file().lock();
    Ok(file)
}

fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

#[cfg(unix)]
fn copy_access(model: &Metadata, file: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt as _, PermissionsExt as _, fchown};
    const GROUP_BITS: u32 = 0o070;
    const OWNER_MAY_WRITE: u32 = 0o200;

    // What the model allows its own group must not be allowed to another.
    let has_the_group = file.metadata()?.gid() == model.gid() || fchown(file, None, Some(model.gid())).is_ok();
    let mode = if has_the_group { model.mode() } else { model.mode() & !GROUP_BITS };
    file.set_permissions(std::fs::Permissions::from_mode(mode | OWNER_MAY_WRITE))
}

/// Elsewhere a file takes its access from its folder.
#[cfg(not(unix))]
fn copy_access(_: &Metadata, _: &File) -> io::Result<()> {
    Ok(())
}

/// Each folder is listed once in a run, so that writing a thousand files there does not list it a thousand times.
fn sweep_once(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), name_of(&entry.path()));
        if name.starts_with(PREFIX) && name.ends_with(SUFFIX) && is_abandoned(&path).unwrap_or(false) {
            // One that cannot be removed does no harm to the write that is about to be made.
            let _ = std::fs::remove_file(path);
        }
    }
}

fn is_abandoned(path: &Path) -> io::Result<bool> {
    let metadata = path.symlink_metadata()?;
    let was_locked = metadata.len() > 0 || metadata.modified()?.elapsed().is_ok_and(|age| age > TIME_TO_LOCK);
    Ok(metadata.is_file() && was_locked && File::open(path)?.try_lock().is_ok())
}

#[cfg(test)]
mod tests {
    use std::io::Write as _;

    use super::*;

    #[test]
    fn the_next_write_in_a_folder_removes_what_a_kill_left_there_and_nothing_else() {
        let (elsewhere, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        // They are made elsewhere, since this process sweeps each folder only once.
        let half_written = || {
            let mut file = create_in(elsewhere.path(), None).unwrap();
            file.write_all(b"half").unwrap();
            let path = folder.path().join(name_of(file.path()));
            (file.persist(&path).unwrap(), path)
        };
        let (_still_open, in_use) = half_written();
        let (closed_by_the_kill, abandoned) = half_written();
        // Closing alone would leave the lock with any program that another test is starting just now. Wine reports an error
        // for an unlocking that has worked.
        let _ = closed_by_the_kill.unlock();
        drop(closed_by_the_kill);
        let (just_made, users) =
            (folder.path().join(".solstice-new.unfinished"), folder.path().join(".solstice-notes"));
        std::fs::write(&just_made, "").unwrap();
        std::fs::write(&users, "mine").unwrap();

        create_in(folder.path(), None).unwrap();
        assert_eq!([abandoned, in_use, just_made, users].map(|path| path.exists()), [false, true, true, true]);
    }
}
