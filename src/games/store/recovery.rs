//! A copy of unsaved work that outlives a crash or a kill.
//!
//! Each running editor holds a lock beside its copy. The system drops the lock however the process ends, so a copy
//! whose lock can be taken has been abandoned.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Home, LevelFile};
use crate::platform::{Lock, WriteQueue};
use crate::rules::level::{Level, MAX_FILE_BYTES, read_record};

const FORMAT: u32 = 1;
/// It holds two levels' text, in which each character may be escaped.
const LONGEST_COPY: u64 = 4 * MAX_FILE_BYTES;
const RETRY: Duration = Duration::from_secs(3);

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
    _lock: Lock,
}

impl Slot {
    fn take(home: &Home, copy: PathBuf) -> io::Result<Self> {
        Ok(Self { _lock: home.storage().try_lock(&copy.with_extension("lock"))?, copy })
    }

    /// It is named after the moment, or a later one if that name is in use.
    fn create(home: &Home) -> io::Result<Self> {
        home.storage().make_folder(&home.drafts_folder())?;
        let mut number = home.0.clock.date_and_time().timestamp().as_microsecond();
        loop {
            match Self::take(home, home.drafts_folder().join(format!("draft-{number}.draft"))) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => number += 1,
                Ok(slot) if home.has(&slot.copy) => number += 1,
                other => return other,
            }
        }
    }

    fn remove(self, home: &Home) -> io::Result<()> {
        let files = [self.copy.clone(), self.copy.with_extension("lock")];
        files.iter().filter(|file| home.has(file)).try_for_each(|file| home.storage().remove(file))
    }
}

/// The work of an editor that ended without saving it.
pub struct AbandonedDraft {
    slot: Slot,
    pub draft: Draft,
}

impl AbandonedDraft {
    /// Each copy that no editor is using, the newest first. For one that cannot be read, which stays where it is, there
    /// is a message. A copy is locked only while its item is held, so that other editors can offer the rest.
    pub fn each(home: &Home) -> impl Iterator<Item = Result<Self, String>> {
        let copies = home.files_in(&home.drafts_folder(), "draft").into_iter().rev();
        copies.filter_map(|copy| Slot::take(home, copy).ok()).map(|slot| match read(home, &slot.copy) {
            Some(draft) => Ok(Self { slot, draft }),
            None => Err(format!("The recovery copy {} is damaged or from a newer Solstice.", slot.copy.display())),
        })
    }

    pub fn path(&self) -> &Path {
        &self.slot.copy
    }

    pub fn discard(self, home: &Home) -> io::Result<()> {
        self.slot.remove(home)
    }
}

fn read(home: &Home, copy: &Path) -> Option<Draft> {
    let stored: Stored = read_record(&home.storage().read(copy, LONGEST_COPY).ok()?).ok()?;
    if stored.format != FORMAT {
        return None;
    }
    Some((Level::parse(&stored.level, "").ok()?, stored.origin))
}

/// A copy from elsewhere must not say where on this machine it is to be saved.
pub(super) fn without_origin(copy: &str) -> Option<String> {
    toml::to_string(&Stored { origin: None, ..read_record(copy.as_bytes()).ok()? }).ok()
}

/// Writes `draft` into the slot, or with none gives the slot up.
fn write(home: &Home, slot: &mut Option<Slot>, draft: Option<Draft>) -> io::Result<()> {
    let Some((level, origin)) = draft else { return slot.take().map_or(Ok(()), |slot| slot.remove(home)) };
    let held = slot.take().map_or_else(|| Slot::create(home), Ok)?;
    // A path that is not Unicode cannot be written down; the work matters more than where it came from.
    let origin = origin.filter(|origin| origin.path.to_str().is_some());
    let original = origin.as_ref().map(|origin| origin.path.clone());
    let text = toml::to_string(&Stored { format: FORMAT, level: level.to_toml(), origin }).map_err(io::Error::other);
    let copy = &slot.insert(held).copy;
    match original {
        // The copy holds the file's text, so it is as private as the file.
        Some(original) if home.has(&original) => home.storage().write_copy(copy, text?.as_bytes(), &original),
        _ => home.storage().write(copy, text?.as_bytes()),
    }
}

/// Keeps this editor's copy up to date, off the frame's thread.
pub struct Recovery {
    home: Home,
    /// What the copy holds, or will once it is written.
    kept: Option<Draft>,
    /// When to write again, if the last write failed.
    retry_at: Option<Duration>,
    writes: WriteQueue,
    slot: Arc<Mutex<Option<Slot>>>,
    outcomes: (Sender<io::Result<()>>, Receiver<io::Result<()>>),
}

impl Recovery {
    /// With `adopted`, it goes on in that copy, so that the work is in storage at every moment.
    pub fn new(home: &Home, adopted: Option<AbandonedDraft>) -> Self {
        let (slot, kept) = adopted.map(|draft| (draft.slot, draft.draft)).unzip();
        Self {
            home: home.clone(),
            kept,
            retry_at: None,
            writes: home.0.write_queue(),
            slot: Arc::new(slot.into()),
            outcomes: channel(),
        }
    }

