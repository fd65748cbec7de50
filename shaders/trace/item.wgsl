// One item of the present phase. The items of a phase may run in any order, and all at once.

fn run_item(plan: Plan, item: u32) {
    var gain = 0u;
    switch plan.phase {
        case RESET_GLOWS, FORGET_GLOWS: { atomicStore(&report.glows[working(item)], 0u); }
        case DARKEN_LISTED: { atomicStore(&colors[atomicLoad(&lists[item]) >> 3u], 0u); }
        case DARKEN_ALL: { atomicStore(&colors[item], 0u); }
        case SEED: { gain = seed(plan, sources[item]); }
        case FLOOD: { gain = atomicLoad(&lists[params.ray_capacity + item]); }
        case UPDATE_GATES: { update(plan, sources[item]); }
        case COLLECT: { collect(plan, item); }
        case JUDGE: { judge(plan, item); }
        default: {}
    }
    follow(gain);
}
