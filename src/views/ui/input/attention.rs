//! How long the player has had the window before them.

use egui::{Event, Ui};

#[derive(Default)]
pub struct Attention {
    /// Whether the window had the focus in the last frame.
    had_focus: bool,
}

impl Attention {
    /// The seconds since the last frame, or 0 if the player was elsewhere meanwhile. It is asked once a frame.
    pub fn seconds(&mut self, ui: &Ui) -> f32 {
        ui.input(|input| {
            // A hidden tab draws no frame, so it learns that it was away only as it comes back.
            let is_back = input.events.contains(&Event::WindowFocused(true));
            let had_focus = std::mem::replace(&mut self.had_focus, input.focused);
            if had_focus && !is_back { input.unstable_dt } else { 0.0 }
        })
    }
}
