// What a machine adds to the rules: steps, phosphors, numbers, and the pins of chips. `docs/machines.md` states them, and
// `src/rules/trace/terminal.rs` is the twin of the numbers and pins.
//
// Light never leaves the board that it is on, so the flood treats all uses of all chips as one large board. Only pins
// join them, and a pin is a gate whose port lies elsewhere:
//
// - An input pin is a named sun inside a chip. Its port is the back port of the chip's cell, on the board outside.
// - An output pin is that cell. Its ports are the named targets inside: those of one bit are its left port, and those of
//   three bits its right.
//
// A step is settled as a case is, but it starts from the colours that the step before has left in `carried`.

// A chip cell's working glow holds the light of its targets at this shift, as a left port and a right.
const GLOW_OUTPUT_PIN = 19u;

// The index in `report.glows` of the colour that an element carries from one step to the next: a gate's output, or what a
// phosphor holds.
fn carried(element: u32) -> u32 {
    return 2u * params.element_count + element;
}

// A case is a first step, which starts dark.
fn carried_color(element: u32) -> u32 {
    return select(0u, atomicLoad(&report.glows[carried(element)]), params.mode == MODE_STEPS);
}

// The index in `report.glows` of one of the present step's numbers. Each step has a row of them: its inputs, and then its
// outputs. A number is two words, the low one first.
fn start_of_number(progress: TraceProgress, column: u32) -> u32 {
    let row = progress.cases_done * (params.input_count + params.output_count);
    return 3u * params.element_count + 2u * (row + column);
}

fn place_of(node: Node) -> u32 {
    return node.place_and_bits & 255u;
}

// What a named sun of the outermost board emits in the present step.
fn sun_color(progress: TraceProgress, node: Node, own_color: u32) -> u32 {
    let start = start_of_number(progress, node.link);
    let number = vec2u(atomicLoad(&report.glows[start]), atomicLoad(&report.glows[start + 1u]));
    let place = place_of(node);
    if carries_color(node) {
        // The three bits may lie in both words, so each is read by itself.
        return u32(has_bit(number, place)) | (u32(has_bit(number, place + 1u)) << 1u) | (u32(has_bit(number, place + 2u)) << 2u);
    }
    return select(0u, own_color, has_bit(number, place));
}

// Adds the bits of a named target of the outermost board to its output, which the host has set to zero.
fn write_output(progress: TraceProgress, node: Node, arrivals: u32) {
    // The mix of the arrivals. Each mask is the set of the colours that have one channel.
    let mixed = u32((arrivals & 0xaau) != 0u) | (u32((arrivals & 0xccu) != 0u) << 1u) | (u32((arrivals & 0xf0u) != 0u) << 2u);
    let bits = select(u32(mixed != 0u), mixed, carries_color(node));
    let place = place_of(node);
    let word = start_of_number(progress, params.input_count + node.link) + place / 32u;
    atomicOr(&report.glows[word], bits << (place % 32u));
    if place == 30u || place == 31u {
        atomicOr(&report.glows[word + 1u], bits >> (32u - place));
    }
}

// The ports of an output pin that are fed when a ray of this colour ends on one of its targets, as six bits.
fn output_pin_ports(pin_target: Node, color: u32) -> u32 {
    return select(color, color << 3u, carries_color(pin_target));
}

// What an output pin emits: white if a target of one bit is lit, and otherwise the mix on its targets of three bits.
fn output_pin_color(left: u32, right: u32) -> u32 {
    return select(right, 7u, left != 0u);
}

// The colours that the flood has brought to a gate's left port and its right, as six bits. The flood leaves light where
// it arrives, so an input pin fetches its own from the chip's cell. That costs the same however many suns share the pin.
fn flooded_ports(gate: u32, config: u32) -> u32 {
    if IS_MACHINE {
        let node = node_at(gate);
        if node.role == INPUT_PIN {
            return color_at(atomicLoad(&report.glows[working_glow(node.link)]), GLOW_LEFT);
        }
        if (config & IS_OUTPUT_PIN) != 0u {
            return (atomicLoad(&report.glows[working_glow(gate)]) >> GLOW_OUTPUT_PIN) & 63u;
        }
    }
    return (atomicLoad(&report.glows[working_glow(gate)]) >> GLOW_LEFT) & 63u;
}

// One item of `SEND_CARRIED`. Port counts start at zero, so a wired gate that starts lit must announce that, as a change.
fn send_carried(progress: TraceProgress, item: u32) {
    let gate = source_at(item);
    let config = gates[gate].config;
    let output = atomicLoad(&gates[gate].state) & 7u;
    if output != 0u && is_wired(progress, config) {
        send_change(progress, gate, config, 0u, output);
    }
}

// Ends a stable step for one element, whose finished glow is `glow`. Nothing reads `carried` in this phase, so all
// phosphors take their new colours at once.
fn end_step(progress: TraceProgress, element: u32, kind: u32, glow: u32) {
    let node = node_at(element);
    if node.role == MACHINE_OUTPUT {
        write_output(progress, node, glow & 0xffu);
    }
    let color = select(atomicLoad(&gates[element].state) & 7u, color_at(glow, GLOW_LEFT), kind == PHOSPHOR);
    atomicStore(&report.glows[carried(element)], color);
}
