// What a trace keeps between dispatches, apart from the table of rays. `src/gpu/tracer/records.rs` has the twins.
//
// A trace is a sequence of phases. A phase has a number of items, such as one for each gate, which may be done in any
// order and all at once. A job is a run of those items that is done together. `schedule.wgsl` says what follows what.

// Chooses the next case. It has no items.
const START = 0u;
// Returns each element to the state in which a case begins.
const RESET = 1u;
// Makes each ray in the list of lit rays dark.
const CLEAR_LISTED = 2u;
// Makes every ray dark, when more were lit than the list could hold.
const CLEAR_ALL = 3u;
// Sends out each source's light, and follows it for some way.
const EMIT = 4u;
// Follows each gain in the queue. The gains that this queues are the next wave, and another `FLOOD`.
const FLOOD = 5u;
// Gives every gate its next output.
const UPDATE_ALL = 6u;
// Gives the next output only to the gates that are due, which are those whose wires have changed.
const UPDATE_DUE = 7u;
// Notes where each lit ray ends, and writes its segment.
const COLLECT = 8u;
// Takes the place of `COLLECT` in an overloaded case, which has no light: resets each element.
const DISCARD = 9u;
// Completes each element's glow, and tests each target.
const JUDGE = 10u;
const DONE = 11u;
// Follows `RESET` in a step of a machine: sends along the wires the outputs with which the gates start.
const SEND_CARRIED = 12u;
// Follows `RESET` in a case that has been settled side by side: gives each gate its last output.
const RECALL = 13u;

// Where the trace stands. All zero is the start.
struct TraceProgress {
    phase: u32,
    // The present job is the items `job_start..job_start + job_length`, and the phase ends at item `phase_end`.
    job_start: u32,
    job_length: u32,
    phase_end: u32,
    cases_done: u32,
    // The round of the present case, from 1.
    round_number: u32,
    // The rays of the case's earlier rounds together, or with wires an upper bound on that.
    rays_so_far: u32,
    // `UNSETTLED` until the rounds of the case have ended.
    status: u32,
    // The loop iterations that are left to this submission.
    fuel: i32,
    // The submission that the fuel was given for.
    submission: u32,
    // Whether a case has failed, or the board has been found to have no target.
    has_lost: u32,
    // The rays of all wires together, or zero if the present case does without wires.
    wire_rays: u32,
    // While cases are settled side by side: how often the present round has merged light, and whether all that is over.
    merges_done: u32,
    has_handed_over: u32,
}

struct CaseResult {
    status: u32,
    rounds: u32,
    ray_count: u32,
    passed: u32,
}

// The counters that threads share, and all that the host reads back except the segments.
struct TraceReport {
    // The arguments of the indirect draw of `segments`.
    draw: vec4u,
    progress: TraceProgress,
    // How many rays are lit. It counts on when their list is full, which is how an overload is seen.
    ray_count: atomic<u32>,
    // How many gains the present flood has queued, with those that it has followed since.
    queue_length: atomic<u32>,
    // What the threads have to tell the schedule, in the bits that are listed below.
    flags: atomic<u32>,
    cells_walked: atomic<u32>,
    // The rays of all wires together. Wires that share a ray count it twice.
    wire_rays: atomic<u32>,
    // How many gates have an output that differs from their checkpoint.
    gates_off_checkpoint: atomic<u32>,
    // How many of a machine's lit rays have been collected on the outermost board, and how many inside its chips.
    outer_rays: atomic<u32>,
    inner_rays: atomic<u32>,
    // A bit for each case that has its result from being settled side by side, and for each of those that is stable.
    settled_cases: vec2u,
    stable_cases: vec2u,
    results: array<CaseResult, MAX_CASES>,
    // A glow says what light has done to an element. First comes each element's finished glow, which the renderer reads
    // at any time, and then its working glow. A machine keeps more after those: see `machine.wgsl`.
    glows: array<atomic<u32>>,
}

// The bits of `flags`. In the present round, some gate's output has changed:
const CHANGED = 1u;
// A gate without a wire has changed, so the next round needs a flood:
const MUST_FLOOD = 2u;
// Such a gate has lost a channel, so that flood must start from darkness:
const MUST_CLEAR = 4u;
// After the last round, some target is not as the case asks, and some target exists:
const TARGET_FAILS = 8u;
const HAS_TARGET = 16u;
// The rest of the word, in units of this, is the length of the next round's list of due gates.
const ONE_DUE = 32u;

