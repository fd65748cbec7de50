//! The depth-first search for placements of exactly some number of tools.
//!
//! A board that fails says where one more tool must come. Each such placement is tried and then forbidden to its
//! later siblings, so that every set of placements is reached once and not in all its orders.

mod sieve_queue;
mod sifting;

use super::batch::Sieve;
use super::budget::BudgetMeter;
use super::needs::TargetNeeds;
use super::pool::{Halt, ThreadShare};
use super::problem::Problem;
use super::reachability::{Cells, Targets};
use super::survey::{Crossing, FailureSurvey, Remedy};
use super::tool_type::can_shine;
use super::trial_board::TrialBoard;
use crate::rules::board::Cell;
use crate::rules::optics::{Dir, DirSet, Kind};
use sieve_queue::SieveQueue;

/// What one board's branches have in common.
#[derive(Clone, Copy)]
struct Node {
    /// The tools still to place.
    budget: usize,
    /// The cells in which something may still be placed.
    open: Cells,
    /// The case to try first: the last one seen to fail.
    case: usize,
}

/// What the last tool has to put right in the failing case.
#[derive(Clone, Copy)]
struct LastTask {
    wrong: Targets,
    /// The wrong targets that only light from the tool itself can help.
    starved: Targets,
    has_negating_gate: bool,
}

pub struct Search<'a> {
    problem: &'a Problem,
    trial: TrialBoard<'a>,
    pub meter: BudgetMeter<'a>,
    pub share: ThreadShare<'a>,
    sieve_queue: Option<SieveQueue<'a>>,
    /// By tool type.
    left: Vec<usize>,
    /// By cell and tool type: the angles that an earlier sibling of some ancestor has covered.
    forbidden: Vec<DirSet>,
    undo: Vec<(usize, DirSet)>,
    spare_surveys: Vec<FailureSurvey>,
    /// By cell: the directions in which light crosses it, in the case that the last tool must mend.
    light: Vec<DirSet>,
    lit: Vec<Crossing>,
    /// Whether any branch was left for want of more tools. If none was, more would not help.
    pub was_cut_short: bool,
    /// The part of the meter's work that this search has done itself. A search by routes charges the same meter.
    pub own_work: usize,
}

impl<'a> Search<'a> {
    pub fn new(
        problem: &'a Problem,
        meter: BudgetMeter<'a>,
        share: ThreadShare<'a>,
        sieve: Option<&'a dyn Sieve>,
    ) -> Self {
        let area = problem.layout.size.area();
        Self {
            problem,
            trial: TrialBoard::new(problem),
            meter,
            share,
            sieve_queue: sieve.map(SieveQueue::to),
            left: problem.tool_types.iter().map(|tool_type| tool_type.count).collect(),
            forbidden: vec![DirSet::EMPTY; area * problem.tool_types.len()],
            undo: Vec::new(),
            spare_surveys: Vec::new(),
            light: vec![DirSet::EMPTY; area],
            lit: Vec::new(),
            was_cut_short: false,
            own_work: 0,
        }
    }

