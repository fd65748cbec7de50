// The look of each kind of piece, in the terms of `paint.wgsl`. Gates and the parts of machines have their own files.
//
// A piece is painted as large as it is to a ray: a plate is as long as its reach, and a disc as wide. A plate lies
// along `own.y`, across the way that it faces.

// The kinds that this pipeline paints, one bit each. A software adapter would run the code of all for every pixel.
override FAMILY: u32 = 0xffffffffu;

// Half the length of a plate, in cells.
const HALF_PLATE = 0.475;

fn own_color() -> u32 {
    return piece.look & 7u;
}

// The mix of the rays that end on the piece. Bit `n` of the glow is set if a ray of colour `n` does, so each mask picks
// the four colours that hold one channel.
fn arriving() -> u32 {
    let red = u32((piece.glow & 0xaau) != 0u);
    let green = u32((piece.glow & 0xccu) != 0u);
    let blue = u32((piece.glow & 0xf0u) != 0u);
    return red | (green << 1u) | (blue << 2u);
}

// A brass disc with twelve flames, which dims when it is off.
fn paint_sun() {
    // A sun that carries three bits shines in whatever colour it is given.
    let output = color_at(piece.glow, GLOW_OUTPUT);
    let shown = select(own_color(), output, output != 0u);
    let color = light_of(shown);
    // `folded` turns the pixel into the first of twelve sectors, so one flame serves for all.
    let q = folded(piece.own, 12.0);
    let flames = max((q.x - RADIUS - 0.02) * 0.42 + abs(q.y) * 0.9, 0.2 - q.x);
    fill(flames, BRASS * (0.25 + 0.8 * sheen()) * select(0.3, 1.0, output != 0u));
    nozzle(vec2f(1.0, 0.0), output);
    fill(disc(piece.p, 0.265), BRASS * sheen() * select(0.4, 1.0, output != 0u));
    fill(disc(piece.p, 0.225), SOOT + 0.035 * color);
    if output != 0u {
        // White is warmed to gold. The middle is far brighter than the screen can show, which feeds the bloom.
        let warm = mix(color, color * vec3f(1.0, 0.68, 0.22), f32(shown == 7u));
        shine(disc(piece.p, 0.215), warm * (1.1 + 16.0 * power(smoothstep(0.0, 0.22, 0.22 - length(piece.p)), 1.5)));
        aura(disc(piece.p, 0.2), warm * 0.5, 0.34);
    } else {
        // A sun that is off shows the sign of a power button.
        let ring = arc(piece.p.yx, 0.11, 2.45, 0.016);
        fill(min(ring, stroke(piece.p, vec2f(0.0, -0.02), vec2f(0.0, -0.14), 0.016)), STEEL);
    }
    color_mark(shown);
}

// A block of stone with a bevel, and a diamond cut in its face.
fn paint_wall() {
    let block = box(piece.p, vec2f(0.497), 0.03);
    // The bevel is lit by the way that its nearest side faces.
    let side = select(vec2f(0.0, sign(piece.p.y)), vec2f(sign(piece.p.x), 0.0), abs(piece.p.x) > abs(piece.p.y));
    let seed = f32(piece.look >> VARIANT_SHIFT);
    let grain = 0.82 + 0.24 * noise(piece.p * 3.0 + seed * 3.7) + 0.12 * noise(piece.p * 11.0 + seed);
    let stone = vec3f(0.045, 0.052, 0.088) * grain;
    fill(block, stone * (1.0 + 0.8 * dot(side, TOWARD_LAMP)));
    fill(box(piece.p, vec2f(0.425), 0.02), stone * (1.0 + 0.35 * dot(piece.p, TOWARD_LAMP)));
    fill(outline(polygon(seen_along(piece.p, heading(TAU / 8.0)), 4.0, 0.12), 0.008), stone * 0.62);
}

