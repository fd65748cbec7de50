// Steers the whole trace, through waves, rounds and cases, without the host.
//
// A dispatch for each phase would cost a deep circuit thousands of dispatches. Instead one workgroup runs phase
// after phase with only a barrier between them, and stops to ask for a wide dispatch when a job is large. Fuel
// bounds the work of a submission: drivers cut long loops short, or reset a busy GPU.

const CONDUCTORS = 256u;
// About how many items a GPU runs at once, for charging wide jobs.
const WIDE_THREADS = 16384u;

@group(0) @binding(9) var<storage, read_write> wide_groups: array<u32, 3>;

var<workgroup> shared_plan: Plan;

fn enter(old: Plan, phase: u32, items: u32) -> Plan {
    var plan = old;
    plan.phase = phase;
    plan.first = 0u;
    plan.end = items;
    return plan;
}

fn darken(plan: Plan, rays: u32) -> Plan {
    if rays > params.ray_capacity {
        return enter(plan, DARKEN_ALL, params.element_count * 24u * 4u);
    }
    return enter(plan, DARKEN_LISTED, rays);
}

fn end_case(old: Plan, rays: u32, findings: u32) -> Plan {
    var plan = old;
    let ray_count = select(rays, 0u, plan.status == OVERLOADED);
    let passed = plan.status == STABLE && (findings & TARGET_FAILS) == 0u;
    report.outcomes[present_case(plan)] = Outcome(plan.status, plan.round_number, ray_count, u32(passed));
    if is_on_show(plan) {
        report.draw = vec4u(4u, ray_count, 0u, 0u);
        plan.fuel = 0;
    }
    plan.won = u32(passed && (findings & HAS_TARGET) != 0u && (plan.cases_done == 0u || plan.won != 0u));
    plan.cases_done++;
    return enter(plan, select(START, DONE, plan.cases_done == params.case_count), 0u);
}

// What follows a phase whose items are all done.
fn next_phase(old: Plan) -> Plan {
    var plan = old;
    let rays = atomicLoad(&report.ray_count);
    let findings = atomicLoad(&report.findings);
    switch plan.phase {
        case START: {
            plan.round_number = 0u;
            plan.rays_so_far = 0u;
            plan = enter(plan, RESET_GLOWS, params.element_count);
        }
        case RESET_GLOWS: {
            plan = darken(plan, rays);
        }
        case DARKEN_LISTED, DARKEN_ALL: {
            atomicStore(&report.ray_count, 0u);
            atomicStore(&report.queue_length, 0u);
            atomicStore(&report.findings, 0u);
            plan.round_number++;
            plan = enter(plan, SEED, params.source_count);
        }
        case SEED: {
            plan = enter(plan, FLOOD, 0u);
        }
        case FLOOD: {
            let queued = atomicLoad(&report.queue_length);
            if rays > rays_allowed(plan) {
                plan.status = OVERLOADED;
                plan = enter(plan, FORGET_GLOWS, params.element_count);
            } else if queued > plan.end {
                plan.end = queued;
            } else {
                plan = enter(plan, UPDATE_GATES, params.source_count);
            }
        }
        case UPDATE_GATES: {
            plan.status = end_round(plan, findings);
            plan.rays_so_far += rays;
            if plan.status == UNSETTLED {
                plan = darken(plan, rays);
            } else if plan.status == OVERLOADED {
                plan = enter(plan, FORGET_GLOWS, params.element_count);
            } else {
                plan = enter(plan, COLLECT, rays);
            }
        }
        case COLLECT, FORGET_GLOWS: {
            plan = enter(plan, JUDGE, params.element_count);
        }
        case JUDGE: {
            plan = end_case(plan, rays, findings);
        }
        default: {}
    }
    return plan;
}

// The job after the one in `old`. It has no items when the trace is done or out of fuel.
fn next_job(old: Plan) -> Plan {
    var plan = old;
    plan.first += plan.count;
    plan.count = 0u;
    while plan.first == plan.end && plan.phase != DONE && plan.fuel > 0 {
        plan = next_phase(plan);
        plan.fuel--;
    }
    if plan.fuel > 0 {
        plan.count = min(plan.end - plan.first, params.widest);
        let threads = select(CONDUCTORS, WIDE_THREADS, plan.count > params.narrow);
        let loops_an_item = select(2u, HOPS + 2u, plan.phase == SEED || plan.phase == FLOOD);
        plan.fuel -= i32(2u + (plan.count + threads - 1u) / threads * loops_an_item);
    }
    return plan;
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
        let plan = workgroupUniformLoad(&shared_plan);
        if plan.count == 0u || plan.count > params.narrow {
            break;
        }
        for (var item = thread; item < plan.count; item += CONDUCTORS) {
            run_item(plan, plan.first + item);
        }
        storageBarrier();
    }
    if thread == 0u {
        report.plan = shared_plan;
        wide_groups = array((shared_plan.count + WIDE_GROUP - 1u) / WIDE_GROUP, 1u, 1u);
    }
}
