//! The benchmarks: what is timed, and on which boards.

pub mod boards;
mod timing;
mod traces;

pub use boards::own_boards;
pub use traces::{TraceTimes, time_traces};
