//! The saves that gave way to another window's or to an import's, each of which can be got back.

use egui::{RichText, Ui, vec2};

use super::solutions_menu::undo_row;
use crate::games::flow::{GameState, ReplacedSave};
use crate::views::ui::board::thumbnail::Thumbnail;
use crate::views::ui::controls::menu::{card, item, items};
use crate::views::ui::controls::widgets::as_shown;
use crate::views::ui::input::touch::at_least_a_finger;
use crate::views::ui::style::theme::{self, DIM, GOOD};

const ABOUT: &str = "When two windows or an import bring two versions of a save, one stays in play and the other waits \
                     here. Restoring one swaps the two.";
const ROWS_ON_A_PAGE: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum RowState {
    Waiting,
    Restored,
    Discarded,
}

/// A row keeps its place and its height whatever becomes of it, so the second half of a double click hits nothing.
struct Row {
    save: ReplacedSave,
    picture: Option<Thumbnail>,
    row_state: RowState,
}

pub struct ReplacedMenu {
    rows: Vec<Row>,
    /// How many of the rows are on show, from the newest.
    shown: usize,
}

impl ReplacedMenu {
    pub fn new(state: &mut GameState) -> Self {
        let row = |save| Row { save, picture: None, row_state: RowState::Waiting };
        Self { rows: state.replaced_saves().into_iter().map(row).collect(), shown: ROWS_ON_A_PAGE }
    }

    /// Says whether it is to close.
    pub fn show(&mut self, ui: &Ui, state: &mut GameState) -> bool {
        let mut is_done = false;
        let is_escaped = card(ui, "Replaced saves", 440.0, |ui| {
            ui.label(RichText::new(ABOUT).color(DIM));
            if self.rows.is_empty() {
                ui.label("Nothing has been replaced.");
            }
            for (number, row) in (1..).zip(self.rows.iter_mut().take(self.shown)) {
                ui.separator();
                row.show(ui, number, state);
            }
            if self.shown < self.rows.len() && item(ui, "Show older ones", false) {
                self.shown += ROWS_ON_A_PAGE;
            }
            is_done = item(ui, "Close", true);
        });
        is_done || is_escaped
    }
}

impl Row {
    fn show(&mut self, ui: &mut Ui, number: usize, state: &mut GameState) {
        self.describe(ui, number);
        let (outcome, row_state) = match self.row_state {
            RowState::Waiting => match items(ui, &[&format!("Restore {number}"), &format!("Discard {number}")], None) {
                Some(0) => (state.restore(&self.save), RowState::Restored),
                Some(_) => (state.discard(&self.save), RowState::Discarded),
                None => return,
            },
            RowState::Restored => {
                let size = vec2(ui.available_width(), at_least_a_finger(ui.ctx(), 36.0));
                ui.add_sized(size, egui::Label::new(RichText::new("It is back in play.").color(GOOD)));
                return;
            }
            RowState::Discarded => {
                if !undo_row(ui, &format!("Keep {number} after all"), "Discarded") {
                    return;
                }
                (state.undo_discarding(&self.save), RowState::Waiting)
            }
        };
        match outcome {
            Ok(()) => self.row_state = row_state,
            Err(error) => state.notices.push(format!("The save was left as it is: {error}.")),
        }
    }

    fn describe(&mut self, ui: &mut Ui, number: usize) {
        ui.horizontal(|ui| {
            if let Some(board) = &self.save.board {
                let (_, room) = ui.allocate_space(vec2(90.0, 58.0));
                self.picture.get_or_insert_with(|| Thumbnail::lit(board.clone())).paint(ui.painter(), room);
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let title =
                    RichText::new(format!("{number}. {}", as_shown(&self.save.title))).font(theme::strong(14.0));
                ui.add(egui::Label::new(title).truncate());
                ui.label(&self.save.detail);
                ui.label(RichText::new(as_shown(&self.save.occasion)).size(12.0).color(DIM));
            });
        });
    }
}
