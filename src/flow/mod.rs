//! The game without its screens: which page is open, what is scored and saved there, and where each leads.

mod address;
mod attempt;
mod awaited;
mod boards;
mod bombe;
mod destination;
mod errands;
mod mode;
#[cfg(test)]
mod pack_tests;
mod pages;
mod series;
mod shelf;
mod state;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod travel_tests;

pub use address::share;
pub use attempt::Attempt;
pub use boards::Solutions;
#[cfg(web)]
pub use bombe::ReviewJob;
pub use bombe::{BombeCommand, BombeGame};
pub use destination::{Destination, Draft, FileErrand, Overlay};
pub use mode::Mode;
pub use pages::{Page, Pages, View};
pub use series::Series;
pub use shelf::Shelved;
pub use state::GameState;
