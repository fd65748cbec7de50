// Runs a job that was too wide for the conductor, one item a thread.

@compute @workgroup_size(WIDE_GROUP)
fn run_wide(@builtin(global_invocation_id) id: vec3u) {
    let plan = report.plan;
    if id.x < plan.count {
        run_item(plan, plan.first + id.x);
    }
}
