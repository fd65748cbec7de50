//! What the editor's menus hold.

use crate::games::edit::{Command, Editing, FileCommand};
use crate::rules::level::Solutions;
use crate::views::ui::input::actions::Action;
use crate::views::ui::screens::editor::intent::Intent;

pub const TITLES: [&str; 4] = ["File", "Edit", "Arrange", "View"];

/// One line of a menu.
pub struct MenuEntry {
    pub name: &'static str,
    pub intent: Intent,
    /// The action of the table of keys that does the same. Its key is shown beside the name.
    pub action: Option<Action>,
}

impl MenuEntry {
    /// There is none for an action that means nothing in the editor.
    pub fn with_key(name: &'static str, action: Action) -> Option<Self> {
        Some(Self { name, intent: Intent::of(action)?, action: Some(action) })
    }

    pub fn without_key(name: &'static str, intent: impl Into<Intent>) -> Option<Self> {
        Some(Self { name, intent: intent.into(), action: None })
    }

    pub fn is_enabled(&self, editing: &Editing) -> bool {
        match &self.intent {
            Intent::Command(command) => editing.allows(command),
            Intent::Turn(_) => !editing.selection().is_empty(),
            _ => true,
        }
    }
}

/// The entries of the menu whose title is at `index` in [`TITLES`].
pub fn entries(index: usize, is_in_a_browser: bool) -> Vec<MenuEntry> {
    let keyed = MenuEntry::with_key;
    let entries = match index {
        0 => vec![
            keyed("New", Action::New),
            keyed("Open…", Action::Open),
            keyed("Save", Action::Save),
            keyed("Save as…", Action::SaveAs),
            if is_in_a_browser { MenuEntry::without_key("Download", FileCommand::Download) } else { None },
            MenuEntry::without_key("Revert to the file", FileCommand::Revert),
            MenuEntry::without_key("Find unsaved work…", FileCommand::FindUnsavedWork),
            keyed("Generate…", Action::Generate),
            keyed("Export a picture…", Action::Export),
            keyed(if is_in_a_browser { "Copy a link" } else { "Copy the share code" }, Action::CopyCode),
            MenuEntry::without_key("Copy it, no solution", Intent::ShareLevel(Solutions::LeftOut)),
            keyed("Open a share code…", Action::OpenCode),
            keyed("Pack…", Action::Pack),
            keyed("Back to the title", Action::TitleScreen),
            if is_in_a_browser { None } else { keyed("Quit", Action::Quit) },
        ],
        1 => vec![
            keyed("Undo", Action::Undo),
            keyed("Redo", Action::Redo),
            keyed("Cut", Action::Cut),
            keyed("Copy", Action::Copy),
            keyed("Paste", Action::Paste),
            keyed("Duplicate", Action::Duplicate),
            keyed("Delete", Action::Delete),
            keyed("Select all", Action::SelectAll),
            keyed("Pick up the kind under the pointer", Action::PickUp),
        ],
        2 => vec![
            keyed("Turn each clockwise", Action::TurnEachClockwise),
            keyed("Turn each anticlockwise", Action::TurnEachAnticlockwise),
            keyed("Rotate the group", Action::RotateGroup),
            keyed("Flip left to right", Action::FlipLeftRight),
            keyed("Flip top to bottom", Action::FlipTopBottom),
            keyed("Give to the player, or fix", Action::TogglePlayers),
            MenuEntry::without_key("Order the glyphs along the light", Command::OrderAlongLight),
            MenuEntry::without_key("Resize the board…", FileCommand::AskToResize),
        ],
        _ => vec![
            keyed("Play the level", Action::ToggleTrial),
            keyed("Fit the board", Action::Fit),
            keyed("Next round", Action::NextRound),
            keyed("Previous round", Action::PreviousRound),
            keyed("Next case", Action::NextCase),
            keyed("Previous case", Action::PreviousCase),
            MenuEntry::without_key("Beam patterns", Intent::TogglePatterns),
            MenuEntry::without_key("Show or hide the details", Intent::ToggleDetails),
            keyed("Stop and deselect", Action::Cancel),
        ],
    };
    entries.into_iter().flatten().collect()
}
