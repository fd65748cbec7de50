//! The camera's way into a chip and out again.
//!
//! The screen owns the *path*: the cell of each chip that has been entered, from the outermost board inward. This
//! follows that path with a camera for each depth. When the path changes, the new board first appears where the eye
//! expects it, and glides to its place: a chip's inside grows out of the chip's cell, and shrinks back into it.

use egui::{Pos2, Rect, Vec2};

use super::camera::{Camera, Placement, extent};
use crate::rules::board::{Board, Cell, Size};

/// Zooming in on a chip opens it once a cell is this large, in points.
const OPENING_CELL: f32 = 260.0;
/// On the way back a cell is at most this large, so that the chip is not at the point of opening again.
const RETURNING_CELL: f32 = 150.0;
/// Zooming out leaves a chip once its board is down to this share of the size that fits the view.
const LEAVING_ZOOM: f32 = 0.6;
const GLIDE_SECONDS: f32 = 0.3;

/// A change of path that the player asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    /// Into the chip whose first cell this is.
    Into(Cell),
    Out,
}

/// One frame's zoom by the player.
#[derive(Clone, Copy)]
pub struct Zoom {
    pub anchor: Pos2,
    pub factor: f32,
}

#[derive(Default)]
pub struct ChipZoom {
    /// For each chip on the path, its cell and the camera on the board that holds it.
    outer: Vec<(Cell, Camera)>,
    /// Where the board lay in the last frame.
    last: Option<Placement>,
    /// A change of path that has no glide yet, since the new board's size is not known until it is shown.
    arrival: Option<Arrival>,
    glide: Option<Glide>,
}

enum Arrival {
    /// In a chip whose cell covered this on screen.
    Inside(Rect),
    /// Back out of the chip in this cell, whose board covered that on screen.
    Outside(Cell, Rect),
}

struct Glide {
    /// The point of the board that the eye follows, in cells.
    on_board: Vec2,
    /// Where that point is on screen at the start, and the side of a cell then.
    start: Pos2,
    start_cell: f32,
    goal: Camera,
    /// This runs from 0 to 1.
    progress: f32,
}

impl ChipZoom {
    pub fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }

    /// Gives `camera` the view of the board at `path`: fitted for a chip that is entered, and as it was left for a board
    /// that is come back to.
    pub fn follow_path(&mut self, path: &[Cell], camera: &mut Camera) {
        let kept = self.outer.iter().zip(path).take_while(|((entered, _), cell)| entered == *cell).count();
        let (left, entered) = (self.outer.len() - kept, &path[kept..]);
        if left == 0 && entered.is_empty() {
            return;
        }
        // A glide that is cut short must not leave its halfway view as the one to come back to.
        if let Some(glide) = self.glide.take() {
            *camera = glide.goal;
        }
        // A jump from one chip to another has no place on screen to start from.
        self.arrival = self.last.take().and_then(|last| match entered {
            [] => Some(Arrival::Outside(self.outer[kept].0, last.rect)),
            [chip, ..] if left == 0 => Some(Arrival::Inside(last.square(*chip))),
            _ => None,
        });
        if let Some(&(_, outer_camera)) = self.outer.get(kept) {
            *camera = outer_camera;
        }
        self.outer.truncate(kept);
        for &chip in entered {
            self.outer.push((chip, *camera));
            camera.fit();
        }
    }

    /// Moves `camera` on by a frame of `seconds`, if it is gliding. The board on show has `size`.
    pub fn glide(&mut self, camera: &mut Camera, size: Size, room: Rect, seconds: f32) {
        if let Some(arrival) = self.arrival.take() {
            self.glide = Some(Glide::new(arrival, *camera, size, room));
        }
        let Some(glide) = &mut self.glide else { return };
        glide.progress += seconds / GLIDE_SECONDS;
        if glide.progress >= 1.0 {
            *camera = glide.goal;
            self.glide = None;
            return;
        }
        // The size changes by equal factors, which the eye takes for an even zoom. Both slow down toward the end.
        let eased = egui::emath::easing::cubic_out(glide.progress);
        let goal = glide.goal.placement(size, room);
        let at = glide.start.lerp(goal.to_screen(glide.on_board), eased);
        let cell = glide.start_cell * (goal.cell() / glide.start_cell).powf(eased);
        *camera = glide.goal.showing(size, room, glide.on_board, at, cell);
    }

    /// Is told where the board lies at the end of each frame.
    pub fn note(&mut self, placement: Placement) {
        self.last = Some(placement);
    }

    /// The passage that `zoom` asks for, now that it has brought `camera` to where it is.
    pub fn passage(&self, zoom: Zoom, camera: &Camera, board: &Board) -> Option<Passage> {
        let placement = self.last?;
        if zoom.factor > 1.0 && placement.cell() >= OPENING_CELL {
            into_chip_at(board, placement.cell_at(zoom.anchor)?)
        } else if zoom.factor < 1.0 && !self.outer.is_empty() && camera.magnification() <= LEAVING_ZOOM {
            Some(Passage::Out)
        } else {
            None
        }
    }
}

/// The way into the chip that covers `cell`, if one does.
pub fn into_chip_at(board: &Board, cell: Cell) -> Option<Passage> {
    board.piece_at(cell).filter(|piece| piece.chip.is_some()).map(|piece| Passage::Into(piece.at))
}

impl Glide {
    fn new(arrival: Arrival, mut goal: Camera, size: Size, room: Rect) -> Self {
        let (on_board, start, start_cell) = match arrival {
            Arrival::Inside(square) => (extent(size) / 2.0, square.center(), square.width() / extent(size).max_elem()),
            Arrival::Outside(chip, inside) => {
                let placement = goal.placement(size, room);
                let centre = placement.centre(chip);
                if placement.cell() > RETURNING_CELL {
                    goal.zoom(size, room, centre, RETURNING_CELL / placement.cell());
                }
                (placement.to_board(centre), inside.center(), inside.size().max_elem())
            }
        };
        Self { on_board, start, start_cell, goal, progress: 0.0 }
    }
}
