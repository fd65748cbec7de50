// From three bits to linear light, and from linear light to the screen.

fn channels_of(color: u32) -> vec3f {
    return vec3f((vec3u(color) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
}

fn light_of(color: u32) -> vec3f {
    let channels = channels_of(color);
    return channels.r * RED_LIGHT + channels.g * GREEN_LIGHT + channels.b * BLUE_LIGHT;
}

// Compresses by the brightest channel alone, which keeps hues apart. Only the hottest light pales.
fn tone_map(light: vec3f) -> vec3f {
    let knee = 0.6;
    let peak = max(max(light.r, light.g), max(light.b, 1e-5));
    let squeezed = min(peak, knee) + (1.0 - knee) * (1.0 - exp(-max(peak - knee, 0.0) / (1.0 - knee)));
    let heat = max(peak - 1.6, 0.0);
    return mix(light / peak, vec3f(1.0), 0.75 * heat / (heat + 4.5)) * squeezed;
}

fn to_screen(light: vec3f) -> vec3f {
    let mapped = tone_map(max(light, vec3f(0.0)));
    return select(1.055 * pow(mapped, vec3f(1.0 / 2.4)) - 0.055, mapped * 12.92, mapped < vec3f(0.0031308));
}
