// Everything that a trace keeps between dispatches.
//
// A ray is known by its slot: (element * 24 + direction) * 32 + lane + 15.

// Where the trace stands. All zero is the start.
struct Plan {
    phase: u32,
    // The present job is the items `first..first + count` of the phase's `0..end`.
    first: u32,
    count: u32,
    end: u32,
    cases_done: u32,
    round_number: u32,
    rays_so_far: u32,
    status: u32,
    fuel: i32,
    submission: u32,
    won: u32,
    unused: u32,
}

struct Outcome {
    status: u32,
    rounds: u32,
    ray_count: u32,
    passed: u32,
}

struct Report {
    // The arguments of the indirect draw of `segments`.
    draw: vec4u,
    plan: Plan,
    ray_count: atomic<u32>,
    queue_length: atomic<u32>,
    findings: atomic<u32>,
    cells_walked: u32,
    outcomes: array<Outcome, MAX_CASES>,
    // A word for each element as it is shown, then one for each as it is being worked out.
    glows: array<atomic<u32>>,
}

// A finished ray, complete enough to draw without the board.
struct Segment {
    start: u32,
    // The place of the piece that it ends on, or `NOWHERE`.
    finish: u32,
    // The low ten bits of direction and lane, as in a slot, then the colour.
    beam: u32,
}

@group(0) @binding(3) var<storage, read> sources: array<u32>;
@group(0) @binding(4) var<storage, read> hits: array<u32>;
// Four bits a slot: the ray's colour.
@group(0) @binding(5) var<storage, read_write> colors: array<atomic<u32>>;
// The slots of this round's rays, then, from `ray_capacity` on, the queue of light to follow.
@group(0) @binding(6) var<storage, read_write> lists: array<atomic<u32>>;
@group(0) @binding(7) var<storage, read_write> report: Report;
@group(0) @binding(8) var<storage, read_write> segments: array<Segment>;

const START = 0u;
const RESET_GLOWS = 1u;
const DARKEN_LISTED = 2u;
const DARKEN_ALL = 3u;
const SEED = 4u;
const FLOOD = 5u;
const UPDATE_GATES = 6u;
const COLLECT = 7u;
const FORGET_GLOWS = 8u;
const JUDGE = 9u;
const DONE = 10u;

// Bits of `findings`.
const CHANGED = 1u;
const LEFT_MEMORY = 2u;
const TARGET_FAILS = 4u;
const HAS_TARGET = 8u;

// Fields of a working glow, above those that are shown.
const FEEDING_LEFT = 20u;
const FEEDING_RIGHT = 23u;
const NEXT_OUTPUT = 26u;
const REMEMBERED = 29u;

fn working(element: u32) -> u32 {
    return params.element_count + element;
}

fn present_case(plan: Plan) -> u32 {
    return (params.shown_case + 1u + plan.cases_done) % params.case_count;
}

fn is_on_show(plan: Plan) -> bool {
    return params.pause_after_case != 0u || plan.cases_done + 1u == params.case_count;
}

fn owner_of(slot: u32) -> u32 {
    return slot / (24u * 32u);
}

fn dir_of(slot: u32) -> i32 {
    return i32((slot >> 5u) % 24u);
}

// The element that the ray ends on. A ray that leaves the board gives its own.
fn hit_by(slot: u32) -> u32 {
    return ((hits[slot >> 1u] >> ((slot & 1u) * 16u)) & 0xffffu) ^ owner_of(slot);
}
