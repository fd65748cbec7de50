// Follows each gate's light once, in white, and keeps the ports that it reaches: the twin of `src/rules/trace/wiring.rs`.
// A wire that would need more feeds or forks than there is room for here counts as tangled too.

const MOST_FORKS = 8u;

@compute @workgroup_size(WIDE_GROUP)
fn lay_wires(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= params.source_count {
        return;
    }
    let gate = source_at(id.x);
    let optic = optic_of(elements[gate]);
    if optic.kind == SUN {
        return;
    }
    var facts = select(optic.color << OWN_COLOR, (7u << OWN_COLOR) | MINDS_COLORS, optic.kind == COMBINER);
    for (var lit = 0u; lit < 4u; lit++) {
        facts |= u32(gate_output(optic, lit & 1u, lit & 2u) != 0u) << (OPEN_WHEN + lit);
    }
    gates[gate].facts = facts;
    var forks: array<u32, MOST_FORKS>;
    forks[0] = gain_of(slot_of(gate, Beam(optic.angle, 0, 7u)), 7u);
    var fork_count = 1u;
    var feed_count = 0u;
    var ray_count = 0u;
    for (; fork_count > 0u; ray_count++) {
        if ray_count == MOST_RAYS_A_WIRE || fork_count == MOST_FORKS {
            return;
        }
        fork_count--;
        let met = meet(forks[fork_count]);
        let ports = met.out.left | (met.out.right << 3u);
        if ports != 0u {
            if feed_count == MOST_FEEDS_A_WIRE || atomicAdd(&gates[met.element].fed_by, 1u) >= MOST_FEEDS_A_GATE {
                return;
            }
            gates[gate].feeds[feed_count] = met.element | (ports << 16u) | FEEDS_MORE;
            feed_count++;
        }
        forks[fork_count] = gain_of(slot_of(met.element, met.out.first), met.out.first.color);
        fork_count += u32(met.out.first.color != 0u);
        forks[fork_count] = gain_of(slot_of(met.element, met.out.second), met.out.second.color);
        fork_count += u32(met.out.second.color != 0u);
    }
    gates[gate].feeds[max(feed_count, 1u) - 1u] &= ~FEEDS_MORE;
    gates[gate].facts = facts | IS_WIRED | gates[gate].feeds[0];
    atomicAdd(&report.wire_rays, ray_count);
}
