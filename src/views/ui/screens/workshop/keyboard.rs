//! The Workshop's keys: those that the user has bound to inputs, and those of the transport.

use std::collections::VecDeque;

use egui::Ui;

use crate::games::workshop::{PanelCommand, Run};
use crate::rules::board::Label;
use crate::rules::level::Panel;
use crate::views::ui::input::actions::{Action, Scope};
use crate::views::ui::input::bound_keys::{BoundKeys, Chosen, take_choice};
use crate::views::ui::input::keys::are_keys_taken;

/// A machine that runs so many steps a second has several in each frame.
const RATE_OF_A_POLLING_MACHINE: u32 = 100;

#[derive(Default)]
pub struct Keyboard {
    bound: BoundKeys,
    /// The changes of inputs that keys have asked for, and that the machine has yet to get.
    waiting: VecDeque<PanelCommand>,
    /// The input to which the next key that is pressed will be bound.
    pub choosing_for: Option<Label>,
}

impl Keyboard {
    pub fn read(&mut self, ui: &Ui, run: &Run, panel: &Panel, commands: &mut Vec<PanelCommand>) {
        // Someone who clicks elsewhere or starts to type has moved on, and their next key must not be bound unawares.
        if are_keys_taken(ui) || ui.input(|input| input.pointer.any_pressed()) {
            self.choosing_for = None;
        }
        if let Some(input) = self.choosing_for.clone()
            && let Some(chosen) = take_choice(ui)
        {
            self.choosing_for = None;
            if let Chosen::Key(key) = chosen {
                commands.push(PanelCommand::BindKey(input, Some(key)));
            }
        }

        let bindings = run.inputs().iter().filter_map(|input| Some((input, panel.keys.get(&input.name)?.as_str())));
        for (input, is_down) in self.bound.take(ui, bindings) {
            self.waiting.push_back(PanelCommand::SetInput(input.name.clone(), if is_down { input.mask } else { 0 }));
        }
        // A program looks at its keys only now and then. With one change a frame, it cannot miss even the shortest tap.
        if run.is_running() && panel.rate >= RATE_OF_A_POLLING_MACHINE {
            commands.extend(self.waiting.pop_front());
        } else {
            commands.extend(self.waiting.drain(..));
        }

        commands.extend(Scope::Editor.take(ui, |action| match action {
            Action::StepMachine => Some(PanelCommand::Step),
            Action::StepBack => Some(PanelCommand::Back),
            Action::RunOrPause => Some(PanelCommand::SetRunning(!run.is_running())),
            Action::ResetMachine => Some(PanelCommand::Reset),
            _ => None,
        }));
    }
}
