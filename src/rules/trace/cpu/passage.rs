//! Which cells a board's light passes, in any of its cases.

use std::collections::{BTreeMap, BTreeSet};

use super::CpuTracer;
use crate::rules::board::{Board, Cell, Piece};
use crate::rules::optics::{Beam, MAX_LANE, block_reach};
use crate::rules::trace::{Layout, walk};

impl CpuTracer {
    /// On a board of more cells, the two functions below can take seconds, and they cannot be cancelled.
    pub const MOST_CELLS_PASSED_QUICKLY: usize = 64 * 64;

    /// The cells where light ends, and those where a wall would stop it.
    pub fn cells_in_the_light(&mut self, board: &Board) -> BTreeSet<Cell> {
        let mut cells = BTreeSet::new();
        self.visit_passed_cells(board, |at, beam| {
            if i32::from(beam.lane).abs() <= block_reach(beam.dir) {
                cells.insert(at);
            }
        });
        cells
    }

    /// For each free cell that light crosses, every beam as it would meet a tool there.
    pub fn light_in_free_cells(&mut self, board: &Board) -> BTreeMap<Cell, Vec<Beam>> {
        let taken: BTreeSet<Cell> = board.pieces().flat_map(Piece::cells).collect();
        let mut light = BTreeMap::<Cell, Vec<Beam>>::new();
        self.visit_passed_cells(board, |at, beam| {
            if i32::from(beam.lane).abs() <= MAX_LANE && !taken.contains(&at) {
                let beams = light.entry(at).or_default();
                if !beams.contains(&beam) {
                    beams.push(beam);
                }
            }
        });
        light
    }

    /// Visits each cell of each ray's path up to its end, with the ray's lane measured from that cell's centre.
    fn visit_passed_cells(&mut self, board: &Board, mut visit: impl FnMut(Cell, Beam)) {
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
