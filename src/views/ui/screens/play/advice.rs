//! Shows advice on the board: frames and ghosts for where a tool is to stand, dots for a drag, and the words.
//!
//! The marks are green, and an angle is shown by an arrow, so that they are not taken for the gold knob.

use egui::{Rect, Shape, Stroke, Ui, Vec2};

use crate::games::play::Advice;
use crate::rules::board::{Board, Cell, Move, Piece};
use crate::views::render::Icon;
use crate::views::ui::board::bubble::Bubbles;
use crate::views::ui::board::camera::Placement;
use crate::views::ui::board::cell_marks::mark_cell;
use crate::views::ui::style::theme::{BAD, GOOD, INK};

pub fn show(ui: &Ui, bubbles: &mut Bubbles, advice: &Advice, placement: &Placement, board: &Board) {
    let Some(next_move) = advice.next_move(board) else { return };
    for ghost in advice.ghosts() {
        paint_ghost(ui, bubbles, ghost, placement, board);
    }
    for cell in advice.idle_on(board).flatten().flat_map(Piece::cells) {
        paint_dashed_frame(ui, bubbles, cell, placement);
    }
    let subject = match next_move {
        Move::Place { at, .. } | Move::Take { at } => at,
        Move::Adjust { from, to, .. } => {
            if from != to {
                let ends = [placement.centre(from), placement.centre(to)];
                ui.painter().extend(Shape::dotted_line(&ends, GOOD, 10.0, 2.0));
                bubbles.keep_clear(Rect::from_two_pos(ends[0], ends[1]));
            }
            from
        }
    };
    mark_cell(ui.painter(), placement, subject, GOOD);
    bubbles.show(ui, placement.square(subject).expand(0.4 * placement.cell()), Vec2::UP, &advice.words(board), GOOD);
}

fn paint_ghost(ui: &Ui, bubbles: &mut Bubbles, ghost: &Piece, placement: &Placement, board: &Board) {
    let square = placement.square(ghost.at);
    for cell in ghost.cells() {
        mark_cell(ui.painter(), placement, cell, GOOD);
        bubbles.keep_clear(placement.square(cell));
    }
    if board.placed_at(ghost.at).is_none() && ui.max_rect().contains_rect(square) {
        ui.painter().add(Icon { optic: placement.orientation.shown_optic(ghost.optic()), faded: true }.shape(square));
    }
    if ghost.kind.has_angle() {
        let heading = placement.heading(ghost.angle);
        let toward = |cells: f32| square.center() + heading * cells * placement.cell();
        let barb = heading.rot90() * 0.11 * placement.cell();
        ui.painter().line_segment([toward(0.2), toward(0.85)], Stroke::new(2.5, GOOD));
        let head = vec![toward(1.08), toward(0.82) - barb, toward(0.82) + barb];
        ui.painter().add(Shape::convex_polygon(head, GOOD, Stroke::new(1.0, INK)));
        bubbles.keep_clear(Rect::from_two_pos(toward(0.2), toward(1.08)));
    }
}

fn paint_dashed_frame(ui: &Ui, bubbles: &mut Bubbles, at: Cell, placement: &Placement) {
    let square = placement.square(at).shrink(1.0);
    let corners =
        [square.left_top(), square.right_top(), square.right_bottom(), square.left_bottom(), square.left_top()];
    let dash = (square.width() / 8.0).max(2.0);
    ui.painter().extend(Shape::dashed_line(&corners, Stroke::new(2.0, BAD), dash, dash));
    bubbles.keep_clear(square);
}