// A finished ray, complete enough to draw without the board.
struct Segment {
    // The pose of its sender.
    start: u32,
    // The pose of the element that it ends on, or `NOWHERE`.
    finish: u32,
    // Its direction and lane in the low ten bits, as in a slot. Then three bits of colour, and perhaps `OPPOSED`.
    // The bits from `SEGMENT_USE_SHIFT` up are the use of a chip that it lies in.
    beam: u32,
}

// There is one for each element, though only gates use theirs. A combiner counts as a gate.
//
// The conductor's threads hand a gate on to each other with only a barrier between them. On Vulkan and OpenGL a thread
// may then still see the old value of a plain word, so every word that changes in the conductor is atomic.
struct Gate {
    // What is fixed once the wires are laid, in the bits that are listed below.
    config: u32,
    // What changes from round to round, in the bits that are listed below.
    state: atomic<u32>,
    // The light that wires bring to its ports, which `settle.wgsl` describes.
    port_counts: atomic<u32>,
    // How many feeds end on it.
    incoming_feeds: atomic<u32>,
    // The changes to its port counts that are on their way, for rounds of even and of odd number. A round reads one and
    // writes the other, so that no gate sees an output of the same round.
    pending: array<atomic<u32>, 2>,
    // Its wire, as the feeds that `wiring.wgsl` describes.
    feeds: array<u32, MAX_FEEDS_PER_WIRE>,
    unused: vec2u,
}

// On one board, the low bits of `config` repeat the gate's first feed, which saves most wires a read. At this shift four
// bits say whether the gate shines: with neither port lit, with the left, with the right, and with both.
const TRUTH_TABLE_SHIFT = 22u;
const OWN_COLOR_SHIFT = 26u;
// The gate emits only the channels that reach its ports, as a combiner does.
const PASSES_COLORS = 1u << 29u;
const IS_WIRED = 1u << 30u;

// The low three bits of `state` are the gate's output, and the next three its checkpoint.
const CHECKPOINT_SHIFT = 3u;
// Six bits hold the colours that the last flood brought to the left port and to the right.
const FLOODED_SHIFT = 6u;
// Three bits hold the output before its last change, and the rest the round of that change, or zero if it has had none.
const PREVIOUS_SHIFT = 12u;
const CHANGED_IN_SHIFT = 15u;

@group(0) @binding(3) var<storage, read_write> gates: array<Gate>;
// Six lists, one after the other: the sources, the gates that are due in even rounds and in odd ones, the sources' outputs
// in all cases, the slots of the lit rays, and the queue of gains. They share a buffer because a stage may have only eight.
@group(0) @binding(5) var<storage, read_write> lists: array<atomic<u32>>;
@group(0) @binding(6) var<storage, read_write> report: TraceReport;
@group(0) @binding(7) var<storage, read_write> segments: array<Segment>;

fn source_at(number: u32) -> u32 {
    return atomicLoad(&lists[number]);
}

// A round makes a gate due at most once for each feed, so each of these lists has room for all feeds.
fn start_of_due(parity: u32) -> u32 {
    return params.source_count * (1u + parity * MAX_FEEDS_PER_WIRE);
}

// Two words, with a bit for each case that was settled side by side and in which the source emits this channel.
fn start_of_outputs(source_number: u32, channel: u32) -> u32 {
    return start_of_due(2u) + 2u * (3u * source_number + channel);
}

fn start_of_lit_rays() -> u32 {
    return start_of_outputs(params.source_count, 0u);
}

fn start_of_queue() -> u32 {
    return start_of_lit_rays() + params.ray_capacity;
}

// The index in `report.glows` of an element's working glow.
fn working_glow(element: u32) -> u32 {
    return params.element_count + element;
}

fn present_case(progress: TraceProgress) -> u32 {
    return (params.shown_case + 1u + progress.cases_done) % params.case_count;
}

// Whether the present case is a step that has not settled, which ends the run.
fn is_failed_step(progress: TraceProgress) -> bool {
    return IS_MACHINE && params.mode == MODE_STEPS && progress.status != STABLE;
}

fn is_last_case(progress: TraceProgress) -> bool {
    return progress.cases_done + 1u == params.case_count || is_failed_step(progress);
}

// Whether the present case, whose rounds have ended, is to leave its segments and glows for the renderer or the host.
fn is_shown(progress: TraceProgress) -> bool {
    return params.pauses_after_case != 0u || is_last_case(progress);
}
