// Walks a band from one element, and gives the pieces that its rays may meet, the nearest first.

// `fill_bands.wgsl` builds these two.
@group(0) @binding(3) var<storage, read> grid: array<u32>;
@group(0) @binding(7) var<storage, read> bands: array<u32>;

// Counting has every thread add to one word, so only the benchmark asks for it.
override COUNTS_CELLS = false;
var<private> thread_cells_walked: u32;

// A band has at most 4096 bits. A backward ray numbers them from the far end, which is an xor with 4095. All numbers in
// a walk are in the ray's own order, so one loop serves both ways, and they are turned back only to read memory.
struct Walk {
    table: DirectionTable,
    shear: Shear,
    // The cell of the element that sends the rays.
    start: vec2i,
    band: i32,
    // The index in `bands` of the band's summary.
    summary: u32,
    // What to xor a bit's number with: 4095 for a backward ray, and otherwise zero.
    reversal: u32,
    last_summary_word: u32,
    // The present word of the band, and those of its cells that are still ahead.
    word: u32,
    cells_ahead: u32,
    // The present word of the summary, and those of its words that are still ahead.
    summary_word: u32,
    words_ahead: u32,
}

// A piece on the way.
struct Obstacle {
    // Its index within its board.
    element: u32,
    // A bit for each lane that passes within its reach.
    lanes: u32,
}

// A bit for each lane that meets a piece, given the offset at which lane 0 passes it. Bit 0 is lane `-MAX_LANE`.
fn lanes_in_reach(offset: i32, piece_reach: i32) -> u32 {
    let low = max(-piece_reach - offset, -MAX_LANE) + MAX_LANE;
    let high = min(piece_reach - offset, MAX_LANE) + MAX_LANE;
    return select(((2u << u32(high - low)) - 1u) << u32(low), 0u, high < low);
}

fn bits_above(bit: u32) -> u32 {
    return 0xfffffffeu << (bit & 31u);
}

// A word of `bands`, turned so that the bit which the ray meets first is the lowest.
fn word_in_order(index: u32, reversal: u32) -> u32 {
    let word = bands[index];
    return select(word, reverseBits(word), reversal != 0u);
}

// The index in `bands` of the walk's present word.
fn index_of_word(walk: Walk) -> u32 {
    return walk.summary + SUMMARY_WORDS + (walk.word ^ (walk.reversal >> 5u));
}

// The index in `bands` of the present word of the summary.
fn index_of_summary_word(walk: Walk) -> u32 {
    return walk.summary + (walk.summary_word ^ (walk.reversal >> 10u));
}

// The rays run along the band whose middle is nearest to their start.
fn start_walk(start: vec2i, dir: u32) -> Walk {
    var walk: Walk;
    walk.table = direction_tables[dir];
    walk.shear = shear_of(walk.table);
    walk.start = start;
    let at = sheared(walk.shear, start);
    walk.band = (at.y + ONE / 2) >> 16u;
    walk.summary = start_of_band(dir, walk.shear, walk.band);

    let is_backward = walk.table.is_backward != 0u;
    walk.reversal = select(0u, 4095u, is_backward);
    walk.last_summary_word = (select(4u * u32(walk.shear.last.x), 0u, is_backward) ^ walk.reversal) >> 10u;

    let own_bit = bit_of(walk.band, at) ^ walk.reversal;
    walk.word = own_bit >> 5u;
    walk.cells_ahead = word_in_order(index_of_word(walk), walk.reversal) & bits_above(own_bit);
    walk.summary_word = walk.word >> 5u;
    walk.words_ahead = word_in_order(index_of_summary_word(walk), walk.reversal) & bits_above(walk.word);
    return walk;
}

fn may_have_more(walk: Walk) -> bool {
    return walk.cells_ahead != 0u || walk.words_ahead != 0u || walk.summary_word < walk.last_summary_word;
}

// One step of a walk that may have more. A step that only moves on in the summary gives an obstacle with no lanes.
fn next_obstacle(walk_so_far: ptr<function, Walk>) -> Obstacle {
    var walk = *walk_so_far;
    if walk.cells_ahead == 0u {
        // Fetch the next word that has any bit set. If this word of the summary names none, fetch the next word of the
        // summary instead. One read serves for either, since a software adapter would run both branches.
        let needs_summary = walk.words_ahead == 0u;
        walk.summary_word += u32(needs_summary);
        walk.word = 32u * walk.summary_word + (firstTrailingBit(walk.words_ahead) & 31u);
        let index = select(index_of_word(walk), index_of_summary_word(walk), needs_summary);
        let fetched = word_in_order(index, walk.reversal);
        walk.words_ahead = select(walk.words_ahead & (walk.words_ahead - 1u), fetched, needs_summary);
        walk.cells_ahead = select(fetched, 0u, needs_summary);
    }
    var obstacle = Obstacle();
    if walk.cells_ahead != 0u {
        let cell = cell_at(walk.shear, walk.band, (32u * walk.word + firstTrailingBit(walk.cells_ahead)) ^ walk.reversal);
        walk.cells_ahead &= walk.cells_ahead - 1u;
        let occupant = grid[cell.y * i32(params.casting.width) + cell.x];
        let offset = lanes_aside(cell - walk.start, vec2i(walk.table.cos, walk.table.sin));
        obstacle = Obstacle(occupant & 0xffffu, lanes_in_reach(offset, reach_of(walk.table, occupant >> 16u)));
        thread_cells_walked++;
    }
    *walk_so_far = walk;
    return obstacle;
}
