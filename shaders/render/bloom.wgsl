// The bloom spreads the emission into a soft glow, through a chain of ever smaller textures, called mips.
//
// Going down, each mip is a blurred and smaller copy of the one before. Going up, each adds its own share to the
// blurred sum of all the smaller ones. A wide blur so costs little more than a narrow one.
//
// There is no threshold and no damping of bright pixels, since thin bright lines are the whole subject.

// Going down, this is the next larger mip. Going up, it is the sum of all the smaller ones.
@group(0) @binding(2) var source: texture_2d<f32>;
// Going up, this is the mip that was left at this size on the way down.
@group(0) @binding(3) var same_size: texture_2d<f32>;

struct MipPoint {
    @builtin(position) position: vec4f,
    @location(0) fraction: vec2f,
    // xy: how far the taps lie from the middle, as a fraction of the picture. z: this mip's weight in the sum.
    @location(1) @interpolate(flat, either) spread: vec3f,
}

// The mean of four taps on the diagonals. Each is a bilinear read, which itself blends four texels.
fn mean_of_corners(point: MipPoint) -> vec3f {
    let across = point.spread.xy;
    let down = across * vec2f(-1.0, 1.0);
    let sum = sampled(source, point.fraction + across) + sampled(source, point.fraction - across)
        + sampled(source, point.fraction + down) + sampled(source, point.fraction - down);
    return 0.25 * sum.rgb;
}

@vertex
fn downsample_vertex(@builtin(vertex_index) vertex: u32) -> MipPoint {
    let one_texel = 1.0 / vec2f(textureDimensions(source));
    return MipPoint(full_screen_corner(vertex), full_screen_fraction(vertex), vec3f(one_texel, 0.0));
}

@fragment
fn downsample_fragment(point: MipPoint) -> @location(0) vec4f {
    // Very many beams on one pixel overflow a half float.
    return vec4f(min(mean_of_corners(point), vec3f(24.0)), 1.0);
}

// The weight of a mip whose texels are so many pixels wide. It is a bell curve that peaks where a texel is 0.175 of a
// cell, so that the bloom keeps its look at any zoom and resolution.
fn weight(texel: f32) -> f32 {
    let octaves = log2(texel / max(view.cell, 12.0) / 0.175);
    return 0.25 * exp(-octaves * octaves / 3.6);
}

// The instance number says how many finer mips are left out. This one takes their weights too, so no light is lost.
@vertex
fn upsample_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) finer_mips: u32) -> MipPoint {
    let texel = view.size.y / f32(textureDimensions(same_size).y);
    var share = 0.0;
    for (var finer = 0u; finer <= finer_mips; finer++) {
        share += weight(texel / f32(1u << finer));
    }
    let half_texel = 0.5 / vec2f(textureDimensions(source));
    return MipPoint(full_screen_corner(vertex), full_screen_fraction(vertex), vec3f(half_texel, share * view.bloom));
}

@fragment
fn upsample_fragment(point: MipPoint) -> @location(0) vec4f {
    let own = textureLoad(same_size, vec2i(point.position.xy), 0).rgb;
    return vec4f(mean_of_corners(point) + point.spread.z * own, 1.0);
}
