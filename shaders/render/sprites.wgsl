// Paints a piece's cell into the textures that keep the board from frame to frame.
//
// The host does not know what the tracer has just found, so it is the vertex stage that compares each piece with what
// was painted last, and drops the quad if they are alike. That works because nothing of a piece leaves its cell.

@group(0) @binding(2) var glows: texture_2d<f32>;

struct Sprite {
    @builtin(position) position: vec4f,
    // The place, the look and the state.
    @location(0) @interpolate(flat, either) words: vec3u,
}

struct Painted {
    // The packed albedo, and how much of it is the piece.
    @location(0) ground: vec4f,
    // What it emits, and how much of a beam it hides.
    @location(1) glow: vec4f,
}

// A quad that is not wanted has no area.
fn cell_corner(vertex: u32, place: u32, is_wanted: bool) -> vec4f {
    return to_clip(vec2f(cell_of(place)) + corner_of(vertex) * f32(is_wanted));
}

@vertex
fn sprite_vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) sprite: vec2u,
    @location(1) state: u32,
    @location(2) old_sprite: vec2u,
    @location(3) old_state: u32,
) -> Sprite {
    let kind = kind_of(sprite.x);
    let is_stale = any(sprite != old_sprite) | (state != old_state) | is_in_motion(kind, state) | (view.is_wiped > 0.5);
    return Sprite(cell_corner(vertex, sprite.x, is_stale & is_one_of(kind, FAMILY)), vec3u(sprite, state));
}

@fragment
fn sprite_fragment(sprite: Sprite) -> Painted {
    let place = sprite.words.x;
    let p = to_board(sprite.position.xy) - vec2f(cell_of(place)) - 0.5;
    let facing = heading_of(angle_of(place));
    let pixel = 1.0 / view.cell;
    let paint = paint_piece(Subject(p, seen_along(p, facing), facing, pixel, view.seconds, kind_of(place), sprite.words.y, sprite.words.z));
    let presence = select(1.0, 0.6, has_flag(FADED));
    let albedo = packed_albedo(min(paint.albedo / max(paint.cover, 1e-4), vec3f(1.0)));
    let ground = mix(vec4f(table_at(sprite.position.xy), 0.0), vec4f(albedo, 1.0), paint.cover * presence);
    return Painted(ground, vec4f(paint.glow, paint.veil * presence));
}

// The cells that pieces have left, which get the bare table again.
@vertex
fn vacated_vertex(@builtin(vertex_index) vertex: u32, @location(0) sprite: vec2u, @location(1) old_sprite: vec2u) -> Sheet {
    return Sheet(cell_corner(vertex, old_sprite.x, sprite.x != old_sprite.x), vec2f());
}

@vertex
fn glow_vertex(@builtin(vertex_index) vertex: u32, @location(0) sprite: vec2u) -> @builtin(position) vec4f {
    return cell_corner(vertex, sprite.x, kind_of(sprite.x) != PIT);
}

// Starts a frame's emission with what the pieces emit.
@fragment
fn glow_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(glows, vec2i(position.xy), 0);
}
