// Which job comes after which, through waves, rounds and cases: the twin of `src/rules/trace/cpu/rounds.rs`.
//
// Only suns and tangled gates are flooded from, and only when one has changed. Other gates pass their changes on by
// wire. A round's rays are then bounded and not counted, so a case whose bound passes a limit starts again unwired.

// About how many items a GPU runs at once, for charging wide jobs.
const WIDE_THREADS = 16384u;

fn enter(old: Plan, phase: u32, items: u32) -> Plan {
    var plan = old;
    plan.phase = phase;
    plan.first = 0u;
    plan.end = items;
    return plan;
}

fn darken(plan: Plan, lit_rays: u32) -> Plan {
    if lit_rays > params.ray_capacity {
        return enter(plan, DARKEN_ALL, params.source_count + params.element_count * 24u * 4u);
    }
    return enter(plan, DARKEN_LISTED, params.source_count + lit_rays);
}

// Every wire is dark in the first round.
fn most_wire_rays(plan: Plan) -> u32 {
    return select(plan.wire_rays, 0u, plan.round_number == 1u);
}

// What follows once a round has its light.
fn update_gates(old: Plan, lit_rays: u32, has_flooded: bool, due: u32) -> Plan {
    var plan = old;
    if lit_rays + most_wire_rays(plan) > rays_allowed(plan) {
        if most_wire_rays(plan) != 0u {
            plan.wire_rays = 0u;
            return enter(plan, RESET, params.element_count);
        }
        plan.status = OVERLOADED;
        return enter(plan, FORGET, params.element_count);
    }
    // No gate may be left out of a round in which all remember.
    if has_flooded || remembers(plan.round_number) {
        return enter(plan, UPDATE_ALL, params.source_count);
    }
    return enter(plan, UPDATE_DUE, due);
}

// What follows once the gates have their next outputs.
fn next_round(old: Plan, lit_rays: u32) -> Plan {
    var plan = old;
    let findings = atomicExchange(&report.findings, 0u);
    plan.status = status_after_round(plan, findings);
    if plan.status == OVERLOADED {
        return enter(plan, FORGET, params.element_count);
    }
    if plan.status != UNSETTLED {
        // The wires' light has yet to be made into rays.
        return enter(plan, select(COLLECT, SEED, plan.wire_rays != 0u), select(lit_rays, params.source_count, plan.wire_rays != 0u));
    }
    plan.rays_so_far += lit_rays + most_wire_rays(plan);
    plan.round_number++;
    if (findings & MUST_DARKEN) != 0u {
        return darken(plan, lit_rays);
    }
    if (findings & MUST_FLOOD) != 0u {
        return enter(plan, SEED, params.source_count);
    }
    return update_gates(plan, lit_rays, false, findings / ONE_DUE);
}

fn end_case(old: Plan, lit_rays: u32) -> Plan {
    var plan = old;
    let findings = atomicLoad(&report.findings);
    let ray_count = select(lit_rays, 0u, plan.status == OVERLOADED);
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
    let lit_rays = atomicLoad(&report.ray_count);
    switch plan.phase {
        case START: {
            let number = present_case(plan);
            if ((select(params.repeats.x, params.repeats.y, number >= 32u) >> (number % 32u)) & 1u) != 0u {
                plan.cases_done++;
            } else {
                plan.wire_rays = atomicLoad(&report.wire_rays);
                plan = enter(plan, RESET, params.element_count);
            }
        }
        case RESET: {
            atomicStore(&report.findings, 0u);
            atomicStore(&report.away_from_memory, 0u);
            plan.round_number = 1u;
            plan.rays_so_far = 0u;
            plan.status = UNSETTLED;
            plan = darken(plan, lit_rays);
        }
        case DARKEN_LISTED, DARKEN_ALL: {
            atomicStore(&report.ray_count, 0u);
            plan = enter(plan, SEED, params.source_count);
        }
        case SEED, FLOOD: {
            let queued = atomicLoad(&report.queue_length);
            let followed = select(plan.end, 0u, plan.phase == SEED);
            if queued > followed && lit_rays <= rays_allowed(plan) {
                plan = enter(plan, FLOOD, queued);
                plan.first = followed;
            } else {
                atomicStore(&report.queue_length, 0u);
                if plan.status == UNSETTLED {
                    plan = update_gates(plan, lit_rays, true, 0u);
                } else {
                    plan = enter(plan, COLLECT, lit_rays);
                }
            }
        }
        case UPDATE_ALL, UPDATE_DUE: {
            plan = next_round(plan, lit_rays);
        }
        case COLLECT, FORGET: {
            plan = enter(plan, JUDGE, params.element_count);
        }
        case JUDGE: {
            plan = end_case(plan, lit_rays);
        }
        default: {}
    }
    return plan;
}

// Other items are so much less work than a flood's that more of them stay in the conductor.
fn is_narrow(plan: Plan) -> bool {
    return plan.count <= (params.narrow << u32(!is_one_of(plan.phase, FLOODS)));
}

// Takes the next items of the phase as the job, and pays for them.
fn take_job(old: Plan) -> Plan {
    var plan = old;
    plan.count = select(0u, min(plan.end - plan.first, params.widest), plan.fuel > 0);
    let threads = select(WIDE_THREADS, CONDUCTORS, is_narrow(plan));
    let loops_an_item = 2u + select(select(0u, MOST_FEEDS_A_WIRE, is_one_of(plan.phase, UPDATES)), HOPS, is_one_of(plan.phase, FLOODS));
    plan.fuel -= i32(8u + (plan.count + threads - 1u) / threads * loops_an_item);
    return plan;
}

// The job after the one in `old`. It has no items when the trace is done or out of fuel.
fn next_job(old: Plan) -> Plan {
    var plan = old;
    plan.first += plan.count;
    while plan.first == plan.end && plan.phase != DONE && plan.fuel > 0 {
        plan = next_phase(plan);
        plan.fuel--;
    }
    return take_job(plan);
}

// The same after a job of updates, in far less code. It may be a job without items though there is more to do.
fn job_after_update(old: Plan, lit_rays: u32) -> Plan {
    var plan = old;
    plan.first += plan.count;
    if plan.first == plan.end {
        plan = next_round(plan, lit_rays);
    }
    return take_job(plan);
}
