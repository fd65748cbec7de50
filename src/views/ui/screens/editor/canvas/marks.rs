//! What the editor writes on the board: the selection, each glyph's place in the word, names, and what the proof
//! points out.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Align2, Painter, Rect, Shape, Stroke, Vec2, vec2};

use crate::games::edit::BeamOrigins;
use crate::rules::board::{Board, Cell, Piece};
use crate::rules::level::Level;
use crate::rules::optics::Kind;
use crate::rules::trace::Layout;
use crate::views::render::Icon;
use crate::views::ui::board::camera::Placement;
use crate::views::ui::board::cell_marks::{mark_cell, mark_piece};
use crate::views::ui::board::names::{self, SMALLEST_LABELLED};
use crate::views::ui::style::theme::{self, GLASS, GOLD, GOOD, INK};

/// The most rays of the stored solution that are drawn dashed. More would only hide the board.
const MOST_DASHED_RAYS: usize = 200;

/// Outlines the selection and the ghosts, numbers the glyphs, and writes the names.
pub fn paint(
    painter: &Painter,
    placement: &Placement,
    board: &Board,
    selection: &BTreeSet<Cell>,
    ghosts: &BTreeSet<Cell>,
) {
    let is_visible = |at: &Cell| painter.clip_rect().intersects(placement.square(*at));
    for (cells, color) in [(selection, GOLD), (ghosts, GOOD.gamma_multiply(0.7))] {
        let mut single: BTreeSet<Cell> = cells.iter().copied().filter(is_visible).collect();
        for chip in board.pieces().filter(|piece| piece.chip.is_some() && cells.contains(&piece.at)) {
            mark_piece(painter, placement, chip, color);
            for at in chip.cells() {
                single.remove(&at);
            }
        }
        for at in single {
            mark_cell(painter, placement, at, color);
        }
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

/// Draws each tool of the stored solution as a small badge while ghosts stand in for them. A badge moves to a corner of
/// its cell if a ghost stands there.
pub fn paint_hidden<'a>(
    painter: &Painter,
    placement: &Placement,
    tools: impl Iterator<Item = &'a Piece>,
    ghosts: &BTreeSet<Cell>,
) {
    for tool in tools {
        let square = placement.square(tool.at);
        let centre = square.lerp_inside(Vec2::splat(if ghosts.contains(&tool.at) { 0.78 } else { 0.5 }));
        let badge = Rect::from_center_size(centre, 0.44 * square.size());
        painter.circle(badge.center(), badge.width() / 2.0, GLASS, (1.0, GOLD));
        painter.add(Icon { optic: tool.optic(), faded: false }.shape(badge));
    }
}

/// A pale wash on each cell that a repair is to keep free.
pub fn paint_kept_free(painter: &Painter, placement: &Placement, cells: &BTreeSet<Cell>) {
    for &at in cells {
        let square = placement.square(at).shrink(0.06 * placement.cell());
        painter.rect_filled(square, 0.12 * placement.cell(), GOLD.gamma_multiply(0.16));
    }
}

/// A slashed ring on each wall or pit that does nothing.
pub fn paint_idle<'a>(painter: &Painter, placement: &Placement, cells: impl Iterator<Item = &'a Cell>) {
    let (radius, stroke) = (0.11 * placement.cell(), Stroke::new(1.5, GOLD.gamma_multiply(0.7)));
    for centre in cells.map(|&at| placement.centre(at)).filter(|centre| painter.clip_rect().contains(*centre)) {
        painter.circle_stroke(centre, radius, stroke);
        painter.line_segment([centre + vec2(-radius, radius), centre + vec2(radius, -radius)], stroke);
    }
}

/// Draws the light of the stored solution dashed, while another win has the board. It keeps the last trace.
#[derive(Default)]
pub struct StoredLight(Option<(Board, BeamOrigins)>);

impl StoredLight {
    pub fn paint(&mut self, painter: &Painter, placement: &Placement, level: &Level, case: usize) {
        let Some(solved) = level.solved_board() else { return };
        self.0.take_if(|(board, beams)| *board != solved || beams.case != case);
        let (board, beams) =
            self.0.get_or_insert_with(|| (solved.clone(), BeamOrigins::new(&Arc::new(Layout::new(&solved)), case)));
        let table = placement
            .square(Cell::new(0, 0))
            .union(placement.square(Cell::new(board.size.width - 1, board.size.height - 1)));
        let (painter, cell) = (painter.with_clip_rect(table), placement.cell());
        for ray in beams.rays().iter().take(MOST_DASHED_RAYS) {
            let along = Vec2::angled(ray.dir.radians());
            let start = placement.centre(ray.from) - along.rot90() * cell * f32::from(ray.lane) / 32.0;
            let length = ray.to.map_or(table.size().length(), |to| (placement.centre(to) - start).dot(along));
            // The line keeps off the fixed pieces, whose letters must stay clear.
            let is_fixed = |at: Cell| board.placed_at(at).is_none();
            let [first, last] =
                [Some(ray.from), ray.to].map(|end| if end.is_some_and(is_fixed) { 0.47 * cell } else { 0.0 });
            let ends = [first, (length - last).max(first)].map(|distance| start + along * distance);
            let dash = (length / 200.0).max(0.12 * cell);
            painter.extend(Shape::dashed_line(&ends, Stroke::new(1.5, GOLD), dash, dash));
        }
    }
}
