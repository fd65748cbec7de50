//! Works out a circuit for thousands of inputs at once, each in its own bit of some vector words.
//!
//! Each of those bits is a *lane*. One AND of two words is then one gate for 64 lanes, and the processor's vector
//! instructions do several words at a time.

mod block;
mod evaluator;
mod program;

pub use block::{Block, LANE_BITS, LANES};
pub use evaluator::Evaluator;
pub use program::{Operation, Program};
