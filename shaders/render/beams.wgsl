// Draws one quad for each ray, straight from the tracer's buffer, and adds it to the emission in linear light.
//
// The tracer says only which pieces a ray runs between. The vertex stage works out where on each piece the beam starts
// and finishes, and the fragment stage gives it a hot core within a soft halo. Lengths are in cells.
//
// Each end of a beam is cut by a line: a plate's own face, or square across. So a beam and its reflection meet
// exactly on the mirror, and a beam that passes through a piece shows no seam.

// Whether each channel also draws a figure of its own, for players who cannot tell hues apart.
override HAS_PATTERNS = false;

// The sizes of the pieces as they are painted.
const DISC_RADIUS = 0.39;
const PLATE_HALF_LENGTH = 0.48;
const CORE_HALF_WIDTH = 0.016;
const HALO_HALF_WIDTH = 0.24;
// Beams that run against each other do not mix, so each keeps to its own right, this far from the line.
const KEEP_RIGHT = 0.065;
const PATTERN_PERIOD = 0.75;

struct BeamEnd {
    point: vec2f,
    // The normal of the cutting line, pointing into the beam.
    inward: vec2f,
    // 1 where the beam strikes a surface and makes a bright spot, and 0 where it goes on through the piece.
    glint: f32,
}

struct BeamCourse {
    start: BeamEnd,
    finish: BeamEnd,
    // The unit vector along it on screen.
    forward: vec2f,
}

