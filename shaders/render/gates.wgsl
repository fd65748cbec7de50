// The look of the gates and the combiner: the outlines of circuit diagrams, on a disc with ports.

fn is_negated() -> bool {
    return it.kind == NOT || it.kind == NAND || it.kind == NOR;
}

fn gate_outline() -> f32 {
    let q = vec2f(it.own.x + select(0.0, 0.035, is_negated()), abs(it.own.y));
    let shield = max(disc(q - vec2f(-0.17, -0.215), 0.47), -disc(q - vec2f(-0.55, 0.0), 0.4));
    var body = max(shield, -0.25 - q.x);
    switch it.kind {
        case COMBINER: {
            body = min(disc(q, 0.2), stroke(q, vec2f(0.0), vec2f(0.0, 0.24), 0.075));
        }
        case AND, NAND: {
            body = min(box(q - vec2f(-0.1, 0.0), vec2f(0.11, 0.215), 0.01), max(disc(q, 0.215), -q.x - 0.1));
        }
        case XOR: {
            body = min(body, arc(q - vec2f(-0.625, 0.0), 0.4, 0.55, 0.014));
        }
        case NOT: {
            body = polygon(-(q - vec2f(-0.045, 0.0)), 3.0, 0.135) - 0.01;
        }
        default: {}
    }
    return select(body, min(body, disc(it.own - vec2f(0.235, 0.0), 0.062)), is_negated());
}

// The sign of logic for the gate. It stays upright however the gate turns.
fn gate_symbol() -> f32 {
    var q = it.p + select(0.0, 0.05, is_negated()) * it.facing;
    let width = 0.017;
    var bar = 1.0;
    if it.kind == NAND || it.kind == NOR {
        q.y -= 0.025;
        bar = stroke(q, vec2f(-0.07, -0.115), vec2f(0.07, -0.115), width * 0.85);
    }
    let m = vec2f(abs(q.x), q.y);
    switch it.kind {
        case AND, NAND: { return min(bar, stroke(m, vec2f(0.0, -0.065), vec2f(0.066, 0.062), width)); }
        case OR, NOR: { return min(bar, stroke(m, vec2f(0.0, 0.065), vec2f(0.066, -0.062), width)); }
        case XOR: {
            return min(outline(disc(q, 0.085), width * 0.75), max(min(m.x, abs(q.y)) - width * 0.7, disc(q, 0.085)));
        }
        case NOT: {
            let top = stroke(q, vec2f(-0.06, -0.02), vec2f(0.045, -0.02), width);
            return min(top, stroke(q, vec2f(0.045, -0.02), vec2f(0.045, 0.035), width));
        }
        default: {
            return outline(disc(m - vec2f(0.045, 0.0), 0.075), width * 0.7);
        }
    }
}

// A port spans the quarter of the rim that it takes light from. It is hollow until it is fed.
fn port(axis: vec2f, color: u32) {
    let socket = arc(seen_along(it.own, axis), RADIUS - 0.035, 0.66, 0.04);
    fill(socket, fitting());
    fill(socket + 0.014, SOOT);
    shine(socket + 0.014, 2.0 * light_of(color));
}

fn paint_gate() {
    let output = color_at(it.state, GLOW_OUTPUT);
    let flickers = (it.state & GLOW_FLICKERS) != 0u;
    let is_on = select(f32(output != 0u), 0.5 + 0.5 * sin(it.seconds * TAU), flickers);
    let tint = light_of(select(own_color(), select(output, 7u, output == 0u), it.kind == COMBINER));
    fill(disc(it.p, RADIUS), fitting() * 0.3);
    fill(disc(it.p, RADIUS - 0.014), SOOT * 1.6);
    if it.kind == NOT {
        port(vec2f(-1.0, 0.0), color_at(it.state, GLOW_LEFT));
    } else {
        port(vec2f(0.0, -1.0), color_at(it.state, GLOW_LEFT));
        port(vec2f(0.0, 1.0), color_at(it.state, GLOW_RIGHT));
    }
    fill(stroke(it.own, vec2f(0.0), vec2f(0.33, 0.0), 0.016), fitting());
    nozzle(vec2f(1.0, 0.0), output);
    let body = gate_outline();
    fill(body, mix(tint, IVORY, 0.3) * 0.75);
    fill(body + 0.028, vec3f(0.018, 0.024, 0.055) + 0.02 * tint);
    shine(body, tint * 0.12 * is_on);
    shine(outline(body + 0.014, 0.014), tint * 1.1 * is_on);
    fill(gate_symbol(), IVORY * 1.15);
    if it.kind != COMBINER && own_color() != 7u {
        color_mark(own_color());
    }
    if flickers {
        shine(max(outline(disc(it.p, 0.46), 0.012), abs(folded(it.p, 12.0).y) - 0.06), vec3f(1.0, 0.6, 0.05) * (0.6 + is_on));
        flicker_badge();
    }
}
