//! The bar at the top of a build level: the way back, the title, and the buttons that a finger needs for keys.

use egui::{Align, Button, Label, Layout, Panel, RichText, Ui, Vec2, vec2};

use super::requests::{Leave, Request, Surroundings};
use crate::games::edit::{Building, Command};
use crate::views::ui::controls::widgets::{as_shown, sign_button};
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::at_least_a_finger;
use crate::views::ui::screens::editor::form::{Form, panel_frame};
use crate::views::ui::screens::editor::intent::Intent;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, DIM, GOLD};

const TASK_BUTTON_WIDTH: f32 = 56.0;

/// `shows_the_task` is whether the panel with the task is open.
pub fn show(
    ui: &mut Ui,
    form: &mut Form,
    requests: &mut Vec<Request>,
    (building, around): (&Building, &Surroundings),
    shows_the_task: bool,
) {
    let margin = vec2(if Posture::of(ui.ctx()) == Posture::Wide { 10.0 } else { 4.0 }, 3.0);
    let side = at_least_a_finger(ui.ctx(), 30.0);
    let is_pressed = |ui: &mut Ui, sign, name, key: &str, is_enabled| {
        let (_, rect) = ui.allocate_space(Vec2::splat(side));
        sign_button(ui, rect, sign, (name, key), is_enabled)
    };
    let buttons = [
        (Sign::Undo, "Undo", Action::Undo),
        (Sign::Redo, "Redo", Action::Redo),
        (Sign::Bin, "Delete", Action::Delete),
        (Sign::Fit, "Fit the board", Action::Fit),
    ];
    Panel::top("build bar").frame(panel_frame().inner_margin(margin)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.horizontal(|ui| {
            if is_pressed(ui, Sign::Left, "Leave the level", "", true) {
                requests.push(Request::Leave(Leave::Back));
            }
            let room = (ui.available_width() - buttons.len() as f32 * (side + 3.0) - TASK_BUTTON_WIDTH - 4.0).max(0.0);
            ui.allocate_ui_with_layout(vec2(room, side), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(room);
                titles(ui, building, around);
            });
            for (sign, name, action) in buttons {
                let Some(intent) = Intent::of(action) else { continue };
                let is_enabled = match &intent {
                    Intent::Command(command @ (Command::Undo | Command::Redo | Command::Delete)) => {
                        building.editing().allows(command)
                    }
                    _ => true,
                };
                if is_pressed(ui, sign, name, &action.key_name(ui.ctx()), is_enabled) {
                    form.ask(intent);
                }
            }
            ui.spacing_mut().button_padding.x = 4.0;
            let toggle = ui.add_sized([TASK_BUTTON_WIDTH, side], Button::selectable(shows_the_task, "Task"));
            if toggle.accessible_name("Show or hide the task").clicked() {
                form.ask(Intent::ToggleDetails);
            }
        });
    });
}

/// As much as there is room for. The panel with the task has the title too where this has none.
fn titles(ui: &mut Ui, building: &Building, around: &Surroundings) {
    if Posture::of(ui.ctx()) == Posture::Upright {
        return;
    }
    ui.spacing_mut().item_spacing.x = 10.0;
    ui.add(
        Label::new(RichText::new(as_shown(&building.level().title)).font(theme::strong(16.0)).color(GOLD)).truncate(),
    );
    if !around.heading.is_empty() && ui.available_width() > 240.0 {
        ui.add(Label::new(RichText::new(as_shown(around.heading)).size(13.0).color(DIM)).truncate());
    }
}
