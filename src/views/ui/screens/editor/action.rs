//! Everything that the menus and keys can do. One table serves both, so a menu cannot show a key that does not work.

use egui::{Event, Key, Modifiers, Ui};

use crate::games::edit::Transform;
use crate::rules::level::Solutions;
use crate::rules::optics::Kind;
use crate::views::ui::input::keys::{are_keys_taken, is_press};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    New,
    Open,
    Save,
    SaveAs,
    Revert,
    /// Offers the drafts that other editors have left.
    Recover,
    Download,
    Generate,
    Export,
    CopyCode(Solutions),
    Pack,
    OpenCode,
    TitleScreen,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    /// Asks the system for the clipboard, which arrives as [`Self::Pasted`].
    Paste,
    Pasted(String),
    Duplicate,
    Delete,
    SelectAll,
    Transform(Transform),
    TogglePlayers,
    OrderAlongLight,
    Resize,
    FillCases,
    Play,
    Fit,
    /// Opens or closes the panel of them.
    Details,
    Patterns,
    StepRound(i32),
    StepCase(i32),
    /// No kind is the selecting tool.
    Brush(Option<Kind>),
    PickUp,
    Cancel,
}

impl Action {
    /// Those whose keys a text field has no use for.
    pub const fn works_while_typing(&self) -> bool {
        matches!(self, Self::Save | Self::SaveAs | Self::New | Self::Open | Self::Generate | Self::Quit | Self::Play)
    }
}

