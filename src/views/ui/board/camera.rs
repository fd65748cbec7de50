//! Where the board lies in the window, and which way up.
//!
//! A [`Camera`] is what the player has chosen, and lasts from frame to frame. A [`Placement`] is what that comes to in
//! one frame's room. Everything that goes between the board's cells and the screen's points goes through the placement,
//! so no other code needs to know whether the board is panned, zoomed or turned.

use egui::{Pos2, Rect, Vec2, vec2};

use crate::rules::board::{Cell, Piece, Size};
use crate::rules::optics::Dir;
use crate::views::render::Orientation;

/// The room that a fitted board leaves on each side for the table's rim and a little air, in cells.
const BORDER: f32 = 0.36;
/// The largest side of a cell, in points, when the board is fitted to its room and when the player zooms in.
const LARGEST_FITTED_CELL: f32 = 150.0;
const LARGEST_CELL: f32 = 320.0;
const LEAST_ZOOM: f32 = 0.5;

/// The pan and the zoom are relative to the view that fits the board to its room, so a resize keeps both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    orientation: Orientation,
    zoom: f32,
    /// The way from the board's centre to the middle of the view, in cells along the screen's axes.
    focus: Vec2,
}

impl Default for Camera {
    fn default() -> Self {
        Self::fitted(Orientation::AsDrawn)
    }
}

/// A board's width and height in cells, as a vector.
pub(super) fn extent(size: Size) -> Vec2 {
    vec2(size.width.into(), size.height.into())
}

impl Camera {
    /// Shows the whole board, as large as its room allows.
    pub const fn fitted(orientation: Orientation) -> Self {
        Self { orientation, zoom: 1.0, focus: Vec2::ZERO }
    }

    pub const fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// How much larger the board is than it would be fitted.
    pub const fn magnification(&self) -> f32 {
        self.zoom
    }

    pub fn is_fitted(&self) -> bool {
        *self == Self::fitted(self.orientation)
    }

    /// Undoes every pan and zoom, and keeps the orientation.
    pub fn fit(&mut self) {
        *self = Self::fitted(self.orientation);
    }

    /// A change of orientation also fits the board, since the old pan and zoom were chosen for another shape.
    pub fn turn_to(&mut self, orientation: Orientation) {
        if orientation != self.orientation {
            *self = Self::fitted(orientation);
        }
    }

    /// The board's width and height on screen, in cells.
    fn shown_extent(&self, size: Size) -> Vec2 {
        extent(self.orientation.shown_size(size))
    }

    fn fitted_cell(&self, size: Size, room: Rect) -> f32 {
        let with_border = self.shown_extent(size) + Vec2::splat(2.0 * BORDER);
        (room.size() / with_border).min_elem().clamp(0.01, LARGEST_FITTED_CELL)
    }

    /// `size` is the board's own, here and below, however it is turned.
    pub fn placement(&self, size: Size, room: Rect) -> Placement {
        let cell = self.fitted_cell(size, room) * self.zoom;
        let rect = Rect::from_center_size(room.center() - self.focus * cell, self.shown_extent(size) * cell);
        Placement { size, rect, orientation: self.orientation }
    }

    /// A camera that shows a point of the board `at` a place on screen, with cells that are `cell` points wide. It may
    /// be beyond the limits of a pan or a zoom, so it is only for passing through.
    pub(super) fn showing(self, size: Size, room: Rect, on_board: Vec2, at: Pos2, cell: f32) -> Self {
        let from_centre = self.orientation.shown_vector(on_board - extent(size) / 2.0);
        Self { zoom: cell / self.fitted_cell(size, room), focus: from_centre + (room.center() - at) / cell, ..self }
    }

    /// Moves the board by `points`, but never so far that it leaves the middle of the view.
    pub fn pan(&mut self, size: Size, room: Rect, points: Vec2) {
        let half = self.shown_extent(size) / 2.0;
        self.focus = (self.focus - points / self.placement(size, room).cell()).clamp(-half, half);
    }

    /// Zooms by `factor`, keeping the point under `anchor` where it is.
    pub fn zoom(&mut self, size: Size, room: Rect, anchor: Pos2, factor: f32) {
        let on_board = self.placement(size, room).to_board(anchor);
        self.zoom = (self.zoom * factor).clamp(LEAST_ZOOM, LARGEST_CELL / self.fitted_cell(size, room));
        self.pan(size, room, anchor - self.placement(size, room).to_screen(on_board));
    }
}

/// The board's place in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// The board's own size, however it is turned.
    pub size: Size,
    /// What its cells cover on screen, in points.
    pub rect: Rect,
    pub orientation: Orientation,
}

impl Placement {
    /// A board of `size` that fills `rect`, the way up that it was drawn.
    pub const fn new(size: Size, rect: Rect) -> Self {
        Self { size, rect, orientation: Orientation::AsDrawn }
    }

    /// The side of a cell, in points.
    pub fn cell(&self) -> f32 {
        self.rect.width() / f32::from(self.orientation.shown_size(self.size).width)
    }

