//! Pictures to show to others: a puzzle that spoils nothing, a pack's cover, and a looping animation.
//!
//! - `caption`: the pane of words at the left of each.
//! - `script`: what the board looks like in each frame, with no device.
//! - `poster` and `cover`: the drawing.
//! - `job`: any of these as a file, in the background.

mod caption;
mod cover;
pub mod job;
mod poster;
mod script;
