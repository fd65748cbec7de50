//! The user's own levels and packs as a screen may handle them, and how the open ones follow a change to them.

use std::io;
use std::path::{Path, PathBuf};

use super::document::Document;
use crate::games::store::shelf::ShelfChange;
use crate::games::store::{Home, LevelFile};
use crate::platform::Platform;
use crate::rules::level::Level;

/// The user's folder of levels. Each error that it returns is a sentence for the user.
pub struct Shelf(Home);

impl Shelf {
    pub fn new(platform: &Platform) -> Self {
        Self(Home(platform.clone()))
    }

    pub fn is_a_pack(&self, path: &Path) -> bool {
        self.0.is_a_pack(path)
    }

    /// The level or pack that an address names.
    pub fn saved_as(&self, name: &str) -> Option<PathBuf> {
        self.0.saved_as(name)
    }

    /// What an address calls a level or pack, if it is in the user's folder of levels.
    pub fn name_of(&self, path: &Path) -> Option<String> {
        let folder = self.0.storage().absolute(&self.0.levels_folder());
        let name = self.0.storage().absolute(path).strip_prefix(folder).ok()?.to_str()?.to_owned();
        if name.is_empty() { None } else { Some(name) }
    }

    pub fn rename(&self, path: &Path, title: &str) -> Result<ShelfChange, String> {
        self.0.rename(path, title.trim()).map_err(|error| self.sentence("It was not renamed", &error))
    }

    pub fn delete(&self, path: &Path) -> Result<ShelfChange, String> {
        self.0.delete(path).map_err(|error| self.sentence("It was not deleted", &error))
    }

    pub fn undo(&self, change: &ShelfChange) -> Result<ShelfChange, String> {
        self.0.undo(change).map_err(|error| self.sentence("That was not undone", &error))
    }

    fn sentence(&self, outcome: &str, error: &io::Error) -> String {
        self.0.without_internal_paths(&format!("{outcome}: {error}."))
    }
}

impl Document {
    pub fn shelf(&self) -> Shelf {
        Shelf(self.home.clone())
    }

    /// The open level keeps its unsaved changes whatever happened to its file. If that was deleted it has none now.
    pub fn follow_shelf_change(&mut self, change: &ShelfChange) {
        if let Some(from) = &change.from {
            let from = self.home.storage().absolute(from);
            match &change.to {
                Some(to) if self.is_open_file(&from) => self.follow_renaming(to),
                Some(_) => {}
                None => {
                    self.file.take_if(|file| file.path.starts_with(&from));
                    self.pack.take_if(|open| open.folder.starts_with(&from));
                }
            }
        }
        self.reload_the_pack();
    }

    fn follow_renaming(&mut self, path: &Path) {
        let (Ok((level, Some(renamed))), Some(known)) = (LevelFile::open(self.home.storage(), path), &self.file) else {
            return;
        };
        // If another program changed more than the title, the old text is kept, so that a save still asks about that.
        let is_only_retitled =
            Level::parse(&known.text, "").is_ok_and(|old| Level { title: level.title.clone(), ..old } == level);
        let text = if is_only_retitled { renamed.text } else { known.text.clone() };
        self.session.retitle(&level.title);
        self.set_file(Some(LevelFile { path: renamed.path, text }));
    }
}
