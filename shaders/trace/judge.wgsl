// After the last round: what arrived where, and whether the case passes.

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
        let beam = (slot % (24u * 32u)) | (color << 10u);
        segments[number] = Segment(elements[owner_of(slot)].place, finish, beam);
    }
}

fn judge(plan: Plan, index: u32) {
    let element = elements[index];
    let optic = optic_of(element);
    var glow = atomicLoad(&report.glows[working(index)]);
    glow |= select(0u, GLOW_FLICKERS, plan.status == UNSTABLE && (gates[index].core.y & FLICKERS) != 0u);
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
