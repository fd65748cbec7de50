// One piece, filling the viewport, for the panels. The instance number is the whole description.

struct Icon {
    @builtin(position) position: vec4f,
    @location(0) p: vec2f,
    @location(1) @interpolate(flat, either) word: u32,
}

@vertex
fn icon_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) word: u32) -> Icon {
    let corner = vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
    return Icon(vec4f(corner.x, -corner.y, 0.0, 1.0), corner * 0.52, word);
}

@fragment
fn icon_fragment(icon: Icon) -> @location(0) vec4f {
    let pixel = abs(dpdx(icon.p.x));
    let kind = kind_of(icon.word);
    let facing = heading_of(angle_of(icon.word));
    let state = select(0u, (icon.word & 7u) << GLOW_OUTPUT, kind == SUN);
    let paint = paint_piece(Subject(icon.p, seen_along(icon.p, facing), facing, pixel, 0.0, kind, icon.word & 0xffu, state));
    let color = to_screen(paint.albedo / max(paint.cover, 1e-4) * 1.15 + paint.glow);
    return vec4f(color, 1.0) * paint.cover * select(1.0, 0.3, (icon.word & FADED) != 0u);
}
