// The tracer's shaders are built in two forms. This file makes the one for a single board that runs no steps, and
// `unfolded.wgsl` makes the other. Code under `if IS_MACHINE` is compiled away here, so it costs such a board nothing.

const IS_MACHINE = false;

struct Element {
    // Its cell, kind and angle.
    pose: u32,
    // The index of a portal's partner within its board in the low half, and the piece's colour in the high half.
    partner_and_color: u32,
    // A bit for each case that switches this sun off, or needs this target dark.
    named_by: vec2u,
}

fn node_at(element: u32) -> Node {
    return Node();
}
