// After the last round: what arrived where, and whether the case passes.

// Whether light of another colour runs back along a ray's line, from the element that it has met.
fn is_opposed(slot: u32, met: u32, color: u32) -> bool {
    let dir = dir_of(slot);
    let away = cell_of(elements[met].place) - cell_of(elements[owner_of(slot)].place);
    let lane = MAX_LANE - i32(slot & 31u) - sideways(dir, away);
    let back_dir = (dir + 12) % 24;
    let back = slot_of(met, Beam(back_dir, clamp(lane, -MAX_LANE, MAX_LANE), 0u));
    let other = color_at(atomicLoad(&rays[color_word(back)]), color_shift(back));
    // A ray that cannot exist has not been cast, and holds whatever an earlier board left there.
    let can_exist = abs(lane) <= MAX_LANE && can_send(optic_of(elements[met]), back_dir);
    return met != owner_of(slot) && can_exist && other != 0u && other != color;
}

fn collect(plan: Plan, number: u32) {
    let slot = atomicLoad(&lists[start_of_slots() + number]);
    let color = color_at(atomicLoad(&rays[color_word(slot)]), color_shift(slot));
    let met = hit_by(slot);
    var finish = NOWHERE;
    if met != owner_of(slot) {
        finish = elements[met].place;
        atomicOr(&report.glows[working(met)], 1u << color);
    }
    if is_on_show(plan) {
        let beam = (slot % (24u * 32u)) | (color << 10u) | select(0u, OPPOSED, is_opposed(slot, met, color));
        segments[number] = Segment(elements[owner_of(slot)].place, finish, beam);
    }
}

fn judge(plan: Plan, index: u32) {
    let element = elements[index];
    let optic = optic_of(element);
    var glow = atomicLoad(&report.glows[working(index)]);
    glow |= select(0u, GLOW_FLICKERS, plan.status == UNSTABLE && (atomicLoad(&gates[index].latch) & FLICKERS) != 0u);
    if is_one_of(optic.kind, TARGETS) {
        let arrivals = glow & 0xffu;
        let lights = is_lit(optic.color, arrivals);
        let passes = select(lights, arrivals == 0u, is_named_by(element, present_case(plan)));
        glow |= select(0u, GLOW_LIT, lights);
        atomicOr(&report.findings, HAS_TARGET | select(TARGET_FAILS, 0u, passes));
    }
    if is_on_show(plan) {
        atomicStore(&report.glows[index], glow);
    }
}
