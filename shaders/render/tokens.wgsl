// The pieces of a board that is zoomed far out, as tokens: flat shapes with no footing, fittings or signs.
//
// At a few pixels a cell the full pictures blur into one grey. What matters at that size is where the parts are and
// which of them are on. So sources and targets are solid and lit by their state, and what only steers light is faint.

// A solid shape that shines in `color`, or has the colour `unlit` if that is dark.
fn lamp_token(shape: f32, color: u32, unlit: vec3f) {
    fill(shape, select(unlit, SOOT, color != 0u));
    shine(shape, 0.9 * light_of(color));
}

fn paint_token(to_paint: Piece) -> Paint {
    piece = to_paint;
    paint = Paint();
    let output = color_at(piece.glow, GLOW_OUTPUT);
    if piece.kind == WALL {
        fill(box(piece.p, vec2f(0.6), 0.0), vec3f(0.05, 0.058, 0.1));
    } else if piece.kind == PIT {
        glaze(box(piece.p, vec2f(0.6), 0.0), vec3f(0.0), 1.0);
    } else if piece.kind == SUN {
        lamp_token(disc(piece.p, 0.5), output, BRASS * 0.4);
    } else if is_one_of(piece.kind, TARGETS) {
        // A diamond, in the colour that it wants while it is dark.
        let wanted = light_of(select(own_color(), 7u, own_color() == 0u));
        let diamond = (abs(piece.p.x) + abs(piece.p.y) - 0.62) * 0.707;
        lamp_token(diamond, select(0u, arriving(), is_shining()), 0.2 * wanted);
    } else if piece.kind == CHIP {
        fill(along_chip(0.6, 0.06, 0.1), BRASS * 0.5);
        fill(along_chip(0.5 - piece.pixel, 0.06 + piece.pixel, 0.1), vec3f(0.07, 0.05, 0.15));
    } else if is_one_of(piece.kind, SOURCES) {
        // Gates are square and phosphors round. A gate that never settles has the colour of its badge.
        let shape = box(piece.p, vec2f(0.42), select(0.1, 0.42, piece.kind == PHOSPHOR));
        lamp_token(shape, output, select(STEEL * 0.8, vec3f(0.1, 0.2, 0.15), piece.kind == PHOSPHOR));
        if (piece.glow & GLOW_FLICKERS) != 0u {
            fill(shape, SOOT);
            shine(shape, vec3f(1.6, 0.8, 0.05));
        }
    } else if is_one_of(piece.kind, PLATES) {
        let tint = select(fitting_metal() * 0.8, vec3f(0.13, 0.07, 0.26), piece.kind == PORTAL);
        glaze(box(piece.own, vec2f(max(0.07, 0.5 * piece.pixel), HALF_PLATE), 0.0), tint, 1.0);
    } else {
        // A filter has its colour. A prism and a bender have none.
        let tint = select(0.35 * light_of(own_color()), fitting_metal() * 0.6, own_color() == 0u);
        glaze(disc(piece.p, 0.36), tint, 1.0);
    }
    return paint;
}
