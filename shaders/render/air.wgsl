// The air is all that is smooth in the sky: its colours, the clouds, and the halos of sun and moon. It is drawn at a
// quarter of the width, and `sky.wgsl` stretches it.
// `p` is measured in picture heights, from the top left.

// Turns a fraction of the whole picture into picture heights, in which a circle is round.
fn sky_point(fraction: vec2f) -> vec2f {
    return fraction * vec2f(view.picture.x / view.picture.y, 1.0);
}

// How thick the clouds are, from 0 to 1. They are three octaves of noise, stretched sideways and drifting.
fn cloud_cover(p: vec2f) -> f32 {
    let q = vec2f(p.x * 2.4 + view.seconds * 0.006, p.y * 10.0 + 3.0);
    let billow = 0.55 * noise(q) + 0.28 * noise(q * vec2f(2.7, 2.1) + 5.0) + 0.17 * noise(q * vec2f(7.9, 4.7));
    return smoothstep(0.52, 0.88, billow);
}

// The alpha is how much of the stars and the moon shows.
@fragment
fn air_fragment(point: ScreenPoint) -> @location(0) vec4f {
    let p = sky_point(in_picture(point.fraction));
    // This runs from 0 at the top to 1 at the horizon.
    let depth = clamp(p.y / view.horizon_y, 0.0, 1.0);
    // Blending square roots keeps the colours between the stops rich.
    let upper = mix(sqrt(view.zenith), sqrt(view.middle), smoothstep(-0.1, 0.7, depth));
    let blend = mix(upper, sqrt(view.horizon), smoothstep(0.45, 1.02, depth));
    var light = blend * blend;
    // The night sky pales toward the horizon. The moon has a faint halo.
    let night = view.stars * (1.0 - depth * depth * depth);
    light += night * vec3f(0.05, 0.06, 0.14) * exp(-distance(p, sky_point(view.moon)) * 14.0);
    // Clouds take the sky's colours, and the sun's near it.
    let to_sun = distance(p, sky_point(view.sun));
    let sunlit = view.sunlight * (0.3 * view.daylight + 0.4 * exp(-to_sun * 3.0));
    let cloud = mix(1.5 * view.middle, view.horizon, 0.55) + sunlit;
    let overcast = cloud_cover(p) * 0.5;
    light = mix(light, cloud, overcast);
    // By day the wide glow is sky-coloured: warm light added to deep blue would turn it mauve.
    let wide = mix(view.sunlight, view.horizon * vec3f(0.6, 0.9, 0.6), view.daylight) * view.sunlight.r;
    // The sun has a wide glow and a tight one. Its disc is sharp, and so is left to `sky.wgsl`.
    light += wide * 0.42 * exp(-to_sun * 6.0) + view.sunlight * 2.4 * exp(-to_sun * 30.0);
    return vec4f(light, night * (1.0 - overcast));
}
