//! How large the window opens.

use egui::{Vec2, vec2};

use crate::views::ui::input::posture::SMALLEST_WIDE;

/// All sizes are in points, which is pixels over the display's scale.
const USUAL: Vec2 = vec2(1280.0, 760.0);
/// What a desktop takes of its screen: the window's frame and title, and a task bar or a dock along one edge. No system
/// tells winit how much that really is.
const TAKEN_BY_THE_DESKTOP: Vec2 = vec2(80.0, 96.0);
/// A window is never smaller than this, even on a screen that is reported as next to nothing.
const SMALLEST: Vec2 = vec2(350.0, 330.0);

#[derive(Debug, PartialEq)]
pub struct WindowSize {
    pub at_first: Vec2,
    pub at_least: Vec2,
}

impl WindowSize {
    /// `screen` is None where the system names no monitor.
    pub fn on(screen: Option<Vec2>) -> Self {
        let at_first = screen.map_or(USUAL, |screen| (screen - TAKEN_BY_THE_DESKTOP).floor().clamp(SMALLEST, USUAL));
        Self { at_first, at_least: SMALLEST_WIDE.min(at_first) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_fits_its_screen_and_may_stay_that_small() {
        let small = WindowSize::on(Some(vec2(1366.0, 768.0) / 1.5));
        assert_eq!(small, WindowSize { at_first: vec2(830.0, 416.0), at_least: vec2(800.0, 416.0) });
        for roomy in [Some(vec2(1920.0, 1080.0)), None] {
            assert_eq!(WindowSize::on(roomy), WindowSize { at_first: USUAL, at_least: SMALLEST_WIDE });
        }
    }
}
