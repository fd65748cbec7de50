//! Carries a machine's state over an edit, by finding which part of the new board each part of the old one became.
//!
//! A part is a piece that can emit. Pieces have no identity of their own, but the editor keeps their order when it
//! moves or turns them. So two boards that have the same kinds of part in the same order are matched by that order,
//! and any others by their cells. The boards inside two chips that match are then matched in the same way.

use std::collections::HashMap;

use crate::rules::board::{Board, Cell, Piece};
use crate::rules::optics::Dir;
use crate::rules::trace::{MachineState, Unfolded};

/// The state for the `new` machine in which every part that was in the `old` one is as `state` has it. New parts are dark.
pub fn carried_state(old: (&Board, &Unfolded), state: &MachineState, new: (&Board, &Unfolded)) -> MachineState {
    let machines = [old.1, new.1];
    let mut carried = MachineState::dark(new.1);
    // All uses of one plan have the same pieces, so each pair of plans is matched only once.
    let mut matches_by_plans = HashMap::new();
    matches_by_plans.insert([0, 0], matching_parts(old.0.pieces(), new.0.pieces()));
    // Each entry is a use of the old machine, and the use of the new one that it became.
    let mut waiting = vec![[0, 0]];
    while let Some(uses) = waiting.pop() {
        let plans_of = |uses: [u32; 2]| [0, 1].map(|side| machines[side].uses[uses[side] as usize].plan);
        for parts in matches_by_plans[&plans_of(uses)].clone() {
            let [Some(old_node), Some(new_node)] =
                [0, 1].map(|side| machines[side].node_at(uses[side], parts[side].at))
            else {
                continue;
            };
            // A chip that has gained or lost pins keeps the state of the cells that it still has.
            let length = parts[0].cells().len().min(parts[1].cells().len());
            carried.0[new_node as usize..][..length].copy_from_slice(&state.0[old_node as usize..][..length]);
            if let [Some(old_chip), Some(new_chip)] = parts.map(|part| part.chip.as_ref())
                && let [Some(old_use), Some(new_use)] =
                    [0, 1].map(|side| machines[side].use_in(uses[side], parts[side].at))
            {
                let inner_matches = || matching_parts(old_chip.pieces.iter(), new_chip.pieces.iter());
                matches_by_plans.entry(plans_of([old_use, new_use])).or_insert_with(inner_matches);
                waiting.push([old_use, new_use]);
            }
        }
    }
    carried
}

/// Each old part that is still there, with what it became.
fn matching_parts<'a>(
    old: impl Iterator<Item = &'a Piece>,
    new: impl Iterator<Item = &'a Piece>,
) -> Vec<[&'a Piece; 2]> {
    let old: Vec<&Piece> = old.filter(|piece| piece.kind.is_source()).collect();
    let new: Vec<&Piece> = new.filter(|piece| piece.kind.is_source()).collect();
    let old_by_cell: HashMap<Cell, &Piece> = old.iter().map(|&part| (part.at, part)).collect();
    let pair_by_cell = |&part: &&'a Piece| Some([*old_by_cell.get(&part.at)?, part]);
    let by_cell: Vec<[&Piece; 2]> = new.iter().filter_map(pair_by_cell).filter(|&pair| are_alike(pair)).collect();
    let by_order: Vec<[&Piece; 2]> = old.iter().zip(&new).map(|(&old, &new)| [old, new]).collect();
    if old.len() != new.len() || !by_order.iter().all(|&pair| are_alike(pair)) {
        return by_cell;
    }
    // A file may list the same parts in another order. If the board looks the same then nothing has moved, unless the
    // new order is just what flipping a group onto itself gives.
    let looks_the_same = by_cell.len() == new.len() && by_cell.iter().all(|[old, new]| old.angle == new.angle);
    if looks_the_same && !is_a_flip(&by_order) { by_cell } else { by_order }
}

/// Whether the parts that have changed their cells are all mirrored in one line, which is a row or a column.
fn is_a_flip(pairs: &[[&Piece; 2]]) -> bool {
    let moved = || pairs.iter().filter(|[old, new]| old.at != new.at);
    // A flip along x takes an angle from a half turn, and one along y takes it from none.
    [(0, 12), (1, 0)].into_iter().any(|(axis, steps): (usize, i32)| {
        let mut line = None;
        moved().all(|[old, new]| {
            // A flipped chip begins at the image of its last cell.
            let (from, to) = (old.cells().last().unwrap_or(old.at).xy(), new.at.xy());
            let sum = from[axis] + to[axis];
            *line.get_or_insert(sum) == sum
                && from[1 - axis] == to[1 - axis]
                && new.angle == Dir::new(steps - old.angle.steps())
        })
    })
}

/// Whether one part can be what became of the other. A chip may have been edited or renamed, but not both at once.
fn are_alike([old, new]: [&Piece; 2]) -> bool {
    match (&old.chip, &new.chip) {
        (Some(old), Some(new)) => old.name == new.name || old.pieces == new.pieces,
        _ => old.kind == new.kind,
    }
}
