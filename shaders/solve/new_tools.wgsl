// Commits a new tool to a route, unless a lower bound rules it out. `new_tools.rs` in `src/reasoning/solve/routes`
// explains the four prunings. They are a little weaker here, which can only flag more branches.

// The threads of one branch all number its first new tools alike, and each searches only below its own share of them.
var<private> tools_at_the_top: u32;
var<private> subtree_number: u32;
var<private> tools_committed: u32;

// The choices that the stock can supply. If all the tools left are needed for required types, only those.
fn available_choices() -> vec4u {
    let low = here.spare_low;
    let high = here.spare_high;
    let spent = ~vec2u(low.x | low.y | low.z | low.w, high.x | high.y | high.z | high.w);
    let wanted = select(NONE, here.required, here.tools_left <= countOneBits(here.required));
    var available = 0u;
    for (var place = 0u; place < 6u; place++) {
        available |= u32(all((spent & sets_holding(1u << place)) == vec2u())) << place;
    }
    return choices_of_types(available & wanted);
}

fn choices_of_types(types: u32) -> vec4u {
    var choices = vec4u();
    for (var rest = types; rest != 0u; rest &= rest - 1u) {
        choices |= tables.of_type[firstTrailingBit(rest)];
    }
    return choices;
}

// The sight bound: whether so many new tools could see every unmet target that is not `in_sight`.
fn can_cover_targets(turning_tools: u32, in_sight: u32) -> bool {
    let second_ends = min(tables.portal_pairs - next.pair_count, turning_tools);
    return tables.fewest_cells[next.unmet_targets & ~in_sight & tables.bounded_targets] <= turning_tools + second_ends;
}

// Whether the sight bound could hold after committing a turning tool in this cell.
fn could_cover_from(cell: u32) -> bool {
    let straight_types = countOneBits(here.required & tables.straight_types);
    return can_cover_targets(max(here.tools_left - 1u, straight_types) - straight_types, here.in_sight | sight_from(cell));
}

// Whether the ray meets no fixed piece and no tool cell.
fn hits_nothing(ray: vec2u) -> bool {
    let track = track_of(ray);
    var is_met = (words[track] & HAS_END) != 0u;
    for (var passed = words[track] >> 16u; passed > 0u && !is_met; passed--) {
        is_met = !may_be_empty(choices_of(words[track + passed] & 255u));
    }
    return !is_met;
}

fn commit_tool(ray: vec2u, choices: vec4u) -> u32 {
    let types = types_of(choices);
    next.tools_left--;
    next.required &= ~types;
    next.in_sight |= select(0u, sight_from(start_of(ray)), (types & ~tables.straight_types) != 0u);
    let straight_types = countOneBits(next.required & tables.straight_types);
    if next.tools_left < countOneBits(next.required) || !can_cover_targets(next.tools_left - straight_types, next.in_sight) {
        return STAY;
    }
    if (next.tools_left == straight_types && hits_nothing(ray)) || !reassign(0u, types) {
        return STAY;
    }
    if here.tools_left == tools_at_the_top {
        subtree_number++;
        if subtree_number % dispatch.threads_a_branch != 0u {
            return STAY;
        }
    }
    tools_committed++;
    narrow(start_of(ray), choices);
    begin_new_ray(ray);
    return DESCEND;
}

// The tool that the present step wants to commit, or no choices. A driver inlines every call, so `commit_tool` is
// called from one place only, after the step.
var<private> offered_ray: vec2u;
var<private> offered: vec4u;

fn offer(ray: vec2u, choices: vec4u) -> u32 {
    offered_ray = ray;
    offered = choices;
    return STAY;
}

// Moves `here.place` on to the next cell that may be empty and passes the sight bound. False when there is none.
fn reach_a_cell() -> bool {
    for (; here.place < tables.area; here.place++) {
        if is_free(here.place) && could_cover_from(here.place) && may_be_empty(choices_of(here.place)) {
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
    let gates = tables.self_lit & available_choices();
    if !is_some(gates) || !reach_a_cell() {
        return RETURN;
    }
    let bit = next_choice(choices_of(here.place) & gates, here.option);
    if bit == NONE {
        return leave_the_cell();
    }
    here.option = bit + 1u;
    let gate = unpacked(tables.optics[bit]);
    let ray = with_beam(vec2u((here.place + 1u) << 21u, tables.cases), here.place, packed(Beam(gate.angle, 0, gate.color)));
    return offer(ray, select(vec4u(), only(bit), could_serve(ray)));
}

// Tries the second end of a portal pair. The node's ray has arrived at the first end, which holds only the portals that
// it can enter.
fn try_new_portal_pair() -> u32 {
    if !reach_a_cell() {
        return RETURN;
    }
    let entry = start_of(here.ray);
    let open = choices_of(here.place);
    let mouths = choices_of(entry);
    // Two angles that the snap allows add up to one that it allows.
    for (; here.option < 24u; here.option++) {
        if tables.portals[here.option] != NONE {
            let angle_sum = here.option;
            here.option++;
            pairs[next.pair_count] = entry | (here.place << 8u) | (angle_sum << 16u);
            next.pair_count++;
            return offer(teleported(here.ray, here.place, angle_sum), open & partners(mouths, angle_sum));
        }
    }
    return leave_the_cell();
}
