// One thread's place in the tree. The Rust search recurses; here a node holds all that a call would, and the lists
// that nodes demands are cut back to a node's own counts whenever the walk returns to it.

// Stages of a node.
const CHOOSING_A_GOAL = 0u;
const FROM_KNOWN_RAYS = 1u;
const FROM_NEW_GATES = 2u;
const FOLLOWING = 3u;
const PAIRING_PORTALS = 4u;
const LEAVING_FIXED = 5u;

// What a passed leads to.
const STAY = 0u;
const DESCEND = 1u;
// It descends, and has nothing to come back for.
const MOVE_ON = 2u;
const RETURN = 3u;
const FOUND = 4u;

// Kinds of fact. The first four are of a gate.
const MAY_BE_FED = 0u;
const IS_FED = 1u;
const SHINES = 2u;
const REACHES = 3u;
const SUNLIT = 4u;

// A driver's time to compile this grows with the lists. A branch that fills one goes back to the host.
const MOST_NODES = 28u;
const MOST_CHANGES = 56u;

struct RouteNode {
    spare_low: vec4u,
    spare_high: vec4u,
    ray: vec2u,
    // A target, or a gate's cell and ports, with the channel; and the case with the dark ones.
    goal: vec2u,
    stage: u32,
    // How far it has come among its cells or rays, and among the options at that one.
    place: u32,
    option: u32,
    tools_left: u32,
    required: u32,
    unmet_targets: u32,
    in_sight: u32,
    ray_count: u32,
    fact_count: u32,
    pair_count: u32,
    change_count: u32,
}

@group(0) @binding(5) var<storage, read> branches: array<u32>;

// The node that is at work, and the child that it is making.
var<private> here: RouteNode;
var<private> next: RouteNode;
var<private> rays: array<vec2u, MOST_RAYS>;
// A cell, a kind, a port or a target, and a colour; and its cases.
var<private> facts: array<vec2u, MOST_FACTS>;
// Both cells, and the angle_sum of their angles.
var<private> pairs: array<u32, MOST_PAIRS>;
// What this thread has narrowed: the choices, and the cell with its change before that one.
var<private> changes: array<vec4u, MOST_CHANGES>;
var<private> change_links: array<u32, MOST_CHANGES>;
var<private> change_count: u32;
// A byte for each cell: its latest change, from 1.
var<private> latest: array<u32, MOST_CELLS / 4>;
// Where the branch has what its targets miss, and what the host has narrowed.
var<private> first_unmet: u32;
var<private> first_narrowed: u32;

fn byte_of(word: u32, cell: u32) -> u32 {
    return (word >> (8u * (cell & 3u))) & 255u;
}

fn choices_of(cell: u32) -> vec4u {
    let own = byte_of(latest[cell >> 2u], cell);
    if own != 0u {
        return changes[own - 1u];
    }
    let given = byte_of(branches[first_narrowed + (cell >> 2u)], cell);
    let place = first_narrowed + (tables.area + 3u) / 4u + 4u * given - 4u;
    let choices = vec4u(branches[place], branches[place + 1u], branches[place + 2u], branches[place + 3u]);
    return select(choices, vec4u(NONE), given == 0u);
}

fn set_latest(cell: u32, change: u32) {
    latest[cell >> 2u] = insertBits(latest[cell >> 2u], change, 8u * (cell & 3u), 8u);
}

fn narrow(cell: u32, choices: vec4u) {
    changes[change_count] = choices;
    change_links[change_count] = cell | (byte_of(latest[cell >> 2u], cell) << 8u);
    change_count++;
    set_latest(cell, change_count);
}

fn undo_changes() {
    for (; change_count > here.change_count; change_count--) {
        let link = change_links[change_count - 1u];
        set_latest(link & 255u, link >> 8u);
    }
}

// A passed adds at most three to any list.
fn has_room() -> bool {
    let counts = vec4u(here.ray_count, here.fact_count, here.pair_count, here.change_count);
    return all(counts + 3u <= vec4u(MOST_RAYS, MOST_FACTS, MOST_PAIRS, MOST_CHANGES));
}

fn types_of(choices: vec4u) -> u32 {
    var types = 0u;
    for (var place = 0u; place < 6u; place++) {
        types |= u32(is_some(choices & tables.of_type[place])) << place;
    }
    return types;
}

// A bit for each of the 64 sets of types that holds all of `types`.
fn sets_holding(types: u32) -> vec2u {
    let has = ((vec4u(types) >> vec4u(0u, 1u, 2u, 3u)) & vec4u(1u)) != vec4u();
    let masks = select(vec4u(NONE), vec4u(0xaaaaaaaau, 0xccccccccu, 0xf0f0f0f0u, 0xff00ff00u), has);
    let sets = masks.x & masks.y & masks.z & masks.w & select(select(NONE, 0xffff0000u, (types & 16u) != 0u), 0u, types == 0u);
    return vec2u(select(sets, 0u, (types & 32u) != 0u), sets);
}

// What each digit borrows when one is taken from the counts in `sets`.
fn borrows(digits: vec4u, sets: u32) -> vec4u {
    let second = sets & ~digits.x;
    return vec4u(sets, second, second & ~digits.y, second & ~digits.y & ~digits.z);
}

// For a cell of the child whose types shrink, where none stand for no tool. False if the tools run short.
fn reassign(before: u32, after: u32) -> bool {
    let sets = sets_holding(after) & ~sets_holding(before);
    let low = borrows(next.spare_low, sets.x);
    let high = borrows(next.spare_high, sets.y);
    let short = (low.w & ~next.spare_low.w) | (high.w & ~next.spare_high.w);
    next.spare_low ^= low;
    next.spare_high ^= high;
    return short == 0u;
}

fn set_choices(cell: u32, before: vec4u, choices: vec4u) -> bool {
    if all(choices == before) {
        return true;
    }
    narrow(cell, choices);
    return may_be_empty(before) || reassign(types_of(before), types_of(choices));
}

fn note(cell: u32, kind: u32, detail: u32, color: u32, cases: u32) {
    facts[next.fact_count] = vec2u(cell | (kind << 8u) | (detail << 12u) | (color << 16u), cases);
    next.fact_count++;
}

fn begin(stage: u32, ray: vec2u) {
    next.stage = stage;
    next.ray = ray;
    next.place = 0u;
    next.option = 0u;
}

fn begin_new_ray(ray: vec2u) {
    rays[next.ray_count] = ray;
    next.ray_count++;
    begin(FOLLOWING, ray);
}
