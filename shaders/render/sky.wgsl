// The sky of the longest day, over hills and huts. `p` is measured in picture heights, from the top left.

fn sky_point(fraction: vec2f) -> vec2f {
    return fraction * vec2f(view.size.x / view.size.y, 1.0);
}

fn starlight(p: vec2f, pixel: f32) -> vec3f {
    let spacing = 0.034;
    let square = vec2i(floor(p / spacing));
    let spot = (vec2f(square) + 0.15 + 0.7 * vec2f(hash(square), hash(square + 71))) * spacing;
    let brightness = pow(hash(square + 193), 7.0);
    let radius = max(0.0005 + 0.0009 * brightness, 0.6 * pixel);
    let twinkle = 0.8 + 0.2 * sin(view.seconds * (0.8 + 2.0 * hash(square + 7)) + 40.0 * hash(square + 11));
    let tint = mix(vec3f(0.7, 0.8, 1.0), vec3f(1.0, 0.85, 0.7), hash(square + 3));
    let away = distance(p, spot) / radius;
    return tint * (0.03 + 1.3 * brightness) * twinkle * exp(-away * away);
}

fn moonlight(p: vec2f, pixel: f32) -> vec3f {
    let q = p - sky_point(view.moon);
    let crescent = coverage(max(disc(q, 0.03), -disc(q - vec2f(0.013, -0.007), 0.026)), pixel);
    return vec3f(0.95, 0.93, 0.85) * crescent + vec3f(0.05, 0.06, 0.14) * exp(-length(q) * 14.0);
}

fn cloud_cover(p: vec2f) -> f32 {
    let q = vec2f(p.x * 2.4 + view.seconds * 0.006, p.y * 10.0 + 3.0);
    let billow = 0.55 * noise(q) + 0.28 * noise(q * vec2f(2.7, 2.1) + 5.0) + 0.17 * noise(q * vec2f(7.9, 4.7));
    return smoothstep(0.52, 0.88, billow);
}

fn air(p: vec2f, pixel: f32) -> vec3f {
    let depth = clamp(p.y / view.ground, 0.0, 1.0);
    // Blending square roots keeps the colours between the stops rich.
    let upper = mix(sqrt(view.zenith), sqrt(view.middle), smoothstep(-0.1, 0.7, depth));
    let blend = mix(upper, sqrt(view.horizon), smoothstep(0.45, 1.02, depth));
    var light = blend * blend;
    let night = view.stars * (1.0 - depth * depth * depth);
    if night > 0.0 {
        light += night * (starlight(p, pixel) + moonlight(p, pixel));
    }
    let to_sun = distance(p, sky_point(view.sun));
    let cloud = mix(1.5 * view.middle, view.horizon, 0.55) + view.sunlight * (0.3 * view.daylight + 0.4 * exp(-to_sun * 3.0));
    light = mix(light, cloud, cloud_cover(p) * 0.5);
    // By day the wide glow is sky-coloured: warm light added to deep blue would turn it mauve.
    let wide = mix(view.sunlight, view.horizon * vec3f(0.6, 0.9, 0.6), view.daylight) * view.sunlight.r;
    let face = 14.0 * (1.0 - smoothstep(0.014, 0.036, to_sun));
    return light + wide * 0.42 * exp(-to_sun * 6.0) + sqrt(view.sunlight) * face + view.sunlight * 2.4 * exp(-to_sun * 30.0);
}

fn near_hill(x: f32) -> f32 {
    return view.ground + 0.052 + 0.012 * sin(x * 4.1 + 0.6) + 0.006 * sin(x * 9.7);
}

// Distances to the walls and thatch of the nearest hut, and to its doorway.
fn hut(p: vec2f) -> vec2f {
    let spacing = 0.082;
    let plot = vec2i(i32(floor(p.x / spacing)), 5);
    if hash(plot) < 0.3 {
        return vec2f(1.0);
    }
    let x = (f32(plot.x) + 0.4 + 0.2 * hash(plot + 9)) * spacing;
    let scale = 0.019 + 0.009 * hash(plot + 23);
    let q = (p - vec2f(x, near_hill(x))) / scale;
    let walls = box(q, vec2f(0.78, 0.75), 0.05);
    let thatch = max(q.y + 0.6, (abs(q.x) * 0.85 - q.y - 1.58) * 0.76);
    let doorway = box(q - vec2f(0.6 * hash(plot + 31) - 0.3, -0.27), vec2f(0.12, 0.2), 0.08);
    return vec2f(min(walls, thatch), doorway) * scale;
}

fn sky(at: vec2f) -> vec3f {
    let pixel = 1.0 / view.size.y;
    let p = (at - view.shake) * pixel;
    var light = air(p, pixel);
    if p.y < view.ground - 0.06 {
        return light;
    }
    let shadow = 0.05 * view.zenith + vec3f(0.002, 0.003, 0.007) + view.daylight * vec3f(0.004, 0.022, 0.012);
    let mist = mix(view.middle, view.horizon, 0.2);
    let far_ridge = view.ground - 0.045 + 0.05 * noise(vec2f(p.x * 3.3, 1.5)) + 0.012 * noise(vec2f(p.x * 14.0, 7.5));
    light = mix(light, mix(shadow, mist, 0.55), coverage(far_ridge - p.y, pixel));
    let ridge = view.ground + 0.004 + 0.034 * noise(vec2f(p.x * 4.7, 21.5));
    light = mix(light, mix(shadow * 2.0, mist, 0.27), coverage(ridge - p.y, pixel));
    let home = hut(p);
    light = mix(light, shadow, coverage(min(near_hill(p.x) - p.y, home.x), pixel));
    let hearth = coverage(home.y, pixel) * 0.9 + 0.09 * exp(-max(home.y, 0.0) * 260.0);
    return light + vec3f(1.0, 0.42, 0.08) * hearth * (1.0 - 0.96 * view.daylight);
}
