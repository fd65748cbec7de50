// The phases of settling cases side by side, and which comes after which. It has a conductor of its own.
//
//     START -> SURVEY... -> LAY... -> CONNECT -> PREPARE -> (CLEAR_JUNCTIONS -> MERGE...) -> UPDATE -> COUNT_RAYS ...
//                                                            ^                               ^   |
//                                                            +-------------------------------+---+  the next round
//
// It then hands over to the other conductor, which floods the cases that are shown, and settles in turn any that were
// left open here. Cases are left open when the nets need more room than they have, when light merges through too many
// junctions, or when the rays of the survey, which are at least those of any round, would pass a limit of the rules.

// `START`, `UPDATE_ALL` and `UPDATE_DUE` are those of `state.wgsl`. Each flood has a phase that starts it, with an item
// for each net that there is so far, and then waves.
const START_SURVEY = 16u;
const SURVEY = 17u;
const START_LAYING = 18u;
const LAY = 19u;
// These have an item for each end, and for each source.
const CONNECT = 20u;
const PREPARE = 21u;
// These have an item for each junction, and for each merge.
const CLEAR_JUNCTIONS = 22u;
const MERGE = 23u;
// These have an item for each net, each end, each element and each case.
const COUNT_RAYS = 24u;
const CHECK_RAYS = 25u;
const CHECK_TARGETS = 26u;
const REPORT = 27u;

const FLOOD_PHASES = (1u << START_SURVEY) | (1u << SURVEY) | (1u << START_LAYING) | (1u << LAY);

// A round that needs more than this many is quicker as a flood for each case.
const MAX_MERGES_IN_A_ROUND = 2u * MAX_CASES;

fn bookkeeping_item(progress: TraceProgress, item: u32) {
    switch progress.phase {
        case CONNECT: { connect(item); }
        case PREPARE: { prepare(item); }
        case CLEAR_JUNCTIONS: { clear_junction(item); }
        case MERGE: { merge(progress, item); }
        case COUNT_RAYS: { count_rays(progress, item); }
        case CHECK_RAYS: { check_ray(progress, item); }
        case CHECK_TARGETS: { check_target(item); }
        case REPORT: { report_case(item); }
        default: {}
    }
}

// The loop iterations that one item of a phase may need. An update and a merge first read up to three planes of a tap.
fn loops_per_item(phase: u32) -> u32 {
    let for_bookkeeping = select(MAX_CASES, MAX_HOPS * (1u + MAX_ONWARD), phase == MERGE) + 6u;
    return select(select(for_bookkeeping, 9u, is_one_of(phase, UPDATE_PHASES)), MAX_HOPS, is_one_of(phase, FLOOD_PHASES));
}

fn has_turn(progress: TraceProgress) -> bool {
    return progress.has_handed_over == 0u;
}

fn every_case() -> Cases {
    let counts = min(vec2u(params.case_count, max(params.case_count, 32u) - 32u), vec2u(32u));
    return select((Cases(1u) << counts) - 1u, ~Cases(), counts == vec2u(32u));
}

// Lets the other conductor start, with the results of the `settled` cases in the report.
fn hand_over(old: TraceProgress, settled: Cases) -> TraceProgress {
    var progress = old;
    let stable = settled & load_set(STABLE_CASES);
    report.settled_cases = settled;
    report.stable_cases = stable;
    progress.has_lost = u32(has_any(settled & (~stable | load_set(FAILING_CASES))));
    progress.has_handed_over = 1u;
    progress.round_number = 0u;
    return enter(progress, START, 0u);
}

fn net_count() -> u32 {
    return params.source_count + atomicLoad(&network.junction_count);
}

// What follows a wave of either flood: another for the rays that it has queued, or else the next phase.
fn end_wave(old: TraceProgress, surveyed_rays: u32) -> TraceProgress {
    var progress = old;
    let end_count = atomicLoad(&network.end_count);
    let has_room = atomicLoad(&network.junction_count) <= params.junction_capacity && end_count <= params.end_capacity;
    if !has_room || surveyed_rays > params.ray_capacity {
        return hand_over(progress, Cases());
    }
    let queued = atomicLoad(&report.queue_length);
    let followed = select(0u, progress.phase_end, progress.phase == SURVEY || progress.phase == LAY);
    if queued > followed {
        progress = enter(progress, select(LAY, SURVEY, is_surveying(progress)), queued);
        progress.job_start = followed;
        return progress;
    }
    atomicStore(&report.queue_length, 0u);
    if is_surveying(progress) {
        return enter(progress, START_LAYING, net_count());
    }
    return enter(progress, CONNECT, end_count);
}

