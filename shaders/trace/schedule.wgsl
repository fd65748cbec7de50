// Decides which job comes after which, through waves, rounds and cases. `src/rules/trace/cpu/rounds.rs` is the twin.
// Only the conductor's first thread runs this, between jobs.
//
// A case goes through these phases, and so does a step of a machine:
//
//     START -> RESET -> CLEAR -> EMIT -> FLOOD... -> UPDATE -> (EMIT -> FLOOD...) -> COLLECT -> JUDGE
//                         ^       ^                  ^   |
//                         +-------+------------------+---+  the next round
//
// While the rounds go on, only suns and unwired gates are flooded from, and only when one of them has changed. The phases
// in brackets then light the wires' rays, once. So the rays of a round are never counted, but only bounded: by those of
// the flood plus those of all wires. A case whose bound passes a limit starts again without wires, and counts exactly.
//
// A board with many cases has had them settled side by side before any of this. Such a case is passed over, unless its
// light is to be shown. If it is stable, `RECALL` then gives the gates their last outputs, and one flood follows.

fn has_turn(progress: TraceProgress) -> bool {
    return (params.junction_capacity == 0u) | (progress.has_handed_over != 0u);
}

// Whether the present case has been found stable side by side, so that it has its result and needs no rounds.
fn is_recalled(progress: TraceProgress) -> bool {
    return has_bit(report.stable_cases, present_case(progress));
}

fn enter_clear(progress: TraceProgress, lit_rays: u32) -> TraceProgress {
    if lit_rays > params.ray_capacity {
        return enter(progress, CLEAR_ALL, params.source_count + params.color_word_count);
    }
    return enter(progress, CLEAR_LISTED, params.source_count + lit_rays);
}

// An upper bound on the rays that the wires carry in the present round. On one board, all are dark in the first.
fn wire_ray_bound(progress: TraceProgress) -> u32 {
    return select(progress.wire_rays, 0u, !IS_MACHINE && progress.round_number == 1u);
}

// What follows once a round has its light. `due` is the length of the round's list of due gates.
fn enter_update(old: TraceProgress, lit_rays: u32, has_flooded: bool, due: u32) -> TraceProgress {
    var progress = old;
    if lit_rays + wire_ray_bound(progress) > rays_allowed(progress) {
        if wire_ray_bound(progress) != 0u {
            // It may be only the bound that is too high. Settle the case again, without wires.
            progress.wire_rays = 0u;
            return enter(progress, RESET, params.element_count);
        }
        progress.status = OVERLOADED;
        return enter(progress, DISCARD, params.element_count);
    }
    // A flood may have changed the ports of any gate, and a checkpoint is of all gates.
    if has_flooded || is_checkpoint_round(progress.round_number) {
        return enter(progress, UPDATE_ALL, params.source_count);
    }
    return enter(progress, UPDATE_DUE, due);
}

// What follows once the gates have their next outputs: the end of the rounds, or as much of a round as is needed.
fn end_round(old: TraceProgress, lit_rays: u32) -> TraceProgress {
    var progress = old;
    let flags = atomicExchange(&report.flags, 0u);
    progress.status = status_after_round(progress, flags);
    if progress.status == OVERLOADED {
        return enter(progress, DISCARD, params.element_count);
    }
    if progress.status != UNSETTLED {
        // The light of any wires has yet to be made into rays. It only adds to the flood, so nothing is cleared.
        let has_wires = progress.wire_rays != 0u;
        return enter(progress, select(COLLECT, EMIT, has_wires), select(lit_rays, params.source_count, has_wires));
    }
    progress.rays_so_far += select(lit_rays + wire_ray_bound(progress), 0u, params.rays_in_all == UNLIMITED);
    progress.round_number++;
    if (flags & MUST_CLEAR) != 0u {
        return enter_clear(progress, lit_rays);
    }
    if (flags & MUST_FLOOD) != 0u {
        return enter(progress, EMIT, params.source_count);
    }
    return enter_update(progress, lit_rays, false, flags / ONE_DUE);
}

