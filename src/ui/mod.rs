//! The egui screens. They show state and emit moves; what lies under them is a [`Scene`](crate::render::Scene).

mod backdrop;
mod board_view;
mod bombe;
mod bubble;
mod camera;
mod diagnostics;
mod editor;
mod focus;
mod game;
pub mod keys;
mod knob;
mod lettering;
mod level_picture;
mod menu;
pub mod motion;
mod names;
mod picker;
mod play;
pub mod posture;
mod right_to_left;
mod signs;
mod status;
mod system_fonts;
#[cfg(test)]
mod tests;
pub mod theme;
mod thumbnail;
pub mod touch;
mod traced_board;
mod wheel;
mod widgets;

pub use diagnostics::{Comparison, Diagnostics};
use editor::Editor;
pub use game::Game;
#[cfg(web)]
pub use level_picture::Export;
pub use level_picture::level_picture;

use std::sync::Arc;

use crate::render::Scene;
use crate::trace::Reading;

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