    /// Keeps `unsaved`, or with none removes the copy. A write that fails is tried again until it works,
    /// and the first error of such a run is returned. A change of a machine's inputs alone is not written.
    pub fn keep(&mut self, unsaved: Option<&Level>, origin: Option<&LevelFile>) -> io::Result<()> {
        let (now, was_failing) = (self.home.0.clock.now(), self.is_failing());
        let is_kept = match (&self.kept, unsaved) {
            (Some((level, file)), Some(unsaved)) => level.is_same_but_for_inputs(unsaved) && file.as_ref() == origin,
            (kept, unsaved) => kept.is_none() && unsaved.is_none(),
        };
        if !is_kept || self.retry_at.is_some_and(|due| due <= now) {
            self.retry_at = self.retry_at.map(|_| now + RETRY);
            self.kept = unsaved.map(|level| (level.clone(), origin.cloned()));
            let draft = self.kept.clone();
            let (home, slot, outcomes) = (self.home.clone(), self.slot.clone(), self.outcomes.0.clone());
            self.writes.push("", move || {
                drop(outcomes.send(write(&home, &mut slot.lock().unwrap_or_else(PoisonError::into_inner), draft)));
            });
        }
        let Some(outcome) = self.outcomes.1.try_iter().last() else { return Ok(()) };
        self.retry_at = if outcome.is_err() { Some(now + RETRY) } else { None };
        if was_failing { Ok(()) } else { outcome }
    }

    pub fn is_failing(&self) -> bool {
        self.retry_at.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_of_format_1_opens_and_an_unreadable_one_is_reported_and_kept() {
        let machine = crate::platform::Memory::default();
        machine.put("/home/drafts/a.draft", include_str!("../../../tests/levels/recovery-1.draft"));
        machine.put("/home/drafts/b.draft", "format = 2");
        let home = Home(machine.platform());
        let found: Vec<_> = AbandonedDraft::each(&home).collect();
        let [Err(fault), Ok(AbandonedDraft { draft: (level, origin), .. })] = &found[..] else {
            panic!("not one of each")
        };
        assert_eq!((level.title.as_str(), level.board.fixed.len()), ("Half done", 1));
        assert_eq!(origin, &Some(LevelFile { path: "/levels/half.toml".into(), text: "# the old text\n".into() }));
        assert!(fault.contains("b.draft") && machine.text("/home/drafts/b.draft") == "format = 2");
        assert!(
            AbandonedDraft::each(&home).flatten().next().is_none(),
            "a copy that is in use is offered to no one else"
        );
    }

    #[test]
    fn editors_that_start_in_the_same_moment_each_keep_their_own_copy() {
        let (home, levels) = (Home(crate::platform::Memory::default().platform()), crate::rules::level::samples());
        let keep = |level| {
            let mut recovery = Recovery::new(&home, None);
            recovery.keep(Some(level), None).map(|()| recovery).unwrap()
        };
        drop(keep(&levels[0]));
        drop([keep(&levels[1]), keep(&levels[2])]);
        assert!(AbandonedDraft::each(&home).flatten().map(|draft| draft.draft.0).eq(levels[..3].iter().rev().cloned()));
    }

    #[test]
    #[cfg(unix)]
    fn the_copy_of_a_private_read_only_level_is_private_and_can_be_written_again() {
        use std::os::unix::fs::PermissionsExt as _;
        let (folder, levels) = (tempfile::tempdir().unwrap(), crate::rules::level::samples());
        let home = Home(crate::platform::Platform::native(folder.path().into()));
        let origin = LevelFile { path: folder.path().join("secret.toml"), text: levels[0].to_toml() };
        std::fs::write(&origin.path, &origin.text).unwrap();
        std::fs::set_permissions(&origin.path, std::fs::Permissions::from_mode(0o400)).unwrap();
        let mut slot = None;
        for level in &levels[1..3] {
            write(&home, &mut slot, Some((level.clone(), Some(origin.clone())))).unwrap();
        }
        assert_eq!(slot.unwrap().copy.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_copy_that_could_not_be_written_is_told_of_once_and_tried_again_with_no_edit() {
        let (machine, level) = (crate::platform::Memory::default(), crate::rules::level::samples().remove(0));
        let home = Home(machine.platform());
        let mut recovery = Recovery::new(&home, None);
        let mut is_told_with = |fault| {
            machine.fail_writes(fault);
            machine.step_clock(RETRY);
            recovery.keep(Some(&level), None).is_err()
        };
        let full = Some(io::ErrorKind::StorageFull);
        assert_eq!([full, full, None].map(&mut is_told_with), [true, false, false]);
        assert!(!recovery.is_failing());
        drop(recovery);
        assert_eq!(AbandonedDraft::each(&home).flatten().next().unwrap().draft.0, level);
    }
}
