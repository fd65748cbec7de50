//! The DOM's events, as egui's. Places come in CSS pixels.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;

use egui::{
    Event, ImeEvent, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase, pos2, vec2,
};
use wasm_bindgen::prelude::*;

use super::page::Page;
use crate::platform::browser::{hold_file, receive_chosen_file};
use crate::views::ui::input::keys::is_the_browsers;

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Phase {
    Down,
    Move,
    Up,
    Gone,
}

/// The page has read it already, and holds it at this path.
#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes_async(&self) -> Pin<Box<dyn Future<Output = Result<Vec<u8>, String>> + '_>> {
        Box::pin(async { Err("it is read by its path".into()) })
    }
}

impl Page {
    fn point(&self, x: f32, y: f32) -> Pos2 {
        pos2(x, y) / self.context.zoom_factor()
    }

    fn take_in(&mut self, event: Event) {
        self.input.events.push(event);
        self.note_activity();
    }
}

#[wasm_bindgen]
impl Page {
    /// `command` is Cmd on a Mac, and Ctrl elsewhere.
    pub fn modifiers(&mut self, alt: bool, ctrl: bool, shift: bool, command: bool) {
        let held = Modifiers { alt, ctrl, shift, mac_cmd: command && !ctrl, command };
        if std::mem::replace(&mut self.held, held) != held {
            self.take_in(Event::ModifiersChanged(held));
        }
    }

    /// `button` is the DOM's number for it.
    pub fn mouse(&mut self, phase: Phase, x: f32, y: f32, button: usize) {
        let (pos, modifiers) = (self.point(x, y), self.held);
        let button = [PointerButton::Primary, PointerButton::Middle, PointerButton::Secondary].get(button).copied();
        match (phase, button) {
            (Phase::Move, _) => self.take_in(Event::PointerMoved(pos)),
            (Phase::Gone, _) => self.take_in(Event::PointerGone),
            (_, Some(button)) => {
                self.take_in(Event::PointerButton { pos, button, pressed: matches!(phase, Phase::Down), modifiers })
            }
            (_, None) => {}
        }
    }

    pub fn touch(&mut self, phase: Phase, x: f32, y: f32, finger: i32) {
        let phase = [TouchPhase::Start, TouchPhase::Move, TouchPhase::End, TouchPhase::Cancel][phase as usize];
        self.take_in(Event::Touch {
            device_id: egui::TouchDeviceId(0),
            id: finger.into(),
            phase,
            pos: self.point(x, y),
            force: None,
        });
    }

    pub fn wheel(&mut self, x: f32, y: f32, is_in_notches: bool) {
        let (unit, delta) = if is_in_notches {
            (MouseWheelUnit::Line, -vec2(x, y))
        } else {
            (MouseWheelUnit::Point, -self.point(x, y).to_vec2())
        };
        let (phase, source, modifiers) = (TouchPhase::Move, MouseWheelSource::Unknown, self.held);
        self.take_in(Event::MouseWheel { unit, delta, phase, source, modifiers });
    }

    pub fn zoom(&mut self, factor: f32) {
        self.take_in(Event::Zoom(factor));
    }

    /// `name` and `code` are the DOM's. Says whether the key is the game's, and not the browser's.
    pub fn key(&mut self, name: &str, code: &str, pressed: bool) -> bool {
        let physical_key = Key::from_name(code.strip_prefix("Key").unwrap_or(code));
        let Some(key) = Key::from_name(name).or(physical_key) else { return false };
        let is_ours = !is_the_browsers(self.held, key);
        if is_ours || !pressed {
            self.take_in(Event::Key { key, physical_key, pressed, repeat: false, modifiers: self.held });
        }
        is_ours
    }

    /// Takes back so many characters before the cursor, and types `text`. So a keyboard corrects and composes.
    pub fn text(&mut self, taken_back: usize, text: String) {
        if taken_back > 0 {
            self.take_in(Event::Ime(ImeEvent::DeleteSurrounding { before_chars: taken_back, after_chars: 0 }));
        }
        if !text.is_empty() {
            self.take_in(Event::Text(text));
        }
    }

    pub fn copy(&mut self, is_cut: bool) {
        self.take_in(if is_cut { Event::Cut } else { Event::Copy });
    }

    pub fn paste(&mut self, text: String) {
        self.take_in(Event::Paste(text.replace("\r\n", "\n")));
    }

    pub fn focus(&mut self, has_focus: bool) {
        self.input.focused = has_focus;
        self.take_in(Event::WindowFocused(has_focus));
    }

    #[wasm_bindgen(js_name = dropFile)]
    pub fn drop_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.input.dropped_files.push(Arc::new(Dropped(hold_file(name, bytes))));
        self.note_activity();
    }

    /// With no bytes, the picker was cancelled.
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file(&mut self, name: &str, bytes: Option<Vec<u8>>) {
        receive_chosen_file(bytes.map(|bytes| hold_file(name, bytes)));
        self.note_activity();
    }
}
