//! A lower bound on the tools still needed, by hitting sets.
//!
//! What reaches a wrong target changes only if a new tool sends or stops a ray that leads to it. So each wrong target
//! has a set of cells, and a win has a new piece in each set. One piece can serve several targets only from a cell that
//! their sets share. If the pieces left cannot hit all the sets, the branch ends.
//!
//! ```text
//! A . # . B      The wall parts the cells that see A from those that see B.
//! . . # . .      The two sets share no cell, so one more mirror cannot mend both targets.
//! ```
//!
//! The sets come from [`Reachability`], which never makes them too small, so no win is lost.

use super::trial_board::TrialBoard;
use crate::reasoning::solve::problem::reachability::{CellBits, Reachability, TargetBits, members};
use crate::rules::optics::DirSet;

/// Leaving further targets out only weakens the bound.
const MOST_SETS: usize = 6;

/// For each wrong target, the cells in which a tool could change what reaches it.
#[derive(Clone, Copy, Default)]
pub struct CoverBound {
    sets: [CellBits; MOST_SETS],
    count: usize,
}

impl CoverBound {
    /// The sets of the `wrong` targets on the present board.
    pub fn new(trial: &mut TrialBoard, reachability: &Reachability, wrong: TargetBits) -> Self {
        let (mut bound, mut bits) = (Self::default(), [0; MOST_SETS]);
        for target in members(wrong.into()).take(MOST_SETS) {
            bound.sets[bound.count] = reachability.seeing_target[target];
            bits[bound.count] = 1 << target;
            bound.count += 1;
        }
        // Light may also reach a target by way of the tools that are placed. So each placed tool in a set adds the
        // cells that can send light to it, which may bring further placed tools into the set.
        let mut examined: CellBits = 0;
        loop {
            let in_sight = bound.sets.iter().fold(0, |all, set| all | set) & !examined;
            if trial.placed.iter().all(|tool| tool.bit & in_sight == 0) {
                return bound;
            }
            examined |= in_sight;
            for exit in 0..trial.placed.len() {
                if trial.placed[exit].bit & in_sight == 0 {
                    continue;
                }
                let entry = trial.placed[trial.placed[exit].partner];
                for dir in trial.problem.dirs.iter() {
                    let reached = trial.targets_beyond(reachability, exit, trial.onward(&entry, DirSet::only(dir)));
                    if reached & wrong != 0 {
                        let feeders = reachability.seeing_cell(entry.bit, dir);
                        bound
                            .sets
                            .iter_mut()
                            .zip(bits)
                            .filter(|(_, bit)| reached & bit != 0)
                            .for_each(|(set, _)| *set |= feeders);
                    }
                }
            }
        }
    }

    /// Whether some target is beyond any number of tools in the `open` cells.
    pub fn is_hopeless(&self, open: CellBits) -> bool {
        self.sets[..self.count].iter().any(|set| set & open == 0)
    }

    /// Whether a piece in the cell `chosen`, and `more` others in the `open` cells, could hit every set.
    #[inline]
    pub fn can_be_met(&self, chosen: CellBits, more: usize, open: CellBits) -> bool {
        let (mut unmet, mut count) = ([0; MOST_SETS], 0);
        for &set in self.sets[..self.count].iter().filter(|&set| set & chosen == 0) {
            unmet[count] = set & open;
            count += 1;
        }
        count <= more || (more > 0 && can_share(&unmet[..count], &mut [open; MOST_SETS][..more], 0))
    }
}

/// Whether the sets can be divided among the pieces so that those of each piece have a cell in common. `pieces` holds
/// the cells that each could still stand in, and the first `in_use` of them have a set already. Pieces with no set are
/// interchangeable, so only one of them is tried.
fn can_share(sets: &[CellBits], pieces: &mut [CellBits], in_use: usize) -> bool {
    let Some((&set, rest)) = sets.split_first() else { return true };
    (0..pieces.len().min(in_use + 1)).any(|piece| {
        let before = pieces[piece];
        pieces[piece] &= set;
        let fits = pieces[piece] != 0 && can_share(rest, pieces, in_use.max(piece + 1));
        pieces[piece] = before;
        fits
    })
}
