//! The benchmarks: what is timed, and on which boards.

pub mod boards;
mod proofs;
mod timing;
mod traces;

pub use boards::own_boards;
pub use proofs::{PROVEN_TIERS, ProofTimes, slowest_cancel_ms, time_proof};
pub use traces::{TraceTimes, time_traces};
