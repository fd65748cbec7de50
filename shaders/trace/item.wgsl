// Does one item of the present phase, for the conductor and the wide dispatches alike.
//
// The phases fall into three sorts, each with a function of its own. One function for all would be slow on a software
// adapter, which runs every branch that it has.

// Each sort is a set, with a bit for each of its phases.
const FLOOD_PHASES = (1u << EMIT) | (1u << FLOOD);
const UPDATE_PHASES = (1u << UPDATE_ALL) | (1u << UPDATE_DUE);
const BOOKKEEPING_PHASES = ~(FLOOD_PHASES | UPDATE_PHASES);

// How many items of the present job are of one of these phases: all of them or none.
fn items_of(progress: TraceProgress, phases: u32) -> u32 {
    return select(0u, progress.job_length, is_one_of(progress.phase, phases));
}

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
        case SEND_CARRIED: {
            if IS_MACHINE {
                send_carried(progress, item);
            }
        }
        default: {}
    }
}
