// The look of the parts that only machines have: the phosphor and the chip.

// Half the width of a chip's package. Its legs reach from there to the edge of the cell, where the beams end.
const PACKAGE_HALF_WIDTH = 0.39;

// A round screen in a housing like a gate's. Its port shows the colour that it will hold next, and its screen the
// colour that it holds now.
fn paint_phosphor() {
    let held = color_at(piece.glow, GLOW_OUTPUT);
    housing();
    port(vec2f(-1.0, 0.0), color_at(piece.glow, GLOW_LEFT));
    nozzle(vec2f(1.0, 0.0), held);
    fill(disc(piece.p, 0.285), fitting() * 1.25);
    fill(disc(piece.p, 0.258), SOOT);

    // The coating is a honeycomb of dots, which is two square lattices, one in the other's gaps. Where the dots would
    // be smaller than a few pixels, it is an even coat.
    let screen = disc(piece.p, 0.245);
    let period = vec2f(0.09, 0.156);
    let lattice = piece.p / period;
    let to_dot = min(length((fract(lattice) - 0.5) * period), length((fract(lattice + 0.5) - 0.5) * period));
    let dots = mix(0.55, coverage(to_dot - 0.033, piece.pixel), 1.0 - smoothstep(0.02, 0.035, piece.pixel));
    let dome = 1.0 - dot(piece.p, piece.p) / 0.085;
    fill(screen, vec3f(0.07, 0.11, 0.095) * (0.3 + 0.7 * dots) * (0.4 + 0.6 * dome) * select(1.0, 0.3, held != 0u));
    shine(screen, light_of(held) * (0.22 + 2.0 * dots * dome));
    aura(screen, 0.16 * light_of(held), 0.24);
    // The lamp is reflected in its glass.
    layer(0.4 * coverage(arc(seen_along(piece.p, TOWARD_LAMP), 0.2, 0.5, 0.011), piece.pixel), SILVER, 1.0);
    if held != 7u {
        color_mark(held);
    }
}

// A rounded box across a chip's cell, `inset` short of each end of the chip. Toward a cell of the same chip it runs on
// past the edge, so that the cells join into one body.
fn along_chip(half_width: f32, inset: f32, corner: f32) -> f32 {
    let is_joined = select(has_flag(CHIP_JOINS_PREVIOUS), has_flag(CHIP_JOINS_NEXT), piece.own.y > 0.0);
    return box(piece.own, vec2f(half_width, select(0.5 - inset, 2.0, is_joined)), corner);
}

// One pin, at the front of the cell if `side` is 1 and at its back if -1. A pin of one bit is one broad leg, and a pin
// of three bits has a thin leg for each channel.
fn chip_pin(side: f32, is_wide: bool, color: u32) {
    var q = vec2f(piece.own.x * side - 0.435, piece.own.y);
    var half_breadth = 0.115;
    var shown = color;
    if is_wide {
        let leg = clamp(round(q.y / 0.17), -1.0, 1.0);
        q.y -= 0.17 * leg;
        half_breadth = 0.06;
        shown = color & (1u << u32(leg + 1.0));
    }
    let leg = box(q, vec2f(0.062, half_breadth), 0.02);
    fill(leg, fitting_metal() * (1.0 + 2.0 * dot(q.y * right_of(piece.facing), TOWARD_LAMP)));
    // As on a gate, the contact is dark until light reaches it.
    let contact = box(q - vec2f(0.018, 0.0), vec2f(0.036, half_breadth - 0.03), 0.012);
    fill(contact, SOOT);
    shine(contact, 2.4 * light_of(shown));
}

// One cell of a chip. The cells follow each other along `own.y`. The UI letters the names on the package.
fn paint_chip() {
    // The whole cell stops light, as a wall does, and the socket under the chip shows that.
    let socket = along_chip(0.497, 0.003, 0.05);
    fill(socket, vec3f(0.008, 0.011, 0.02));
    fill(outline(socket + 0.008, 0.008), STEEL * 0.3);
    if !has_flag(CHIP_LACKS_INPUT) {
        chip_pin(-1.0, has_flag(CHIP_WIDE_INPUT), color_at(piece.glow, GLOW_LEFT));
    }
    if !has_flag(CHIP_LACKS_OUTPUT) {
        chip_pin(1.0, has_flag(CHIP_WIDE_OUTPUT), color_at(piece.glow, GLOW_OUTPUT));
    }

    // The package has a bevel, which is lit by the way that its nearest side faces on screen.
    let body = along_chip(PACKAGE_HALF_WIDTH, 0.035, 0.06);
    let is_at_an_end = along_chip(2.0, 0.035, 0.0) > abs(piece.own.x) - PACKAGE_HALF_WIDTH;
    let outward = select(piece.facing * sign(piece.own.x), right_of(piece.facing) * sign(piece.own.y), is_at_an_end);
    let ceramic = vec3f(0.026, 0.02, 0.05);
    fill(body, ceramic * (2.4 + 1.9 * dot(outward, TOWARD_LAMP)));
    fill(body + 0.026, ceramic * (1.0 + 0.5 * piece.own.x * dot(piece.facing, TOWARD_LAMP)));
    fill(outline(body + 0.03, 0.005), BRASS * 0.55);

    // A lid of dark glass runs down the middle, under the chip's name.
    let lid = along_chip(0.118, 0.085, 0.05);
    fill(lid, BRASS * 0.4);
    fill(lid + 0.009, SOOT * 1.4);
    // An arrowhead on the output side of each end says which way the light goes through.
    let end = vec2f(piece.own.x - 0.235, abs(piece.own.y) - 0.385);
    if along_chip(2.0, 0.2, 0.0) > 0.0 {
        fill(polygon(-end, 3.0, 0.022), BRASS * 0.7);
    }
    if (piece.glow & GLOW_FLICKERS) != 0u {
        flicker_badge();
    }
}
