// Spreads light: halves the picture again and again, then sums the levels back up.
//
// There is no threshold and no damping of bright pixels, since thin bright lines are the whole subject.

@group(0) @binding(1) var smooth_sampler: sampler;
@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var result: texture_storage_2d<rgba16float, write>;
@group(0) @binding(4) var same_size: texture_2d<f32>;

fn tap(uv: vec2f, texels: vec2f) -> vec3f {
    let at = uv + texels / vec2f(textureDimensions(source));
    // Very many beams on one pixel overflow a half float.
    return min(textureSampleLevel(source, smooth_sampler, at, 0.0).rgb, vec3f(24.0));
}

fn four_corners(uv: vec2f, texels: f32) -> vec3f {
    return tap(uv, vec2f(texels)) + tap(uv, vec2f(-texels)) + tap(uv, vec2f(texels, -texels)) + tap(uv, vec2f(-texels, texels));
}

fn four_sides(uv: vec2f, texels: f32) -> vec3f {
    return tap(uv, vec2f(texels, 0.0)) + tap(uv, vec2f(-texels, 0.0)) + tap(uv, vec2f(0.0, texels)) + tap(uv, vec2f(0.0, -texels));
}

@compute @workgroup_size(TILE, TILE)
fn halve(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(result);
    if all(id.xy < size) {
        let uv = (vec2f(id.xy) + 0.5) / vec2f(size);
        let sum = 4.0 * (tap(uv, vec2f(0.0)) + four_corners(uv, 1.0)) + 2.0 * four_sides(uv, 2.0) + four_corners(uv, 2.0);
        textureStore(result, id.xy, vec4f(sum / 32.0, 1.0));
    }
}

// Levels count by their blur measured in cells, so that the glow keeps its look at any zoom and resolution.
fn weight(level_height: u32) -> f32 {
    let octaves = log2(view.size.y / f32(level_height) / max(view.cell, 12.0) / 0.15);
    return 0.25 * exp(-octaves * octaves / 3.6);
}

@compute @workgroup_size(TILE, TILE)
fn widen(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(result);
    if all(id.xy < size) {
        let uv = (vec2f(id.xy) + 0.5) / vec2f(size);
        // Four blended taps make the same tent as nine plain ones.
        let coarser = four_corners(uv, 0.5) / 4.0;
        textureStore(result, id.xy, vec4f(coarser + weight(size.y) * textureLoad(same_size, id.xy, 0).rgb, 1.0));
    }
}
