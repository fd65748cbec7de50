//! The line under a solved board: the word, the stars, and the way on.

use egui::{Rect, Role, Sense, Ui};

use crate::game::Reward;
use crate::level::Level;
use crate::text::{counted, quoted};
use crate::ui::signs::Sign;
use crate::ui::status::{self, Message};
use crate::ui::widgets::{gold_button, region, star_row};

const STARS_WIDTH: f32 = 84.0;
const BUTTON_WIDTH: f32 = 124.0;

/// Says whether the way on was taken.
pub fn show(ui: &Ui, band: Rect, level: &Level, reward: Option<&Reward>) -> bool {
    let word =
        Some(level.word()).filter(|word| !word.is_empty()).map(|word| format!(" The word is {}.", quoted(&word)));
    let text = format!("Solved.{} {}", word.unwrap_or_default(), reward.map_or("", |reward| &reward.remark));
    let message = Message { sign: Some(Sign::Sun), text: text.trim_end().into() };
    let room = status::show_with_room(ui, band, message, reward.map_or(0.0, |_| STARS_WIDTH + BUTTON_WIDTH));
    reward.is_some_and(|reward| {
        let (stars, button) = room.split_left_right_at_x(room.left() + STARS_WIDTH);
        star_row(ui.painter(), stars.center() - egui::vec2(6.0, 0.0), 10.0, &reward.stars);
        region(ui, stars, &counted(reward.stars.len(), "star"), Role::Label, Sense::hover())
            .on_hover_text("One star for winning, one for the fewest tools, one for using no hint.");
        gold_button(ui, button, &reward.onward)
    })
}
