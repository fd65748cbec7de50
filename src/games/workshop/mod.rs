//! The Workshop: a machine that runs while it is being built.

pub mod run;

pub use run::{BeamInfo, Run, Side, TIMELINE_STEPS, Trouble};
