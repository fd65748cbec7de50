//! A piece as the sprite shaders take it: one word for its pose on screen, and one for its look.

use super::Scene;
use crate::gpu::records::pose;
use crate::gpu::shader::unsigned_constants;
use crate::rules::board::Piece;
use crate::rules::optics::{Family, Kind};

/// The pose and the look of one element of a layout.
pub type Sprite = [u32; 2];

// A look holds the piece's colour in its low three bits, and then these flags.
/// It stands on a bolted plate, where a player's piece has a turntable.
const FIXED: u32 = 1 << 3;
/// It is in the player's hand.
const LIFTED: u32 = 1 << 4;
/// It is a target that the case on show wants dark.
const MUST_STAY_DARK: u32 = 1 << 5;
/// It has no footing at all, as in a panel.
pub const BARE: u32 = 1 << 6;
/// It is see-through.
pub const FADED: u32 = 1 << 7;

/// The bits from here up tell pieces of one kind apart. A portal has the number of its pair there, a chip has the flags
/// below, and any other kind has a seed for its grain.
const VARIANT_SHIFT: u32 = 8;
// With none of these, a chip is one cell with a pin of one bit on each side, which is what its icon shows.
const CHIP_JOINS_PREVIOUS: u32 = 1 << VARIANT_SHIFT;
const CHIP_JOINS_NEXT: u32 = 1 << (VARIANT_SHIFT + 1);
const CHIP_LACKS_INPUT: u32 = 1 << (VARIANT_SHIFT + 2);
const CHIP_LACKS_OUTPUT: u32 = 1 << (VARIANT_SHIFT + 3);
const CHIP_WIDE_INPUT: u32 = 1 << (VARIANT_SHIFT + 4);
const CHIP_WIDE_OUTPUT: u32 = 1 << (VARIANT_SHIFT + 5);

/// One of something for each family of kinds. Each family is painted by a pipeline of its own.
pub type ByFamily<T> = [T; Family::COUNT];

pub const fn family_of(kind: Kind) -> usize {
    kind.facts().family as usize
}

/// Whether a piece of this kind can change its look by the clock alone: a portal ripples, a lit target's crown turns,
/// and a gate that never settles pulses. `is_animated` in the shader says whether one piece does so now.
pub fn can_be_animated(kind: Kind) -> bool {
    kind == Kind::Portal || kind.is_target() || (kind.has_ports() && !kind.is_machine_part())
}

pub fn shader_constants() -> String {
    unsigned_constants([
        ("FIXED", FIXED),
        ("LIFTED", LIFTED),
        ("MUST_STAY_DARK", MUST_STAY_DARK),
        ("BARE", BARE),
        ("FADED", FADED),
        ("VARIANT_SHIFT", VARIANT_SHIFT),
        ("CHIP_JOINS_PREVIOUS", CHIP_JOINS_PREVIOUS),
        ("CHIP_JOINS_NEXT", CHIP_JOINS_NEXT),
        ("CHIP_LACKS_INPUT", CHIP_LACKS_INPUT),
        ("CHIP_LACKS_OUTPUT", CHIP_LACKS_OUTPUT),
        ("CHIP_WIDE_INPUT", CHIP_WIDE_INPUT),
        ("CHIP_WIDE_OUTPUT", CHIP_WIDE_OUTPUT),
    ])
}

const fn flag_if(flag: u32, is_set: bool) -> u32 {
    if is_set { flag } else { 0 }
}

/// One sprite for each element of the layout, in its order. The tracer's glows have the same order, and the shader
/// reads the two side by side.
pub fn sprites(scene: &Scene) -> Vec<Sprite> {
    let (layout, orientation) = (&scene.layout, scene.orientation);
    let mut sprites: Vec<Sprite> = Vec::with_capacity(layout.elements.len());
    let mut pair_count = 0;
    for (index, element) in layout.elements.iter().enumerate() {
        let shown_at = orientation.shown_cell(layout.size, element.at);
        let variant = match (element.optic.kind, sprites.get(element.partner as usize)) {
            // The first end of a pair takes the next number, and the second end copies it.
            (Kind::Portal, Some([_, partner_look])) => partner_look >> VARIANT_SHIFT,
            (Kind::Portal, None) => {
                pair_count += 1;
                pair_count - 1
            }
            (Kind::Chip, _) => 0,
            _ => (u32::from(shown_at.x) * 7 + u32::from(shown_at.y) * 31) % 97,
        };
        // Without a table there is nothing to bolt a piece to.
        let flags = flag_if(FIXED, scene.has_table && !layout.is_placed(index))
            | flag_if(LIFTED, scene.lifted == Some(element.at))
            | flag_if(FADED, scene.ghosts.contains(&element.at))
            | flag_if(MUST_STAY_DARK, element.is_named_by(scene.case));
        let look = element.optic.color.bits() | flags | variant << VARIANT_SHIFT;
        sprites.push([pose(shown_at, orientation.shown_optic(element.optic)), look]);
    }
    for piece in scene.chips.iter() {
        join_chip(&mut sprites, scene, piece);
    }
    sprites
}

/// Tells each cell of a chip which of its neighbours belong to it, and which pins it has.
fn join_chip(sprites: &mut [Sprite], scene: &Scene, piece: &Piece) {
    let Some(chip) = &piece.chip else { return };
    let pin_flags = |bits: Option<u8>, lacking: u32, wide: u32| bits.map_or(lacking, |bits| flag_if(wide, bits > 1));
    // A screen names a chip by its first cell, and means all of it.
    let whole = flag_if(LIFTED, scene.lifted == Some(piece.at)) | flag_if(FADED, scene.ghosts.contains(&piece.at));
    for (number, cell) in piece.cells().enumerate() {
        let Some(index) = scene.layout.index_at(cell) else { continue };
        sprites[index][1] |= whole
            | flag_if(CHIP_JOINS_PREVIOUS, number > 0)
            | flag_if(CHIP_JOINS_NEXT, number + 1 < chip.length())
            | pin_flags(chip.inputs.get(number).map(|pin| pin.bits), CHIP_LACKS_INPUT, CHIP_WIDE_INPUT)
            | pin_flags(chip.outputs.get(number).map(|pin| pin.bits), CHIP_LACKS_OUTPUT, CHIP_WIDE_OUTPUT);
    }
}
