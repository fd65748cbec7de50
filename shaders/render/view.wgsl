// What one frame shows. Lengths are in pixels unless they are on the board, where they are in cells.

struct View {
    // The size of the target.
    size: vec2f,
    // The board's top left corner.
    origin: vec2f,
    board: vec2f,
    cell: f32,
    seconds: f32,
    zenith: vec3f,
    stars: f32,
    middle: vec3f,
    daylight: f32,
    horizon: vec3f,
    // Rises from 0 to 1 on a win.
    glory: f32,
    sunlight: vec3f,
    // Dims crowded light, which would add up to white.
    beam_gain: f32,
    // As fractions of the picture.
    sun: vec2f,
    moon: vec2f,
    patterns: f32,
    ground: f32,
    // How far the sky is jolted.
    shake: vec2f,
    bloom: f32,
    // How much of the frame the bare sky covers.
    veil: f32,
    has_table: f32,
    // Whether the pieces that were painted before have been wiped.
    is_wiped: f32,
    // The corners of the part where anything emits light, and how far past it the haze reaches.
    open: vec4f,
    // Where the target starts in the whole picture, and that picture's size. They differ from zero and from `size` only
    // for a very large picture, which is drawn in parts.
    corner: vec2f,
    picture: vec2f,
    haze_reach: f32,
    // How far the board is turned clockwise on screen, in steps of 15°: 0, or 6 for a quarter turn.
    turn: i32,
    unused: vec2f,
}

// No `if` may test this alone: lavapipe of Mesa 22.3 would compile the shader anew for every draw, and leak each copy.
// It also reads it anew for every pixel, so the passes of every frame have their vertex stage hand on what they need.
@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var smooth_sampler: sampler;

// How much of the bloom is seen in the air, and how much lights what lies near.
const HAZE = 0.3;
const SPILL = 5.0;

fn to_clip(on_board: vec2f) -> vec4f {
    return vec4f(((view.origin + on_board * view.cell) / view.size * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

fn to_board(pixel: vec2f) -> vec2f {
    return (pixel - view.origin) / view.cell;
}

// The corner of a four-vertex strip, each coordinate 0 or 1.
fn corner_of(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32((vertex >> 1u) & 1u));
}

// One triangle that covers the target. The host's scissor picks the part to shade.
fn covering(vertex: u32) -> vec4f {
    return vec4f(corner_of(vertex) * 4.0 - 1.0, 0.0, 1.0);
}

// A corner of that triangle, as a fraction of the target from its top left.
fn fraction_at(vertex: u32) -> vec2f {
    return covering(vertex).xy * vec2f(0.5, -0.5) + 0.5;
}

// Turns a fraction of the target into a fraction of the whole picture.
fn in_picture(fraction: vec2f) -> vec2f {
    return (view.corner + fraction * view.size) / view.picture;
}

struct Sheet {
    @builtin(position) position: vec4f,
    @location(0) fraction: vec2f,
}

@vertex
fn sheet_vertex(@builtin(vertex_index) vertex: u32) -> Sheet {
    return Sheet(covering(vertex), fraction_at(vertex));
}

fn sampled(texture: texture_2d<f32>, fraction: vec2f) -> vec4f {
    return textureSampleLevel(texture, smooth_sampler, fraction, 0.0);
}

// The light of the sky on the table.
fn ambient() -> vec3f {
    return vec3f(0.62, 0.64, 0.74) + 0.22 * view.daylight + 0.12 * view.horizon;
}