// A hole through the table, with stars at the bottom. It is all glazed, since light passes over it.
fn paint_pit() {
    let hole = box(piece.p, vec2f(0.44), 0.16);
    glaze(hole - 0.018, STEEL * 0.2 * (1.3 - sheen()), 1.0);
    // The bottom is shifted toward the lamp, which leaves the hole's far wall in sight.
    let inner_wall = box(piece.p - vec2f(-0.015, -0.05), vec2f(0.37, 0.35), 0.15);
    glaze(hole, vec3f(0.008, 0.009, 0.02) * smoothstep(-0.12, 0.12, inner_wall), 1.0);
    // Each of 5×5 squares has one star, and most are too faint to see.
    let square = vec2i(floor(piece.p * 5.0)) + i32(piece.look >> VARIANT_SHIFT) * vec2i(13, 7);
    let star = (fract(piece.p * 5.0) - 0.2 - 0.6 * vec2f(hash(square), hash(square + 5))) / 5.0;
    glaze(max(disc(star, 0.007), inner_wall + 0.03), vec3f(0.2, 0.24, 0.5), power(hash(square + 9), 3.0));
}

// The light in which a target shines: its own colour, or what reaches it if it takes any. White is warmed.
fn target_light() -> vec3f {
    let color = select(own_color(), arriving(), own_color() == 0u);
    return select(light_of(color), vec3f(1.0, 0.9, 0.72), color == 7u);
}

// Whether a target has what it needs, and is meant to have it in this case.
fn is_shining() -> bool {
    return (piece.glow & GLOW_LIT) != 0u && !has_flag(MUST_STAY_DARK);
}

// What glyphs and crystals share: a slowly turning crown of spokes while lit, the colour mark, and any badge.
fn target_signs() {
    if is_shining() {
        let turning = seen_along(piece.p, heading(piece.seconds * TAU / 64.0));
        let spoke = stroke(folded(turning, 16.0), vec2f(0.432, 0.0), vec2f(0.486, 0.0), 0.009);
        shine(spoke, 1.3 * target_light());
        aura(disc(piece.p, 0.3), 0.45 * target_light(), 0.3);
    }
    color_mark(own_color());
    if !is_shining() && arriving() != 0u {
        cross_badge();
    } else if has_flag(MUST_STAY_DARK) {
        moon_badge();
    }
}

// A brass medal. Unlit, it has a dashed ring in the colour that it wants. The UI paints its sign or letter.
fn paint_glyph() {
    let light = target_light();
    let wanted = select(1.0, 0.25, has_flag(MUST_STAY_DARK));
    fill(disc(piece.p, RADIUS), BRASS * sheen() * (0.4 + 0.6 * wanted));
    fill(disc(piece.p, 0.35), SOOT + 0.018 * light);
    if is_shining() {
        // The face is only just bright, so that its letter can be read. Its edge is what feeds the bloom.
        let brightness = 0.85 + 4.0 * smoothstep(0.26, 0.34, length(piece.p));
        shine(disc(piece.p, 0.335), mix(light, vec3f(1.0), 0.14) * brightness);
    } else {
        let dashes = max(outline(disc(piece.p, 0.305), 0.013), abs(folded(piece.p, 16.0).y) - 0.038);
        fill(dashes, light * 0.7 * wanted);
    }
    target_signs();
}

// A hexagonal gem: a flat crown amid six facets, each lit by the way that it slopes.
fn paint_crystal() {
    let q = folded(piece.p, 6.0);
    let gem = polygon(piece.p, 6.0, 0.345);
    let facet = heading(round(bearing(piece.p) * 6.0 / TAU) * TAU / 6.0);
    let on_crown = q.x < 0.17;
    let shading = select(0.6 + 0.42 * dot(facet, TOWARD_LAMP), 0.95 + 1.6 * dot(piece.p, TOWARD_LAMP), on_crown);
    // Lines run round the outside, round the crown, and between the facets.
    let between_facets = select(abs(abs(q.y) * 0.866 - q.x * 0.5), 1.0, on_crown);
    let edges = max(gem, min(min(abs(gem), abs(q.x - 0.17)), between_facets) - 0.009);
    // A crystal that takes any colour is ice blue.
    let stone = select(light_of(own_color()), vec3f(0.5, 0.58, 0.85), own_color() == 0u);
    let tint = stone * select(1.0, 0.3, has_flag(MUST_STAY_DARK));
    fill(gem, tint * 0.13 * shading);
    fill(edges, mix(tint, SILVER, 0.15) * 0.6);
    if is_shining() {
        shine(gem, target_light() * 1.25 * shading * shading);
        shine(edges, target_light() * 2.4);
    }
    target_signs();
}

// A cap on each end of a plate. `size` is half its thickness and half its length.
fn plate_ends(size: vec2f, corner: f32) {
    fill(box(vec2f(piece.own.x, abs(piece.own.y) - HALF_PLATE + size.y), size, corner), fitting() * 1.15);
}

