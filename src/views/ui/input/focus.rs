//! How the arrows move the keyboard's focus through a menu.
//!
//! A menu is walked row by row. egui's own way goes by distance, and would leave a row for a nearer button.

use egui::{FocusDirection, Id, Key, Rect, Response, Ui};

use super::actions::{Action, Arrow};

/// A widget that the arrows can reach.
#[derive(Clone, Copy)]
struct Stop {
    id: Id,
    rect: Rect,
}

/// The stops that have been added in this frame.
#[derive(Clone, Default)]
struct Stops(Vec<Stop>);

/// Lets the arrows reach a widget. One that `is_default` takes the focus if nothing has it.
pub fn add_stop(ui: &Ui, response: &Response, is_default: bool) {
    if ui.memory(|memory| memory.allows_interaction(ui.layer_id())) {
        let stop = Stop { id: response.id, rect: response.rect };
        ui.data_mut(|data| data.get_temp_mut_or_default::<Stops>(Id::NULL).0.push(stop));
        // While Tab goes round from the last widget to the first, nothing has the focus for a frame. If the last widget
        // took it back, egui would still owe the focus to the next widget, and give it to one on the page behind.
        let is_tabbing = ui.input(|input| input.key_pressed(Key::Tab));
        if is_default && !is_tabbing && ui.memory(|memory| memory.focused().is_none()) {
            response.request_focus();
        }
    }
}

/// Moves the focus by this frame's presses of the arrows. It is called once a frame, after every menu has been shown.
pub fn steer(ui: &Ui) {
    let Stops(stops) = ui.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
    let focused = ui.memory(|memory| memory.focused());
    let Some(mut here) = stops.iter().copied().find(|stop| Some(stop.id) == focused) else { return };
    for arrow in Arrow::ALL {
        for _ in 0..Action::MoveFocus(arrow).peek(ui) {
            here = next_stop(&stops, here, arrow).unwrap_or(here);
            ui.memory_mut(|memory| {
                // egui has seen the press too, and must not move the focus a second time.
                memory.move_focus(FocusDirection::None);
                memory.request_focus(here.id);
            });
        }
    }
}

/// Left and Right stay within the row. Up and Down go to the nearest row, and to the nearest stop in it.
fn next_stop(stops: &[Stop], here: Stop, arrow: Arrow) -> Option<Stop> {
    let offset = |stop: &Stop| stop.rect.center() - here.rect.center();
    let is_ahead = |stop: &Stop| {
        let offset = offset(stop);
        let is_in_the_row = offset.y.abs() < 1.0;
        match arrow {
            Arrow::Left => is_in_the_row && offset.x < -1.0,
            Arrow::Right => is_in_the_row && offset.x > 1.0,
            Arrow::Up => offset.y < -1.0,
            Arrow::Down => offset.y > 1.0,
        }
    };
    let distance = |stop: &Stop| [offset(stop).y, offset(stop).x].map(|length| length.abs().round() as u32);
    stops.iter().copied().filter(is_ahead).min_by_key(distance)
}
