// What gates and rounds are, whether cases are settled in turn or side by side.

// In a machine the low bits of a gate's `config` hold no feed, so this one is free to mark a chip's cell.
const IS_OUTPUT_PIN = 1u;

// Whether a named sun or target carries three bits as a colour, rather than one bit.
fn carries_color(node: Node) -> bool {
    return (node.place_and_bits >> 8u) == 3u;
}

// The `config` of an input pin. It shines when its port, which counts as its left, is lit.
fn input_pin_logic(node: Node, own_color: u32) -> u32 {
    let color = select(own_color << OWN_COLOR_SHIFT, (7u << OWN_COLOR_SHIFT) | PASSES_COLORS, carries_color(node));
    return color | (10u << TRUTH_TABLE_SHIFT);
}

// The truth table and the colour of a gate, as bits of its `config`.
fn logic_of(optic: Optic, node: Node) -> u32 {
    if IS_MACHINE && optic.kind == CHIP {
        return IS_OUTPUT_PIN;
    }
    if IS_MACHINE && node.role == INPUT_PIN {
        return input_pin_logic(node, optic.color);
    }
    var config = select(optic.color << OWN_COLOR_SHIFT, (7u << OWN_COLOR_SHIFT) | PASSES_COLORS, optic.kind == COMBINER);
    for (var lit = 0u; lit < 4u; lit++) {
        config |= u32(gate_output(optic, lit & 1u, lit & 2u) != 0u) << (TRUTH_TABLE_SHIFT + lit);
    }
    return config;
}

// False for a sun and a phosphor, which shine the same through all rounds. An input pin is a sun that counts as a gate.
fn is_gate(optic: Optic, node: Node) -> bool {
    return (optic.kind != SUN || node.role == INPUT_PIN) && optic.kind != PHOSPHOR;
}

// Whether the colour of a gate's output depends on the light at its ports.
fn has_many_colors(config: u32) -> bool {
    return (config & (PASSES_COLORS | IS_OUTPUT_PIN)) != 0u;
}

// One ray more than this in the present round overloads the board.
fn rays_allowed(progress: TraceProgress) -> u32 {
    return min(params.rays_in_a_round, params.rays_in_all - progress.rays_so_far);
}

// Whether this round starts from the outputs of a round whose number is a power of two.
fn is_checkpoint_round(round_number: u32) -> bool {
    return countOneBits(round_number - 1u) == 1u;
}
