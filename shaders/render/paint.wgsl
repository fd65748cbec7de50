// Paints one pixel of one piece, in layers from the bottom up.
//
// A shape is given by its signed distance from the pixel, in cells, which is negative inside it. So `min` joins two
// shapes, `max` keeps what they share, a minus sign turns one inside out, and adding a length shrinks it by that much.
// `fill` and `glaze` lay a shape over what is there, and `shine` and `aura` make it emit light.

// What has been painted on the pixel so far.
struct Paint {
    // The share of the light that it reflects, times `cover`.
    albedo: vec3f,
    // How much of the pixel the piece covers, from 0 to 1.
    cover: f32,
    // The linear light that it emits.
    emission: vec3f,
    // How much of a beam over this pixel the piece hides, from 0 to 1.
    occlusion: f32,
}

// The piece that is being painted, and where in it the pixel is. Lengths are in cells.
struct Piece {
    // The pixel, from the piece's centre along the screen's axes. Whatever must stay upright is painted with this.
    p: vec2f,
    // The same in the piece's own frame, where x points the way that it faces and y to its right.
    own: vec2f,
    // The unit vector on screen that it faces.
    facing: vec2f,
    // The width of a pixel.
    pixel: f32,
    seconds: f32,
    kind: u32,
    // The colour, flags and variant that `render/sprite.rs` packs.
    look: u32,
    // What the tracer found of it, as `gpu/records.rs` packs that.
    glow: u32,
}

var<private> paint: Paint;
var<private> piece: Piece;

const BRASS = vec3f(0.66, 0.42, 0.13);
const STEEL = vec3f(0.2, 0.23, 0.3);
const SILVER = vec3f(0.74, 0.82, 0.92);
const IVORY = vec3f(0.85, 0.8, 0.68);
const SOOT = vec3f(0.006, 0.007, 0.013);
const ALARM = vec3f(1.0, 0.36, 0.05);
// Every piece is shaded as by one lamp, above and to the left on screen.
const TOWARD_LAMP = vec2f(-0.5, -0.866);

fn has_flag(flag: u32) -> bool {
    return (piece.look & flag) != 0u;
}

// Covers `amount` of the pixel, which also covers that much of the light that the lower layers emit.
fn layer(amount: f32, albedo: vec3f, occlusion: f32) {
    paint.albedo = mix(paint.albedo, albedo, amount);
    paint.cover = mix(paint.cover, 1.0, amount);
    paint.emission *= 1.0 - amount;
    paint.occlusion = mix(paint.occlusion, occlusion, amount);
}

// Paints something solid, which hides beams.
fn fill(distance: f32, albedo: vec3f) {
    layer(coverage(distance, piece.pixel), albedo, 1.0);
}

// Paints glass, or something that lies under the light, so that beams show over it.
fn glaze(distance: f32, albedo: vec3f, opacity: f32) {
    layer(coverage(distance, piece.pixel) * opacity, albedo, 0.0);
}

// Makes a shape emit light.
fn shine(distance: f32, light: vec3f) {
    paint.emission += light * coverage(distance, piece.pixel);
}

// Only the piece's cell is painted, so anything soft is multiplied by this, which fades it out by the cell's edge.
fn within_cell() -> f32 {
    return 1.0 - smoothstep(0.45, 0.5, max(abs(piece.p.x), abs(piece.p.y)));
}

// Emits light that falls off around a shape, and is gone within `spread`.
fn aura(distance: f32, light: vec3f, spread: f32) {
    let nearness = clamp(1.0 - distance / spread, 0.0, 1.0);
    paint.emission += light * nearness * nearness * nearness * within_cell();
}

// The brightness of metal from a lathe: brighter toward the lamp, with a narrow highlight on the line through it.
fn sheen() -> f32 {
    let facing = dot(piece.p, TOWARD_LAMP) / max(length(piece.p), 1e-3);
    return 0.62 + 0.3 * facing + 0.3 * power(abs(facing), 8.0);
}

// The metal of a piece's fittings. The player's pieces have brass ones, and fixed pieces steel.
fn fitting_metal() -> vec3f {
    return select(BRASS, STEEL * 1.7, has_flag(FIXED));
}

// That metal as the lamp lights it on a round piece.
fn fitting() -> vec3f {
    return fitting_metal() * sheen();
}
