//! A piece as the sprite shaders take it: its place, and one word for its look.

use super::Scene;
use crate::gpu::records::place;
use crate::gpu::shader::unsigned_constants;
use crate::rules::optics::{Family, Kind};

// The look holds the colour in its low three bits, then these.
pub const FIXED: u32 = 1 << 3;
pub const LIFTED: u32 = 1 << 4;
pub const MUST_STAY_DARK: u32 = 1 << 5;
/// Drawn without a footing.
pub const BARE: u32 = 1 << 6;
pub const FADED: u32 = 1 << 7;
/// Above this: a portal's pair, or for other kinds a number that varies their grain.
const SEED_SHIFT: u32 = 8;

/// One of something for each family of kinds.
pub type ByFamily<T> = [T; Family::COUNT];

pub const fn family_of(kind: Kind) -> usize {
    kind.facts().family as usize
}

pub fn shader_constants() -> String {
    unsigned_constants([
        ("FIXED", FIXED),
        ("LIFTED", LIFTED),
        ("MUST_STAY_DARK", MUST_STAY_DARK),
        ("BARE", BARE),
        ("FADED", FADED),
        ("SEED_SHIFT", SEED_SHIFT),
    ])
}

/// In the order of the layout, so that each lines up with its glow.
pub fn sprites(scene: &Scene) -> Vec<[u32; 2]> {
    let mut sprites: Vec<[u32; 2]> = Vec::with_capacity(scene.layout.elements.len());
    let mut pairs = 0..;
    for (index, element) in scene.layout.elements.iter().enumerate() {
        let shown_at = scene.orientation.shown_cell(scene.layout.size, element.at);
        let seed = match (element.optic.kind, sprites.get(element.partner as usize)) {
            (Kind::Portal, Some([_, partner_look])) => partner_look >> SEED_SHIFT,
            (Kind::Portal, None) => pairs.next().unwrap_or(0),
            _ => (u32::from(shown_at.x) * 7 + u32::from(shown_at.y) * 31) % 97,
        };
        let flags = [
            (FIXED, scene.has_table && !scene.layout.is_placed(index)),
            (LIFTED, scene.lifted == Some(element.at)),
            (FADED, scene.ghosts.contains(&element.at)),
            (MUST_STAY_DARK, element.is_named_by(scene.case)),
        ];
        let flags: u32 = flags.into_iter().filter_map(|(flag, is_set)| is_set.then_some(flag)).sum();
        let place = place(shown_at, scene.orientation.shown_optic(element.optic));
        sprites.push([place, element.optic.color.bits() | flags | seed << SEED_SHIFT]);
    }
    sprites
}
