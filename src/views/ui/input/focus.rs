//! Moves the focus through a menu by its rows. egui's own way goes by distance, and leaves a row for a nearer button.

use egui::{FocusDirection, Id, Key, Rect, Response, Ui};

/// The widgets that the arrows can reach in this frame.
#[derive(Clone, Default)]
struct Stops(Vec<(Id, Rect)>);

/// Lets the arrows reach a widget. One that `is_default` takes the focus if nothing has it.
pub fn add_stop(ui: &Ui, response: &Response, is_default: bool) {
    if ui.memory(|memory| memory.allows_interaction(ui.layer_id())) {
        ui.data_mut(|data| data.get_temp_mut_or_default::<Stops>(Id::NULL).0.push((response.id, response.rect)));
        if is_default && ui.memory(|memory| memory.focused().is_none()) {
            response.request_focus();
        }
    }
}

/// Called once a frame, after every menu.
pub fn steer(ui: &Ui) {
    let Stops(stops) = ui.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
    let focused = ui.memory(|memory| memory.focused());
    let Some(mut here) = stops.iter().find(|(id, _)| Some(*id) == focused) else { return };
    for (key, axis, sign) in
        [(Key::ArrowLeft, 0, -1.0), (Key::ArrowRight, 0, 1.0), (Key::ArrowUp, 1, -1.0), (Key::ArrowDown, 1, 1.0)]
    {
        for _ in 0..ui.input(|input| input.num_presses(key)) {
            let away = |rect: &Rect| rect.center() - here.1.center();
            let is_ahead =
                |(_, rect): &&(Id, Rect)| sign * away(rect)[axis] > 1.0 && (axis == 1 || away(rect).y.abs() < 1.0);
            let distance =
                |(_, rect): &&(Id, Rect)| [away(rect).y, away(rect).x].map(|length| length.abs().round() as u32);
            here = stops.iter().filter(is_ahead).min_by_key(distance).unwrap_or(here);
            ui.memory_mut(|memory| {
                memory.move_focus(FocusDirection::None);
                memory.request_focus(here.0);
            });
        }
    }
}
