//! Marks the cells that the light would meet, since those of a slanted beam cannot be counted by eye.

use std::collections::BTreeMap;

use egui::{Color32, Painter, Stroke, StrokeKind};

use crate::games::play::cells_met;
use crate::rules::board::{Board, Cell};
use crate::views::ui::board::camera::Placement;

/// A beam that passes this near a cell's middle, in 32nds of a cell, gets the larger mark. For comparison, a mirror that
/// turns a beam by a right angle reaches 10.
const NEAR_THE_MIDDLE: i32 = 7;

#[derive(Default)]
pub struct AimMarks {
    /// The board and the case that `cells` were worked out for.
    source: Option<(Board, usize)>,
    /// Each marked cell, with how far from its middle the nearest beam passes.
    pub cells: BTreeMap<Cell, i32>,
}

impl AimMarks {
    pub fn follow(&mut self, board: &Board, case: usize) {
        if !self.source.as_ref().is_some_and(|source| source.0 == *board && source.1 == case) {
            self.cells = cells_met(board, case);
            self.source = Some((board.clone(), case));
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
