//! What the three channels look like. Every other colour is their sum, on screen as in the rules.

use crate::rules::optics::Color;

/// Linear light. They add up to white, and blue is lifted so that it does not vanish on the dark table.
const PRIMARIES: [(Color, &str, [f32; 3]); 3] = [
    (Color::RED, "RED_LIGHT", [1.0, 0.035, 0.025]),
    (Color::GREEN, "GREEN_LIGHT", [0.02, 0.85, 0.05]),
    (Color::BLUE, "BLUE_LIGHT", [0.03, 0.13, 1.0]),
];

/// A colour of light as the UI shows it.
pub fn screen_color(color: Color) -> egui::Color32 {
    let held = PRIMARIES.iter().filter(|(channel, ..)| !(color & *channel).is_dark());
    let [r, g, b] = [0, 1, 2].map(|index| held.clone().map(|(.., light)| light[index]).sum::<f32>() * 0.92 + 0.06);
    egui::Rgba::from_rgb(r, g, b).into()
}

pub fn shader_constants() -> String {
    PRIMARIES.map(|(_, name, [r, g, b])| format!("const {name} = vec3f({r:?}, {g:?}, {b:?});\n")).concat()
}
