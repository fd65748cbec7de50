// Gates from round to round, by their wires.

// What this thread's gates have added to `findings` and to `away_from_memory`.
var<private> found: u32;
var<private> strayed: u32;

fn rays_allowed(plan: Plan) -> u32 {
    return min(params.rays_in_a_round, params.rays_in_all - plan.rays_so_far);
}

// A tally counts the wires that bring each channel to each port, in three bits each.
fn tally_of(ports: u32) -> u32 {
    let sides = (ports & 7u) | ((ports & 56u) << 6u);
    return (sides & 0x201u) | ((sides & 0x402u) << 2u) | ((sides & 0x804u) << 4u);
}

fn color_in(tally: u32) -> u32 {
    return u32((tally & 7u) != 0u) | (u32((tally & 0x38u) != 0u) << 1u) | (u32((tally & 0x1c0u) != 0u) << 2u);
}

fn reset(element: u32) {
    atomicStore(&report.glows[working(element)], 0u);
    atomicStore(&gates[element].latch, 0u);
    atomicStore(&gates[element].last_change, 0u);
    atomicStore(&gates[element].inboxes[0], 0u);
    atomicStore(&gates[element].inboxes[1], 0u);
}

fn is_wired(plan: Plan, facts: u32) -> bool {
    return (plan.wire_rays != 0u) & ((facts & IS_WIRED) != 0u);
}

// Tells the gates on a wire of its change, for the next round. A wire that feeds none has a first feed of no light.
fn pass_on(plan: Plan, gate: u32, first_feed: u32, before: u32, after: u32) {
    let side = (plan.round_number + 1u) & 1u;
    var feed = first_feed;
    for (var number = 1u; ; number++) {
        let change = tally_of((feed >> 16u) & (after * 9u)) - tally_of((feed >> 16u) & (before * 9u));
        if change != 0u {
            atomicAdd(&gates[feed & 0xffffu].inboxes[side], change);
            atomicStore(&lists[start_of_due(side) + atomicAdd(&report.findings, ONE_DUE) / ONE_DUE], feed & 0xffffu);
        }
        if (feed & FEEDS_MORE) == 0u {
            break;
        }
        feed = gates[gate].feeds[number];
    }
}

fn update(plan: Plan, item: u32) {
    let side = plan.round_number & 1u;
    let gate = atomicLoad(&lists[select(start_of_due(side), 0u, plan.phase == UPDATE_ALL) + item]);
    let change = atomicExchange(&gates[gate].inboxes[side], 0u);
    // A gate is listed once for each change. Only one of those threads finds any.
    if change != 0u || plan.phase == UPDATE_ALL {
        let facts = gates[gate].facts;
        let latch = atomicLoad(&gates[gate].latch);
        let tally = (latch >> TALLY) + change;
        var flooded = (latch >> FLOODED) & 63u;
        if plan.phase == UPDATE_ALL {
            flooded = (atomicLoad(&report.glows[working(gate)]) >> GLOW_LEFT) & 63u;
        }
        let left = (flooded & 7u) | color_in(tally);
        let right = (flooded >> 3u) | color_in(tally >> 9u);
        let answer = color_at(facts, OWN_COLOR) * ((facts >> (OPEN_WHEN + u32(left != 0u) + 2u * u32(right != 0u))) & 1u);
        let after = answer & select(7u, left | right, (facts & MINDS_COLORS) != 0u);
        let before = latch & 7u;

        let is_new = after != before;
        let renews = remembers(plan.round_number);
        let remembered = memory_in(plan.round_number, before, color_at(latch, REMEMBERED));
        let flickers = select(select(latch & FLICKERS, 0u, renews), FLICKERS, is_new);
        atomicStore(&gates[gate].latch, after | (remembered << REMEMBERED) | flickers | (flooded << FLOODED) | (tally << TALLY));
        if is_new {
            atomicStore(&gates[gate].last_change, (plan.round_number << 3u) | before);
        }

        let reflood = select(MUST_FLOOD | select(0u, MUST_DARKEN, (before & ~after) != 0u), 0u, is_wired(plan, facts));
        found |= select(0u, CHANGED | reflood, is_new);
        strayed += u32(after != remembered) - u32(before != color_at(latch, REMEMBERED));
        if is_new && reflood == 0u {
            pass_on(plan, gate, facts, before, after);
        }
    }
}

// Once a thread has done its gates, since every thread would otherwise wait on two words for each.
fn hand_in() {
    if found != 0u {
        atomicOr(&report.findings, found);
    }
    if strayed != 0u {
        atomicAdd(&report.away_from_memory, strayed);
    }
    found = 0u;
    strayed = 0u;
}

fn status_after_round(plan: Plan, findings: u32) -> u32 {
    let status = end_round(plan.round_number, (findings & CHANGED) != 0u, atomicLoad(&report.away_from_memory) != 0u);
    return select(status, params.out_of_rounds, status == UNSETTLED && plan.round_number == params.most_rounds);
}
