//! The hidden code, which hangs over the horizon as a signal, and the fireworks when it is broken.

use std::f32::consts::TAU;

use egui::{Align2, Pos2, Rect, Ui, Vec2, vec2};

use super::orbs::{HUE_LIGHTS, numbered};
use crate::games::bombe::Round;
use crate::views::render::Orb;
use crate::views::ui::style::theme::{self, TEXT};

const BURSTS: u8 = 12;
const SPARKS: u8 = 18;
const BURST_SECONDS: f32 = 1.5;

/// The hidden places pulse through the six colours together, so that none of them reads as a clue.
pub fn show(ui: &Ui, room: Rect, round: &Round, seconds: f32, since_graded: f32) -> Vec<Orb> {
    let radius = 0.25 * room.height();
    let mut orbs = Vec::new();
    for (place, hue) in round.secret().hues().enumerate() {
        let centre = room.lerp_inside(vec2(0.5, 0.2))
            + vec2(3.1 * radius * (place as f32 - (round.places() - 1) as f32 / 2.0), 0.0);
        if round.is_over() || round.is_locked(place) {
            orbs.push(numbered(ui.painter(), centre, radius, Some(hue), 2.2));
        } else {
            let phase = 0.5 * seconds + 0.04 * (round.places() - place) as f32;
            let light = HUE_LIGHTS[phase as usize % 6];
            // With reduced motion the time stays at zero, and the place stays dark.
            let pulse = if seconds == 0.0 { 0.0 } else { (phase.fract() * TAU / 2.0).sin().powi(2) };
            orbs.push(Orb::ball(centre, radius, light.map(|channel| 0.012 + 0.12 * channel * pulse), 1.0));
            orbs.push(Orb::streak([centre; 2], 1.1 * radius, light, 0.5 * pulse));
            ui.painter().text(centre, Align2::CENTER_CENTER, "?", theme::strong((1.1 * radius).round()), TEXT);
        }
        if round.is_won() && since_graded < 4.0 {
            let top = centre
                + (ui.max_rect().height() * (3.0 * since_graded).min(1.0))
                    * vec2((centre.x - room.center().x) / (14.0 * radius), -1.0);
            orbs.push(Orb::streak(
                [centre, top],
                0.22 * radius,
                HUE_LIGHTS[usize::from(hue)],
                1.6 * (1.0 - since_graded / 4.0),
            ));
        }
    }
    if round.is_won() {
        orbs.extend(
            (0..BURSTS).flat_map(|burst| sparks(ui.max_rect(), burst, since_graded - 0.25 - 0.22 * f32::from(burst))),
        );
    }
    orbs
}

/// The sparks of one burst of fireworks, `age` seconds after it went off.
fn sparks(window: Rect, burst: u8, age: f32) -> impl Iterator<Item = Orb> {
    // Steps of the golden ratio scatter the bursts evenly with no two alike.
    let spot =
        vec2(0.06 + 0.88 * (0.1 + 0.618 * f32::from(burst)).fract(), 0.12 + 0.55 * (0.377 * f32::from(burst)).fract());
    let centre = window.lerp_inside(spot);
    let scale = window.height();
    let life = age / BURST_SECONDS;
    let count = if (0.0..1.0).contains(&life) { SPARKS } else { 0 };
    (0..count).map(move |spark| {
        let way = Vec2::angled(TAU * f32::from(spark) / f32::from(SPARKS) + f32::from(burst))
            * [0.17, 0.11][usize::from(spark % 2)];
        let at = |life: f32| -> Pos2 {
            centre + scale * (way * (1.0 - (1.0 - life).powi(3)) + vec2(0.0, 0.05 * life * life))
        };
        Orb::streak(
            [at(0.75 * life), at(life)],
            0.004 * scale,
            HUE_LIGHTS[usize::from(burst % 6)],
            3.0 * (1.0 - life).powi(2),
        )
    })
}
