// The one full-size pass: lights the table and its pieces, adds beams and haze, and finishes them for the screen.
//
// Fetches are most of its cost. So the picture is cut into rings, and each has a shader that fetches only what can
// show there. From the middle outward they are:
//
//   field      the inside of the table, which hides the sky      albedo, emission and bloom
//   lit        the rim, and whatever else emits light            those and the sky
//   haze       as far as the bloom and the table's shadow reach  bloom and sky
//   bare sky   the rest                                          sky

@group(0) @binding(2) var sky: texture_2d<f32>;
@group(0) @binding(3) var albedo: texture_2d<f32>;
@group(0) @binding(4) var emission: texture_2d<f32>;
@group(0) @binding(5) var bloom: texture_2d<f32>;

struct Ring {
    @builtin(position) position: vec4f,
    // xy: where the bloom is read, as a fraction of the picture. zw: where the jolted sky is read, in pixels.
    @location(0) sources: vec4f,
    // The way to this pixel from the middle of the table (xy) and from the middle of the lit region (zw), in pixels.
    @location(1) away: vec4f,
    @location(2) @interpolate(flat, either) ambient: vec3f,
    // xy: the table's half size, and z: the radius of its corners, in pixels. w: how fast its shadow fades, per pixel.
    @location(3) @interpolate(flat, either) table: vec4f,
    // xy: the half size of the lit region. z: one over the reach of the haze.
    @location(4) @interpolate(flat, either) lit: vec3f,
    @location(5) @interpolate(flat, either) last_pixel: vec2f,
}

@vertex
fn ring_vertex(@builtin(vertex_index) vertex: u32) -> Ring {
    let fraction = full_screen_fraction(vertex);
    let pixel = fraction * view.size;
    let away = vec4f(pixel - view.origin - 0.5 * view.board * view.cell, pixel - 0.5 * (view.lit.xy + view.lit.zw));
    // A table that is absent gets a huge negative size, which puts every pixel far outside it.
    let half_table = select(vec2f(-1e5), (0.5 * view.board + RIM) * view.cell, view.has_table > 0.5);
    let table = vec4f(half_table, RIM_CORNER * view.cell, 55.0 / view.picture.y);
    let lit = vec3f(0.5 * (view.lit.zw - view.lit.xy), 1.0 / view.haze_reach);
    let sources = vec4f(in_picture(fraction), pixel - view.shake);
    return Ring(full_screen_corner(vertex), sources, away, ambient(), table, lit, view.size - 1.0);
}

fn texel(texture: texture_2d<f32>, ring: Ring) -> vec4f {
    return textureLoad(texture, vec2i(ring.position.xy), 0);
}

fn bare_sky(ring: Ring) -> vec4f {
    return textureLoad(sky, vec2i(clamp(ring.sources.zw, vec2f(0.0), ring.last_pixel)), 0);
}

// The table or a piece, lit and finished for the screen. `under` is the packed albedo, with how much of it is a piece in
// its alpha. The alpha of `emitted` is how solid that piece is.
fn lit_surface(ring: Ring, under: vec4f, emitted: vec4f, bloomed: vec3f) -> vec3f {
    // A piece is far paler than the slate, so the light that spills on it has a ceiling.
    let brightest = max(max(bloomed.r, bloomed.g), bloomed.b);
    let spill = bloomed * (SPILL * (3.0 - 2.0 * under.a) / (1.0 + 4.0 * under.a * brightest));
    // Cubing unpacks the albedo.
    let lit = under.rgb * under.rgb * under.rgb * (ring.ambient + spill);
    // The emission is capped, since very many beams can add up to infinity. Less haze lies over a solid piece.
    return to_screen(lit + min(emitted.rgb, vec3f(64.0)) + HAZE * bloomed * (1.0 - 0.6 * emitted.a));
}

// The signed distance to the table's edge, in pixels.
fn to_table(ring: Ring) -> f32 {
    return box(ring.away.xy, ring.table.xy, ring.table.z);
}

// The sky is finished already, so light is added to its square, and only as far as there is room.
fn lit_sky(ring: Ring, added: vec3f) -> vec3f {
    let bare = bare_sky(ring).rgb;
    // The square stands in for linear light. The table's shadow darkens it.
    let shaded = bare * bare * (1.0 - 0.42 * fade(max(to_table(ring), 0.0) * ring.table.w));
    return sqrt(shaded + added * (1.0 - shaded * added));
}

@fragment
fn field_fragment(ring: Ring) -> @location(0) vec4f {
    let color = lit_surface(ring, texel(albedo, ring), texel(emission, ring), sampled(bloom, ring.sources.xy).rgb);
    return vec4f(color + dither(ring.position.xy), 1.0);
}

@fragment
fn lit_fragment(ring: Ring) -> @location(0) vec4f {
    let under = texel(albedo, ring);
    let emitted = texel(emission, ring);
    let bloomed = sampled(bloom, ring.sources.xy).rgb;
    // The albedo was painted over black, so dividing by the cover restores it at a smooth edge.
    let cover = max(under.a, coverage(to_table(ring), 1.0));
    let solid = lit_surface(ring, vec4f(under.rgb / max(cover, 1e-3), under.a), emitted, bloomed);
    let air = lit_sky(ring, tone_map(min(emitted.rgb, vec3f(64.0)) + HAZE * bloomed));
    return vec4f(mix(air, solid, cover) + dither(ring.position.xy), 1.0);
}

@fragment
fn haze_fragment(ring: Ring) -> @location(0) vec4f {
    // The haze is faded to nothing by the edge of this ring, so that no seam shows there.
    let beyond = max(abs(ring.away.zw) - ring.lit.xy, vec2f(0.0)) * ring.lit.z;
    let window = max(1.0 - dot(beyond, beyond), 0.0);
    let haze = min(HAZE * window * window * sampled(bloom, ring.sources.xy).rgb, vec3f(0.6));
    return vec4f(lit_sky(ring, haze) + dither(ring.position.xy), 1.0);
}

@fragment
fn bare_sky_fragment(ring: Ring) -> @location(0) vec4f {
    return bare_sky(ring);
}
