// Paints one piece over the whole viewport, for the panels. There is no table under it, and no bloom.
//
// No buffer is bound. The instance number is the whole description: a pose, with the look where the cell would be.

struct Icon {
    @builtin(position) position: vec4f,
    // In cells from the piece's centre.
    @location(0) p: vec2f,
    @location(1) @interpolate(flat, either) word: u32,
}

@vertex
fn icon_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) word: u32) -> Icon {
    // It shows a little more than the cell, so that a piece that fills its cell keeps its smooth edge.
    let corner = vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
    return Icon(vec4f(corner.x, -corner.y, 0.0, 1.0), corner * 0.52, word);
}

@fragment
fn icon_fragment(icon: Icon) -> @location(0) vec4f {
    let pixel = abs(dpdx(icon.p.x));
    let kind = kind_of(icon.word);
    let facing = heading_of(angle_of(icon.word));
    // No tracer has seen an icon. A sun shines in its own colour, and anything else is unlit.
    let glow = select(0u, (icon.word & 7u) << GLOW_OUTPUT, kind == SUN);
    let own = seen_along(icon.p, facing);
    let painted = paint_piece(Piece(icon.p, own, facing, pixel, 0.0, kind, icon.word & 0xffu, glow));
    // The result is premultiplied, as egui's own colours are.
    let color = to_screen(painted.albedo / max(painted.cover, 1e-4) * 1.15 + painted.emission);
    return vec4f(color, 1.0) * painted.cover * select(1.0, 0.3, (icon.word & FADED) != 0u);
}
