//! Which cells a board's light passes, in any of its cases.

use std::collections::{BTreeMap, BTreeSet};

use super::CpuTracer;
use crate::rules::board::{Board, Cell};
use crate::rules::optics::{Beam, MAX_LANE, block_reach};
use crate::rules::trace::{Layout, walk};

impl CpuTracer {
    /// On a board of more cells these can take seconds, and cannot be cancelled.
    pub const MOST_CELLS_PASSED_QUICKLY: usize = 64 * 64;

    /// Where light ends, and where a wall would stop it.
    pub fn cells_in_the_light(&mut self, board: &Board) -> BTreeSet<Cell> {
        let mut cells = BTreeSet::new();
        self.pass(board, |at, beam| cells.extend((i32::from(beam.lane).abs() <= block_reach(beam.dir)).then_some(at)));
        cells
    }

    /// Each beam as it would meet a tool there.
    pub fn light_in_free_cells(&mut self, board: &Board) -> BTreeMap<Cell, Vec<Beam>> {
        let taken: BTreeSet<Cell> = board.pieces().map(|piece| piece.at).collect();
        let mut light = BTreeMap::<Cell, Vec<Beam>>::new();
        self.pass(board, |at, beam| {
            if i32::from(beam.lane).abs() <= MAX_LANE && !taken.contains(&at) {
                let beams = light.entry(at).or_default();
                beams.extend((!beams.contains(&beam)).then_some(beam));
            }
        });
        light
    }

    fn pass(&mut self, board: &Board, mut visit: impl FnMut(Cell, Beam)) {
        let layout = Layout::new(board);
        for ray in (0..layout.case_count).flat_map(|case| self.light(&layout, case).rays) {
            for (at, sideways) in walk(board.size, ray.from, ray.dir) {
                visit(at, Beam { dir: ray.dir, lane: (sideways + i32::from(ray.lane)) as i8, color: ray.color });
                if Some(at) == ray.to {
                    break;
                }
            }
        }
    }
}
