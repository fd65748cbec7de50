//! The solutions that are kept of a level, and sharing one.

use egui::{RichText, Ui};

use crate::board::{Board, tools_used};
use crate::flow::{Attempt, GameState, Solutions};
use crate::game::Least;
use crate::text::counted;
use crate::ui::menu::{card, item, items};
use crate::ui::theme::DIM;
use crate::ui::thumbnail::Thumbnail;

pub struct SolutionsMenu {
    kept: Solutions,
    pictures: Vec<Thumbnail>,
    /// The last, which can be put back.
    removed: Option<Board>,
}

pub enum Outcome {
    Closed,
    LayOut(Board),
}

impl SolutionsMenu {
    pub fn new(kept: Solutions) -> Self {
        Self { pictures: Vec::new(), removed: None, kept }
    }

    /// `won` is the player's board, if it wins.
    pub fn show(&mut self, ui: &Ui, attempt: &Attempt, won: Option<Board>, state: &mut GameState) -> Option<Outcome> {
        if self.pictures.len() != self.kept.boards.len() {
            self.pictures = self.kept.boards.iter().cloned().map(Thumbnail::lit).collect();
        }
        let count = |board: &Board| {
            let tools = tools_used(&board.placed);
            attempt.least.map_or_else(|| format!("{}.", counted(tools, "tool")), |least| Least::beside(least, tools))
        };
        let (mut outcome, mut shared, mut removed) = (None, None, None);
        let is_escaped = card(ui, "Your solutions", 440.0, |ui| {
            match &won {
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
            for (number, (board, picture)) in (1..).zip(self.kept.boards.iter().zip(&self.pictures)) {
                ui.separator();
                ui.horizontal(|ui| {
                    let (_, room) = ui.allocate_space(egui::vec2(110.0, 70.0));
                    picture.paint(ui.painter(), room);
                    ui.add(egui::Label::new(format!("Solution {number}: {}", count(board))).wrap());
                });
                let names = ["Lay out", "Share", "Remove"].map(|verb| format!("{verb} {number}"));
                match items(ui, &names.each_ref().map(String::as_str), None) {
                    Some(0) => outcome = Some(Outcome::LayOut(board.clone())),
                    Some(1) => shared = Some(board.clone()),
                    Some(_) => removed = Some(board.clone()),
                    None => {}
                }
            }
            if let Some(board) = self.removed.take_if(|_| item(ui, "Put the removed one back", false)) {
                self.kept.keep(&board, state);
            }
            if item(ui, "Close", won.is_none()) {
                outcome = Some(Outcome::Closed);
            }
        });
        shared.into_iter().for_each(|board| state.share(&attempt.level.solution_code(&board.placed), "solution"));
        removed.iter().for_each(|board| self.kept.remove(board, state));
        self.removed = removed.or(self.removed.take());
        outcome.or(is_escaped.then_some(Outcome::Closed))
    }
}
