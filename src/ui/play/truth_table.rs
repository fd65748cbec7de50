//! A level's cases as a table: which suns shine, which targets must be lit, and whether each row passes.

use std::collections::HashSet;

use egui::{Align2, Color32, Painter, Rect, Role, ScrollArea, Sense, Stroke, Ui, UiBuilder, WidgetInfo, pos2, vec2};

use crate::board::{Board, Case, Label, Piece};
use crate::optics::Kind;
use crate::trace::{Outcome, Reading, Status};
use crate::ui::camera::Placement;
use crate::ui::names::ink_of;
use crate::ui::signs::Sign;
use crate::ui::theme::{self, BAD, DIM, EDGE, GOLD, GOOD, TEXT};
use crate::ui::widgets::{announce, backing, fitted, panel};

const ROW: f32 = 32.0;
const PADDING: f32 = 8.0;
const VERDICT_WIDTH: f32 = 34.0;
const MOST_RINGED: usize = 1000;
const MOST_COLUMNS: usize = 32;

pub struct Column {
    ink: Color32,
    name: Label,
    is_sun: bool,
    width: f32,
    /// For each case, whether it is on or lit.
    bright: Vec<bool>,
}

pub struct TruthTable {
    columns: Vec<Column>,
    rows: usize,
}

/// The columns of a truth table: each name with whether it is a sun's, those of suns first.
pub fn case_names(board: &Board) -> Vec<(bool, &Label)> {
    let mut seen = HashSet::new();
    let mut names: Vec<(bool, &Label)> =
        board.pieces().filter_map(|piece| Some((piece.kind == Kind::Sun, piece.name.as_ref()?))).collect();
    names.retain(|name| seen.insert(*name));
    names.sort_by_key(|&(is_sun, _)| !is_sun);
    names.truncate(MOST_COLUMNS);
    names
}

fn is_named(piece: &Piece, is_sun: bool, name: &Label) -> bool {
    (piece.kind == Kind::Sun) == is_sun && piece.name.as_ref() == Some(name)
}

/// The sign for a sun that is on or off, or for a target that is to be lit or dark.
pub const fn brightness(is_bright: bool, is_sun: bool) -> (Sign, Color32) {
    match (is_bright, is_sun) {
        (true, _) => (Sign::Sun, GOLD),
        (false, true) => (Sign::Ring, DIM),
        (false, false) => (Sign::Moon, DIM),
    }
}

impl Column {
    /// Rings the pieces that it is about.
    pub fn light_up(&self, painter: &Painter, placement: &Placement, board: &Board) {
        for piece in board.pieces().filter(|piece| is_named(piece, self.is_sun, &self.name)).take(MOST_RINGED) {
            let (centre, radius) = (placement.centre(piece.at), (0.56 * placement.cell()).max(8.0));
            painter.circle(centre, radius, self.ink.gamma_multiply(0.18), Stroke::new(2.5, self.ink));
        }
    }
}

/// How a case fares, as a sign and in words.
pub fn fate(outcome: &Outcome) -> (Sign, Color32, &'static str) {
    match outcome.status {
        Status::Stable if outcome.passed => (Sign::Tick, GOOD, "passes"),
        Status::Stable => (Sign::Cross, BAD, "fails"),
        Status::Unstable => (Sign::Warning, BAD, "is unstable"),
        Status::Overloaded => (Sign::Warning, BAD, "is overloaded"),
    }
}

impl TruthTable {
    /// None for a level with only the plain case.
    pub fn new(board: &Board) -> Option<Self> {
        if **board.cases == [Case::default()] {
            return None;
        }
        let column = |(is_sun, name): (bool, &Label)| Column {
            name: name.clone(),
            ink: board.pieces().find(|piece| is_named(piece, is_sun, name)).map_or(TEXT, ink_of),
            is_sun,
            width: (name.chars().count() as f32 * 7.5 + 10.0).clamp(32.0, 64.0),
            bright: board
                .cases
                .iter()
                .map(|case| !if is_sun { &case.off } else { &case.dark }.contains(name))
                .collect(),
        };
        Some(Self { columns: case_names(board).into_iter().map(column).collect(), rows: board.cases.len() })
    }

    fn width(&self) -> f32 {
        VERDICT_WIDTH + self.columns.iter().map(|column| column.width).sum::<f32>()
    }

