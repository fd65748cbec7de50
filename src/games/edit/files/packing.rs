//! What the open level and the open pack do together.

use std::io;
use std::path::{Path, PathBuf};

use super::document::Document;
use super::question::{FilePurpose, SaveTarget};
use crate::games::edit::pack::open_pack::{OpenPack, PackEdit};
use crate::games::store::manifest_in;
use crate::rules::level::Solutions;

impl Document {
    /// Shows the pack that is open, or else opens the one in whose folder the level lies, if there is one.
    pub fn show_the_pack(&mut self) {
        let has_a_manifest = |folder: &PathBuf| {
            manifest_in(self.home.storage(), folder).is_some_and(|path| !self.home.is_a_misnamed_level(&path))
        };
        let beside = self.folder_of_the_level().filter(has_a_manifest);
        self.shows_the_pack = true;
        match (&self.pack, beside) {
            (None, Some(folder)) => self.set_pack(OpenPack::open(&self.home, folder)),
            _ => self.reload_the_pack(),
        }
    }

    pub(super) fn set_pack(&mut self, opened: io::Result<OpenPack>) {
        match opened {
            Ok(open) => {
                self.pack = Some(open);
                self.shows_the_pack = true;
            }
            Err(error) => self.errors.push(format!("The pack was not opened: {error}.")),
        }
        self.put_the_edits_in_the_pack();
    }

    pub(super) fn reload_the_pack(&mut self) {
        self.change_the_pack(OpenPack::reload);
    }

    /// A pack is shown, checked and sent with the open level as it is in the editor, whether or not that is saved.
    fn put_the_edits_in_the_pack(&mut self) {
        if let (Some(open), Some(file)) = (&mut self.pack, &self.file)
            && self.session.is_unsaved()
        {
            open.substitute(file, self.session.level());
        }
    }

    /// The open pack as one file, or the reason why it cannot be packed.
    pub fn packed(&self, solutions: Solutions) -> Result<String, String> {
        self.pack.as_ref().ok_or("no pack is open")?.pack.to_send(solutions)
    }

    fn folder_of_the_level(&self) -> Option<PathBuf> {
        self.file.as_ref()?.path.parent().map(Path::to_owned)
    }

    /// The user's own packs, each with its title.
    pub fn own_packs(&self) -> Vec<(String, PathBuf)> {
        let packs = self.home.shelf().into_iter().filter(|path| self.home.is_a_pack(path));
        packs.map(|path| (self.home.title_at(&path), path)).collect()
    }

    /// The folder of the open level, if that lies elsewhere and so could be a pack that is not among the user's own.
    pub fn outside_folder(&self) -> Option<PathBuf> {
        let own = self.home.storage().absolute(&self.home.levels_folder());
        self.folder_of_the_level().filter(|folder| !self.is_in_a_browser() && !folder.starts_with(own))
    }

    pub fn start_a_pack(&mut self) {
        self.set_pack(OpenPack::create(&self.home));
    }

    pub fn edit_the_pack(&mut self, edit: PackEdit) {
        self.change_the_pack(|open| open.edit(edit));
    }

    fn change_the_pack(&mut self, change: impl FnOnce(&mut OpenPack) -> io::Result<()>) {
        if let Some(Err(error)) = self.pack.as_mut().map(change) {
            self.errors.push(format!("The pack was not changed: {error}."));
        }
        self.put_the_edits_in_the_pack();
    }

    pub fn is_in_the_pack(&self) -> bool {
        self.pack.as_ref().zip(self.file.as_ref()).is_some_and(|(open, file)| open.lists(&file.path))
    }

    /// Saves the open level in the pack's folder, where it is edited from then on, and lists it.
    pub fn add_to_the_pack(&mut self) {
        let Some(open) = &self.pack else { return };
        let inside = self.file.as_ref().map(|file| file.path.clone()).filter(|path| path.starts_with(&open.folder));
        let path = match open.free_path() {
            Ok(free) => inside.unwrap_or(free),
            Err(error) => return self.errors.push(format!("The level was not added: {error}.")),
        };
        let name = open.name_of(&path).unwrap_or_default();
        self.write(&SaveTarget::at(FilePurpose::Level, path.clone()), false);
        if self.is_open_file(&path) && !self.session.is_unsaved() {
            self.edit_the_pack(PackEdit::Add(name));
        }
    }
}
