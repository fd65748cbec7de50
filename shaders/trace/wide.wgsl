// Runs a job that was too wide for the conductor, one item a thread.

@compute @workgroup_size(WIDE_GROUP)
fn flood_wide(@builtin(global_invocation_id) id: vec3u) {
    let plan = report.plan;
    if id.x < plan.count {
        flood_item(plan, plan.first + id.x);
    }
}

@compute @workgroup_size(WIDE_GROUP)
fn tend_wide(@builtin(global_invocation_id) id: vec3u) {
    let plan = report.plan;
    if id.x < items_of(plan, UPDATES) {
        update(plan, plan.first + id.x);
        hand_in();
    }
    if id.x < items_of(plan, CHORES) {
        chore(plan, plan.first + id.x);
    }
}
