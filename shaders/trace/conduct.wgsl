// The conductor: one workgroup that steers the whole trace, with no help from the host.
//
// A dispatch for each phase would cost a deep circuit thousands of dispatches. The threads of one workgroup can instead
// wait for each other at a barrier. So its first thread picks a job, all its threads do that job, and so on. It returns
// when a job is large enough to want a wide dispatch, and the next dispatch of the conductor goes on after that job.
//
// It also returns when it is out of fuel, which bounds the work of one submission: some drivers cut long loops short,
// and some reset a GPU that stays busy.

// The arguments of the indirect dispatch of `flood_wide`, and then those of `other_wide`.
@group(0) @binding(8) var<storage, read_write> wide_groups: array<vec4u, 2>;

var<workgroup> shared_progress: TraceProgress;
// The length of the next job for `run_rounds`, or zero if the next job is not for it.
var<workgroup> shared_due: u32;

// Waits for the first thread, and gives its progress once all that it wrote to the report can be seen.
fn agreed_progress() -> TraceProgress {
    storageBarrier();
    return workgroupUniformLoad(&shared_progress);
}

// If the job is one of updates, runs it, and then round after round for as long as each is one narrow job of due gates.
// A deep circuit spends nearly all its time here, so the threads share one word a round, and not the whole progress.
fn run_rounds(first: TraceProgress, thread: u32) {
    // The first thread keeps the true progress. Every thread keeps as much of it in `job` as an update reads.
    var progress = first;
    var job = first;
    // No flood runs in here, so this count holds throughout.
    let lit_rays = atomicLoad(&report.ray_count);
    for (var count = items_of(first, UPDATE_PHASES); count != 0u; count = workgroupUniformLoad(&shared_due)) {
        var item = thread;
        // The test comes last, or a software adapter would run the body once more with no thread in it.
        loop {
            if item < count {
                update_item(job, job.job_start + item);
            }
            continuing {
                item += CONDUCTOR_THREADS;
                break if item >= count;
            }
        }
        flush_thread_totals();
        storageBarrier();
        if thread == 0u {
            progress = job_after_update(progress, lit_rays);
            let goes_on = (progress.phase == UPDATE_DUE) & (progress.job_start == 0u) & is_narrow(progress);
            shared_due = select(0u, progress.job_length, goes_on);
        }
        storageBarrier();
        job = enter(job, UPDATE_DUE, 0u);
        job.round_number++;
    }
    if thread == 0u && items_of(first, UPDATE_PHASES) != 0u {
        // The job that was taken last has not been run. With no length, it will be taken again.
        progress.job_length = 0u;
        shared_progress = progress;
    }
}

@compute @workgroup_size(CONDUCTOR_THREADS)
fn conduct(@builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        shared_progress = report.progress;
        if shared_progress.submission != params.submission {
            shared_progress.submission = params.submission;
            shared_progress.fuel = i32(params.fuel);
        }
    }
    loop {
        if thread == 0u {
            shared_progress = next_job(shared_progress);
        }
        let progress = agreed_progress();
        if progress.job_length == 0u || !is_narrow(progress) {
            break;
        }
        // The job is of one sort, so two of these three have no items.
        run_rounds(progress, thread);
        for (var item = thread; item < items_of(progress, FLOOD_PHASES); item += CONDUCTOR_THREADS) {
            flood_item(progress, progress.job_start + item);
        }
        for (var item = thread; item < items_of(progress, BOOKKEEPING_PHASES); item += CONDUCTOR_THREADS) {
            bookkeeping_item(progress, progress.job_start + item);
        }
        storageBarrier();
    }
    if thread == 0u {
        // Leave the job, if there is one, to the wide dispatch of its sort.
        report.progress = shared_progress;
        let items = vec2u(items_of(shared_progress, FLOOD_PHASES), items_of(shared_progress, ~FLOOD_PHASES));
        let groups = (items + WIDE_GROUP - 1u) / WIDE_GROUP;
        wide_groups = array(vec4u(groups.x, 1u, 1u, 0u), vec4u(groups.y, 1u, 1u, 0u));
    }
}
