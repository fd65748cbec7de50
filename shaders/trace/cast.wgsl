// Casts every ray that could exist: finds the element that it would end on, which is called its hit.
//
// If a ray were walked only when light reached it, every bounce would wait for a serial walk. But a hit does not depend
// on any light, so all walks are done here at once, and their table serves every round and case. One thread takes one
// element and one direction. Its lanes, up to 31, pass the same cells, so it walks them together, as the bits of one word.

// Counting has every thread add to one word, so only the benchmark asks for it.
override COUNTS_CELLS = false;

@group(0) @binding(3) var<storage, read> grid: array<u32>;
@group(0) @binding(4) var<storage, read> bands: array<u32>;
// The table of hits that `rays.wgsl` describes, here in vectors. It is `rays` for one board, and `hits` for a machine.
@group(0) @binding(5) var<storage, read_write> hit_table: array<vec4u>;
@group(0) @binding(6) var<storage, read_write> report: array<atomic<u32>>;
// Until the first flood, the sources in this are followed by the senders: the elements to cast, each by its index within
// its board. `src/gpu/tracer/senders.rs` chooses them.
@group(0) @binding(7) var<storage, read> lists: array<u32>;

// A bit for each lane that meets a piece, given the offset at which lane 0 passes it. Bit 0 is lane `-MAX_LANE`.
fn lanes_in_reach(offset: i32, piece_reach: i32) -> u32 {
    let low = max(-piece_reach - offset, -MAX_LANE) + MAX_LANE;
    let high = min(piece_reach - offset, MAX_LANE) + MAX_LANE;
    return select(((2u << u32(high - low)) - 1u) << u32(low), 0u, high < low);
}

// Four words of hits, from word `first` on, with `hit` in the half word of each lane that has `stopped`. Word `n` holds
// the lanes of bits `n` and `n + 16`, so one mask picks both out, and one product fills both in.
fn hit_words(stopped: u32, first: u32, hit: u32) -> vec4u {
    return ((vec4u(stopped) >> (vec4u(0u, 1u, 2u, 3u) + first)) & vec4u(0x10001u)) * hit;
}

fn bits_above(bit: u32) -> u32 {
    return 0xfffffffeu << (bit & 31u);
}

// A word of `bands`, turned so that the bit which the ray meets first is the lowest.
fn word_in_order(index: u32, is_backward: bool) -> u32 {
    let word = bands[index];
    return select(word, reverseBits(word), is_backward);
}

// Writes the 16 words of hits for one element and direction.
fn store_hits(element: u32, dir: u32, found: array<vec4u, 4>) {
    if IS_MACHINE {
        let row = (node_at(element).hit_base + dir) * 4u;
        hit_table[row] = found[0];
        hit_table[row + 1u] = found[1];
        hit_table[row + 2u] = found[2];
        hit_table[row + 3u] = found[3];
        return;
    }
    // A word of colours stands before each four words of hits. Its zero makes those rays dark.
    let first = (element * 24u + dir) * 5u;
    hit_table[first] = vec4u(0u, found[0].xyz);
    hit_table[first + 1u] = vec4u(found[0].w, 0u, found[1].xy);
    hit_table[first + 2u] = vec4u(found[1].zw, 0u, found[2].x);
    hit_table[first + 3u] = vec4u(found[2].yzw, 0u);
    hit_table[first + 4u] = found[3];
}

// Workgroups tend to start in the order of x. That is the direction here, so all directions of some senders are cast
// while the cells around those are still in the cache.
@compute @workgroup_size(WIDE_GROUP)
fn cast_rays(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let sender = params.casting.first_sender + group.y * WIDE_GROUP + thread;
    if sender >= params.casting.sender_end {
        return;
    }
    let own = lists[sender];
    let dir = nth_direction(params.directions, group.x);
    let pose = elements[params.casting.first_element + own].pose;
    if !can_send(Optic(kind_of(pose), angle_of(pose), 0u), i32(dir)) {
        return;
    }

    // The rays run along the band whose middle is nearest to their start.
    let table = direction_tables[dir];
    let shear = shear_of(table);
    let width = i32(params.casting.width);
    let start = cell_of(pose);
    let at = sheared(shear, start);
    let band = (at.y + ONE / 2) >> 16u;
    let summary = start_of_band(dir, shear, band);
    let words = summary + SUMMARY_WORDS;

    // A band has at most 4096 bits. A backward ray numbers them from the far end, which is an xor with 4095. All numbers
    // below are in the ray's own order, so one loop serves both ways, and they are turned back only to read memory.
    let is_backward = table.is_backward != 0u;
    let reversal = select(0u, 4095u, is_backward);
    let own_bit = bit_of(band, at) ^ reversal;
    let last_summary_word = (select(4u * u32(shear.last.x), 0u, is_backward) ^ reversal) >> 10u;

    // The walk keeps the cells that are still ahead in its present word, and the words that are still ahead in its
    // present word of the summary.
    var word = own_bit >> 5u;
    var cells_ahead = word_in_order(words + (word ^ (reversal >> 5u)), is_backward) & bits_above(own_bit);
    var summary_word = word >> 5u;
    var words_ahead = word_in_order(summary + (summary_word ^ (reversal >> 10u)), is_backward) & bits_above(word);

    var found = array<vec4u, 4>();
    // Light leaves a piece no further from its centre than it can meet it, and leaves a source only from the very centre.
    let max_lane = select(reach_of(table, outline_of(pose)), 0, is_one_of(kind_of(pose), SOURCES));
    var travelling = lanes_in_reach(0, max_lane);
    var cells_walked = 0u;
    while travelling != 0u && (cells_ahead != 0u || words_ahead != 0u || summary_word < last_summary_word) {
        if cells_ahead == 0u {
            // Fetch the next word that has any bit set. If this word of the summary names none, fetch the next word of
            // the summary instead. One read serves for either, since a software adapter would run both branches.
            let needs_summary = words_ahead == 0u;
            summary_word += u32(needs_summary);
            word = 32u * summary_word + (firstTrailingBit(words_ahead) & 31u);
            let index = select(words + (word ^ (reversal >> 5u)), summary + (summary_word ^ (reversal >> 10u)), needs_summary);
            let fetched = word_in_order(index, is_backward);
            words_ahead = select(words_ahead & (words_ahead - 1u), fetched, needs_summary);
            cells_ahead = select(fetched, 0u, needs_summary);
        }
        if cells_ahead != 0u {
            // Take the nearest piece. It is the hit of every lane within its reach that no nearer piece has stopped.
            let cell = cell_at(shear, band, (32u * word + firstTrailingBit(cells_ahead)) ^ reversal);
            cells_ahead &= cells_ahead - 1u;
            let occupant = grid[cell.y * width + cell.x];
            let offset = lanes_aside(cell - start, vec2i(table.cos, table.sin));
            let stopped = travelling & lanes_in_reach(offset, reach_of(table, occupant >> 16u));
            // A hit is kept xor the ray's own element. No ray hits that, so zero can mean that it leaves the board.
            let hit = (occupant & 0xffffu) ^ own;
            found[0] |= hit_words(stopped, 0u, hit);
            found[1] |= hit_words(stopped, 4u, hit);
            found[2] |= hit_words(stopped, 8u, hit);
            found[3] |= hit_words(stopped, 12u, hit);
            travelling &= ~stopped;
            cells_walked++;
        }
    }
    if COUNTS_CELLS {
        atomicAdd(&report[CELLS_WALKED], cells_walked);
    }
    store_hits(params.casting.first_element + own, dir, found);
}
