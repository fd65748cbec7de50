// What pieces have in common: their footing, and the signs that say what colour alone must not.

const RADIUS = 0.39;

fn bolted_plate() {
    let plate = box(it.p, vec2f(0.455), 0.09);
    glaze(plate, vec3f(0.011, 0.014, 0.027), 1.0);
    glaze(outline(plate + 0.008, 0.008), STEEL * 0.36 * sheen(), 1.0);
    let bolt = abs(it.p) - 0.365;
    glaze(disc(bolt, 0.036), STEEL * 0.85, 1.0);
    glaze(stroke(bolt, vec2f(-0.02, 0.02), vec2f(0.02, -0.02), 0.006), SOOT, 1.0);
}

fn turntable() {
    let height = select(0.035, 0.1, has_flag(LIFTED));
    let shadow = disc(it.p - vec2f(0.5, 0.9) * height, 0.43);
    layer(0.7 * within_cell() * (1.0 - smoothstep(-0.06, 0.08, shadow)), vec3f(0.0), 0.0);
    glaze(disc(it.p, 0.45), vec3f(0.032, 0.026, 0.026) * (0.6 + 0.6 * sheen()), 0.92);
    let knurl = box(folded(it.own, 24.0) - vec2f(0.43, 0.0), vec2f(0.018, 0.008), 0.0);
    glaze(min(outline(disc(it.p, 0.45), 0.009), knurl), BRASS * 0.55 * sheen(), 1.0);
    if has_flag(LIFTED) {
        shine(outline(disc(it.p, 0.45), 0.009), BRASS * 0.9);
    }
}

// A sign for each channel of a colour: a triangle for red, a square for green, a ring for blue.
fn color_mark(color: u32) {
    let count = dot(channels_of(color), vec3f(1.0));
    if count == 0.0 {
        return;
    }
    let pitch = 0.135;
    var q = it.p - vec2f(0.0, 0.385);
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

// A round badge at the top right. Returns the point as seen from its centre.
fn badge(albedo: vec3f) -> vec2f {
    let q = it.p - vec2f(0.32, -0.32);
    fill(disc(q, 0.155), SOOT);
    fill(disc(q, 0.13), albedo);
    return q;
}

fn cross_badge() {
    let q = abs(badge(ALARM));
    fill(stroke(q, vec2f(0.0), vec2f(0.055), 0.021), SOOT);
}

fn moon_badge() {
    let q = badge(vec3f(0.03, 0.035, 0.14));
    fill(max(disc(q, 0.092), -disc(q - vec2f(0.048, -0.03), 0.078)), IVORY);
}

fn flicker_badge() {
    let q = badge(vec3f(1.0, 0.72, 0.08));
    let half_bolt = q * select(-1.0, 1.0, q.y + 0.2 * q.x < 0.0);
    let zigzag = min(stroke(half_bolt, vec2f(0.025, -0.088), vec2f(-0.042, 0.005), 0.017), stroke(q, vec2f(-0.042, 0.005), vec2f(0.042, -0.005), 0.017));
    fill(zigzag, SOOT);
}

// Where light leaves a disc, at the end of `axis` in its own frame.
fn nozzle(axis: vec2f, color: u32) {
    let q = seen_along(it.own, axis);
    fill(box(q - vec2f(0.36, 0.0), vec2f(0.075, 0.078), 0.02), fitting());
    let bore = box(q - vec2f(0.375, 0.0), vec2f(0.062, 0.03), 0.01);
    fill(bore, SOOT);
    shine(bore, 2.4 * light_of(color));
}
