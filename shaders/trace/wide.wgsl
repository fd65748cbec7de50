// Runs a job that is too large for the conductor, with one thread for each item.
//
// The host cannot know when such a job will come, so it records both of these after each dispatch of the conductor.
// They are indirect, and the conductor gives no workgroups to one that has nothing to do.

@compute @workgroup_size(WIDE_GROUP)
fn flood_wide(@builtin(global_invocation_id) id: vec3u) {
    let progress = report.progress;
    if id.x < progress.job_length {
        flood_item(progress, progress.job_start + id.x);
    }
}

@compute @workgroup_size(WIDE_GROUP)
fn other_wide(@builtin(global_invocation_id) id: vec3u) {
    let progress = report.progress;
    if id.x < items_of(progress, UPDATE_PHASES) {
        update_item(progress, progress.job_start + id.x);
        flush_thread_totals();
    }
    if id.x < items_of(progress, BOOKKEEPING_PHASES) {
        bookkeeping_item(progress, progress.job_start + id.x);
    }
}
