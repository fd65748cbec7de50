//! What the buttons and keys of the play screen do.

use egui::{Key, Modifiers, Ui};

use super::PlayScreen;
use super::header::Command;
use crate::games::play::PlayEvent;
use crate::rules::board::Move;
use crate::views::ui::board::camera::Camera;
use crate::views::ui::input::keys::{are_keys_taken, hotkey, presses};

impl PlayScreen {
    pub(super) fn is_enabled(&self, command: Command) -> bool {
        match command {
            Command::Undo => self.play.history.can_undo(),
            Command::Redo => self.play.history.can_redo(),
            Command::Reset => !self.play.board().placed.is_empty(),
            Command::Fit => self.view.camera != Camera::default(),
            Command::Hint => !self.won,
            _ => true,
        }
    }

    pub(super) fn perform(&mut self, command: Command) -> Option<PlayEvent> {
        let cases = self.play.board().cases.len();
        match command {
            Command::Undo | Command::Cancel if !self.hand.is_empty() => self.hand.cancel(),
            Command::Redo | Command::Reset if self.hand.is_dragging() => {}
            _ if !self.is_enabled(command) => {}
            Command::Undo => self.play.history.undo(),
            Command::Redo => self.play.history.redo(),
            Command::Reset => drop(self.play.make(Move::Reset, None)),
            Command::Fit => self.view.camera = Camera::default(),
            Command::Help => self.shows_help ^= true,
            Command::NextCase => self.play.case = (self.play.case + 1) % cases,
            Command::PreviousCase => self.play.case = (self.play.case + cases - 1) % cases,
            Command::Hint => self.wants_a_hint = true,
            Command::Cancel if std::mem::take(&mut self.shows_help) || self.hints.dismiss(&self.play) => {}
            Command::Cancel | Command::Menu => return Some(PlayEvent::Menu),
            Command::Patterns => return Some(PlayEvent::Patterns),
        }
        None
    }
}

/// The arrows always belong to the board, even after Tab has gone to a button.
pub fn take_the_arrows(ui: &Ui) {
    let arrows = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];
    if !are_keys_taken(ui) && ui.input(|input| arrows.into_iter().any(|key| input.key_pressed(key))) {
        ui.memory_mut(|memory| {
            memory.move_focus(egui::FocusDirection::None);
            memory.stop_text_input();
        });
    }
}

pub fn keyboard_commands(ui: &Ui) -> Vec<Command> {
    let (plain, ctrl) = (Modifiers::NONE, Modifiers::COMMAND);
    let bindings = [
        (ctrl | Modifiers::SHIFT, Key::Z, Command::Redo),
        (ctrl, Key::Y, Command::Redo),
        (ctrl, Key::Z, Command::Undo),
        (ctrl, Key::R, Command::Reset),
        (plain, Key::F, Command::Fit),
        (plain, Key::H, Command::Hint),
        (plain, Key::P, Command::Patterns),
        (plain, Key::F1, Command::Help),
        (plain, Key::Questionmark, Command::Help),
        (plain, Key::PageDown, Command::NextCase),
        (plain, Key::PageUp, Command::PreviousCase),
    ];
    let pressed = bindings
        .into_iter()
        .flat_map(|(modifiers, key, command)| std::iter::repeat_n(command, presses(ui, modifiers, key)));
    pressed.chain(hotkey(ui, plain, Key::Escape).then_some(Command::Cancel)).collect()
}
