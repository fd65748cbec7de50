// The bare sky over the finished frame: one screen fades into it, and the next out of it.

@vertex
fn veil_vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(corner_of(vertex) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn veil_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(to_screen(sky(position.xy)), 1.0) * view.veil;
}
