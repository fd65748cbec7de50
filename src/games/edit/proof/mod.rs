//! What the solver works out about the open level while it is being edited.

pub mod ghosts;
pub mod job;
pub mod live;
pub mod repair;
pub mod report;
#[cfg(test)]
mod tests;