// Starts the next round, given the flags that the last one raised.
fn start_round(old: TraceProgress, surveyed_rays: u32, flags: u32) -> TraceProgress {
    var progress = old;
    if surveyed_rays > rays_allowed(progress) {
        return enter(progress, COUNT_RAYS, net_count());
    }
    progress.rays_so_far += select(surveyed_rays, 0u, params.rays_in_all == UNLIMITED);
    progress.round_number++;
    progress.merges_done = 0u;
    store_set(CHANGED_CASES, Cases());
    store_set(CASES_OFF_CHECKPOINT, Cases());
    if (flags & MUST_MERGE) != 0u {
        return enter(progress, CLEAR_JUNCTIONS, atomicLoad(&network.junction_count));
    }
    let due = flags / ONE_DUE * MAX_FEEDS_PER_WIRE;
    if (flags & MUST_UPDATE_ALL) != 0u || due >= params.source_count || is_checkpoint_round(progress.round_number) {
        return enter(progress, UPDATE_ALL, params.source_count);
    }
    return enter(progress, UPDATE_DUE, due);
}

// What follows once the gates have their next outputs. This is `status_after_round`, for all cases at once.
fn end_round(old: TraceProgress, surveyed_rays: u32) -> TraceProgress {
    var progress = old;
    let open = load_set(OPEN_CASES);
    let changed = open & load_set(CHANGED_CASES);
    let unstable = changed & ~load_set(CASES_OFF_CHECKPOINT) & all_cases_if(progress.round_number >= 2u);
    if has_any(unstable) && progress.phase == UPDATE_DUE {
        // The gates that were due are back at their checkpoints, and only a look at the others can tell whether all are.
        return enter(progress, UPDATE_ALL, params.source_count);
    }
    let still_open = changed & ~unstable & all_cases_if(progress.round_number != params.max_rounds);
    var ended = open & ~still_open;
    while has_any(ended) {
        let case_number = select(32u + firstTrailingBit(ended.y), firstTrailingBit(ended.x), ended.x != 0u);
        let moving_status = select(params.out_of_rounds, UNSTABLE, has_bit(unstable, case_number));
        let status = select(STABLE, moving_status, has_bit(changed, case_number));
        atomicStore(&network.endings[case_number], status | (progress.round_number << 2u));
        ended &= ended - Cases(1u, u32(ended.x == 0u));
    }
    add_to_set(STABLE_CASES, open & ~changed);
    store_set(OPEN_CASES, still_open);
    if !has_any(still_open) {
        return enter(progress, COUNT_RAYS, net_count());
    }
    if has_any(unstable) {
        // The light of these cases is that of this round, so their last changes must be taken back. Now that they are
        // not open, doing the round again does just that.
        return enter(progress, UPDATE_ALL, params.source_count);
    }
    return start_round(progress, surveyed_rays, atomicExchange(&report.flags, 0u));
}

// What follows a `MERGE`.
fn end_merge(old: TraceProgress) -> TraceProgress {
    var progress = old;
    progress.merges_done++;
    if (atomicExchange(&report.flags, 0u) & MUST_MERGE_AGAIN) == 0u {
        return enter(progress, UPDATE_ALL, params.source_count);
    }
    if progress.merges_done == MAX_MERGES_IN_A_ROUND {
        return hand_over(progress, Cases());
    }
    return enter(progress, MERGE, atomicLoad(&network.merge_count));
}

// What follows a phase whose items are all done.
fn next_phase(old: TraceProgress) -> TraceProgress {
    var progress = old;
    let surveyed_rays = atomicLoad(&report.ray_count);
    switch progress.phase {
        case START: {
            store_set(OPEN_CASES, every_case());
            progress = enter(progress, START_SURVEY, params.source_count);
        }
        case START_SURVEY, SURVEY, START_LAYING, LAY: {
            progress = end_wave(progress, surveyed_rays);
        }
        case CONNECT: {
            progress = enter(progress, PREPARE, params.source_count);
        }
        case PREPARE: {
            progress = start_round(progress, surveyed_rays, MUST_MERGE);
        }
        case CLEAR_JUNCTIONS: {
            progress = enter(progress, MERGE, atomicLoad(&network.merge_count));
        }
        case MERGE: {
            progress = end_merge(progress);
        }
        case UPDATE_ALL, UPDATE_DUE: {
            progress = end_round(progress, surveyed_rays);
        }
        case COUNT_RAYS: {
            progress = enter(progress, CHECK_RAYS, atomicLoad(&network.end_count));
        }
        case CHECK_RAYS: {
            progress = enter(progress, CHECK_TARGETS, params.element_count);
        }
        case CHECK_TARGETS: {
            progress = enter(progress, REPORT, params.case_count);
        }
        default: {
            progress = hand_over(progress, every_case() & ~load_set(OPEN_CASES));
        }
    }
    return progress;
}
