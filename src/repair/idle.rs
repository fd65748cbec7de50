//! Finds the walls and pits that do nothing.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::exploits::least_wins;
use crate::board::{Cell, tools_used};
use crate::level::Level;
use crate::optics::Kind;
use crate::solve::{Effort, bypass, ideas};
use crate::trace::CpuTracer;

/// What a designer would notice of a proof: the fewest tools, the number of ideas, and which taught kinds are needed.
type Outline = (Option<usize>, usize, Vec<bool>);

fn outline(level: &Level, effort: &Effort) -> Option<Outline> {
    let (wins, _) = least_wins(&level.board, None, effort).filter(|&(_, are_all)| are_all)?;
    let is_needed = |kind| bypass(&level.board, kind, effort).ok().map(|bypass| bypass.is_none());
    let needed = level.taught().into_iter().map(is_needed).collect::<Option<_>>()?;
    Some((wins.first().map(tools_used), ideas(&level.board, &wins).len(), needed))
}

/// Those that could all go together: they stop no light, bare or solved, and the proof is the same without them. One
/// that keeps the proof within `boards_a_proof` is of use. Any that `effort` does not get to are left out.
pub fn idle_terrain(level: &Level, boards_a_proof: u64, effort: &Effort) -> BTreeSet<Cell> {
    let mut tracer = CpuTracer::default();
    let seen = [Some(level.board.clone()), level.solved_board()].into_iter().flatten();
    let lit: BTreeSet<Cell> = seen.flat_map(|board| tracer.cells_in_the_light(&board)).collect();
    let terrain = level.board.fixed.iter().filter(|piece| piece.kind.is_terrain());
    let mut suspects: Vec<Cell> =
        terrain.filter(|piece| piece.kind == Kind::Pit || !lit.contains(&piece.at)).map(|piece| piece.at).collect();
    suspects.sort_unstable();

    let outline_without = |cells: &BTreeSet<Cell>| {
        let mut level = level.clone();
        Arc::make_mut(&mut level.board.fixed).retain(|piece| !cells.contains(&piece.at));
        outline(&level, &effort.within_boards(boards_a_proof))
    };
    let (mut idle, mut groups) = (BTreeSet::new(), vec![&suspects[..]]);
    let Some(own) = (!suspects.is_empty()).then(|| outline_without(&idle)).flatten() else { return idle };
    while let Some(group) = groups.pop().filter(|_| !effort.budget.is_spent()) {
        let more = idle.iter().chain(group).copied().collect();
        if outline_without(&more).as_ref() == Some(&own) {
            idle = more;
        } else if group.len() > 1 {
            groups.extend(<[_; 2]>::from(group.split_at(group.len() / 2)));
        }
    }
    idle
}
