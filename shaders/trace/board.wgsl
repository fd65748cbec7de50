// What every stage of the tracer is told of the board and the work.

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
    unused: u32,
    // A bit for each case that is like an earlier one, and is passed over.
    repeats: vec2u,
    // For each line of flight, the word at which its bands start.
    band_starts: array<vec4u, 3>,
}

@group(0) @binding(1) var<uniform> params: Params;
