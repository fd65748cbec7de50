// The look of the gates and the combiner: the outlines of circuit diagrams, on a disc with ports.

fn is_negated() -> bool {
    return piece.kind == NOT || piece.kind == NAND || piece.kind == NOR;
}

// The signed distance to the gate's shape in a circuit diagram, which turns with the gate.
fn gate_outline() -> f32 {
    // Every shape is symmetric about its axis. That of a negated gate moves back, to make room for the ball at its tip.
    let q = vec2f(piece.own.x + select(0.0, 0.035, is_negated()), abs(piece.own.y));
    // An OR is two arcs that meet in a point, with a third bitten out of its back. Other kinds start from that.
    let shield = max(disc(q - vec2f(-0.17, -0.215), 0.47), -disc(q - vec2f(-0.55, 0.0), 0.4));
    var body = max(shield, -0.25 - q.x);
    switch piece.kind {
        // A ball with a pipe to each port.
        case COMBINER: {
            body = min(disc(q, 0.2), stroke(q, vec2f(0.0), vec2f(0.0, 0.24), 0.075));
        }
        // A box with a round front.
        case AND, NAND: {
            body = min(box(q - vec2f(-0.1, 0.0), vec2f(0.11, 0.215), 0.01), max(disc(q, 0.215), -q.x - 0.1));
        }
        // A second arc behind the first.
        case XOR: {
            body = min(body, arc(q - vec2f(-0.625, 0.0), 0.4, 0.55, 0.014));
        }
        // A triangle.
        case NOT: {
            body = polygon(-(q - vec2f(-0.045, 0.0)), 3.0, 0.135) - 0.01;
        }
        default: {}
    }
    return select(body, min(body, disc(piece.own - vec2f(0.235, 0.0), 0.062)), is_negated());
}

// The sign of logic for the gate. It stays upright however the gate turns.
fn gate_symbol() -> f32 {
    var q = piece.p + select(0.0, 0.05, is_negated()) * piece.facing;
    let width = 0.017;
    // A bar above the sign negates it. A distance of 1 is a shape too far away to show.
    var bar = 1.0;
    if piece.kind == NAND || piece.kind == NOR {
        q.y -= 0.025;
        bar = stroke(q, vec2f(-0.07, -0.115), vec2f(0.07, -0.115), width * 0.85);
    }
    let mirrored = vec2f(abs(q.x), q.y);
    // The signs are ∧, ∨, ⊕ and ¬, and for the combiner two rings that overlap.
    switch piece.kind {
        case AND, NAND: { return min(bar, stroke(mirrored, vec2f(0.0, -0.065), vec2f(0.066, 0.062), width)); }
        case OR, NOR: { return min(bar, stroke(mirrored, vec2f(0.0, 0.065), vec2f(0.066, -0.062), width)); }
        case XOR: {
            let plus = max(min(mirrored.x, abs(q.y)) - width * 0.7, disc(q, 0.085));
            return min(outline(disc(q, 0.085), width * 0.75), plus);
        }
        case NOT: {
            let top = stroke(q, vec2f(-0.06, -0.02), vec2f(0.045, -0.02), width);
            return min(top, stroke(q, vec2f(0.045, -0.02), vec2f(0.045, 0.035), width));
        }
        default: {
            return outline(disc(mirrored - vec2f(0.045, 0.0), 0.075), width * 0.7);
        }
    }
}

fn paint_gate() {
    let output = color_at(piece.glow, GLOW_OUTPUT);
    let flickers = (piece.glow & GLOW_FLICKERS) != 0u;
    // A gate that never settles pulses once a second.
    let is_on = select(f32(output != 0u), 0.5 + 0.5 * sin(piece.seconds * TAU), flickers);
    // A gate has a colour of its own. A combiner takes that of its output, and is white without one.
    let tint = light_of(select(own_color(), select(output, 7u, output == 0u), piece.kind == COMBINER));
    housing();
    if piece.kind == NOT {
        port(vec2f(-1.0, 0.0), color_at(piece.glow, GLOW_LEFT));
    } else {
        port(vec2f(0.0, -1.0), color_at(piece.glow, GLOW_LEFT));
        port(vec2f(0.0, 1.0), color_at(piece.glow, GLOW_RIGHT));
    }
    // A wire leads from the middle to the nozzle.
    fill(stroke(piece.own, vec2f(0.0), vec2f(0.33, 0.0), 0.016), fitting());
    nozzle(vec2f(1.0, 0.0), output);
    // The outline is drawn in the tint, and lights up while the gate emits.
    let body = gate_outline();
    fill(body, mix(tint, IVORY, 0.3) * 0.75);
    fill(body + 0.028, vec3f(0.018, 0.024, 0.055) + 0.02 * tint);
    shine(body, tint * 0.12 * is_on);
    shine(outline(body + 0.014, 0.014), tint * 1.1 * is_on);
    fill(gate_symbol(), IVORY * 1.15);
    if piece.kind != COMBINER && own_color() != 7u {
        color_mark(own_color());
    }
    if flickers {
        let dashed_ring = max(outline(disc(piece.p, 0.46), 0.012), abs(folded(piece.p, 12.0).y) - 0.06);
        shine(dashed_ring, vec3f(1.0, 0.6, 0.05) * (0.6 + is_on));
        flicker_badge();
    }
}
