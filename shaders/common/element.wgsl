// The pieces of a board.

struct Element {
    place: u32,
    // The partner's index in the low half, the colour in the high half.
    partner_and_color: u32,
    named_by: vec2u,
}

@group(0) @binding(2) var<storage, read> elements: array<Element>;

fn optic_of(element: Element) -> Optic {
    return Optic(kind_of(element.place), angle_of(element.place), element.partner_and_color >> 16u);
}

fn is_named_by(element: Element, case_number: u32) -> bool {
    let word = select(element.named_by.x, element.named_by.y, case_number >= 32u);
    return ((word >> (case_number & 31u)) & 1u) != 0u;
}
