// What the host tells every stage of the tracer. `src/gpu/tracer/records.rs` has the twins.

// The geometry of one direction. `bands.wgsl` explains columns, heights and outlines.
struct DirectionTable {
    // One byte for each outline: the largest offset, in lanes, at which a ray in this direction meets it.
    reaches: vec4u,
    // Whether columns are counted along y, as they are for a direction that is nearer to vertical than to horizontal.
    is_steep: u32,
    // Whether rows are counted from the far side, so that the slope is never negative.
    is_flipped: u32,
    // Whether the ray travels toward lower columns.
    is_backward: u32,
    // The height that a ray gains over one column.
    slope: i32,
    // The height of one lane, rounded up.
    lane_height: i32,
    // The cosine and sine are times 65,536.
    cos: i32,
    sin: i32,
    unused: u32,
}

@group(0) @binding(0) var<uniform> direction_tables: array<DirectionTable, 24>;

// The board whose rays are being cast.
struct CastParams {
    // The board's size in cells.
    width: u32,
    height: u32,
    // The board's elements are `first_element..first_element + element_count`.
    first_element: u32,
    element_count: u32,
    // This dispatch casts the senders that are at `first_sender..sender_end` of `lists`.
    first_sender: u32,
    sender_end: u32,
    // For each of the twelve orientations, the word of `bands` at which its bands start.
    band_starts: array<vec4u, 3>,
}

struct Params {
    element_count: u32,
    // How many elements emit light of their own.
    source_count: u32,
    case_count: u32,
    // Cases are settled in turn, ending on this one, whose light stays in the buffers.
    shown_case: u32,
    // A bit for each case that asks the same as an earlier one, and is therefore skipped.
    skipped_cases: vec2u,
    // Whether to stop after each case, so that the host can read its light.
    pauses_after_case: u32,
    // How many lit rays the lists have room for.
    ray_capacity: u32,
    // The limits of the rules, past which a board is overloaded.
    rays_in_a_round: u32,
    rays_in_all: u32,
    max_rounds: u32,
    // The status of a case that is still unsettled after `max_rounds`.
    out_of_rounds: u32,
    // The conductor floods up to this many items itself, and leaves a larger job to a wide dispatch.
    max_narrow_items: u32,
    // A phase with more items than this is cut into several jobs.
    max_job_items: u32,
    // The number of this submission. The conductor gets `fuel` loop iterations whenever it sees a new number.
    submission: u32,
    fuel: u32,
    // `MODE_CASES` settles cases. `MODE_STEPS` runs a machine's steps in their place, each from where the last one ended.
    // `MODE_HELD` shows one moment of a machine: every source emits its element's colour, and no gate changes.
    mode: u32,
    // How many numbers a step reads and writes.
    input_count: u32,
    output_count: u32,
    // How many words of `rays` hold colours.
    color_word_count: u32,
    // How many junctions and ends there is room for. Both are zero unless the cases are settled side by side.
    junction_capacity: u32,
    end_capacity: u32,
    // A bit for each direction that light can take. No other is cast.
    directions: u32,
    // How many rays the scouts may find before they give up. It is zero unless the board is scouted.
    max_scouted_rays: u32,
    casting: CastParams,
}

@group(0) @binding(1) var<uniform> params: Params;
