//! What the editor writes on the board: the selection, each glyph's place in the word, and names.

use std::collections::BTreeSet;

use egui::{Align2, Painter, Rect, Vec2};

use crate::board::{Board, Cell};
use crate::optics::Kind;
use crate::ui::board_view::mark_cell;
use crate::ui::camera::Placement;
use crate::ui::theme::{self, GLASS, GOLD, GOOD, INK, TEXT};
use crate::ui::widgets::fitted;

/// Below this size of a cell, in points, labels would hide the pieces.
const SMALLEST_LABELLED: f32 = 26.0;

pub fn paint(
    painter: &Painter,
    placement: &Placement,
    board: &Board,
    selection: &BTreeSet<Cell>,
    ghosts: &BTreeSet<Cell>,
) {
    let is_visible = |at: &Cell| painter.clip_rect().intersects(placement.square(*at));
    for (cells, color) in [(selection, GOLD), (ghosts, GOOD.gamma_multiply(0.7))] {
        cells.iter().copied().filter(is_visible).for_each(|at| mark_cell(painter, placement, at, color));
    }
    if placement.cell() < SMALLEST_LABELLED {
        return;
    }
    let glyphs = board.fixed.iter().filter(|piece| piece.kind == Kind::Glyph);
    for (glyph, place) in glyphs.zip(1..).filter(|(glyph, _)| is_visible(&glyph.at)) {
        let corner = placement.square(glyph.at).left_top() + Vec2::splat(7.0);
        painter.circle_filled(corner, 7.5, GOLD);
        painter.text(corner, Align2::CENTER_CENTER, place, theme::strong(10.0), INK);
    }
    for (at, name) in
        board.fixed.iter().filter_map(|piece| Some((piece.at, piece.name.as_ref()?))).filter(|(at, _)| is_visible(at))
    {
        let label = fitted(painter, name, theme::strong(10.5), TEXT, placement.cell(), 1);
        let rect = Rect::from_center_size(placement.square(at).center_top() - Vec2::Y * 4.0, label.size());
        painter.rect_filled(rect.expand2(Vec2::new(3.0, 0.5)), 4, GLASS);
        painter.galley(rect.min, label, TEXT);
    }
}
