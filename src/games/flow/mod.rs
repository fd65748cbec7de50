//! The game without its screens: which page is open, what is scored and saved there, and where each leads.

mod address;
#[cfg(test)]
mod attempt_tests;
mod awaited;
pub mod backup;
#[cfg(test)]
mod backup_tests;
mod boards;
mod bombe;
mod chips;
#[cfg(test)]
mod day_tests;
mod days;
mod destination;
mod editor;
mod engine;
#[cfg(test)]
mod engine_tests;
mod errands;
mod hosted;
#[cfg(test)]
mod link_tests;
mod links;
mod mode;
mod open_build;
mod open_level;
mod pack_order;
#[cfg(test)]
mod pack_order_tests;
#[cfg(test)]
mod pack_tests;
mod pages;
mod replaced;
mod rescoring;
mod save_names;
mod saved_machine;
mod series;
mod shelf;
mod sitting;
mod state;
mod statistics;
#[cfg(test)]
mod statistics_tests;
mod streak;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod travel_tests;
mod win_news;
#[cfg(test)]
mod window_tests;
#[cfg(test)]
mod workshop_tests;

pub use boards::Solutions;
#[cfg(web)]
pub use bombe::ReviewJob;
pub use bombe::{BombeCommand, BombeGame};
pub use days::{FIRST_DAY, Standing};
pub use destination::{Destination, EditorSource, FilePurpose, Overlay};
pub use editor::EditorPage;
pub use engine::leads_to_the_engine;
pub use mode::Mode;
pub use open_build::OpenBuild;
pub use open_level::{Interruption, OpenLevel};
pub use pack_order::PackLock;
pub use pages::{Page, Pages, View};
pub use replaced::ReplacedSave;
pub use rescoring::Rescoring;
pub use series::Series;
pub use shelf::Shelved;
pub use state::GameState;
pub use statistics::PlayedLevel;
#[cfg(any(web, test))]
pub use win_news::WinNews;
