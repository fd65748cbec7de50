// One quad for each ray, straight from the tracer's buffer, added in linear light.
//
// Each end of a beam is cut by a line: a plate's own face, or square across. So a beam and its reflection meet
// exactly on the mirror, and a beam that passes through a piece shows no seam.

override HAS_PATTERNS = false;

const DISC_RADIUS = 0.39;
const PLATE_HALF_LENGTH = 0.48;
const CORE = 0.016;
const HALO = 0.24;
// Beams that run against each other do not mix, so each keeps to its own right, this far from the line.
const KEEP_RIGHT = 0.065;

struct End {
    point: vec2f,
    // The normal of the cutting line, pointing into the beam.
    inward: vec2f,
    glint: f32,
}

struct Quad {
    @builtin(position) position: vec4f,
    // In cells: across the beam, along it from its finish, and along it from the board's corner less the flow of the
    // patterns. Then the phase of the pulse.
    @location(0) place: vec4f,
    // How many pixels inside each cut, and how far it is from fading into an opposing beam.
    @location(1) inside: vec3f,
    // The light, and the glint at the finish.
    @location(2) @interpolate(flat, either) light: vec4f,
    // One over the core's width and over the quad's half width, the core's strength, and a pixel.
    @location(3) @interpolate(flat, either) sizes: vec4f,
    @location(4) @interpolate(flat, either) color: u32,
    @location(5) @interpolate(flat, either) gain: f32,
}

// How far along `travel` a line through `point` goes before it leaves a box about the origin.
fn to_box_edge(point: vec2f, travel: vec2f, half_size: vec2f) -> f32 {
    let times = (half_size - point * sign(travel)) / max(abs(travel), vec2f(1e-4));
    return min(times.x, times.y);
}

// Where a piece's cell is on screen. The tracer wrote the board's own cell, and the camera may have turned the board.
fn shown_cell(place: u32) -> vec2f {
    let cell = vec2f(cell_of(place));
    return select(cell, vec2f(view.board.x - 1.0 - cell.y, cell.x), view.turn != 0);
}

// Where one of the board's 24 directions points on screen.
fn shown_heading(dir: i32) -> vec2f {
    return heading_of((dir + view.turn) % 24);
}

// Where a beam in `lane` of `forward` meets a piece. `outward` points from that piece into the beam.
fn end_at(place: u32, forward: vec2f, lane: i32, outward: vec2f) -> End {
    let kind = kind_of(place);
    let aside = right_of(forward) * f32(lane) / 32.0;
    var end = End(shown_cell(place) + 0.5 + aside, outward, 1.0);
    let normal = shown_heading(angle_of(place));
    let facing = dot(outward, normal);
    if is_one_of(kind, PLATES) {
        if abs(facing) < 0.1 {
            end.point += outward * PLATE_HALF_LENGTH;
        } else {
            end.point -= outward * dot(aside, normal) / facing;
            end.inward = normal * sign(facing);
        }
    } else if is_one_of(kind, BLOCKS) {
        end.point += outward * to_box_edge(aside, outward, vec2f(0.5));
    } else if kind == GLYPH || kind == FILTER || kind == PRISM || (kind == BENDER && facing > 0.1) {
        end.glint = 0.0;
    } else {
        end.point += outward * sqrt(max(DISC_RADIUS * DISC_RADIUS - dot(aside, aside), 0.0));
    }
    return end;
}

fn half_width() -> f32 {
    return max(HALO * sqrt(view.beam_gain), 2.0 / view.cell);
}

