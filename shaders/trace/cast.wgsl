// Finds what every possible ray would end on, before there is any light.
//
// Walking a ray as the light reaches it makes every bounce wait for a long serial walk. What a ray hits depends
// on no light, so all walks are done here at once, 31 lanes to a thread, and serve every round and case.

@group(0) @binding(3) var<storage, read> grid: array<u32>;
// For each direction, `PATH_STRIDE` steps: dx and dy in 12 bits each, then the sideways offset in 8.
@group(0) @binding(4) var<storage, read> paths: array<i32>;
// 16 bits a ray: the index of the element hit, xor the ray's own. Zero is a miss.
@group(0) @binding(5) var<storage, read_write> hits: array<vec4u>;
@group(0) @binding(6) var<storage, read_write> report: array<atomic<u32>>;

// The lanes that meet a piece whose centre lane offset is `offset`, one bit each.
fn lanes_in_reach(offset: i32, piece_reach: i32) -> u32 {
    let low = max(-piece_reach - offset, -MAX_LANE) + MAX_LANE;
    let high = min(piece_reach - offset, MAX_LANE) + MAX_LANE;
    if high < low {
        return 0u;
    }
    return ((2u << u32(high - low)) - 1u) << u32(low);
}

// Widens the low eight bits to 16 bits each.
fn widen(lanes: u32) -> vec4u {
    let pairs = vec4u(lanes) >> vec4u(0u, 2u, 4u, 6u);
    return (pairs & vec4u(1u)) * 0xffffu | (pairs & vec4u(2u)) * 0x7fff8000u;
}

@compute @workgroup_size(WIDE_GROUP)
fn cast_rays(@builtin(global_invocation_id) id: vec3u) {
    let own = params.first_to_cast + id.x;
    let dir = i32(id.y);
    if own >= params.element_count || !can_send(optic_of(elements[own]), dir) {
        return;
    }
    let start = cell_of(elements[own].place);
    let size = vec2i(i32(params.width), i32(params.height));
    var found = array<vec4u, 4>();
    var flying = 0x7fffffffu;
    var turn = id.y * PATH_STRIDE;
    for (; flying != 0u; turn++) {
        let packed = paths[turn];
        let cell = start + vec2i((packed << 20u) >> 20u, (packed << 8u) >> 20u);
        if any(cell < vec2i(-PATH_MARGIN)) || any(cell >= size + PATH_MARGIN) {
            break;
        }
        if any(cell < vec2i(0)) || any(cell >= size) {
            continue;
        }
        let number = grid[cell.y * size.x + cell.x];
        if number == 0u {
            continue;
        }
        let stopped = flying & lanes_in_reach(packed >> 24u, reach(optic_of(elements[number - 1u]), dir));
        let entry = vec4u(((number - 1u) ^ own) * 0x10001u);
        found[0] |= entry & widen(stopped);
        found[1] |= entry & widen(stopped >> 8u);
        found[2] |= entry & widen(stopped >> 16u);
        found[3] |= entry & widen(stopped >> 24u);
        flying &= ~stopped;
    }
    atomicAdd(&report[CELLS_WALKED], turn - id.y * PATH_STRIDE);
    let first = (own * 24u + id.y) * 4u;
    hits[first] = found[0];
    hits[first + 1u] = found[1];
    hits[first + 2u] = found[2];
    hits[first + 3u] = found[3];
}
