//! Reasoning about levels: solving them, making them fair, rating them and generating them.

#[cfg(feature = "game")]
pub mod equal;
#[cfg(feature = "game")]
pub mod generate;
#[cfg(feature = "game")]
pub mod judge;
#[cfg(feature = "game")]
pub mod rate;
#[cfg(feature = "game")]
pub mod repair;
pub mod solve;
#[cfg(feature = "game")]
pub mod tabulate;
#[cfg(feature = "game")]
mod wide;