// The values are packed into vectors, since a software adapter pays for each that it hands from stage to stage.
struct Quad {
    @builtin(position) position: vec4f,
    // x: the distance to the right of the core. y: the distance past the finish.
    // z: the distance along the beam, less how far the patterns have flowed. w: the phase of the pulse, in periods.
    @location(0) in_beam: vec4f,
    // x, y: how many pixels inside the cut at the start, and at the finish.
    // z: the same for the fade toward an opposing beam, in widths of that fade.
    @location(1) inside: vec3f,
    // rgb: the beam's linear light. w: the strength of the glint at its finish.
    @location(2) @interpolate(flat, either) light: vec4f,
    // x, y: one over the half width of the core, and of the quad. z: the core's brightness. w: the width of a pixel.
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
fn shown_cell(pose: u32) -> vec2f {
    let cell = vec2f(cell_of(pose));
    return select(cell, vec2f(view.board.x - 1.0 - cell.y, cell.x), view.turn != 0);
}

// Where one of the board's 24 directions points on screen.
fn shown_heading(dir: i32) -> vec2f {
    return heading_of((dir + view.turn) % 24);
}

// Where a beam in `lane` of `forward` meets a piece. `outward` points from that piece into the beam.
fn end_at(pose: u32, forward: vec2f, lane: i32, outward: vec2f) -> BeamEnd {
    // Start level with the piece's centre, and move along the beam to its surface. A lane is a 32nd of a cell.
    let kind = kind_of(pose);
    let aside = right_of(forward) * f32(lane) / 32.0;
    var end = BeamEnd(shown_cell(pose) + 0.5 + aside, outward, 1.0);
    let normal = shown_heading(angle_of(pose));
    let facing = dot(outward, normal);
    if is_one_of(kind, PLATES) {
        if abs(facing) < 0.1 {
            // The beam runs along the plate, and meets its tip.
            end.point += outward * PLATE_HALF_LENGTH;
        } else {
            // The beam's line crosses the plate's, and the plate's face cuts it.
            end.point -= outward * dot(aside, normal) / facing;
            end.inward = normal * sign(facing);
        }
    } else if is_one_of(kind, BLOCKS) {
        end.point += outward * to_box_edge(aside, outward, vec2f(0.5));
    } else if kind == GLYPH || kind == FILTER || kind == PRISM || (kind == BENDER && facing > 0.1) {
        // Light goes through these, so the beams that enter and leave join in the middle.
        end.glint = 0.0;
    } else {
        // Half the chord of the disc leads to its rim.
        end.point += outward * sqrt(max(DISC_RADIUS * DISC_RADIUS - dot(aside, aside), 0.0));
    }
    return end;
}

// The halo narrows as crowded beams are dimmed, which saves shading, but is never thinner than two pixels.
fn half_width() -> f32 {
    return max(HALO_HALF_WIDTH * sqrt(view.beam_gain), 2.0 / view.cell);
}

// `segment` is a `Segment` of `gpu/records.rs`: the places of the two pieces, then the lane, direction and colour.
fn course_of(segment: vec3u) -> BeamCourse {
    let lane = i32(segment.z & 31u) - MAX_LANE;
    let forward = shown_heading(i32((segment.z >> 5u) & 31u));
    let start = end_at(segment.x, forward, lane, forward);
    var finish = BeamEnd(start.point, -forward, 1.0);
    if segment.y == NOWHERE {
        // A ray that hits nothing runs to the edge of the board.
        let to_edge = to_box_edge(start.point - 0.5 * view.board, forward, 0.5 * view.board + 0.02);
        finish.point += forward * max(to_edge, 0.01);
    } else {
        // The lane is counted from the first piece's centre, so count it again from the second's.
        let away = shown_cell(segment.y) - shown_cell(segment.x);
        finish = end_at(segment.y, forward, lane - i32(round(32.0 * dot(away, right_of(forward)))), -forward);
    }
    return BeamCourse(start, finish, forward);
}

@vertex
fn beam_vertex(@builtin(vertex_index) vertex: u32, @location(0) segment: vec3u) -> Quad {
    let course = course_of(segment);
    let start = course.start;
    let finish = course.finish;
    let forward = course.forward;
    let color = color_at(segment.z, 10u);
    let is_opposed = (segment.z & OPPOSED) != 0u;

    // The quad reaches past each end, to hold the glint, and further where a slanting cut makes one side longer.
    let corner = corner_of(vertex);
    let at_finish = corner.x > 0.5;
    let inward = select(start.inward, finish.inward, at_finish);
    let slant = abs(dot(inward, right_of(forward)) / dot(inward, forward));
    let beyond = (corner.x * 2.0 - 1.0) * (1.0 + slant) * forward;
    let reach = half_width() * (beyond + (corner.y * 2.0 - 1.0) * right_of(forward));
    let p = select(start.point, finish.point, at_finish) + reach;

    // All these are linear in `p`, so interpolation gives each pixel its exact value. `along` is measured from the
    // board's corner, so that the pulse and the patterns run on unbroken through a piece.
    let along = dot(p, forward);
    let across = dot(p - start.point, right_of(forward));
    let core_offset = select(0.0, max(KEEP_RIGHT, 1.2 / view.cell), is_opposed);
    let flowed = along - PATTERN_PERIOD * fract(view.seconds / 3.0);
    let pulse_phase = along / 3.0 - fract(view.seconds / 2.0);
    let in_beam = vec4f(across - core_offset, dot(p - finish.point, forward), flowed, pulse_phase);
    let cuts = vec2f(dot(p - start.point, start.inward), dot(p - finish.point, finish.inward)) * view.cell;
    let inside = vec3f(cuts, select(1.0, across / KEEP_RIGHT - 0.5, is_opposed));

    // A core thinner than a pixel would shimmer and vary with direction, so it widens and dims instead.
    let core = max(CORE_HALF_WIDTH, 0.75 / view.cell);
    let sizes = vec4f(1.0 / core, 1.0 / half_width(), 5.5 * sqrt(CORE_HALF_WIDTH / core), 1.0 / view.cell);
    let gain = view.beam_gain * (1.0 + 0.3 * view.celebration);
    return Quad(board_to_clip(p), in_beam, inside, vec4f(light_of(color), 2.2 * finish.glint), sizes, color, gain);
}

// Each channel has its own figure, a third of a period apart: red chevrons, green bars and blue rings.
fn patterned(color: u32, along: f32, across: f32, pixel: f32) -> vec3f {
    let from_figure = (fract(along / PATTERN_PERIOD + vec3f(0.0, 1.0, 2.0) / 3.0) - 0.5) * PATTERN_PERIOD;
    let figures = vec3f(
        coverage(stroke(vec2f(from_figure.x, abs(across)), vec2f(0.05, 0.0), vec2f(-0.05, 0.11), 0.013), pixel),
        coverage(box(vec2f(from_figure.y, across), vec2f(0.022, 0.12), 0.0), pixel),
        coverage(outline(disc(vec2f(from_figure.z, across), 0.085), 0.013), pixel),
    );
    // They are pale, so that the blue ones too stand out by brightness alone.
    return dot(figures, channels_of(color)) * (0.6 * light_of(color) + 0.45);
}

@fragment
fn beam_fragment(quad: Quad) -> @location(0) vec4f {
    // How much of this pixel lies within each cut.
    let cuts = clamp(0.5 + quad.inside, vec3f(0.0), vec3f(1.0));
    let inside = cuts.x * cuts.y * cuts.z;

    // The core is a Gaussian. The halo falls off more slowly, and is brought to zero at the quad's edge.
    let across = quad.in_beam.x;
    let in_cores = across * quad.sizes.x;
    let core = fade(in_cores * in_cores) * quad.sizes.z;
    let halo = fade(abs(across) / 0.055) * max(1.0 - abs(across) * quad.sizes.y, 0.0);

    // A brighter stretch travels along the beam, which shows the way that the light goes.
    let from_crest = fract(quad.in_beam.w + 0.25) - 0.5;
    let pulse = fade(61.0 * from_crest * from_crest);

    // The glint is a round spot at the finish. The cut at the start leaves it whole, however short the beam is.
    let near_finish = max(1.0 - length(quad.in_beam.xy) * quad.sizes.y, 0.0);
    let glint = quad.light.w * cuts.y * cuts.z * (near_finish * near_finish) * (near_finish * near_finish);

    var light = quad.light.rgb * ((core + 0.62 * halo) * (0.9 + 0.45 * pulse) * inside + glint);
    if HAS_PATTERNS {
        light += patterned(quad.color, quad.in_beam.z, across, quad.sizes.w) * inside;
    }
    return vec4f(light * quad.gain, 0.0);
}

// A dark beam is a path that carries no light just now. It is a faint line, with no halo.
const DARK_BEAM = vec3f(0.06, 0.072, 0.13);

struct DarkQuad {
    @builtin(position) position: vec4f,
    // This runs from -1 at the quad's left edge to 1 at its right.
    @location(0) across: f32,
}

@vertex
fn dark_beam_vertex(@builtin(vertex_index) vertex: u32, @location(0) segment: vec3u) -> DarkQuad {
    let course = course_of(segment);
    let corner = corner_of(vertex);
    let across = corner.y * 2.0 - 1.0;
    let aside = across * max(0.025, 1.0 / view.cell) * right_of(course.forward);
    return DarkQuad(board_to_clip(mix(course.start.point, course.finish.point, corner.x) + aside), across);
}

@fragment
fn dark_beam_fragment(quad: DarkQuad) -> @location(0) vec4f {
    return vec4f(DARK_BEAM * (1.0 - abs(quad.across)), 0.0);
}
