//! What the editor writes on the board: the selection, each glyph's place in the word, and names.

use std::collections::BTreeSet;

use egui::{Align2, Painter, Rect, Vec2};

use crate::board::{Board, Cell, Piece};
use crate::optics::Kind;
use crate::render::Icon;
use crate::ui::board_view::mark_cell;
use crate::ui::camera::Placement;
use crate::ui::names::{self, SMALLEST_LABELLED};
use crate::ui::theme::{self, DIM, GLASS, GOLD, GOOD, INK};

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
    names::paint(painter, placement, board);
}

/// Tools that are on the board and not on show, each small in a corner of its cell.
pub fn paint_hidden<'a>(painter: &Painter, placement: &Placement, tools: impl Iterator<Item = &'a Piece>) {
    for tool in tools {
        let square = placement.square(tool.at);
        let corner = Rect::from_min_max(square.lerp_inside(Vec2::splat(0.58)), square.max);
        painter.circle(corner.center(), corner.width() / 2.0, GLASS, (1.0, DIM));
        painter.add(Icon { optic: tool.optic(), faded: false }.shape(corner));
    }
}
