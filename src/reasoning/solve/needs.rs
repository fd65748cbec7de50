//! A bound on the tools still needed: each wrong target needs one somewhere that its light could come from.

use super::reachability::{Cells, Reachability, Targets, members};
use super::trial_board::TrialBoard;
use crate::rules::optics::DirSet;

/// Leaving further targets out only weakens the bound.
const MOST_NEEDS: usize = 6;

/// For each wrong target, the cells in which a tool could change what reaches it.
#[derive(Clone, Copy, Default)]
pub struct TargetNeeds {
    sets: [Cells; MOST_NEEDS],
    count: usize,
}

impl TargetNeeds {
    pub fn new(trial: &mut TrialBoard, reachability: &Reachability, wrong: Targets) -> Self {
        let (mut needs, mut bits) = (Self::default(), [0; MOST_NEEDS]);
        for target in members(wrong.into()).take(MOST_NEEDS) {
            (needs.sets[needs.count], bits[needs.count]) = (reachability.seeing_target[target], 1 << target);
            needs.count += 1;
        }
        // Only a tool that a target can see, or that such a tool can see, adds anything.
        let mut examined: Cells = 0;
        loop {
            let in_sight = needs.sets.iter().fold(0, |all, set| all | set) & !examined;
            if trial.placed.iter().all(|tool| tool.bit & in_sight == 0) {
                return needs;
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
                        needs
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
    pub fn is_hopeless(&self, open: Cells) -> bool {
        self.sets[..self.count].iter().any(|set| set & open == 0)
    }

    /// Whether a piece in `chosen` and `more` others in the `open` cells could serve every need.
    #[inline]
    pub fn can_be_met(&self, chosen: Cells, more: usize, open: Cells) -> bool {
        let (mut unmet, mut count) = ([0; MOST_NEEDS], 0);
        for &set in self.sets[..self.count].iter().filter(|&set| set & chosen == 0) {
            unmet[count] = set & open;
            count += 1;
        }
        count <= more || (more > 0 && can_share(&unmet[..count], &mut [open; MOST_NEEDS][..more], 0))
    }
}

/// Whether the sets can be dealt to the pieces so that those of each piece have a cell in common. `pieces` holds
/// the cells that each could still stand in, and the first `in_use` of them have a set already.
fn can_share(sets: &[Cells], pieces: &mut [Cells], in_use: usize) -> bool {
    let Some((&set, rest)) = sets.split_first() else { return true };
    (0..pieces.len().min(in_use + 1)).any(|piece| {
        let before = pieces[piece];
        pieces[piece] &= set;
        let fits = pieces[piece] != 0 && can_share(rest, pieces, in_use.max(piece + 1));
        pieces[piece] = before;
        fits
    })
}
