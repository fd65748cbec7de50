//! The egui screens. They show state and emit moves; what lies under them is a [`Scene`](crate::render::Scene).

mod board_view;
mod camera;
mod diagnostics;
mod game;
mod guide;
mod lettering;
mod play;
mod portrait;
mod signs;
mod stage;
#[cfg(test)]
mod tests;
pub mod theme;
mod widgets;

pub use diagnostics::{Comparison, Diagnostics};
pub use game::Game;
pub use portrait::portrait;