    /// Its place at the right of `room`. What does not fit, scrolls.
    pub fn arrange(&self, room: Rect) -> Rect {
        let size = vec2(self.width().max(96.0), ROW * (self.rows as f32 + 1.0) + 18.0) + vec2(2.0, 2.0) * PADDING;
        Align2::RIGHT_CENTER.align_size_within_rect(size.min(room.size() * vec2(0.3, 1.0)), room)
    }

    /// A click on a row changes `shown`. Returns the column that is pointed at.
    pub fn show(&self, ui: &mut Ui, rect: Rect, reading: Option<&Reading>, shown: &mut usize) -> Option<&Column> {
        panel(ui, rect, "Truth table");
        let passing =
            reading.map_or(0, |reading| reading.verdict.cases.iter().filter(|outcome| outcome.passed).count());
        let (tally, color) =
            (format!("{passing} of {} pass", self.rows), if passing == self.rows { GOOD } else { DIM });
        ui.painter().text(
            rect.center_top() + vec2(0.0, 18.0),
            Align2::CENTER_CENTER,
            tally,
            theme::strong(12.0),
            color,
        );
        let mut inside =
            ui.new_child(UiBuilder::new().max_rect(rect.shrink(PADDING).with_min_y(rect.top() + PADDING + 18.0)));
        inside.spacing_mut().item_spacing.y = 0.0;
        let size = vec2(self.width().max(inside.available_width()), ROW);
        let pointer = ui.input(|input| input.pointer.latest_pos()).filter(|&pointer| rect.contains(pointer));
        let scrolled = ScrollArea::both().show(&mut inside, |ui| {
            let (heading, _) = ui.allocate_exact_size(size, Sense::hover());
            for (column, centre) in self.centres(heading) {
                let name = fitted(ui.painter(), &column.name, theme::strong(12.0), column.ink, column.width - 2.0, 1);
                ui.painter().galley(centre - name.size() / 2.0, name, TEXT);
            }
            for case in 0..self.rows {
                let (_, response) = ui.allocate_exact_size(size, Sense::click());
                backing(ui, &response, Color32::TRANSPARENT, case == *shown);
                let outcome = reading.and_then(|reading| reading.verdict.cases.get(case));
                let said = self.paint_row(ui, response.rect, case, outcome);
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Row {} {said}", case + 1)));
                if response.on_hover_text(format!("This row {said}. Click to see its light.")).clicked() {
                    *shown = case;
                }
            }
            if let Some((first_target, centre)) = self.centres(heading).find(|(column, _)| !column.is_sun) {
                ui.painter().vline(
                    centre.x - first_target.width / 2.0,
                    ui.min_rect().y_range().shrink(6.0),
                    Stroke::new(1.0, EDGE),
                );
            }
            let pointer = pointer.filter(|_| ui.ctx().dragged_id().is_none())?;
            let (column, centre) =
                self.centres(heading).find(|(column, centre)| (pointer.x - centre.x).abs() <= column.width / 2.0)?;
            let strip = Rect::from_x_y_ranges(
                egui::Rangef::point(centre.x).expand(column.width / 2.0),
                ui.min_rect().y_range(),
            );
            ui.painter().rect_filled(strip, 8, column.ink.gamma_multiply(0.1));
            announce(ui, strip, &format!("Column {}", column.name));
            Some(column)
        });
        scrolled.inner
    }

    fn centres(&self, row: Rect) -> impl Iterator<Item = (&Column, egui::Pos2)> {
        self.columns.iter().scan(row.left(), move |left, column| {
            *left += column.width;
            Some((column, pos2(*left - column.width / 2.0, row.center().y)))
        })
    }

    /// Returns how the row fares, in words.
    fn paint_row(&self, ui: &Ui, row: Rect, case: usize, outcome: Option<&Outcome>) -> &'static str {
        for (column, centre) in self.centres(row) {
            let (sign, color) = brightness(column.bright[case], column.is_sun);
            sign.paint(ui.painter(), centre, 8.0, if column.bright[case] { column.ink } else { color });
        }
        let Some(outcome) = outcome else { return "is being traced" };
        let (sign, color, said) = fate(outcome);
        sign.paint(ui.painter(), row.right_center() - vec2(VERDICT_WIDTH / 2.0, 0.0), 8.0, color);
        said
    }
}
