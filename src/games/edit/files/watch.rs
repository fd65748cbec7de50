//! Follows what other programs do to the open level's file.

use std::path::Path;
use std::time::Duration;

use super::document::Document;
use super::notice::Notice;
use crate::games::store::LevelFile;
use crate::platform::Stamp;

const FILE_CHECK_INTERVAL: Duration = Duration::from_millis(500);

impl Document {
    /// The file, if the level has been read from it or written to it.
    fn stored(&self) -> Option<&LevelFile> {
        self.file.as_ref().filter(|file| !file.text.is_empty())
    }

    pub fn stored_path(&self) -> Option<&Path> {
        self.stored().map(|file| file.path.as_path())
    }

    fn present_stamp(&self) -> Option<Stamp> {
        self.home.storage().stamp(&self.stored()?.path).ok()
    }

    pub fn has_a_file(&self) -> bool {
        self.stored().is_some()
    }

    pub fn has_file_changed(&self) -> bool {
        self.present_stamp() != self.stamp
    }

    /// Takes in a change to the file, unless there are changes here too. Either way the designer is told.
    pub fn follow_the_file(&mut self) {
        let now = self.home.0.clock.now();
        if now < self.next_file_check || self.question.is_some() {
            return;
        }
        self.next_file_check = now + FILE_CHECK_INTERVAL;
        let stamp = self.present_stamp();
        if stamp == self.stamp {
            return;
        }
        self.stamp = stamp;
        let Some(known) = self.stored() else { return };
        self.notice = Some(match LevelFile::open(self.home.storage(), &known.path) {
            // The text is as it was, so there is nothing to take in, unless the file had been lost and is now back.
            Ok((_, Some(file))) if file == *known && (self.session.has_changes() || !self.session.is_unsaved()) => {
                return;
            }
            Ok(_) if self.session.has_changes() => Notice::warning(
                "Another program has changed the file. Revert, in the File menu, loads that; Save will ask first.",
            ),
            Ok((level, file)) => {
                self.session.reload(level);
                self.file = file;
                Notice::note("Another program has changed the file, and it is loaded again. Undo goes back.")
            }
            Err(error) => {
                self.session.mark_only_copy();
                Notice::warning(format!("The level stays open here, but its file no longer reads. {error}."))
            }
        });
    }

    /// Loads the level from its file again. It asks nothing first, since this can be undone.
    pub fn revert(&mut self) {
        let Some(known) = self.stored() else { return };
        match LevelFile::open(self.home.storage(), &known.path) {
            Ok((level, file)) => {
                self.session.reload(level);
                self.file = file;
                self.notice = Some(Notice::note("The level is as its file has it. Undo goes back."));
            }
            Err(error) => self.errors.push(format!("The level was not reverted. {error}.")),
        }
    }
}
