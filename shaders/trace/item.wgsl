// Does one item of the present phase, for the conductor and the wide dispatches alike.
//
// The phases fall into three sorts, each with a function of its own. One function for all would be slow on a software
// adapter, which runs every branch that it has.

const FLOOD_PHASES = (1u << EMIT) | (1u << FLOOD);

fn flood_item(progress: TraceProgress, item: u32) {
    // In `EMIT` the word that is read is a source, and in `FLOOD` it is already a gain.
    var gain = atomicLoad(&lists[select(start_of_queue(), 0u, progress.phase == EMIT) + item]);
    if progress.phase == EMIT {
        gain = emit(progress, gain);
    }
    follow(gain);
}

fn bookkeeping_item(progress: TraceProgress, item: u32) {
    switch progress.phase {
        case RESET, DISCARD: { reset(item); }
        case CLEAR_LISTED, CLEAR_ALL: { clear_item(progress, item); }
        case COLLECT: { collect(progress, item); }
        case JUDGE: { judge(progress, item); }
        case RECALL: { recall(progress, item); }
        case SEND_CARRIED: {
            if IS_MACHINE {
                send_carried(progress, item);
            }
        }
        default: {}
    }
}

// The loop iterations that one item of a phase may need.
fn loops_per_item(phase: u32) -> u32 {
    let feed_loops = select(0u, MAX_FEEDS_PER_WIRE, is_one_of(phase, UPDATE_PHASES | (1u << SEND_CARRIED)));
    return select(feed_loops, MAX_HOPS, is_one_of(phase, FLOOD_PHASES));
}
