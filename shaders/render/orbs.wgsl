// Light that no tracer made. An orb is a ball of glass, and a streak is the same light drawn out between two points.
//
// Each is drawn twice: what it emits goes into the emission, and its body goes over the composed picture.
// Lengths are in pixels.

@group(0) @binding(5) var bloom: texture_2d<f32>;

struct Orb {
    @builtin(position) position: vec4f,
    // Its two ends, which are one point for a ball.
    @location(0) @interpolate(flat, either) ends: vec4f,
    // rgb: its linear light. w: its radius.
    @location(1) @interpolate(flat, either) look: vec4f,
    // x: how strongly it emits. y: 1 if it has a body, and 0 if it is light alone.
    @location(2) @interpolate(flat, either) strength: vec2f,
    // Where the bloom is read, as a fraction of the whole picture.
    @location(3) fraction: vec2f,
}

// A corner of a quad that reaches so many radii, and a pixel more, past the line between the ends.
fn orb_corner(vertex: u32, ends: vec4f, look: vec4f, strength: vec2f, radii: f32) -> Orb {
    let corner = corner_of(vertex);
    // The tiny step gives a ball's line a direction.
    let forward = normalize(ends.zw - ends.xy + vec2f(1e-3, 0.0));
    let outward = (corner.x * 2.0 - 1.0) * forward + (corner.y * 2.0 - 1.0) * right_of(forward);
    let pixel = mix(ends.xy, ends.zw, corner.x) + outward * (look.w * radii + 1.0);
    return Orb(fraction_to_clip(pixel / view.size), ends, look, strength, in_picture(pixel / view.size));
}

@vertex
fn orb_emission_vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) ends: vec4f,
    @location(1) look: vec4f,
    @location(2) strength: vec2f,
) -> Orb {
    return orb_corner(vertex, ends, look, strength, 1.0 + ORB_AURA);
}

@vertex
fn orb_body_vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) ends: vec4f,
    @location(1) look: vec4f,
    @location(2) strength: vec2f,
) -> Orb {
    // Without a body, all four corners are one point, and nothing is drawn.
    return orb_corner(select(0u, vertex, strength.y > 0.0), ends, look, strength, 1.0);
}

@fragment
fn orb_emission_fragment(orb: Orb) -> @location(0) vec4f {
    // This is the distance from the line between the ends, in radii.
    let radii = stroke(orb.position.xy, orb.ends.xy, orb.ends.zw + vec2f(0.01, 0.0), 0.0) / max(orb.look.w, 0.01);
    let nearness = clamp(1.0 - (radii - 1.0) / ORB_AURA, 0.0, 1.0);
    let aura = nearness * nearness * nearness * nearness;
    // Only a streak needs a hot core. A ball has its body there.
    let core = 4.0 * fade(3.0 * radii * radii) * (1.0 - orb.strength.y);
    return vec4f(orb.look.rgb * orb.strength.x * (0.45 * aura + core), 0.0);
}

@fragment
fn orb_body_fragment(orb: Orb) -> @location(0) vec4f {
    let radius = max(orb.look.w, 0.01);
    let p = (orb.position.xy - orb.ends.xy) / radius;
    // The ball bulges toward the viewer by this much, in radii.
    let depth = sqrt(max(1.0 - dot(p, p), 0.0));
    // Glass gathers light on the side away from the lamp, and reflects most at its rim.
    let focus = p - vec2f(0.22, 0.42);
    let gathered = 0.2 + 0.55 * depth + 0.9 * exp(-3.5 * dot(focus, focus));
    let within = orb.look.rgb * gathered * (0.7 + 0.4 * orb.strength.x);
    let rim = power(1.0 - depth, 3.0) * (vec3f(0.07, 0.08, 0.14) + 0.7 * orb.look.rgb);
    // The lamp itself shows as a slanting oval highlight.
    let lamp = seen_along(p - vec2f(-0.38, -0.56), heading(-0.6)) * vec2f(3.6, 7.0);
    let gleam = exp(-dot(lamp, lamp)) * (0.05 + 0.75 * min(length(orb.look.rgb), 1.0));
    let light = within + rim + gleam + 0.4 * HAZE * sampled(bloom, orb.fraction).rgb;
    return vec4f(to_screen(light), 1.0) * coverage(length(p) - 1.0, 1.0 / radius) * orb.strength.y;
}
