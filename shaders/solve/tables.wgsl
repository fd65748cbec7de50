// The tables of the search by routes, and how its values are packed into words. `routes/prefilter/packing.rs` in
// `src/reasoning/solve` writes them, and `routes/tables/` says what they mean.
//
// | Value | Packing |
// |---|---|
// | choices | a `vec4u`, with a bit for each tool at each angle. The last bit is the empty cell |
// | beam | direction in bits 0-4, lane plus `MAX_LANE` in 5-9, colour in 10-12 |
// | exit | a beam, and from bit 13 the port that was fed plus one |
// | ray | a beam, its cell in bits 13-20, and from 21 its last gate's cell plus one. A second word holds its cases |
// | optic | kind in bits 0-4, angle in 5-9, colour in 10-12, and two flags |
// | track cell | the cell in bits 0-7, the offset plus `MAX_LANE` in 8-12, and a flag |
// | track | its end packed like a track cell, with the number of cells in the high half. A word for each cell follows |

struct TablesRecord {
    // The choices that shine with no input.
    self_lit: vec4u,
    // For each type of tool, its choices.
    of_type: array<vec4u, 6>,
    // The stock's spare counts, for the first 32 sets of types and then the rest. Each component is one binary digit of
    // all 32 counts.
    spare: array<vec4u, 2>,
    cases: u32,
    has_relays: u32,
    straight_types: u32,
    portal_pairs: u32,
    target_count: u32,
    area: u32,
    // The mask of the targets that `fewest_cells` covers.
    bounded_targets: u32,
    // Three colours of three bits each, in the order in which they are given routes.
    channels: u32,
    // For each target, its colour, and in the high half the cases in which it must be dark.
    targets: array<u32, MOST_TARGETS>,
    order: array<u32, MOST_TARGETS>,
    // For each angle, the number of the choice that is a portal at that angle, or `NONE`.
    portals: array<u32, 24>,
    // For each choice, its optic.
    optics: array<u32, 128>,
    // For each cell: the targets in sight in bits 0-15, whether it is free in bit 16, and from bit 17 the number of its
    // own target plus one.
    cells: array<u32, MOST_CELLS>,
    // For each cell, the fixed piece's optic, and in the high half its partner's cell.
    fixed: array<u32, MOST_CELLS>,
    fewest_cells: array<u32, 4096>,
}

@group(0) @binding(2) var<storage, read> tables: TablesRecord;
@group(0) @binding(3) var<storage, read> words: array<u32>;

const NONE = 0xffffffffu;
const WHITE = 7u;
const EVERY_CASE = 0xffffu;

// Offsets within a packed `Effects`. Each turn is four words of choices and one exit.
const MISSED = 0u;
const PASSING = 4u;
const TELEPORTING = 8u;
const FEEDING = 12u;
const TURN_COUNT = 20u;
const TURNS = 21u;

// Two flags of an optic, one of a track's end, and one of a track cell.
const SHINES_UNFED = 0x2000u;
const HAS_COLOR = 0x4000u;
const HAS_END = 0x2000u;
const RESTARTS_ALIKE = 0x2000u;

fn choices_at(place: u32) -> vec4u {
    return vec4u(words[place], words[place + 1u], words[place + 2u], words[place + 3u]);
}

fn is_some(choices: vec4u) -> bool {
    return any(choices != vec4u());
}

fn may_be_empty(choices: vec4u) -> bool {
    return (choices.w >> 31u) != 0u;
}

// The set that holds just the choice with this number.
fn only(bit: u32) -> vec4u {
    return select(vec4u(), vec4u(1u << (bit & 31u)), vec4u(bit >> 5u) == vec4u(0u, 1u, 2u, 3u));
}

// The number of the first of `choices` at or after `start`, or `NONE`.
fn next_choice(choices: vec4u, start: u32) -> u32 {
    let bases = vec4u(0u, 32u, 64u, 96u);
    let skipped = max(vec4u(start), bases) - bases;
    let rest = select(choices & (vec4u(NONE) << (skipped & vec4u(31u))), vec4u(), skipped >= vec4u(32u));
    let bits = select(firstTrailingBit(rest) + bases, vec4u(NONE), rest == vec4u());
    return min(min(bits.x, bits.y), min(bits.z, bits.w));
}

fn unpacked(optic: u32) -> Optic {
    return Optic(optic & 31u, i32((optic >> 5u) & 31u), color_at(optic, 10u));
}

// Packs a beam into the low 13 bits of a word.
fn packed(beam: Beam) -> u32 {
    return u32(beam.dir) | (u32(beam.lane + MAX_LANE) << 5u) | (beam.color << 10u);
}

fn beam_of(ray: vec2u) -> Beam {
    return Beam(i32(ray.x & 31u), i32((ray.x >> 5u) & 31u) - MAX_LANE, color_at(ray.x, 10u));
}

fn start_of(ray: vec2u) -> u32 {
    return (ray.x >> 13u) & 255u;
}

// The cell of the last gate on the ray's route, or `NONE` for sunlight.
fn gate_of(ray: vec2u) -> u32 {
    return (ray.x >> 21u) - 1u;
}

fn with_beam(ray: vec2u, cell: u32, beam: u32) -> vec2u {
    return vec2u((ray.x & 0xffe00000u) | (cell << 13u) | beam, ray.y);
}

// The ray as it arrives at a cell of its track, or at the track's end.
fn arriving(ray: vec2u, passed: u32) -> vec2u {
    return with_beam(ray, passed & 255u, (ray.x & 0x1c1fu) | (((passed >> 8u) & 31u) << 5u));
}

// The ray that leaves this ray's cell by `exit`.
fn leaving(ray: vec2u, exit: u32) -> vec2u {
    let gate = select(ray.x >> 21u, start_of(ray) + 1u, (exit >> 13u) != 0u);
    return vec2u((gate << 21u) | (start_of(ray) << 13u) | (exit & 0x1fffu), ray.y);
}

// The ray that leaves the portal in `cell`. A pair at the angles 0 and `angle_sum` stands for all with that sum.
fn teleported(ray: vec2u, cell: u32, angle_sum: u32) -> vec2u {
    let beam = beam_of(ray);
    return with_beam(ray, cell, packed(exit_portal(Optic(PORTAL, 0, 0u), i32(angle_sum), beam)));
}

fn slot_of(row: u32, ray: vec2u) -> u32 {
    return (row * 24u + (ray.x & 31u)) * LANES + ((ray.x >> 5u) & 31u);
}

// The index in `words` of the ray's track.
fn track_of(ray: vec2u) -> u32 {
    return words[FIRST_TRACK + slot_of(start_of(ray), ray)];
}

// The index in `words` of what the choices do to this light.
fn effects_of(arrival: vec2u) -> u32 {
    return words[slot_of(color_at(arrival.x, 10u), arrival)];
}

fn sight_from(cell: u32) -> u32 {
    return tables.cells[cell] & 0xffffu;
}

fn is_free(cell: u32) -> bool {
    return (tables.cells[cell] & 0x10000u) != 0u;
}

// The portals that can be the partner of one of `mouths`, if a pair's two angles must add up to `angle_sum`.
fn partners(mouths: vec4u, angle_sum: u32) -> vec4u {
    var found = vec4u();
    for (var bit = next_choice(mouths, 0u); bit != NONE; bit = next_choice(mouths, bit + 1u)) {
        found |= only(tables.portals[turned(i32(angle_sum), -unpacked(tables.optics[bit]).angle)]);
    }
    return found;
}

// A set of demands: for each of the three channels, its cases.
fn demands(color: u32, cases: u32) -> vec3u {
    return cases * ((vec3u(color) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
}
