// Spends a tool on a route, if the tools left could still do the rest: the twin of `paying.rs`.

// The threads of a branch number its first new tools alike, and each goes below its own.
var<private> tools_at_the_top: u32;
var<private> turn_to_pay: u32;
var<private> tools_paid: u32;

fn affordable() -> vec4u {
    let low = here.spare_low;
    let high = here.spare_high;
    let spent = ~vec2u(low.x | low.y | low.z | low.w, high.x | high.y | high.z | high.w);
    let wanted = select(NONE, here.owed, here.tools_left <= countOneBits(here.owed));
    var unspent = 0u;
    for (var place = 0u; place < 6u; place++) {
        unspent |= u32(all((spent & sets_holding(1u << place)) == vec2u())) << place;
    }
    return choices_of_types(unspent & wanted);
}

fn choices_of_types(types: u32) -> vec4u {
    var choices = vec4u();
    for (var rest = types; rest != 0u; rest &= rest - 1u) {
        choices |= atlas.of_type[firstTrailingBit(rest)];
    }
    return choices;
}

fn are_enough(sighted_tools: u32, in_sight: u32) -> bool {
    let second_ends = min(atlas.portal_pairs - next.pair_count, sighted_tools);
    return atlas.fewest_cells[next.wanting & ~in_sight & atlas.bounded_targets] <= sighted_tools + second_ends;
}

fn could_see_all(cell: u32) -> bool {
    let blind = countOneBits(here.owed & atlas.blind);
    return are_enough(max(here.tools_left - 1u, blind) - blind, here.in_sight | sight_from(cell));
}

// Whether it meets nothing that stands already.
fn is_astray(ray: vec2u) -> bool {
    let flight = flight_of(ray);
    var is_met = (tables[flight] & HAS_END) != 0u;
    for (var step = tables[flight] >> 16u; step > 0u && !is_met; step--) {
        is_met = !may_be_empty(choices_of(tables[flight + step] & 255u));
    }
    return !is_met;
}

fn pay(ray: vec2u, choices: vec4u) -> u32 {
    let types = types_of(choices);
    next.tools_left--;
    next.owed &= ~types;
    next.in_sight |= select(0u, sight_from(start_of(ray)), (types & ~atlas.blind) != 0u);
    let blind = countOneBits(next.owed & atlas.blind);
    if next.tools_left < countOneBits(next.owed) || !are_enough(next.tools_left - blind, next.in_sight) {
        return STAY;
    }
    if (next.tools_left == blind && is_astray(ray)) || !exchange(0u, types) {
        return STAY;
    }
    if here.tools_left == tools_at_the_top {
        turn_to_pay++;
        if turn_to_pay % dispatch.threads_a_branch != 0u {
            return STAY;
        }
    }
    tools_paid++;
    narrow(start_of(ray), choices);
    begin_new_ray(ray);
    return DESCEND;
}

// A tool that a step would have paid for, or no choices. One place pays, since every call is compiled anew.
var<private> offered_ray: vec2u;
var<private> offered: vec4u;

fn offer(ray: vec2u, choices: vec4u) -> u32 {
    offered_ray = ray;
    offered = choices;
    return STAY;
}

// The next free cell that could take a tool and see all that it must. False when there is none.
fn reach_a_cell() -> bool {
    for (; here.place < atlas.area; here.place++) {
        if is_free(here.place) && could_see_all(here.place) && may_be_empty(choices_of(here.place)) {
            return true;
        }
    }
    return false;
}

fn leave_the_cell() -> u32 {
    here.place++;
    here.option = 0u;
    return STAY;
}

fn start_at_a_new_gate() -> u32 {
    let gates = atlas.shiners & affordable();
    if !is_some(gates) || !reach_a_cell() {
        return RETURN;
    }
    let bit = next_choice(choices_of(here.place) & gates, here.option);
    if bit == NONE {
        return leave_the_cell();
    }
    here.option = bit + 1u;
    let gate = unpacked(atlas.optics[bit]);
    let ray = with_beam(vec2u((here.place + 1u) << 21u, atlas.cases), here.place, packed(Beam(gate.angle, 0, gate.color)));
    return offer(ray, select(vec4u(), only(bit), could_serve(ray)));
}

// The node's ray has arrived at the first end, which is narrowed to its mouths.
fn open_portals() -> u32 {
    if !reach_a_cell() {
        return RETURN;
    }
    let entry = start_of(here.ray);
    let open = choices_of(here.place);
    let mouths = choices_of(entry);
    // Two angles that the snap allows add up to one that it allows.
    for (; here.option < 24u; here.option++) {
        if atlas.portals[here.option] != NONE {
            let sum = here.option;
            here.option++;
            pairs[next.pair_count] = entry | (here.place << 8u) | (sum << 16u);
            next.pair_count++;
            return offer(teleported(here.ray, here.place, sum), open & partners(mouths, sum));
        }
    }
    return leave_the_cell();
}
