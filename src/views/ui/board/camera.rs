//! Where the board lies in the window.

use egui::{Pos2, Rect, Vec2, vec2};

use crate::rules::board::{Cell, Size};

/// The table's rim and a little air, in cells, on each side.
const BORDER: f32 = 0.36;
const LARGEST_FITTED_CELL: f32 = 150.0;
const LARGEST_CELL: f32 = 320.0;

/// The player's pan and zoom, relative to the view that fits the board. So a resize keeps both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    zoom: f32,
    /// From the board's centre to the point in the middle of the view, in cells.
    focus: Vec2,
}

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1.0, focus: Vec2::ZERO }
    }
}

fn extent(size: Size) -> Vec2 {
    vec2(size.width.into(), size.height.into())
}

impl Camera {
    fn fitted_cell(size: Size, room: Rect) -> f32 {
        (room.size() / (extent(size) + Vec2::splat(2.0 * BORDER))).min_elem().clamp(0.01, LARGEST_FITTED_CELL)
    }

    pub fn placement(&self, size: Size, room: Rect) -> Placement {
        let cell = Self::fitted_cell(size, room) * self.zoom;
        Placement { size, rect: Rect::from_center_size(room.center() - self.focus * cell, extent(size) * cell) }
    }

    /// Moves the board by `points`, but never so far that it leaves the middle of the view.
    pub fn pan(&mut self, size: Size, room: Rect, points: Vec2) {
        let half = extent(size) / 2.0;
        self.focus = (self.focus - points / self.placement(size, room).cell()).clamp(-half, half);
    }

    /// Zooms by `factor`, keeping the point under `anchor` where it is.
    pub fn zoom(&mut self, size: Size, room: Rect, anchor: Pos2, factor: f32) {
        let before = self.placement(size, room);
        let on_board = before.to_board(anchor);
        self.zoom = (self.zoom * factor).clamp(0.5, LARGEST_CELL / Self::fitted_cell(size, room));
        self.pan(size, room, anchor - self.placement(size, room).to_screen(on_board));
    }
}

/// The board's place in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub size: Size,
    pub rect: Rect,
}

impl Placement {
    /// A board of `size` that fills `rect`, the way up that it was drawn.
    pub const fn new(size: Size, rect: Rect) -> Self {
        Self { size, rect }
    }

    /// The side of a cell, in points.
    pub fn cell(&self) -> f32 {
        self.rect.width() / f32::from(self.size.width)
    }

    pub fn to_board(self, point: Pos2) -> Vec2 {
        (point - self.rect.min) / self.cell()
    }

    pub fn to_screen(self, on_board: Vec2) -> Pos2 {
        self.rect.min + on_board * self.cell()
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
}
