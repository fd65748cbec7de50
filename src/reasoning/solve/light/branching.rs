//! The branches of one node of the search by light, and the prunings that skip some of them.
//!
//! Each placement that the diagnosis allows is tried, and then forbidden to the branches after it. So a set of tools is
//! reached once, and not once for each order in which they could be placed. A placement is skipped if it would leave no
//! room for a required type of tool, if the lower bound of `lower_bound.rs` fails, or if it is the last tool and has no
//! way to some wrong target.

use super::diagnosis::Diagnosis;
use super::lower_bound::CoverBound;
use super::{LightNode, LightSearch};
use crate::reasoning::solve::pool::{Halt, SearchResult};
use crate::reasoning::solve::problem::reachability::TargetBits;
use crate::reasoning::solve::problem::tool_type::can_shine;
use crate::rules::board::Cell;
use crate::rules::optics::{DirSet, Kind};

/// What the last tool has to put right in the failing case.
#[derive(Clone, Copy)]
struct LastToolDuty {
    wrong: TargetBits,
    /// The wrong targets that only light from the tool itself can help. No ray reaches them, and no gate negates, so
    /// stopping light cannot make any.
    unreached: TargetBits,
    has_negating_gate: bool,
}

impl LightSearch<'_> {
    fn has_tool_for_anywhere(&self, diagnosis: &Diagnosis) -> bool {
        (0..self.left.len()).any(|tool_type| self.left[tool_type] > 0 && self.goes_anywhere(diagnosis, tool_type))
    }

    /// Tries each placement that `diagnosis` allows.
    pub(super) fn branch(&mut self, mut node: LightNode, diagnosis: &Diagnosis, wrong: TargetBits) -> SearchResult {
        let (problem, size) = (self.problem, self.problem.layout.size);
        // Pruning: each required type that is not on the board yet keeps one of the tools left for itself.
        let is_missing = |left: &[usize], tool_type: usize| {
            problem.tool_types[tool_type].is_required && left[tool_type] == problem.tool_types[tool_type].count
        };
        let missing = (0..self.left.len()).filter(|&tool_type| is_missing(&self.left, tool_type)).count();
        let is_affordable =
            |left: &[usize], tool_type: usize| missing - usize::from(is_missing(left, tool_type)) < node.tools_left;
        // Pruning: each wrong target needs a new piece in some cell from which light could reach it.
        let bound = problem
            .reachability
            .as_ref()
            .map_or_else(CoverBound::default, |reachability| CoverBound::new(&mut self.trial, reachability, wrong));
        if bound.is_hopeless(node.open) {
            return Ok(());
        }
        let pairs_left: usize = (0..self.left.len())
            .filter(|&tool_type| problem.tool_types[tool_type].tool.kind == Kind::Portal)
            .map(|tool_type| self.left[tool_type])
            .sum();
        // How many pieces may come beside the one in the cell being tried. A portal pair is one tool, but two pieces.
        let further_pieces = node.tools_left - 1 + pairs_left.min(node.tools_left);
        // The last tool must mend every wrong target by itself, which `could_mend` checks before any trace.
        let mut duty = None;
        if node.tools_left == 1 && diagnosis.mark_light(&self.trial, &mut self.light, &mut self.marked) {
            let has_negating_gate = self.trial.has_negating_gate();
            let unreached = if has_negating_gate { 0 } else { diagnosis.unreached };
            duty = Some(LastToolDuty { wrong, unreached, has_negating_gate });
        }

        let on_light = diagnosis.crossings.iter().map(|crossing| (crossing.at, Some(crossing)));
        let elsewhere =
            size.cells().take(if self.has_tool_for_anywhere(diagnosis) { usize::MAX } else { 0 }).map(|at| (at, None));
        let undone = self.undo.len();
        for (at, crossing) in on_light.chain(elsewhere) {
            if !self.meter.charge(1) {
                return Err(Halt::OutOfBudget);
            } else if !self.trial.is_free[size.index(at)] {
                continue;
            }
            let bit = problem.bit(at);
            if bit & !node.open != 0 {
                continue;
            }
            let (is_promising, mut is_closed) = (bound.can_be_met(bit, further_pieces, node.open), true);
            for (index, tool_type) in problem.tool_types.iter().enumerate() {
                if self.left[index] == 0 {
                    continue;
                }
                let wanted = match crossing {
                    Some(crossing) => tool_type.angles_stopping(crossing.dir, crossing.offset),
                    None if self.goes_anywhere(diagnosis, index) => tool_type.angles,
                    None => DirSet::EMPTY,
                };
                let (slot, angles) = (self.slot(at, index), self.allowed(at, index, wanted));
                if !angles.is_empty() {
                    let is_affordable = is_affordable(&self.left, index);
                    self.hit_tool_limit |= node.tools_left == 1 || !is_promising || !is_affordable;
                    if is_promising && is_affordable {
                        self.try_tool(node, duty, at, index, angles)?;
                    }
                    // Pruning: every win with this placement has now been found or ruled out, so later branches leave
                    // it out.
                    self.undo.push((slot, self.forbidden[slot]));
                    self.forbidden[slot] |= angles;
                }
                is_closed &= self.forbidden[slot] == tool_type.angles;
            }
            // A cell in which everything is forbidden can no longer serve the lower bound.
            if is_closed && problem.reachability.as_ref().is_some_and(|reachability| reachability.is_exact) {
                node.open &= !bit;
            }
        }
        for (slot, before) in self.undo.drain(undone..).rev() {
            self.forbidden[slot] = before;
        }
        Ok(())
    }

    /// Tries the type of tool `index` in one cell, at each of `angles`.
    fn try_tool(
        &mut self,
        node: LightNode,
        duty: Option<LastToolDuty>,
        at: Cell,
        index: usize,
        mut angles: DirSet,
    ) -> SearchResult {
        let (tool_type, cell) = (&self.problem.tool_types[index], self.problem.layout.size.index(at));
        if !self.trial.has_room_for(if tool_type.tool.kind == Kind::Portal { 2 } else { 1 }) {
            return Ok(());
        }
        // The cell is closed to further tools only if it has a bit to itself.
        let exact = self.problem.reachability.as_ref().filter(|reachability| reachability.is_exact);
        let below = LightNode {
            tools_left: node.tools_left - 1,
            open: node.open & !exact.map_or(0, |reachability| reachability.bit(cell)),
            ..node
        };
        self.left[index] -= 1;
        while !angles.is_empty() {
            // A disc takes all its angles at once. As the last tool its light is known, so they are grouped by what
            // they do to that light, and `could_mend` can judge each group.
            let together = match duty {
                None if tool_type.is_disc => angles,
                Some(_) if tool_type.is_disc && !tool_type.tool.kind.has_ports() => {
                    tool_type.like_the_first(angles, self.light[cell])
                }
                _ => DirSet::only(angles.first()),
            };
            angles = angles.without(together);
            self.trial.push(at, index, together, None);
            if tool_type.tool.kind == Kind::Portal {
                self.try_partners(below, duty, index)?
            } else {
                self.descend(below, duty, 1)?
            }
            self.trial.pop();
        }
        self.left[index] += 1;
        Ok(())
    }

    /// Tries the second end of a portal pair in every free cell. It need not stand on any light.
    fn try_partners(&mut self, below: LightNode, duty: Option<LastToolDuty>, tool_type: usize) -> SearchResult {
        let (size, first_end) = (self.problem.layout.size, self.trial.placed.len() - 1);
        for at in size.cells() {
            if !self.meter.charge(4) {
                return Err(Halt::OutOfBudget);
            } else if self.trial.is_free[size.index(at)] {
                for angle in self.allowed(at, tool_type, self.problem.tool_types[tool_type].angles).iter() {
                    self.trial.push(at, tool_type, DirSet::only(angle), Some(first_end));
                    self.descend(below, duty, 2)?;
                    self.trial.pop();
                }
            }
        }
        Ok(())
    }

    /// Visits the board with its newest `pieces` in place, unless they cannot be the last tool or the subtree is
    /// another thread's.
    #[inline]
    fn descend(&mut self, below: LightNode, duty: Option<LastToolDuty>, pieces: usize) -> SearchResult {
        if duty.is_none_or(|duty| self.could_mend(duty, pieces)) && self.cursor.claims(below.tools_left) {
            self.visit(below)?;
        }
        Ok(())
    }

    /// Whether the last tool, which is the newest `pieces`, has a way to every wrong target. A target's light changes
    /// only if the tool sends a ray that leads to it, or stops one that did.
    #[inline]
    fn could_mend(&mut self, duty: LastToolDuty, pieces: usize) -> bool {
        let Some(reachability) = &self.problem.reachability else { return true };
        let newest = self.trial.placed.len() - pieces..self.trial.placed.len();
        let mut reached = 0;
        for index in newest.clone() {
            let tool = &self.trial.placed[index];
            let (tool_type, light) = (&self.problem.tool_types[tool.tool_type], self.light[tool.cell]);
            let sent = match tool_type.tool.kind.has_ports() {
                true if duty.has_negating_gate || can_shine(tool_type.optic(tool.angles.first()), light) => tool.angles,
                true => DirSet::EMPTY,
                false => self.trial.onward(tool, light),
            };
            reached |= self.trial.targets_beyond(reachability, tool.partner, sent);
        }
        if duty.unreached & !reached != 0 {
            return false;
        }
        // The other wrong targets may also be mended by the light that the tool takes away.
        for index in newest {
            reached |= self.trial.targets_beyond(reachability, index, self.light[self.trial.placed[index].cell]);
        }
        duty.wrong & !reached == 0
    }
}
