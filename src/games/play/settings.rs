//! The player's choices of picture and sound.

use serde::{Deserialize, Serialize};

use crate::games::store::Saved;

/// When a finished frame is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PresentMode {
    Vsync,
    Mailbox,
    Immediate,
}

/// Scales and volumes are in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub full_screen: bool,
    pub present_mode: PresentMode,
    /// Frames a second, or 0 for no cap.
    pub frame_cap: u16,
    /// The scale at which the scene under the UI is drawn, or 0 for whatever scale keeps up with the display.
    pub render_scale: u16,
    pub ui_scale: u16,
    pub bloom: u16,
    pub reduced_motion: bool,
    pub beam_patterns: bool,
    pub effects_volume: u16,
    pub ambience_volume: u16,
    pub muted: bool,
    pub race_the_sun: bool,
    pub bombe_warnings: bool,
    /// Whether a wide board is turned on its end to fill an upright screen.
    pub turns_the_board: bool,
}

impl Saved for Settings {
    /// The defaults are no choice of the player's, so nothing is lost when other settings replace them.
    fn is_contained_in(&self, other: &Self) -> bool {
        self == other || *self == Self::default()
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            full_screen: false,
            present_mode: PresentMode::Vsync,
            frame_cap: 0,
            render_scale: 0,
            ui_scale: 100,
            bloom: 100,
            reduced_motion: false,
            beam_patterns: false,
            effects_volume: 80,
            ambience_volume: 50,
            muted: false,
            race_the_sun: false,
            bombe_warnings: false,
            turns_the_board: true,
        }
    }
}

impl Settings {
    pub const FRAME_CAPS: [u16; 8] = [30, 60, 90, 120, 144, 240, 360, 0];
    pub const RENDER_SCALES: [u16; 6] = [0, 50, 60, 70, 85, 100];
    pub const UI_SCALES: [u16; 6] = [75, 90, 100, 125, 150, 200];
    pub const BLOOMS: [u16; 5] = [0, 50, 100, 150, 200];
    pub const VOLUMES: [u16; 11] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100];

    /// Brings any number that was typed into the file within the range that the menu offers.
    pub fn within_limits(self) -> Self {
        Self {
            frame_cap: if self.frame_cap == 0 { 0 } else { self.frame_cap.max(Self::FRAME_CAPS[0]) },
            render_scale: if self.render_scale == 0 { 0 } else { self.render_scale.clamp(50, 100) },
            ui_scale: self.ui_scale.clamp(75, 200),
            bloom: self.bloom.min(200),
            effects_volume: self.effects_volume.min(100),
            ambience_volume: self.ambience_volume.min(100),
            ..self
        }
    }
}
