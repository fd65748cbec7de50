// The pieces of the board. An element is what light knows of the piece in one cell.

struct Element {
    // Its cell, kind and angle.
    pose: u32,
    // The index of a portal's partner in the low half, and the piece's colour in the high half.
    partner_and_color: u32,
    // A bit for each case that switches this sun off, or needs this target dark.
    named_by: vec2u,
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
