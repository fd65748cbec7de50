// The look of each kind of piece. A plate is as long as its reach, and a disc as wide.

// The kinds that this pipeline paints, one bit each. A software adapter would run the code of all for every pixel.
override FAMILY: u32 = 0xffffffffu;

const HALF_PLATE = 0.475;

fn own_color() -> u32 {
    return it.look & 7u;
}

// The union of the rays that end on the piece: each mask picks the colours that hold one channel.
fn arriving() -> u32 {
    return u32((it.state & 0xaau) != 0u) | (u32((it.state & 0xccu) != 0u) << 1u) | (u32((it.state & 0xf0u) != 0u) << 2u);
}

fn paint_sun() {
    let color = light_of(own_color());
    let output = color_at(it.state, GLOW_OUTPUT);
    let q = folded(it.own, 12.0);
    let flames = max((q.x - RADIUS - 0.02) * 0.42 + abs(q.y) * 0.9, 0.2 - q.x);
    fill(flames, BRASS * (0.25 + 0.8 * sheen()) * select(0.3, 1.0, output != 0u));
    nozzle(vec2f(1.0, 0.0), output);
    fill(disc(it.p, 0.265), BRASS * sheen() * select(0.4, 1.0, output != 0u));
    fill(disc(it.p, 0.225), SOOT + 0.035 * color);
    if output != 0u {
        let warm = mix(color, color * vec3f(1.0, 0.68, 0.22), f32(own_color() == 7u));
        shine(disc(it.p, 0.215), warm * (1.1 + 16.0 * power(smoothstep(0.0, 0.22, 0.22 - length(it.p)), 1.5)));
        aura(disc(it.p, 0.2), warm * 0.5, 0.34);
    } else {
        fill(min(arc(vec2f(it.p.y, it.p.x), 0.11, 2.45, 0.016), stroke(it.p, vec2f(0.0, -0.02), vec2f(0.0, -0.14), 0.016)), STEEL);
    }
    color_mark(own_color());
}

fn paint_wall() {
    let block = box(it.p, vec2f(0.497), 0.03);
    let side = select(vec2f(0.0, sign(it.p.y)), vec2f(sign(it.p.x), 0.0), abs(it.p.x) > abs(it.p.y));
    let seed = f32(it.look >> SEED_SHIFT);
    let grain = 0.82 + 0.24 * noise(it.p * 3.0 + seed * 3.7) + 0.12 * noise(it.p * 11.0 + seed);
    let stone = vec3f(0.045, 0.052, 0.088) * grain;
    fill(block, stone * (1.0 + 0.8 * dot(side, TOWARD_LAMP)));
    fill(box(it.p, vec2f(0.425), 0.02), stone * (1.0 + 0.35 * dot(it.p, TOWARD_LAMP)));
    fill(outline(polygon(seen_along(it.p, heading(TAU / 8.0)), 4.0, 0.12), 0.008), stone * 0.62);
}

fn paint_pit() {
    let hole = box(it.p, vec2f(0.44), 0.16);
    glaze(hole - 0.018, STEEL * 0.2 * (1.3 - sheen()), 1.0);
    let inner_wall = box(it.p - vec2f(-0.015, -0.05), vec2f(0.37, 0.35), 0.15);
    glaze(hole, vec3f(0.008, 0.009, 0.02) * smoothstep(-0.12, 0.12, inner_wall), 1.0);
    let square = vec2i(floor(it.p * 5.0)) + i32(it.look >> SEED_SHIFT) * vec2i(13, 7);
    let star = (fract(it.p * 5.0) - 0.2 - 0.6 * vec2f(hash(square), hash(square + 5))) / 5.0;
    glaze(max(disc(star, 0.007), inner_wall + 0.03), vec3f(0.2, 0.24, 0.5), power(hash(square + 9), 3.0));
}

fn target_light() -> vec3f {
    let color = select(own_color(), arriving(), own_color() == 0u);
    return select(light_of(color), vec3f(1.0, 0.9, 0.72), color == 7u);
}

fn is_shining() -> bool {
    return (it.state & GLOW_LIT) != 0u && !has_flag(MUST_STAY_DARK);
}

fn target_signs() {
    if is_shining() {
        let spoke = stroke(folded(seen_along(it.p, heading(it.seconds * TAU / 64.0)), 16.0), vec2f(0.432, 0.0), vec2f(0.486, 0.0), 0.009);
        shine(spoke, 1.3 * target_light());
        aura(disc(it.p, 0.3), 0.45 * target_light(), 0.3);
    }
    color_mark(own_color());
    if !is_shining() && arriving() != 0u {
        cross_badge();
    } else if has_flag(MUST_STAY_DARK) {
        moon_badge();
    }
}

