//! Marks the cells that the light would meet, since those of a slanted beam cannot be counted by eye.

use std::collections::BTreeMap;

use egui::{Color32, Painter, Stroke, StrokeKind};

use crate::games::play::cells_met;
use crate::rules::board::{Board, Cell};
use crate::views::ui::board::camera::Placement;

/// In 32nds of a cell. A mirror that turns a beam by a right angle reaches 10.
const NEAR_THE_MIDDLE: i32 = 7;

#[derive(Default)]
pub struct AimMarks {
    of: Option<(Board, usize)>,
    pub cells: BTreeMap<Cell, i32>,
}

impl AimMarks {
    /// With no board, nothing is being aimed.
    pub fn follow(&mut self, board: Option<&Board>, case: usize) {
        if self.of.as_ref().map(|(board, case)| (board, *case)) != board.zip(Some(case)) {
            self.cells = board.map(|board| cells_met(board, case)).unwrap_or_default();
            self.of = board.cloned().zip(Some(case));
        }
    }

    pub fn paint(&self, painter: &Painter, placement: &Placement) {
        for (&at, &offset) in &self.cells {
            let (inset, opacity) = if offset <= NEAR_THE_MIDDLE { (0.16, 0.42) } else { (0.3, 0.24) };
            let (square, color) =
                (placement.square(at).shrink(inset * placement.cell()), Color32::WHITE.gamma_multiply(opacity));
            painter.rect_stroke(square, 0.1 * placement.cell(), Stroke::new(1.2, color), StrokeKind::Inside);
        }
    }
}