    pub fn run(&mut self, tools: usize) -> Result<(), Halt> {
        match self.complete(tools) {
            Err(Halt::Spent) => Err(Halt::Spent),
            // What still waits comes before any win that ended the walk.
            ended => self.send_batch().and(ended),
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

    /// Searches for up to `tools` more, beside those that were put.
    pub fn complete(&mut self, tools: usize) -> Result<(), Halt> {
        self.was_cut_short |= tools == 0;
        let before = self.meter.work();
        let ended = self.visit(Node { budget: tools, open: Cells::MAX, case: 0 });
        self.own_work += self.meter.work() - before;
        ended
    }

    /// Searches below the present board, at every angle that its tools stand for.
    fn visit(&mut self, node: Node) -> Result<(), Halt> {
        self.share.carry_on()?;
        let mut survey = self.spare_surveys.pop().unwrap_or_default();
        let wrong = self.examine(node, &mut survey)?;

        // The traces hold only for the angles that treat their light as the traced angle did. The rest come after.
        let mut untried = Vec::new();
        for (index, tool) in self.trial.placed.iter_mut().enumerate().filter(|(_, tool)| tool.angles.len() > 1) {
            let tool_type = &self.problem.tool_types[tool.tool_type];
            let has_shone = tool.has_sent && tool_type.tool.kind.has_ports();
            let alike = if has_shone {
                DirSet::only(tool.angles.first())
            } else {
                tool_type.like_the_first(tool.angles, tool.met)
            };
            untried.extend((alike != tool.angles).then_some((index, tool.angles)));
            tool.angles = alike;
        }
        match wrong {
            None => self.share.report_win(&self.trial.placed)?,
            Some(wrong) if node.budget > 0 => self.branch(Node { case: survey.case, ..node }, &survey, wrong)?,
            Some(_) => {}
        }
        self.spare_surveys.push(survey);
        for (index, all) in untried.into_iter().rev() {
            self.trial.placed[index].angles = all.without(self.trial.placed[index].angles);
            self.visit(node)?;
            self.trial.placed[index].angles = all;
        }
        Ok(())
    }

    /// Traces the board. Unless it wins, returns the targets seen to be wrong, and leaves in `best` the failing
    /// case that gives the fewest branches.
    fn examine(&mut self, node: Node, best: &mut FailureSurvey) -> Result<Option<Targets>, Halt> {
        self.meter.traced += 1;
        self.trial.prepare();
        let (cases, mut wrong) = (self.problem.layout.case_count, None);
        for case in (node.case..cases).chain(0..node.case) {
            let outcome = self.trial.trace(case, &mut self.meter).ok_or(Halt::Spent)?;
            if outcome.passed {
                continue;
            } else if node.budget == 0 {
                return Ok(Some(0));
            }
            let Some(wrong) = &mut wrong else {
                best.read(&self.trial, case, outcome, &mut self.meter);
                wrong = Some(best.wrong);
                if node.budget == 1 {
                    break;
                }
                continue;
            };
            let mut other = self.spare_surveys.pop().unwrap_or_default();
            other.read(&self.trial, case, outcome, &mut self.meter);
            *wrong |= other.wrong;
            if self.breadth(&other) < self.breadth(best) {
                std::mem::swap(best, &mut other);
            }
            self.spare_surveys.push(other);
        }
        Ok(wrong)
    }

    /// About how many branches a survey gives.
    fn breadth(&self, survey: &FailureSurvey) -> usize {
        let tool_types = || self.problem.tool_types.iter().enumerate().filter(|&(index, _)| self.left[index] > 0);
        let at_crossing = |crossing: &Crossing| -> u32 {
            tool_types()
                .map(|(index, tool_type)| {
                    self.allowed(crossing.at, index, tool_type.meeting(crossing.dir, crossing.offset)).len()
                })
                .sum()
        };
        let anywhere = tool_types().filter(|&(index, _)| self.goes_anywhere(survey, index)).count();
        survey.crossings.iter().map(at_crossing).sum::<u32>() as usize + anywhere * self.light.len() * 8
    }

    fn goes_anywhere(&self, survey: &FailureSurvey, tool_type: usize) -> bool {
        survey.remedy == Remedy::Anywhere
            || (survey.remedy == Remedy::Change && self.problem.tool_types[tool_type].shines_unfed)
    }

    fn has_tool_for_anywhere(&self, survey: &FailureSurvey) -> bool {
        (0..self.left.len()).any(|tool_type| self.left[tool_type] > 0 && self.goes_anywhere(survey, tool_type))
    }

    fn slot(&self, at: Cell, tool_type: usize) -> usize {
        self.problem.layout.size.index(at) * self.left.len() + tool_type
    }

    fn allowed(&self, at: Cell, tool_type: usize, angles: DirSet) -> DirSet {
        angles.without(self.forbidden[self.slot(at, tool_type)])
    }

    fn branch(&mut self, mut node: Node, survey: &FailureSurvey, wrong: Targets) -> Result<(), Halt> {
        let (problem, size) = (self.problem, self.problem.layout.size);
        let is_owed = |left: &[usize], tool_type: usize| {
            problem.tool_types[tool_type].is_required && left[tool_type] == problem.tool_types[tool_type].count
        };
        let owed = (0..self.left.len()).filter(|&tool_type| is_owed(&self.left, tool_type)).count();
        let is_affordable =
            |left: &[usize], tool_type: usize| owed - usize::from(is_owed(left, tool_type)) < node.budget;
        // The bounds below would cost the host more than they would spare the sieve.
        if node.budget == 1 && self.sieve_queue.is_some() && self.queue_for_the_sieve(survey, is_affordable)? {
            return Ok(());
        }
        let needs = problem
            .reachability
            .as_ref()
            .map_or_else(TargetNeeds::default, |reachability| TargetNeeds::new(&mut self.trial, reachability, wrong));
        if needs.is_hopeless(node.open) {
            return Ok(());
        }
        let pairs_left: usize = (0..self.left.len())
            .filter(|&tool_type| problem.tool_types[tool_type].tool.kind == Kind::Portal)
            .map(|tool_type| self.left[tool_type])
            .sum();
        let further_pieces = node.budget - 1 + pairs_left.min(node.budget);
        let task = (node.budget == 1 && survey.mark_light(&self.trial, &mut self.light, &mut self.lit)).then(|| {
            let has_negating_gate = self.trial.has_negating_gate();
            LastTask { wrong, starved: if has_negating_gate { 0 } else { survey.starved }, has_negating_gate }
        });

        let on_light = survey.crossings.iter().map(|crossing| (crossing.at, Some(crossing)));
        let elsewhere =
            size.cells().take(if self.has_tool_for_anywhere(survey) { usize::MAX } else { 0 }).map(|at| (at, None));
        let undone = self.undo.len();
        for (at, crossing) in on_light.chain(elsewhere) {
            if !self.meter.charge(1) {
                return Err(Halt::Spent);
            } else if !self.trial.is_free[size.index(at)] {
                continue;
            }
            let bit = problem.bit(at);
            if bit & !node.open != 0 {
                continue;
            }
            let (is_promising, mut is_closed) = (needs.can_be_met(bit, further_pieces, node.open), true);
            for (index, tool_type) in problem.tool_types.iter().enumerate() {
                if self.left[index] == 0 {
                    continue;
                }
                let wanted = match crossing {
                    Some(crossing) => tool_type.meeting(crossing.dir, crossing.offset),
                    None if self.goes_anywhere(survey, index) => tool_type.angles,
                    None => DirSet::EMPTY,
                };
                let (slot, angles) = (self.slot(at, index), self.allowed(at, index, wanted));
                if !angles.is_empty() {
                    let is_affordable = is_affordable(&self.left, index);
                    self.was_cut_short |= node.budget == 1 || !is_promising || !is_affordable;
                    if is_promising && is_affordable {
                        self.try_tool(node, task, at, index, angles)?;
                    }
                    self.undo.push((slot, self.forbidden[slot]));
                    self.forbidden[slot] |= angles;
                }
                is_closed &= self.forbidden[slot] == tool_type.angles;
            }
            if is_closed && problem.reachability.as_ref().is_some_and(|reachability| reachability.is_exact) {
                node.open &= !bit;
            }
        }
        for (slot, before) in self.undo.drain(undone..).rev() {
            self.forbidden[slot] = before;
        }
        Ok(())
    }

    fn try_tool(
        &mut self,
        node: Node,
        task: Option<LastTask>,
        at: Cell,
        index: usize,
        mut angles: DirSet,
    ) -> Result<(), Halt> {
        let (tool_type, cell) = (&self.problem.tool_types[index], self.problem.layout.size.index(at));
        if !self.trial.has_room_for(if tool_type.tool.kind == Kind::Portal { 2 } else { 1 }) {
            return Ok(());
        }
        let is_exact = self.problem.reachability.as_ref().filter(|reachability| reachability.is_exact);
        let below = Node {
            budget: node.budget - 1,
            open: node.open & !is_exact.map_or(0, |reachability| reachability.bit(cell)),
            ..node
        };
        self.left[index] -= 1;
        while !angles.is_empty() {
            let together = match task {
                None if tool_type.is_disc => angles,
                Some(_) if tool_type.is_disc && !tool_type.tool.kind.has_ports() => {
                    tool_type.like_the_first(angles, self.light[cell])
                }
                _ => DirSet::only(angles.first()),
            };
            angles = angles.without(together);
            self.trial.push(at, index, together, None);
            if tool_type.tool.kind == Kind::Portal {
                self.try_partners(below, task, index)?
            } else {
                self.descend(below, task, 1)?
            }
            self.trial.pop();
        }
        self.left[index] += 1;
        Ok(())
    }

    fn try_partners(&mut self, below: Node, task: Option<LastTask>, tool_type: usize) -> Result<(), Halt> {
        let (size, first_end) = (self.problem.layout.size, self.trial.placed.len() - 1);
        for at in size.cells() {
            if !self.meter.charge(4) {
                return Err(Halt::Spent);
            } else if self.trial.is_free[size.index(at)] {
                for angle in self.allowed(at, tool_type, self.problem.tool_types[tool_type].angles).iter() {
                    self.trial.push(at, tool_type, DirSet::only(angle), Some(first_end));
                    self.descend(below, task, 2)?;
                    self.trial.pop();
                }
            }
        }
        Ok(())
    }

    /// Goes on with the newest `pieces` of the trial board in place, if that is this thread's work and could lead anywhere.
    #[inline]
    fn descend(&mut self, below: Node, task: Option<LastTask>, pieces: usize) -> Result<(), Halt> {
        if task.is_none_or(|task| self.could_mend(task, pieces)) && self.share.claims(below.budget) {
            self.visit(below)?;
        }
        Ok(())
    }

    /// Whether the last tool, which is the newest `pieces`, has a way to every wrong target.
    #[inline]
    fn could_mend(&mut self, task: LastTask, pieces: usize) -> bool {
        let Some(reachability) = &self.problem.reachability else { return true };
        let newest = self.trial.placed.len() - pieces..self.trial.placed.len();
        let mut reached = 0;
        for index in newest.clone() {
            let tool = &self.trial.placed[index];
            let (tool_type, light) = (&self.problem.tool_types[tool.tool_type], self.light[tool.cell]);
            let sent = match tool_type.tool.kind.has_ports() {
                true if task.has_negating_gate || can_shine(tool_type.optic(tool.angles.first()), light) => tool.angles,
                true => DirSet::EMPTY,
                false => self.trial.onward(tool, light),
            };
            reached |= self.trial.targets_beyond(reachability, tool.partner, sent);
        }
        if task.starved & !reached != 0 {
            return false;
        }
        // The rest may also be mended by the light that the tool takes away.
        for index in newest {
            reached |= self.trial.targets_beyond(reachability, index, self.light[self.trial.placed[index].cell]);
        }
        task.wrong & !reached == 0
    }
}
