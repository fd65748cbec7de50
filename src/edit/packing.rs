//! What the open level and the open pack do together.

use std::io;
use std::path::{Path, PathBuf};

use super::document::{Document, PictureJob};
use super::pack_draft::{PackDraft, PackEdit};
use super::question::Purpose;
use crate::level::Parcel;
use crate::store::manifest_in;
use crate::text::{name_of, quoted};

impl<P: PictureJob> Document<P> {
    /// On the pack that is open, or else on that of the level's folder.
    pub fn show_the_pack(&mut self) {
        let beside = self.folder().filter(|folder| manifest_in(self.home.storage(), folder).is_some());
        self.shows_the_pack = true;
        match beside.filter(|_| self.pack.is_none()) {
            Some(folder) => self.take_pack(PackDraft::open(&self.home, folder)),
            None => self.change_the_pack(PackDraft::reload),
        }
    }

    fn folder(&self) -> Option<PathBuf> {
        self.file.as_ref()?.path.parent().map(Path::to_owned)
    }

    /// The folder of the open level and the user's own packs, each with its title and name.
    pub fn own_packs(&self) -> Vec<(String, PathBuf)> {
        let titled = |path: PathBuf| {
            let name = name_of(&path);
            match self.home.open(&path) {
                Ok(Parcel::Pack(pack)) => (format!("{} in {name}", quoted(&pack.manifest.title)), path),
                _ => (name, path),
            }
        };
        let own: Vec<PathBuf> = self.home.shelf().into_iter().filter(|path| self.home.is_a_pack(path)).collect();
        let beside = self.folder().filter(|it| !it.starts_with(self.home.levels_folder()) && !self.is_in_a_browser());
        beside.into_iter().chain(own).map(titled).collect()
    }

    pub fn start_a_pack(&mut self) {
        self.take_pack(PackDraft::create(&self.home));
    }

    pub fn edit_the_pack(&mut self, edit: PackEdit) {
        self.change_the_pack(|draft| draft.edit(edit));
    }

    fn change_the_pack(&mut self, change: impl FnOnce(&mut PackDraft) -> io::Result<()>) {
        if let Some(Err(error)) = self.pack.as_mut().map(change) {
            self.errors.push(format!("The pack was not changed: {error}."));
        }
    }

    pub fn is_in_the_pack(&self) -> bool {
        self.pack.as_ref().zip(self.file.as_ref()).is_some_and(|(draft, file)| draft.lists(&file.path))
    }

    /// Saves the open level in the pack's folder, where it is edited from then on, and lists it.
    pub fn add_to_the_pack(&mut self) {
        let Some(draft) = &self.pack else { return };
        let inside = self.file.as_ref().map(|file| file.path.clone()).filter(|path| path.starts_with(&draft.folder));
        let path = match draft.free_path() {
            Ok(free) => inside.unwrap_or(free),
            Err(error) => return self.errors.push(format!("The level was not added: {error}.")),
        };
        let name = draft.name_of(&path).unwrap_or_default();
        self.write(Purpose::Level, &path, false);
        if self.is_own(&path) && !self.session.is_unsaved() {
            self.edit_the_pack(PackEdit::Add(name));
        }
    }
}
