// Turns a colour of the rules, which is three bits, into linear light, and linear light into what the screen takes.

fn channels_of(color: u32) -> vec3f {
    return vec3f((vec3u(color) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
}

// The linear light of a colour. The three primaries come from the renderer's palette.
fn light_of(color: u32) -> vec3f {
    let channels = channels_of(color);
    return channels.r * RED_LIGHT + channels.g * GREEN_LIGHT + channels.b * BLUE_LIGHT;
}

// Brings light of any brightness into 0..1. All channels are scaled by what the brightest one needs, which keeps hues
// apart. Light below the knee is unchanged, and only the very brightest is mixed with white.
fn tone_map(light: vec3f) -> vec3f {
    let knee = 0.6;
    let peak = max(max(light.r, light.g), max(light.b, knee));
    let squeezed = 1.0 - (1.0 - knee) * fade((peak - knee) / (1.0 - knee));
    let heat = max(peak - 1.6, 0.0);
    let scale = squeezed / (peak * (heat + 4.5));
    return (light * (0.25 * heat + 4.5) + 0.75 * heat * peak) * scale;
}

// Tone maps light and encodes it as sRGB. A cubic in the square root replaces the power, to within one level of 255.
fn to_screen(light: vec3f) -> vec3f {
    let mapped = tone_map(max(light, vec3f(0.0)));
    let root = sqrt(mapped);
    return select(((0.234 * root - 0.57) * root + 1.37) * root - 0.034, mapped * 12.92, mapped < vec3f(0.0031308));
}

// Albedo is kept in eight bits as its cube root, since most of the table is very dark.
fn packed_albedo(albedo: vec3f) -> vec3f {
    return pow(max(albedo, vec3f(1e-9)), vec3f(1.0 / 3.0));
}

// Gives noise of half a level of 255 either way, which hides the steps of a smooth gradient.
fn dither(pixel: vec2f) -> f32 {
    return (fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5) / 255.0;
}
