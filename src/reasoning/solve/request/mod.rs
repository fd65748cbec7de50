//! What a caller asks of the solver, what it gets back, and what the search may spend.

pub mod budget;
pub mod effort;
pub mod engine;
pub mod method;
pub mod query;
pub mod scope;
