// A piece's cell, kind and angle in one word. `gpu/records.rs` packs it.

fn cell_of(place: u32) -> vec2i {
    return vec2i(i32(place & 1023u), i32((place >> 10u) & 1023u));
}

fn kind_of(place: u32) -> u32 {
    return (place >> 20u) & 31u;
}

fn angle_of(place: u32) -> i32 {
    return i32((place >> 25u) & 31u);
}

fn is_one_of(kind: u32, kinds: u32) -> bool {
    return ((kinds >> kind) & 1u) != 0u;
}

// Three bits of colour, `shift` bits up a word.
fn color_at(word: u32, shift: u32) -> u32 {
    return (word >> shift) & 7u;
}
