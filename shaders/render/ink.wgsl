// Layered painting from distance fields, one pixel of one piece at a time.

struct Ink {
    // Premultiplied by `cover`.
    albedo: vec3f,
    cover: f32,
    glow: vec3f,
    // How much of a beam over this pixel the piece hides.
    veil: f32,
}

// What is being painted. Lengths are in cells.
struct Subject {
    // From the piece's centre: upright, and in the piece's own frame, where x is its angle.
    p: vec2f,
    own: vec2f,
    facing: vec2f,
    pixel: f32,
    seconds: f32,
    kind: u32,
    // The colour, flags and pair number that `render/sprite.rs` packs.
    look: u32,
    // What the tracer found.
    state: u32,
}

var<private> ink: Ink;
var<private> it: Subject;

const BRASS = vec3f(0.66, 0.42, 0.13);
const STEEL = vec3f(0.2, 0.23, 0.3);
const SILVER = vec3f(0.74, 0.82, 0.92);
const IVORY = vec3f(0.85, 0.8, 0.68);
const SOOT = vec3f(0.006, 0.007, 0.013);
const ALARM = vec3f(1.0, 0.36, 0.05);
const TOWARD_LAMP = vec2f(-0.5, -0.866);

fn has_flag(flag: u32) -> bool {
    return (it.look & flag) != 0u;
}

fn layer(amount: f32, albedo: vec3f, veil: f32) {
    ink.albedo = mix(ink.albedo, albedo, amount);
    ink.cover = mix(ink.cover, 1.0, amount);
    ink.glow *= 1.0 - amount;
    ink.veil = mix(ink.veil, veil, amount);
}

// Solid: it hides beams.
fn fill(distance: f32, albedo: vec3f) {
    layer(coverage(distance, it.pixel), albedo, 1.0);
}

// Glass, or something that lies under the light: beams show over it.
fn glaze(distance: f32, albedo: vec3f, opacity: f32) {
    layer(coverage(distance, it.pixel) * opacity, albedo, 0.0);
}

fn shine(distance: f32, light: vec3f) {
    ink.glow += light * coverage(distance, it.pixel);
}

// Everything fades out by the edge of the cell, which is all that is painted.
fn within_cell() -> f32 {
    return 1.0 - smoothstep(0.45, 0.5, max(abs(it.p.x), abs(it.p.y)));
}

// Light that falls off around a shape, and is gone within `spread`.
fn aura(distance: f32, light: vec3f, spread: f32) {
    let nearness = clamp(1.0 - distance / spread, 0.0, 1.0);
    ink.glow += light * nearness * nearness * nearness * within_cell();
}

// The brightness of turned metal, as a lamp above and to the left would light it.
fn sheen() -> f32 {
    let facing = dot(it.p, TOWARD_LAMP) / max(length(it.p), 1e-3);
    return 0.62 + 0.3 * facing + 0.3 * power(abs(facing), 8.0);
}

// The metal of a piece's fittings: the player's are brass, fixed ones steel.
fn fitting() -> vec3f {
    return select(BRASS, STEEL * 1.7, has_flag(FIXED)) * sheen();
}
