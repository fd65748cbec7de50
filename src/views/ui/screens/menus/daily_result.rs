//! The card after a solved Daily: a result to copy, and the streak.

use egui::{Frame, RichText, Ui};
use jiff::civil::Date;

use super::statistics_menu::streak_in_words;
use crate::games::flow::{Destination, GameState, Overlay};
use crate::views::ui::controls::menu::{card, item, items};
use crate::views::ui::style::theme::{self, DIM, TEXT, WELL};

pub struct DailyResult {
    result: String,
    streak: String,
}

impl DailyResult {
    pub fn new(day: Date, state: &GameState) -> Self {
        Self { result: state.daily_result(day), streak: streak_in_words(state) }
    }

    /// Says whether it is to close.
    pub fn show(&self, ui: &Ui, state: &mut GameState) -> bool {
        let mut is_done = false;
        let is_escaped = card(ui, "The Daily is solved", 380.0, |ui| {
            Frame::new().fill(WELL).corner_radius(8).inner_margin(12).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.label(RichText::new(&self.result).font(theme::plain(15.0)).color(TEXT));
            });
            ui.colored_label(DIM, &self.streak);
            if item(ui, "Copy the result", true) {
                let confirmation = "Your result is on the clipboard. It gives nothing away.";
                state.platform.clipboard.copy_and_confirm(self.result.clone(), confirmation);
            }
            match items(ui, &["Past days", "Statistics"], None) {
                Some(0) => state.go(Destination::Archive),
                Some(_) => state.overlay = Some(Overlay::Statistics),
                None => {}
            }
            match items(ui, &["Title screen", "Close"], None) {
                Some(0) => state.go(Destination::Title),
                Some(_) => is_done = true,
                None => {}
            }
        });
        is_done || is_escaped
    }
}
