// Finds what every possible ray would end on, before there is any light.
//
// Walking a ray as the light reaches it makes every bounce wait for a serial walk. What a ray hits depends on no
// light, so all walks are done here at once, 31 lanes to a thread, and serve every round and case.

// Counting has every thread add to one word, so only the benchmark asks for it.
override COUNTS_CELLS = false;

@group(0) @binding(3) var<storage, read> grid: array<u32>;
@group(0) @binding(4) var<storage, read> bands: array<u32>;
// Five for each element and direction: see `rays` in `state.wgsl`.
@group(0) @binding(5) var<storage, read_write> rays: array<vec4u>;
@group(0) @binding(6) var<storage, read_write> report: array<atomic<u32>>;

// The lanes that meet a piece whose centre lane offset is `offset`, one bit each.
fn lanes_in_reach(offset: i32, piece_reach: i32) -> u32 {
    let low = max(-piece_reach - offset, -MAX_LANE) + MAX_LANE;
    let high = min(piece_reach - offset, MAX_LANE) + MAX_LANE;
    return select(((2u << u32(high - low)) - 1u) << u32(low), 0u, high < low);
}

// `entry` in each half word whose lane has stopped, for four words from the `first`.
fn entries(stopped: u32, first: u32, entry: u32) -> vec4u {
    return ((vec4u(stopped) >> (vec4u(0u, 1u, 2u, 3u) + first)) & vec4u(0x10001u)) * entry;
}

fn bits_above(bit: u32) -> u32 {
    return 0xfffffffeu << (bit & 31u);
}

// A word of a band, with the bit that is met first lowest.
fn word_in_order(index: u32, is_backward: bool) -> u32 {
    let word = bands[index];
    return select(word, reverseBits(word), is_backward);
}

@compute @workgroup_size(WIDE_GROUP)
fn cast_rays(@builtin(global_invocation_id) id: vec3u) {
    let own = params.first_to_cast + id.x;
    if own >= params.element_count {
        return;
    }
    let place = elements[own].place;
    if !can_send(Optic(kind_of(place), angle_of(place), 0u), i32(id.y)) {
        return;
    }
    let course = courses[id.y];
    let shear = shear_of(course);
    let width = i32(params.width);
    let start = cell_of(place);
    let at = sheared(shear, start);
    let band = (at.y + ONE / 2) >> 16u;
    let summary = start_of_band(id.y, shear, band);
    let words = summary + SUMMARY_WORDS;

    // A backward ray counts bits and words from the far end, which is an xor.
    let is_backward = course.is_backward != 0u;
    let mirror = select(0u, 4095u, is_backward);
    let own_bit = bit_of(band, at) ^ mirror;
    let last_part = (select(4u * u32(shear.last.x), 0u, is_backward) ^ mirror) >> 10u;
    var word = own_bit >> 5u;
    var bits = word_in_order(words + (word ^ (mirror >> 5u)), is_backward) & bits_above(own_bit);
    var part = word >> 5u;
    var further = word_in_order(summary + (part ^ (mirror >> 10u)), is_backward) & bits_above(word);

    var found = array<vec4u, 4>();
    var flying = 0x7fffffffu;
    var cells = 0u;
    while flying != 0u && (bits != 0u || further != 0u || part < last_part) {
        if bits == 0u {
            // One read serves both for the next word and for the next part of the summary.
            let needs_part = further == 0u;
            part += u32(needs_part);
            word = 32u * part + (firstTrailingBit(further) & 31u);
            let read = word_in_order(select(words + (word ^ (mirror >> 5u)), summary + (part ^ (mirror >> 10u)), needs_part), is_backward);
            further = select(further & (further - 1u), read, needs_part);
            bits = select(read, 0u, needs_part);
        }
        if bits != 0u {
            let cell = cell_at(shear, band, (32u * word + firstTrailingBit(bits)) ^ mirror);
            bits &= bits - 1u;
            let met = grid[cell.y * width + cell.x];
            let offset = lanes_aside(cell - start, vec2i(course.cos, course.sin));
            let stopped = flying & lanes_in_reach(offset, reach_of(course, met >> 16u));
            let entry = (met & 0xffffu) ^ own;
            found[0] |= entries(stopped, 0u, entry);
            found[1] |= entries(stopped, 4u, entry);
            found[2] |= entries(stopped, 8u, entry);
            found[3] |= entries(stopped, 12u, entry);
            flying &= ~stopped;
            cells++;
        }
    }
    if COUNTS_CELLS {
        atomicAdd(&report[CELLS_WALKED], cells);
    }
    let first = (own * 24u + id.y) * 5u;
    rays[first] = vec4u(0u, found[0].xyz);
    rays[first + 1u] = vec4u(found[0].w, 0u, found[1].xy);
    rays[first + 2u] = vec4u(found[1].zw, 0u, found[2].x);
    rays[first + 3u] = vec4u(found[2].yzw, 0u);
    rays[first + 4u] = found[3];
}
