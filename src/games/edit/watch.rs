//! Follows what other programs do to the open level's file.

use std::path::Path;
use std::time::Duration;

use super::document::{Document, News, PictureJob};
use crate::games::store::LevelFile;
use crate::platform::Stamp;

const BETWEEN_LOOKS: Duration = Duration::from_millis(500);

impl<P: PictureJob> Document<P> {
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

    /// Takes in a change to the file, unless there are changes here too. Either way there is news.
    pub fn follow_the_file(&mut self) {
        let now = self.home.0.clock.now();
        if now < self.next_look || self.question.is_some() {
            return;
        }
        let (before, stamp) = (self.stamp, self.present_stamp());
        (self.stamp, self.next_look) = (stamp, now + BETWEEN_LOOKS);
        let Some(known) = self.stored().filter(|_| stamp != before) else { return };
        self.news = Some(match LevelFile::open(self.home.storage(), &known.path) {
            Ok((_, Some(file))) if file == *known && (self.session.has_changes() || !self.session.is_unsaved()) => {
                return;
            }
            Ok(_) if self.session.has_changes() => News::Warning(
                "Another program has changed the file. Revert, in the File menu, loads that; Save will ask first."
                    .into(),
            ),
            Ok((level, file)) => {
                self.session.reload(level);
                self.file = file;
                News::Note("Another program has changed the file, and it is loaded again. Undo goes back.".into())
            }
            Err(error) => {
                self.session.mark_only_copy();
                News::Warning(format!("The level stays open here, but its file no longer reads. {error}."))
            }
        });
    }

    /// It asks nothing, since it can be undone.
    pub fn revert(&mut self) {
        let Some(known) = self.stored() else { return };
        match LevelFile::open(self.home.storage(), &known.path) {
            Ok((level, file)) => {
                self.session.reload(level);
                self.file = file;
                self.news = Some(News::Note("The level is as its file has it. Undo goes back.".into()));
            }
            Err(error) => self.errors.push(format!("The level was not reverted. {error}.")),
        }
    }
}
