// After the last round of the last case: counts the rays of every case, and finds which cases pass.
//
// A case that ended earlier has kept the outputs with which its last round began, so the nets hold its light too.

// One item of `COUNT_RAYS`: the net with this number. It also leaves a source's outputs for `RECALL`.
fn count_rays(progress: TraceProgress, number: u32) {
    let tap = nth_net(number);
    let light = light_at(progress, tap);
    if number < params.source_count {
        for (var channel = 0u; channel < 3u; channel++) {
            let cases = channel_of(light, channel);
            atomicStore(&lists[start_of_outputs(number, channel)], cases.x);
            atomicStore(&lists[start_of_outputs(number, channel) + 1u], cases.y);
        }
    }

    // A ray is lit if it lets through any channel of its net's colour. The vectors are for the colours 0 to 3 and 4 to 7.
    let counts = &network.nets[tap & NET_BITS].ray_counts;
    let lower = vec4u(0u, atomicLoad(&(*counts)[1]), atomicLoad(&(*counts)[2]), atomicLoad(&(*counts)[3]));
    let upper = vec4u(atomicLoad(&(*counts)[4]), atomicLoad(&(*counts)[5]), atomicLoad(&(*counts)[6]), atomicLoad(&(*counts)[7]));
    for (var case_number = 0u; case_number < params.case_count; case_number++) {
        let bits = (select(light.low, light.high, case_number >= 32u) >> vec3u(case_number & 31u)) & vec3u(1u);
        let color = vec4u(bits.r | (bits.g << 1u) | (bits.b << 2u));
        let lit_lower = select(vec4u(), lower, (color & vec4u(0u, 1u, 2u, 3u)) != vec4u());
        let lit_upper = select(vec4u(), upper, (color & vec4u(4u, 5u, 6u, 7u)) != vec4u());
        let lit = lit_lower + lit_upper;
        if any(lit != vec4u()) {
            atomicAdd(&network.ray_counts[case_number], lit.x + lit.y + lit.z + lit.w);
        }
    }
}

// One item of `CHECK_RAYS`: the end with this number. A ray on a target fails the cases that need the target dark, and
// those in which it has another colour than the target wants.
fn check_ray(progress: TraceProgress, number: u32) {
    let end = load_link(start_of_ends(), number);
    if (end.y >> END_SORT_SHIFT) == ON_TARGET {
        let element = elements[place_of_end(end)];
        let wanted = optic_of(element).color;
        let light = light_at(progress, end.x);
        let differences = Light(light.low ^ channel_masks(wanted), light.high ^ channel_masks(wanted));
        let miscolored = lit_cases(differences) & all_cases_if(wanted != 0u);
        add_to_set(FAILING_CASES, lit_cases(light) & (element.named_by | miscolored));
        // A target sends no light of its own, so its net is free to note the cases in which a ray reaches it.
        add_to_plane(place_of_end(end), 0u, lit_cases(light));
    }
}

// One item of `CHECK_TARGETS`: a target fails the cases that need it lit, and in which no ray has reached it.
fn check_target(index: u32) {
    let element = elements[index];
    if is_one_of(kind_of(element.pose), TARGETS) && node_at(index).use_index == 0u {
        add_to_set(FAILING_CASES, ~(element.named_by | load_plane(index, 0u, 0u)));
    }
}

// One item of `REPORT`. The result of a case that has not ended means nothing, and is replaced when that is settled in turn.
fn report_case(case_number: u32) {
    let ending = atomicLoad(&network.endings[case_number]);
    let status = ending & 3u;
    let ray_count = select(atomicLoad(&network.ray_counts[case_number]), 0u, status == OVERLOADED);
    let passed = status == STABLE && !has_bit(load_set(FAILING_CASES), case_number);
    report.results[case_number] = CaseResult(status, ending >> 2u, ray_count, u32(passed));
}
