// The table of all possible rays, which holds the colour and the hit of each.
//
// A ray is known by its slot, which is `(element * 24 + direction) * 32 + lane + 15`. The element is its sender.

const SLOTS_PER_ELEMENT = 24u * 32u;

// For one board, each group of eight lanes has five words, side by side so that lighting a ray brings its hit into the
// cache. The first word has their colours, in four bits each. Each of the others has the hits of two lanes, 16 apart.
//
// A machine could not afford that for every element. There this holds only the words of colours, and only those that an
// element can use: a source has one ray, and a wall none.
@group(0) @binding(4) var<storage, read_write> rays: array<atomic<u32>>;
// A machine's hits, which all uses of one chip share. Each direction in which an element can send has a row of 16 words.
@group(0) @binding(9) var<storage, read> hits: array<u32>;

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
    if IS_MACHINE {
        return node_at(sender_of(slot)).color_base + slot % SLOTS_PER_ELEMENT / 8u;
    }
    return 5u * (4u * (slot >> 5u) + ((slot >> 2u) & 3u));
}

// How many bits up that word the colour lies.
fn color_shift(slot: u32) -> u32 {
    return select((slot & 16u) + 4u * (slot & 3u), 4u * (slot & 7u), IS_MACHINE);
}

fn color_of(slot: u32) -> u32 {
    return color_at(atomicLoad(&rays[color_word(slot)]), color_shift(slot));
}

// The index in `rays` of each word of colours, for a `number` below `params.color_word_count`.
fn nth_color_word(number: u32) -> u32 {
    return select(5u * number, number, IS_MACHINE);
}

// The index in one board's `rays` of the word that has a ray's hit in one half.
fn hit_word(slot: u32) -> u32 {
    return color_word(slot) + 1u + (slot & 3u);
}

// The element that a ray ends on. A ray that leaves the board gives its own sender.
fn hit_by(slot: u32) -> u32 {
    if IS_MACHINE {
        let node = node_at(sender_of(slot));
        let shared_pair = hits[(node.hit_base + u32(dir_of(slot))) * 16u + (slot & 15u)];
        let own = sender_of(slot) - node.first_element;
        return node.first_element + (((shared_pair >> (slot & 16u)) & 0xffffu) ^ own);
    }
    let pair = atomicLoad(&rays[hit_word(slot)]);
    return ((pair >> (slot & 16u)) & 0xffffu) ^ sender_of(slot);
}
