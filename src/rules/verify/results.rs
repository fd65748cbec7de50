//! What any tracer must say about a board. A foreign tracer is compared on this and no more.

use crate::rules::board::Cell;
use crate::rules::trace::{CpuTracer, Layout, Light, Ray, Status};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceResult {
    pub won: bool,
    pub cases: Vec<CaseResult>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaseResult {
    pub status: Status,
    pub rounds: u32,
    /// The cells of the lit targets, sorted.
    pub lit: Vec<Cell>,
    /// The rays of the last round, sorted.
    pub rays: Vec<Ray>,
}

impl TraceResult {
    pub fn on_cpu(tracer: &mut CpuTracer, layout: &Layout) -> Self {
        let mut result = Self { won: layout.has_target(), cases: Vec::new() };
        for case in 0..layout.case_count {
            let mut light = tracer.light(layout, case);
            result.won &= light.outcome.passed;
            result.cases.push(CaseResult::take_from(layout, &mut light));
        }
        result
    }

    pub fn verdict_and_cases(&self) -> (bool, Vec<&CaseResult>) {
        (self.won, self.cases.iter().collect())
    }
}

impl CaseResult {
    /// The targets and the rays may come in any order.
    pub fn new(status: Status, rounds: u32, mut lit: Vec<Cell>, mut rays: Vec<Ray>) -> Self {
        lit.sort_unstable();
        lit.dedup();
        rays.sort_unstable();
        Self { status, rounds, lit, rays }
    }

    /// The rays may be millions, so they are moved out of `light`.
    pub fn take_from(layout: &Layout, light: &mut Light) -> Self {
        let rays = std::mem::take(&mut light.rays);
        Self { status: light.outcome.status, rounds: light.outcome.rounds, lit: light.lit(layout), rays }
    }
}