pub type Entry = (&'static str, Action, Option<(Modifiers, Key)>);

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

#[rustfmt::skip]
pub const MENUS: [(&str, &[Entry]); 4] = [
    ("File", &[
        ("New", Action::New, Some((CTRL, Key::N))),
        ("Open…", Action::Open, Some((CTRL, Key::O))),
        ("Save", Action::Save, Some((CTRL, Key::S))),
        ("Save as…", Action::SaveAs, Some((CTRL_SHIFT, Key::S))),
        ("Download", Action::Download, None),
        ("Revert to the file", Action::Revert, None),
        ("Find unsaved work…", Action::Recover, None),
        ("Generate…", Action::Generate, Some((CTRL, Key::G))),
        ("Export a picture…", Action::Export, Some((CTRL, Key::E))),
        ("Copy the share code", Action::CopyCode(Solutions::Kept), Some((CTRL, Key::K))),
        ("Copy it, no solution", Action::CopyCode(Solutions::LeftOut), None),
        ("Open a share code…", Action::OpenCode, Some((CTRL_SHIFT, Key::K))),
        ("Pack…", Action::Pack, Some((CTRL, Key::B))),
        ("Back to the title", Action::TitleScreen, Some((CTRL, Key::W))),
        ("Quit", Action::Quit, Some((CTRL, Key::Q))),
    ]),
    ("Edit", &[
        ("Undo", Action::Undo, Some((CTRL, Key::Z))),
        ("Redo", Action::Redo, Some((CTRL, Key::Y))),
        ("Cut", Action::Cut, Some((CTRL, Key::X))),
        ("Copy", Action::Copy, Some((CTRL, Key::C))),
        ("Paste", Action::Paste, Some((CTRL, Key::V))),
        ("Duplicate", Action::Duplicate, Some((CTRL, Key::D))),
        ("Delete", Action::Delete, Some((PLAIN, Key::Delete))),
        ("Select all", Action::SelectAll, Some((CTRL, Key::A))),
        ("Pick up the kind under the pointer", Action::PickUp, Some((PLAIN, Key::I))),
    ]),
    ("Arrange", &[
        ("Turn each clockwise", Action::Transform(Transform::Turn(1)), Some((PLAIN, Key::E))),
        ("Turn each anticlockwise", Action::Transform(Transform::Turn(-1)), Some((PLAIN, Key::Q))),
        ("Rotate the group", Action::Transform(Transform::Rotate), Some((PLAIN, Key::R))),
        ("Flip left to right", Action::Transform(Transform::FlipLeftRight), Some((PLAIN, Key::X))),
        ("Flip top to bottom", Action::Transform(Transform::FlipTopBottom), Some((PLAIN, Key::Y))),
        ("Give to the player, or fix", Action::TogglePlayers, Some((PLAIN, Key::K))),
        ("Order the glyphs along the light", Action::OrderAlongLight, None),
        ("Resize the board…", Action::Resize, None),
    ]),
    ("View", &[
        ("Play the level", Action::Play, Some((PLAIN, Key::F5))),
        ("Fit the board", Action::Fit, Some((PLAIN, Key::F))),
        ("Next round", Action::StepRound(1), Some((PLAIN, Key::N))),
        ("Previous round", Action::StepRound(-1), Some((SHIFT, Key::N))),
        ("Next case", Action::StepCase(1), Some((PLAIN, Key::PageDown))),
        ("Previous case", Action::StepCase(-1), Some((PLAIN, Key::PageUp))),
        ("Beam patterns", Action::Patterns, None),
        ("Show or hide the details", Action::Details, None),
        ("Stop and deselect", Action::Cancel, Some((PLAIN, Key::Escape))),
    ]),
];

const UNLISTED: [(Action, Modifiers, Key); 7] = [
    (Action::Redo, CTRL_SHIFT, Key::Z),
    (Action::Delete, PLAIN, Key::Backspace),
    (Action::Play, CTRL, Key::Enter),
    (Action::Transform(Transform::Shift([-1, 0])), PLAIN, Key::ArrowLeft),
    (Action::Transform(Transform::Shift([1, 0])), PLAIN, Key::ArrowRight),
    (Action::Transform(Transform::Shift([0, -1])), PLAIN, Key::ArrowUp),
    (Action::Transform(Transform::Shift([0, 1])), PLAIN, Key::ArrowDown),
];

/// The selecting tool and every kind, in the order of the palette, each with its key.
pub fn brushes() -> Vec<(Option<Kind>, Key)> {
    let mut kinds = Kind::ALL;
    kinds.sort_by_key(|kind| kind.facts().role);
    let keyed = kinds.into_iter().filter_map(|kind| Some((Some(kind), Key::from_name(kind.facts().key)?)));
    std::iter::once((None, Key::V)).chain(keyed).collect()
}

/// The actions whose keys were pressed in this frame, in the order of the presses.
pub fn pressed(ui: &Ui) -> Vec<Action> {
    if ui.memory(|memory| memory.top_modal_layer().is_some()) {
        return Vec::new();
    }
    let is_typing = are_keys_taken(ui);
    let listed = MENUS
        .iter()
        .flat_map(|(_, entries)| *entries)
        .filter_map(|(_, action, keys)| keys.map(|(held, key)| (action.clone(), held, key)));
    let brushes = brushes().into_iter().map(|(kind, key)| (Action::Brush(kind), PLAIN, key));
    let mut bindings: Vec<_> = listed.chain(UNLISTED).chain(brushes).collect();
    // A binding without Shift also matches with it, so those with it get the first look.
    bindings.sort_by_key(|(_, held, _)| !held.shift);
    let bound = |event: &Event| match event {
        Event::Copy => Some(Action::Copy),
        Event::Cut => Some(Action::Cut),
        Event::Paste(text) => Some(Action::Pasted(text.clone())),
        _ => bindings.iter().find(|&&(_, held, key)| is_press(event, held, key)).map(|(action, ..)| action.clone()),
    };
    let action = |event: &Event| bound(event).filter(|action| !is_typing || action.works_while_typing());
    ui.input_mut(|input| {
        let actions = input.events.iter().filter_map(action).collect();
        input.events.retain(|event| action(event).is_none());
        actions
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_has_a_key_of_its_own() {
        let listed = MENUS.iter().flat_map(|(_, entries)| *entries).filter_map(|(_, _, keys)| *keys);
        let plain = listed.filter(|(held, _)| *held == PLAIN).map(|(_, key)| key);
        let keys: Vec<Key> = plain.chain(brushes().into_iter().map(|(_, key)| key)).collect();
        assert_eq!(brushes().len(), 1 + Kind::ALL.len());
        assert_eq!(keys.iter().collect::<std::collections::HashSet<_>>().len(), keys.len());
    }
}
