// The one full-size pass: lights the table and its pieces, adds beams and haze, and finishes them for the screen.
//
// Fetches are most of its cost. So the picture is cut into rings, and each has a shader that fetches only what can
// show there: the field, the open part round it, the haze round that, and the bare sky.

@group(0) @binding(2) var sky: texture_2d<f32>;
@group(0) @binding(3) var ground: texture_2d<f32>;
@group(0) @binding(4) var emission: texture_2d<f32>;
@group(0) @binding(5) var bloom: texture_2d<f32>;

struct Ring {
    @builtin(position) position: vec4f,
    // Where the bloom is read, as a fraction of the picture; and the jolted sky, in pixels.
    @location(0) sources: vec4f,
    // In pixels: from the middle of the table, and from that of the open part.
    @location(1) away: vec4f,
    @location(2) @interpolate(flat, either) ambient: vec3f,
    // In pixels: its half size, the radius of its corners, and how fast its shadow fades.
    @location(3) @interpolate(flat, either) table: vec4f,
    // The half size of the open part, and one over the reach of the haze.
    @location(4) @interpolate(flat, either) open: vec3f,
    @location(5) @interpolate(flat, either) last_pixel: vec2f,
}

@vertex
fn ring_vertex(@builtin(vertex_index) vertex: u32) -> Ring {
    let fraction = fraction_at(vertex);
    let pixel = fraction * view.size;
    let away = vec4f(pixel - view.origin - 0.5 * view.board * view.cell, pixel - 0.5 * (view.open.xy + view.open.zw));
    let half_table = select(vec2f(-1e5), (0.5 * view.board + RIM) * view.cell, view.has_table > 0.5);
    let table = vec4f(half_table, RIM_CORNER * view.cell, 55.0 / view.picture.y);
    let open = vec3f(0.5 * (view.open.zw - view.open.xy), 1.0 / view.haze_reach);
    return Ring(covering(vertex), vec4f(in_picture(fraction), pixel - view.shake), away, ambient(), table, open, view.size - 1.0);
}

fn texel(texture: texture_2d<f32>, ring: Ring) -> vec4f {
    return textureLoad(texture, vec2i(ring.position.xy), 0);
}

fn bare_sky(ring: Ring) -> vec4f {
    return textureLoad(sky, vec2i(clamp(ring.sources.zw, vec2f(0.0), ring.last_pixel)), 0);
}

// `under` is the packed albedo and how much of it is a piece; `emitted` has in its alpha how much that piece hides.
fn lit_ground(ring: Ring, under: vec4f, emitted: vec4f, spread: vec3f) -> vec3f {
    // A piece is far paler than the slate, so the light that spills on it has a ceiling.
    let spill = spread * (SPILL * (3.0 - 2.0 * under.a) / (1.0 + 4.0 * under.a * max(max(spread.r, spread.g), spread.b)));
    let lit = under.rgb * under.rgb * under.rgb * (ring.ambient + spill);
    return to_screen(lit + min(emitted.rgb, vec3f(64.0)) + HAZE * spread * (1.0 - 0.6 * emitted.a));
}

fn to_table(ring: Ring) -> f32 {
    return box(ring.away.xy, ring.table.xy, ring.table.z);
}

// The sky is finished already, so light is added to its square, and only as far as there is room.
fn lit_sky(ring: Ring, added: vec3f) -> vec3f {
    let bare = bare_sky(ring).rgb;
    let shaded = bare * bare * (1.0 - 0.42 * fade(max(to_table(ring), 0.0) * ring.table.w));
    return sqrt(shaded + added * (1.0 - shaded * added));
}

@fragment
fn field_fragment(ring: Ring) -> @location(0) vec4f {
    let color = lit_ground(ring, texel(ground, ring), texel(emission, ring), sampled(bloom, ring.sources.xy).rgb);
    return vec4f(color + dither(ring.position.xy), 1.0);
}

@fragment
fn open_fragment(ring: Ring) -> @location(0) vec4f {
    let under = texel(ground, ring);
    let emitted = texel(emission, ring);
    let spread = sampled(bloom, ring.sources.xy).rgb;
    let cover = max(under.a, coverage(to_table(ring), 1.0));
    let solid = lit_ground(ring, vec4f(under.rgb / max(cover, 1e-3), under.a), emitted, spread);
    let air = lit_sky(ring, tone_map(min(emitted.rgb, vec3f(64.0)) + HAZE * spread));
    return vec4f(mix(air, solid, cover) + dither(ring.position.xy), 1.0);
}

@fragment
fn haze_fragment(ring: Ring) -> @location(0) vec4f {
    let beyond = max(abs(ring.away.zw) - ring.open.xy, vec2f(0.0)) * ring.open.z;
    let window = max(1.0 - dot(beyond, beyond), 0.0);
    let haze = min(HAZE * window * window * sampled(bloom, ring.sources.xy).rgb, vec3f(0.6));
    return vec4f(lit_sky(ring, haze) + dither(ring.position.xy), 1.0);
}

@fragment
fn bare_sky_fragment(ring: Ring) -> @location(0) vec4f {
    return bare_sky(ring);
}
