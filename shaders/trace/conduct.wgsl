// Steers the whole trace without the host.
//
// A dispatch for each phase would cost a deep circuit thousands of dispatches. Instead one workgroup runs phase
// after phase with only barriers between them, and stops to ask for a wide dispatch when a job is large. Fuel
// bounds the work of a submission: drivers cut long loops short, or reset a busy GPU.

// The arguments of `flood_wide`, then those of `tend_wide`.
@group(0) @binding(8) var<storage, read_write> wide_groups: array<vec4u, 2>;

var<workgroup> shared_plan: Plan;
var<workgroup> shared_due: u32;

// The first thread's plan, once all that it wrote to the report can be seen.
fn agreed_plan() -> Plan {
    storageBarrier();
    return workgroupUniformLoad(&shared_plan);
}

// A job of updates, and then round after round for as long as each is one narrow job of gates that are due. A deep
// circuit spends nearly all its time here, so the threads share one word a round and not the whole plan.
fn run_rounds(first_plan: Plan, thread: u32) {
    var plan = first_plan;
    var job = first_plan;
    let lit_rays = atomicLoad(&report.ray_count);
    for (var count = items_of(first_plan, UPDATES); count != 0u; count = workgroupUniformLoad(&shared_due)) {
        var item = thread;
        // The test comes last, or a software adapter would run the body once more with no thread in it.
        loop {
            if item < count {
                update(job, job.first + item);
            }
            continuing {
                item += CONDUCTORS;
                break if item >= count;
            }
        }
        hand_in();
        storageBarrier();
        if thread == 0u {
            plan = job_after_update(plan, lit_rays);
            let goes_on = (plan.phase == UPDATE_DUE) & (plan.first == 0u) & is_narrow(plan);
            shared_due = select(0u, plan.count, goes_on);
        }
        storageBarrier();
        job = enter(job, UPDATE_DUE, 0u);
        job.round_number++;
    }
    if thread == 0u && items_of(first_plan, UPDATES) != 0u {
        // It has not been run, and will be taken again.
        plan.count = 0u;
        shared_plan = plan;
    }
}

@compute @workgroup_size(CONDUCTORS)
fn conduct(@builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        shared_plan = report.plan;
        if shared_plan.submission != params.submission {
            shared_plan.submission = params.submission;
            shared_plan.fuel = i32(params.fuel);
        }
    }
    loop {
        if thread == 0u {
            shared_plan = next_job(shared_plan);
        }
        let plan = agreed_plan();
        if plan.count == 0u || !is_narrow(plan) {
            break;
        }
        run_rounds(plan, thread);
        for (var item = thread; item < items_of(plan, FLOODS); item += CONDUCTORS) {
            flood_item(plan, plan.first + item);
        }
        for (var item = thread; item < items_of(plan, CHORES); item += CONDUCTORS) {
            chore(plan, plan.first + item);
        }
        storageBarrier();
    }
    if thread == 0u {
        report.plan = shared_plan;
        let groups = (vec2u(items_of(shared_plan, FLOODS), items_of(shared_plan, ~FLOODS)) + WIDE_GROUP - 1u) / WIDE_GROUP;
        wide_groups = array(vec4u(groups.x, 1u, 1u, 0u), vec4u(groups.y, 1u, 1u, 0u));
    }
}
