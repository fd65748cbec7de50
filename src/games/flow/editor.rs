//! The editor as a page of the game: what it opens with, the address that leads back to it, and leaving it by a link.

use std::sync::Arc;

use super::destination::{Destination, EditorSource};
use super::state::GameState;
use crate::games::edit::{
    Command, Editing, Exit, FileCommand, PackCommand, Shelf, WorkshopCommand, blank_level, blank_machine,
};
use crate::platform::Platform;
use crate::rules::level::{Level, LevelError};

const NOT_KEPT_HERE: &str = "This address names a level that is not kept in this browser. To send a level to someone, \
                             use Copy a link, in the File menu.";

pub struct EditorPage {
    pub editing: Editing,
    /// What a reload would open, and the address that says so.
    address: Option<(EditorSource, String)>,
    /// The value of [`Editing::levels_opened`] when the open level was last looked at for a shared chip.
    levels_opened: u64,
    /// Whether a chip was on offer in the last frame.
    was_offering_a_chip: bool,
}

impl EditorPage {
    pub fn open(draft: EditorSource, platform: &Platform) -> Result<Self, LevelError> {
        let blank_then = |command| {
            let mut editing = Editing::new(platform, None)?;
            editing.apply(command);
            Ok(editing)
        };
        let shelf = Shelf::new(platform);
        let editing = match draft {
            EditorSource::Blank => Editing::new(platform, None),
            EditorSource::Workshop => Editing::of_a_copy(platform, blank_machine()),
            EditorSource::File(path) => Editing::new(platform, Some(&path)),
            EditorSource::Copy(level) => Editing::of_a_copy(platform, Level::clone(&level)),
            EditorSource::Pack(pack) => blank_then(Command::Pack(PackCommand::Open(pack))),
            EditorSource::Saved(name) => match shelf.saved_as(&name) {
                Some(path) if shelf.is_a_pack(&path) => blank_then(Command::File(FileCommand::Open(path))),
                Some(path) => Editing::new(platform, Some(&path)),
                None => blank_then(Command::File(FileCommand::ShowError(NOT_KEPT_HERE.into()))),
            },
        };
        Ok(Self { editing: editing?, address: None, levels_opened: 0, was_offering_a_chip: false })
    }

    /// What a reload should open. Unsaved changes are not part of it, since the recovery copy has those.
    fn to_reopen(&self) -> EditorSource {
        let document = self.editing.document();
        let shelf = document.shelf();
        if let Some(name) = document.stored_path().and_then(|path| shelf.name_of(path)) {
            return EditorSource::Saved(name);
        }
        if document.session.saved() == Some(&blank_machine()) {
            return EditorSource::Workshop;
        }
        if let Some(level) = document.session.saved()
            && *level != blank_level()
        {
            return EditorSource::Copy(Arc::new(level.clone()));
        }
        match document.pack.as_ref().and_then(|open| shelf.name_of(&open.folder)) {
            Some(name) => EditorSource::Saved(name),
            None if self.editing.is_in_the_workshop() => EditorSource::Workshop,
            None => EditorSource::Blank,
        }
    }

    /// Offers the library a shared chip that has been opened from within the editor, and takes in the answer.
    fn keep_up_with_shared_chips(&mut self, state: &mut GameState) {
        if self.levels_opened != self.editing.levels_opened() {
            self.levels_opened = self.editing.levels_opened();
            state.offer_a_shared_chip(self.editing.level());
        }
        if self.was_offering_a_chip && state.offered_chip.is_none() {
            self.editing.apply(Command::Workshop(WorkshopCommand::ReadLibraryAgain));
        }
        self.was_offering_a_chip = state.offered_chip.is_some();
    }

    /// Keeps a browser's address on what is open. Says whether the designer has left, with no unsaved work in the way.
    /// In that case `state` is on its way to where they were going.
    pub fn keep_up_with(&mut self, state: &mut GameState) -> bool {
        if let Some(Exit::Address(address)) = self.editing.document().exit() {
            state.address = state.address_of(&Destination::Title).unwrap_or_default();
            if !address.is_empty() {
                state.go_to_address(address);
            }
            return true;
        }
        if let Some(Exit::PlayThePack(folder)) = self.editing.document().exit() {
            state.address.clear();
            state.try_out_the_pack(folder);
            return true;
        }
        self.keep_up_with_shared_chips(state);
        if state.platform.browser.is_some() && state.destination.is_none() {
            // Making an address may mean compressing the level, so it is done only when there is another to make.
            let draft = self.to_reopen();
            self.address.take_if(|(known, _)| *known != draft);
            let (_, address) = self.address.get_or_insert_with(|| (draft.clone(), state.address_of_the_editor(draft)));
            state.address.clone_from(address);
        }
        false
    }

    /// A browser's Back, or a link, leaves the editor without a question, since the recovery copy keeps the work. When
    /// that copy cannot be written, this calls the journey off and asks first.
    pub fn ask_before_leaving(&mut self, state: &mut GameState) {
        if self.editing.document().would_lose_work() && state.destination.take().is_some() {
            self.editing.apply(Command::File(FileCommand::Leave(Exit::Address(state.address.clone()))));
        }
    }
}
