//! The line under a solved board: the word, the stars, and the way on.

use egui::{Rect, Role, Sense, Ui};

use super::context::Request;
use crate::games::play::Reward;
use crate::rules::level::Level;
use crate::rules::text::{counted, quoted};
use crate::views::ui::board::status::{self, Message};
use crate::views::ui::controls::widgets::{gold_button, region, sign_button, star_row, with_tooltip};
use crate::views::ui::input::touch::at_least_a_finger;
use crate::views::ui::style::signs::Sign;

const STARS_WIDTH: f32 = 84.0;
const BUTTON_WIDTH: f32 = 124.0;

/// Returns what a button has asked for.
pub fn show(ui: &Ui, band: Rect, level: &Level, reward: Option<&Reward>, keeps_solutions: bool) -> Option<Request> {
    let word =
        Some(level.word()).filter(|word| !word.is_empty()).map(|word| format!(" The word is {}.", quoted(&word)));
    let text = format!("Solved.{} {}", word.unwrap_or_default(), reward.map_or("", |reward| &reward.remark));
    let message = Message { sign: Some(Sign::Sun), text: text.trim_end().into() };
    let extra = if keeps_solutions { at_least_a_finger(ui.ctx(), 32.0) } else { 0.0 };
    let room = status::show_with_room(ui, band, message, reward.map_or(0.0, |_| STARS_WIDTH + extra + BUTTON_WIDTH));
    let reward = reward?;
    let (stars, buttons) = room.split_left_right_at_x(room.left() + STARS_WIDTH - 4.0);
    let (solutions, onward) = buttons.split_left_right_at_x(buttons.left() + extra);
    star_row(ui.painter(), stars.center() - egui::vec2(4.0, 0.0), 10.0, &reward.stars);
    let response = region(ui, stars, &counted(reward.stars.len(), "star"), Role::Label, Sense::hover());
    with_tooltip(response, "One star for winning, one for the fewest tools, one for using no hint.");
    let asks = keeps_solutions && sign_button(ui, solutions, Sign::Share, ("Keep or share this solution", ""), true);
    let goes_on = gold_button(ui, onward.with_min_x(onward.left() + 4.0), &reward.onward);
    if asks {
        Some(Request::Solutions)
    } else if goes_on {
        Some(Request::Onward)
    } else {
        None
    }
}
