//! A level's cases as a table: which suns shine, which targets must be lit, and whether each row passes.

use std::collections::HashSet;

use egui::{
    Align, Align2, Color32, Layout, Painter, Rect, Role, ScrollArea, Sense, Stroke, Ui, UiBuilder, Vec2, WidgetInfo,
    vec2,
};

use crate::board::{Board, Case, Label, Piece};
use crate::optics::Kind;
use crate::trace::{Outcome, Reading, Status};
use crate::ui::camera::Placement;
use crate::ui::names::ink_of;
use crate::ui::posture::Posture;
use crate::ui::signs::Sign;
use crate::ui::theme::{self, BAD, DIM, EDGE, GOLD, GOOD, TEXT};
use crate::ui::touch::{FINGER, at_least_a_finger};
use crate::ui::widgets::{announce, backing, fitted, panel};

const ROW: f32 = 32.0;
const HEADING: f32 = 26.0;
const TALLY: f32 = 20.0;
const PADDING: f32 = 6.0;
/// The same for a table on its side.
const LINE: f32 = 19.0;
const NAMES_WIDTH: f32 = 56.0;
const CASE_WIDTH: f32 = 52.0;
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

    /// With a row for each case, each at least `least_row` high. What does not fit its place, scrolls.
    pub fn size_in_rows(&self, least_row: f32) -> Vec2 {
        vec2(self.width().max(96.0), ROW.max(least_row) * self.rows as f32 + HEADING + TALLY)
            + Vec2::splat(2.0 * PADDING)
    }

    /// On its side, for an upright screen.
    pub fn size_in_columns(&self) -> Vec2 {
        vec2(NAMES_WIDTH + CASE_WIDTH * self.rows as f32, LINE * (self.columns.len() + 1) as f32)
            .max(Vec2::splat(FINGER))
            + Vec2::splat(2.0 * PADDING)
    }

    /// A click on a case changes `shown`. Returns the column that is pointed at.
    pub fn show(&self, ui: &mut Ui, rect: Rect, reading: Option<&Reading>, shown: &mut usize) -> Option<&Column> {
        panel(ui, rect, "Truth table");
        let is_on_its_side = Posture::of(ui.ctx()) == Posture::Upright;
        let inner = rect.shrink(PADDING).with_min_y(rect.top() + PADDING + if is_on_its_side { 0.0 } else { TALLY });
        let (layout, heading_size, case_size) = if is_on_its_side {
            let height = self.size_in_columns().y - 2.0 * PADDING;
            (Layout::left_to_right(Align::Min), vec2(NAMES_WIDTH, height), vec2(CASE_WIDTH, height))
        } else {
            let width = self.width().max(inner.width());
            (Layout::top_down(Align::Min), vec2(width, HEADING), vec2(width, at_least_a_finger(ui.ctx(), ROW)))
        };
        let mut inside = ui.new_child(UiBuilder::new().max_rect(inner).layout(layout));
        inside.spacing_mut().item_spacing = Vec2::ZERO;
        let pointer = ui.input(|input| input.pointer.latest_pos()).filter(|&pointer| rect.contains(pointer));
        let scrolled = ScrollArea::both().show(&mut inside, |ui| {
            let (heading, _) = ui.allocate_exact_size(heading_size, Sense::hover());
            let (names, corner) = self.cells(heading, is_on_its_side);
            for (column, cell) in self.columns.iter().zip(names) {
                let name = fitted(ui.painter(), &column.name, theme::strong(12.0), column.ink, cell.width() - 2.0, 1);
                ui.painter().galley(cell.center() - name.size() / 2.0, name, TEXT);
            }
            for case in 0..self.rows {
                let (_, response) = ui.allocate_exact_size(case_size, Sense::click());
                backing(ui, &response, Color32::TRANSPARENT, case == *shown);
                let outcome = reading.and_then(|reading| reading.verdict.cases.get(case));
                let said = self.paint_case(ui, self.cells(response.rect, is_on_its_side), case, outcome);
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Row {} {said}", case + 1)));
                if response.on_hover_text(format!("This case {said}. Choose it to see its light.")).clicked() {
                    *shown = case;
                }
            }
            let strips: Vec<_> = self.columns.iter().zip(self.cells(ui.min_rect(), is_on_its_side).0).collect();
            if let Some((_, first_target)) = strips.iter().find(|(column, _)| !column.is_sun) {
                let end = if is_on_its_side { first_target.right_top() } else { first_target.left_bottom() };
                ui.painter().line_segment([first_target.min, end], Stroke::new(1.0, EDGE));
            }
            let pointed = pointer.and_then(|pointer| strips.into_iter().find(|(_, strip)| strip.contains(pointer)));
            let pointed = pointed.filter(|_| ui.ctx().dragged_id().is_none()).map(|(column, strip)| {
                ui.painter().rect_filled(strip, 8, column.ink.gamma_multiply(0.1));
                announce(ui, strip, &format!("Column {}", column.name));
                column
            });
            (pointed, corner)
        });
        let (pointed, corner) = scrolled.inner;
        let passing = reading.map_or(0, |reading| reading.verdict.cases.iter().filter(|case| case.passed).count());
        let (centre, tally) = match is_on_its_side {
            true => (corner.center(), format!("{passing} of {}", self.rows)),
            false => (rect.center_top() + vec2(0.0, PADDING + TALLY / 2.0), format!("{passing} of {} pass", self.rows)),
        };
        let color = if passing == self.rows { GOOD } else { DIM };
        ui.painter().with_clip_rect(rect).text(centre, Align2::CENTER_CENTER, tally, theme::strong(12.0), color);
        pointed
    }

    /// Divides a case's place into one for each column, and one for its verdict.
    fn cells(&self, mut rest: Rect, is_on_its_side: bool) -> (Vec<Rect>, Rect) {
        let cut = |column: &Column| {
            let (cell, after) = match is_on_its_side {
                true => rest.split_top_bottom_at_y(rest.top() + LINE),
                false => rest.split_left_right_at_x(rest.left() + column.width),
            };
            rest = after;
            cell
        };
        (self.columns.iter().map(cut).collect(), rest)
    }

    /// Returns how it fares, in words.
    fn paint_case(
        &self,
        ui: &Ui,
        (cells, verdict): (Vec<Rect>, Rect),
        case: usize,
        outcome: Option<&Outcome>,
    ) -> &'static str {
        let radius = (0.36 * verdict.height()).min(8.0);
        for (column, cell) in self.columns.iter().zip(cells) {
            let (sign, color) = brightness(column.bright[case], column.is_sun);
            sign.paint(ui.painter(), cell.center(), radius, if column.bright[case] { column.ink } else { color });
        }
        let Some(outcome) = outcome else { return "is being traced" };
        let (sign, color, said) = fate(outcome);
        sign.paint(ui.painter(), verdict.center(), radius, color);
        said
    }
}
