// The light that the earlier passes left: sharp, and bloomed.

@group(0) @binding(1) var smooth_sampler: sampler;
@group(0) @binding(2) var emission: texture_2d<f32>;
@group(0) @binding(3) var bloom: texture_2d<f32>;

fn emission_at(pixel: vec2f) -> vec3f {
    return min(textureLoad(emission, vec2i(pixel), 0).rgb, vec3f(64.0));
}

fn bloom_at(pixel: vec2f) -> vec3f {
    return view.bloom * textureSampleLevel(bloom, smooth_sampler, pixel / view.size, 0.0).rgb;
}
