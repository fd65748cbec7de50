//! What helps while a piece is carried over the board: a finger holds it where it can be seen, and the view scrolls
//! when it nears an edge. All lengths are in points on screen.

use egui::{Pos2, Rect, Vec2};

use crate::views::ui::input::touch::FINGER;

/// How far above a finger its piece is carried.
const LIFT: f32 = 52.0;
/// The view scrolls while the piece is within this distance of its edge, and at this speed at the very edge.
const EDGE_WIDTH: f32 = 36.0;
const POINTS_A_SECOND: f32 = 700.0;

/// Where the piece is that a finger carries. `top` is the upper edge of what can be seen of the table.
pub fn above_the_finger(finger: Pos2, top: f32) -> Pos2 {
    let lifted = finger - LIFT * Vec2::Y;
    // The piece stays in the top row until the finger itself has left the table.
    let is_on_the_table = finger.y > top - FINGER / 2.0;
    if is_on_the_table { Pos2::new(lifted.x, lifted.y.max(top + 1.0)) } else { lifted }
}

/// Scrolling at the edges of the view, through one drag.
#[derive(Default)]
pub struct EdgeScroll {
    /// A drag that comes from a panel crosses an edge on its way in, which must not scroll. So scrolling waits until
    /// the pointer has been clear of the edges, unless the drag began within the view.
    is_armed: bool,
}

impl EdgeScroll {
    /// Takes in the pointer's place, and where its drag began. `room` is the part of the screen that shows the board.
    pub fn follow(&mut self, room: Rect, pointer: Pos2, pressed_at: Option<Pos2>) {
        self.is_armed |= room.shrink(EDGE_WIDTH).contains(pointer) || pressed_at.is_some_and(|at| room.contains(at));
    }

    /// How far to move the `board` in a frame that lasts `seconds`.
    pub fn step(&self, room: Rect, board: Rect, pointer: Pos2, seconds: f32) -> Vec2 {
        if !self.is_armed {
            return Vec2::ZERO;
        }
        // The deeper the pointer is in an edge, the faster the board moves the other way.
        let middle = room.shrink(EDGE_WIDTH);
        let way_back = pointer.max(middle.min).min(middle.max) - pointer;
        let velocity = (way_back / EDGE_WIDTH).clamp(-Vec2::ONE, Vec2::ONE) * POINTS_A_SECOND;
        // It moves only as far as it takes to bring in the part that is hidden on that side.
        let least = (room.max - board.max).min(Vec2::ZERO);
        let most = (room.min - board.min).max(Vec2::ZERO);
        (velocity * seconds).clamp(least, most)
    }
}
