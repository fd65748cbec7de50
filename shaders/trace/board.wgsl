// The board, as every stage of the tracer reads it.

struct Params {
    width: u32,
    height: u32,
    element_count: u32,
    source_count: u32,
    case_count: u32,
    // Cases are settled in turn, ending on this one, whose light stays in the buffers.
    shown_case: u32,
    // Whether to stop after each case, so that the host can read its rays.
    pause_after_case: u32,
    ray_capacity: u32,
    rays_in_a_round: u32,
    rays_in_all: u32,
    most_rounds: u32,
    // The conductor does a job of up to `narrow` items itself. No job has more than `widest`.
    narrow: u32,
    widest: u32,
    first_to_cast: u32,
    // A new number renews the fuel.
    submission: u32,
    fuel: u32,
    // The status after `most_rounds`.
    out_of_rounds: u32,
}

struct Element {
    place: u32,
    // The partner's index in the low half, the colour in the high half.
    partner_and_color: u32,
    named_by: vec2u,
}

@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var<storage, read> elements: array<Element>;

fn optic_of(element: Element) -> Optic {
    return Optic(kind_of(element.place), angle_of(element.place), element.partner_and_color >> 16u);
}

fn is_named_by(element: Element, case_number: u32) -> bool {
    let word = select(element.named_by.x, element.named_by.y, case_number >= 32u);
    return ((word >> (case_number & 31u)) & 1u) != 0u;
}
