//! The benchmarks: what is timed, and on which boards.

mod boards;
mod editing;
mod frames;
mod headless;
mod playing;
mod proofs;
mod readers;
mod searches;
mod soak;
mod timing;
mod traces;

pub use boards::own_boards;
pub use editing::{slowest_edit_ms, slowest_live_proof_ms};
pub use frames::{FRAME_SIZES, FrameTimes, time_frames};
pub use playing::{campaign_load_ms, slowest_deductions_ms, slowest_hint_ms};
pub use proofs::{PROVEN_TIERS, ProofTimes, slowest_cancel_ms, time_proof};
pub use readers::{MOST_READING_MB, ReadingCost, reading_costs};
pub use searches::{SearchRate, search_rates};
pub use soak::soak;
pub use traces::{TraceTimes, time_traces};
