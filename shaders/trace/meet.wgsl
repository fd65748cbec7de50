// Takes light one piece further: what happens where a ray ends, and how the next ray is lit. Every flood is made of these.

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

// The lane of the ray that would run back along a ray's line, from the element `met` that it ends on. Right and left swap
// for that one, so its lane is minus this ray's offset.
fn back_lane_of(slot: u32, met: u32) -> i32 {
    let away = cell_of(elements[met].pose) - cell_of(elements[sender_of(slot)].pose);
    return -lane_of(slot) - sideways(dir_of(slot), away);
}

// The slot of that ray, or of the nearest that has one.
fn back_slot_of(slot: u32, met: u32, back_lane: i32) -> u32 {
    return slot_of(met, Beam((dir_of(slot) + 12) % 24, clamp(back_lane, -MAX_LANE, MAX_LANE), 0u));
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
