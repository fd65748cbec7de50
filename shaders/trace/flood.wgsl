// Floods the board: spreads light from its sources, ray by ray, until no ray is new or gains a channel.
//
// A gain is some channels that a ray has just been given. Every rule treats red, green and blue alike and apart, so only
// a gain has to be followed, and never the light that the ray had before. Colours blend through `atomicOr`, which tells
// exactly one thread that it has set a channel, and that thread follows it. So threads may race in any order and still
// leave the same light. A ray can gain only three times, so every flood ends, even where light runs in a loop.

// Leaves a gain for the next wave. The queue holds three for each ray, so only an overloaded round can fill it.
fn enqueue(gain: u32) {
    if gain != 0u {
        let number = atomicAdd(&report.queue_length, 1u);
        if number < 3u * params.ray_capacity {
            atomicStore(&lists[start_of_queue() + number], gain);
        }
    }
}

// Follows a gain through up to `MAX_HOPS` pieces, so that a long beam needs few waves.
fn follow(first_gain: u32) {
    var gain = first_gain;
    for (var hop = 0u; hop < MAX_HOPS && gain != 0u; hop++) {
        let met = meet(gain);
        if (met.out.left | met.out.right) != 0u {
            let ports = (met.out.left << GLOW_LEFT) | (met.out.right << GLOW_RIGHT);
            atomicOr(&report.glows[working_glow(met.element)], ports);
        }
        if IS_MACHINE {
            // Light on a target of an output pin feeds that pin's cell, on the board outside.
            let node = node_at(met.element);
            if node.role == OUTPUT_PIN {
                atomicOr(&report.glows[working_glow(node.link)], output_pin_ports(node, met.arrived) << GLOW_OUTPUT_PIN);
            }
        }
        // Where the light forks, this thread goes on with one branch and queues the other.
        gain = add_light(met.element, met.out.first);
        let fork = add_light(met.element, met.out.second);
        if gain == 0u {
            gain = fork;
        } else {
            enqueue(fork);
        }
    }
    enqueue(gain);
}

// Sends out the light of one source, and returns the gain.
fn emit(progress: TraceProgress, source: u32) -> u32 {
    let element = elements[source];
    let optic = optic_of(element);
    let state = atomicLoad(&gates[source].state);
    var color = state & 7u;
    let node = node_at(source);
    if IS_MACHINE && node.role == MACHINE_INPUT {
        color = sun_color(progress, node, optic.color);
    } else if IS_MACHINE && optic.kind == PHOSPHOR {
        color = carried_color(source);
    } else if (optic.kind == SUN && node.role != INPUT_PIN) || params.mode == MODE_HELD {
        color = select(optic.color, 0u, is_named_by(element, present_case(progress)));
    } else if (state >> CHANGED_IN_SHIFT) == progress.round_number {
        // This is the flood after the last round, and the gate changed at the end of that round. The light that is
        // wanted is the round's own, which came from the output before.
        color = color_at(state, PREVIOUS_SHIFT);
    } else if progress.status == UNSETTLED && is_wired(progress, gates[source].config) {
        // While the rounds go on, this gate's light travels by its wire.
        color = 0u;
    }
    atomicOr(&report.glows[working_glow(source)], color << GLOW_OUTPUT);
    return add_light(source, Beam(optic.angle, 0, color));
}

// One item of `CLEAR_LISTED` or `CLEAR_ALL`. The first items darken the sources' ports and outputs, and the rest the rays.
fn clear_item(progress: TraceProgress, item: u32) {
    if item < params.source_count {
        atomicStore(&report.glows[working_glow(source_at(item))], 0u);
        return;
    }
    let number = item - params.source_count;
    var word = nth_color_word(number);
    if progress.phase == CLEAR_LISTED {
        word = color_word(atomicLoad(&lists[start_of_lit_rays() + number]));
    }
    // The other rays in the word are to be dark as well, so a plain store of zero will do.
    atomicStore(&rays[word], 0u);
}
