//! The search by light: a depth-first search that traces the board, and tries tools where the light of a failing case
//! goes.
//!
//! It takes any board, and it also finishes the boards that the search by routes hands it. At each node the tools
//! placed so far fail some case. `diagnosis.rs` lists placements of which every win below the node must hold at least
//! one, and `branching.rs` tries each.
//!
//! ```text
//! S a b c      T is dark, so the case fails. A tool off the beam would change nothing,
//! . . . T      so the first tool is tried only in `a`, `b` and `c`.
//! ```
//!
//! A round tool stops the same rays at any angle. So it is placed with a whole set of angles and traced at the first,
//! and the set is split only when some ray would be treated differently by its members.

mod branching;
mod diagnosis;
mod lower_bound;
pub mod trial_board;

use diagnosis::{Crossing, Diagnosis, Remedy};
use trial_board::TrialBoard;

use super::pool::{Halt, SearchResult, SubtreeCursor};
use super::problem::Problem;
use super::problem::reachability::{CellBits, TargetBits};
use super::request::budget::BudgetMeter;
use crate::rules::board::Cell;
use crate::rules::optics::{Dir, DirSet};

/// What the search knows at one node, apart from the board.
#[derive(Clone, Copy)]
struct LightNode {
    /// The tools still to place.
    tools_left: usize,
    /// The cells in which something may still be placed. It may hold too many.
    open: CellBits,
    /// The case to try first: the last one seen to fail.
    case: usize,
}

pub struct LightSearch<'a> {
    problem: &'a Problem,
    trial: TrialBoard<'a>,
    pub meter: BudgetMeter<'a>,
    pub cursor: SubtreeCursor<'a>,
    /// For each type of tool, how many are still in the briefcase.
    left: Vec<usize>,
    /// For each cell and type of tool, the angles that an earlier branch of this node or of an ancestor has searched.
    forbidden: Vec<DirSet>,
    /// Earlier values of `forbidden`, each with its index, to restore on backtracking.
    undo: Vec<(usize, DirSet)>,
    /// Kept only so that their memory is used again.
    spare_diagnoses: Vec<Diagnosis>,
    /// For each cell, the directions in which light crosses it in the case that the last tool must mend.
    light: Vec<DirSet>,
    /// The crossings that are noted in `light`, so that it can be cleared quickly.
    marked: Vec<Crossing>,
    /// Whether any branch was cut for lack of tools. If none was, more tools would not help.
    pub hit_tool_limit: bool,
    /// The part of the meter's work that this search has done itself. A search by routes charges the same meter.
    pub own_work: usize,
}

impl<'a> LightSearch<'a> {
    pub fn new(problem: &'a Problem, meter: BudgetMeter<'a>, cursor: SubtreeCursor<'a>) -> Self {
        let area = problem.layout.size.area();
        Self {
            problem,
            trial: TrialBoard::new(problem),
            meter,
            cursor,
            left: problem.tool_types.iter().map(|tool_type| tool_type.count).collect(),
            forbidden: vec![DirSet::EMPTY; area * problem.tool_types.len()],
            undo: Vec::new(),
            spare_diagnoses: Vec::new(),
            light: vec![DirSet::EMPTY; area],
            marked: Vec::new(),
            hit_tool_limit: false,
            own_work: 0,
        }
    }

    pub fn has_left(&self, tool_type: usize) -> bool {
        self.left[tool_type] > 0
    }

    /// Sets a tool down before [`Self::complete`]. A portal comes with its other end.
    pub fn put(&mut self, at: Cell, tool_type: usize, angles: DirSet, other_end: Option<(Cell, Dir)>) {
        self.left[tool_type] -= 1;
        self.trial.push(at, tool_type, angles, None);
        if let Some((at, angle)) = other_end {
            self.trial.push(at, tool_type, DirSet::only(angle), Some(self.trial.placed.len() - 1));
        }
    }

    /// Undoes the last [`Self::put`].
    pub fn take_back(&mut self) {
        let Some(&last) = self.trial.placed.last() else { return };
        self.left[last.tool_type] += 1;
        (last.partner..self.trial.placed.len()).for_each(|_| self.trial.pop());
    }

    /// Searches for wins that add up to so many `tools` to those that were put.
    pub fn complete(&mut self, tools: usize) -> SearchResult {
        self.hit_tool_limit |= tools == 0;
        let before = self.meter.work();
        let ended = self.visit(LightNode { tools_left: tools, open: CellBits::MAX, case: 0 });
        self.own_work += self.meter.work() - before;
        ended
    }

