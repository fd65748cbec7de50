// Works out once which ports each gate's light reaches. `src/rules/trace/wiring.rs` is the twin.
//
// The light of several sources is the union of what each would send alone, and a piece can only take channels out of
// light. So a gate's beam can be followed once, in white, and kept as a wire: a list of feeds, each of which names a gate
// and the channels that reach its ports. A round then needs no flood, but only passes changes along the wires.
//
// A gate whose light loops, spreads far, or needs more room than its record has, stays unwired. It is flooded from, as
// a sun is. Which gates those are may depend on the order of threads, but the light does not.

// A feed is one word. Its low bits are the gate that is fed. At this shift, six bits are the channels that reach the
// left port and the right.
const FEED_PORTS_SHIFT = select(16u, 19u, IS_MACHINE);
// Another feed of the same wire follows this one.
const FEEDS_MORE = 1u << 31u;

// As many as a port count can hold.
const MAX_FEEDS_PER_GATE = 31u;
// The size of the stack of branches that have yet to be followed.
const MAX_FORKS = 8u;

// Appends a feed to the wire of `gate`, which has `feed_count` so far. Returns false if either end has no room for it.
fn add_feed(gate: u32, feed_count: ptr<function, u32>, fed: u32, ports: u32) -> bool {
    if *feed_count == MAX_FEEDS_PER_WIRE || atomicAdd(&gates[fed].incoming_feeds, 1u) >= MAX_FEEDS_PER_GATE {
        return false;
    }
    gates[gate].feeds[*feed_count] = fed | (ports << FEED_PORTS_SHIFT) | FEEDS_MORE;
    *feed_count += 1u;
    return true;
}

// Adds the feeds for one ray of the wire of `gate`, where it ends. Returns false if there is no room for them all.
fn add_feeds(gate: u32, feed_count: ptr<function, u32>, met: Meeting) -> bool {
    let ports = met.out.left | (met.out.right << 3u);
    if IS_MACHINE {
        let node = node_at(met.element);
        if node.role == OUTPUT_PIN {
            return add_feed(gate, feed_count, node.link, output_pin_ports(node, met.arrived));
        }
        if ports != 0u && kind_of(elements[met.element].pose) == CHIP {
            // The back port of a chip's cell is the port of every sun of its pin, and none of the cell's own.
            for (var sun = node.next_sun; sun != 0u; sun = node_at(sun).next_sun) {
                if !add_feed(gate, feed_count, sun, ports) {
                    return false;
                }
            }
            return true;
        }
    }
    if ports == 0u {
        return true;
    }
    return add_feed(gate, feed_count, met.element, ports);
}

// One thread takes one source. Each early return leaves it unwired.
@compute @workgroup_size(WIDE_GROUP)
fn lay_wires(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= params.source_count {
        return;
    }
    let gate = source_at(id.x);
    let optic = optic_of(elements[gate]);
    let node = node_at(gate);
    // The `config` of any other source stays zero.
    if !is_gate(optic, node) {
        return;
    }
    let config = logic_of(optic, node);
    gates[gate].config = config;

    // Follow the white beam depth first. No ray is marked as seen, so a loop simply runs into the limit on rays.
    var forks: array<u32, MAX_FORKS>;
    forks[0] = gain_of(slot_of(gate, Beam(optic.angle, 0, 7u)), 7u);
    var fork_count = 1u;
    var feed_count = 0u;
    var ray_count = 0u;
    for (; fork_count > 0u; ray_count++) {
        if ray_count == MAX_RAYS_PER_WIRE || fork_count == MAX_FORKS {
            return;
        }
        fork_count--;
        let met = meet(forks[fork_count]);
        if !add_feeds(gate, &feed_count, met) {
            return;
        }
        // Push both outgoing beams, but keep each on the stack only if it is lit.
        forks[fork_count] = gain_of(slot_of(met.element, met.out.first), met.out.first.color);
        fork_count += u32(met.out.first.color != 0u);
        forks[fork_count] = gain_of(slot_of(met.element, met.out.second), met.out.second.color);
        fork_count += u32(met.out.second.color != 0u);
    }

    // A wire that reaches no port keeps the zero that the host wrote as its only feed, which brings no light.
    gates[gate].feeds[max(feed_count, 1u) - 1u] &= ~FEEDS_MORE;
    gates[gate].config = config | IS_WIRED | select(gates[gate].feeds[0], 0u, IS_MACHINE);
    atomicAdd(&report.wire_rays, ray_count);
}
