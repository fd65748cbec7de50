// Settles one small board in one thread: the fixed pieces, and the tools in `placed`.
//
// The host numbers the fixed pieces with the sources first and the targets next. Placed tools come after them all.

struct Puzzle {
    width: u32,
    fixed_count: u32,
    source_count: u32,
    target_count: u32,
    case_count: u32,
    free_count: u32,
    task_count: u32,
    first_thread: u32,
    // For each case, four to an entry, the targets that must be lit.
    wanted: array<vec4u, MAX_CASES / 4>,
}

@group(0) @binding(1) var<uniform> puzzle: Puzzle;
// 16 bits for each cell, direction and lane: the fixed piece that the ray would end on, plus one.
@group(0) @binding(3) var<storage, read> fixed_hits: array<u32>;
// For each kind, angle and direction: the angles at which that piece would treat such light the same.
@group(0) @binding(6) var<storage, read> alike: array<u32>;

const LOSES = 0u;
// It wins, or it is too large to settle here. Either way the CPU looks at it.
const MAY_WIN = 1u;
const NO_ELEMENT = 0xffffu;

var<private> placed: array<vec2u, MOST_PLACED>;
var<private> placed_count: u32;
// For each placed tool: the angles that the light so far could not tell from its own.
var<private> twins: array<u32, MOST_PLACED>;
// The element that it leaves in 12 bits, direction and lane in 5 each, its colour, and the channels followed so far.
var<private> rays: array<u32, MOST_RAYS>;
var<private> ray_ends: array<u32, MOST_RAYS>;
var<private> ray_count: u32;
// No ray before this one has channels still to follow.
var<private> first_pending: u32;
// For each fixed source and then each placed tool: left port, right port, output and remembered output.
var<private> latches: array<u32, MOST_SOURCES + MOST_PLACED>;
// Loop iterations that may still be spent.
var<private> fuel: i32;

fn element_at(index: u32) -> Element {
    if index < puzzle.fixed_count {
        return elements[index];
    }
    let tool = placed[index - puzzle.fixed_count];
    return Element(tool.x, tool.y, vec2u());
}

fn owner_of_latch(latch: u32) -> u32 {
    return select(latch - puzzle.source_count + puzzle.fixed_count, latch, latch < puzzle.source_count);
}

fn add(element: u32, beam: Beam) {
    if beam.color == 0u {
        return;
    }
    let key = element | (u32(beam.dir) << 12u) | (u32(beam.lane + MAX_LANE) << 17u);
    var number = 0u;
    while number < ray_count && (rays[number] & 0x3fffffu) != key {
        number++;
    }
    fuel -= i32(number) + 1;
    if number == MOST_RAYS {
        fuel = 0;
        return;
    }
    if number == ray_count {
        rays[number] = key;
        ray_count++;
    }
    if (beam.color & ~color_at(rays[number], 22u)) != 0u {
        rays[number] |= beam.color << 22u;
        first_pending = min(first_pending, number);
    }
}

fn ahead(dir: i32, away: vec2i) -> i32 {
    return away.x * directions[dir].cos + away.y * directions[dir].sin;
}

fn first_hit(start: vec2i, dir: i32, lane: i32) -> u32 {
    let slot = ((u32(start.y) * puzzle.width + u32(start.x)) * 24u + u32(dir)) * 32u + u32(lane + MAX_LANE);
    var met = ((fixed_hits[slot >> 1u] >> ((slot & 1u) * 16u)) - 1u) & 0xffffu;
    var nearest = 0x7fffffff;
    if met != NO_ELEMENT {
        nearest = ahead(dir, cell_of(elements[met].place) - start);
    }
    for (var tool = 0u; tool < placed_count; tool++) {
        let place = placed[tool].x;
        let away = cell_of(place) - start;
        let along = ahead(dir, away);
        if along > 0 && along < nearest && abs(lane + sideways(dir, away)) <= reach(Optic(kind_of(place), angle_of(place), 0u), dir) {
            nearest = along;
            met = puzzle.fixed_count + tool;
        }
    }
    fuel -= i32(placed_count);
    return met;
}

