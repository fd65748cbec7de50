// What the search by routes knows of a board. `src/reasoning/solve/routes/words.rs` packs it.
//
// A set of choices is a bit for each tool at each of its angles, and the last for an empty cell.

struct TablesRecord {
    self_lit: vec4u,
    of_type: array<vec4u, 6>,
    // For the first 32 sets of types and then the rest: four binary digits, each with a bit for every set.
    spare: array<vec4u, 2>,
    cases: u32,
    has_relays: u32,
    straight_types: u32,
    portal_pairs: u32,
    target_count: u32,
    area: u32,
    bounded_targets: u32,
    channels: u32,
    // The colour, and in the high half the cases in which it must be dark.
    targets: array<u32, MOST_TARGETS>,
    order: array<u32, MOST_TARGETS>,
    // By angle: the bit of that portal, or none.
    portals: array<u32, 24>,
    optics: array<u32, 128>,
    // The targets in sight, whether it is free, and its own target's number plus one.
    cells: array<u32, MOST_CELLS>,
    // An optic, and in the high half its partner's cell.
    fixed: array<u32, MOST_CELLS>,
    fewest_cells: array<u32, 4096>,
}

@group(0) @binding(2) var<storage, read> tables: TablesRecord;
@group(0) @binding(3) var<storage, read> words: array<u32>;

const NONE = 0xffffffffu;
const WHITE = 7u;
const EVERY_CASE = 0xffffu;

// Places in a effects.
const MISSED = 0u;
const PASSING = 4u;
const TELEPORTING = 8u;
const FEEDING = 12u;
const TURN_COUNT = 20u;
const TURNS = 21u;

// Flags of an optic, of a track's end and of a passed.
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

fn only(bit: u32) -> vec4u {
    return select(vec4u(), vec4u(1u << (bit & 31u)), vec4u(bit >> 5u) == vec4u(0u, 1u, 2u, 3u));
}

// The first at or after `start`, or none.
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

// A ray is its beam, its cell, the cell of its last gate plus one, and in a second word its cases.
fn packed(beam: Beam) -> u32 {
    return u32(beam.dir) | (u32(beam.lane + MAX_LANE) << 5u) | (beam.color << 10u);
}

fn beam_of(ray: vec2u) -> Beam {
    return Beam(i32(ray.x & 31u), i32((ray.x >> 5u) & 31u) - MAX_LANE, color_at(ray.x, 10u));
}

fn start_of(ray: vec2u) -> u32 {
    return (ray.x >> 13u) & 255u;
}

fn gate_of(ray: vec2u) -> u32 {
    return (ray.x >> 21u) - 1u;
}

fn with_beam(ray: vec2u, cell: u32, beam: u32) -> vec2u {
    return vec2u((ray.x & 0xffe00000u) | (cell << 13u) | beam, ray.y);
}

// As it arrives at a passed of its track, or at its end.
fn arriving(ray: vec2u, passed: u32) -> vec2u {
    return with_beam(ray, passed & 255u, (ray.x & 0x1c1fu) | (((passed >> 8u) & 31u) << 5u));
}

// An exit is a beam, and the port that it answers plus one.
fn leaving(ray: vec2u, exit: u32) -> vec2u {
    let gate = select(ray.x >> 21u, start_of(ray) + 1u, (exit >> 13u) != 0u);
    return vec2u((gate << 21u) | (start_of(ray) << 13u) | (exit & 0x1fffu), ray.y);
}

fn teleported(ray: vec2u, cell: u32, angle_sum: u32) -> vec2u {
    let beam = beam_of(ray);
    return with_beam(ray, cell, packed(Beam(turned(i32(angle_sum), 12 - beam.dir), -beam.lane, beam.color)));
}

fn slot_of(row: u32, ray: vec2u) -> u32 {
    return (row * 24u + (ray.x & 31u)) * LANES + ((ray.x >> 5u) & 31u);
}

// Its end and its number of cell_count, with the cell_count in the words after.
fn track_of(ray: vec2u) -> u32 {
    return words[FIRST_TRACK + slot_of(start_of(ray), ray)];
}

fn effects_of(arrival: vec2u) -> u32 {
    return words[slot_of(color_at(arrival.x, 10u), arrival)];
}

fn sight_from(cell: u32) -> u32 {
    return tables.cells[cell] & 0xffffu;
}

fn is_free(cell: u32) -> bool {
    return (tables.cells[cell] & 0x10000u) != 0u;
}

// Of some portals, if the two angles of a pair add up to `angle_sum`.
fn partners(mouths: vec4u, angle_sum: u32) -> vec4u {
    var found = vec4u();
    for (var bit = next_choice(mouths, 0u); bit != NONE; bit = next_choice(mouths, bit + 1u)) {
        found |= only(tables.portals[turned(i32(angle_sum), -unpacked(tables.optics[bit]).angle)]);
    }
    return found;
}

// The cases in each channel.
fn demands(color: u32, cases: u32) -> vec3u {
    return cases * ((vec3u(color) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
}
