// The last tool of a search, one placement a thread. A thread's number spells out which.

// One kind of tool to try on one board.
struct Task {
    first_thread: u32,
    board: u32,
    // In `words`: three for each tool that stands already, and one for each crossing.
    first_tool: u32,
    tool_count: u32,
    first_crossing: u32,
    crossing_count: u32,
    kind_and_color: u32,
    angles: u32,
    first_case: u32,
}

struct Findings {
    traced: atomic<u32>,
    // By board: whether any of its candidates may win.
    may_win: array<atomic<u32>>,
}

// The one after the last holds only the end of the threads.
@group(0) @binding(4) var<storage, read> tasks: array<Task>;
// It starts with the cells that have no fixed piece.
@group(0) @binding(5) var<storage, read> words: array<u32>;
@group(0) @binding(7) var<storage, read_write> findings: Findings;

var<workgroup> traced_here: atomic<u32>;
// What is left of the thread's number within its task.
var<private> choices: u32;
// For each tool that stands already: its present angle, and those still to come.
var<private> untried: array<u32, MOST_PLACED>;

fn choose(count: u32) -> u32 {
    let chosen = choices % count;
    choices /= count;
    return chosen;
}

fn choose_angle(angles: u32) -> u32 {
    var rest = angles;
    for (var skipped = choose(countOneBits(angles)); skipped > 0u; skipped--) {
        rest &= rest - 1u;
    }
    return firstTrailingBit(rest);
}

fn task_of(thread: u32) -> Task {
    var low = 0u;
    var high = puzzle.task_count;
    while high - low > 1u {
        let middle = (low + high) / 2u;
        let is_later = tasks[middle].first_thread <= thread;
        low = select(low, middle, is_later);
        high = select(middle, high, is_later);
    }
    return tasks[low];
}

// Turns a tool that stands already to the first of `angles`, or with none, starts its angles over.
fn turn_tool(task: Task, tool: u32, angles: u32) {
    let first = task.first_tool + 3u * tool;
    untried[tool] = select(angles, words[first + 2u], angles == 0u);
    placed[tool].x = words[first] | (firstTrailingBit(untried[tool]) << 25u);
    twins[tool] = untried[tool];
}

// Counts through the tools' angles like an odometer, and skips the twins of each angle that has lost.
fn turn_to_next(task: Task) -> bool {
    for (var tool = 0u; tool < task.tool_count; tool++) {
        let rest = untried[tool] & ~twins[tool];
        turn_tool(task, tool, rest);
        if rest != 0u {
            return true;
        }
    }
    return false;
}

// Adds the task's tool, unless its cell is taken.
fn place_tool(task: Task, cell: u32, angle: u32, partner: u32) -> bool {
    var is_free = true;
    for (var tool = 0u; tool < placed_count; tool++) {
        is_free &= (placed[tool].x & 0xfffffu) != cell;
    }
    let place = cell | ((task.kind_and_color & 31u) << 20u) | (angle << 25u);
    placed[placed_count] = vec2u(place, (puzzle.fixed_count + partner) | (task.kind_and_color & 0xffff0000u));
    placed_count++;
    return is_free;
}

// False if the number spells no board, or one whose new tool misses the light that it was to meet.
fn lay_out(task: Task) -> bool {
    let angle = choose_angle(task.angles);
    let crossing = words[task.first_crossing + choose(task.crossing_count)];
    let kind = task.kind_and_color & 31u;
    if i32(crossing >> 25u) > reach(Optic(kind, i32(angle), 0u), i32((crossing >> 20u) & 31u)) {
        return false;
    }
    for (placed_count = 0u; placed_count < task.tool_count; placed_count++) {
        placed[placed_count].y = words[task.first_tool + 3u * placed_count + 1u];
        turn_tool(task, placed_count, 0u);
    }
    var is_laid = place_tool(task, crossing & 0xfffffu, angle, task.tool_count + 1u);
    if kind == PORTAL {
        let partner_angle = choose_angle(task.angles);
        is_laid &= place_tool(task, words[choose(puzzle.free_count)], partner_angle, task.tool_count);
    }
    return is_laid;
}

@compute @workgroup_size(WIDE_GROUP)
fn sift(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
    let thread = puzzle.first_thread + id.x;
    if thread < tasks[puzzle.task_count].first_thread {
        let task = task_of(thread);
        choices = thread - task.first_thread;
        fuel = i32(TRIAL_FUEL);
        for (var has_board = lay_out(task); has_board; has_board = turn_to_next(task)) {
            atomicAdd(&traced_here, 1u);
            fuel -= i32(task.tool_count);
            if judge_board(task.first_case) == MAY_WIN {
                atomicStore(&findings.may_win[task.board], 1u);
                break;
            }
        }
    }
    workgroupBarrier();
    if local == 0u {
        atomicAdd(&findings.traced, atomicLoad(&traced_here));
    }
}
