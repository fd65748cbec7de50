// Cuts phases into jobs, and charges fuel for them. Each of the two schedules says what its phases are, which comes next,
// and when it has the turn.

// The phases fall into three sorts. Each sort is a set, with a bit for each of its phases.
const UPDATE_PHASES = (1u << UPDATE_ALL) | (1u << UPDATE_DUE);
const BOOKKEEPING_PHASES = ~(FLOOD_PHASES | UPDATE_PHASES);

// How many items of the present job are of one of these phases: all of them or none.
fn items_of(progress: TraceProgress, phases: u32) -> u32 {
    return select(0u, progress.job_length, is_one_of(progress.phase, phases));
}

// About how many items a GPU runs at once. It sets what a wide job costs in fuel.
const WIDE_THREADS = 16384u;

fn enter(old: TraceProgress, phase: u32, items: u32) -> TraceProgress {
    var progress = old;
    progress.phase = phase;
    progress.job_start = 0u;
    progress.phase_end = items;
    return progress;
}

// Whether the conductor does the present job itself. It takes twice as many items that are no flood, as they cost less.
fn is_narrow(progress: TraceProgress) -> bool {
    return progress.job_length <= (params.max_narrow_items << u32(!is_one_of(progress.phase, FLOOD_PHASES)));
}

fn can_go_on(progress: TraceProgress) -> bool {
    return (progress.fuel > 0) & has_turn(progress);
}

// Takes the next items of the phase as the job, unless the fuel has run out. The job costs the loop iterations that one
// thread may need for it, and a few more for the conductor's own loops.
fn take_job(old: TraceProgress) -> TraceProgress {
    var progress = old;
    progress.job_length = select(0u, min(progress.phase_end - progress.job_start, params.max_job_items), can_go_on(progress));
    let threads = select(WIDE_THREADS, CONDUCTOR_THREADS, is_narrow(progress));
    let loops = 8u + (progress.job_length + threads - 1u) / threads * (2u + loops_per_item(progress.phase));
    progress.fuel -= select(0, i32(loops), has_turn(progress));
    return progress;
}

// The job after the one in `old`. It has no items when the trace is done, out of fuel, or in the other conductor's hands.
fn next_job(old: TraceProgress) -> TraceProgress {
    var progress = old;
    progress.job_start += progress.job_length;
    // A phase may have no items at all, so several can pass here.
    while progress.job_start == progress.phase_end && progress.phase != DONE && can_go_on(progress) {
        progress = next_phase(progress);
        progress.fuel--;
    }
    return take_job(progress);
}

// Does as `next_job` does after a job of updates, in far less code, for the conductor's inner loop. It passes only one
// phase, so it may give a job without items though there is more to do.
fn job_after_update(old: TraceProgress, lit_rays: u32) -> TraceProgress {
    var progress = old;
    progress.job_start += progress.job_length;
    if progress.job_start == progress.phase_end {
        progress = end_round(progress, lit_rays);
    }
    return take_job(progress);
}
