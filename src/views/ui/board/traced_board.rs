//! Joins a screen to the tracer: the board goes out as a layout, and readings of it come back a little later.

use std::sync::Arc;

use super::camera::Placement;
use crate::rules::board::Board;
use crate::rules::level::{Hour, Level};
use crate::rules::trace::{Layout, Limits, Reading};
use crate::views::render::Scene;

pub struct TracedBoard {
    board: Board,
    layout: Arc<Layout>,
    latest: Option<Arc<Reading>>,
}

impl TracedBoard {
    pub fn new(board: &Board) -> Self {
        Self { board: board.clone(), layout: Arc::new(Layout::new(board)), latest: None }
    }

    /// A board that has not changed keeps its layout, and so is not traced again.
    pub fn set(&mut self, board: &Board) {
        self.set_until(board, Limits::OF_THE_RULES);
    }

    pub fn set_until(&mut self, board: &Board, limits: Limits) {
        if *board != self.board || limits != self.layout.limits {
            let layout = Layout { revision: self.layout.revision.next(), limits, ..Layout::new(board) };
            (self.board, self.layout) = (board.clone(), Arc::new(layout));
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// Keeps `reading` if it is of this board, now or earlier.
    pub fn receive(&mut self, reading: &Arc<Reading>) {
        if reading.layout.revision.is_of_same_board(self.layout.revision) {
            self.latest = Some(reading.clone());
        }
    }

    /// The newest reading, which may be a frame or two behind the board.
    pub fn latest(&self) -> Option<&Reading> {
        self.latest.as_deref()
    }

    /// The reading of exactly the present board.
    pub fn current(&self) -> Option<&Reading> {
        self.latest().filter(|reading| reading.layout.revision == self.layout.revision)
    }

    pub fn scene(&self, level: &Level, case: usize, placement: &Placement) -> Scene {
        Scene {
            case,
            orientation: placement.orientation,
            fixed_count: self.board.fixed.len(),
            ray_count: self.latest().map_or(0, |reading| reading.outcome().ray_count),
            ..Scene::new(self.layout.clone(), placement.rect, hour_of(level).in_hours())
        }
    }
}

pub fn hour_of(level: &Level) -> Hour {
    level.hour.unwrap_or(Hour::NOON)
}
