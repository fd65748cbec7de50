// Takes the gates from one round to the next, and says when the rounds end. `src/rules/trace/settle.rs` is the twin.
//
// A port gets light in two ways: from the flood, and by wires. Light by wire must be taken away again when its gate goes
// dark, without losing what other wires bring. So a gate keeps port counts: for each channel of each port, five bits
// that count the wires which now bring it. A gate that changes sends the difference along its wire.
//
// Oscillation is found by Brent's method. The gates' outputs after each round whose number is a power of two are kept
// as a checkpoint. Outputs that come back to the checkpoint, and did not rest on the way, repeat for ever.

// The status of a case whose rounds go on. The statuses of the rules come from Rust.
const UNSETTLED = 3u;

// What this thread's gates have to add to `report.flags` and to `report.gates_off_checkpoint`.
var<private> thread_flags: u32;
var<private> thread_gates_off_checkpoint: u32;

// The port counts of one wire: spreads the six bits of `ports` out until they are five bits apart.
fn port_counts_of(ports: u32) -> u32 {
    let sides = (ports & 7u) | ((ports & 56u) << 12u);
    return (sides & 0x8001u) | ((sides & 0x10002u) << 4u) | ((sides & 0x20004u) << 8u);
}

// The colour at the port whose three counts are the low 15 bits.
fn color_of_counts(counts: u32) -> u32 {
    return u32((counts & 0x1fu) != 0u) | (u32((counts & 0x3e0u) != 0u) << 1u) | (u32((counts & 0x7c00u) != 0u) << 2u);
}

// Whether a gate's output has changed since the checkpoint, which was taken after a round whose number is a power of two.
fn has_changed_since_checkpoint(progress: TraceProgress, gate: u32) -> bool {
    let checkpoint_round = select(1u << firstLeadingBit(progress.round_number - 1u), 0u, progress.round_number == 1u);
    return (atomicLoad(&gates[gate].state) >> CHANGED_IN_SHIFT) > checkpoint_round;
}

fn reset(element: u32) {
    var state = 0u;
    if IS_MACHINE && gates[element].config != 0u {
        // A gate starts with the output that the last step ended on, which is its checkpoint too.
        state = carried_color(element) * (1u + (1u << CHECKPOINT_SHIFT));
    }
    atomicStore(&report.glows[working_glow(element)], 0u);
    atomicStore(&gates[element].state, state);
    atomicStore(&gates[element].port_counts, 0u);
    atomicStore(&gates[element].pending[0], 0u);
    atomicStore(&gates[element].pending[1], 0u);
}

// One item of `RECALL`: gives a source the output that it had when the present case was settled side by side.
fn recall(progress: TraceProgress, number: u32) {
    let case_number = present_case(progress);
    var output = 0u;
    for (var channel = 0u; channel < 3u; channel++) {
        let word = atomicLoad(&lists[start_of_outputs(number, channel) + case_number / 32u]);
        output |= ((word >> (case_number % 32u)) & 1u) << channel;
    }
    atomicStore(&gates[source_at(number)].state, output);
}

// Whether a gate has a wire, and the present case uses wires.
fn is_wired(progress: TraceProgress, config: u32) -> bool {
    return (progress.wire_rays != 0u) & ((config & IS_WIRED) != 0u);
}

// Tells the gates on a wire that its output has gone from `before` to `after`, and makes them due in the next round.
fn send_change(progress: TraceProgress, gate: u32, config: u32, before: u32, after: u32) {
    let parity = (progress.round_number + 1u) & 1u;
    var feed = config;
    if IS_MACHINE {
        feed = gates[gate].feeds[0];
    }
    for (var number = 1u; ; number++) {
        // Times 9 repeats a colour for both ports. The difference may wrap, but no count that it is added to can go
        // below zero, so every borrow is paid back.
        let ports = feed >> FEED_PORTS_SHIFT;
        let change = port_counts_of(ports & (after * 9u)) - port_counts_of(ports & (before * 9u));
        if change != 0u {
            let fed = feed & ((1u << FEED_PORTS_SHIFT) - 1u);
            atomicAdd(&gates[fed].pending[parity], change);
            atomicStore(&lists[start_of_due(parity) + atomicAdd(&report.flags, ONE_DUE) / ONE_DUE], fed);
        }
        if (feed & FEEDS_MORE) == 0u {
            break;
        }
        feed = gates[gate].feeds[number];
    }
}

