//! The gold knob that turns a piece, on a ring about it.
//!
//! It stands where the piece points, unless it would be out of view there or would take a finger's touches from another
//! piece. It then stands elsewhere on the ring, and turns the piece by as much as it is dragged round.

use egui::{Context, CursorIcon, Painter, PointerButton, Pos2, Rect, Role, Sense, Stroke, Ui, Vec2};

use super::board_view::BoardInput;
use super::camera::Placement;
use crate::rules::board::{Cell, Piece};
use crate::rules::optics::Dir;
use crate::views::ui::controls::widgets::region;
use crate::views::ui::input::touch::{FINGER, at_least_a_finger};
use crate::views::ui::style::theme::{GAP, GOLD, INK};

/// The side of the square in which a mouse can take the knob, in points.
const MOUSE_GRIP: f32 = 22.0;
/// Where it may stand, in steps of 15° from where the piece points, the best first.
const OFFSETS: [i32; 24] = [0, 12, 6, 18, 3, 21, 9, 15, 1, 23, 2, 22, 4, 20, 5, 19, 7, 17, 8, 16, 10, 14, 11, 13];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knob {
    /// The cell of the piece that it turns.
    pub at: Cell,
    /// How far round from where the piece points it stands, in steps of 15°.
    offset: i32,
    /// Where it can be taken.
    grip: Rect,
}

impl Knob {
    /// The knob of `piece`. `others` are the pieces that can be handled, whose cells a finger must still reach.
    /// There is no knob if they and the edge of the view leave it no place.
    pub fn of(
        context: &Context,
        input: &BoardInput,
        piece: &Piece,
        others: impl Iterator<Item = Cell>,
    ) -> Option<Self> {
        let (placement, view) = (&input.placement, input.room.expand(GAP));
        let side = at_least_a_finger(context, MOUSE_GRIP);
        let radius = ring_radius(context, placement);
        let places = OFFSETS.map(|offset| {
            let centre = placement.centre(piece.at) + radius * placement.heading(piece.angle.turned(offset));
            Self { at: piece.at, offset, grip: Rect::from_center_size(centre, Vec2::splat(side)) }
        });
        let mut in_view = places.into_iter().filter(|knob| view.contains_rect(knob.grip));
        // A mouse is exact enough to tell the knob from the piece beside it.
        if side < FINGER {
            return in_view.next();
        }

        let reach = placement.square(piece.at).expand(radius + side);
        let squares = others.filter(|&at| at != piece.at).map(|at| placement.square(at));
        let neighbours: Vec<Rect> = squares.filter(|square| square.intersects(reach)).collect();
        let is_clear = |knob: &Self| !neighbours.iter().any(|square| square.intersects(knob.grip.shrink(0.5)));
        // On a crowded board it makes do with the part of its grip that lies in one free cell.
        let within_its_cell = |knob: Self| {
            let cell = placement.square(placement.cell_at(knob.grip.center())?);
            Some(Self { grip: knob.grip.intersect(cell), ..knob })
        };
        in_view.clone().find(is_clear).or_else(|| in_view.filter_map(within_its_cell).find(is_clear))
    }

    /// Offers it to the pointer, and says whether a drag of it has just begun.
    pub fn is_taken(&self, ui: &Ui) -> bool {
        let response = region(ui, self.grip, "Turn", Role::Slider, Sense::DRAG);
        response.on_hover_cursor(CursorIcon::Grab).drag_started_by(PointerButton::Primary)
    }

    /// Where the piece points with the knob dragged to `pointer`, in radians on the board. There is no telling if
    /// the pointer is very near the piece's centre.
    pub fn bearing(&self, placement: &Placement, pointer: Pos2) -> Option<f32> {
        let from_the_piece = pointer - placement.centre(self.at);
        if from_the_piece.length() <= 6.0 {
            return None;
        }
        Some(placement.orientation.board_vector(from_the_piece).angle() + Dir::EAST.turned(-self.offset).radians())
    }

    /// `stops` are the angles that the piece can take.
    pub fn paint(&self, painter: &Painter, placement: &Placement, angle: Dir, stops: impl Iterator<Item = Dir>) {
        let (centre, radius) = (placement.centre(self.at), ring_radius(painter.ctx(), placement));
        let on_the_ring = |angle: Dir| centre + radius * placement.heading(angle.turned(self.offset));
        painter.circle_stroke(centre, radius, Stroke::new(1.0, GOLD.gamma_multiply(0.45)));
        for stop in stops {
            painter.circle_filled(on_the_ring(stop), 1.8, GOLD.gamma_multiply(0.8));
        }
        let size = 3.0 + 0.2 * at_least_a_finger(painter.ctx(), MOUSE_GRIP);
        painter.circle(on_the_ring(angle), size, GOLD, Stroke::new(2.0, INK));
        painter.circle_filled(on_the_ring(angle), 2.2, INK);
    }
}

/// For a finger the ring is wider, so that the piece itself can still be taken.
fn ring_radius(context: &Context, placement: &Placement) -> f32 {
    let (cell, grip) = (placement.cell(), at_least_a_finger(context, MOUSE_GRIP));
    if grip < FINGER { (0.68 * cell).max(grip) } else { (0.5 * cell + 0.6 * grip).max(grip) }
}

#[cfg(test)]
mod tests {
    use egui::vec2;

    use super::*;
    use crate::rules::board::Size;
    use crate::views::render::Orientation;
    use crate::views::ui::board::camera::Camera;

    #[test]
    fn a_knob_that_is_dragged_down_a_turned_screen_points_its_piece_east() {
        let room = Rect::from_min_size(Pos2::ZERO, vec2(400.0, 800.0));
        let knob = Knob { at: Cell::new(2, 1), offset: 0, grip: Rect::NOTHING };
        for (orientation, degrees) in [(Orientation::AsDrawn, 90.0), (Orientation::Turned, 0.0)] {
            let placement = Camera::fitted(orientation).placement(Size::new(9, 4), room);
            let bearing = knob.bearing(&placement, placement.centre(knob.at) + 40.0 * Vec2::DOWN).unwrap();
            assert!((bearing.to_degrees() - degrees).abs() < 0.01, "{orientation:?}: {bearing}");
        }
    }
}
