// Tries a range of inputs, 32 to a thread: one in each bit of a word.
//
// An input is known by its number. The circuit is joined on after this file, as the function
// `differing_lanes(word: u32) -> u32`. It sets a bit for each of that word's inputs on which the machines differ.

// The first word of this dispatch is in `x`.
@group(0) @binding(0) var<uniform> start: vec4<u32>;
// The complement of the least differing input, counted from the start of this dispatch, or 0 while there is none.
@group(0) @binding(1) var<storage, read_write> found: atomic<u32>;

// The bit at `place` in the number of each input of a word.
fn counting(word: u32, place: u32) -> u32 {
    switch place {
        case 0u: { return 0xAAAAAAAAu; }
        case 1u: { return 0xCCCCCCCCu; }
        case 2u: { return 0xF0F0F0F0u; }
        case 3u: { return 0xFF00FF00u; }
        case 4u: { return 0xFFFF0000u; }
        default: { return 0u - ((word >> (place - 5u)) & 1u); }
    }
}

@compute @workgroup_size(WIDE_GROUP)
fn sweep(@builtin(global_invocation_id) thread: vec3<u32>) {
    let lanes = differing_lanes(start.x + thread.x);
    if lanes != 0u {
        atomicMax(&found, ~((32u * thread.x) + firstTrailingBit(lanes)));
    }
}
