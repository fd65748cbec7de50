//! Lays the fittings of one net on a floor.

use std::collections::HashMap;

use super::floor::Floor;
use super::search::{Heading, cheapest_way};
use crate::games::workshop::nets::{Inlet, Leg};
use crate::rules::board::{Cell, Piece};
use crate::rules::optics::{Beam, Color, Dir, Kind, Scatter};
use crate::rules::trace::walk;

/// A mirror or a splitter that turns light from `arriving` to `leaving`, a right angle away.
fn turning(kind: Kind, at: Cell, arriving: Dir, leaving: Dir) -> Piece {
    // Its normal lies half way between the reversed arrival and the departure, and is the same after half a turn.
    let normal = (arriving.steps() + leaving.steps() + 12) / 2 % 12;
    Piece::new(kind, at).facing(Dir::new(normal))
}

fn output_heading(floor: &Floor, source: Cell) -> Heading {
    Heading { cell: source, dir: floor.piece_at(source).map_or(Dir::EAST, |piece| piece.angle) }
}

/// Takes the light of `source` to one more inlet. `legs` are those that the net has, and gain the new ones. It returns
/// false, having changed nothing, if there is no way.
pub fn lay_branch(floor: &mut Floor, source: Cell, legs: &mut Vec<Leg>, goal: Inlet) -> bool {
    // The first branch starts at the output. A later one starts at a splitter in the net's light, so for each cell where
    // that could stand, `taps` has the two directions between which it would turn.
    let mut starts = Vec::new();
    let mut taps: HashMap<Cell, [Dir; 2]> = HashMap::new();
    if legs.is_empty() {
        starts.push(output_heading(floor, source));
    }
    for &leg in legs.iter().filter(|leg| leg.is_plain) {
        for cell in floor.cells_under(leg) {
            let tile = floor.tile(cell);
            if !tile.is_taken && tile.light == 1 {
                taps.insert(cell, [leg.dir, leg.dir]);
                starts.extend([6, -6].map(|quarter| Heading { cell, dir: leg.dir.turned(quarter) }));
            }
        }
        // A mirror can become a splitter, which sends the branch straight on.
        if let Some(cell) = leg.to
            && floor.piece_at(cell).is_some_and(|piece| piece.kind == Kind::Mirror)
            && let [onward] = legs.iter().filter(|other| other.from == cell).collect::<Vec<_>>()[..]
            && onward.is_plain
            && onward.dir != leg.dir.turned(12)
        {
            taps.insert(cell, [leg.dir, onward.dir]);
            starts.push(Heading { cell, dir: leg.dir });
        }
    }

    let Some(way) = cheapest_way(floor, &starts, goal) else { return false };
    let start = way[0];
    if let Some(&[arriving, onward]) = taps.get(&start.cell) {
        let turned = if onward == arriving { start.dir } else { onward };
        floor.lay(turning(Kind::Splitter, start.cell, arriving, turned));
    }
    for pair in way.windows(2) {
        floor.lay(turning(Kind::Mirror, pair[1].cell, pair[0].dir, pair[1].dir));
    }
    let ends = way.iter().skip(1).map(|turn| turn.cell).chain([goal.cell]);
    for (heading, end) in way.iter().zip(ends) {
        let leg = Leg { from: heading.cell, dir: heading.dir, lane: 0, to: Some(end), is_plain: true };
        floor.add_light(leg);
        legs.push(leg);
    }
    let arriving = way[way.len() - 1].dir;
    if floor.piece_at(goal.cell).is_some_and(|piece| piece.kind == Kind::Glyph)
        && let Some(behind) = floor.next(goal.cell, arriving)
    {
        floor.lay(Piece::new(Kind::Shade, behind).facing(arriving));
    }
    true
}

/// Stops the light of an output that is to reach nothing, with a shade as near to it as can be. Returns the shade's cell.
pub fn lay_cap(floor: &mut Floor, source: Cell) -> Option<Cell> {
    let dir = output_heading(floor, source).dir;
    let ahead = walk(floor.size, source, dir).map(|(cell, _)| cell);
    let cell = ahead.take_while(|&cell| !floor.tile(cell).is_solid).find(|&cell| floor.is_clear(cell))?;
    floor.lay(Piece::new(Kind::Shade, cell).facing(dir));
    floor.add_light(Leg { from: source, dir, lane: 0, to: Some(cell), is_plain: true });
    Some(cell)
}

/// Whether the light that the shade in `cell` stops would feed or light anything without it.
pub fn is_cap_needed(floor: &Floor, cell: Cell) -> bool {
    let dir = output_heading(floor, cell).dir;
    let first_met = walk(floor.size, cell, dir).find(|&(cell, _)| floor.tile(cell).is_solid);
    let Some(met) = first_met.and_then(|(cell, _)| floor.piece_at(cell)) else { return false };
    // Another shade may be taken up too, and would in any case belong to two nets then.
    let is_absorbed = met.optic().scatter(Beam { dir, lane: 0, color: Color::WHITE }) == Scatter::Absorbed;
    !is_absorbed || met.kind.is_target() || met.kind == Kind::Shade
}
