//! The depth-first search for placements of exactly some number of tools.
//!
//! A board that fails says where one more tool must come. Each such placement is tried and then forbidden to its
//! later siblings, so that every set of placements is reached once and not in all its orders.

mod handover;
mod sifting;

use super::batch::Sieve;
use super::budget::Meter;
use super::kit::can_shine;
use super::needs::Needs;
use super::pool::{Halt, Share};
use super::problem::Problem;
use super::sight::{Cells, Targets};
use super::survey::{Crossing, Remedy, Survey};
use super::workbench::Workbench;
use crate::board::Cell;
use crate::optics::{DirSet, Kind};
use handover::Handover;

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
    bench: Workbench<'a>,
    meter: Meter<'a>,
    share: Share<'a>,
    handover: Option<Handover<'a>>,
    /// By kit.
    left: Vec<usize>,
    /// By cell and kit: the angles that an earlier sibling of some ancestor has covered.
    forbidden: Vec<DirSet>,
    undo: Vec<(usize, DirSet)>,
    spare_surveys: Vec<Survey>,
    /// By cell: the directions in which light crosses it, in the case that the last tool must mend.
    light: Vec<DirSet>,
    lit: Vec<Crossing>,
    /// Whether any branch was left for want of more tools. If none was, more would not help.
    pub was_cut_short: bool,
}

impl<'a> Search<'a> {
    pub fn new(problem: &'a Problem, meter: Meter<'a>, share: Share<'a>, sieve: Option<&'a dyn Sieve>) -> Self {
        let area = problem.layout.size.area();
        Self {
            problem,
            bench: Workbench::new(problem),
            meter,
            share,
            handover: sieve.map(Handover::to),
            left: problem.kits.iter().map(|kit| kit.count).collect(),
            forbidden: vec![DirSet::EMPTY; area * problem.kits.len()],
            undo: Vec::new(),
            spare_surveys: Vec::new(),
            light: vec![DirSet::EMPTY; area],
            lit: Vec::new(),
            was_cut_short: false,
        }
    }

    pub fn run(&mut self, tools: usize) -> Result<(), Halt> {
        self.was_cut_short = tools == 0;
        match self.visit(Node { budget: tools, open: Cells::MAX, case: 0 }) {
            Err(Halt::Spent) => Err(Halt::Spent),
            // What still waits comes before any win that ended the walk.
            ended => self.send_batch().and(ended),
        }
    }

    /// Searches below the present board, at every angle that its tools stand for.
    fn visit(&mut self, node: Node) -> Result<(), Halt> {
        self.share.carry_on()?;
        let mut survey = self.spare_surveys.pop().unwrap_or_default();
        let wrong = self.examine(node, &mut survey)?;

        // The traces hold only for the angles that treat their light as the traced angle did. The rest come after.
        let mut untried = Vec::new();
        for (index, tool) in self.bench.placed.iter_mut().enumerate().filter(|(_, tool)| tool.angles.len() > 1) {
            let kit = &self.problem.kits[tool.kit];
            let has_shone = tool.has_sent && kit.tool.kind.has_ports();
            let alike =
                if has_shone { DirSet::only(tool.angles.first()) } else { kit.like_the_first(tool.angles, tool.met) };
            untried.extend((alike != tool.angles).then_some((index, tool.angles)));
            tool.angles = alike;
        }
        match wrong {
            None => self.share.report_win(&self.bench.placed)?,
            Some(wrong) if node.budget > 0 => self.branch(Node { case: survey.case, ..node }, &survey, wrong)?,
            Some(_) => {}
        }
        self.spare_surveys.push(survey);
        for (index, all) in untried.into_iter().rev() {
            self.bench.placed[index].angles = all.without(self.bench.placed[index].angles);
            self.visit(node)?;
            self.bench.placed[index].angles = all;
        }
        Ok(())
    }