// A strip of silver on both sides of a steel backing.
fn paint_mirror() {
    let glass = box(piece.own, vec2f(0.04, HALF_PLATE), 0.01);
    glaze(glass - 0.012, SOOT, 1.0);
    glaze(glass, SILVER * (0.8 + 0.25 * sin(piece.own.y * 9.0 + piece.own.x * 30.0)), 1.0);
    glaze(box(piece.own, vec2f(0.006, HALF_PLATE), 0.0), STEEL, 1.0);
    shine(glass, SILVER * 0.1);
    plate_ends(vec2f(0.072, 0.04), 0.025);
}

// A pane that is silvered in stripes, with a diamond at each end.
fn paint_splitter() {
    let pane = box(piece.own, vec2f(0.045, HALF_PLATE), 0.01);
    glaze(pane, vec3f(0.1, 0.32, 0.42), 0.5);
    glaze(outline(pane, 0.005), vec3f(0.3, 0.6, 0.7), 1.0);
    let silvering = max(pane + 0.012, abs(fract(piece.own.y / 0.17 + 0.5) - 0.5) * 0.17 - 0.042);
    glaze(silvering, SILVER, 1.0);
    shine(silvering, SILVER * 0.1);
    let tip = vec2f(piece.own.x, abs(piece.own.y) - HALF_PLATE + 0.06);
    fill((abs(tip.x) + abs(tip.y) - 0.105) * 0.707, fitting() * 1.15);
}

// A dark screen with a saw edge on both sides.
fn paint_shade() {
    let teeth = (abs(fract(piece.own.y / 0.135) - 0.5) * 2.0) * 0.05;
    let screen = max((abs(piece.own.x) - 0.05 - teeth) * 0.8, abs(piece.own.y) - HALF_PLATE);
    fill(screen, fitting() * 0.8);
    fill(screen + 0.015, vec3f(0.02, 0.012, 0.035));
    fill(box(piece.own, vec2f(0.008, HALF_PLATE - 0.02), 0.0), fitting() * 0.45);
}

// Half an oval shell, open to the front, with ripples that run outward inside it.
fn paint_portal() {
    let pair = piece.look >> VARIANT_SHIFT;
    // Successive pairs are a golden angle apart in hue, which keeps any few of them distinct.
    let hue = 0.5 + 0.48 * cos(TAU * (0.74 + f32(pair) * 0.382 - vec3f(0.0, 1.0, 2.0) / 3.0));
    let tint = hue * hue;
    let back = (length(piece.own / vec2f(0.4, HALF_PLATE)) - 1.0) * 0.42;
    let shell = max(back, piece.own.x);
    fill(shell, fitting());
    fill(max(back + 0.035, piece.own.x), SOOT + tint * 0.07);
    let ripple = power(0.5 + 0.5 * sin(back * 70.0 + piece.seconds * TAU / 2.0), 3.0);
    shine(max(back + 0.035, piece.own.x), tint * 0.16 * ripple);
    shine(box(piece.own, vec2f(0.018, HALF_PLATE - 0.05), 0.01), tint * select(1.2, 3.0, arriving() != 0u));
    if piece.own.x > 0.0 {
        aura(box(piece.own, vec2f(0.0, HALF_PLATE - 0.12), 0.0), tint * 0.35, 0.26);
    }
    plate_ends(vec2f(0.055, 0.04), 0.03);
    // The pair's mark: a ring of one to six studs, solid or hollow.
    let q = piece.own + vec2f(0.2, 0.0);
    let studs = f32(pair % 6u + 1u);
    let ring_radius = select(0.078, 0.0, studs == 1.0);
    let stud = disc(folded(q.yx, studs) - vec2f(ring_radius, 0.0), 0.062 - 0.006 * studs);
    fill(select(stud, outline(stud + 0.008, 0.009), (pair / 6u) % 2u == 1u), IVORY);
}

