//! The six colours, as orbs that carry their numbers.

use egui::{Align2, Color32, Painter, Pos2};

use crate::games::bombe::Hue;
use crate::views::render::Orb;
use crate::views::ui::style::theme::{self, INK};

pub const HUE_NAMES: [&str; 6] = ["Red", "Orange", "Yellow", "Green", "Blue", "Violet"];
/// The Pride flag's stripes, as linear light.
pub const HUE_LIGHTS: [[f32; 3]; 6] = [
    [1.0, 0.012, 0.012],
    [1.0, 0.24, 0.005],
    [1.0, 0.82, 0.02],
    [0.02, 0.62, 0.06],
    [0.015, 0.13, 1.0],
    [0.42, 0.03, 0.85],
];
const EMPTY: [f32; 3] = [0.004, 0.005, 0.012];

fn paint_number(painter: &Painter, centre: Pos2, radius: f32, hue: Hue) {
    let ink = if matches!(hue, 1..=3) { INK } else { Color32::WHITE };
    painter.text(centre, Align2::CENTER_CENTER, hue + 1, theme::strong((1.15 * radius).round()), ink);
}

/// Paints the number, and returns the orb to go under it: an empty socket if there is no `hue`.
pub fn numbered(painter: &Painter, centre: Pos2, radius: f32, hue: Option<Hue>, glow: f32) -> Orb {
    if let Some(hue) = hue {
        paint_number(painter, centre, radius, hue);
    }
    Orb::ball(centre, radius, hue.map_or(EMPTY, |hue| HUE_LIGHTS[usize::from(hue)]), glow)
}

/// Paints an orb as a flat disc. A card needs this, since the scene's orbs would lie under it.
pub fn paint_flat(painter: &Painter, centre: Pos2, radius: f32, hue: Hue) {
    let [red, green, blue] = HUE_LIGHTS[usize::from(hue)];
    painter.circle_filled(centre, radius, egui::Rgba::from_rgb(red, green, blue));
    paint_number(painter, centre, radius, hue);
}
