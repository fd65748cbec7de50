// The prefilter's entry point. It walks one branch of the search by routes to its end, and flags the branch unless it
// is certain that some goal gets no route in it. Running out of steps, stack or room also flags it, so no win is lost.

struct Dispatch {
    branch_count: u32,
    first_thread: u32,
    threads_a_branch: u32,
    // Always 2. It comes from the CPU so that the compiler cannot fold the loop in `do_loops_still_run`.
    two: u32,
}

struct Findings {
    traced: atomic<u32>,
    may_win: array<atomic<u32>>,
}

@group(0) @binding(1) var<uniform> dispatch: Dispatch;
@group(0) @binding(4) var<storage, read> starts: array<u32>;
@group(0) @binding(6) var<storage, read_write> findings: Findings;

var<private> ancestors: array<RouteNode, MOST_NODES>;
var<private> read_place: u32;

fn read_word() -> u32 {
    read_place++;
    return branches[read_place - 1u];
}

fn read_pair() -> vec2u {
    read_place += 2u;
    return vec2u(branches[read_place - 2u], branches[read_place - 1u]);
}

// Unpacks a branch in the order in which `Branch::write_to` packed it.
fn read_branch(branch: u32) {
    read_place = starts[branch];
    let counts = read_word();
    begin(FOLLOWING, read_pair());
    next.goal = read_pair();
    next.tools_left = read_word();
    next.required = read_word();
    next.unmet_targets = read_word();
    next.in_sight = read_word();
    for (; next.ray_count < byte_of(counts, 0u); next.ray_count++) {
        rays[next.ray_count] = read_pair();
    }
    for (; next.fact_count < byte_of(counts, 1u); next.fact_count++) {
        facts[next.fact_count] = read_pair();
    }
    for (; next.pair_count < byte_of(counts, 2u); next.pair_count++) {
        pairs[next.pair_count] = read_word();
    }
    next.spare_low = tables.spare[0];
    next.spare_high = tables.spare[1];
    for (var index = 0u; index < byte_of(counts, 3u); index++) {
        reassign(0u, read_word());
    }
    first_unmet = read_place;
    first_narrowed = read_place + 2u * tables.target_count;
    here = next;
}

// Tries the next option of the node `here`, and builds its child in `next`.
fn take_step() -> u32 {
    undo_changes();
    next = here;
    offered = vec4u();
    var result = STAY;
    switch here.stage {
        case CHOOSING_A_GOAL: { result = choose_goal(); }
        case FROM_KNOWN_RAYS: { result = start_at_a_known_ray(); }
        case FROM_NEW_GATES: { result = start_at_a_new_gate(); }
        case FOLLOWING: { result = follow_ray(); }
        case PAIRING_PORTALS: { result = try_new_portal_pair(); }
        default: { result = leave_fixed(); }
    }
    if is_some(offered) {
        result = commit_tool(offered_ray, offered);
    }
    next.change_count = change_count;
    return result;
}

// Searches depth first, with an explicit stack. True only if it has walked the whole branch and found nothing.
fn has_no_win() -> bool {
    var depth = 0u;
    for (var steps_left = MOST_STEPS; steps_left > 0u && depth < MOST_NODES && has_room(); steps_left--) {
        let result = take_step();
        if result == FOUND || (result == RETURN && depth == 0u) {
            return result == RETURN;
        }
        if result == DESCEND {
            ancestors[depth] = here;
            depth++;
        }
        if result == RETURN {
            depth--;
            here = ancestors[depth];
        } else if result != STAY {
            here = next;
        }
    }
    return false;
}

// Lavapipe ends all loops early once they have run 65,535 times, and then the walk has proven nothing.
fn do_loops_still_run() -> bool {
    var probe = 0u;
    for (var lap = 0u; lap < dispatch.two; lap++) {
        probe = 3u * probe + 1u;
    }
    return probe == 4u;
}

@compute @workgroup_size(WIDE_GROUP)
fn prefilter(@builtin(global_invocation_id) id: vec3u) {
    let thread = dispatch.first_thread + id.x;
    let branch = thread / dispatch.threads_a_branch;
    if branch < dispatch.branch_count {
        read_branch(branch);
        tools_at_the_top = here.tools_left;
        subtree_number = thread;
        if !(has_no_win() && do_loops_still_run()) {
            atomicStore(&findings.may_win[branch], 1u);
        }
        atomicAdd(&findings.traced, tools_committed + u32(thread % dispatch.threads_a_branch == 0u));
    }
}
