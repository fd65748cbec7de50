//! The solutions that are kept of a level, and sharing one.

use egui::{Align2, RichText, Ui};

use crate::games::flow::{GameState, OpenLevel, Solutions};
use crate::games::play::Least;
use crate::rules::board::{Board, tools_used};
use crate::rules::text::counted;
use crate::views::ui::board::thumbnail::Thumbnail;
use crate::views::ui::controls::menu::{button, card, item, items};
use crate::views::ui::input::touch::at_least_a_finger;
use crate::views::ui::style::theme::{self, DIM};

pub struct SolutionsMenu {
    kept: Solutions,
    /// Every solution that has been listed since the menu opened. One that is removed keeps its row, so that it can be
    /// put back, and so that no other moves under the second half of a double click.
    rows: Vec<(Board, Thumbnail)>,
}

pub enum SolutionsChoice {
    Closed,
    LayOut(Board),
}

impl SolutionsMenu {
    pub fn new(kept: Solutions) -> Self {
        Self { rows: Vec::new(), kept }
    }

    pub fn show(&mut self, ui: &Ui, open: &OpenLevel, state: &mut GameState) -> Option<SolutionsChoice> {
        let won = if open.play.is_won() { Some(open.play.board()) } else { None };
        for board in &self.kept.boards {
            if !self.rows.iter().any(|(listed, _)| Solutions::are_the_same(listed, board)) {
                self.rows.push((board.clone(), Thumbnail::lit(board.clone())));
            }
        }
        let count = |board: &Board| {
            let tools = tools_used(&board.placed);
            open.least.map_or_else(|| format!("{}.", counted(tools, "tool")), |least| Least::beside(least, tools))
        };
        let (mut choice, mut shared) = (None, None);
        let is_escaped = card(ui, "Your solutions", 440.0, |ui| {
            match won {
                Some(board) => {
                    ui.label(format!("On the board: {}", count(board)));
                    let names = if self.kept.holds(board) {
                        &["Share this one"][..]
                    } else {
                        &["Share this one", "Keep this one"]
                    };
                    match items(ui, names, Some(names.len() - 1)) {
                        Some(0) => shared = Some(board.clone()),
                        Some(_) => self.kept.keep(board, state),
                        None => {}
                    }
                }
                None => drop(
                    ui.label(RichText::new("Win the level, and you can keep or share your board here.").color(DIM)),
                ),
            }
            for (number, (board, picture)) in (1..).zip(&self.rows) {
                ui.separator();
                ui.horizontal(|ui| {
                    let (_, room) = ui.allocate_space(egui::vec2(110.0, 70.0));
                    picture.paint(ui.painter(), room);
                    ui.add(egui::Label::new(format!("Solution {number}: {}", count(board))).wrap());
                });
                if !self.kept.holds(board) {
                    if undo_row(ui, &format!("Put {number} back"), "Removed") {
                        self.kept.put_back(board, state);
                    }
                    continue;
                }
                let names = ["Lay out", "Share", "Remove"].map(|verb| format!("{verb} {number}"));
                match items(ui, &names.each_ref().map(String::as_str), None) {
                    Some(0) => choice = Some(SolutionsChoice::LayOut(board.clone())),
                    Some(1) => shared = Some(board.clone()),
                    Some(_) => self.kept.remove(board, state),
                    None => {}
                }
            }
            if item(ui, "Close", won.is_none()) {
                choice = Some(SolutionsChoice::Closed);
            }
        });
        if let Some(board) = shared {
            state.share(&open.level().solution_code(&board.placed), "solution");
        }
        if is_escaped { choice.or(Some(SolutionsChoice::Closed)) } else { choice }
    }
}

/// Takes the place of a row of buttons whose last one has removed something. The button that undoes that is on the
/// left, and under the pointer there is only the word `done`. Says whether the button was pressed.
pub fn undo_row(ui: &mut Ui, undo: &str, done: &str) -> bool {
    let (_, row) = ui.allocate_space(egui::vec2(ui.available_width(), at_least_a_finger(ui.ctx(), 36.0)));
    let (left, right) = row.split_left_right_at_x(row.center().x - 4.0);
    ui.painter().text(right.center(), Align2::CENTER_CENTER, done, theme::plain(14.0), DIM);
    button(ui, left, (undo, ""), false).clicked()
}
