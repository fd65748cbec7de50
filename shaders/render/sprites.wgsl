// Draws each piece twice: what it emits, before the bloom, and then its body in the light that spills on it.

// Shadows and auras reach past the cell.
const SPRITE_HALF_SIZE = 0.62;

struct Sprite {
    @builtin(position) position: vec4f,
    // The place, the look and the state.
    @location(0) @interpolate(flat) words: vec3u,
}

@vertex
fn sprite_vertex(@builtin(vertex_index) vertex: u32, @location(0) sprite: vec2u, @location(1) state: u32) -> Sprite {
    let corner = vec2f(cell_of(sprite.x)) + 0.5 + (corner_of(vertex) * 2.0 - 1.0) * SPRITE_HALF_SIZE;
    return Sprite(to_clip(corner), vec3u(sprite, state));
}

fn paint_sprite(sprite: Sprite) -> Ink {
    let place = sprite.words.x;
    let p = to_board(sprite.position.xy) - vec2f(cell_of(place)) - 0.5;
    let facing = heading_of(angle_of(place));
    let pixel = 1.0 / view.cell;
    return paint_piece(Subject(p, seen_along(p, facing), facing, pixel, view.seconds, kind_of(place), sprite.words.y, sprite.words.z));
}

@fragment
fn sprite_glow(sprite: Sprite) -> @location(0) vec4f {
    return vec4f(paint_sprite(sprite).glow, 0.0);
}

@fragment
fn sprite_body(sprite: Sprite) -> @location(0) vec4f {
    let paint = paint_sprite(sprite);
    let cover = max(paint.cover, 1e-4);
    let spread = bloom_at(sprite.position.xy);
    let beams = max(emission_at(sprite.position.xy) - paint.glow, vec3f(0.0));
    let veil = paint.veil / cover;
    let lit = paint.albedo / cover * (ambient() + SPILL * spread / (1.0 + 4.0 * spread));
    let light = lit + paint.glow + beams * (1.0 - veil) + HAZE * spread * (1.0 - 0.6 * veil);
    return vec4f(to_screen(light), 1.0) * paint.cover * select(1.0, 0.6, has_flag(FADED));
}