    /// Where the outer corner of the board's cell `[0, 0]` is on screen.
    fn origin(&self) -> Pos2 {
        match self.orientation {
            Orientation::AsDrawn => self.rect.left_top(),
            Orientation::Turned => self.rect.right_top(),
        }
    }

    /// A point on screen as a point of the board, in cells. The middle of cell `[0, 0]` is `(0.5, 0.5)`.
    pub fn to_board(self, point: Pos2) -> Vec2 {
        self.orientation.board_vector(point - self.origin()) / self.cell()
    }

    pub fn to_screen(self, on_board: Vec2) -> Pos2 {
        self.origin() + self.orientation.shown_vector(on_board) * self.cell()
    }

    pub fn cell_at(&self, point: Pos2) -> Option<Cell> {
        let on_board = self.to_board(point).floor();
        self.size.cell(on_board.x as i32, on_board.y as i32)
    }

    pub fn centre(&self, cell: Cell) -> Pos2 {
        self.to_screen(vec2(cell.x.into(), cell.y.into()) + Vec2::splat(0.5))
    }

    pub fn square(&self, cell: Cell) -> Rect {
        Rect::from_center_size(self.centre(cell), Vec2::splat(self.cell()))
    }

    /// All the cells of a piece.
    pub fn covered_by(&self, piece: &Piece) -> Rect {
        self.square(piece.at).union(self.square(piece.cells().last().unwrap_or(piece.at)))
    }

    /// A direction of the board as a unit vector on screen.
    pub fn heading(&self, dir: Dir) -> Vec2 {
        Vec2::angled(self.orientation.shown_dir(dir).radians())
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;
    use crate::rules::trace::tests::sketch;

    const ROOM: Rect = Rect::from_min_max(pos2(10.0, 90.0), pos2(380.0, 700.0));

    #[test]
    fn a_turned_camera_finds_each_piece_where_a_turned_board_has_it() {
        let board = sketch([9, 4], "sun 0 0 30; mirror 8 0 135; wall 0 3; not 8 3 270; prism 5 1 15", "").board;
        let copy = board.turned(1);
        let mut cameras = [(Camera::fitted(Orientation::Turned), board.size), (Camera::default(), copy.size)];
        for (anchor, factor, points) in [(ROOM.center(), 1.0, Vec2::ZERO), (pos2(60.0, 200.0), 2.3, vec2(40.0, -900.0))]
        {
            let [turned, plain] = cameras.each_mut().map(|(camera, size)| {
                camera.zoom(*size, ROOM, anchor, factor);
                camera.pan(*size, ROOM, points);
                camera.placement(*size, ROOM)
            });
            for (piece, copied) in board.pieces().zip(copy.pieces()) {
                let square = plain.square(copied.at);
                assert!(turned.centre(piece.at).distance(square.center()) < 0.01, "{piece}");
                let inside = square.shrink(0.1);
                for corner in [inside.left_top(), inside.right_top(), inside.left_bottom(), inside.right_bottom()] {
                    assert_eq!(turned.cell_at(corner), Some(piece.at));
                }
                assert_eq!(turned.orientation.shown_cell(board.size, piece.at), copied.at);
                assert_eq!(turned.orientation.shown_optic(piece.optic()), copied.optic());
            }
            let outside = plain.rect.expand(0.1);
            for point in [outside.center_top(), outside.center_bottom(), outside.left_center(), outside.right_center()]
            {
                assert_eq!(turned.cell_at(point), None);
            }
        }
    }

    #[test]
    fn steps_and_directions_go_on_screen_the_way_that_they_were_asked_to() {
        for orientation in [Orientation::AsDrawn, Orientation::Turned] {
            let placement = Camera::fitted(orientation).placement(Size::new(9, 4), ROOM);
            for (degrees, step) in [(0, [1, 0]), (90, [0, 1]), (180, [-1, 0]), (270, [0, -1])] {
                let on_screen = vec2(step[0] as f32, step[1] as f32);
                let [dx, dy] = orientation.board_step(step);
                let next = placement.size.cell(4 + dx, 2 + dy).unwrap();
                let moved = (placement.centre(next) - placement.centre(Cell::new(4, 2))) / placement.cell();
                let heading = placement.heading(Dir::from_degrees(degrees).unwrap().turned(-orientation.steps()));
                assert!((moved - on_screen).length() < 1e-4 && (heading - on_screen).length() < 1e-4, "{degrees}");
            }
        }
    }

    #[test]
    fn fitting_keeps_the_orientation_and_only_a_new_orientation_fits() {
        let mut camera = Camera::fitted(Orientation::Turned);
        camera.zoom(Size::new(9, 4), ROOM, ROOM.center(), 2.0);
        camera.turn_to(Orientation::Turned);
        assert!(!camera.is_fitted());
        let mut turned_back = camera;
        turned_back.turn_to(Orientation::AsDrawn);
        camera.fit();
        assert_eq!([camera, turned_back], [Camera::fitted(Orientation::Turned), Camera::default()]);
    }
}