    /// Traces the board. Unless it wins, returns the targets seen to be wrong, and leaves in `best` the failing
    /// case that gives the fewest branches.
    fn examine(&mut self, node: Node, best: &mut Survey) -> Result<Option<Targets>, Halt> {
        self.meter.traced += 1;
        self.bench.prepare();
        let (cases, mut wrong) = (self.problem.layout.case_count, None);
        for case in (node.case..cases).chain(0..node.case) {
            let outcome = self.bench.trace(case, &mut self.meter).ok_or(Halt::Spent)?;
            if outcome.passed {
                continue;
            } else if node.budget == 0 {
                return Ok(Some(0));
            }
            let Some(wrong) = &mut wrong else {
                best.read(&self.bench, case, outcome, &mut self.meter);
                wrong = Some(best.wrong);
                if node.budget == 1 {
                    break;
                }
                continue;
            };
            let mut other = self.spare_surveys.pop().unwrap_or_default();
            other.read(&self.bench, case, outcome, &mut self.meter);
            *wrong |= other.wrong;
            if self.breadth(&other) < self.breadth(best) {
                std::mem::swap(best, &mut other);
            }
            self.spare_surveys.push(other);
        }
        Ok(wrong)
    }

    /// About how many branches a survey gives.
    fn breadth(&self, survey: &Survey) -> usize {
        let kits = || self.problem.kits.iter().enumerate().filter(|&(index, _)| self.left[index] > 0);
        let at_crossing = |crossing: &Crossing| -> u32 {
            kits()
                .map(|(index, kit)| self.allowed(crossing.at, index, kit.meeting(crossing.dir, crossing.offset)).len())
                .sum()
        };
        let anywhere = kits().filter(|&(index, _)| self.goes_anywhere(survey, index)).count();
        survey.crossings.iter().map(at_crossing).sum::<u32>() as usize + anywhere * self.light.len() * 8
    }

    fn goes_anywhere(&self, survey: &Survey, kit: usize) -> bool {
        survey.remedy == Remedy::Anywhere || (survey.remedy == Remedy::Change && self.problem.kits[kit].shines_unfed)
    }

    fn has_wanderer(&self, survey: &Survey) -> bool {
        (0..self.left.len()).any(|kit| self.left[kit] > 0 && self.goes_anywhere(survey, kit))
    }

    fn slot(&self, at: Cell, kit: usize) -> usize {
        self.problem.layout.size.index(at) * self.left.len() + kit
    }

    fn allowed(&self, at: Cell, kit: usize, angles: DirSet) -> DirSet {
        angles.without(self.forbidden[self.slot(at, kit)])
    }

