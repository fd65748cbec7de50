// Gates from round to round, and when the rounds end: the twin of `src/trace/settle.rs`.

const UNSETTLED = 3u;

fn rays_allowed(plan: Plan) -> u32 {
    return min(params.rays_in_a_round, params.rays_in_all - plan.rays_so_far);
}

fn update(plan: Plan, source: u32) {
    let optic = optic_of(elements[source]);
    if optic.kind == SUN {
        return;
    }
    let glow = atomicLoad(&report.glows[working(source)]);
    let left = color_at(glow, FEEDING_LEFT);
    let right = color_at(glow, FEEDING_RIGHT);
    let before = color_at(glow, NEXT_OUTPUT);
    var remembered = color_at(glow, REMEMBERED);
    var flickers = glow & GLOW_FLICKERS;
    if countOneBits(plan.round_number - 1u) == 1u {
        remembered = before;
        flickers = 0u;
    }
    let after = gate_output(optic, left, right);
    let findings = select(0u, CHANGED, after != before) | select(0u, LEFT_MEMORY, after != remembered);
    if (findings & ~atomicLoad(&report.findings)) != 0u {
        atomicOr(&report.findings, findings);
    }
    flickers |= select(0u, GLOW_FLICKERS, after != before);
    let shown = (left << GLOW_LEFT) | (right << GLOW_RIGHT) | (before << GLOW_OUTPUT) | flickers;
    atomicStore(&report.glows[working(source)], shown | (after << NEXT_OUTPUT) | (remembered << REMEMBERED));
}

fn end_round(plan: Plan, findings: u32) -> u32 {
    if (findings & CHANGED) == 0u {
        return STABLE;
    }
    if plan.round_number >= 2u && (findings & LEFT_MEMORY) == 0u {
        return UNSTABLE;
    }
    return select(UNSETTLED, params.out_of_rounds, plan.round_number == params.most_rounds);
}
