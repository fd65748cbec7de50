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
    // The rays of all wires together, or zero if this case does without them.
    wire_rays: u32,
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
    wire_rays: atomic<u32>,
    // How many gates emit something else than they remember.
    away_from_memory: atomic<u32>,
    unused: vec2u,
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

// One for each element, though only gates and combiners use theirs.
//
// The conductor's threads hand a gate on to each other with only a barrier between them. On Vulkan and OpenGL a thread
// may then still see the old value of a plain word, so every word that changes in the conductor is atomic.
struct Gate {
    // Its first feed, with the facts that are listed below above it. They are fixed once the wires are laid.
    facts: u32,
    // Its state from round to round, in the bits that are listed below.
    latch: atomic<u32>,
    // The round in which its output last changed, above three bits of what it was before.
    last_change: atomic<u32>,
    fed_by: atomic<u32>,
    // The changes to its tally, for rounds of even and of odd number.
    inboxes: array<atomic<u32>, 2>,
    // A gate, in the next six bits the channels that reach its left port and its right, and perhaps `FEEDS_MORE`.
    feeds: array<u32, MOST_FEEDS_A_WIRE>,
    unused: vec2u,
}

// The facts: whether it is open, by which ports are lit, in a bit each; its colour; and three flags.
const OPEN_WHEN = 22u;
const OWN_COLOR = 26u;
const MINDS_COLORS = 1u << 29u;
const IS_WIRED = 1u << 30u;
const FEEDS_MORE = 1u << 31u;

// The latch starts with its next output, and ends with its tally.
const REMEMBERED = 3u;
const FLICKERS = 1u << 6u;
// What the flood brings to its ports, which is looked up only when all gates are updated.
const FLOODED = 7u;
const TALLY = 13u;
// As many as a tally can count.
const MOST_FEEDS_A_GATE = 7u;

@group(0) @binding(3) var<storage, read_write> gates: array<Gate>;
// Five words for each eight lanes, so that lighting a ray brings its hit into the cache. The first has their colours,
// in four bits each. Each of the others has two lanes, 16 apart: the index of the element hit, xor the ray's own.
@group(0) @binding(4) var<storage, read_write> rays: array<atomic<u32>>;
// The sources, two lists of gates that are due, the slots of the lit rays, and the queue of light to follow.
@group(0) @binding(5) var<storage, read_write> lists: array<atomic<u32>>;
@group(0) @binding(6) var<storage, read_write> report: Report;
@group(0) @binding(7) var<storage, read_write> segments: array<Segment>;

const START = 0u;
const RESET = 1u;
const DARKEN_LISTED = 2u;
const DARKEN_ALL = 3u;
const SEED = 4u;
const FLOOD = 5u;
const UPDATE_ALL = 6u;
const UPDATE_DUE = 7u;
const COLLECT = 8u;
const FORGET = 9u;
const JUDGE = 10u;
const DONE = 11u;

// Bits of `findings`.
const CHANGED = 1u;
const MUST_FLOOD = 2u;
const MUST_DARKEN = 4u;
const TARGET_FAILS = 8u;
const HAS_TARGET = 16u;
// The rest of it counts the gates that are due in the next round.
const ONE_DUE = 32u;

fn source_at(number: u32) -> u32 {
    return atomicLoad(&lists[number]);
}

fn start_of_due(side: u32) -> u32 {
    return params.source_count * (1u + side * MOST_FEEDS_A_WIRE);
}

fn start_of_slots() -> u32 {
    return start_of_due(2u);
}

fn start_of_queue() -> u32 {
    return start_of_slots() + params.ray_capacity;
}

fn working(element: u32) -> u32 {
    return params.element_count + element;
}

fn present_case(plan: Plan) -> u32 {
    return (params.shown_case + 1u + plan.cases_done) % params.case_count;
}

fn is_on_show(plan: Plan) -> bool {
    return params.pause_after_case != 0u || plan.cases_done + 1u == params.case_count;
}

fn slot_of(element: u32, beam: Beam) -> u32 {
    return (element * 24u + u32(beam.dir)) * 32u + u32(beam.lane + MAX_LANE);
}

fn owner_of(slot: u32) -> u32 {
    return slot / (24u * 32u);
}

fn dir_of(slot: u32) -> i32 {
    return i32((slot >> 5u) % 24u);
}

fn color_word(slot: u32) -> u32 {
    return 5u * (4u * (slot >> 5u) + ((slot >> 2u) & 3u));
}

fn color_shift(slot: u32) -> u32 {
    return (slot & 16u) + 4u * (slot & 3u);
}

// The element that the ray ends on. A ray that leaves the board gives its own.
fn hit_by(slot: u32) -> u32 {
    return ((atomicLoad(&rays[color_word(slot) + 1u + (slot & 3u)]) >> (slot & 16u)) & 0xffffu) ^ owner_of(slot);
}
