//! The names of suns and targets, on the board.

use std::collections::BTreeMap;

use egui::{Color32, Painter, Rect, Vec2};

use super::camera::Placement;
use crate::rules::board::{Board, Cell, Piece};
use crate::views::render::screen_color;
use crate::views::ui::controls::widgets::fitted;
use crate::views::ui::style::theme::{self, GLASS, TEXT};

/// Below this size of a cell, in points, labels would hide the pieces.
pub const SMALLEST_LABELLED: f32 = 22.0;
/// A truth table cannot be read without the names, so those are set smaller down to this size.
const SMALLEST_NAMED: f32 = 13.0;
/// A label may be this wide even over a smaller piece, if no other is in the way.
const USUAL_WIDTH: f32 = 60.0;

/// A piece's colour, pale enough to be read on glass.
pub fn ink_of(piece: &Piece) -> Color32 {
    if piece.color.is_dark() { TEXT } else { screen_color(piece.color).lerp_to_gamma(Color32::WHITE, 0.3) }
}

/// Neighbours in a row or a column that share a name share its label.
pub fn paint(painter: &Painter, placement: &Placement, board: &Board) {
    if placement.cell() < SMALLEST_NAMED {
        return;
    }
    let is_visible = |piece: &&Piece| painter.clip_rect().intersects(placement.square(piece.at));
    let mut named: Vec<&Piece> = board.fixed.iter().filter(|piece| piece.name.is_some()).filter(is_visible).collect();
    let names: BTreeMap<Cell, _> = named.iter().map(|piece| (piece.at, &piece.name)).collect();
    named.retain(|piece| piece.at.y == 0 || names.get(&Cell::new(piece.at.x, piece.at.y - 1)) != Some(&&piece.name));
    named.sort_by_key(|piece| piece.at);
    let runs: Vec<(&Piece, Rect)> = named
        .chunk_by(|one, next| one.name == next.name && next.at.xy() == [one.at.x + 1, one.at.y])
        .map(|run| (run[0], placement.square(run[0].at).union(placement.square(run[run.len() - 1].at))))
        .collect();
    let font = theme::strong(if placement.cell() < SMALLEST_LABELLED { 10.0 } else { 11.5 });
    for (index, &(piece, squares)) in runs.iter().enumerate() {
        // The runs are in reading order, so only the one before and the one after can be in the way.
        let beside = [index.wrapping_sub(1), index + 1].into_iter().filter_map(|index| runs.get(index));
        let in_this_row = beside.filter(|(other, _)| other.at.y == piece.at.y);
        let free = in_this_row.map(|(_, other)| (other.center().x - squares.center().x).abs() - 6.0);
        let width = free.fold(USUAL_WIDTH, f32::min).max(squares.width() + 12.0);
        let label = fitted(painter, piece.name.as_deref().unwrap_or_default(), font.clone(), ink_of(piece), width, 1);
        let mut rect = Rect::from_center_size(squares.center_top() - Vec2::Y * 2.0, label.size());
        let view = painter.clip_rect();
        if view.contains_rect(squares) {
            rect = rect
                .translate(Vec2::X * ((view.left() - rect.left()).max(0.0) + (view.right() - rect.right()).min(0.0)));
        }
        painter.rect_filled(rect.expand2(Vec2::new(4.0, 0.5)), 5, GLASS);
        painter.galley(rect.min, label, TEXT);
    }
}
