//! A line of things to choose from, which may be packed too tightly for a finger to hit.
//!
//! Where each is large enough, it is a button. Otherwise the whole line is one control: a tap chooses the nearest, and
//! a finger can slide along it until it has the one that it wants.

use egui::{Rect, Response, Role, Sense, Ui};

use super::widgets::{region, with_tooltip};
use crate::views::ui::input::touch::{FINGER, at_least_a_finger};

pub struct Choice {
    pub rect: Rect,
    /// What a screen reader calls it.
    pub name: String,
    pub tooltip: String,
}

pub struct Picker {
    /// The response of each choice, in the order of the choices.
    pub responses: Vec<Response>,
    /// The index of the one that was chosen in this frame.
    pub picked: Option<usize>,
}

impl Picker {
    /// `area` holds all the `choices`. It is the control called `name`, if they are too small to be buttons.
    pub fn show(ui: &Ui, name: &str, area: Rect, choices: &[Choice]) -> Self {
        let least_side = at_least_a_finger(ui.ctx(), 0.0) - 0.1;
        if choices.iter().all(|choice| choice.rect.size().min_elem() > least_side) {
            let button = |choice: &Choice| {
                with_tooltip(region(ui, choice.rect, &choice.name, Role::Button, Sense::click()), &choice.tooltip)
            };
            let responses: Vec<Response> = choices.iter().map(button).collect();
            return Self { picked: responses.iter().position(Response::clicked), responses };
        }

        let line = region(ui, area, name, Role::Slider, Sense::CLICK | Sense::DRAG);
        // With no sense of a click, these let the pointer through.
        let label = |choice: &Choice| {
            with_tooltip(region(ui, choice.rect, &choice.name, Role::Label, Sense::hover()), &choice.tooltip)
        };
        Self { picked: newly_touched(ui, &line, choices), responses: choices.iter().map(label).collect() }
    }
}

/// The choice that has just been tapped, or that a sliding finger has just reached.
fn newly_touched(ui: &Ui, line: &Response, choices: &[Choice]) -> Option<usize> {
    let last_reached = ui.data_mut(|data| data.remove_temp::<usize>(line.id));
    if !line.clicked() && !line.dragged() {
        return None;
    }
    let pointer = line.interact_pointer_pos()?;
    let distances = choices.iter().map(|choice| choice.rect.distance_to_pos(pointer));
    let (nearest, distance) = distances.enumerate().min_by(|one, other| one.1.total_cmp(&other.1))?;
    if distance > FINGER / 2.0 {
        return None;
    }
    if line.dragged() {
        ui.data_mut(|data| data.insert_temp(line.id, nearest));
    }
    if last_reached == Some(nearest) { None } else { Some(nearest) }
}
