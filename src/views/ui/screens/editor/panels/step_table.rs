//! A level's table of steps, with how the designer's own machine does in each. The Workshop records such a table.

use std::collections::BTreeSet;

use egui::{Button, Grid, Label as TextLabel, RichText, Ui, Vec2};

use crate::games::edit::{Command, Editing, Setting};
use crate::rules::board::Label;
use crate::rules::text::printable;
use crate::rules::trace::TableVerdict;
use crate::views::ui::screens::editor::form::{Form, aside};
use crate::views::ui::style::theme::{BAD, DIM};

/// A longer table shows so many rows round the step on show.
const MOST_ROWS: usize = 64;
const MOST_COLUMNS_A_SIDE: usize = 12;

pub fn show(ui: &mut Ui, form: &mut Form, editing: &Editing, verdict: Option<&TableVerdict>) {
    let (steps, width) = (&editing.level().board.steps, ui.available_width());
    // What comes first keeps to the panel's width, however wide the table is.
    ui.allocate_ui(Vec2::new(width, 0.0), |ui| {
        match verdict.map(|verdict| &verdict.fault) {
            Some(Some(fault)) => drop(ui.colored_label(BAD, printable(&fault.to_string()))),
            Some(None) => aside(ui, "Your machine gives these outputs in every step."),
            None => {}
        }
        ui.horizontal_wrapped(|ui| {
            if ui.button("Back to the Workshop").clicked() {
                form.ask(Command::SetInTheWorkshop(true));
            }
            if ui.button("Remove the table").clicked() {
                form.set(Setting::Steps(Vec::new()));
            }
        });
    });

    let inputs: BTreeSet<&Label> = steps.iter().flat_map(|step| step.inputs.keys()).collect();
    let outputs: BTreeSet<&Label> = steps.iter().flat_map(|step| step.outputs.keys()).collect();
    let [inputs, outputs] = [inputs, outputs].map(|names| Vec::from_iter(names.into_iter().take(MOST_COLUMNS_A_SIDE)));
    let first = editing.case().saturating_sub(MOST_ROWS / 2).min(steps.len().saturating_sub(MOST_ROWS));
    Grid::new("steps").min_col_width(22.0).spacing([10.0, 2.0]).show(ui, |ui| {
        ui.label("");
        for (names, side) in [(&inputs, "in"), (&outputs, "out")] {
            for name in names {
                ui.vertical(|ui| {
                    let name = printable(&name.chars().take(12).collect::<String>());
                    ui.add(TextLabel::new(RichText::new(name).strong()).extend());
                    ui.label(RichText::new(side).size(10.0).color(DIM));
                });
            }
        }
        ui.end_row();
        for (index, step) in steps.iter().enumerate().skip(first).take(MOST_ROWS) {
            let button = Button::selectable(index == editing.case(), (index + 1).to_string());
            let button =
                button.min_size(Vec2::splat(ui.spacing().interact_size.y)).wrap_mode(egui::TextWrapMode::Extend);
            if ui.add(button).accessible_name(format!("Show step {}", index + 1)).clicked() {
                form.ask(Command::ShowCase(index));
            }
            for &name in &inputs {
                ui.label(step.inputs.get(name).unwrap_or(&0).to_string());
            }
            for &name in &outputs {
                let given = verdict.and_then(|verdict| verdict.output(index, name));
                match (step.outputs.get(name), given) {
                    (None, _) => ui.colored_label(DIM, "any"),
                    (Some(&wanted), Some(given)) if given != wanted => {
                        ui.colored_label(BAD, format!("{wanted}, not {given}"))
                    }
                    (Some(wanted), _) => ui.label(wanted.to_string()),
                };
            }
            ui.end_row();
        }
    });
}
