//! The benchmarks: what is timed, and on which boards.

#[cfg(desktop)]
mod boards;
mod compiled;
#[cfg(desktop)]
mod editing;
#[cfg(desktop)]
mod engine;
#[cfg(desktop)]
mod equality;
mod frames;
mod headless;
#[cfg(desktop)]
mod machines;
#[cfg(desktop)]
mod playing;
#[cfg(desktop)]
mod proofs;
#[cfg(desktop)]
mod readers;
#[cfg(desktop)]
mod searches;
#[cfg(desktop)]
mod soak;
mod timing;
#[cfg(desktop)]
mod traces;

#[cfg(desktop)]
pub use boards::own_boards;
#[cfg(desktop)]
pub use compiled::CompiledTimes;
pub use compiled::{self_driven_machines, time_compiled};
#[cfg(desktop)]
pub use editing::{slowest_edit_ms, slowest_live_proof_ms};
#[cfg(desktop)]
pub use engine::{engine_load_ms, slowest_drawn_beam_ms};
#[cfg(desktop)]
pub use equality::{EqualityRates, own_pairs, time_equality};
pub use frames::{FRAME_SIZES, FrameTimes, time_frames};
#[cfg(desktop)]
pub use machines::{MachineTimes, own_machines, time_machine};
#[cfg(desktop)]
pub use playing::{campaign_load_ms, slowest_deductions_ms, slowest_hint_ms};
#[cfg(desktop)]
pub use proofs::{ProofTimes, boards_to_prove, slowest_cancel_ms, time_proof};
#[cfg(desktop)]
pub use readers::{MOST_READING_MB, ReadingCost, costly_codes, reading_cost};
#[cfg(desktop)]
pub use searches::{SearchRate, search_rates};
#[cfg(desktop)]
pub use soak::soak;
#[cfg(desktop)]
pub use traces::{TraceTimes, time_traces};