fn follow(number: u32) {
    let ray = rays[number];
    let gained = color_at(ray, 22u) & ~color_at(ray, 25u);
    if gained == 0u {
        return;
    }
    rays[number] = ray | (gained << 25u);
    let start = cell_of(element_at(ray & 0xfffu).place);
    let dir = i32((ray >> 12u) & 31u);
    let lane = i32((ray >> 17u) & 31u) - MAX_LANE;
    var met = first_hit(start, dir, lane);
    ray_ends[number] = met;
    if met == NO_ELEMENT {
        return;
    }
    let element = element_at(met);
    if met >= puzzle.fixed_count {
        twins[met - puzzle.fixed_count] &= alike[(kind_of(element.place) * 24u + u32(angle_of(element.place))) * 24u + u32(dir)];
    }
    var out = scatter(optic_of(element), Beam(dir, lane + sideways(dir, cell_of(element.place) - start), gained));
    if (out.left | out.right) != 0u {
        latches[select(met - puzzle.fixed_count + puzzle.source_count, met, met < puzzle.fixed_count)] |= out.left | (out.right << 3u);
    }
    if out.teleports {
        met = element.partner_and_color & 0xffffu;
        out.first = exit_portal(optic_of(element), angle_of(element_at(met).place), out.first);
    }
    add(met, out.first);
    add(met, out.second);
}

fn flood(case_number: u32) {
    ray_count = 0u;
    first_pending = 0u;
    for (var latch = 0u; latch < puzzle.source_count + placed_count; latch++) {
        let source = element_at(owner_of_latch(latch));
        let optic = optic_of(source);
        let shines = optic.kind == SUN && !is_named_by(source, case_number);
        let color = select(color_at(latches[latch], 6u), optic.color, shines);
        if color != 0u && latch >= puzzle.source_count {
            twins[latch - puzzle.source_count] = 1u << u32(optic.angle);
        }
        add(owner_of_latch(latch), Beam(optic.angle, 0, color));
    }
    while first_pending < ray_count && fuel > 0 {
        first_pending++;
        fuel--;
        follow(first_pending - 1u);
    }
}

fn targets_are_served(case_number: u32) -> bool {
    var reached = 0u;
    var is_spoiled = false;
    for (var number = 0u; number < ray_count; number++) {
        let ordinal = ray_ends[number] - puzzle.source_count;
        if ordinal < puzzle.target_count {
            reached |= 1u << ordinal;
            is_spoiled |= !is_lit(optic_of(elements[ray_ends[number]]).color, 1u << color_at(rays[number], 22u));
        }
    }
    fuel -= i32(ray_count);
    return !is_spoiled && reached == puzzle.wanted[case_number >> 2u][case_number & 3u];
}

fn settle_case(case_number: u32) -> u32 {
    let latch_count = puzzle.source_count + placed_count;
    for (var latch = 0u; latch < latch_count; latch++) {
        latches[latch] = 0u;
    }
    for (var round_number = 1u; fuel > 0; round_number++) {
        flood(case_number);
        var has_changed = false;
        var has_left_memory = false;
        for (var latch = 0u; latch < latch_count; latch++) {
            let held = latches[latch];
            let before = color_at(held, 6u);
            let remembered = memory_in(round_number, before, color_at(held, 9u));
            let after = gate_output(optic_of(element_at(owner_of_latch(latch))), color_at(held, 0u), color_at(held, 3u));
            has_changed |= after != before;
            has_left_memory |= after != remembered;
            latches[latch] = (after << 6u) | (remembered << 9u);
        }
        fuel -= 3 * i32(latch_count) + 1;
        let status = end_round(round_number, has_changed, has_left_memory);
        if fuel > 0 && status != UNSETTLED {
            return select(LOSES, MAY_WIN, status == STABLE && targets_are_served(case_number));
        }
    }
    return MAY_WIN;
}

fn judge_board(first_case: u32) -> u32 {
    for (var turn = 0u; turn < puzzle.case_count && fuel > 0; turn++) {
        if settle_case((first_case + turn) % puzzle.case_count) == LOSES {
            return LOSES;
        }
    }
    return MAY_WIN;
}
