//! A build level in play: the Workshop's editor, held to the level's kit, with a judge beside it.
//!
//! `state` is the value itself, and follows each edit with a verdict. `showing` sets the machine to a row of the table or
//! to a run that fails, and knows what the outputs ought to be there. `joins` finds the outputs that have no beam yet.

mod joins;
mod showing;
mod state;
#[cfg(test)]
mod tests;

pub use showing::WrongOutput;
pub use state::{BuildCommand, Building, Standing};
