//! Questions about a level that are answered by searching it, or from the wins that a search has found.

pub mod fairness;
pub mod ideas;
