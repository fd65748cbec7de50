// The table of all possible rays, which holds the colour and the hit of each.
//
// A ray is known by its slot, which is `(element * 24 + direction) * 32 + lane + 15`. The element is its sender.

const SLOTS_PER_ELEMENT = 24u * 32u;

// Each group of eight lanes has five words, side by side so that lighting a ray brings its hit into the cache. The first
// word has their colours, in four bits each. Each of the others has the hits of two lanes that are 16 apart.
@group(0) @binding(4) var<storage, read_write> rays: array<atomic<u32>>;

fn slot_of(element: u32, beam: Beam) -> u32 {
    return (element * 24u + u32(beam.dir)) * 32u + u32(beam.lane + MAX_LANE);
}

fn sender_of(slot: u32) -> u32 {
    return slot / SLOTS_PER_ELEMENT;
}

fn dir_of(slot: u32) -> i32 {
    return i32((slot >> 5u) % 24u);
}

fn lane_of(slot: u32) -> i32 {
    return i32(slot & 31u) - MAX_LANE;
}

// The index in `rays` of the word that holds a ray's colour.
fn color_word(slot: u32) -> u32 {
    return 5u * (4u * (slot >> 5u) + ((slot >> 2u) & 3u));
}

// How many bits up that word the colour lies.
fn color_shift(slot: u32) -> u32 {
    return (slot & 16u) + 4u * (slot & 3u);
}

fn color_of(slot: u32) -> u32 {
    return color_at(atomicLoad(&rays[color_word(slot)]), color_shift(slot));
}

fn color_word_count() -> u32 {
    return params.element_count * 24u * 4u;
}

// The index in `rays` of each word of colours, for a `number` below `color_word_count()`.
fn nth_color_word(number: u32) -> u32 {
    return 5u * number;
}

// The element that a ray ends on. A ray that leaves the board gives its own sender.
fn hit_by(slot: u32) -> u32 {
    let pair = atomicLoad(&rays[color_word(slot) + 1u + (slot & 3u)]);
    return ((pair >> (slot & 16u)) & 0xffffu) ^ sender_of(slot);
}
