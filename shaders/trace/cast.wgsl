// Casts every ray that could exist: finds the element that it would end on, which is called its hit.
//
// If a ray were walked only when light reached it, every bounce would wait for a serial walk. But a hit does not depend
// on any light, so all walks are done here at once, and their table serves every round and case. One thread takes one
// element and one direction. Its lanes, up to 31, pass the same cells, so it walks them together, as the bits of one word.

// The table of hits that `rays.wgsl` describes, here in vectors. It is `rays` for one board, and `hits` for a machine.
@group(0) @binding(4) var<storage, read_write> hit_table: array<vec4u>;
// Until the first flood, the sources in this are followed by the senders: the elements to cast, each by its index within
// its board. `src/gpu/tracer/senders.rs` chooses them.
@group(0) @binding(5) var<storage, read> lists: array<u32>;
@group(0) @binding(6) var<storage, read_write> report: array<atomic<u32>>;

// Four words of hits, from word `first` on, with `hit` in the half word of each lane that has `stopped`. Word `n` holds
// the lanes of bits `n` and `n + 16`, so one mask picks both out, and one product fills both in.
fn hit_words(stopped: u32, first: u32, hit: u32) -> vec4u {
    return ((vec4u(stopped) >> (vec4u(0u, 1u, 2u, 3u) + first)) & vec4u(0x10001u)) * hit;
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

    var walk = start_walk(cell_of(pose), dir);
    var found = array<vec4u, 4>();
    // Light leaves a piece no further from its centre than it can meet it, and leaves a source only from the very centre.
    let max_lane = select(reach_of(walk.table, outline_of(pose)), 0, is_one_of(kind_of(pose), SOURCES));
    var travelling = lanes_in_reach(0, max_lane);
    while travelling != 0u && may_have_more(walk) {
        // A piece is the hit of every lane within its reach that no nearer piece has stopped.
        let obstacle = next_obstacle(&walk);
        let stopped = travelling & obstacle.lanes;
        // A hit is kept xor the ray's own element. No ray hits that, so zero can mean that it leaves the board.
        let hit = obstacle.element ^ own;
        found[0] |= hit_words(stopped, 0u, hit);
        found[1] |= hit_words(stopped, 4u, hit);
        found[2] |= hit_words(stopped, 8u, hit);
        found[3] |= hit_words(stopped, 12u, hit);
        travelling &= ~stopped;
    }
    if COUNTS_CELLS {
        atomicAdd(&report[CELLS_WALKED], thread_cells_walked);
    }
    store_hits(params.casting.first_element + own, dir, found);
}