// A triangle of glass that points the way it faces, with a metal cap on that point.
fn paint_prism() {
    glaze(outline(disc(piece.p, RADIUS - 0.008), 0.006), fitting() * 0.5, 1.0);
    let q = folded(-piece.own, 3.0);
    let glass = polygon(-piece.own, 3.0, 0.185) - 0.015;
    // A rainbow lies across it, and lights up in the colours that reach it.
    let spectrum = 0.5 + 0.5 * cos(TAU * (piece.own.y * 1.5 + piece.own.x * 0.6 + vec3f(0.0, 0.33, 0.67)));
    glaze(glass, vec3f(0.08, 0.11, 0.2) + 0.3 * spectrum * spectrum * smoothstep(0.0, 0.2, q.x), 0.9);
    // Three ridges run from the middle to the corners.
    glaze(max(glass, abs(abs(q.y) * 0.5 - q.x * 0.866) - 0.004), SILVER * 0.5, 0.6);
    glaze(outline(glass, 0.012), SILVER, 1.0);
    shine(glass, (0.04 + 0.3 * spectrum) * light_of(arriving()));
    fill(max(glass - 0.016, 0.25 - piece.own.x), fitting() * 1.3);
}

// An octagon of stained glass in a frame, with the lamp reflected in it.
fn paint_filter() {
    let color = light_of(own_color());
    let frame = polygon(piece.p, 8.0, 0.37);
    glaze(frame, color * (0.12 + 0.2 * dot(piece.p, TOWARD_LAMP)), 0.9);
    shine(frame, color * 0.04 + 0.12 * light_of(arriving() & own_color()));
    glaze(arc(seen_along(piece.p, TOWARD_LAMP), 0.235, 0.55, 0.012), vec3f(1.0), 0.55);
    fill(outline(frame + 0.028, 0.028), fitting());
    color_mark(own_color());
}

// A crescent bowl that gathers light from the front, and a pipe that sends it out at 45°.
fn paint_bender() {
    let body = disc(piece.p, RADIUS);
    glaze(max(outline(body + 0.008, 0.006), -piece.own.x), fitting() * 0.5, 1.0);
    let bowl = max(body, -disc(piece.own - vec2f(0.17, 0.0), 0.35));
    fill(bowl, fitting() * 1.2);
    fill(bowl + 0.025, vec3f(0.015, 0.16, 0.14) * (0.3 + sheen()));
    let out = heading(TAU / 8.0);
    let arrow = seen_along(piece.own, out);
    let axis = stroke(piece.own, vec2f(-0.13, 0.0), vec2f(0.26, 0.0), 0.006);
    fill(min(axis, stroke(arrow, vec2f(0.0), vec2f(0.3, 0.0), 0.022)), IVORY * 0.8);
    nozzle(out, 0u);
    fill(disc(piece.p, 0.095), fitting());
    fill(disc(piece.p, 0.06), vec3f(0.05, 0.4, 0.36));
    shine(disc(piece.p, 0.06), 2.0 * light_of(arriving()));
}

// Whether a piece's look depends on the clock. `can_be_animated` in `render/sprite.rs` must allow for every such kind.
fn is_animated(kind: u32, glow: u32) -> bool {
    return kind == PORTAL || (glow & (GLOW_LIT | GLOW_FLICKERS)) != 0u;
}

// `FAMILY` is a constant of the pipeline, so the compiler drops the code of every kind outside it.
fn is_a(kind: u32) -> bool {
    return is_one_of(kind, FAMILY) && piece.kind == kind;
}

// Paints the footing, and then the piece on it.
fn paint_piece(to_paint: Piece) -> Paint {
    piece = to_paint;
    paint = Paint();
    if has_flag(FIXED) {
        // What fills its cell needs no plate.
        if piece.kind != WALL && piece.kind != PIT && piece.kind != CHIP {
            bolted_plate();
        }
    } else if !has_flag(BARE) {
        turntable();
    }
    if is_a(SUN) { paint_sun(); }
    if is_a(WALL) { paint_wall(); }
    if is_a(PIT) { paint_pit(); }
    if is_a(GLYPH) { paint_glyph(); }
    if is_a(CRYSTAL) { paint_crystal(); }
    if is_a(MIRROR) { paint_mirror(); }
    if is_a(SPLITTER) { paint_splitter(); }
    if is_a(PRISM) { paint_prism(); }
    if is_a(FILTER) { paint_filter(); }
    if is_a(PORTAL) { paint_portal(); }
    if is_a(BENDER) { paint_bender(); }
    if is_a(SHADE) { paint_shade(); }
    if is_a(PHOSPHOR) { paint_phosphor(); }
    if is_a(CHIP) { paint_chip(); }
    // The gates and the combiner are one family, with nothing else in it.
    if is_one_of(AND, FAMILY) { paint_gate(); }
    return paint;
}
