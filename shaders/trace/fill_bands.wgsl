// Builds the grid and the bands that the cast reads. One thread enters one element in the bands of one orientation.
//
// The host has cleared the bands. The grid is read only in cells whose bit is set in a band, so it needs no clearing.

// For each cell, the index of its element within the board, with the element's outline in the high half.
@group(0) @binding(3) var<storage, read_write> grid: array<u32>;
@group(0) @binding(7) var<storage, read_write> bands: array<atomic<u32>>;

@compute @workgroup_size(WIDE_GROUP)
fn fill_bands(@builtin(global_invocation_id) id: vec3u) {
    let own = id.x;
    let orientation = nth_direction(params.directions | (params.directions >> 12u), id.y);
    if own >= params.casting.element_count {
        return;
    }
    let pose = elements[params.casting.first_element + own].pose;
    // Light passes over a pit.
    if is_one_of(kind_of(pose), HOLES) {
        return;
    }
    let cell = cell_of(pose);
    let outline = outline_of(pose);
    if id.y == 0u {
        grid[u32(cell.y) * params.casting.width + u32(cell.x)] = own | (outline << 16u);
    }

    // A ray's start lies up to half a cell from the middle of its band, except on the axes and diagonals, where it lies
    // in the very middle. The ray is up to `MAX_LANE` lanes from there, and meets the piece within the piece's reach.
    // One lane more covers the rounding of the offset and of the slope.
    let table = direction_tables[orientation];
    let slack = select(ONE / 2, 0, table.slope % ONE == 0);
    let seen_within = (MAX_LANE + reach_of(table, outline) + 1) * table.lane_height + slack;

    // Mark the piece in every band whose middle is within that height of it.
    let shear = shear_of(table);
    let at = sheared(shear, cell);
    for (var band = (at.y - seen_within + ONE - 1) >> 16u; band <= ((at.y + seen_within) >> 16u); band++) {
        let bit = bit_of(band, at);
        let start = start_of_band(orientation, shear, band);
        // The thread that sets the first bit of a word also sets that word's bit in the summary.
        if atomicOr(&bands[start + SUMMARY_WORDS + (bit >> 5u)], 1u << (bit & 31u)) == 0u {
            atomicOr(&bands[start + (bit >> 10u)], 1u << ((bit >> 5u) & 31u));
        }
    }
}
