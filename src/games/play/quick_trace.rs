//! A quick trace of a board's light, with limits that keep it within a frame. The aids to aiming are worked out from it.

use std::collections::BTreeMap;

use crate::rules::board::{Board, Cell};
use crate::rules::optics::DISC_REACH;
use crate::rules::trace::{CpuTracer, Layout, Light, Limits, Ray, walk};

/// A board with more light than this gets no help, rather than a stalled frame.
const QUICK: Limits = Limits { rays_in_a_round: 2000, rays_in_all: 8000, rounds: 64, ..Limits::OF_THE_RULES };

pub fn quick_trace(board: &Board, case: usize) -> Light {
    CpuTracer::default().light(&Layout::new(board).with_limits(QUICK), case)
}

/// The rays of one case, or none if the board is too large to be traced again in every frame of a drag.
pub fn rays_of_a_small_board(board: &Board, case: usize) -> Vec<Ray> {
    if board.size.area() <= CpuTracer::MOST_CELLS_PASSED_QUICKLY { quick_trace(board, case).rays } else { Vec::new() }
}

/// The free cells in which a beam would meet a piece, each with how far from its middle, in 32nds of a cell.
pub fn cells_met(board: &Board, case: usize) -> BTreeMap<Cell, i32> {
    let mut met = BTreeMap::new();
    for ray in rays_of_a_small_board(board, case) {
        for (at, sideways) in walk(board.size, ray.from, ray.dir).take_while(|&(at, _)| Some(at) != ray.to) {
            let offset = (sideways + i32::from(ray.lane)).abs();
            if offset <= DISC_REACH {
                met.entry(at).and_modify(|least| *least = offset.min(*least)).or_insert(offset);
            }
        }
    }
    for piece in board.pieces() {
        met.remove(&piece.at);
    }
    met
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::board::{Piece, Size};
    use crate::rules::optics::{Dir, Kind};

    #[test]
    fn a_beam_at_30_degrees_meets_the_cells_that_geometry_gives_up_to_a_wall() {
        let sun = Piece::new(Kind::Sun, Cell::new(0, 0)).facing(Dir::new(2));
        let others = [(Kind::Pit, 3, 2), (Kind::Wall, 7, 4)].map(|(kind, x, y)| Piece::new(kind, Cell::new(x, y)));
        let board = Board::new(Size::new(12, 8), [sun].into_iter().chain(others).collect());
        // The line passes a centre at 32 · |x/2 − y·√3/2|.
        let met: Vec<_> = cells_met(&board, 0).into_iter().map(|(at, offset)| (at.x, at.y, offset)).collect();
        assert_eq!(met, [(1, 1, 12), (2, 1, 4), (4, 2, 9), (5, 3, 3)]);
    }
}
