//! The whole game on screen: the levels on offer, and the one being played.

use std::sync::Arc;

use egui::{Key, Modifiers, Ui};

use super::board_view::hotkey;
use super::play::{Itinerary, PlayScreen};
use super::stage::hour_of;
use crate::level::Level;
use crate::render::Scene;
use crate::text::printable;
use crate::trace::Reading;

/// How fast the sky closes on a new level's hour, per second.
const SKY_RATE: f32 = 5.0;

pub struct Game {
    screens: Vec<PlayScreen>,
    current: usize,
    sky_hour: f32,
    patterns: bool,
    pub shows_diagnostics: bool,
}

impl Game {
    /// `levels` must not be empty.
    pub fn new(levels: Vec<Level>) -> Self {
        let sky_hour = hour_of(&levels[0]).in_hours();
        let screens = levels.into_iter().map(|level| PlayScreen::new(Arc::new(level))).collect();
        Self { screens, current: 0, sky_hour, patterns: false, shows_diagnostics: false }
    }

    pub fn screen(&self) -> &PlayScreen {
        &self.screens[self.current]
    }

    pub fn window_title(&self) -> String {
        let title: String = self.screen().play.level.title.chars().take(80).collect();
        format!("Solstice: {}{}", printable(&title), if self.screen().is_won() { " (won)" } else { "" })
    }

    /// Runs one frame of the UI, given the tracer's newest reading, and returns what to trace and draw under it.
    pub fn show(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>) -> Scene {
        self.shows_diagnostics ^= hotkey(ui, Modifiers::NONE, Key::F3);
        let won = self.screens.iter().map(PlayScreen::was_ever_won).collect();
        let mut itinerary = Itinerary { won, current: self.current };
        let mut scene = self.screens[self.current].show(ui, reading, &mut itinerary, &mut self.patterns);
        self.current = itinerary.current;

        let (seconds, elapsed) = ui.input(|input| (input.time, input.stable_dt.min(0.1)));
        let ahead = (scene.hour - self.sky_hour + 12.0).rem_euclid(24.0) - 12.0;
        self.sky_hour += ahead * (1.0 - (-SKY_RATE * elapsed).exp());
        (scene.hour, scene.seconds, scene.patterns) = (self.sky_hour, seconds, self.patterns);
        scene
    }
}
