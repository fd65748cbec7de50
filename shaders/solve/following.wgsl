// Follows one ray of a route, and branches on the first thing that changes it. `following.rs` in
// `src/reasoning/solve/routes` does the same, and explains why it is sound.

// The options at one cell of a track: to feed either port, to enter a portal, each turn, and last to restart straight
// on.
const TO_FEED = 0u;
const TO_TELEPORT = 2u;
const TO_TURN = 3u;

// Adds a ray to the route. A ray that is known already is skipped, since a route to this goal starts from it anyway.
fn extend_route(ray: vec2u) -> u32 {
    for (var index = 0u; index < here.ray_count; index++) {
        if all(rays[index] == ray) {
            return STAY;
        }
    }
    begin_new_ray(ray);
    return DESCEND;
}

fn note_fed(arrival: vec2u, port: u32) {
    note(start_of(arrival), select(MAY_BE_FED, IS_FED, gate_of(arrival) == NONE), port, 0u, arrival.y);
}

// Returns the ray that leaves by `exit`. If that is through a gate, it notes that the gate is fed and must shine.
fn note_gate_passage(arrival: vec2u, exit: u32) -> vec2u {
    if (exit >> 13u) != 0u {
        note_fed(arrival, (exit >> 13u) - 1u);
        note(start_of(arrival), SHINES, 0u, 0u, goal_case());
    }
    return leaving(arrival, exit);
}

// Ends the route at this port, if that is its goal.
fn end_at_port(arrival: vec2u, port: u32) -> u32 {
    if (here.goal.x & 255u) != start_of(arrival) || ((here.goal.x >> (8u + port)) & 1u) == 0u {
        return STAY;
    }
    note_fed(arrival, port);
    begin(CHOOSING_A_GOAL, arrival);
    return DESCEND;
}

fn enter_portal(arrival: vec2u, mouths: vec4u) -> u32 {
    let cell = start_of(arrival);
    for (var index = 0u; index < here.pair_count; index++) {
        let ends = vec2u(pairs[index] & 255u, (pairs[index] >> 8u) & 255u);
        if any(ends == vec2u(cell)) {
            let other = ends.x ^ ends.y ^ cell;
            let fitting = choices_of(other) & partners(mouths, pairs[index] >> 16u);
            if !is_some(fitting) {
                return STAY;
            }
            narrow(cell, mouths);
            narrow(other, fitting);
            return extend_route(teleported(arrival, other, pairs[index] >> 16u));
        }
    }
    return STAY;
}

// Tries the next option in the track's present cell, or moves on to the next cell when there is none.
fn follow_ray() -> u32 {
    let track = track_of(here.ray);
    let cell_count = words[track] >> 16u;
    // With no tool left, a cell that may be empty will be, so it needs no branches and no narrowing.
    while here.tools_left == 0u && here.place < cell_count && may_be_empty(choices_of(words[track + 1u + here.place] & 255u)) {
        here.place++;
    }
    if here.place == cell_count {
        return meet_fixed(words[track]);
    }
    let passed = words[track + 1u + here.place];
    let arrival = arriving(here.ray, passed);
    let cell = passed & 255u;
    let effects = effects_of(arrival);
    let before = choices_of(cell);
    let is_new = may_be_empty(before);
    var open = before;
    if is_new {
        open &= available_choices();
        here.option = max(here.option, TO_TELEPORT);
    }

    for (; here.option < TO_TELEPORT; here.option++) {
        if is_some(before & choices_at(effects + FEEDING + 4u * here.option)) {
            here.option++;
            return end_at_port(arrival, here.option - 1u);
        }
    }
    let mouths = open & choices_at(effects + TELEPORTING);
    if here.option == TO_TELEPORT {
        here.option++;
        if is_some(mouths) {
            if !is_new {
                return enter_portal(arrival, mouths);
            }
            narrow(cell, mouths);
            next.in_sight |= sight_from(cell);
            begin(PAIRING_PORTALS, arrival);
            return DESCEND;
        }
    }

    let passing = choices_at(effects + PASSING);
    let restarting = select(passing, vec4u(), (passed & RESTARTS_ALIKE) != 0u);
    let turns = words[effects + TURN_COUNT];
    if is_new && !could_cover_from(cell) {
        open &= choices_of_types(here.required & tables.straight_types);
    }
    for (; is_some(open) && here.option <= TO_TURN + turns; here.option++) {
        let is_a_turn = here.option < TO_TURN + turns;
        let turn = effects + TURNS + 5u * (here.option - TO_TURN);
        let choices = open & select(restarting, choices_at(turn), is_a_turn);
        let exit = select(arrival.x & 0x1fffu, words[turn + 4u], is_a_turn);
        if is_some(choices) && could_serve(leaving(arrival, exit)) {
            here.option++;
            let ray = note_gate_passage(arrival, exit);
            if is_new {
                return offer(ray, choices);
            }
            if !set_choices(cell, before, choices) {
                return STAY;
            }
            return extend_route(ray);
        }
    }

    // In the remaining branches the ray crosses this cell unchanged, so the cell keeps only the choices that allow
    // that.
    let spared = before & (choices_at(effects + MISSED) | (passing & ~restarting));
    if !is_some(spared) || !set_choices(cell, before, spared) {
        return RETURN;
    }
    next.place = here.place + 1u;
    next.option = 0u;
    return MOVE_ON;
}

