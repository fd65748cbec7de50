//! The Workshop's keys: those that the user has bound to inputs, and those of the transport.

use egui::Ui;

use crate::games::workshop::{PanelCommand, Run};
use crate::rules::board::Label;
use crate::rules::level::Panel;
use crate::views::ui::input::actions::{Action, Scope};
use crate::views::ui::input::bound_keys::{BoundKeys, Chosen, take_choice};
use crate::views::ui::input::keys::are_keys_taken;

#[derive(Default)]
pub struct Keyboard {
    bound: BoundKeys,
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
            commands.push(PanelCommand::SetInput(input.name.clone(), if is_down { input.mask } else { 0 }));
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
