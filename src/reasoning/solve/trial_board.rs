//! One thread's board: the tools placed so far, and a tracer that follows them.

use super::budget::BudgetMeter;
use super::problem::Problem;
use super::reachability::{Cells, Reach, Reachability, Targets};
use super::tool_type::onward;
use crate::rules::board::{Cell, MAX_PIECES};
use crate::rules::optics::{DirSet, Kind};
use crate::rules::trace::{CpuTracer, Element, Followed, Layout, Outcome};

/// Of more light than this no record is kept, and every free cell counts as lit.
const LONGEST_TRAIL: usize = 1 << 14;

/// A placed tool, or one end of a portal pair.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub at: Cell,
    /// The cell's index, and its bit in the [`Reachability`].
    pub cell: usize,
    pub bit: Cells,
    pub tool_type: usize,
    /// The angles that it stands for. It is traced at the first.
    pub angles: DirSet,
    /// Its partner's place among the placed, or its own.
    pub partner: usize,
    /// What the traces of the present node showed: the light that met it, and whether any left it.
    pub met: DirSet,
    pub has_sent: bool,
    /// Scratch for [`TrialBoard::targets_beyond`].
    sent: DirSet,
}

pub struct TrialBoard<'a> {
    pub problem: &'a Problem,
    pub layout: Layout,
    pub tracer: CpuTracer,
    pub placed: Vec<Placed>,
    pub is_free: Vec<bool>,
    /// What the last trace followed, in order. Incomplete if [`Self::is_flooded`].
    pub trail: Vec<Followed>,
    placed_bits: Cells,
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
            trail: Vec::new(),
            placed_bits: 0,
            pending: Vec::new(),
        }
    }

    /// Notes a tool. The tracer hears of it only when it is next needed, since most are dismissed before that.
    #[inline]
    pub fn push(&mut self, at: Cell, tool_type: usize, angles: DirSet, partner: Option<usize>) {
        let (cell, index) = (self.layout.size.index(at), self.placed.len());
        let bit = self.problem.bit(at);
        partner.into_iter().for_each(|partner| self.placed[partner].partner = index);
        let (partner, none) = (partner.unwrap_or(index), DirSet::EMPTY);
        self.placed.push(Placed { at, cell, bit, tool_type, angles, partner, met: none, has_sent: false, sent: none });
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
            (tool.met, tool.has_sent) = (DirSet::EMPTY, false);
            let optic = self.problem.tool_types[tool.tool_type].optic(tool.angles.first());
            let element = Element { at: tool.at, optic, partner: (first + tool.partner) as u32, named_by: 0 };
            self.tracer.put_tool(&mut self.layout, first + index, element);
        }
    }

    /// None if the meter ran out on the way.
    pub fn trace(&mut self, case: usize, meter: &mut BudgetMeter) -> Option<Outcome> {
        let Self { tracer, layout, placed, trail, .. } = self;
        let first = self.problem.layout.elements.len();
        trail.clear();
        let work = tracer.work_a_gain();
        let outcome = tracer.settle(layout, case, |followed| {
            if let Some(tool) = placed.get_mut((followed.from as usize).wrapping_sub(first)) {
                tool.has_sent = true;
            }
            if let Some(tool) = followed.hit.and_then(|hit| placed.get_mut((hit.element as usize).wrapping_sub(first)))
            {
                tool.met |= DirSet::only(followed.beam.dir);
            }
            if trail.len() < LONGEST_TRAIL {
                trail.push(followed);
            }
            meter.charge(work)
        });
        meter.charge(1 + first / 64).then_some(outcome)
    }

    pub fn has_room_for(&self, pieces: usize) -> bool {
        self.problem.layout.elements.len() + self.placed.len() + pieces <= MAX_PIECES
    }

    pub fn is_flooded(&self) -> bool {
        self.trail.len() == LONGEST_TRAIL
    }

    /// Whether taking light away could make light elsewhere.
    pub fn has_negating_gate(&self) -> bool {
        self.problem.has_negating_gate
            || self.placed.iter().any(|tool| self.problem.tool_types[tool.tool_type].tool.kind.negates())
    }

    /// The directions in which light that meets a placed tool in `dirs` may leave it, or its partner.
    #[inline]
    pub fn onward(&self, tool: &Placed, dirs: DirSet) -> DirSet {
        let tool_type = &self.problem.tool_types[tool.tool_type];
        if tool_type.tool.kind != Kind::Portal {
            return tool_type.onward(tool.angles, dirs);
        }
        dirs.gather(|dir| onward(tool_type.optic(tool.angles.first()), self.placed[tool.partner].angles.first(), dir))
    }

    /// The targets that light might reach if it left the placed tool `from` in `dirs`.
    #[inline]
    pub fn targets_beyond(&mut self, reachability: &Reachability, from: usize, dirs: DirSet) -> Targets {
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
                self.pending.extend((!fresh.is_empty()).then_some((sender, fresh)));
            }
        }
    }
}
