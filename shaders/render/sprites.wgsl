// Paints each piece's cell into the two textures that keep the board from frame to frame: its albedo and its emission.
//
// The host does not know what the tracer has just found, so it is the vertex stage that compares each piece with what
// was painted last, and drops the quad if they are alike. That works because nothing of a piece leaves its cell.
//
// A sprite is two words from `render/sprite.rs`: the piece's pose on screen, and its look. Its glow is a third word,
// from the tracer, which says what light has done to it.

@group(0) @binding(2) var piece_emission: texture_2d<f32>;

struct Sprite {
    @builtin(position) position: vec4f,
    // The pose, the look and the glow.
    @location(0) @interpolate(flat, either) words: vec3u,
}

struct PaintedPixel {
    // rgb: the packed albedo. a: how much of the pixel is the piece, and not the table.
    @location(0) albedo: vec4f,
    // rgb: the light that it emits. a: how much of a beam it hides.
    @location(1) emission: vec4f,
}

// A quad that is not wanted has all its corners on one point, and so covers no pixel.
fn cell_corner(vertex: u32, pose: u32, is_wanted: bool) -> vec4f {
    return board_to_clip(vec2f(cell_of(pose)) + corner_of(vertex) * f32(is_wanted));
}

@vertex
fn sprite_vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) sprite: vec2u,
    @location(1) glow: u32,
    @location(2) old_sprite: vec2u,
    @location(3) old_glow: u32,
) -> Sprite {
    let kind = kind_of(sprite.x);
    let is_stale = any(sprite != old_sprite) | (glow != old_glow) | is_animated(kind, glow) | (view.is_wiped > 0.5);
    // A draw covers a range of sprites, among which may be some that another family's pipeline paints.
    return Sprite(cell_corner(vertex, sprite.x, is_stale & is_one_of(kind, FAMILY)), vec3u(sprite, glow));
}

// The piece of a sprite, and where in it this pixel is.
fn piece_at(sprite: Sprite) -> Piece {
    let pose = sprite.words.x;
    let p = pixel_to_board(sprite.position.xy) - vec2f(cell_of(pose)) - 0.5;
    let facing = heading_of(angle_of(pose));
    let own = seen_along(p, facing);
    return Piece(p, own, facing, 1.0 / view.cell, view.seconds, kind_of(pose), sprite.words.y, sprite.words.z);
}

// The whole cell is replaced, so the table is painted again under the piece. A ghost lets some of it through.
fn on_the_table(painted: Paint, position: vec2f) -> PaintedPixel {
    let opacity = select(1.0, 0.6, has_flag(FADED));
    let albedo = packed_albedo(min(painted.albedo / max(painted.cover, 1e-4), vec3f(1.0)));
    let both = mix(vec4f(table_at(position), 0.0), vec4f(albedo, 1.0), painted.cover * opacity);
    return PaintedPixel(both, vec4f(painted.emission, painted.occlusion * opacity));
}

@fragment
fn sprite_fragment(sprite: Sprite) -> PaintedPixel {
    return on_the_table(paint_piece(piece_at(sprite)), sprite.position.xy);
}

@fragment
fn token_fragment(sprite: Sprite) -> PaintedPixel {
    return on_the_table(paint_token(piece_at(sprite)), sprite.position.xy);
}

// Covers each cell that a piece has left, for `table_fragment` to paint bare again.
@vertex
fn vacated_vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) sprite: vec2u,
    @location(1) old_sprite: vec2u,
) -> ScreenPoint {
    return ScreenPoint(cell_corner(vertex, old_sprite.x, sprite.x != old_sprite.x), vec2f());
}

// These two start a frame's emission with what the pieces emit. A pit emits nothing and hides nothing.
@vertex
fn piece_emission_vertex(@builtin(vertex_index) vertex: u32, @location(0) sprite: vec2u) -> @builtin(position) vec4f {
    return cell_corner(vertex, sprite.x, kind_of(sprite.x) != PIT);
}

@fragment
fn piece_emission_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(piece_emission, vec2i(position.xy), 0);
}