// The sign or letter on it is text, which the UI paints.
fn paint_glyph() {
    let light = target_light();
    let wanted = select(1.0, 0.25, has_flag(MUST_STAY_DARK));
    fill(disc(it.p, RADIUS), BRASS * sheen() * (0.4 + 0.6 * wanted));
    fill(disc(it.p, 0.35), SOOT + 0.018 * light);
    if is_shining() {
        shine(disc(it.p, 0.335), mix(light, vec3f(1.0), 0.14) * (0.85 + 4.0 * smoothstep(0.26, 0.34, length(it.p))));
    } else {
        let dashes = max(outline(disc(it.p, 0.305), 0.013), abs(folded(it.p, 16.0).y) - 0.038);
        fill(dashes, light * 0.7 * wanted);
    }
    target_signs();
}

fn paint_crystal() {
    let q = folded(it.p, 6.0);
    let gem = polygon(it.p, 6.0, 0.345);
    let facet = heading(round(bearing(it.p) * 6.0 / TAU) * TAU / 6.0);
    let on_crown = q.x < 0.17;
    let shading = select(0.6 + 0.42 * dot(facet, TOWARD_LAMP), 0.95 + 1.6 * dot(it.p, TOWARD_LAMP), on_crown);
    let edges = max(gem, min(min(abs(gem), abs(q.x - 0.17)), select(abs(abs(q.y) * 0.866 - q.x * 0.5), 1.0, on_crown)) - 0.009);
    let tint = select(light_of(own_color()), vec3f(0.5, 0.58, 0.85), own_color() == 0u) * select(1.0, 0.3, has_flag(MUST_STAY_DARK));
    fill(gem, tint * 0.13 * shading);
    fill(edges, mix(tint, SILVER, 0.15) * 0.6);
    if is_shining() {
        shine(gem, target_light() * 1.25 * shading * shading);
        shine(edges, target_light() * 2.4);
    }
    target_signs();
}

fn plate_ends(size: vec2f, corner: f32) {
    fill(box(vec2f(it.own.x, abs(it.own.y) - HALF_PLATE + size.y), size, corner), fitting() * 1.15);
}

fn paint_mirror() {
    let glass = box(it.own, vec2f(0.04, HALF_PLATE), 0.01);
    glaze(glass - 0.012, SOOT, 1.0);
    glaze(glass, SILVER * (0.8 + 0.25 * sin(it.own.y * 9.0 + it.own.x * 30.0)), 1.0);
    glaze(box(it.own, vec2f(0.006, HALF_PLATE), 0.0), STEEL, 1.0);
    shine(glass, SILVER * 0.1);
    plate_ends(vec2f(0.072, 0.04), 0.025);
}

fn paint_splitter() {
    let pane = box(it.own, vec2f(0.045, HALF_PLATE), 0.01);
    glaze(pane, vec3f(0.1, 0.32, 0.42), 0.5);
    glaze(outline(pane, 0.005), vec3f(0.3, 0.6, 0.7), 1.0);
    let silvering = max(pane + 0.012, abs(fract(it.own.y / 0.17 + 0.5) - 0.5) * 0.17 - 0.042);
    glaze(silvering, SILVER, 1.0);
    shine(silvering, SILVER * 0.1);
    let tip = vec2f(it.own.x, abs(it.own.y) - HALF_PLATE + 0.06);
    fill((abs(tip.x) + abs(tip.y) - 0.105) * 0.707, fitting() * 1.15);
}

fn paint_shade() {
    let teeth = (abs(fract(it.own.y / 0.135) - 0.5) * 2.0) * 0.05;
    let screen = max((abs(it.own.x) - 0.05 - teeth) * 0.8, abs(it.own.y) - HALF_PLATE);
    fill(screen, fitting() * 0.8);
    fill(screen + 0.015, vec3f(0.02, 0.012, 0.035));
    fill(box(it.own, vec2f(0.008, HALF_PLATE - 0.02), 0.0), fitting() * 0.45);
}

