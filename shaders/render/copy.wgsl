// Passes that put one finished picture on the target.

@group(0) @binding(2) var picture: texture_2d<f32>;

// Stretches a scene that was drawn small over the whole target.
@fragment
fn stretch_fragment(point: ScreenPoint) -> @location(0) vec4f {
    return sampled(picture, point.fraction);
}

// Covers a patch of the UI that holds anything. `edges` are its left, top, right and bottom, as fractions of the target.
@vertex
fn ui_vertex(@builtin(vertex_index) vertex: u32, @location(0) edges: vec4f) -> @builtin(position) vec4f {
    let fraction = select(edges.xy, edges.zw, corner_of(vertex) > vec2f(0.5));
    return fraction_to_clip(fraction);
}

@fragment
fn ui_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(picture, vec2i(position.xy), 0);
}

// Lays the bare sky over the finished frame: one screen fades into it, and the next out of it.
@fragment
fn veil_fragment(point: ScreenPoint) -> @location(0) vec4f {
    return sampled(picture, point.fraction) * view.veil;
}
