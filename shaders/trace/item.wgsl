// One item of the present phase. The items of a phase may run in any order, and all at once.
//
// There are three sorts of work, each with a function of its own: a software adapter runs every branch that it has.

const FLOODS = (1u << SEED) | (1u << FLOOD);
const UPDATES = (1u << UPDATE_ALL) | (1u << UPDATE_DUE);
const CHORES = ~(FLOODS | UPDATES);

// How many items of the job are of that sort: all or none.
fn items_of(plan: Plan, sort: u32) -> u32 {
    return select(0u, plan.count, is_one_of(plan.phase, sort));
}

fn flood_item(plan: Plan, item: u32) {
    var gain = atomicLoad(&lists[select(start_of_queue(), 0u, plan.phase == SEED) + item]);
    if plan.phase == SEED {
        gain = seed(plan, gain);
    }
    follow(gain);
}

fn chore(plan: Plan, item: u32) {
    switch plan.phase {
        case RESET, FORGET: { reset(item); }
        case DARKEN_LISTED, DARKEN_ALL: { darken_item(plan, item); }
        case COLLECT: { collect(plan, item); }
        case JUDGE: { judge(plan, item); }
        default: {}
    }
}
