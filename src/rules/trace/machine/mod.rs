//! Machines: boards that run in steps, keep their state from one to the next, and may hold chips.
//!
//! `unfolded` lists every use of every chip. `engine` is what a machine offers on the CPU and on the GPU alike, and
//! `compare` holds one against the other. The CPU's machine is `cpu`: it turns light into wires once with `wires`, and
//! runs its steps on the `netlist` of those.

mod compare;
mod cpu;
mod engine;
mod netlist;
mod unfolded;
mod wires;

#[cfg(any(web, test))]
pub use compare::SeenStep;
pub use compare::{StepDifference, step_both};
pub use cpu::CpuMachine;
pub use engine::{EngineError, Machine, MachineState, StepResult};
pub use netlist::{Feed, Netlist, Rule};
pub use unfolded::{Signal, Unfolded};
