//! A copy of unsaved work that outlives a crash or a kill.
//!
//! Each running editor holds a lock beside its copy. The system drops the lock however the process ends, so a copy
//! whose lock can be taken has been abandoned.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::home::files_in;
use super::{LevelFile, write_atomically};
use crate::level::Level;
use crate::worker::Worker;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    level: String,
    origin: Option<LevelFile>,
}

type Draft = (Level, Option<LevelFile>);

/// A copy's name, and the lock that says that it is in use. Dropping it leaves the copy on disk.
struct Slot {
    copy: PathBuf,
    _lock: File,
}

impl Slot {
    fn take(copy: PathBuf) -> io::Result<Self> {
        let lock = File::options().create(true).append(true).open(copy.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { copy, _lock: lock })
    }

    fn create(folder: &Path) -> io::Result<Self> {
        std::fs::create_dir_all(folder)?;
        let (_, lock) = tempfile::Builder::new().prefix("draft-").suffix(".lock").tempfile_in(folder)?.keep()?;
        Self::take(lock.with_extension("draft"))
    }

    fn remove(self) -> io::Result<()> {
        let files = [self.copy.clone(), self.copy.with_extension("lock")];
        files.iter().filter(|file| file.exists()).try_for_each(std::fs::remove_file)
    }
}

/// The work of an editor that ended without saving it.
pub struct Orphan {
    slot: Slot,
    pub draft: Draft,
}

impl Orphan {
    /// Those in `folder`, and a message for each copy that cannot be read, which stays where it is.
    pub fn find(folder: &Path) -> (Vec<Self>, Vec<String>) {
        let (mut orphans, mut faults) = (Vec::new(), Vec::new());
        for slot in files_in(folder, "draft").into_iter().filter_map(|copy| Slot::take(copy).ok()) {
            match read(&slot.copy) {
                Some(draft) => orphans.push(Self { slot, draft }),
                None => faults
                    .push(format!("The recovery copy {} is damaged or from a newer Solstice.", slot.copy.display())),
            }
        }
        (orphans, faults)
    }

    pub fn discard(self) -> io::Result<()> {
        self.slot.remove()
    }
}

fn read(copy: &Path) -> Option<Draft> {
    let stored: Stored = toml::from_str(&std::fs::read_to_string(copy).ok()?).ok()?;
    Some((Level::parse(&stored.level, "").ok().filter(|_| stored.format == FORMAT)?, stored.origin))
}

/// Keeps this editor's copy up to date, on another thread.
pub struct Recovery {
    kept: Option<Level>,
    worker: Worker<Option<Draft>, io::Result<()>>,
}

impl Recovery {
    /// With `adopted`, it goes on in that orphan's copy, so that the work is on disk at every moment.
    pub fn new(folder: PathBuf, adopted: Option<Orphan>) -> Self {
        let (mut slot, kept) = adopted.map(|orphan| (orphan.slot, orphan.draft.0)).unzip();
        let worker = Worker::finishing(move |draft: Option<Draft>| {
            let Some((level, origin)) = draft else { return slot.take().map_or(Ok(()), Slot::remove) };
            let held = slot.take().map_or_else(|| Slot::create(&folder), Ok)?;
            // A path that is not Unicode cannot be written down; the work matters more than where it came from.
            let origin = origin.filter(|origin| origin.path.to_str().is_some());
            let text =
                toml::to_string(&Stored { format: FORMAT, level: level.to_toml(), origin }).map_err(io::Error::other);
            write_atomically(&slot.insert(held).copy, text?.as_bytes())
        });
        Self { kept, worker }
    }

    /// Keeps `unsaved`, or with none removes the copy. Returns the error of an earlier write that failed.
    pub fn keep(&mut self, unsaved: Option<&Level>, origin: Option<&LevelFile>) -> io::Result<()> {
        if unsaved != self.kept.as_ref() {
            self.kept = unsaved.cloned();
            self.worker.send(unsaved.map(|level| (level.clone(), origin.cloned())));
        }
        self.worker.take(Duration::ZERO).unwrap_or(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_of_format_1_opens_and_an_unreadable_one_is_reported_and_kept() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.draft"), include_str!("../../tests/levels/recovery-1.draft")).unwrap();
        std::fs::write(folder.path().join("b.draft"), "format = 2").unwrap();
        let (orphans, faults) = Orphan::find(folder.path());
        let (level, origin) = &orphans[0].draft;
        assert_eq!((level.title.as_str(), level.board.fixed.len()), ("Half done", 1));
        assert_eq!(origin, &Some(LevelFile { path: "/levels/half.toml".into(), text: "# the old text\n".into() }));
        assert!(faults[0].contains("b.draft") && folder.path().join("b.draft").exists());
        assert!(Orphan::find(folder.path()).0.is_empty(), "a copy that is in use is offered to no one else");
    }
}
