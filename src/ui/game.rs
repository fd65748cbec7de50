//! The whole game on screen: the levels on offer, and the one being played.

use std::sync::Arc;

use egui::{Event, Ui};

use super::Screen;
use super::play::{Itinerary, PlayScreen};
use super::stage::hour_of;
use crate::level::{Level, is_share_code};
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
    /// How many levels it began with. A pasted one comes after them.
    offered: usize,
}

impl Game {
    /// `levels` must not be empty.
    pub fn new(levels: Vec<Level>) -> Self {
        let sky_hour = hour_of(&levels[0]).in_hours();
        let offered = levels.len();
        let screens = levels.into_iter().map(|level| PlayScreen::new(Arc::new(level))).collect();
        Self { screens, current: 0, sky_hour, patterns: false, offered }
    }

    pub fn screen(&self) -> &PlayScreen {
        &self.screens[self.current]
    }

    fn take_pasted_code(&mut self, ui: &Ui) {
        let pasted = |event: &Event| match event {
            Event::Paste(text) if is_share_code(text) => Some(Level::from_share_code(text)),
            _ => None,
        };
        match ui.input(|input| input.events.iter().find_map(pasted)) {
            Some(Ok(level)) => {
                self.screens.splice(self.offered.., [PlayScreen::new(Arc::new(level))]);
                self.current = self.offered;
            }
            Some(Err(error)) => {
                self.screens[self.current].complaint =
                    Some((format!("Not opened: {error}."), ui.input(|input| input.time) + 6.0));
            }
            None => {}
        }
    }
}

impl Screen for Game {
    fn window_title(&self) -> String {
        let title: String = self.screen().play.level.title.chars().take(80).collect();
        format!("Solstice: {}{}", printable(&title), if self.screen().is_won() { " (won)" } else { "" })
    }

    fn show(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>) -> Scene {
        self.take_pasted_code(ui);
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
