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
    let mut text = "Solved.".to_owned();
    if !level.word().is_empty() {
        text += &format!(" The word is {}.", quoted(&level.word()));
    }
    let Some(reward) = reward else {
        status::show(ui, band, Some(Message { sign: Some(Sign::Sun), text }));
        return None;
    };
    let mut signs = vec![(Sign::Chip, "Make this a chip", Request::MakeChip)];
    if keeps_solutions {
        signs.push((Sign::Share, "Keep or share this solution", Request::Solutions));
    }
    let side = at_least_a_finger(ui.ctx(), 32.0);
    let message = Message { sign: Some(Sign::Sun), text: format!("{text} {}", reward.remark) };
    let room = status::show_with_room(ui, band, message, STARS_WIDTH + side * signs.len() as f32 + BUTTON_WIDTH);

    let (stars, mut rest) = room.split_left_right_at_x(room.left() + STARS_WIDTH - 4.0);
    star_row(ui.painter(), stars.center() - egui::vec2(4.0, 0.0), 10.0, &reward.stars);
    let response = region(ui, stars, &counted(reward.stars.len(), "star"), Role::Label, Sense::hover());
    with_tooltip(response, "One star for winning, one for the fewest tools, one for using no hint.");
    let mut pressed = None;
    for (sign, name, request) in signs {
        if sign_button(ui, rest.with_max_x(rest.left() + side), sign, (name, ""), true) {
            pressed = Some(request);
        }
        rest.min.x += side;
    }
    if gold_button(ui, rest.with_min_x(rest.left() + 4.0), &reward.onward) {
        pressed = Some(Request::Onward);
    }
    pressed
}
