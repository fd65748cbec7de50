//! Edits and draws for a long time, and watches the process's memory.

use anyhow::{Context as _, Result};
use egui::{Event, Key, Modifiers, PointerButton, vec2};
use rand::RngExt as _;
use rand::seq::IndexedRandom as _;

use super::headless::{HeadlessGame, keystroke};
use crate::games::flow::{Destination, EditorSource};
use crate::gpu::{Gpu, blocking};
use crate::rules::optics::Kind;
use crate::rules::verify::seeded;

const SAMPLES: u32 = 10;
/// What the allocator and the solver's threads may hold on to from one sample to another.
const SLACK_MIB: f64 = 24.0;

#[derive(serde::Serialize)]
pub struct Soak {
    pub frames: u32,
    /// How many of the frames changed the level.
    pub changes: u32,
    /// The resident memory after each tenth of the frames.
    pub resident_mib: Vec<f64>,
    /// Whether the memory ends near where it stood once the undo history had filled.
    pub is_flat: bool,
}

impl Soak {
    /// Flat memory says nothing unless nearly every frame was an edit.
    pub fn has_edited(&self) -> bool {
        self.changes >= self.frames / 10 * 9
    }
}

/// Each frame places or erases a piece in the real editor, with its live proof and its recovery copy.
pub fn soak(gpu: &Gpu, frames: u32, mut tick: impl FnMut()) -> Result<Soak> {
    let (mut headless, mut random) =
        (HeadlessGame::new(gpu, Destination::Editor(EditorSource::Blank), [80, 48])?, seeded(1));
    let (mut resident_mib, mut changes, mut is_filled) = (Vec::new(), 0, [[false; 6]; 4]);
    let kinds = [Kind::Mirror, Kind::Sun, Kind::Glyph, Kind::Wall];
    let brush_keys: Vec<_> = kinds.iter().filter_map(|kind| Key::from_name(kind.facts().key)).collect();
    for _ in 0..SAMPLES {
        for _ in 0..frames.div_ceil(SAMPLES) {
            // These spots are more than a cell apart, so that each click finds its own piece or none.
            let (x, y) = (random.random_range(0..6), random.random_range(0..4));
            let pos = headless.window.lerp_inside(vec2(0.25 + 0.08 * x as f32, 0.3 + 0.14 * y as f32));
            is_filled[y][x] ^= true;
            let button = if is_filled[y][x] { PointerButton::Primary } else { PointerButton::Secondary };
            let click =
                [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
            let brush = keystroke(*brush_keys.choose(&mut random).context("no brush has a key")?);
            let before = headless.game.edited_level().cloned();
            blocking::run(gpu, headless.frame([brush, vec![Event::PointerMoved(pos)], click.into()].concat()))?;
            changes += u32::from(headless.game.edited_level() != before.as_ref());
            tick();
        }
        let memory = memory_stats::memory_stats().context("this system does not say how much memory a process uses")?;
        resident_mib.push(memory.physical_mem as f64 / f64::from(1 << 20));
    }
    let is_flat = resident_mib[9] <= resident_mib[2] + SLACK_MIB;
    Ok(Soak { frames: frames.next_multiple_of(SAMPLES), changes, resident_mib, is_flat })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_soak_counts_only_if_its_clicks_edit_the_level() {
        let found = soak(Gpu::for_tests(), 50, || {}).unwrap();
        assert!(found.has_edited() && !Soak { changes: 44, ..found }.has_edited());
    }
}
