// Finds the hits of only those rays that light could reach, so that the cast of all the others can be left out.
//
// A scout follows one beam, walks each of its rays, and writes the hit. It takes every beam as white, even behind a
// filter, so the rays that it finds include those of every case and round. It marks them, so that each is walked once.
// As in a flood, the second beam of a fork is queued for the next wave.
//
// The scouts give up when the light spreads, when they have found too many rays, or when they have used all their waves.
// The cast then runs after all, and writes over whatever they have found.

// A wave of at least so many beams is wide.
const WIDE_WAVE = 512u;
// How many pieces a scout passes before it queues its beam. A group of threads takes as long as its longest beam, so a
// wide wave is cut short. A narrow wave goes further, since its time is mostly that of its dispatch.
const HOPS_IN_A_WIDE_WAVE = 4u;
const HOPS_IN_A_NARROW_WAVE = 15u;
// A walk takes a step for each bit of its band at most, and a few more. Lavapipe ends a thread's loops at 65,535.
const_assert HOPS_IN_A_NARROW_WAVE * (4096u + SUMMARY_WORDS + 2u) < 65535u;

// A wave may have twice as many beams as the board has sources, and so many more.
const SPARE_BEAMS = 256u;

// The beams are numbered: first those of the sources, and then those of the queue.
struct Scouting {
    // The present wave is the beams `wave_start..wave_end`.
    wave_start: u32,
    wave_end: u32,
    queue_length: atomic<u32>,
    // How many rays have been marked. It is never less than `queue_length`.
    ray_count: atomic<u32>,
    // For each element and direction, a word with a mark for each lane. The slots of the queue follow those.
    words: array<atomic<u32>>,
}

// The arguments of the indirect dispatch of `scout`, and then those of the cast.
@group(0) @binding(8) var<storage, read_write> wide_groups: array<vec4u, 2>;
@group(0) @binding(10) var<storage, read_write> scouting: Scouting;

// The rays that this thread has marked, which it adds to the count all at once.
var<private> thread_rays: u32;

// Stands for no ray. Slot 31 would be that of lane 16, which does not exist.
const NO_SLOT = 31u;

fn beams_so_far() -> u32 {
    return params.source_count + atomicLoad(&scouting.queue_length);
}

fn place_in_queue(number: u32) -> u32 {
    return 24u * params.element_count + number;
}

fn slot_of_beam(number: u32) -> u32 {
    if number < params.source_count {
        let source = source_at(number);
        return slot_of(source, Beam(angle_of(elements[source].pose), 0, 0u));
    }
    return atomicLoad(&scouting.words[place_in_queue(number - params.source_count)]);
}

// Leaves a beam for the next wave. One that finds no room is lost, but by then the scouts have found too many rays,
// and will give up.
fn queue_beam(slot: u32) {
    if slot != NO_SLOT {
        let number = atomicAdd(&scouting.queue_length, 1u);
        if number < params.max_scouted_rays {
            atomicStore(&scouting.words[place_in_queue(number)], slot);
        }
    }
}

// Marks the ray of a beam that leaves `element`. Returns its slot if this thread is the first to do so.
fn claim(element: u32, beam: Beam) -> u32 {
    if beam.color == 0u {
        return NO_SLOT;
    }
    let slot = slot_of(element, beam);
    let mark = 1u << (slot & 31u);
    let is_new = (atomicOr(&scouting.words[slot >> 5u], mark) & mark) == 0u;
    thread_rays += u32(is_new);
    return select(NO_SLOT, slot, is_new);
}

// Does for one ray what the cast does for all: writes its hit, and makes it dark.
fn cast_one_ray(slot: u32) {
    let sender = sender_of(slot);
    var walk = start_walk(cell_of(elements[sender].pose), u32(dir_of(slot)));
    var met = sender;
    while met == sender && may_have_more(walk) {
        let obstacle = next_obstacle(&walk);
        met = select(sender, obstacle.element, is_one_of(slot & 31u, obstacle.lanes));
    }
    // The other half of the word is another lane's, and both halves may still hold an earlier board's hits.
    atomicAnd(&rays[hit_word(slot)], ~(0xffffu << (slot & 16u)));
    atomicOr(&rays[hit_word(slot)], (met ^ sender) << (slot & 16u));
    atomicStore(&rays[color_word(slot)], 0u);
    // The judge also reads the colour of the ray that would run back, which perhaps no scout reaches.
    atomicStore(&rays[color_word(back_slot_of(slot, met, back_lane_of(slot, met)))], 0u);
}

// One thread takes one beam of the wave.
@compute @workgroup_size(WIDE_GROUP)
fn scout(@builtin(global_invocation_id) id: vec3u) {
    let wave_length = scouting.wave_end - scouting.wave_start;
    if id.x >= wave_length {
        return;
    }
    let hops = select(HOPS_IN_A_NARROW_WAVE, HOPS_IN_A_WIDE_WAVE, wave_length >= WIDE_WAVE);
    var slot = slot_of_beam(scouting.wave_start + id.x);
    for (var hop = 0u; hop < hops && slot != NO_SLOT; hop++) {
        cast_one_ray(slot);
        let met = meet(gain_of(slot, 7u));
        slot = claim(met.element, met.out.first);
        let fork = claim(met.element, met.out.second);
        if slot == NO_SLOT {
            slot = fork;
        } else {
            queue_beam(fork);
        }
    }
    queue_beam(slot);
    atomicAdd(&scouting.ray_count, thread_rays);
    if COUNTS_CELLS {
        atomicAdd(&report.cells_walked, thread_cells_walked);
    }
}

fn groups_for(threads: u32) -> u32 {
    return (threads + WIDE_GROUP - 1u) / WIDE_GROUP;
}

// Makes the next wave of the beams that the last one has queued. Once the scouts have given up, every wave is empty.
@compute @workgroup_size(1)
fn plan_wave() {
    scouting.wave_start = scouting.wave_end;
    // Light that forks faster than it ends will reach most rays, so there is no use in following it up to the limit.
    let spreads = beams_so_far() - scouting.wave_start > 2u * params.source_count + SPARE_BEAMS;
    if !spreads && atomicLoad(&scouting.ray_count) <= params.max_scouted_rays {
        scouting.wave_end = beams_so_far();
    }
    wide_groups[0] = vec4u(groups_for(scouting.wave_end - scouting.wave_start), 1u, 1u, 0u);
}

// Gives the next cast its workgroups, unless the scouts have followed every beam.
@compute @workgroup_size(1)
fn plan_cast() {
    let is_needed = scouting.wave_end != beams_so_far();
    let groups = groups_for(params.casting.sender_end - params.casting.first_sender);
    wide_groups[1] = vec4u(countOneBits(params.directions), select(0u, groups, is_needed), 1u, 0u);
}
