//! Lets the ends of a drawn beam fall a little short, since the pins of a large board are smaller than a fingertip.

use egui::{Context, Pos2};

use crate::games::edit::{piece_covering, pieces_of};
use crate::rules::board::{Cell, Piece};
use crate::rules::level::Level;
use crate::views::ui::board::camera::Placement;
use crate::views::ui::input::touch::Touch;

/// How far from a pin's cell still counts as on it, in points.
const REACH_OF_A_MOUSE: f32 = 9.0;
const REACH_OF_A_FINGER: f32 = 18.0;

pub struct Aim<'a> {
    level: &'a Level,
    placement: &'a Placement,
    reach: f32,
}

impl<'a> Aim<'a> {
    pub fn new(context: &Context, placement: &'a Placement, level: &'a Level) -> Self {
        Self {
            level,
            placement,
            reach: if Touch::of(context).is_in_use { REACH_OF_A_FINGER } else { REACH_OF_A_MOUSE },
        }
    }

    /// The cell that a press at `point` takes hold of: that of the piece there, or else of an output within reach.
    pub fn start(&self, point: Pos2) -> Option<Cell> {
        let under = self.placement.cell_at(point);
        let of_a_piece = under.filter(|&at| piece_covering(self.level, at).is_some());
        of_a_piece.or_else(|| self.nearest(point, Piece::has_output_at)).or(under)
    }

    /// The point of the board, in cells, at which a beam from `from` ends if it is let go at `point`. That is moved onto
    /// a port within reach, unless the port is of the piece that the beam comes from.
    pub fn end(&self, from: Cell, point: Pos2) -> [f32; 2] {
        let port = self.nearest(point, |piece, at| piece.has_input_at(at) && !piece.covers(from));
        let under = self.placement.cell_at(point).and_then(|at| piece_covering(self.level, at));
        let point = match (port, under) {
            (Some(port), None) => self.placement.square(port).shrink(0.1 * self.placement.cell()).clamp(point),
            _ => point,
        };
        self.placement.to_board(point).into()
    }

    fn nearest(&self, point: Pos2, suits: impl Fn(&Piece, Cell) -> bool) -> Option<Cell> {
        let distance = |at: Cell| self.placement.square(at).distance_to_pos(point);
        let cells = pieces_of(self.level).flat_map(|(piece, _)| piece.cells().map(move |at| (piece, at)));
        let within_reach = cells.filter(|&(piece, at)| distance(at) <= self.reach && suits(piece, at));
        within_reach.map(|(_, at)| at).min_by(|&one, &other| distance(one).total_cmp(&distance(other)))
    }
}
