//! A build level on screen: the Workshop's canvas, between the level's kit and its task.
//!
//! Each entry uses only those above it in this list.
//!
//! - `requests` and `words`: what the panels ask for, and text in which names stand out.
//! - `kit`, `program`, `top_bar`, `help`, `table`, `lamps`, `scores` and `verdict`: one part of the screen each.
//! - `side`: the tabs beside the board, of which the first has the task, the verdict and the table.
//! - `screen`: one frame of all these, and the card that a win brings.

mod help;
mod kit;
mod lamps;
mod program;
mod requests;
mod scores;
mod screen;
mod side;
mod table;
mod top_bar;
mod verdict;
mod words;

pub use requests::{Leave, Surroundings};
pub use screen::BuildScreen;
