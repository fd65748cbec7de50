//! The CPU tracer and the CPU's machine, what a trace yields, and the comparison of two traces.
//!
//! A board is first made into a [`Layout`]. `grid` and `bands` find what each ray hits, `flood` spreads the light of
//! one round, and `cpu` runs the rounds, with `wiring` as a short cut. `machine` runs boards in steps, and is the only
//! part that looks inside chips. `docs/cpu-tracer.md` explains the methods with examples.

pub mod bands;
mod cases;
mod compare;
mod cpu;
mod element;
mod explain;
mod flood;
mod grid;
mod layout;
mod light;
mod machine;
mod settle;
mod status;
mod step_table;
mod terminal;
#[cfg(test)]
pub mod tests;
mod wiring;

pub use compare::{Difference, first_difference, first_differing_rays};
pub use cpu::CpuTracer;
pub use element::{Element, Glow};
pub use explain::Complaint;
pub use flood::Followed;
pub use grid::{Grid, walk};
pub use layout::{Layout, Plan, Revision};
pub use light::{Light, Ray, Reading};
#[cfg(any(web, test))]
pub use machine::SeenStep;
pub use machine::{
    CpuMachine, EngineError, Feed, Machine, MachineState, Netlist, Rule, Signal, StepDifference, StepResult, Unfolded,
    step_both,
};
pub use settle::GateState;
pub use status::{CaseOutcome, Limits, Status, Verdict};
pub use step_table::{TableFault, TableVerdict, judge_steps, judge_steps_on, picture_of_step};
pub use terminal::Terminal;
pub use wiring::MAX_RAYS_PER_WIRE;