    fn branch(&mut self, mut node: Node, survey: &Survey, wrong: Targets) -> Result<(), Halt> {
        let (problem, size) = (self.problem, self.problem.layout.size);
        let is_owed =
            |left: &[usize], kit: usize| problem.kits[kit].is_required && left[kit] == problem.kits[kit].count;
        let owed = (0..self.left.len()).filter(|&kit| is_owed(&self.left, kit)).count();
        let is_affordable = |left: &[usize], kit: usize| owed - usize::from(is_owed(left, kit)) < node.budget;
        // The bounds below would cost the host more than they would spare the sieve.
        if node.budget == 1 && self.handover.is_some() && self.hand_over(survey, is_affordable)? {
            return Ok(());
        }
        let needs =
            problem.sight.as_ref().map_or_else(Needs::default, |sight| Needs::new(&mut self.bench, sight, wrong));
        if needs.is_hopeless(node.open) {
            return Ok(());
        }
        let pairs_left: usize = (0..self.left.len())
            .filter(|&kit| problem.kits[kit].tool.kind == Kind::Portal)
            .map(|kit| self.left[kit])
            .sum();
        let further_pieces = node.budget - 1 + pairs_left.min(node.budget);
        let task = (node.budget == 1 && survey.mark_light(&self.bench, &mut self.light, &mut self.lit)).then(|| {
            let has_negating_gate = self.bench.has_negating_gate();
            LastTask { wrong, starved: if has_negating_gate { 0 } else { survey.starved }, has_negating_gate }
        });

        let on_light = survey.crossings.iter().map(|crossing| (crossing.at, Some(crossing)));
        let elsewhere = size.cells().take(if self.has_wanderer(survey) { usize::MAX } else { 0 }).map(|at| (at, None));
        let undone = self.undo.len();
        for (at, crossing) in on_light.chain(elsewhere) {
            if !self.meter.charge(1) {
                return Err(Halt::Spent);
            } else if !self.bench.is_free[size.index(at)] {
                continue;
            }
            let bit = problem.bit(at);
            if bit & !node.open != 0 {
                continue;
            }
            let (is_promising, mut is_closed) = (needs.can_be_met(bit, further_pieces, node.open), true);
            for (index, kit) in problem.kits.iter().enumerate() {
                if self.left[index] == 0 {
                    continue;
                }
                let wanted = match crossing {
                    Some(crossing) => kit.meeting(crossing.dir, crossing.offset),
                    None if self.goes_anywhere(survey, index) => kit.angles,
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
                is_closed &= self.forbidden[slot] == kit.angles;
            }
            if is_closed && problem.sight.as_ref().is_some_and(|sight| sight.is_exact) {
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
        let (kit, cell) = (&self.problem.kits[index], self.problem.layout.size.index(at));
        if !self.bench.has_room_for(if kit.tool.kind == Kind::Portal { 2 } else { 1 }) {
            return Ok(());
        }
        let is_exact = self.problem.sight.as_ref().filter(|sight| sight.is_exact);
        let below =
            Node { budget: node.budget - 1, open: node.open & !is_exact.map_or(0, |sight| sight.bit(cell)), ..node };
        self.left[index] -= 1;
        while !angles.is_empty() {
            let together = match task {
                None if kit.is_disc => angles,
                Some(_) if kit.is_disc && !kit.tool.kind.has_ports() => kit.like_the_first(angles, self.light[cell]),
                _ => DirSet::only(angles.first()),
            };
            angles = angles.without(together);
            self.bench.push(at, index, together, None);
            if kit.tool.kind == Kind::Portal {
                self.try_partners(below, task, index)?
            } else {
                self.descend(below, task, 1)?
            }
            self.bench.pop();
        }
        self.left[index] += 1;
        Ok(())
    }

    fn try_partners(&mut self, below: Node, task: Option<LastTask>, kit: usize) -> Result<(), Halt> {
        let (size, first_end) = (self.problem.layout.size, self.bench.placed.len() - 1);
        for at in size.cells() {
            if !self.meter.charge(4) {
                return Err(Halt::Spent);
            } else if self.bench.is_free[size.index(at)] {
                for angle in self.allowed(at, kit, self.problem.kits[kit].angles).iter() {
                    self.bench.push(at, kit, DirSet::only(angle), Some(first_end));
                    self.descend(below, task, 2)?;
                    self.bench.pop();
                }
            }
        }
        Ok(())
    }

    /// Goes on with the newest `pieces` of the bench in place, if that is this thread's work and could lead anywhere.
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
        let Some(sight) = &self.problem.sight else { return true };
        let newest = self.bench.placed.len() - pieces..self.bench.placed.len();
        let mut reached = 0;
        for index in newest.clone() {
            let tool = &self.bench.placed[index];
            let (kit, light) = (&self.problem.kits[tool.kit], self.light[tool.cell]);
            let sent = match kit.tool.kind.has_ports() {
                true if task.has_negating_gate || can_shine(kit.optic(tool.angles.first()), light) => tool.angles,
                true => DirSet::EMPTY,
                false => self.bench.onward(tool, light),
            };
            reached |= self.bench.targets_beyond(sight, tool.partner, sent);
        }
        if task.starved & !reached != 0 {
            return false;
        }
        // The rest may also be mended by the light that the tool takes away.
        for index in newest {
            reached |= self.bench.targets_beyond(sight, index, self.light[self.bench.placed[index].cell]);
        }
        task.wrong & !reached == 0
    }
}