    /// Searches below the present board, at every angle that its tools stand for.
    fn visit(&mut self, node: LightNode) -> SearchResult {
        self.cursor.stop_if_answered()?;
        let mut diagnosis = self.spare_diagnoses.pop().unwrap_or_default();
        let wrong = self.examine(node, &mut diagnosis)?;

        // The traces hold only for the angles that treat their light as the traced angle did. Each tool is narrowed to
        // those, and its other angles are visited afterwards. A gate that has shone sent a ray along its own angle, so
        // no other angle is like it.
        let mut untried = Vec::new();
        for (index, tool) in self.trial.placed.iter_mut().enumerate().filter(|(_, tool)| tool.angles.len() > 1) {
            let tool_type = &self.problem.tool_types[tool.tool_type];
            let has_shone = tool.has_sent && tool_type.tool.kind.has_ports();
            let alike = if has_shone {
                DirSet::only(tool.angles.first())
            } else {
                tool_type.like_the_first(tool.angles, tool.met)
            };
            if alike != tool.angles {
                untried.push((index, tool.angles));
            }
            tool.angles = alike;
        }
        match wrong {
            None => self.cursor.report_win(&self.trial.placed)?,
            Some(wrong) if node.tools_left > 0 => {
                self.branch(LightNode { case: diagnosis.case, ..node }, &diagnosis, wrong)?
            }
            Some(_) => {}
        }
        self.spare_diagnoses.push(diagnosis);
        for (index, all) in untried.into_iter().rev() {
            self.trial.placed[index].angles = all.without(self.trial.placed[index].angles);
            self.visit(node)?;
            self.trial.placed[index].angles = all;
        }
        Ok(())
    }

    /// Traces the board. Returns none if it wins. Otherwise it returns the targets seen to be wrong, and leaves in
    /// `best` the failing case that gives the fewest branches. Any failing case would do, since a win must mend them
    /// all.
    fn examine(&mut self, node: LightNode, best: &mut Diagnosis) -> Result<Option<TargetBits>, Halt> {
        self.meter.traced += 1;
        self.trial.prepare();
        let (cases, mut wrong) = (self.problem.layout.case_count, None);
        for case in (node.case..cases).chain(0..node.case) {
            let outcome = self.trial.trace(case, &mut self.meter).ok_or(Halt::OutOfBudget)?;
            if outcome.passed {
                continue;
            } else if node.tools_left == 0 {
                return Ok(Some(0));
            }
            let Some(wrong) = &mut wrong else {
                best.read(&self.trial, case, outcome, &mut self.meter);
                wrong = Some(best.wrong);
                // For the last tool, tracing more cases would cost more than a better one could save.
                if node.tools_left == 1 {
                    break;
                }
                continue;
            };
            let mut other = self.spare_diagnoses.pop().unwrap_or_default();
            other.read(&self.trial, case, outcome, &mut self.meter);
            *wrong |= other.wrong;
            if self.branch_count(&other) < self.branch_count(best) {
                std::mem::swap(best, &mut other);
            }
            self.spare_diagnoses.push(other);
        }
        Ok(wrong)
    }

    /// About how many branches a diagnosis gives.
    fn branch_count(&self, diagnosis: &Diagnosis) -> usize {
        let tool_types = || self.problem.tool_types.iter().enumerate().filter(|&(index, _)| self.left[index] > 0);
        let at_crossing = |crossing: &Crossing| -> u32 {
            tool_types()
                .map(|(index, tool_type)| {
                    self.allowed(crossing.at, index, tool_type.angles_stopping(crossing.dir, crossing.offset)).len()
                })
                .sum()
        };
        let anywhere = tool_types().filter(|&(index, _)| self.goes_anywhere(diagnosis, index)).count();
        diagnosis.crossings.iter().map(at_crossing).sum::<u32>() as usize + anywhere * self.light.len() * 8
    }

    /// Whether this type of tool must be tried in every free cell, and not only on the light.
    fn goes_anywhere(&self, diagnosis: &Diagnosis, tool_type: usize) -> bool {
        diagnosis.remedy == Remedy::Anywhere
            || (diagnosis.remedy == Remedy::OnAnyLight && self.problem.tool_types[tool_type].shines_unfed)
    }

    fn slot(&self, at: Cell, tool_type: usize) -> usize {
        self.problem.layout.size.index(at) * self.left.len() + tool_type
    }

    fn allowed(&self, at: Cell, tool_type: usize, angles: DirSet) -> DirSet {
        angles.without(self.forbidden[self.slot(at, tool_type)])
    }
}
