//! Lays the fittings of one net on a floor.

use std::collections::{BTreeSet, HashMap};

use super::floor::{Floor, Stop};
use super::search::{Heading, Way, cheapest_way};
use crate::games::workshop::nets::{Inlet, Leg, spills};
use crate::rules::board::{Cell, Piece};
use crate::rules::optics::{Dir, Kind};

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
/// false, having changed nothing, if there is no way. The mirrors in the cells `locked` stay mirrors.
pub fn lay_branch(floor: &mut Floor, source: Cell, legs: &mut Vec<Leg>, locked: &BTreeSet<Cell>, goal: Inlet) -> bool {
    // The first branch starts at the output. A later one starts at a splitter in the net's light, so for each cell where
    // that could stand, `taps` has the two directions between which it would turn.
    let mut starts = Vec::new();
    let mut taps: HashMap<Cell, [Dir; 2]> = HashMap::new();
    if legs.is_empty() {
        starts.push(output_heading(floor, source));
    }
    for &leg in legs.iter().filter(|leg| leg.is_plain && !leg.is_shared) {
        for cell in floor.cells_under(leg) {
            let tile = floor.tile(cell);
            if !tile.is_taken && tile.light == 1 {
                taps.insert(cell, [leg.dir, leg.dir]);
                starts.extend([6, -6].map(|quarter| Heading { cell, dir: leg.dir.turned(quarter) }));
            }
        }
        // A mirror can become a splitter, which sends the branch straight on.
        if let Some(cell) = leg.to
            && !locked.contains(&cell)
            && floor.piece_at(cell).is_some_and(|piece| piece.kind == Kind::Mirror)
            && let [onward] = legs.iter().filter(|other| other.from == cell).collect::<Vec<_>>()[..]
            && onward.is_plain
            && onward.dir != leg.dir.turned(12)
        {
            taps.insert(cell, [leg.dir, onward.dir]);
            starts.push(Heading { cell, dir: leg.dir });
        }
    }

    let Some(Way { turns: way, junction }) = cheapest_way(floor, &starts, goal) else { return false };
    let start = way[0];
    if let Some(&[arriving, onward]) = taps.get(&start.cell) {
        let turned = if onward == arriving { start.dir } else { onward };
        floor.lay(turning(Kind::Splitter, start.cell, arriving, turned));
    }
    for pair in way.windows(2) {
        floor.lay(turning(Kind::Mirror, pair[1].cell, pair[0].dir, pair[1].dir));
    }
    let last = junction.map_or(goal.cell, |junction| junction.cell);
    let ends = way.iter().skip(1).map(|turn| turn.cell).chain([last]);
    for (&heading, end) in way.iter().zip(ends) {
        floor.add_light(plain_leg(heading, Some(end)));
        legs.push(plain_leg(heading, Some(end)));
    }
    let behind = Heading { cell: last, dir: way[way.len() - 1].dir };
    if let Some(junction) = junction {
        floor.lay(turning(Kind::Splitter, junction.cell, behind.dir, junction.dir));
        // Half of each beam leaves the splitter on its fourth side.
        stop_light(floor, behind);
    } else if floor.piece_at(goal.cell).is_some_and(|piece| spills(piece.optic(), behind.dir)) {
        stop_light(floor, behind);
    }
    true
}

fn plain_leg(heading: Heading, to: Option<Cell>) -> Leg {
    Leg { from: heading.cell, dir: heading.dir, lane: 0, to, is_plain: true, is_shared: false }
}

/// Stops light with a shade as near as can be, and returns the shade's cell.
fn stop_light(floor: &mut Floor, heading: Heading) -> Option<Cell> {
    let Stop::Shade(cell) = floor.stop_for(heading.cell, heading.dir)? else { return None };
    floor.lay(Piece::new(Kind::Shade, cell).facing(heading.dir));
    floor.add_light(plain_leg(heading, Some(cell)));
    Some(cell)
}

/// Stops the light of an output that is to reach nothing. Returns the shade's cell.
pub fn lay_cap(floor: &mut Floor, source: Cell) -> Option<Cell> {
    stop_light(floor, output_heading(floor, source))
}

/// Whether the light that the shade in `cell` stops would feed or light anything without it.
pub fn is_cap_needed(floor: &Floor, cell: Cell) -> bool {
    let dir = output_heading(floor, cell).dir;
    // Another shade may be taken up too, and would in any case belong to two nets then.
    let met = floor.first_met(cell, dir).and_then(|cell| floor.piece_at(cell));
    !floor.is_dead_end(cell, dir) || met.is_some_and(|met| met.kind == Kind::Shade)
}
