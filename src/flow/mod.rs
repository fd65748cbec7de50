//! The game without its screens: which page is open, what is scored and saved there, and where each leads.

mod attempt;
mod bombe;
mod destination;
mod mode;
mod pages;
mod state;
#[cfg(test)]
mod tests;

pub use attempt::Attempt;
pub use bombe::{BombeCommand, BombeGame};
pub use destination::{Destination, Overlay};
pub use mode::Mode;
pub use pages::{Page, Pages, View};
pub use state::GameState;
