//! The names of suns and targets, on the board.

use std::collections::BTreeMap;

use egui::{Color32, Painter, Rect, Vec2};

use super::camera::Placement;
use super::theme::{self, GLASS, TEXT};
use super::widgets::fitted;
use crate::board::{Board, Cell, Piece};
use crate::render::screen_color;

/// Below this size of a cell, in points, labels would hide the pieces.
pub const SMALLEST_LABELLED: f32 = 22.0;

/// A piece's colour, pale enough to be read on glass.
pub fn ink_of(piece: &Piece) -> Color32 {
    if piece.color.is_dark() { TEXT } else { screen_color(piece.color).lerp_to_gamma(Color32::WHITE, 0.3) }
}

/// Neighbours in a row or a column that share a name share its label.
pub fn paint(painter: &Painter, placement: &Placement, board: &Board) {
    if placement.cell() < SMALLEST_LABELLED {
        return;
    }
    let is_visible = |piece: &&Piece| painter.clip_rect().intersects(placement.square(piece.at));
    let mut named: Vec<&Piece> = board.fixed.iter().filter(|piece| piece.name.is_some()).filter(is_visible).collect();
    let names: BTreeMap<Cell, _> = named.iter().map(|piece| (piece.at, &piece.name)).collect();
    named.retain(|piece| piece.at.y == 0 || names.get(&Cell::new(piece.at.x, piece.at.y - 1)) != Some(&&piece.name));
    named.sort_by_key(|piece| piece.at);
    for run in named.chunk_by(|one, next| one.name == next.name && next.at.xy() == [one.at.x + 1, one.at.y]) {
        let squares = placement.square(run[0].at).union(placement.square(run[run.len() - 1].at));
        let (name, font) = (run[0].name.as_deref().unwrap_or_default(), theme::strong(11.5));
        let label = fitted(painter, name, font, ink_of(run[0]), squares.width() + 12.0, 1);
        let rect = Rect::from_center_size(squares.center_top() - Vec2::Y * 2.0, label.size());
        painter.rect_filled(rect.expand2(Vec2::new(4.0, 0.5)), 5, GLASS);
        painter.galley(rect.min, label, TEXT);
    }
}
