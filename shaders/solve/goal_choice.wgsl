// Chooses the next goal, and starts its route. `goal_choice.rs` and `gates.rs` in `src/reasoning/solve/routes` do the
// same, and explain why it is sound.

struct GateNeeds {
    // The cases in whose last round the gate must be dark.
    ends_dark: u32,
    // A case in which the gate lacks an input, or zero, and the ports of which one must get a route in that case.
    lacking: u32,
    ports: u32,
}

fn kind_of_fact(fact: vec2u) -> u32 {
    return (fact.x >> 8u) & 15u;
}

fn is_about(fact: vec2u, gate: u32) -> bool {
    return (fact.x & 255u) == gate && kind_of_fact(fact) != SUNLIT;
}

fn detail_of(fact: vec2u) -> u32 {
    return (fact.x >> 12u) & 15u;
}

// A gate's truth table. Bits 0-3 are the rows in which it shines, and bits 4-7 those in which it is dark. Bit 8 says
// that it is a combiner, which has no colour of its own.
fn rows_of(word: u32) -> u32 {
    let gate = unpacked(word);
    let outputs = vec4u(gate_output(gate, 0u, 0u), gate_output(gate, WHITE, 0u), gate_output(gate, 0u, WHITE), gate_output(gate, WHITE, WHITE));
    let rows = select(vec4u(1u, 2u, 4u, 8u), vec4u(16u, 32u, 64u, 128u), outputs == vec4u());
    return rows.x | rows.y | rows.z | rows.w | select(0u, 256u, (word & HAS_COLOR) == 0u);
}

// The cases in which some of `rows` is possible, given the cases in which each port may be lit and may be unlit.
fn cases_in(rows: u32, lit: vec2u, unlit: vec2u) -> u32 {
    let each = vec4u(unlit.x & unlit.y, lit.x & unlit.y, unlit.x & lit.y, lit.x & lit.y);
    let kept = select(vec4u(), each, (vec4u(rows) & vec4u(1u, 2u, 4u, 8u)) != vec4u());
    return kept.x | kept.y | kept.z | kept.w;
}

fn needs_of(gate: u32) -> GateNeeds {
    var sure = vec2u();
    var may = vec2u();
    var shines = 0u;
    var dark = 0u;
    for (var index = 0u; index < next.fact_count; index++) {
        let fact = facts[index];
        if is_about(fact, gate) {
            let kind = kind_of_fact(fact);
            let fed = select(vec2u(), vec2u(fact.y), vec2u(detail_of(fact)) == vec2u(0u, 1u));
            may |= select(vec2u(), fed, kind <= IS_FED);
            sure |= select(vec2u(), fed, kind == IS_FED);
            shines |= select(0u, fact.y, kind == SHINES);
            dark |= select(0u, tables.targets[detail_of(fact)] >> 16u, kind == REACHES);
        }
    }
    var rows = 0u;
    if is_free(gate) {
        let choices = choices_of(gate);
        for (var bit = next_choice(choices, 0u); bit < 127u; bit = next_choice(choices, bit + 1u)) {
            rows |= rows_of(tables.optics[bit]);
        }
    } else {
        rows = rows_of(tables.fixed[gate]);
    }
    dark = select(dark, 0u, rows >= 256u);
    let always = vec2u(EVERY_CASE);
    let unmet = (dark & ~cases_in(rows >> 4u, may, ~sure)) | (shines & ~cases_in(rows, may, always));
    let lacking = unmet & (0u - unmet);
    let ports = u32((may.x & lacking) == 0u) | (u32((may.y & lacking) == 0u) << 1u);
    return GateNeeds(dark | ~cases_in(rows, always, ~sure), lacking, ports);
}

// The demands of this target that no sunlight has met.
fn unmet_of(number: u32) -> vec3u {
    let first = branches[first_unmet + 2u * number];
    var unmet = vec3u(first & 0xffffu, first >> 16u, branches[first_unmet + 2u * number + 1u]);
    for (var index = 0u; index < next.fact_count; index++) {
        let fact = facts[index];
        if kind_of_fact(fact) == SUNLIT && detail_of(fact) == number {
            unmet &= ~demands(fact.x >> 16u, fact.y);
        }
    }
    return unmet;
}

// For each fact, the cases in which its gate ends dark.
var<private> gate_ends_dark: array<u32, MOST_FACTS>;

fn set_goal(end: u32, channel: u32, first_case: u32, dark: u32) -> u32 {
    next.goal = vec2u(end | (channel << 10u), first_case | (dark << 16u));
    begin(FROM_KNOWN_RAYS, vec2u());
    return MOVE_ON;
}

// Takes a gate's missing input first, and otherwise the first unmet demand of a target.
fn choose_goal() -> u32 {
    var unmet_targets = here.unmet_targets;
    for (var index = 0u; index < here.fact_count; index++) {
        let fact = facts[index];
        if kind_of_fact(fact) != SUNLIT {
            let needs = needs_of(fact.x & 255u);
            if needs.lacking != 0u {
                return select(set_goal((fact.x & 255u) | (needs.ports << 8u), WHITE, needs.lacking, 0u), RETURN, needs.ports == 0u);
            }
            gate_ends_dark[index] = needs.ends_dark;
            unmet_targets |= u32(kind_of_fact(fact) == REACHES) << detail_of(fact);
        }
    }
    let unseen = unmet_targets & ~here.in_sight;
    let candidates = select(unmet_targets, unseen, unseen != 0u && here.tools_left < 2u);
    for (var turn = 0u; turn < tables.target_count; turn++) {
        let number = tables.order[turn];
        if ((candidates >> number) & 1u) == 0u {
            continue;
        }
        var unmet = unmet_of(number);
        for (var index = 0u; index < here.fact_count; index++) {
            let fact = facts[index];
            if kind_of_fact(fact) == REACHES && detail_of(fact) == number {
                unmet &= ~demands(fact.x >> 16u, fact.y & ~gate_ends_dark[index]);
            }
        }
        for (var shift = 0u; shift < 9u; shift += 3u) {
            let channel = color_at(tables.channels, shift);
            let cases = dot(unmet, demands(channel, 1u));
            let spec = tables.targets[number];
            if cases != 0u {
                return set_goal(number, select(channel, WHITE, (spec & 7u) == 0u), cases & (0u - cases), spec >> 16u);
            }
        }
    }
    return FOUND;
}

fn goal_case() -> u32 {
    return here.goal.y & 0xffffu;
}

// False if the ray does not exist in the goal's case or, with no relay to change that, lacks the goal's channel or
// would light its target in a dark case.
fn could_serve(ray: vec2u) -> bool {
    let is_stray = gate_of(ray) == NONE && (ray.y & (here.goal.y >> 16u)) != 0u;
    let lacks_the_channel = (color_at(ray.x, 10u) & color_at(here.goal.x, 10u)) == 0u;
    return (ray.y & goal_case()) != 0u && (tables.has_relays != 0u || !(is_stray || lacks_the_channel));
}

fn start_at_a_known_ray() -> u32 {
    if here.place == here.ray_count {
        begin(FROM_NEW_GATES, vec2u());
        return select(RETURN, MOVE_ON, here.tools_left > 0u && is_some(tables.self_lit));
    }
    begin(FOLLOWING, rays[here.place]);
    here.place++;
    return select(STAY, DESCEND, could_serve(next.ray));
}
