// One thread's state in the search by routes.
//
// The Rust search recurses, which WGSL cannot. Here a `RouteNode` holds what one call would have in its locals, and
// `walk.wgsl` keeps a stack of them. The lists of rays, facts, pairs and changes are shared by all nodes. Each node
// records their lengths, so going back to a node undoes everything that was added below it.

// The stages of a node. Each stands for one function of the Rust search.
const CHOOSING_A_GOAL = 0u;
const FROM_KNOWN_RAYS = 1u;
const FROM_NEW_GATES = 2u;
const FOLLOWING = 3u;
const PAIRING_PORTALS = 4u;
const LEAVING_FIXED = 5u;

// The results of a step. `STAY` tries the node's next option, and `DESCEND` goes to the child in `next`.
const STAY = 0u;
const DESCEND = 1u;
// The child replaces the node, which has no option left to come back for.
const MOVE_ON = 2u;
const RETURN = 3u;
// Every goal has a route.
const FOUND = 4u;

// The kinds of fact. The first four are those of `GateFact`. `SUNLIT` records sunlight on a target, which Rust keeps in
// `unmet`.
const MAY_BE_FED = 0u;
const IS_FED = 1u;
const SHINES = 2u;
const REACHES = 3u;
const SUNLIT = 4u;

// A driver's time to compile this grows with the lists. A branch that fills one goes back to the CPU.
const MOST_NODES = 28u;
const MOST_CHANGES = 56u;

struct RouteNode {
    // The stock's spare counts, packed like `tables.spare`.
    spare_low: vec4u,
    spare_high: vec4u,
    ray: vec2u,
    // The first word has the target, or the gate's cell and in bits 8-9 its ports, and from bit 10 the channel. The
    // second has the case, and in the high half the cases in which the target must be dark.
    goal: vec2u,
    stage: u32,
    // The cell or the ray that the node has come to, and the next option to try there.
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
// Each fact has its cell in bits 0-7, its kind in 8-11, a port or target in 12-15 and a colour from 16. The second word
// holds its cases.
var<private> facts: array<vec2u, MOST_FACTS>;
// Each portal pair has a byte for each of its cells, and one for the sum of their angles.
var<private> pairs: array<u32, MOST_PAIRS>;
// A log of narrowed cells takes the place of Rust's array of choices, which is too large for a thread. Each change has
// the new choices, and a link: the cell, and that cell's previous change.
var<private> changes: array<vec4u, MOST_CHANGES>;
var<private> change_links: array<u32, MOST_CHANGES>;
var<private> change_count: u32;
// A byte for each cell: its latest change, from 1.
var<private> latest: array<u32, MOST_CELLS / 4>;
// The indexes in `branches` of this branch's unmet demands, and of the cells that the CPU had narrowed.
var<private> first_unmet: u32;
var<private> first_narrowed: u32;

fn byte_of(word: u32, cell: u32) -> u32 {
    return (word >> (8u * (cell & 3u))) & 255u;
}

// What a cell may hold: its latest change in this thread, or else what the CPU gave it, or else everything.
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

// Whether another step is safe. One step adds at most three entries to any list.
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

// Subtracts one from 32 bit-sliced counts at once, for the counts in `sets`. Returns the bits that flip in each digit.
fn borrows(digits: vec4u, sets: u32) -> vec4u {
    let second = sets & ~digits.x;
    return vec4u(sets, second, second & ~digits.y, second & ~digits.y & ~digits.z);
}

// Updates the child's stock for a cell whose types shrink. No types stand for a cell with no tool. False if the
// briefcase can no longer fill every tool cell, which shows as a borrow out of the top digit.
fn reassign(before: u32, after: u32) -> bool {
    let sets = sets_holding(after) & ~sets_holding(before);
    let low = borrows(next.spare_low, sets.x);
    let high = borrows(next.spare_high, sets.y);
    let short = (low.w & ~next.spare_low.w) | (high.w & ~next.spare_high.w);
    next.spare_low ^= low;
    next.spare_high ^= high;
    return short == 0u;
}

// Narrows a cell, and says whether the briefcase can still fill every tool cell.
fn set_choices(cell: u32, before: vec4u, choices: vec4u) -> bool {
    if all(choices == before) {
        return true;
    }
    narrow(cell, choices);
    return may_be_empty(before) || reassign(types_of(before), types_of(choices));
}

// Adds a fact to the child.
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
