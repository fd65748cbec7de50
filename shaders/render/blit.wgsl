// Copies the backdrop to the target.

@group(0) @binding(0) var backdrop: texture_2d<f32>;

@vertex
fn blit_vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn blit_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(backdrop, vec2i(position.xy), 0);
}
