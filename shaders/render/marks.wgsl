// What pieces have in common: their footing, their ports and nozzles, and the signs that say without hue what colour
// they have and what is wrong with them.

// The radius of a piece that is a disc, in cells.
const RADIUS = 0.39;

// The footing of a fixed piece: a steel plate with a slotted bolt in each corner.
fn bolted_plate() {
    let plate = box(piece.p, vec2f(0.455), 0.09);
    glaze(plate, vec3f(0.011, 0.014, 0.027), 1.0);
    glaze(outline(plate + 0.008, 0.008), STEEL * 0.36 * sheen(), 1.0);
    // Taking the absolute value mirrors one bolt into all four corners.
    let bolt = abs(piece.p) - 0.365;
    glaze(disc(bolt, 0.036), STEEL * 0.85, 1.0);
    glaze(stroke(bolt, vec2f(-0.02, 0.02), vec2f(0.02, -0.02), 0.006), SOOT, 1.0);
}

// The footing of a player's piece: a knurled brass ring. In the hand it casts a longer shadow, and its edge shines.
fn turntable() {
    let height = select(0.035, 0.1, has_flag(LIFTED));
    let shadow = disc(piece.p - vec2f(0.5, 0.9) * height, 0.43);
    layer(0.7 * within_cell() * (1.0 - smoothstep(-0.06, 0.08, shadow)), vec3f(0.0), 0.0);
    glaze(disc(piece.p, 0.45), vec3f(0.032, 0.026, 0.026) * (0.6 + 0.6 * sheen()), 0.92);
    let knurl = box(folded(piece.own, 24.0) - vec2f(0.43, 0.0), vec2f(0.018, 0.008), 0.0);
    glaze(min(outline(disc(piece.p, 0.45), 0.009), knurl), BRASS * 0.55 * sheen(), 1.0);
    if has_flag(LIFTED) {
        shine(outline(disc(piece.p, 0.45), 0.009), BRASS * 0.9);
    }
}

// A sign for each channel of a colour: a triangle for red, a square for green, a ring for blue.
fn color_mark(color: u32) {
    let count = dot(channels_of(color), vec3f(1.0));
    if count == 0.0 {
        return;
    }
    // The signs stand in a row on a dark tab at the foot of the cell. `q` moves on to the next after each.
    let pitch = 0.135;
    var q = piece.p - vec2f(0.0, 0.385);
    let tab = box(q, vec2f(0.5 * pitch * count + 0.028, 0.083), 0.07);
    fill(tab, SOOT);
    fill(outline(tab, 0.006), STEEL * 0.7);
    q.x += 0.5 * pitch * (count - 1.0);
    var marks = 1.0;
    if (color & 1u) != 0u {
        marks = polygon(vec2f(q.y - 0.014, q.x), 3.0, 0.032);
        q.x -= pitch;
    }
    if (color & 2u) != 0u {
        marks = min(marks, box(q, vec2f(0.043), 0.004));
        q.x -= pitch;
    }
    if (color & 4u) != 0u {
        marks = min(marks, outline(disc(q, 0.037), 0.014));
    }
    fill(marks, mix(light_of(color), vec3f(1.0), 0.3));
}

// Paints a round badge at the top right, and returns where the pixel is from its centre.
fn badge(albedo: vec3f) -> vec2f {
    let q = piece.p - vec2f(0.32, -0.32);
    fill(disc(q, 0.155), SOOT);
    fill(disc(q, 0.13), albedo);
    return q;
}

// Says that a target has light that it should not have.
fn cross_badge() {
    let q = abs(badge(ALARM));
    fill(stroke(q, vec2f(0.0), vec2f(0.055), 0.021), SOOT);
}

// Says that a target must stay dark in this case. The crescent is a disc less another.
fn moon_badge() {
    let q = badge(vec3f(0.03, 0.035, 0.14));
    fill(max(disc(q, 0.092), -disc(q - vec2f(0.048, -0.03), 0.078)), IVORY);
}

// Says that a gate never settles.
fn flicker_badge() {
    let q = badge(vec3f(1.0, 0.72, 0.08));
    // The bolt of lightning is the same upside down, so one stroke serves for both its ends.
    let half_bolt = q * select(-1.0, 1.0, q.y + 0.2 * q.x < 0.0);
    let ends = stroke(half_bolt, vec2f(0.025, -0.088), vec2f(-0.042, 0.005), 0.017);
    fill(min(ends, stroke(q, vec2f(-0.042, 0.005), vec2f(0.042, -0.005), 0.017)), SOOT);
}

// A short tube where light leaves a disc, at the end of `axis` in its own frame. It shines in what it emits.
fn nozzle(axis: vec2f, color: u32) {
    let q = seen_along(piece.own, axis);
    fill(box(q - vec2f(0.36, 0.0), vec2f(0.075, 0.078), 0.02), fitting());
    let bore = box(q - vec2f(0.375, 0.0), vec2f(0.062, 0.03), 0.01);
    fill(bore, SOOT);
    shine(bore, 2.4 * light_of(color));
}

// A port spans the quarter of the rim that it takes light from. It is hollow until it is fed.
fn port(axis: vec2f, color: u32) {
    let socket = arc(seen_along(piece.own, axis), RADIUS - 0.035, 0.66, 0.04);
    fill(socket, fitting());
    fill(socket + 0.014, SOOT);
    shine(socket + 0.014, 2.0 * light_of(color));
}

// The dark disc of a piece that has ports.
fn housing() {
    fill(disc(piece.p, RADIUS), fitting() * 0.3);
    fill(disc(piece.p, RADIUS - 0.014), SOOT * 1.6);
}
