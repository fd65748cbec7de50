// One round of all cases at once: the light that merges at the junctions, and then the gates' next outputs.
//
// A gate reads the outputs that the round began with, and writes its own to the other of its two sets. So updating a gate
// twice in a round, or one that is not due, does no harm. A gate that has changed is due once more, and that brings its
// other set up to date.

// The bits of `report.flags`. A gate that feeds a junction has changed:
const MUST_MERGE = 2u;
// A gate has changed that has more readers than it could list:
const MUST_UPDATE_ALL = 4u;
// A junction has gained light that it has yet to pass on:
const MUST_MERGE_AGAIN = 8u;
// The rest of the word, in units of `ONE_DUE`, is the length of the list of gates that the round has changed.

// What this thread's gates have to add to `report.flags`, `CHANGED_CASES` and `CASES_OFF_CHECKPOINT`.
var<private> thread_flags: u32;
var<private> thread_changed: Cases;
var<private> thread_off_checkpoint: Cases;

// One item of `CLEAR_JUNCTIONS`. Light that runs in a loop would keep itself alive, so merging starts from darkness.
fn clear_junction(number: u32) {
    for (var plane = 0u; plane < 3u; plane++) {
        store_plane(params.element_count + number, plane, 0u, Cases());
    }
}

// Adds light to a junction, and returns as much of it as is new there and has other junctions to go on to.
fn add_to_junction(junction: u32, light: Light) -> Light {
    let red = add_to_plane(junction, 0u, channel_of(light, 0u));
    let green = add_to_plane(junction, 1u, channel_of(light, 1u));
    let blue = add_to_plane(junction, 2u, channel_of(light, 2u));
    let gained = Light(vec3u(red.x, green.x, blue.x), vec3u(red.y, green.y, blue.y));
    return filtered(gained, select(7u, 0u, atomicLoad(&network.nets[junction].onward_count) == 0u));
}

// One item of `MERGE`: adds the light of one ray to the junction that it ends on. The thread passes on what that gains,
// through up to `MAX_HOPS` junctions, as along a line of splitters. Whatever it must leave is left to another `MERGE`.
fn merge(progress: TraceProgress, number: u32) {
    let link = load_link(start_of_merges(), number);
    var junction = link.y;
    var gained = add_to_junction(junction, light_at(progress, link.x));
    var has_left_any = false;
    for (var hop = 0u; hop < MAX_HOPS && has_any(lit_cases(gained)); hop++) {
        let net = &network.nets[junction];
        let light = gained;
        let onward_count = atomicLoad(&(*net).onward_count);
        has_left_any |= onward_count > MAX_ONWARD;
        gained = Light();
        for (var branch = 0u; branch < min(onward_count, MAX_ONWARD); branch++) {
            let onward = atomicLoad(&(*net).onward[branch]);
            let gained_there = add_to_junction(onward & NET_BITS, filtered(light, onward >> GAINED_SHIFT));
            if has_any(lit_cases(gained_there)) {
                // The thread can go on with only one branch.
                has_left_any |= has_any(lit_cases(gained));
                gained = gained_there;
                junction = onward & NET_BITS;
            }
        }
    }
    if has_left_any || has_any(lit_cases(gained)) {
        atomicOr(&report.flags, MUST_MERGE_AGAIN);
    }
}

// Does for all cases what `next_output` does for one. A gate of one colour gives white here, and its taps colour that.
fn next_outputs(config: u32, left: Light, right: Light) -> Light {
    let a = lit_cases(left);
    let b = lit_cases(right);
    if IS_MACHINE && (config & IS_OUTPUT_PIN) != 0u {
        return mixed(colored(a, 7u), right);
    }
    let rows = config >> TRUTH_TABLE_SHIFT;
    let without_b = (~a & all_cases_if((rows & 1u) != 0u)) | (a & all_cases_if((rows & 2u) != 0u));
    let with_b = (~a & all_cases_if((rows & 4u) != 0u)) | (a & all_cases_if((rows & 8u) != 0u));
    let shines = (~b & without_b) | (b & with_b);
    let passed = mixed(mixed(left, right), colored(all_cases_if((config & PASSES_COLORS) == 0u), 7u));
    return Light(passed.low & vec3u(shines.x), passed.high & vec3u(shines.y));
}

// The gate of an item of `UPDATE_ALL`, or of `UPDATE_DUE`, which has an item for each place in the readers of each gate
// that the last round changed. An empty place gives element 0.
fn gate_to_update(progress: TraceProgress, item: u32) -> u32 {
    let is_due = progress.phase == UPDATE_DUE;
    let index = select(item, start_of_due(progress.round_number & 1u) + item / MAX_FEEDS_PER_WIRE, is_due);
    var gate = atomicLoad(&lists[index]);
    if is_due {
        gate = atomicLoad(&network.nets[gate].readers[item % MAX_FEEDS_PER_WIRE]);
    }
    return gate;
}

// One item of `UPDATE_ALL` or `UPDATE_DUE`. A case that has ended keeps its outputs, and so does an element that is no gate.
fn update_item(progress: TraceProgress, item: u32) {
    let gate = gate_to_update(progress, item);
    let net = &network.nets[gate];
    let config = atomicLoad(&(*net).config);
    let left = light_at(progress, atomicLoad(&(*net).ports[0]));
    let right = light_at(progress, atomicLoad(&(*net).ports[1]));
    let outputs = next_outputs(config, left, right);
    let moving = load_set(OPEN_CASES) & all_cases_if((config & ~(MUST_MERGE | MUST_UPDATE_ALL)) != 0u);

    let parity = progress.round_number & 1u;
    var changed = Cases();
    var plane = 0u;
    loop {
        let before = load_plane(gate, plane, parity);
        let after = (channel_of(outputs, plane) & moving) | (before & ~moving);
        store_plane(gate, plane, 1u - parity, after);
        if is_checkpoint_round(progress.round_number) {
            store_plane(gate, plane, AT_CHECKPOINT, before);
        }
        changed |= after ^ before;
        thread_off_checkpoint |= (after ^ load_plane(gate, plane, AT_CHECKPOINT)) & moving;
        continuing {
            plane++;
            break if plane == select(1u, 3u, has_many_colors(config));
        }
    }

    thread_changed |= changed;
    if has_any(changed) {
        thread_flags |= config & (MUST_MERGE | MUST_UPDATE_ALL);
        if atomicExchange(&(*net).listed_in, progress.round_number) != progress.round_number {
            atomicStore(&lists[start_of_due(1u - parity) + atomicAdd(&report.flags, ONE_DUE) / ONE_DUE], gate);
        }
    }
}

// A thread calls this once it has updated all its gates.
fn flush_thread_totals() {
    if thread_flags != 0u {
        atomicOr(&report.flags, thread_flags);
    }
    add_to_set(CHANGED_CASES, thread_changed);
    add_to_set(CASES_OFF_CHECKPOINT, thread_off_checkpoint);
    thread_flags = 0u;
    thread_changed = Cases();
    thread_off_checkpoint = Cases();
}
