// Everything under the pieces, finished for the screen: sky, table, beams and bloom.
//
// It is a compute pass because some GPUs shade a full screen far more slowly in a fragment shader.

@group(0) @binding(4) var backdrop: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(TILE, TILE)
fn compose(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(backdrop)) {
        return;
    }
    let at = vec2f(id.xy) + 0.5;
    let p = to_board(at);
    let pixel = 1.0 / view.cell;
    let edge = select(1e6, table_edge(p), view.has_table > 0.5);
    let on_table = coverage(edge, pixel);
    let spread = bloom_at(at);
    var light = vec3f(0.0);
    if on_table < 1.0 {
        light = sky(at) * (1.0 - on_table) * (1.0 - 0.45 * exp(-max(edge, 0.0) * view.cell / view.size.y * 55.0));
    }
    if on_table > 0.0 {
        light += table_albedo(p, pixel) * (ambient() + 3.0 * SPILL * spread) * on_table;
    }
    if abs(edge) < 4.0 * view.glory {
        light += table_glory(p, pixel);
    }
    light += emission_at(at) + HAZE * spread;
    let dither = (hash(vec2i(id.xy)) - 0.5) / 255.0;
    textureStore(backdrop, id.xy, vec4f(to_screen(light) + dither, 1.0));
}
