//! A walk through the game, which inspects every screen that it comes to.

use std::collections::BTreeMap;

use egui::{Event, Key, Modifiers, Pos2, Vec2};

use super::faults::bring_into_view;
use crate::games::bombe::Code;
use crate::games::flow::Destination;
use crate::platform::Memory;
use crate::views::ui::input::keys::DIGITS;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::tests::Driver;
use crate::views::ui::tests::inspection::{Snapshot, Widget};
use crate::views::ui::{Game, Screen};

#[derive(Clone, Copy, PartialEq)]
pub enum Device {
    /// The game runs in a browser, and is worked by fingers.
    Touchscreen,
    Desktop,
}

/// Finds the faults of the screen that is on show.
pub type Inspector = fn(&mut Driver<Game>) -> Vec<String>;

pub struct Tour {
    pub game: Driver<Game>,
    pub device: Device,
    size: Vec2,
    inspector: Inspector,
    /// The page that the tour is on, and the last thing that it did there.
    pub path: String,
    /// Each fault, with the path on which it was first seen.
    faults: BTreeMap<String, String>,
}

fn start(machine: &Memory, device: Device, size: Vec2) -> Driver<Game> {
    let mut game = match device {
        Device::Touchscreen => Driver::on_a_phone(machine, size, ""),
        Device::Desktop => Driver::on(machine, Destination::Title, size, 1.0),
    };
    game.0.state_mut().app.state().is_system_calm = true;
    Snapshot::install(&game.0.ctx);
    game
}

impl Tour {
    pub fn new(device: Device, size: Vec2, inspector: Inspector) -> Self {
        let game = start(&Memory::default(), device, size);
        Self { game, device, size, inspector, path: String::new(), faults: BTreeMap::new() }
    }

    /// Quits the game, and starts it again on `machine`.
    pub fn start_on(&mut self, machine: &Memory) {
        // The old game must have ended before the new one starts, or it would count as a second window.
        self.game = start(&Memory::default(), self.device, self.size);
        self.game = start(machine, self.device, self.size);
    }

    /// The faults that have been found, one to a line.
    pub fn report(&self) -> String {
        self.faults.iter().map(|(fault, path)| format!("{path}: {fault}\n")).collect()
    }

    pub fn note(&mut self, fault: String) {
        self.faults.entry(fault).or_insert_with(|| self.path.clone());
    }

    pub fn inspect(&mut self, step: &str) {
        self.path = format!("{} > {step}", self.path.split(" > ").next().unwrap());
        for fault in (self.inspector)(&mut self.game) {
            self.note(fault);
        }
    }

    pub fn open(&mut self, address: &str) {
        self.game.0.state_mut().app.start_at_address(address);
        self.arrive(&format!("#{address:.24}"));
    }

    pub fn go(&mut self, name: &str, destination: Destination) {
        self.game.0.state_mut().app.state().go(destination);
        self.arrive(name);
    }

    pub fn arrive(&mut self, name: &str) {
        self.game.settle();
        self.path = name.into();
        self.inspect("");
    }

    /// Inspects a screen that must say `words`.
    pub fn arrive_at(&mut self, words: &str) {
        self.arrive(words);
        if !self.game.says(words) {
            self.note(format!("the screen does not say {words:?}"));
        }
    }

    pub fn click_or_tap(&mut self, at: Pos2) {
        match self.device {
            Device::Touchscreen => self.game.tap(at),
            Device::Desktop => self.game.click(at),
        }
    }

    /// Replaces what is in the text field that has the focus.
    pub fn retype(&mut self, text: &str) {
        self.game.press(Modifiers::COMMAND, Key::A);
        self.game.send(Event::Text(text.into()));
        self.game.settle();
    }

    fn find(&self, name: &str) -> Option<Widget> {
        // An entry of a menu has its keys after its name.
        let snapshot = Snapshot::latest(&self.game.0.ctx);
        let exact = snapshot.controls().find(|control| control.name == name);
        exact.or_else(|| snapshot.controls().find(|control| control.name.starts_with(&format!("{name} ")))).cloned()
    }

    pub fn offers(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    pub fn press(&mut self, names: &[&str]) {
        for name in names {
            let Some(control) = self.find(name) else {
                return self.note(format!("there is no {name:?} to press"));
            };
            bring_into_view(&mut self.game, control.id);
            // Two presses in quick succession would count as a double click.
            self.game.skip(1.0);
            self.click_or_tap(self.find(name).unwrap().rect.center());
            self.inspect(name);
        }
    }

    pub fn key(&mut self, key: Key) {
        self.game.key(key);
        self.inspect(key.name());
    }

    /// Chooses from one of the editor's menus.
    pub fn menu(&mut self, title: &str, entry: &str) {
        if Touch::of(&self.game.0.ctx).is_roomy {
            self.press(&["Menus"]);
        }
        self.press(&[title, entry]);
    }

    pub fn guess(&mut self, code: Code) {
        let keys = code.hues().map(|hue| DIGITS[usize::from(hue)]).chain([Key::Enter]);
        for key in keys {
            let press =
                |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Default::default() };
            self.game.0.input_mut().events.extend([press(true), press(false)]);
        }
        self.game.0.run_steps(2);
    }
}

impl<T: Screen + 'static> Driver<T> {
    /// Runs one frame that comes so many `seconds` after the last.
    pub fn skip(&mut self, seconds: f64) {
        self.0.input_mut().time = Some(self.0.ctx.input(|input| input.time) + seconds);
        self.0.step();
        self.0.input_mut().time = None;
    }
}
