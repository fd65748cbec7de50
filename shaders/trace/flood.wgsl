// Spreads light from ray to ray.
//
// Colours blend through `atomicOr`, and the thread that sets a channel is the one that follows it. So threads
// may race in any order and still leave the same light. A gain is a slot with that new colour above it.

const GAINED = 26u;

struct Meeting {
    // The element that the light leaves next, or whose port it feeds.
    element: u32,
    out: Scatter,
}

fn gain_of(slot: u32, color: u32) -> u32 {
    return slot | (color << GAINED);
}

// What becomes of a gain where its ray ends.
fn meet(gain: u32) -> Meeting {
    let slot = gain & ((1u << GAINED) - 1u);
    var met = hit_by(slot);
    let element = elements[met];
    let dir = dir_of(slot);
    let away = cell_of(element.place) - cell_of(elements[owner_of(slot)].place);
    let color = select(gain >> GAINED, 0u, met == owner_of(slot));
    var out = scatter(optic_of(element), Beam(dir, i32(slot & 31u) - MAX_LANE + sideways(dir, away), color));
    if out.teleports {
        met = element.partner_and_color & 0xffffu;
        out.first = exit_portal(optic_of(element), angle_of(elements[met].place), out.first);
    }
    return Meeting(met, out);
}

// Adds `beam` to its ray. Returns the gain, or zero if the ray had all of it.
fn add(element: u32, beam: Beam) -> u32 {
    if beam.color == 0u {
        return 0u;
    }
    let slot = slot_of(element, beam);
    let shift = color_shift(slot);
    let held = color_at(atomicOr(&rays[color_word(slot)], beam.color << shift), shift);
    if held == 0u {
        // The count runs on past the list's end, which is how an overload is seen.
        let number = atomicAdd(&report.ray_count, 1u);
        if number >= params.ray_capacity {
            return 0u;
        }
        atomicStore(&lists[start_of_slots() + number], slot);
    }
    let gained = beam.color & ~held;
    return select(0u, gain_of(slot, gained), gained != 0u);
}

// A ray gains at most three times, so only an overloaded round can fill the queue.
fn enqueue(gain: u32) {
    if gain != 0u {
        let number = atomicAdd(&report.queue_length, 1u);
        if number < 3u * params.ray_capacity {
            atomicStore(&lists[start_of_queue() + number], gain);
        }
    }
}

// Follows a gain through up to `HOPS` pieces, and queues every fork and what is left.
fn follow(first_gain: u32) {
    var gain = first_gain;
    for (var hop = 0u; hop < HOPS && gain != 0u; hop++) {
        let met = meet(gain);
        if (met.out.left | met.out.right) != 0u {
            atomicOr(&report.glows[working(met.element)], (met.out.left << GLOW_LEFT) | (met.out.right << GLOW_RIGHT));
        }
        gain = add(met.element, met.out.first);
        let fork = add(met.element, met.out.second);
        if gain == 0u {
            gain = fork;
        } else {
            enqueue(fork);
        }
    }
    enqueue(gain);
}

// While the rounds go on, a wired gate sends nothing. After them each sends what it did in the last.
fn seed(plan: Plan, source: u32) -> u32 {
    let element = elements[source];
    let optic = optic_of(element);
    let last_change = atomicLoad(&gates[source].last_change);
    var color = atomicLoad(&gates[source].latch) & 7u;
    if optic.kind == SUN {
        color = select(optic.color, 0u, is_named_by(element, present_case(plan)));
    } else if (last_change >> 3u) == plan.round_number {
        color = last_change & 7u;
    } else if plan.status == UNSETTLED && is_wired(plan, gates[source].facts) {
        color = 0u;
    }
    atomicOr(&report.glows[working(source)], color << GLOW_OUTPUT);
    return add(source, Beam(optic.angle, 0, color));
}

// The first items take the light from the sources' ports and nozzles, and the rest from the rays.
fn darken_item(plan: Plan, item: u32) {
    if item < params.source_count {
        atomicStore(&report.glows[working(source_at(item))], 0u);
        return;
    }
    let number = item - params.source_count;
    var word = 5u * number;
    if plan.phase == DARKEN_LISTED {
        word = color_word(atomicLoad(&lists[start_of_slots() + number]));
    }
    atomicStore(&rays[word], 0u);
}
