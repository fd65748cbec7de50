//! The board that one thread is trying: the tools placed so far, and the CPU tracer that judges them.

use crate::reasoning::solve::problem::Problem;
use crate::reasoning::solve::problem::reachability::{CellBits, Reach, Reachability, TargetBits};
use crate::reasoning::solve::problem::tool_type::onward;
use crate::reasoning::solve::request::budget::BudgetMeter;
use crate::rules::board::{Cell, MAX_PIECES};
use crate::rules::optics::{DirSet, Kind};
use crate::rules::trace::{CaseOutcome, CpuTracer, Element, Followed, Layout};

/// The log of a trace stops at so many rays. Light is then assumed to cross every free cell.
const LONGEST_LOG: usize = 1 << 14;

/// A placed tool, or one end of a portal pair.
#[derive(Clone, Copy, Debug)]
pub struct TrialTool {
    pub at: Cell,
    /// The cell's index on the board.
    pub cell: usize,
    pub bit: CellBits,
    pub tool_type: usize,
    /// The angles that it stands for, which no ray has told apart yet. It is traced at the first.
    pub angles: DirSet,
    /// For a portal, the index of its other end among the placed tools. For any other tool, its own index.
    pub partner: usize,
    /// The directions of the light that has met it in the traces of the present node.
    pub met: DirSet,
    /// Whether any light has left it in those traces.
    pub has_sent: bool,
    /// The directions that [`TrialBoard::targets_beyond`] has already followed from it.
    sent: DirSet,
}

pub struct TrialBoard<'a> {
    pub problem: &'a Problem,
    pub layout: Layout,
    pub tracer: CpuTracer,
    pub placed: Vec<TrialTool>,
    pub is_free: Vec<bool>,
    /// The rays that the last trace followed, in order, in all its rounds.
    pub log: Vec<Followed>,
    placed_bits: CellBits,
    /// The work list of [`Self::targets_beyond`]: a placed tool, and the directions in which light may leave it.
    pending: Vec<(usize, DirSet)>,
}

impl<'a> TrialBoard<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let mut tracer = CpuTracer::default();
        tracer.load(&problem.layout);
        let (layout, is_free) = (problem.layout.clone(), problem.is_free.clone());
        Self {
            problem,
            layout,
            tracer,
            placed: Vec::new(),
            is_free,
            log: Vec::new(),
            placed_bits: 0,
            pending: Vec::new(),
        }
    }

    /// Places a tool. The tracer is told only by [`Self::prepare`], since most tools are pruned before any trace.
    #[inline]
    pub fn push(&mut self, at: Cell, tool_type: usize, angles: DirSet, partner: Option<usize>) {
        let (cell, index) = (self.layout.size.index(at), self.placed.len());
        let bit = self.problem.bit(at);
        if let Some(partner) = partner {
            self.placed[partner].partner = index;
        }
        let (partner, none) = (partner.unwrap_or(index), DirSet::EMPTY);
        self.placed.push(TrialTool {
            at,
            cell,
            bit,
            tool_type,
            angles,
            partner,
            met: none,
            has_sent: false,
            sent: none,
        });
        self.placed_bits |= bit;
        self.is_free[cell] = false;
    }

    #[inline]
    pub fn pop(&mut self) {
        if let Some(tool) = self.placed.pop() {
            self.is_free[tool.cell] = true;
            self.placed_bits = self.placed.iter().fold(0, |bits, tool| bits | tool.bit);
        }
        if self.layout.elements.len() > self.problem.layout.elements.len() + self.placed.len() {
            self.tracer.pop_tool(&mut self.layout);
        }
    }

    /// Brings the layout up to date with the placed tools, and forgets what met them.
    pub fn prepare(&mut self) {
        let first = self.problem.layout.elements.len();
        for (index, tool) in self.placed.iter_mut().enumerate() {
            tool.met = DirSet::EMPTY;
            tool.has_sent = false;
            let optic = self.problem.tool_types[tool.tool_type].optic(tool.angles.first());
            let element = Element { at: tool.at, optic, partner: (first + tool.partner) as u32, named_by: 0 };
            self.tracer.put_tool(&mut self.layout, first + index, element);
        }
    }

    /// Traces one case, and logs its rays. None if the meter ran out on the way.
    pub fn trace(&mut self, case: usize, meter: &mut BudgetMeter) -> Option<CaseOutcome> {
        let Self { tracer, layout, placed, log, .. } = self;
        let first = self.problem.layout.elements.len();
        log.clear();
        let work = tracer.work_per_gain();
        let outcome = tracer.settle(layout, case, |followed| {
            if let Some(tool) = placed.get_mut((followed.from as usize).wrapping_sub(first)) {
                tool.has_sent = true;
            }
            if let Some(tool) = followed.hit.and_then(|hit| placed.get_mut((hit.element as usize).wrapping_sub(first)))
            {
                tool.met |= DirSet::only(followed.beam.dir);
            }
            if log.len() < LONGEST_LOG {
                log.push(followed);
            }
            meter.charge(work)
        });
        if meter.charge(1 + first / 64) { Some(outcome) } else { None }
    }

    pub fn has_room_for(&self, pieces: usize) -> bool {
        self.problem.layout.elements.len() + self.placed.len() + pieces <= MAX_PIECES
    }

    pub fn is_log_incomplete(&self) -> bool {
        self.log.len() == LONGEST_LOG
    }

    /// Whether taking light away could make light elsewhere.
    pub fn has_negating_gate(&self) -> bool {
        self.problem.has_negating_gate
            || self.placed.iter().any(|tool| self.problem.tool_types[tool.tool_type].tool.kind.negates())
    }

    /// The directions in which light that meets a placed tool in `dirs` may leave it, or its partner.
    #[inline]
    pub fn onward(&self, tool: &TrialTool, dirs: DirSet) -> DirSet {
        let tool_type = &self.problem.tool_types[tool.tool_type];
        if tool_type.tool.kind != Kind::Portal {
            return tool_type.onward(tool.angles, dirs);
        }
        dirs.gather(|dir| onward(tool_type.optic(tool.angles.first()), self.placed[tool.partner].angles.first(), dir))
    }

    /// The targets that light might reach, through fixed pieces and placed tools, if it left the placed tool `from` in
    /// `dirs`. Like [`Reachability`], it may name too many, and never too few.
    #[inline]
    pub fn targets_beyond(&mut self, reachability: &Reachability, from: usize, dirs: DirSet) -> TargetBits {
        self.placed.iter_mut().for_each(|tool| tool.sent = DirSet::EMPTY);
        self.placed[from].sent = dirs;
        let (mut targets, mut next) = (0, Some((from, dirs)));
        while let Some((sender, outs)) = next {
            for dir in outs.iter() {
                let reach = reachability.reach(self.placed[sender].cell, dir);
                targets |= reach.targets;
                if reach.cells & self.placed_bits != 0 {
                    self.pass_on(reach);
                }
            }
            next = self.pending.pop();
        }
        targets
    }

    /// Queues what the placed tools within `reach` might send, and have not yet.
    fn pass_on(&mut self, reach: &Reach) {
        for index in 0..self.placed.len() {
            let tool = &self.placed[index];
            if reach.cells & tool.bit != 0 {
                let (sender, outs) = (tool.partner, self.onward(tool, reach.dirs));
                let fresh = outs.without(self.placed[sender].sent);
                self.placed[sender].sent |= fresh;
                if !fresh.is_empty() {
                    self.pending.push((sender, fresh));
                }
            }
        }
    }
}
