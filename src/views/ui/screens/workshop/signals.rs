//! The list of a machine's signals: its inputs, and then its outputs.

use egui::Ui;

use super::inputs::{self, NumberField};
use super::{outputs, rows};
use crate::games::workshop::{PanelCommand, Run, Side, display_of};
use crate::rules::board::Label;
use crate::rules::level::Panel;
use crate::rules::trace::Signal;
use crate::views::ui::controls::widgets::as_shown;

/// A machine with more signals than this gets a search field.
const MOST_WITHOUT_A_SEARCH: usize = 16;

#[derive(Default)]
pub struct SignalList {
    search: String,
    pub number_field: NumberField,
    /// The signal whose options are on show.
    unfolded: Option<(Side, Label)>,
}

impl SignalList {
    /// `choosing_for` is the input that waits for a key to be bound to it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        run: &Run,
        panel: &Panel,
        choosing_for: &mut Option<Label>,
        commands: &mut Vec<PanelCommand>,
    ) {
        if run.inputs().len() + run.outputs().len() > MOST_WITHOUT_A_SEARCH {
            rows::search_field(ui, "Find a signal", &mut self.search);
        } else {
            self.search.clear();
        }
        for (side, heading, signals, how_to_add) in [
            (Side::Input, "Inputs", run.inputs(), "A sun that has a name is an input."),
            (Side::Output, "Outputs", run.outputs(), "A crystal or a glyph that has a name is an output."),
        ] {
            rows::heading(ui, heading);
            if signals.is_empty() {
                rows::note(ui, how_to_add);
            }
            let found: Vec<&Signal> =
                signals.iter().filter(|signal| rows::matches(&signal.name, &self.search)).collect();
            for signal in found.iter().take(rows::MOST_ROWS) {
                ui.push_id((heading, &signal.name), |ui| {
                    let is_unfolded = self.row(ui, side, signal, run, panel, commands);
                    if is_unfolded {
                        rows::options(ui, |ui| {
                            match side {
                                Side::Input => inputs::options(ui, signal, panel, choosing_for, commands),
                                Side::Output => outputs::options(ui, signal, display_of(panel, signal), commands),
                            }
                            timeline_switch(ui, &signal.name, panel, commands);
                        });
                    }
                });
            }
            rows::note_the_rest(ui, found.len());
        }
    }

    /// Shows a signal's name and its number. Says whether its options are to be shown under it.
    fn row(
        &mut self,
        ui: &mut Ui,
        side: Side,
        signal: &Signal,
        run: &Run,
        panel: &Panel,
        commands: &mut Vec<PanelCommand>,
    ) -> bool {
        let (name, width) = match side {
            Side::Input => (inputs::name(signal, panel), inputs::width(ui, signal)),
            Side::Output => (signal.name.to_string(), outputs::width(signal, display_of(panel, signal))),
        };
        let mut room = rows::named_row(ui, &name, width + rows::SPACING + rows::side_of_a_button(ui));
        let end = rows::take_from_right(&mut room, rows::side_of_a_button(ui));
        let subject = match side {
            Side::Input => {
                let number = run.input(&signal.name).unwrap_or(0);
                if let Some(number) = inputs::show(ui, room, signal, number, &mut self.number_field) {
                    commands.push(PanelCommand::SetInput(signal.name.clone(), number));
                }
                format!("input {}", as_shown(&signal.name))
            }
            Side::Output => {
                outputs::show(ui, room, signal, run.output(&signal.name), display_of(panel, signal));
                format!("output {}", as_shown(&signal.name))
            }
        };
        let this = Some((side, signal.name.clone()));
        if rows::options_button(ui, end, &subject, self.unfolded == this) {
            self.unfolded = if self.unfolded == this { None } else { this.clone() };
        }
        self.unfolded == this
    }
}

fn timeline_switch(ui: &mut Ui, name: &Label, panel: &Panel, commands: &mut Vec<PanelCommand>) {
    let mut is_shown = panel.timeline.contains(name);
    if ui.checkbox(&mut is_shown, "Show on the timeline").changed() {
        let mut names: Vec<Label> = panel.timeline.iter().filter(|other| *other != name).cloned().collect();
        if is_shown {
            names.push(name.clone());
        }
        commands.push(PanelCommand::SetTimeline(names));
    }
}
