//! Frames round single cells, which say that a cell is selected, pointed at or refused.

use egui::{Color32, Painter, Rect, Stroke, StrokeKind};

use super::camera::Placement;
use crate::rules::board::{Cell, Piece};
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{BAD, INK};

pub fn mark_cell(painter: &Painter, placement: &Placement, at: Cell, color: Color32) {
    frame(painter, placement, placement.square(at), color);
}

/// One frame round all the cells of a piece.
pub fn mark_piece(painter: &Painter, placement: &Placement, piece: &Piece, color: Color32) {
    frame(painter, placement, placement.covered_by(piece), color);
}

fn frame(painter: &Painter, placement: &Placement, rect: Rect, color: Color32) {
    painter.rect_stroke(rect, placement.cell() * 0.12, Stroke::new(1.5, color), StrokeKind::Inside);
}

/// The cross at the corner says it to those who cannot tell the frame's colour.
pub fn mark_refused(painter: &Painter, placement: &Placement, at: Cell) {
    mark_cell(painter, placement, at, BAD);
    let corner = placement.square(at).left_top();
    painter.circle_filled(corner, 10.0, BAD);
    Sign::Cross.paint(painter, corner, 7.0, INK);
}
