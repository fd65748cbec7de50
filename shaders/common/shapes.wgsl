// Helpers for drawing: curves, noise, and shapes. A shape is a signed distance function: it gives the distance from the
// point `p` to its edge, which is negative inside. Each shape is centred on the origin.

const TAU = 6.2831853;

// `pow` of a negative number is undefined, and rounding can take a base that should be zero below it.
fn power(base: f32, exponent: f32) -> f32 {
    return pow(max(base, 1e-9), exponent);
}

// Gives about `exp(-x)` for `x` from zero up, in a third of the work.
fn fade(x: f32) -> f32 {
    var y = max(1.0 - x * (0.96 / 16.0), 0.0);
    y *= y;
    y *= y;
    y *= y;
    return y * y;
}

// The unit vector at an angle, clockwise from east.
fn heading(radians: f32) -> vec2f {
    return vec2f(cos(radians), sin(radians));
}

fn heading_of(dir: i32) -> vec2f {
    return heading(f32(dir) * TAU / 24.0);
}

fn right_of(v: vec2f) -> vec2f {
    return vec2f(-v.y, v.x);
}

// `p` in the frame whose x axis is `axis`.
fn seen_along(p: vec2f, axis: vec2f) -> vec2f {
    return vec2f(dot(p, axis), dot(p, right_of(axis)));
}

// The angle of `p`, in radians. The nudge keeps `atan2` defined at the origin.
fn bearing(p: vec2f) -> f32 {
    return atan2(p.y, p.x + 1e-9);
}

// `p` turned into the one of `count` equal sectors that lies about the x axis.
fn folded(p: vec2f, count: f32) -> vec2f {
    let sector = TAU / count;
    return seen_along(p, heading(round(bearing(p) / sector) * sector));
}

fn disc(p: vec2f, radius: f32) -> f32 {
    return length(p) - radius;
}

// A line along the edge of another shape, given the distance to that.
fn outline(distance: f32, half_width: f32) -> f32 {
    return abs(distance) - half_width;
}

// A rectangle whose corners are rounded with the radius `corner`.
fn box(p: vec2f, half_size: vec2f, corner: f32) -> f32 {
    let q = abs(p) - half_size + corner;
    return length(max(q, vec2f(0.0))) + min(max(q.x, q.y), 0.0) - corner;
}

// A regular polygon with one side facing along x.
fn polygon(p: vec2f, sides: f32, to_side: f32) -> f32 {
    let q = folded(p, sides);
    let half_side = to_side * tan(0.5 * TAU / sides);
    return length(vec2f(q.x - to_side, max(abs(q.y) - half_side, 0.0))) * sign(q.x - to_side);
}

// A line from `a` to `b`, with round ends.
fn stroke(p: vec2f, a: vec2f, b: vec2f, half_width: f32) -> f32 {
    let along = clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
    return distance(p, mix(a, b, along)) - half_width;
}

// An arc about the x axis.
fn arc(p: vec2f, radius: f32, half_angle: f32, half_width: f32) -> f32 {
    return distance(p, radius * heading(clamp(bearing(p), -half_angle, half_angle))) - half_width;
}

// How much of a pixel that is `pixel` wide a shape covers.
fn coverage(distance: f32, pixel: f32) -> f32 {
    return clamp(0.5 - distance / pixel, 0.0, 1.0);
}

// A pseudo-random number in 0..1 for each point.
fn hash(point: vec2i) -> f32 {
    var h = (u32(point.x) * 0x9e3779b1u) ^ (u32(point.y) * 0x85ebca77u);
    h = (h ^ (h >> 15u)) * 0x2c1b3c6du;
    h = (h ^ (h >> 13u)) * 0x297a2d39u;
    return f32(h >> 8u) / 16777216.0;
}

// Value noise: the hashes of the four nearest whole points, blended smoothly.
fn noise(p: vec2f) -> f32 {
    let corner = vec2i(floor(p));
    let t = smoothstep(vec2f(0.0), vec2f(1.0), fract(p));
    let upper = mix(hash(corner), hash(corner + vec2i(1, 0)), t.x);
    return mix(upper, mix(hash(corner + vec2i(0, 1)), hash(corner + vec2i(1, 1)), t.x), t.y);
}
