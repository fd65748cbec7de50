// What one frame shows, and the conversions between its spaces. Every drawing shader but the icons' starts with this.
//
// Lengths are in pixels of the target unless they are "on the board", where they are in cells. Both have y pointing
// down. The board here is the board as it is shown: if the camera has turned it, its width and height are swapped.

// `render/view.rs` fills this in, and a test holds the two layouts equal.
struct View {
    // The target's width and height.
    size: vec2f,
    // The board's top left corner in the target.
    origin: vec2f,
    // The board's width and height, in cells.
    board: vec2f,
    // The side of a cell.
    cell: f32,
    // The clock of all animations.
    seconds: f32,
    // The sky's colour at the top, as linear light. `middle` and `horizon` are its colours further down.
    zenith: vec3f,
    // How bright the stars and the moon are, from 0 to 1.
    stars: f32,
    middle: vec3f,
    // 0 at night, and 1 once the sun is well up.
    daylight: f32,
    horizon: vec3f,
    // Rises from 0 to 1 on a win.
    celebration: f32,
    // The colour of the sun in the sky, which is black once it has set.
    sunlight: vec3f,
    // The factor that dims crowded beams, which would add up to white.
    beam_gain: f32,
    // Where the sun and the moon are, as fractions of the whole picture.
    sun: vec2f,
    moon: vec2f,
    // How far the board is turned clockwise on screen, in steps of 15°: 0, or 6 for a quarter turn.
    turn: i32,
    // How far down the horizon is, as a fraction of the whole picture.
    horizon_y: f32,
    // How far the sky is jolted.
    shake: vec2f,
    // The strength of the bloom, which is 1 as a rule.
    bloom: f32,
    // How far the frame has faded into the bare sky, from 0 to 1.
    veil: f32,
    // 1 if the table is drawn, and else 0.
    has_table: f32,
    // 1 if the pieces that were painted before have been wiped, so that all must be painted again.
    is_wiped: f32,
    // The left, top, right and bottom of the region in which anything emits light.
    lit: vec4f,
    // Where the target starts in the whole picture, and that picture's size. They differ from zero and from `size` only
    // for a very large picture, which is drawn in parts.
    corner: vec2f,
    picture: vec2f,
    // How far past the lit region the haze reaches.
    haze_reach: f32,
    @size(12) unused: f32,
}

// No `if` may test this alone: lavapipe of Mesa 22.3 would compile the shader anew for every draw, and leak each copy.
// It also reads it anew for every pixel, so the passes of every frame have their vertex stage hand on what they need.
@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var smooth_sampler: sampler;

// The bloom is used twice. This share of it is seen in the air, as haze.
const HAZE = 0.3;
// And it lights the table and the pieces near a beam with this strength.
const SPILL = 5.0;

// A fraction of the target, from its top left, as a position in clip space, where y points up.
fn fraction_to_clip(fraction: vec2f) -> vec4f {
    return vec4f((fraction * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

fn board_to_clip(on_board: vec2f) -> vec4f {
    return fraction_to_clip((view.origin + on_board * view.cell) / view.size);
}

fn pixel_to_board(pixel: vec2f) -> vec2f {
    return (pixel - view.origin) / view.cell;
}

// Turns a fraction of the target into a fraction of the whole picture.
fn in_picture(fraction: vec2f) -> vec2f {
    return (view.corner + fraction * view.size) / view.picture;
}

// The corner of a quad that is drawn as a strip of four vertices. Each coordinate is 0 or 1.
fn corner_of(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32((vertex >> 1u) & 1u));
}

// A corner of one triangle that covers the whole target. The host's scissor picks the region to shade.
fn full_screen_corner(vertex: u32) -> vec4f {
    return vec4f(corner_of(vertex) * 4.0 - 1.0, 0.0, 1.0);
}

// The same corner, as a fraction of the target from its top left.
fn full_screen_fraction(vertex: u32) -> vec2f {
    return full_screen_corner(vertex).xy * vec2f(0.5, -0.5) + 0.5;
}

// A point of the target, for a fragment stage that needs to know nothing else.
struct ScreenPoint {
    @builtin(position) position: vec4f,
    @location(0) fraction: vec2f,
}

@vertex
fn full_screen_vertex(@builtin(vertex_index) vertex: u32) -> ScreenPoint {
    return ScreenPoint(full_screen_corner(vertex), full_screen_fraction(vertex));
}

// A bilinear read, at a fraction of the texture's size.
fn sampled(texture: texture_2d<f32>, fraction: vec2f) -> vec4f {
    return textureSampleLevel(texture, smooth_sampler, fraction, 0.0);
}

// The light of the sky on the table. It stays bright at night, so that the pieces can always be made out.
fn ambient() -> vec3f {
    return vec3f(0.62, 0.64, 0.74) + 0.22 * view.daylight + 0.12 * view.horizon;
}
