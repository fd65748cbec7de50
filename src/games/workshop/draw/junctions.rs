//! Where a beam can merge with the light that an inlet has already.
//!
//! A port takes light from one direction only, so a second beam must join the first on its way. A splitter does that: the
//! first beam passes straight through it, and the second is turned in from the side. It may stand only where the first
//! leads to this inlet alone, or the second beam would reach others too.

use std::collections::{HashMap, HashSet};

use super::floor::{Floor, heading_bit};
use crate::games::workshop::nets::{Inlet, feeds, square_directions};
use crate::rules::board::Cell;
use crate::rules::optics::{Beam, Color, Dir, Kind, Scatter};

/// The cells in which such a splitter could stand, each with the direction of the light there.
pub type Junctions = HashMap<Cell, Dir>;

/// Follows the light of `goal` backwards, for as long as none of it has branched off to anything else.
pub fn junctions_before(floor: &Floor, goal: Inlet) -> Junctions {
    let mut junctions = Junctions::new();
    let Some(piece) = floor.piece_at(goal.cell) else { return junctions };
    // Each entry is a cell, and a direction in which the light that arrives there leads only to the goal.
    let ways_in = square_directions().into_iter().filter(|&dir| feeds(piece, dir, goal.port));
    let mut waiting: Vec<(Cell, Dir)> = ways_in.map(|dir| (goal.cell, dir)).collect();
    let mut seen = HashSet::new();
    while let Some((end, dir)) = waiting.pop() {
        let (back, bit) = (dir.turned(12), heading_bit(dir, 0));
        if !seen.insert((end, dir)) || floor.cells_ahead(end, back).any(|cell| floor.tile(cell).headings & bit == 0) {
            continue;
        }
        let is_free = |&cell: &Cell| !floor.tile(cell).is_taken && floor.tile(cell).headings == bit;
        junctions.extend(floor.cells_ahead(end, back).filter(is_free).map(|cell| (cell, dir)));

        let Some(fitting) = floor.first_met(end, back).and_then(|cell| floor.piece_at(cell)) else { continue };
        // Light takes the same way in both directions, so a beam that is sent back shows where this one came from.
        match (fitting.kind, fitting.optic().scatter(Beam { dir: back, lane: 0, color: Color::WHITE })) {
            (Kind::Mirror, Scatter::One(turned)) if square_directions().contains(&turned.dir) => {
                waiting.push((fitting.at, turned.dir.turned(12)));
            }
            (Kind::Splitter, Scatter::Two(_, turned)) if square_directions().contains(&turned.dir) => {
                let from_the_side = turned.dir.turned(12);
                if floor.is_dead_end(fitting.at, from_the_side) {
                    waiting.extend([(fitting.at, dir), (fitting.at, from_the_side)]);
                }
            }
            _ => {}
        }
    }
    junctions
}
