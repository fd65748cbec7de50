// Reads packed words. A pose is a piece's cell, kind and angle in one word, which `src/gpu/records.rs` packs.

fn cell_of(pose: u32) -> vec2i {
    return vec2i(i32(pose & 1023u), i32((pose >> 10u) & 1023u));
}

fn kind_of(pose: u32) -> u32 {
    return (pose >> 20u) & 31u;
}

// The angle is a direction: a number of steps of 15 degrees, clockwise from east.
fn angle_of(pose: u32) -> i32 {
    return i32((pose >> 25u) & 31u);
}

// Whether a set, which has a bit for each of its members, holds `member`. Sets of kinds, such as `PLATES`, come from Rust.
fn is_one_of(member: u32, members: u32) -> bool {
    return ((members >> member) & 1u) != 0u;
}

// The colour that lies `shift` bits up a word. A colour is three bits: red is 1, green 2 and blue 4.
fn color_at(word: u32, shift: u32) -> u32 {
    return (word >> shift) & 7u;
}
