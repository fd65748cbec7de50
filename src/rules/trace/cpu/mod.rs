//! The CPU tracer: it settles the cases of a layout, and holds the light of the last. `rounds.rs` does the settling.

mod passage;
mod rounds;

use std::sync::Arc;

use super::flood::Flood;
use super::wiring::Wiring;
use super::{
    CaseOutcome, CpuMachine, Element, GateState, Glow, Layout, Light, Ray, Reading, Status, Verdict, judge_steps,
};
use crate::rules::board::Board;
use crate::rules::optics::Kind;

/// It keeps its memory from one trace to the next, but no result depends on an earlier one.
#[derive(Default)]
pub struct CpuTracer {
    flood: Flood,
    /// The indices of the elements that can emit: the suns, and all that have ports.
    sources: Vec<u32>,
    /// The indices of the glyphs and crystals.
    targets: Vec<u32>,
    /// There is one state for each element, though only those with ports use theirs.
    gates: Vec<GateState>,
    glows: Vec<Glow>,
    wiring: Wiring,
    /// What settles the loaded layout if that has chips. It is made for the first case, and serves the others too.
    machine: Option<Box<CpuMachine>>,
}

impl CpuTracer {
    /// Settles every case.
    pub fn verdict(&mut self, layout: &Layout) -> Verdict {
        self.verdict_ending_on(layout, layout.case_count - 1)
    }

    /// Whether the board meets its table of steps if it has one, and otherwise passes its cases.
    pub fn wins(&mut self, board: &Board) -> bool {
        if board.steps.is_empty() { self.verdict(&Layout::new(board)).won } else { judge_steps(board).is_met() }
    }

    /// Settles every case, and keeps the light of `case` for [`Self::rays`].
    pub fn reading(&mut self, layout: &Arc<Layout>, case: usize) -> Reading {
        let verdict = self.verdict_ending_on(layout, case);
        Reading::new(layout.clone(), case, verdict, self.glows.clone())
    }

    /// The whole light of one case.
    pub fn light(&mut self, layout: &Layout, case: usize) -> Light {
        self.load_with_wires(layout);
        let outcome = self.settle_unwatched(layout, case);
        Light::new(outcome, self.glows.clone(), self.rays(layout))
    }

    /// The sorted rays of the case that was settled last.
    pub fn rays(&self, layout: &Layout) -> Vec<Ray> {
        self.flood.sorted_rays(layout)
    }

    fn verdict_ending_on(&mut self, layout: &Layout, last: usize) -> Verdict {
        self.load_with_wires(layout);
        let unsettled = CaseOutcome { status: Status::Unstable, rounds: 0, ray_count: 0, passed: false };
        let mut cases = vec![unsettled; layout.case_count];
        for (case, alike) in layout.turns_ending_on(last) {
            cases[case] = match alike {
                Some(alike) => cases[alike],
                None => self.settle_unwatched(layout, case),
            };
        }
        Verdict { won: cases.iter().all(|case| case.passed) && layout.has_target(), cases }
    }

    /// Gets ready to [`Self::settle`] the cases of `layout`.
    pub fn load(&mut self, layout: &Layout) {
        self.flood.load(layout);
        self.sources.clear();
        self.sources.extend(layout.indices_of(Kind::is_source));
        self.targets.clear();
        self.targets.extend(layout.indices_of(Kind::is_target));
        self.machine = None;
    }

    /// Adds a tool to the end of the loaded layout, for much less than loading it again. One that is there already
    /// may be given a new angle or partner.
    #[inline]
    pub fn put_tool(&mut self, layout: &mut Layout, index: usize, tool: Element) {
        self.forget_machine();
        if let Some(known) = layout.elements.get_mut(index) {
            *known = tool;
            self.flood.grid.set(index as u32, &tool);
            return;
        }
        debug_assert_eq!(index, layout.elements.len());
        layout.elements.push(tool);
        self.flood.add_element(index, &tool);
        if tool.optic.kind.is_source() {
            self.sources.push(index as u32);
        }
    }

    /// Takes back the tool that was added last.
    pub fn pop_tool(&mut self, layout: &mut Layout) {
        self.forget_machine();
        if let Some(tool) = layout.elements.pop() {
            self.flood.grid.clear(tool.at);
            if tool.optic.kind.is_source() {
                self.sources.pop();
            }
        }
    }

    /// The machine has the wires of the layout as it was. Testing first spares the solver a call to drop nothing.
    #[inline]
    fn forget_machine(&mut self) {
        if self.machine.is_some() {
            self.machine = None;
        }
    }

    /// The targets of the case that was settled last, each with its index among the elements.
    pub fn target_glows(&self) -> impl Iterator<Item = (usize, Glow)> + '_ {
        self.targets.iter().map(|&target| (target as usize, self.glows[target as usize]))
    }

    /// Each element of the loaded layout, with its glow in the case that was settled last.
    pub fn elements<'a>(&'a self, layout: &'a Layout) -> impl Iterator<Item = (&'a Element, Glow)> + Clone {
        layout.elements.iter().zip(self.glows.iter().copied())
    }

    /// The element that each ray leaves, in the case that was settled last.
    pub fn senders(&self) -> impl Iterator<Item = usize> + '_ {
        self.flood.senders()
    }

    /// How many gains were followed in the case that was settled last.
    #[cfg(test)]
    pub fn gains_followed(&self) -> u32 {
        self.flood.gains_followed
    }

    /// What following one gain may cost, in rays: a round can pass with one gain, and visits every source.
    pub fn work_per_gain(&self) -> usize {
        1 + self.sources.len() / 64
    }
}
