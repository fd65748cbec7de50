//! The row of an input: a switch if it has one bit, and otherwise a number that can be typed or counted up and down.

use std::collections::BTreeMap;

use egui::{Align2, Rect, RichText, Role, Sense, TextEdit, Ui, WidgetInfo, vec2};

use super::rows;
use crate::games::workshop::{BadNumber, PanelCommand, next_number, previous_number, read_number};
use crate::rules::board::Label;
use crate::rules::level::Panel;
use crate::rules::text::{capitalised, quoted};
use crate::rules::trace::Signal;
use crate::views::ui::controls::widgets::{as_shown, paint_focus_ring, sign_button};
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::bound_keys::shown_name;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, BAD, DIM, GOLD, INK, RAISED};

/// The width of a switch, in points.
const SWITCH_WIDTH: f32 = 72.0;

/// The number that is being typed. It reaches the machine only when it is finished, since a latch would remember the
/// numbers on the way.
#[derive(Default)]
pub struct NumberField {
    /// The text so far of each input that is being typed into, and the number of egui's pass that last showed it.
    typed: BTreeMap<Label, (String, u64)>,
    /// The last input whose text was refused, and why.
    refused: Option<(Label, BadNumber)>,
}

/// The input's name, followed by its key if it has one.
pub fn name(input: &Signal, panel: &Panel) -> String {
    match panel.keys.get(&input.name).and_then(|key| shown_name(key)) {
        Some(key) => format!("{} ({key})", input.name),
        None => input.name.to_string(),
    }
}

/// The width that the input's controls would like, in points.
pub fn width(ui: &Ui, input: &Signal) -> f32 {
    if input.mask.count_ones() == 1 {
        return SWITCH_WIDTH;
    }
    let field = (18.0 + 9.0 * input.mask.to_string().len() as f32).max(56.0);
    field + 2.0 * (rows::side_of_a_button(ui) + rows::SPACING)
}

/// Shows an input's controls in `room`, and returns the number that the user has just given it.
pub fn show(ui: &mut Ui, room: Rect, input: &Signal, number: u64, field: &mut NumberField) -> Option<u64> {
    let given = if input.mask.count_ones() == 1 {
        let is_flipped = switch(ui, room, &as_shown(&input.name), number != 0);
        if is_flipped { Some(number ^ input.mask) } else { None }
    } else {
        counter(ui, room, input, number, field)
    };
    if given.is_some() {
        field.refused = None;
    }
    if let Some((refused, why)) = &field.refused
        && *refused == input.name
    {
        let reason = format!("{}.", capitalised(&why.to_string()));
        ui.add(egui::Label::new(RichText::new(reason).size(12.5).color(BAD)).wrap());
    }
    given
}

fn switch(ui: &Ui, rect: Rect, name: &str, is_on: bool) -> bool {
    let response = ui.interact(rect, ui.make_persistent_id("switch"), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_on, format!("Input {name}")));
    let track = Rect::from_center_size(rect.center(), vec2(rect.width() - 8.0, 26.0));
    let (fill, ink, text, toward_the_knob) = if is_on { (GOLD, INK, "1", 1.0) } else { (RAISED, DIM, "0", -1.0) };
    let offset = vec2(toward_the_knob * (track.width() - track.height()) / 2.0, 0.0);
    ui.painter().rect_filled(track, track.height() / 2.0, fill);
    ui.painter().circle_filled(track.center() + offset, 9.0, ink);
    ui.painter().text(track.center() - 0.7 * offset, Align2::CENTER_CENTER, text, theme::strong(14.0), ink);
    paint_focus_ring(ui, &response, 8);
    response.clicked()
}

