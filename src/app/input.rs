//! Keeps a quick gesture whole when frames are slow.
//!
//! egui sees one state of the pointer a frame, so a press, a drag and a release that all fall between two frames
//! would be no drag at all. Events are therefore held back until the frame after a change of button.

use std::collections::VecDeque;

use egui::Event;

#[derive(Default)]
pub struct EventQueue {
    waiting: VecDeque<Event>,
}

impl EventQueue {
    /// Keeps all of `events` for later frames.
    pub fn hold(&mut self, events: &mut Vec<Event>) {
        self.waiting.extend(events.drain(..));
    }

    /// Adds `events` to the queue, and leaves in it those for this frame.
    pub fn pace(&mut self, events: &mut Vec<Event>) {
        self.hold(events);
        let mut has_moved = false;
        while let Some(event) = self.waiting.pop_front() {
            let is_button = matches!(event, Event::PointerButton { .. });
            if has_moved && matches!(event, Event::PointerButton { pressed: false, .. }) {
                self.waiting.push_front(event);
                return;
            }
            has_moved |= matches!(event, Event::PointerMoved(_));
            events.push(event);
            if is_button {
                return;
            }
        }
    }
}
