//! Shares the keyboard between the editor's shortcuts, its text fields and its menus.

use egui::{Id, Popup, Ui};

use super::intent::Intent;
use crate::games::edit::Command;
use crate::views::ui::input::actions::{Action, Scope};

#[derive(Default)]
pub struct Keyboard {
    /// The widget that had the focus when the last frame began.
    focused: Option<Id>,
    /// Whether Esc belongs to something else in this frame: the widget that it has just left, or an open menu.
    is_escape_taken: bool,
    /// Counts presses of the pointer and changes of the focus.
    interactions: u64,
    /// An action whose keys were pressed in a text field, with that field.
    deferred: Option<(Action, Id)>,
}

impl Keyboard {
    /// This must come before any widget of the frame.
    pub fn begin_frame(&mut self, ui: &Ui) {
        let focused = ui.memory(|memory| memory.focused());
        if ui.input(|input| input.pointer.any_pressed()) || (focused.is_some() && focused != self.focused) {
            self.interactions += 1;
        }
        // egui takes the focus away on Esc before the frame begins, so only the last frame can tell that there was
        // one. It closes a menu only if it still finds the key in the input when it draws that menu.
        self.is_escape_taken = self.focused.is_some() || Popup::is_any_open(ui.ctx());
        self.focused = focused;
    }

    /// A number that stays the same through one drag of a widget, or one spell of typing into it.
    pub fn interaction(&self) -> u64 {
        self.interactions
    }

    /// Whether an action waits for the next frame.
    pub fn is_waiting(&self) -> bool {
        self.deferred.is_some()
    }

    /// Takes this frame's shortcuts, calls `show_panels`, and returns what both ask for, in the order to carry it out.
    pub fn around(&mut self, ui: &mut Ui, show_panels: impl FnOnce(&mut Ui) -> Vec<Intent>) -> Vec<Intent> {
        let field = if ui.ctx().text_edit_focused() { self.focused } else { None };
        let mut intents = Vec::new();
        let mut pressed_in_the_field = None;
        if let Some(field) = field {
            pressed_in_the_field = Scope::Editor.take(ui, Some).first().map(|&action| (action, field));
        } else {
            let meaning =
                |action| if action == Action::Cancel && self.is_escape_taken { None } else { Intent::of(action) };
            intents = Scope::Editor.take_with_pastes(ui, meaning, |text| Some(Command::Paste(text.into()).into()));
        }
        intents.extend(show_panels(ui));

        // Some fields give up what was typed only when they lose the focus. So a shortcut that is pressed in a field
        // ends the typing, and is carried out a frame later. After a save the typing goes on.
        if let Some((action, field)) = std::mem::replace(&mut self.deferred, pressed_in_the_field) {
            if action == Action::Save {
                ui.memory_mut(|memory| memory.request_focus(field));
            }
            intents.extend(Intent::of(action));
        }
        if self.deferred.is_some() {
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        intents
    }
}
