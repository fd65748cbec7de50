// The pieces of the board. An element is what light knows of the piece in one cell. `one_board.wgsl` and `unfolded.wgsl`
// each define its record.

// What an element of a machine knows of its place there. A plan is one distinct board, and a use is one place where that
// board stands: as the outermost board, or inside one placed chip. `src/gpu/tracer/nodes.rs` makes these.
struct Node {
    // The first element of its use. Hits and partners are counted from there.
    first_element: u32,
    // What to add to the number of a word of colours, or of a direction, to find it in `rays` or in `hits`.
    color_base: u32,
    hit_base: u32,
    // The outermost board is use 0.
    use_index: u32,
    // `INPUT_PIN` or `OUTPUT_PIN` for a named sun or target inside a chip, `MACHINE_INPUT` or `MACHINE_OUTPUT` for one on
    // the outermost board, and otherwise zero.
    role: u32,
    // For a pin, the element that is its cell of the chip. For an input or an output, which of the machine's it is part of.
    link: u32,
    // A chip's cell heads a list of the suns of its input pin, and each of those names the next. Zero ends the list.
    next_sun: u32,
    // For a named sun or target, the position of its lowest bit in the low byte, and above that how many bits it has.
    place_and_bits: u32,
}

@group(0) @binding(2) var<storage, read> elements: array<Element>;

fn optic_of(element: Element) -> Optic {
    return Optic(kind_of(element.pose), angle_of(element.pose), element.partner_and_color >> 16u);
}

// Whether a bit is set in a number of 64 bits, whose low word comes first.
fn has_bit(number: vec2u, bit: u32) -> bool {
    return ((select(number.x, number.y, bit >= 32u) >> (bit & 31u)) & 1u) != 0u;
}

fn is_named_by(element: Element, case_number: u32) -> bool {
    return has_bit(element.named_by, case_number);
}
