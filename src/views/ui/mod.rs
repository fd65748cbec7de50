//! The egui screens. They show state and emit moves; what lies under them is a [`Scene`](crate::views::render::Scene).

pub mod board;
mod controls;
mod diagnostics;
mod game;
pub mod input;
mod pictures;
mod screens;
pub mod style;
#[cfg(test)]
mod tests;

pub use diagnostics::{Comparison, Diagnostics};
pub use game::Game;
pub use pictures::job::Export;

use std::sync::Arc;

use crate::rules::trace::Reading;
use crate::views::render::Scene;

/// What fills the window.
pub trait Screen {
    /// Runs one frame of the UI, given the tracer's newest reading, and returns what to trace and draw under it.
    fn show(&mut self, ui: &mut egui::Ui, reading: Option<&Arc<Reading>>) -> Scene;

    fn window_title(&self) -> String;

    /// Whether something that it watches has changed, if it watches anything. A window at rest asks now and then.
    fn has_outside_news(&self) -> Option<bool> {
        None
    }

    /// Asked when the window is to close. A screen that says no has a question for the user first.
    fn may_close(&mut self) -> bool {
        true
    }
}
