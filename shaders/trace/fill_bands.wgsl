// Enters each piece that can stop light in the grid, and in the bands of one line of flight. The host has cleared
// the bands. The grid is read only where they point, so it needs no clearing.

// The element's index, and its outline in the high half.
@group(0) @binding(3) var<storage, read_write> grid: array<u32>;
@group(0) @binding(4) var<storage, read_write> bands: array<atomic<u32>>;

@compute @workgroup_size(WIDE_GROUP)
fn fill_bands(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= params.element_count {
        return;
    }
    let place = elements[id.x].place;
    let kind = kind_of(place);
    if is_one_of(kind, HOLES) {
        return;
    }
    let cell = cell_of(place);
    let outline = select(select(13u, 12u, is_one_of(kind, BLOCKS)), u32(angle_of(place)) % 12u, is_one_of(kind, PLATES));
    if id.y == 0u {
        grid[u32(cell.y) * params.width + u32(cell.x)] = id.x | (outline << 16u);
    }
    let course = courses[id.y];
    let shear = shear_of(course);
    let at = sheared(shear, cell);
    let play = select(ONE / 2, 0, course.slope % ONE == 0);
    let seen_within = (MAX_LANE + reach_of(course, outline) + 1) * course.lane_height + play;
    for (var band = (at.y - seen_within + ONE - 1) >> 16u; band <= ((at.y + seen_within) >> 16u); band++) {
        let bit = bit_of(band, at);
        let start = start_of_band(id.y, shear, band);
        if atomicOr(&bands[start + SUMMARY_WORDS + (bit >> 5u)], 1u << (bit & 31u)) == 0u {
            atomicOr(&bands[start + (bit >> 10u)], 1u << ((bit >> 5u) & 31u));
        }
    }
}
