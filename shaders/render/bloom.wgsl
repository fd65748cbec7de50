// Spreads light: shrinks the picture again and again, then sums the levels back up.
//
// There is no threshold and no damping of bright pixels, since thin bright lines are the whole subject.

@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var same_size: texture_2d<f32>;

struct Level {
    @builtin(position) position: vec4f,
    @location(0) fraction: vec2f,
    // How far the taps lie from the middle, as a fraction of the picture, and the level's weight.
    @location(1) @interpolate(flat, either) spread: vec3f,
}

// Each tap blends four texels.
fn mean_of_corners(level: Level) -> vec3f {
    let across = level.spread.xy;
    let down = across * vec2f(-1.0, 1.0);
    let sum = sampled(source, level.fraction + across) + sampled(source, level.fraction - across)
        + sampled(source, level.fraction + down) + sampled(source, level.fraction - down);
    return 0.25 * sum.rgb;
}

@vertex
fn shrink_vertex(@builtin(vertex_index) vertex: u32) -> Level {
    return Level(covering(vertex), fraction_at(vertex), vec3f(1.0 / vec2f(textureDimensions(source)), 0.0));
}

@fragment
fn shrink_fragment(level: Level) -> @location(0) vec4f {
    // Very many beams on one pixel overflow a half float.
    return vec4f(min(mean_of_corners(level), vec3f(24.0)), 1.0);
}

// Levels count by their blur measured in cells, so that the glow keeps its look at any zoom and resolution.
fn weight(texel: f32) -> f32 {
    let octaves = log2(texel / max(view.cell, 12.0) / 0.175);
    return 0.25 * exp(-octaves * octaves / 3.6);
}

// The last level stands in for the finer ones that are left out, whose number is the instance.
@vertex
fn widen_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) finer_levels: u32) -> Level {
    let texel = view.size.y / f32(textureDimensions(same_size).y);
    var share = 0.0;
    for (var finer = 0u; finer <= finer_levels; finer++) {
        share += weight(texel / f32(1u << finer));
    }
    return Level(covering(vertex), fraction_at(vertex), vec3f(0.5 / vec2f(textureDimensions(source)), share * view.bloom));
}

@fragment
fn widen_fragment(level: Level) -> @location(0) vec4f {
    return vec4f(mean_of_corners(level) + level.spread.z * textureLoad(same_size, vec2i(level.position.xy), 0).rgb, 1.0);
}