@vertex
fn beam_vertex(@builtin(vertex_index) vertex: u32, @location(0) segment: vec3u) -> Quad {
    let lane = i32(segment.z & 31u) - MAX_LANE;
    let forward = shown_heading(i32((segment.z >> 5u) & 31u));
    let start = end_at(segment.x, forward, lane, forward);
    var finish = End(start.point, -forward, 1.0);
    if segment.y == NOWHERE {
        finish.point += forward * max(to_box_edge(start.point - 0.5 * view.board, forward, 0.5 * view.board + 0.02), 0.01);
    } else {
        let away = shown_cell(segment.y) - shown_cell(segment.x);
        finish = end_at(segment.y, forward, lane - i32(round(32.0 * dot(away, right_of(forward)))), -forward);
    }
    let corner = corner_of(vertex);
    let at_finish = corner.x > 0.5;
    let inward = select(start.inward, finish.inward, at_finish);
    let slant = abs(dot(inward, right_of(forward)) / dot(inward, forward));
    let beyond = (corner.x * 2.0 - 1.0) * (1.0 + slant) * forward;
    let reach = half_width() * (beyond + (corner.y * 2.0 - 1.0) * right_of(forward));
    let p = select(start.point, finish.point, at_finish) + reach;
    let along = dot(p, forward);
    let across = dot(p - start.point, right_of(forward));
    let is_opposed = (segment.z & OPPOSED) != 0u;
    let place = vec4f(across - select(0.0, max(KEEP_RIGHT, 1.2 / view.cell), is_opposed), dot(p - finish.point, forward), along - 0.75 * fract(view.seconds / 3.0), along / 3.0 - fract(view.seconds / 2.0));
    let cuts = vec2f(dot(p - start.point, start.inward), dot(p - finish.point, finish.inward)) * view.cell;
    let inside = vec3f(cuts, select(1.0, across / KEEP_RIGHT - 0.5, is_opposed));
    let color = (segment.z >> 10u) & 7u;
    // A core thinner than a pixel would shimmer and vary with direction, so it widens and dims instead.
    let core_width = max(CORE, 0.75 / view.cell);
    let sizes = vec4f(1.0 / core_width, 1.0 / half_width(), 5.5 * sqrt(CORE / core_width), 1.0 / view.cell);
    let gain = view.beam_gain * (1.0 + 0.3 * view.glory);
    return Quad(to_clip(p), place, inside, vec4f(light_of(color), 2.2 * finish.glint), sizes, color, gain);
}

// For players who cannot tell hues apart, each channel has its own figure: red chevrons, green bars, blue rings.
fn patterned(color: u32, along: f32, across: f32, pixel: f32) -> vec3f {
    let period = 0.75;
    let place = (fract(along / period + vec3f(0.0, 1.0, 2.0) / 3.0) - 0.5) * period;
    let marks = vec3f(
        coverage(stroke(vec2f(place.x, abs(across)), vec2f(0.05, 0.0), vec2f(-0.05, 0.11), 0.013), pixel),
        coverage(box(vec2f(place.y, across), vec2f(0.022, 0.12), 0.0), pixel),
        coverage(outline(disc(vec2f(place.z, across), 0.085), 0.013), pixel),
    );
    // They are pale, so that the blue ones too stand out by brightness alone.
    return dot(marks, channels_of(color)) * (0.6 * light_of(color) + 0.45);
}

@fragment
fn beam_fragment(quad: Quad) -> @location(0) vec4f {
    let across = quad.place.x;
    let cuts = clamp(0.5 + quad.inside, vec3f(0.0), vec3f(1.0));
    let inside = cuts.x * cuts.y * cuts.z;
    let in_cores = across * quad.sizes.x;
    let core = fade(in_cores * in_cores) * quad.sizes.z;
    let halo = fade(abs(across) / 0.055) * max(1.0 - abs(across) * quad.sizes.y, 0.0);
    let from_crest = fract(quad.place.w + 0.25) - 0.5;
    let pulse = fade(61.0 * from_crest * from_crest);
    let near_finish = max(1.0 - length(quad.place.xy) * quad.sizes.y, 0.0);
    let glint = quad.light.w * cuts.y * cuts.z * (near_finish * near_finish) * (near_finish * near_finish);

    var light = quad.light.rgb * ((core + 0.62 * halo) * (0.9 + 0.45 * pulse) * inside + glint);
    if HAS_PATTERNS {
        light += patterned(quad.color, quad.place.z, across, quad.sizes.w) * inside;
    }
    return vec4f(light * quad.gain, 0.0);
}
