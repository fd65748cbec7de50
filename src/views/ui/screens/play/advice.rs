//! The solver's advice, shown on the board.

use egui::{Shape, Stroke, Ui, Vec2};

use crate::games::play::Advice;
use crate::rules::board::{Board, Piece};
use crate::rules::optics::Kind;
use crate::views::render::Icon;
use crate::views::ui::board::board_view::mark_cell;
use crate::views::ui::board::bubble::Bubbles;
use crate::views::ui::board::camera::Placement;
use crate::views::ui::style::theme::{GOOD, INK};

/// It is green, and its direction an arrow, so that it is not taken for the gold knob.
pub fn show(ui: &Ui, bubbles: &mut Bubbles, advice: &Advice, placement: &Placement, board: &Board) {
    let stands = |piece: &Piece| board.placed_at(piece.at).is_some_and(|placed| placed.tool() == piece.tool());
    let turn = |piece: &Piece| format!("Turn this {} to face along the arrow.", piece.kind);
    let (pieces, text): (&[Piece], _) = match advice {
        Advice::Place(ends) if ends[0].kind == Kind::Portal => (ends, "Set the two portals like this.".into()),
        Advice::Place(tool) if stands(&tool[0]) => (tool, turn(&tool[0])),
        Advice::Place(tool) => (tool, format!("Put the {} here, like this.", tool[0].tool())),
        Advice::Turn(piece) => (std::slice::from_ref(piece), turn(piece)),
        Advice::Remove(piece) => (std::slice::from_ref(piece), format!("This {} has to go.", piece.tool())),
    };
    for piece in pieces {
        let square = placement.square(piece.at);
        mark_cell(ui.painter(), placement, piece.at, GOOD);
        if board.placed_at(piece.at).is_none() && ui.max_rect().contains_rect(square) {
            ui.painter().add(Icon { optic: piece.optic(), faded: true }.shape(square));
        }
        if piece.kind.has_angle() && !matches!(advice, Advice::Remove(_)) {
            let toward = |cells: f32| square.center() + Vec2::angled(piece.angle.radians()) * cells * placement.cell();
            let barb = Vec2::angled(piece.angle.radians()).rot90() * 0.11 * placement.cell();
            ui.painter().line_segment([toward(0.2), toward(0.85)], Stroke::new(2.5, GOOD));
            let head = vec![toward(1.08), toward(0.82) - barb, toward(0.82) + barb];
            ui.painter().add(Shape::convex_polygon(head, GOOD, Stroke::new(1.0, INK)));
            bubbles.keep_clear(egui::Rect::from_two_pos(toward(0.2), toward(1.08)));
        }
    }
    bubbles.show(ui, placement.square(pieces[0].at).expand(0.4 * placement.cell()), Vec2::UP, &text, GOOD);
}
