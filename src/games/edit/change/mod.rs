//! Changes to a level, as pure functions, and the session that remembers them.
//!
//! `edit` takes a level apart into `parts`, changes those with the help of `arrange`, `clipboard`, `rerouting` and
//! `word`, and has `mend` put them together again. `inside` does the same within a chip, and `task` adds what a
//! build level demands.

pub mod arrange;
#[cfg(test)]
pub mod chip_tests;
pub mod clipboard;
pub mod edit;
pub mod inside;
pub mod mend;
pub mod parts;
pub mod program;
pub mod rerouting;
pub mod session;
pub mod task;
#[cfg(test)]
mod tests;
pub mod truth_table;
pub mod undo;
pub mod word;