fn meet_fixed(end: u32) -> u32 {
    if (end & HAS_END) == 0u {
        return RETURN;
    }
    let arrival = arriving(here.ray, end);
    let number = (tables.cells[end & 255u] >> 17u) - 1u;
    begin(LEAVING_FIXED, arrival);
    if number == NONE {
        return MOVE_ON;
    }
    let wanted = tables.targets[number] & 7u;
    let gate = gate_of(arrival);
    let color = select(color_at(arrival.x, 10u), WHITE, wanted == 0u);
    let is_stray = gate == NONE && (arrival.y & (tables.targets[number] >> 16u)) != 0u;
    // This light spoils the target. Only a gate's light may go on, since it can be gone by the last round.
    if is_stray || (wanted != 0u && (color & ~wanted) != 0u) {
        return select(RETURN, MOVE_ON, tables.has_relays != 0u && gate != NONE);
    }
    next.unmet_targets &= ~(u32(all((unmet_of(number) & ~demands(color, arrival.y)) == vec3u())) << number);
    note(gate & 255u, select(REACHES, SUNLIT, gate == NONE), number, color, arrival.y);
    let is_the_goal = (here.goal.x & 0x3ffu) == number && (color & color_at(here.goal.x, 10u)) != 0u && (arrival.y & goal_case()) != 0u;
    if is_the_goal && (gate == NONE || (needs_of(gate).ends_dark & goal_case()) == 0u) {
        next.stage = CHOOSING_A_GOAL;
    }
    return MOVE_ON;
}

// A fixed piece has up to two options. The first is to end at its port or to take its second beam, if it has either.
// The last is its other way on.
fn leave_fixed() -> u32 {
    let word = tables.fixed[start_of(here.ray)];
    let optic = unpacked(word);
    let out = scatter(optic, beam_of(here.ray));
    let is_fed = (out.left | out.right) != 0u;
    let is_last = here.option > 0u || (!is_fed && out.second.color == 0u);
    here.option++;
    if is_fed && !is_last {
        return end_at_port(here.ray, u32(out.right != 0u));
    }
    var exit = select(packed(out.second), packed(out.first), is_last);
    if is_fed && (word & SHINES_UNFED) == 0u {
        let color = select(out.left | out.right, optic.color, (word & HAS_COLOR) != 0u);
        exit = packed(Beam(optic.angle, 0, color)) | (select(1u, 2u, out.right != 0u) << 13u);
    }
    var ray = note_gate_passage(here.ray, exit);
    if out.teleports {
        ray = with_beam(ray, word >> 16u, packed(exit_portal(optic, unpacked(tables.fixed[word >> 16u]).angle, out.first)));
    }
    if color_at(exit, 10u) != 0u && could_serve(ray) && extend_route(ray) == DESCEND {
        return select(DESCEND, MOVE_ON, is_last);
    }
    return select(STAY, RETURN, is_last);
}
