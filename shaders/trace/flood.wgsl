// Floods the board: spreads light from its sources, ray by ray, until no ray is new or gains a channel.
//
// A gain is some channels that a ray has just been given. Every rule treats red, green and blue alike and apart, so only
// a gain has to be followed, and never the light that the ray had before. Colours blend through `atomicOr`, which tells
// exactly one thread that it has set a channel, and that thread follows it. So threads may race in any order and still
// leave the same light. A ray can gain only three times, so every flood ends, even where light runs in a loop.

// A gain is one word: the ray's slot, and the new channels at this shift. Zero is no gain.
const GAINED_SHIFT = 29u;

// What happens where a ray ends.
struct Meeting {
    // The element that the light leaves next, or whose port it feeds. After a portal it is the partner.
    element: u32,
    // The colour that arrives, which is dark if the ray leaves the board.
    arrived: u32,
    out: Scatter,
}

fn gain_of(slot: u32, color: u32) -> u32 {
    return slot | (color << GAINED_SHIFT);
}

// The offset at which a ray in lane 0 passes a piece that is `away` cells from its start.
fn sideways(dir: i32, away: vec2i) -> i32 {
    return lanes_aside(away, vec2i(direction_tables[dir].cos, direction_tables[dir].sin));
}

// Applies the rules to a gain at the end of its ray.
fn meet(gain: u32) -> Meeting {
    let slot = gain & ((1u << GAINED_SHIFT) - 1u);
    var met = hit_by(slot);
    let element = elements[met];
    let dir = dir_of(slot);
    let away = cell_of(element.pose) - cell_of(elements[sender_of(slot)].pose);
    // Light that leaves the board counts as darkness that meets its own sender, which has no effect and needs no branch.
    let color = select(gain >> GAINED_SHIFT, 0u, met == sender_of(slot));
    var out = scatter(optic_of(element), Beam(dir, lane_of(slot) + sideways(dir, away), color));
    if out.teleports {
        met = node_at(met).first_element + (element.partner_and_color & 0xffffu);
        out.first = exit_portal(optic_of(element), angle_of(elements[met].pose), out.first);
    }
    return Meeting(met, color, out);
}

// Adds a beam that leaves `element` to its ray. Returns the gain, which is zero if the ray had all those channels.
fn add_light(element: u32, beam: Beam) -> u32 {
    if beam.color == 0u {
        return 0u;
    }
    let slot = slot_of(element, beam);
    let shift = color_shift(slot);
    let held = color_at(atomicOr(&rays[color_word(slot)], beam.color << shift), shift);
    if held == 0u {
        // This thread is the first to light the ray, so it lists it. Past the list's end the board is overloaded, and
        // the light is followed no further.
        let number = atomicAdd(&report.ray_count, 1u);
        if number >= params.ray_capacity {
            return 0u;
        }
        atomicStore(&lists[start_of_lit_rays() + number], slot);
    }
    let gained = beam.color & ~held;
    return select(0u, gain_of(slot, gained), gained != 0u);
}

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
    let last_change = atomicLoad(&gates[source].last_change);
    var color = atomicLoad(&gates[source].state) & 7u;
    let node = node_at(source);
    if IS_MACHINE && node.role == MACHINE_INPUT {
        color = sun_color(progress, node, optic.color);
    } else if IS_MACHINE && optic.kind == PHOSPHOR {
        color = carried_color(source);
    } else if (optic.kind == SUN && node.role != INPUT_PIN) || params.mode == MODE_HELD {
        color = select(optic.color, 0u, is_named_by(element, present_case(progress)));
    } else if (last_change >> 3u) == progress.round_number {
        // This is the flood after the last round, and the gate changed at the end of that round. The light that is
        // wanted is the round's own, which came from the output before.
        color = last_change & 7u;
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
