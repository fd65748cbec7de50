// egui's triangles. Colours are premultiplied and stay in gamma, as egui expects.

@group(0) @binding(2) var fonts: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) fraction: vec2f,
    @location(1) color: vec4f,
}

// The host has turned points into fractions of the target.
@vertex
fn ui_vertex(@location(0) place: vec2f, @location(1) in_fonts: vec2f, @location(2) color: vec4f) -> Corner {
    return Corner(vec4f((place * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0), in_fonts, color);
}

@fragment
fn plain_fragment(corner: Corner) -> @location(0) vec4f {
    return corner.color;
}

@fragment
fn text_fragment(corner: Corner) -> @location(0) vec4f {
    return corner.color * sampled(fonts, corner.fraction);
}
