//! The player's time and moves on each level.

use egui::{Align2, Rect, RichText, Ui, vec2};

use crate::games::flow::{FilePurpose, GameState, PlayedLevel};
use crate::games::play::Spent;
use crate::rules::text::counted;
use crate::views::ui::controls::menu::{card, item, items, scrolling};
use crate::views::ui::controls::widgets::{announce, as_shown, fitted, star_row};
use crate::views::ui::style::theme::{self, DIM, GOLD, TEXT, WELL};

const ROWS_AT_A_TIME: usize = 30;
const ROW_HEIGHT: f32 = 46.0;
/// The room at the right of a row for its time and its moves, and at the left for its stars.
const FIGURES_WIDTH: f32 = 88.0;
const STARS_WIDTH: f32 = 44.0;

pub struct StatisticsMenu {
    levels: Vec<PlayedLevel>,
    summary: String,
    /// How many of the levels are on show, from the latest.
    shown: usize,
}

pub fn streak_in_words(state: &GameState) -> String {
    let (now, longest) = (counted(state.streak(), "day"), counted(state.longest_streak(), "day"));
    format!("Daily streak: {now}. Longest: {longest}.")
}

impl StatisticsMenu {
    pub fn new(state: &mut GameState) -> Self {
        let levels = state.played_levels();
        let total: Spent = levels.iter().map(|level| level.statistics.total()).sum();
        let (count, moves) = (counted(levels.len(), "level"), counted(total.moves, "move"));
        let summary = format!("{} and {moves} on {count}.\n{}", total.time(), streak_in_words(state));
        Self { levels, summary, shown: ROWS_AT_A_TIME }
    }

    /// Says whether it is to close.
    pub fn show(&mut self, ui: &Ui, state: &mut GameState) -> bool {
        let mut pressed = None;
        let is_escaped = card(ui, "Statistics", 460.0, |ui| {
            scrolling(ui, 1, |ui| {
                ui.label(&self.summary);
                let about = "A level that is won shows what its first win took. None of this is sent anywhere.";
                ui.label(RichText::new(about).size(12.5).color(DIM));
                ui.spacing_mut().item_spacing.y = 4.0;
                for (index, level) in self.levels.iter().enumerate().take(self.shown) {
                    ui.push_id(index, |ui| row(ui, level));
                }
                if self.shown < self.levels.len() && item(ui, "Show earlier ones", false) {
                    self.shown += ROWS_AT_A_TIME;
                }
            });
            pressed = items(ui, &["Close", "Save as CSV"], Some(0));
        });
        if pressed == Some(1) {
            state.choose_a_file(FilePurpose::ExportStatistics);
        }
        pressed == Some(0) || is_escaped
    }
}

fn row(ui: &mut Ui, PlayedLevel { statistics, stars }: &PlayedLevel) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let (spent, standing) = match &statistics.first_win {
        Some(win) => (win.spent, "won"),
        None if stars.is_empty() => (statistics.total(), "not won yet"),
        None => (statistics.total(), "played again"),
    };
    let (time, moves) = (spent.time(), counted(spent.moves, "move"));
    let detail = format!("{}, {standing}", as_shown(&statistics.caption));
    announce(ui, rect, &format!("{}. {detail}: {time}, {moves}", as_shown(&statistics.title)));

    let (painter, inside) = (ui.painter(), rect.shrink2(vec2(10.0, 5.0)));
    painter.rect_filled(rect, 8, WELL);
    star_row(painter, inside.left_center() + vec2(16.0, 0.0), 5.0, stars);
    let words = Rect::from_x_y_ranges(inside.left() + STARS_WIDTH..=inside.right() - FIGURES_WIDTH, inside.y_range());
    for (left, right, font, colors, drop) in [
        (&statistics.title, time, theme::strong(14.0), [TEXT, GOLD], 0.0),
        (&detail, moves, theme::plain(12.0), [DIM, DIM], 20.0),
    ] {
        let galley = fitted(painter, left, font.clone(), colors[0], words.width(), 1);
        painter.galley(words.min + vec2(0.0, drop), galley, colors[0]);
        painter.text(inside.right_top() + vec2(0.0, drop), Align2::RIGHT_TOP, right, font, colors[1]);
    }
}
