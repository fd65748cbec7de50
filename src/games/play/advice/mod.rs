//! Advice: the hint that shows a player what to do next from their present board.
//!
//! `search` finds a winning arrangement and picks one step toward it. `step` is that step as the player sees it.

mod search;
mod step;
#[cfg(test)]
mod tests;

pub use search::{PATIENCE, advise};
pub use step::Advice;
