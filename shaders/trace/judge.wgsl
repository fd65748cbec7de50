// After the last round: finds which colours arrive at each element, and whether the case passes.
//
// Arrivals are not noted during the flood, because a ray may gain channels after it has first met a target, and a target
// is judged by each ray's final colour.

// Whether a ray of another colour runs back along this ray's line, from the element `met` that it ends on. Such beams do
// not mix, so the renderer draws them side by side.
fn is_opposed(slot: u32, met: u32, color: u32) -> bool {
    let back_lane = back_lane_of(slot, met);
    let back_slot = back_slot_of(slot, met, back_lane);
    let back_dir = dir_of(back_slot);
    let other = color_of(back_slot);
    // A ray that cannot exist has not been cast, and its slot holds something else. A source sends only in lane 0.
    let max_lane = select(MAX_LANE, 0, is_one_of(kind_of(elements[met].pose), SOURCES));
    let is_cast = is_one_of(u32(back_dir), params.directions) && can_send(optic_of(elements[met]), back_dir);
    let can_exist = is_cast && abs(back_lane) <= max_lane;
    return met != sender_of(slot) && can_exist && other != 0u && other != color;
}

// One item of `COLLECT`: the lit ray with this number.
fn collect(progress: TraceProgress, number: u32) {
    let slot = atomicLoad(&lists[start_of_lit_rays() + number]);
    let color = color_of(slot);
    let met = hit_by(slot);
    var finish = NOWHERE;
    if met != sender_of(slot) {
        finish = elements[met].pose;
        // The low byte of a glow is a set, with a bit for each colour that arrives.
        atomicOr(&report.glows[working_glow(met)], 1u << color);
    }
    var position = number;
    let use_index = node_at(sender_of(slot)).use_index;
    if IS_MACHINE {
        // The outermost board's rays go first, so that a draw of only those needs only their count. The rest fill the
        // list from its end.
        if use_index == 0u {
            position = atomicAdd(&report.outer_rays, 1u);
        } else {
            position = atomicLoad(&report.ray_count) - 1u - atomicAdd(&report.inner_rays, 1u);
        }
    }
    if is_shown(progress) {
        let beam = (slot % SLOTS_PER_ELEMENT) | (color << 10u) | select(0u, OPPOSED, is_opposed(slot, met, color));
        segments[position] = Segment(elements[sender_of(slot)].pose, finish, beam | (use_index << SEGMENT_USE_SHIFT));
    }
}

// One item of `JUDGE`: the element with this index.
fn judge(progress: TraceProgress, index: u32) {
    let element = elements[index];
    let optic = optic_of(element);
    var glow = atomicLoad(&report.glows[working_glow(index)]) & ((1u << GLOW_OUTPUT_PIN) - 1u);
    let flickers = progress.status == UNSTABLE && has_changed_since_checkpoint(progress, index);
    glow |= select(0u, GLOW_FLICKERS, flickers);
    if is_one_of(optic.kind, TARGETS) {
        // A target that the case names must stay dark, and any other must be lit.
        let arrivals = glow & 0xffu;
        let lit = is_lit(optic.color, arrivals);
        let passes = select(lit, arrivals == 0u, is_named_by(element, present_case(progress)));
        glow |= select(0u, GLOW_LIT, lit);
        // A case asks nothing of the targets inside chips, and a step asks nothing of any.
        if !IS_MACHINE || (node_at(index).use_index == 0u && params.mode == MODE_CASES) {
            atomicOr(&report.flags, HAS_TARGET | select(TARGET_FAILS, 0u, passes));
        }
    }
    // A step that has not settled gives no outputs, and leaves the state as it was.
    if IS_MACHINE && params.mode == MODE_STEPS && progress.status == STABLE {
        end_step(progress, index, optic.kind, glow);
    }
    if is_shown(progress) {
        atomicStore(&report.glows[index], glow);
    }
}