// What follows a wave: another for the gains that it has queued, or else whatever needs the whole flood.
fn end_wave(old: TraceProgress, lit_rays: u32) -> TraceProgress {
    var progress = old;
    // The queue only grows during a flood, so the next wave starts where this one ended.
    let queued = atomicLoad(&report.queue_length);
    let followed = select(progress.phase_end, 0u, progress.phase == EMIT);
    if queued > followed && lit_rays <= rays_allowed(progress) {
        progress = enter(progress, FLOOD, queued);
        progress.job_start = followed;
        return progress;
    }
    atomicStore(&report.queue_length, 0u);
    if progress.status != UNSETTLED {
        return enter(progress, COLLECT, lit_rays);
    }
    return enter_update(progress, lit_rays, true, 0u);
}

fn start_case(old: TraceProgress) -> TraceProgress {
    var progress = old;
    let needless_cases = params.skipped_cases | select(report.settled_cases, vec2u(), is_shown(progress));
    if has_bit(needless_cases, present_case(progress)) {
        progress.cases_done++;
        return progress;
    }
    progress.wire_rays = atomicLoad(&report.wire_rays);
    return enter(progress, RESET, params.element_count);
}

fn start_rounds(old: TraceProgress, lit_rays: u32) -> TraceProgress {
    var progress = old;
    atomicStore(&report.flags, 0u);
    atomicStore(&report.gates_off_checkpoint, 0u);
    atomicStore(&report.queue_length, 0u);
    atomicStore(&report.outer_rays, 0u);
    atomicStore(&report.inner_rays, 0u);
    progress.round_number = 1u;
    progress.rays_so_far = 0u;
    progress.status = select(UNSETTLED, STABLE, progress.phase == RECALL);
    // The rays still hold the light of the case before, or of the trace before if the board was not cast again.
    return enter_clear(progress, lit_rays);
}

fn end_case(old: TraceProgress, lit_rays: u32) -> TraceProgress {
    var progress = old;
    let flags = atomicLoad(&report.flags);
    var ray_count = select(lit_rays, 0u, progress.status == OVERLOADED);
    if IS_MACHINE {
        ray_count = atomicLoad(&report.outer_rays);
    }
    let passed = progress.status == STABLE && (flags & TARGET_FAILS) == 0u;
    if !is_recalled(progress) {
        report.results[present_case(progress)] = CaseResult(progress.status, progress.round_number, ray_count, u32(passed));
    }
    if is_shown(progress) {
        // The submission ends here, so that no later case overwrites this light before the host has read it.
        report.draw = vec4u(4u, ray_count, 0u, 0u);
        progress.fuel = 0;
    }
    progress.has_lost |= u32(!passed || (flags & HAS_TARGET) == 0u);
    let next = select(START, DONE, is_last_case(progress));
    progress.cases_done++;
    return enter(progress, next, 0u);
}

// What follows a phase whose items are all done.
fn next_phase(old: TraceProgress) -> TraceProgress {
    var progress = old;
    let lit_rays = atomicLoad(&report.ray_count);
    switch progress.phase {
        case START: {
            progress = start_case(progress);
        }
        case RESET, SEND_CARRIED, RECALL: {
            if IS_MACHINE && params.mode == MODE_STEPS && progress.phase == RESET {
                // The outputs are sent as if by a round before the first.
                progress.round_number = 0u;
                progress = enter(progress, SEND_CARRIED, params.source_count);
            } else if progress.phase == RESET && is_recalled(progress) {
                progress = enter(progress, RECALL, params.source_count);
            } else {
                progress = start_rounds(progress, lit_rays);
            }
        }
        case CLEAR_LISTED, CLEAR_ALL: {
            atomicStore(&report.ray_count, 0u);
            progress = enter(progress, EMIT, params.source_count);
        }
        case EMIT, FLOOD: {
            progress = end_wave(progress, lit_rays);
        }
        case UPDATE_ALL, UPDATE_DUE: {
            progress = end_round(progress, lit_rays);
        }
        case COLLECT, DISCARD: {
            progress = enter(progress, JUDGE, params.element_count);
        }
        case JUDGE: {
            progress = end_case(progress, lit_rays);
        }
        default: {}
    }
    return progress;
}
