// The observatory table: slate in a brass rim.
//
// `p` is in cells from the board's top left corner on screen, and `pixel` is the width of a pixel in cells.

const RIM_BRASS = vec3f(0.42, 0.26, 0.085);

// The signed distance to the outer edge of the rim.
fn table_edge(p: vec2f) -> f32 {
    return box(p - 0.5 * view.board, 0.5 * view.board + RIM, RIM_CORNER);
}

// The distance along each axis to the nearest whole multiple of `spacing`.
fn to_multiple(p: vec2f, spacing: f32) -> vec2f {
    return abs(p - round(p / spacing) * spacing);
}

fn slate(p: vec2f, pixel: f32) -> vec3f {
    // The stone darkens toward the corners.
    let from_centre = p - 0.5 * view.board;
    let vignette = 1.0 - 0.5 * dot(from_centre, from_centre) / dot(0.5 * view.board, 0.5 * view.board);
    let stone = vec3f(0.006, 0.009, 0.023) * vignette;

    // Faint lines run between the cells, with a small cross where they meet.
    let to_line = to_multiple(p, 1.0);
    let nearest = min(to_line.x, to_line.y);
    let line = coverage(nearest - 0.006, pixel);
    let crossing = coverage(max(nearest - 0.009, max(to_line.x, to_line.y) - 0.06), pixel);

    // A sundial is engraved in the middle: three circles, and a tick for each hour between the outer two.
    let radius = length(from_centre);
    let dial = 0.46 * min(view.board.x, view.board.y);
    let circles = min(abs(radius - dial), min(abs(radius - 0.92 * dial), abs(radius - 0.5 * dial)));
    let ticks = max(abs(folded(from_centre, 24.0).y), abs(radius - 0.96 * dial) - 0.04 * dial);
    let engraving = coverage(min(circles, ticks) - 0.006, pixel);

    // Both fade out as the cells get small, before they would crowd into a haze.
    let detail = smoothstep(5.0, 16.0, view.cell);
    return stone + detail * (vec3f(0.008, 0.011, 0.022) * (line + 2.6 * crossing) + RIM_BRASS * 0.02 * engraving);
}

fn table_albedo(p: vec2f, pixel: f32) -> vec3f {
    // The rim shades the slate next to it. Most pixels are well inside, and need no more.
    let from_centre = p - 0.5 * view.board;
    let slate_edge = box(from_centre, 0.5 * view.board + 0.03, 0.06);
    let inner = slate(p, pixel) * (0.55 + 0.45 * smoothstep(0.0, 0.5, -slate_edge));
    if slate_edge < -2.0 * pixel - 0.02 {
        return inner;
    }

    // The rim is a ruler, with a long tick at each cell and a short one at each quarter. Its corners have none.
    let on_side = abs(from_centre.x) - 0.5 * view.board.x > abs(from_centre.y) - 0.5 * view.board.y;
    let along = vec2f(select(p.x, p.y, on_side));
    let is_straight = any(abs(from_centre) < 0.5 * view.board + 0.02);
    let long_tick = max(to_multiple(along, 1.0).x - 0.011, slate_edge - 0.15);
    let short_tick = max(to_multiple(along, 0.25).x - 0.006, slate_edge - 0.075);
    let ticks = select(0.0, coverage(min(long_tick, short_tick), pixel), is_straight) * smoothstep(8.0, 24.0, view.cell);

    // Brass lines it outside and inside, and catches the light in slanting bands.
    let brass = RIM_BRASS * (0.8 + 0.35 * sin(dot(p, vec2f(0.9, 1.3)) * 7.0 / length(view.board)));
    var rim = mix(vec3f(0.012, 0.012, 0.02), brass * 0.6, ticks);
    rim = mix(rim, brass, coverage(outline(table_edge(p) + 0.028, 0.028), pixel));
    let albedo = mix(rim, inner, coverage(slate_edge, pixel));
    return mix(albedo, brass * 0.6, coverage(outline(slate_edge, 0.008), pixel));
}

// The table's packed albedo at a pixel of the target, times how much of that pixel it covers.
fn table_at(position: vec2f) -> vec3f {
    let p = pixel_to_board(position);
    let cover = coverage(table_edge(p), 1.0 / view.cell) * view.has_table;
    return (packed_albedo(table_albedo(p, 1.0 / view.cell)) + dither(position)) * cover;
}

@fragment
fn table_fragment(point: ScreenPoint) -> @location(0) vec4f {
    return vec4f(table_at(point.position.xy), 0.0);
}

// On a win the rim emits gold, as a sharp line in a soft band, and two brighter stretches run round it.
@fragment
fn rim_light_fragment(point: ScreenPoint) -> @location(0) vec4f {
    let p = pixel_to_board(point.position.xy);
    let from_rim = abs(table_edge(p) + 0.028);
    let line = 1.6 * coverage(from_rim - 0.022, 1.0 / view.cell);
    let band = 0.3 * exp(-from_rim * 9.0) * max(1.0 - from_rim / RIM_LIGHT_REACH, 0.0);
    let gleam = 0.65 + 0.35 * sin(2.0 * bearing(p - 0.5 * view.board) - view.seconds * TAU / 4.0);
    return vec4f(vec3f(1.0, 0.58, 0.14) * (line + band) * gleam * view.celebration, 0.0);
}