fn paint_portal() {
    let pair = it.look >> SEED_SHIFT;
    let hue = 0.5 + 0.48 * cos(TAU * (0.74 + f32(pair) * 0.382 - vec3f(0.0, 1.0, 2.0) / 3.0));
    let tint = hue * hue;
    let back = (length(it.own / vec2f(0.4, HALF_PLATE)) - 1.0) * 0.42;
    let shell = max(back, it.own.x);
    fill(shell, fitting());
    fill(max(back + 0.035, it.own.x), SOOT + tint * 0.07);
    let ripple = power(0.5 + 0.5 * sin(back * 70.0 + it.seconds * TAU / 2.0), 3.0);
    shine(max(back + 0.035, it.own.x), tint * 0.16 * ripple);
    shine(box(it.own, vec2f(0.018, HALF_PLATE - 0.05), 0.01), tint * select(1.2, 3.0, arriving() != 0u));
    if it.own.x > 0.0 {
        aura(box(it.own, vec2f(0.0, HALF_PLATE - 0.12), 0.0), tint * 0.35, 0.26);
    }
    plate_ends(vec2f(0.055, 0.04), 0.03);
    // The pair's mark: a ring of one to six studs, solid or hollow.
    let q = it.own + vec2f(0.2, 0.0);
    let studs = f32(pair % 6u + 1u);
    let stud = disc(folded(vec2f(q.y, q.x), studs) - vec2f(select(0.078, 0.0, studs == 1.0), 0.0), 0.062 - 0.006 * studs);
    fill(select(stud, outline(stud + 0.008, 0.009), (pair / 6u) % 2u == 1u), IVORY);
}

fn paint_prism() {
    glaze(outline(disc(it.p, RADIUS - 0.008), 0.006), fitting() * 0.5, 1.0);
    let q = folded(-it.own, 3.0);
    let glass = polygon(-it.own, 3.0, 0.185) - 0.015;
    let spectrum = 0.5 + 0.5 * cos(TAU * (it.own.y * 1.5 + it.own.x * 0.6 + vec3f(0.0, 0.33, 0.67)));
    glaze(glass, vec3f(0.08, 0.11, 0.2) + 0.3 * spectrum * spectrum * smoothstep(0.0, 0.2, q.x), 0.9);
    glaze(max(glass, abs(abs(q.y) * 0.5 - q.x * 0.866) - 0.004), SILVER * 0.5, 0.6);
    glaze(outline(glass, 0.012), SILVER, 1.0);
    shine(glass, (0.04 + 0.3 * spectrum) * light_of(arriving()));
    fill(max(glass - 0.016, 0.25 - it.own.x), fitting() * 1.3);
}

fn paint_filter() {
    let color = light_of(own_color());
    let frame = polygon(it.p, 8.0, 0.37);
    glaze(frame, color * (0.12 + 0.2 * dot(it.p, TOWARD_LAMP)), 0.9);
    shine(frame, color * 0.04 + 0.12 * light_of(arriving() & own_color()));
    glaze(arc(seen_along(it.p, TOWARD_LAMP), 0.235, 0.55, 0.012), vec3f(1.0), 0.55);
    fill(outline(frame + 0.028, 0.028), fitting());
    color_mark(own_color());
}

fn paint_bender() {
    let body = disc(it.p, RADIUS);
    glaze(max(outline(body + 0.008, 0.006), -it.own.x), fitting() * 0.5, 1.0);
    let bowl = max(body, -disc(it.own - vec2f(0.17, 0.0), 0.35));
    fill(bowl, fitting() * 1.2);
    fill(bowl + 0.025, vec3f(0.015, 0.16, 0.14) * (0.3 + sheen()));
    let out = heading(TAU / 8.0);
    let arrow = seen_along(it.own, out);
    let guide = min(stroke(it.own, vec2f(-0.13, 0.0), vec2f(0.26, 0.0), 0.006), stroke(arrow, vec2f(0.0), vec2f(0.3, 0.0), 0.022));
    fill(guide, IVORY * 0.8);
    nozzle(out, 0u);
    fill(disc(it.p, 0.095), fitting());
    fill(disc(it.p, 0.06), vec3f(0.05, 0.4, 0.36));
    shine(disc(it.p, 0.06), 2.0 * light_of(arriving()));
}

// Whether its look depends on the clock.
fn is_in_motion(kind: u32, state: u32) -> bool {
    return kind == PORTAL || (state & (GLOW_LIT | GLOW_FLICKERS)) != 0u;
}

fn is_a(kind: u32) -> bool {
    return is_one_of(kind, FAMILY) && it.kind == kind;
}

fn paint_piece(subject: Subject) -> Ink {
    it = subject;
    ink = Ink();
    if has_flag(FIXED) {
        if it.kind != WALL && it.kind != PIT {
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
    if is_one_of(AND, FAMILY) { paint_gate(); }
    return ink;
}
