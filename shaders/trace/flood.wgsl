// Spreads light from ray to ray.
//
// Colours blend through `atomicOr`, and the thread that sets a channel is the one that follows it. So threads
// may race in any order and still leave the same light. A gain is a slot with that new colour above it.

const GAINED = 26u;

// Adds `beam` to its ray. Returns the gain, or zero if the ray had all of it.
fn add(element: u32, beam: Beam) -> u32 {
    if beam.color == 0u {
        return 0u;
    }
    let slot = (element * 24u + u32(beam.dir)) * 32u + u32(beam.lane + MAX_LANE);
    let shift = (slot & 7u) * 4u;
    let held = color_at(atomicOr(&colors[slot >> 3u], beam.color << shift), shift);
    if held == 0u {
        // The count runs on past the list's end, which is how an overload is seen.
        let number = atomicAdd(&report.ray_count, 1u);
        if number >= params.ray_capacity {
            return 0u;
        }
        atomicStore(&lists[number], slot);
    }
    let gained = beam.color & ~held;
    return select(0u, slot | (gained << GAINED), gained != 0u);
}

// A ray gains at most three times, so only an overloaded round can fill the queue.
fn enqueue(gain: u32) {
    if gain != 0u {
        let number = atomicAdd(&report.queue_length, 1u);
        if number < 3u * params.ray_capacity {
            atomicStore(&lists[params.ray_capacity + number], gain);
        }
    }
}

// Follows a gain through up to `HOPS` pieces, and queues every fork and what is left.
fn follow(first_gain: u32) {
    var gain = first_gain;
    for (var hop = 0u; hop < HOPS && gain != 0u; hop++) {
        let slot = gain & ((1u << GAINED) - 1u);
        var met = hit_by(slot);
        if met == owner_of(slot) {
            return;
        }
        let element = elements[met];
        let dir = dir_of(slot);
        let away = cell_of(element.place) - cell_of(elements[owner_of(slot)].place);
        let offset = i32(slot & 31u) - MAX_LANE + sideways(dir, away);
        var out = scatter(optic_of(element), Beam(dir, offset, gain >> GAINED));
        if out.teleports {
            met = element.partner_and_color & 0xffffu;
            out.first = exit_portal(optic_of(element), angle_of(elements[met].place), out.first);
        }
        if (out.left | out.right) != 0u {
            atomicOr(&report.glows[working(met)], (out.left << FEEDING_LEFT) | (out.right << FEEDING_RIGHT));
        }
        gain = add(met, out.first);
        let fork = add(met, out.second);
        if gain == 0u {
            gain = fork;
        } else {
            enqueue(fork);
        }
    }
    enqueue(gain);
}

fn seed(plan: Plan, source: u32) -> u32 {
    let element = elements[source];
    let optic = optic_of(element);
    var color = color_at(atomicLoad(&report.glows[working(source)]), NEXT_OUTPUT);
    if optic.kind == SUN {
        color = select(optic.color, 0u, is_named_by(element, present_case(plan)));
        atomicOr(&report.glows[working(source)], color << GLOW_OUTPUT);
    }
    return add(source, Beam(optic.angle, 0, color));
}
