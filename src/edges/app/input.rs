//! Keeps a quick gesture whole when frames are slow.
//!
//! egui sees one state of the pointer a frame, so a press, a drag and a release that all fall between two frames
//! would be no drag at all. Events are therefore held back until the frame after a change of button. Likewise
//! a dialog takes two frames to gain or give up the keyboard, and what is typed meanwhile must wait for that.

use std::collections::VecDeque;

use egui::accesskit::Action;
use egui::{Event, Key, TouchPhase};

#[derive(Default)]
pub struct EventQueue {
    waiting: VecDeque<Event>,
    /// How many frames must pass before any more events are given out.
    frames_to_pause: u8,
}

impl EventQueue {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Keeps all of `events` for later frames.
    pub fn hold(&mut self, events: &mut Vec<Event>) {
        self.waiting.extend(events.drain(..));
    }

    /// Adds `events` to the queue, and leaves in it those for this frame.
    pub fn pace(&mut self, events: &mut Vec<Event>) {
        self.hold(events);
        if let Some(fewer) = self.frames_to_pause.checked_sub(1) {
            self.frames_to_pause = fewer;
            return;
        }
        let mut has_moved = false;
        let mut has_typed = false;
        let mut last_key = None;
        while let Some(event) = self.waiting.pop_front() {
            let phase = if let Event::Touch { phase, .. } = event { Some(phase) } else { None };
            let is_button =
                matches!(event, Event::PointerButton { .. }) || phase.is_some_and(|phase| phase != TouchPhase::Move);
            let key = if let Event::Key { key, pressed: true, .. } = event { Some(key) } else { None };
            let is_release =
                matches!(event, Event::PointerButton { pressed: false, .. }) || phase == Some(TouchPhase::End);
            let must_wait = (has_moved && is_release)
                || (has_typed && (is_button || leaves_a_field(&event)))
                || last_key.zip(key).is_some_and(|(last, next)| must_follow(last, next));
            if must_wait {
                self.waiting.push_front(event);
                return;
            }
            last_key = key.or(last_key);
            has_typed |= key.is_some() || may_change_a_field(&event);
            has_moved |= matches!(event, Event::PointerMoved(_)) || phase.is_some();
            self.frames_to_pause = if may_move_focus(&event) { 2 } else { 0 };
            events.push(event);
            if is_button || self.frames_to_pause > 0 {
                return;
            }
        }
    }
}

/// Whether the order of two presses matters. A held arrow must keep up with its repeating, so it may follow itself.
fn must_follow(last: Key, next: Key) -> bool {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape, Space, Tab};
    let steers = |key| matches!(key, ArrowLeft | ArrowRight | ArrowUp | ArrowDown | Tab | Space | Enter | Escape);
    if last == next { matches!(next, Tab | Space) } else { steers(last) || steers(next) }
}

/// A screen reader sets a field's text by a request, in place of keys.
fn may_change_a_field(event: &Event) -> bool {
    matches!(event, Event::Text(_) | Event::Paste(_) | Event::Cut | Event::Ime(_) | Event::AccessKitActionRequest(_))
}

/// Whether an event other than a click can take the keyboard from a text field. egui acts on these, as on a click,
/// before the field reads the frame's text, so whatever was typed ahead of one needs a frame of its own.
fn leaves_a_field(event: &Event) -> bool {
    may_move_focus(event) || matches!(event, Event::Key { key: Key::Tab, pressed: true, .. })
}

/// Whether an event may open or close a dialog, change the screen, or send the focus to another control.
fn may_move_focus(event: &Event) -> bool {
    if let Event::AccessKitActionRequest(request) = event {
        return matches!(request.action, Action::Click | Action::Focus);
    }
    let Event::Key { key, pressed: true, modifiers, .. } = event else { return false };
    // Undo and redo are held down, and must keep up with the key's repeating.
    matches!(key, Key::Enter | Key::Escape | Key::F5) || (modifiers.command && !matches!(key, Key::Z | Key::Y))
}