// The output that a gate's truth table gives for the colours at its ports.
fn next_output(config: u32, left: u32, right: u32) -> u32 {
    if IS_MACHINE && (config & IS_OUTPUT_PIN) != 0u {
        return output_pin_color(left, right);
    }
    let shines = (config >> (TRUTH_TABLE_SHIFT + u32(left != 0u) + 2u * u32(right != 0u))) & 1u;
    return (color_at(config, OWN_COLOR_SHIFT) * shines) & select(7u, left | right, (config & PASSES_COLORS) != 0u);
}

// One item of `UPDATE_ALL` or `UPDATE_DUE`. A source that is no gate has an empty truth table, and stays unchanged.
fn update_item(progress: TraceProgress, item: u32) {
    let parity = progress.round_number & 1u;
    let gate = atomicLoad(&lists[select(start_of_due(parity), 0u, progress.phase == UPDATE_ALL) + item]);
    // A gate is listed as due once for each change that was sent to it. The first of those threads takes all the
    // changes, and the others find none, so no two threads update one gate.
    let change = atomicExchange(&gates[gate].pending[parity], 0u);
    if change != 0u || progress.phase == UPDATE_ALL {
        // Join the light by wire with that of the flood. Only `UPDATE_ALL` can follow a new flood.
        let config = gates[gate].config;
        let state = atomicLoad(&gates[gate].state);
        let counts = atomicLoad(&gates[gate].port_counts) + change;
        var flooded = (state >> FLOODED_SHIFT) & 63u;
        if progress.phase == UPDATE_ALL {
            flooded = flooded_ports(gate, config);
        }
        let left = (flooded & 7u) | color_of_counts(counts);
        let right = (flooded >> 3u) | color_of_counts(counts >> 15u);
        let before = state & 7u;
        let after = next_output(config, left, right);
        let has_changed = after != before;

        // Store the new state. A checkpoint round first keeps the old output.
        let old_checkpoint = color_at(state, CHECKPOINT_SHIFT);
        let checkpoint = select(old_checkpoint, before, is_checkpoint_round(progress.round_number));
        let this_change = (before << PREVIOUS_SHIFT) | (progress.round_number << CHANGED_IN_SHIFT);
        let last_change = select(state & ~((1u << PREVIOUS_SHIFT) - 1u), this_change, has_changed);
        atomicStore(&gates[gate].state, after | (checkpoint << CHECKPOINT_SHIFT) | (flooded << FLOODED_SHIFT) | last_change);
        atomicStore(&gates[gate].port_counts, counts);
        // The count of gates that are off their checkpoint is kept up by differences, since most rounds visit few gates.
        // This one may wrap.
        thread_gates_off_checkpoint += u32(after != checkpoint) - u32(before != old_checkpoint);

        // Pass the change on by wire, or else ask for a flood. A flood can add light but cannot take any away, so a lost
        // channel needs the rays cleared first.
        let lost = before & ~after;
        let reflood = select(MUST_FLOOD | select(0u, MUST_CLEAR, lost != 0u), 0u, is_wired(progress, config));
        thread_flags |= select(0u, CHANGED | reflood, has_changed);
        if has_changed && reflood == 0u {
            send_change(progress, gate, config, before, after);
        }
    }
}

// A thread calls this once it has updated all its gates. Writing for each gate would have all threads queue for two words.
fn flush_thread_totals() {
    if thread_flags != 0u {
        atomicOr(&report.flags, thread_flags);
    }
    if thread_gates_off_checkpoint != 0u {
        atomicAdd(&report.gates_off_checkpoint, thread_gates_off_checkpoint);
    }
    thread_flags = 0u;
    thread_gates_off_checkpoint = 0u;
}

// The status once every gate has been updated. It is `UNSETTLED` if another round is to follow.
fn status_after_round(progress: TraceProgress, flags: u32) -> u32 {
    // Round 1 has no checkpoint to come back to.
    let differs_from_checkpoint = (progress.round_number < 2u) | (atomicLoad(&report.gates_off_checkpoint) != 0u);
    let still_moving = select(UNSETTLED, params.out_of_rounds, progress.round_number == params.max_rounds);
    return select(STABLE, select(UNSTABLE, still_moving, differs_from_checkpoint), (flags & CHANGED) != 0u);
}
