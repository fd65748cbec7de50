//! The editor's whole state as one value.
//!
//! `state` says what it holds, `command` what can be asked of it, and `apply` carries that out, with `apply_to_files`
//! for the document, `workshop` for the running machine and `library` for chips. `preview` works out the board to draw.
//! Nothing here knows of a window, so any screen can be put on top of it.

pub mod apply;
pub mod apply_to_files;
pub mod beams;
pub mod brush;
pub mod command;
pub mod library;
pub mod preview;
pub mod state;
#[cfg(test)]
mod tests;
pub mod workshop;
#[cfg(test)]
mod workshop_tests;
