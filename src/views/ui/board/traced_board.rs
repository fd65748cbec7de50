//! Joins a screen to the tracer: the board goes out as a layout, and readings of it come back a little later.

use std::sync::Arc;

use super::camera::Placement;
use crate::rules::board::Board;
use crate::rules::level::{Hour, Level};
use crate::rules::trace::{Layout, Limits, Reading, Status};
use crate::views::render::Scene;

pub struct TracedBoard {
    board: Board,
    /// The round at which the trace is stopped, if it is not to run until the board settles.
    round: Option<u32>,
    layout: Arc<Layout>,
    latest: Option<Arc<Reading>>,
}

impl TracedBoard {
    pub fn new(board: &Board) -> Self {
        Self { board: board.clone(), round: None, layout: Arc::new(Layout::new(board)), latest: None }
    }

    /// A board that has not changed keeps its layout, and so is not traced again.
    pub fn set(&mut self, board: &Board) {
        self.set_to_round(board, None);
    }

    /// As [`Self::set`], but the light is that of `round`, from 1. A case that has not settled by then is unstable.
    pub fn set_to_round(&mut self, board: &Board, round: Option<u32>) {
        if *board == self.board && round == self.round {
            return;
        }
        let mut layout = self.layout.revised(board);
        if let Some(rounds) = round {
            let limits = Limits { rounds, out_of_rounds: Status::Unstable, ..layout.limits };
            layout = layout.with_limits(limits);
        }
        self.board = board.clone();
        self.round = round;
        self.layout = Arc::new(layout);
    }

    pub fn set_until(&mut self, board: &Board, limits: Limits) {
        self.set_to_round(board, if limits.out_of_rounds == Status::Unstable { Some(limits.rounds) } else { None });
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
            ray_count: self.latest().map_or(0, |reading| reading.outcome().ray_count),
            ..Scene::new(self.layout.clone(), placement.rect, hour_of(level).in_hours())
        }
    }
}

pub fn hour_of(level: &Level) -> Hour {
    level.hour.unwrap_or(Hour::NOON)
}