/// The number, between buttons that count it down and up.
fn counter(ui: &mut Ui, room: Rect, input: &Signal, number: u64, field: &mut NumberField) -> Option<u64> {
    let name = as_shown(&input.name);
    let side = rows::side_of_a_button(ui);
    let down = room.with_max_x(room.left() + side);
    let up = room.with_min_x(room.right() - side);
    let middle = room.shrink2(vec2(side + rows::SPACING, 0.0));

    let is_lowered = sign_button(ui, down, Sign::Minus, (&format!("Lower {name}"), ""), true);
    let typed = field.show(ui, middle, input, number);
    let is_raised = sign_button(ui, up, Sign::Plus, (&format!("Raise {name}"), ""), true);
    if is_lowered {
        Some(previous_number(number, input.mask))
    } else if is_raised {
        Some(next_number(number, input.mask))
    } else {
        typed
    }
}

impl NumberField {
    /// Returns the number once the user leaves the field, unless they leave it by Esc.
    fn show(&mut self, ui: &mut Ui, rect: Rect, input: &Signal, number: u64) -> Option<u64> {
        let id = ui.make_persistent_id("number");
        let typed = self.typed.remove(&input.name).map(|(text, _)| text);
        let was_typed_in = typed.is_some();
        let mut text = typed.unwrap_or_else(|| number.to_string());
        // The twenty digits of the widest number fit a phone only in smaller type.
        let font = theme::plain(if input.mask.to_string().len() > 15 { 12.0 } else { 14.0 });
        let edit = TextEdit::singleline(&mut text).font(font).char_limit(100).align(Align2::CENTER_CENTER);
        let response = rows::field(ui, rect, id, &format!("Input {}", as_shown(&input.name)), edit);
        if response.has_focus() {
            // Until something is typed the whole number stays selected, whatever a click does to the cursor.
            if was_typed_in || response.changed() {
                self.typed.insert(input.name.clone(), (text, ui.ctx().cumulative_pass_nr()));
            } else {
                rows::select_all(ui, id, &text);
            }
            return None;
        }
        if !(was_typed_in || response.changed()) || Action::CloseDialog.peek(ui) > 0 {
            return None;
        }
        self.read(&text, input)
    }

    /// A field that was not shown in this pass has been left, as by a click on another tab.
    pub fn finish_hidden(&mut self, ui: &Ui, inputs: &[Signal], commands: &mut Vec<PanelCommand>) {
        for (name, (text, pass)) in std::mem::take(&mut self.typed) {
            if pass == ui.ctx().cumulative_pass_nr() {
                self.typed.insert(name, (text, pass));
            } else if let Some(input) = inputs.iter().find(|input| input.name == name)
                && let Some(number) = self.read(&text, input)
            {
                self.refused = None;
                commands.push(PanelCommand::SetInput(name, number));
            }
        }
    }

    fn read(&mut self, text: &str, input: &Signal) -> Option<u64> {
        match read_number(text, input.mask) {
            Ok(number) => Some(number),
            Err(why) => {
                self.refused = Some((input.name.clone(), why));
                None
            }
        }
    }
}

/// The buttons that bind a key to an input. `choosing_for` is the input that waits for its key.
pub fn options(
    ui: &mut Ui,
    input: &Signal,
    panel: &Panel,
    choosing_for: &mut Option<Label>,
    commands: &mut Vec<PanelCommand>,
) {
    let key = panel.keys.get(&input.name);
    ui.horizontal_wrapped(|ui| {
        if ui.button(if key.is_some() { "Change the key" } else { "Bind a key" }).clicked() {
            *choosing_for = Some(input.name.clone());
            // The button must not keep the focus, or Enter and Space would press it again.
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        if key.is_some() && ui.button("Unbind it").clicked() {
            commands.push(PanelCommand::BindKey(input.name.clone(), None));
        }
    });
    if choosing_for.as_ref() == Some(&input.name) {
        let prompt = format!("Press the key now. {} cancels.", Action::Cancel.key_name(ui));
        ui.label(RichText::new(prompt).size(12.5).color(GOLD));
    } else if let Some(key) = key {
        match shown_name(key) {
            Some(key) => rows::note(ui, &format!("The input is {} while {key} is held, and then 0.", input.mask)),
            None => rows::note(ui, &format!("No key called {} can be bound.", quoted(key))),
        }
    }
}
