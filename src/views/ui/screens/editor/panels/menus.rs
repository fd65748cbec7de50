//! What the editor's menus hold.

use crate::games::edit::{Command, Editing, Exit, FileCommand, Scope, TableCommand, WorkshopCommand};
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

/// The entries of the menu whose title is at `index` in [`TITLES`]. `copies_links` says that there is a site to link to.
pub fn entries(index: usize, editing: &Editing, copies_links: bool) -> Vec<MenuEntry> {
    let is_in_a_browser = editing.document().is_in_a_browser();
    let for_a_puzzle = |entry| if editing.is_in_the_workshop() { None } else { entry };
    let for_a_machine = |entry| if editing.is_in_the_workshop() { entry } else { None };
    let for_a_level = |entry| if editing.is_in_the_workshop() && editing.level().task.is_none() { None } else { entry };
    let keyed = MenuEntry::with_key;
    let example = |name, id| {
        for_a_machine(MenuEntry::without_key(name, FileCommand::Leave(Exit::Address(format!("example={id}")))))
    };
    let entries = match index {
        0 => vec![
            keyed("New", Action::New),
            keyed("Open…", Action::Open),
            keyed("Save", Action::Save),
            keyed("Save as…", Action::SaveAs),
            if is_in_a_browser { MenuEntry::without_key("Download", FileCommand::Download) } else { None },
            MenuEntry::without_key("Revert to the file", FileCommand::Revert),
            MenuEntry::without_key("Find unsaved work…", FileCommand::FindUnsavedWork),
            for_a_puzzle(keyed("Generate…", Action::Generate)),
            keyed("Export a picture…", Action::Export),
            MenuEntry::without_key("Publish as a page…", Intent::publish(Scope::Level, Solutions::Kept)),
            keyed(if copies_links { "Copy a link" } else { "Copy the share code" }, Action::CopyCode),
            for_a_puzzle(MenuEntry::without_key("Copy it, no solution", Intent::ShareLevel(Solutions::LeftOut))),
            keyed("Open a share code…", Action::OpenCode),
            for_a_level(keyed("Pack…", Action::Pack)),
            example("Example: a clock", "clock"),
            example("Example: a calculator", "calculator"),
            example("Example: the game Catch", "catch"),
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
            for_a_level(keyed("Give to the player, or fix", Action::TogglePlayers)),
            for_a_puzzle(MenuEntry::without_key("Order the glyphs along the light", Command::OrderAlongLight)),
            MenuEntry::without_key("Resize the board…", FileCommand::AskToResize),
            for_a_machine(keyed("Draw a beam", Action::DrawBeam)),
            for_a_machine(keyed("Make a chip…", Action::MakeChip)),
            for_a_machine(MenuEntry::without_key("Make this a level", WorkshopCommand::MakeLevel)),
            for_a_machine(MenuEntry::without_key("Edit it as a puzzle", Command::SetInTheWorkshop(false))),
            for_a_puzzle(MenuEntry::without_key("Run it in the Workshop", Command::SetInTheWorkshop(true))),
        ],
        _ => vec![
            for_a_level(keyed("Play the level", Action::ToggleTrial)),
            keyed("Fit the board", Action::Fit),
            for_a_puzzle(keyed("Next round", Action::NextRound)),
            for_a_puzzle(keyed("Previous round", Action::PreviousRound)),
            for_a_puzzle(keyed("Next case", Action::NextCase)),
            for_a_puzzle(keyed("Previous case", Action::PreviousCase)),
            MenuEntry::without_key("Truth table of the machine…", FileCommand::Table(TableCommand::Show)),
            MenuEntry::without_key("Beam patterns", Intent::TogglePatterns),
            MenuEntry::without_key("Show or hide the details", Intent::ToggleDetails),
            keyed("Stop and deselect", Action::Cancel),
        ],
    };
    entries.into_iter().flatten().collect()
}
