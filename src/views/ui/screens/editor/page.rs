//! The editor as a page of the game: what it opens with, the address that leads back to it, and leaving it by a link.

use std::sync::Arc;

use super::Editor;
use crate::games::edit::{EditSession, Exit, Replacement, Shelf, blank_level};
use crate::games::flow::{Draft, GameState};
use crate::platform::Platform;
use crate::rules::level::{Level, LevelError};

impl Editor {
    pub fn opening(draft: Draft, platform: &Platform) -> Result<Self, LevelError> {
        let shelf = Shelf::new(platform);
        let path = match &draft {
            Draft::File(path) => Some(path.clone()),
            Draft::Saved(name) => shelf.saved_as(name),
            Draft::Blank | Draft::Copy(_) | Draft::Pack(_) => None,
        };
        let is_a_saved_pack = matches!(draft, Draft::Saved(_)) && path.as_ref().is_some_and(|it| shelf.is_a_pack(it));
        let mut editor = Self::new(platform, if is_a_saved_pack { None } else { path.as_deref() })?;
        let document = &mut editor.document;
        match (draft, path) {
            (Draft::Copy(level), _) => document.session = EditSession::new(Level::clone(&level), true),
            (Draft::Pack(pack), _) => document.open_pack(&pack),
            (Draft::Saved(_), Some(path)) if is_a_saved_pack => document.open(path),
            (Draft::Saved(_), None) => document.errors.push(
                "This address names a level that is not kept in this browser. To send a level to someone, use \
                 Copy a link, in the File menu."
                    .into(),
            ),
            _ => {}
        }
        Ok(editor)
    }

    /// What a reload should open. Unsaved changes are not part of it, since the recovery copy has those.
    fn to_reopen(&self) -> Draft {
        let (document, shelf) = (&self.document, self.document.shelf());
        if let Some(name) = document.stored_path().and_then(|path| shelf.name_of(path)) {
            return Draft::Saved(name);
        }
        if let Some(level) = document.session.saved()
            && *level != blank_level()
        {
            return Draft::Copy(Arc::new(level.clone()));
        }
        document.pack.as_ref().and_then(|draft| shelf.name_of(&draft.folder)).map_or(Draft::Blank, Draft::Saved)
    }

    /// Keeps a browser's address on what is open. Says whether the designer has left, with no unsaved work in the way;
    /// `state` is then on its way to where they were going.
    pub fn keep_up_with(&mut self, state: &mut GameState) -> bool {
        if let Some(Exit::Address(address)) = self.document.exit() {
            state.address.clear();
            if !address.is_empty() {
                state.go_to_address(address);
            }
            return true;
        }
        if self.platform.browser.is_some() && state.destination.is_none() {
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
        if self.document.would_lose_work() && state.destination.take().is_some() {
            self.document.replace(Replacement::Nothing(Exit::Address(state.address.clone())));
        }
    }
}
