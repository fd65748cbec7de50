//! The keyboard: whose keys they are, and what was pressed in this frame.

use egui::{Event, Key, Modifiers, Ui};

/// Whether a browser has its own meaning for a key, which a page should leave to it.
pub fn is_the_browsers(held: Modifiers, key: Key) -> bool {
    use Key::*;
    let is_for_editing = matches!(key, A | C | O | S | V | X | Y | Z | Enter | Backspace | Delete | Home | End);
    let is_function_key = key.name().strip_prefix('F').is_some_and(|number| !number.is_empty());
    is_function_key
        || held.alt
        || key == BrowserBack
        || (held.command && !is_for_editing && !matches!(key, ArrowLeft | ArrowRight))
}

/// Whether the keyboard belongs to a text field or a dialog.
pub fn are_keys_taken(ui: &Ui) -> bool {
    ui.ctx().text_edit_focused() || ui.memory(|memory| memory.top_modal_layer().is_some())
}

/// Letters go by what they type, and egui falls back to their place on a layout without Latin ones. Digits go by their
/// place alone, since French and Czech keyboards keep other signs there. A number pad that steers is left to do so.
pub fn is_press(event: &Event, held: Modifiers, wanted: Key) -> bool {
    use Key::*;
    let Event::Key { key, physical_key, pressed: true, modifiers, .. } = *event else { return false };
    let steers = matches!(key, ArrowUp | ArrowDown | ArrowLeft | ArrowRight | Home | End | PageUp | PageDown | Insert);
    let digit = physical_key.filter(|place| !steers && (*place == Num0 || DIGITS.contains(place)));
    digit.unwrap_or(key) == wanted && modifiers.matches_logically(held)
}

/// `text` names keys as a PC has them.
pub fn as_on_this_keyboard(context: &egui::Context, text: &str) -> String {
    if context.os().is_mac() { text.replace("Ctrl", "Cmd") } else { text.into() }
}

/// Takes this frame's presses of the keys, and counts them.
pub fn presses(ui: &Ui, held: Modifiers, key: Key) -> usize {
    if are_keys_taken(ui) {
        0
    } else {
        ui.input_mut(|input| input.events.extract_if(.., |event| is_press(event, held, key)).count())
    }
}

/// What this frame's presses of plain keys are bound to, in their order.
pub fn bound_presses<T: Copy>(ui: &Ui, bindings: &[(Key, T)]) -> Vec<T> {
    let bound = |event| bindings.iter().find(|(key, _)| is_press(event, Modifiers::NONE, *key)).map(|(_, to)| *to);
    let events = if are_keys_taken(ui) { Vec::new() } else { ui.input(|input| input.events.clone()) };
    events.iter().filter_map(bound).collect()
}

pub fn hotkey(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    presses(ui, modifiers, key) > 0
}

/// For the keys that work a widget too: Enter, Space and the arrows are its own while it has the focus.
pub fn free_hotkey(ui: &Ui, key: Key) -> bool {
    ui.memory(|memory| memory.focused().is_none()) && hotkey(ui, Modifiers::NONE, key)
}

/// The sum of this frame's presses of the arrows.
pub fn arrows(ui: &Ui) -> (i32, i32) {
    let is_free = ui.memory(|memory| memory.focused().is_none());
    let count = |key| if is_free { presses(ui, Modifiers::NONE, key) as i32 } else { 0 };
    (count(Key::ArrowRight) - count(Key::ArrowLeft), count(Key::ArrowDown) - count(Key::ArrowUp))
}

pub const DIGITS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];
