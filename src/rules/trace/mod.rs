//! The CPU tracer, what a trace yields, and the comparison of two traces.

pub mod bands;
mod compare;
mod cpu;
mod explain;
mod grid;
mod layout;
mod light;
mod settle;
#[cfg(test)]
pub mod tests;
mod wiring;

pub use compare::{Difference, first_difference};
pub use cpu::{CpuTracer, Followed};
pub use explain::Complaint;
pub use grid::walk;
pub use layout::{Element, Layout, Limits};
pub use light::{Glow, Light, Outcome, Ray, Reading, Status, Verdict};
pub use settle::{Latch, Settling};
pub use wiring::MOST_RAYS_A_WIRE;
