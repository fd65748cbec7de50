// The sky at full size, finished for the screen: the air stretched, and over it the sun, the stars and the land.
// Lengths are in picture heights, `p` is measured from the top left, and `pixel` is the width of a pixel.

// Most of the sky has no land in it and most hours no stars, and a software adapter would pay for both.
override HAS_LAND = true;
override HAS_STARS = true;

@group(0) @binding(2) var air: texture_2d<f32>;

struct Star {
    spot: vec2f,
    brightness: f32,
    radius: f32,
}

// The sky is cut into squares with one star each, which keeps clear of the edges. So a pixel looks at only one star.
fn star_in(square: vec2i, pixel: f32) -> Star {
    let spot = (vec2f(square) + 0.15 + 0.7 * vec2f(hash(square), hash(square + 71))) * STAR_SPACING;
    // The high power leaves a few bright stars among many faint ones.
    let brightness = power(hash(square + 193), 7.0);
    return Star(spot, brightness, max(0.0005 + 0.0009 * brightness, 0.6 * pixel));
}

fn starlight(p: vec2f, pixel: f32) -> vec3f {
    let square = vec2i(floor(p / STAR_SPACING));
    let star = star_in(square, pixel);
    // Each star has its own rate and phase, and a tint between blue and amber.
    let twinkle = 0.8 + 0.2 * sin(view.seconds * (0.8 + 2.0 * hash(square + 7)) + 40.0 * hash(square + 11));
    let tint = mix(vec3f(0.7, 0.8, 1.0), vec3f(1.0, 0.85, 0.7), hash(square + 3));
    let away = distance(p, star.spot) / star.radius;
    return tint * (0.03 + 1.3 * star.brightness) * twinkle * exp(-away * away);
}

// A crescent, which is a disc less another.
fn moonlight(p: vec2f, pixel: f32) -> vec3f {
    let q = p - sky_point(view.moon);
    return vec3f(0.95, 0.93, 0.85) * coverage(max(disc(q, 0.03), -disc(q - vec2f(0.013, -0.007), 0.026)), pixel);
}

// How far down the top of the nearest hill is.
fn near_hill(x: f32) -> f32 {
    return view.horizon_y + 0.052 + 0.012 * sin(x * 4.1 + 0.6) + 0.006 * sin(x * 9.7);
}

// The signed distances to the nearest hut (x) and to its doorway (y). The hill is cut into plots, and most have a hut.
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

// Lays two ridges and the hill with its huts over the sky, from far to near.
fn with_land(above: vec3f, p: vec2f, pixel: f32) -> vec3f {
    var light = above;
    let shadow = 0.05 * view.zenith + vec3f(0.002, 0.003, 0.007) + view.daylight * vec3f(0.004, 0.022, 0.012);
    // The further away a ridge is, the more it takes of the sky's colour.
    let mist = mix(view.middle, view.horizon, 0.2);
    let far_ridge = view.horizon_y - 0.045 + 0.05 * noise(vec2f(p.x * 3.3, 1.5)) + 0.012 * noise(vec2f(p.x * 14.0, 7.5));
    light = mix(light, mix(shadow, mist, 0.55), coverage(far_ridge - p.y, pixel));
    let ridge = view.horizon_y + 0.004 + 0.034 * noise(vec2f(p.x * 4.7, 21.5));
    light = mix(light, mix(shadow * 2.0, mist, 0.27), coverage(ridge - p.y, pixel));
    let home = hut(p);
    light = mix(light, shadow, coverage(min(near_hill(p.x) - p.y, home.x), pixel));
    // A fire shows in each doorway, and is all but lost by day.
    let hearth = coverage(home.y, pixel) * 0.9 + 0.09 * exp(-max(home.y, 0.0) * 260.0);
    return light + vec3f(1.0, 0.42, 0.08) * hearth * (1.0 - 0.96 * view.daylight);
}

// A small quad about each star that is bright enough to be seen to twinkle.
@vertex
fn star_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) number: u32) -> ScreenPoint {
    let star = star_in(vec2i(vec2u(number / STAR_ROWS, number % STAR_ROWS)), 1.0 / view.picture.y);
    let half_size = select(0.0, 2.5 * star.radius, star.brightness > 0.03);
    let p = star.spot + (corner_of(vertex) * 2.0 - 1.0) * half_size;
    let fraction = (p * view.picture.y - view.corner) / view.size;
    return ScreenPoint(fraction_to_clip(fraction), fraction);
}

@fragment
fn sky_fragment(point: ScreenPoint) -> @location(0) vec4f {
    let pixel = 1.0 / view.picture.y;
    let p = (point.position.xy + view.corner) * pixel;
    let seen = sampled(air, point.fraction);
    let sun_disc = 1.0 - smoothstep(0.014, 0.036, distance(p, sky_point(view.sun)));
    var light = seen.rgb + sqrt(view.sunlight) * 14.0 * sun_disc;
    if HAS_STARS {
        light += seen.a * (starlight(p, pixel) + moonlight(p, pixel));
    }
    if HAS_LAND {
        light = with_land(light, p, pixel);
    }
    return vec4f(to_screen(light) + dither(point.position.xy), 1.0);
}
