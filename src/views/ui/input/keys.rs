//! The keyboard itself: how a press is matched with a shortcut, what keys are called, and which ones a browser keeps.

use egui::{Context, Event, Id, Key, Modifiers, Ui};

/// A key, and the modifiers that are held with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shortcut {
    pub held: Modifiers,
    pub key: Key,
}

impl Shortcut {
    pub fn is_pressed_by(self, event: &Event) -> bool {
        let Event::Key { pressed: true, modifiers, .. } = *event else { return false };
        key_of(event) == Some(self.key) && modifiers.matches_logically(self.held)
    }

    /// What the manual and the screens call it.
    pub fn name(self, is_mac: bool) -> String {
        let command = match (self.held.command, is_mac) {
            (false, _) => "",
            (true, false) => "Ctrl+",
            (true, true) => "Cmd+",
        };
        let shift = if self.held.shift { "Shift+" } else { "" };
        let key = match self.key {
            Key::Escape => "Esc",
            Key::PageUp => "Page Up",
            Key::PageDown => "Page Down",
            Key::Plus => "+",
            Key::Equals => "=",
            Key::Minus => "−",
            Key::Questionmark => "?",
            Key::Backtick => "`",
            Key::Period => ".",
            Key::Comma => ",",
            other => other.name(),
        };
        format!("{command}{shift}{key}")
    }
}

/// Marks, in egui's memory, a game that runs in a browser.
#[derive(Clone)]
struct InBrowser(bool);

/// Records whether the game runs in a browser, so that no screen offers a key that the browser keeps for itself.
pub fn set_in_a_browser(context: &Context, is_in_a_browser: bool) {
    context.data_mut(|data| data.insert_temp(Id::NULL, InBrowser(is_in_a_browser)));
}

pub(super) fn is_in_a_browser(context: &Context) -> bool {
    context.data(|data| data.get_temp(Id::NULL)).is_some_and(|InBrowser(is_in_a_browser)| is_in_a_browser)
}

/// Drops this frame's repeats of Enter, Space and Esc. A key that confirms must act once however long it is held, or it
/// would run on through the pages that follow.
pub fn ignore_held_keys(ui: &Ui) {
    let is_held =
        |event: &Event| matches!(event, Event::Key { key: Key::Enter | Key::Space | Key::Escape, repeat: true, .. });
    ui.input_mut(|input| input.events.retain(|event| !is_held(event)));
}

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
pub fn are_keys_taken(context: &Context) -> bool {
    context.text_edit_focused() || context.memory(|memory| memory.top_modal_layer().is_some())
}

/// The key that an event is about.
///
/// A key goes by what it types, and egui falls back to its place when it types no Latin letter or known sign. But a sign
/// in the row of digits counts as the digit, since French and Czech keyboards need Shift for those. Nothing else does: a
/// number pad may steer, and a virtual keyboard gives any key any place.
pub(super) fn key_of(event: &Event) -> Option<Key> {
    let Event::Key { key, physical_key, .. } = *event else { return None };
    match physical_key {
        Some(place) if is_sign(key) && (place == Key::Num0 || DIGITS.contains(&place)) => Some(place),
        _ => Some(key),
    }
}

fn is_sign(key: Key) -> bool {
    use Key::*;
    let is_bracket = matches!(key, OpenBracket | CloseBracket | OpenCurlyBracket | CloseCurlyBracket);
    let is_punctuation = matches!(key, Colon | Comma | Exclamationmark | Period | Questionmark | Quote | Semicolon);
    is_bracket || is_punctuation || matches!(key, Backslash | Backtick | Equals | Minus | Pipe | Plus | Slash)
}

pub const DIGITS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];
