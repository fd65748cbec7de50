//! Runs the search with no tool, then one, then two, and can take it up again where it stopped.

use super::depth::{Depth, LIGHT_COST, Searcher};
use super::effort::Effort;
use super::engine::EngineChoice;
use super::hunt::hunt;
use super::method::Method;
use super::method_choice::{cheaper_method, contenders};
use super::pool::{MOST_LAYOUTS, MOST_WINS_KEPT};
use super::problem::Problem;
use super::routes::Atlas;
use crate::rules::board::{Board, Piece, tools_used};

/// In a meter's units: about a twentieth of a second. A depth within it runs on one thread.
const SHORT_DEPTH: usize = 2_000_000;
/// The rounds of the hunt before the first long depth. Each later depth gets four times as many.
const FIRST_HUNT: u64 = 4;
/// About what a board that the GPU has tried would have cost the CPU, in a meter's units.
const COST_OF_A_GPU_BOARD: usize = 16;

#[derive(Clone, Copy, Debug, Default)]
pub struct Query {
    /// Count the layouts of the least size.
    pub count: bool,
    /// Look for no solution with more tools than this.
    pub most_tools: Option<usize>,
    /// For a caller that has no use for a win until it is proven least.
    pub skips_the_hunt: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Answer {
    /// `solution` adds the fewest tools that win. `layouts` is there if it was asked for and the count finished.
    Solved {
        solution: Vec<Piece>,
        layouts: Option<usize>,
    },
    Unsolvable,
    /// The effort ran out, having proven only that fewer tools than this cannot win.
    Unknown {
        at_least: usize,
    },
}

/// How far the search of one board has come.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Frontier {
    /// Fewer tools cannot win.
    pub at_least: usize,
    /// The smallest win that is known.
    pub best: Option<Vec<Piece>>,
    /// Once they are counted: the wins of the least size, at each set of angles that light tells apart.
    pub wins: Vec<Vec<Piece>>,
    /// Whether those were few enough to keep them all.
    pub has_every_win: bool,
    /// With `at_least` tools, so many subtrees hold no win. Each method numbers them in its own way.
    subtrees_done: u64,
    /// How many depths were long, with the present one if it has shown itself to be.
    long_depths: u32,
    rounds_hunted: u64,
    /// The method that has taken over from the first, by proving cheaper on this board.
    method: Option<Method>,
}

impl Frontier {
    /// For a board on which fewer tools are known not to win.
    pub fn from_depth(at_least: usize) -> Self {
        Self { at_least, ..Self::default() }
    }

    #[cfg(test)]
    pub(super) fn after_a_long_depth() -> Self {
        Self { long_depths: 1, ..Self::default() }
    }

    /// Takes note of a placement that is known to win.
    pub fn offer(&mut self, win: &[Piece]) {
        if self.best.as_ref().is_none_or(|best| tools_used(win) < tools_used(best)) {
            self.best = Some(win.to_vec());
        }
    }

    fn least_win(&self) -> Option<Vec<Piece>> {
        self.best.clone().filter(|best| tools_used(best) == self.at_least)
    }

    /// How many rounds the hunt may have had before `method` searches the present depth.
    fn rounds_to_hunt(&self, method: Method) -> u64 {
        let Some(earlier_long_depths) = self.long_depths.checked_sub(1) else { return 0 };
        let rounds = FIRST_HUNT << (2 * earlier_long_depths.min(8));
        // The hunt follows routes path by path. Where the proof does better in another way, it gets a smaller share.
        if method == Method::Routes { rounds } else { rounds / 16 }
    }

    fn deepen(&mut self) {
        (self.at_least, self.subtrees_done) = (self.at_least + 1, 0);
        self.long_depths += u32::from(self.long_depths > 0);
    }
}

/// Finds the fewest further tools that win `board`. What it has placed already stays where it is.
pub fn solve(board: &Board, query: Query, effort: &Effort) -> Answer {
    resume(board, query, effort, &mut Frontier::default())
}

/// As [`solve`], from where an earlier search of the same board, with the same [`Effort::method`], left `frontier`.
pub fn resume(board: &Board, query: Query, effort: &Effort, frontier: &mut Frontier) -> Answer {
    resume_telling(board, query, effort, frontier, &mut |_| {})
}

/// The same, and it `tell`s of each depth that it starts on and each smaller win that it meets.
pub fn resume_telling(
    board: &Board,
    query: Query,
    effort: &Effort,
    frontier: &mut Frontier,
    tell: &mut dyn FnMut(&Frontier),
) -> Answer {
    let budget = &effort.budget;
    let unfinished = |frontier: &Frontier| match frontier.least_win() {
        Some(solution) => Answer::Solved { solution, layouts: None },
        None => Answer::Unknown { at_least: frontier.at_least },
    };
    budget.progress.set_stage(frontier.at_least);
    if budget.is_spent() {
        return unfinished(frontier);
    }
    let Some(problem) = Problem::new(board) else { return Answer::Unsolvable };
    let most_tools = problem.most_tools.min(query.most_tools.unwrap_or(usize::MAX));
    let atlas = if effort.method == Some(Method::Light) { None } else { Atlas::new(&problem) };
    let contenders = if atlas.is_some() { contenders(&problem, effort) } else { vec![Method::Light] };
    let method = frontier.method.unwrap_or(contenders[0]);
    let mut searcher = Searcher { board, problem: &problem, atlas: atlas.as_ref(), effort, method };
    let engine_for = |method| EngineChoice::new(&effort.engine, &problem.layout, atlas.as_ref(), method);
    let mut engine = engine_for(method);

    while frontier.at_least <= most_tools {
        let tools = frontier.at_least;
        budget.progress.set_stage(tools);
        tell(frontier);
        if !query.skips_the_hunt && !hunt_before_a_depth(&searcher, most_tools, frontier, tell) {
            return unfinished(frontier);
        }
        if !query.count && frontier.least_win().is_some() {
            return unfinished(frontier);
        }

        // Until one has been long, each depth runs on one thread, with a limit that shows whether it is long.
        let may_be_short = frontier.long_depths == 0 && atlas.is_some() && engine.sieve.is_none();
        let fuel = if searcher.method == Method::Light { SHORT_DEPTH / LIGHT_COST } else { SHORT_DEPTH };
        let whole = Depth { tools, count: query.count, ..Depth::default() };
        let depth = Depth {
            subtrees_done: frontier.subtrees_done,
            fuel: may_be_short.then_some(fuel),
            sieve: engine.sieve.as_ref(),
            ..whole
        };
        let (start, earlier_gpu_boards) = (budget.clock.now(), budget.traced_on_gpu());
        let ending = searcher.search(depth);
        let (time, gpu_boards) = (budget.clock.now() - start, (budget.traced_on_gpu() - earlier_gpu_boards) as usize);
        let is_only_long = ending.is_spent && may_be_short && !budget.is_spent();
        if let Some((_, placed)) = ending.wins.first.as_ref().filter(|_| !is_only_long) {
            let solution = frontier.least_win().unwrap_or_else(|| searcher.pieces(placed));
            let layouts = ending.wins.layouts.len();
            let is_counted = query.count && !ending.is_spent && layouts <= MOST_LAYOUTS;
            frontier.best = Some(solution.clone());
            let kept = ending.wins.kept.iter().filter(|_| is_counted);
            frontier.wins = kept.map(|win| searcher.pieces(win)).collect();
            frontier.has_every_win = is_counted && frontier.wins.len() < MOST_WINS_KEPT;
            return Answer::Solved { solution, layouts: is_counted.then_some(layouts) };
        } else if ending.is_spent {
            frontier.subtrees_done =
                if ending.wins.first.is_none() { ending.subtrees_done } else { depth.subtrees_done };
            if !is_only_long {
                return unfinished(frontier);
            }
        } else if !ending.was_cut_short {
            frontier.at_least = problem.most_tools + 1;
            break;
        }

        if frontier.long_depths == 0 && (is_only_long || tools < most_tools) {
            // A depth that has turned out long is left to another method only if that one finds it quite short.
            let cost = ending.cost.saturating_add(gpu_boards.saturating_mul(COST_OF_A_GPU_BOARD));
            let cost = if is_only_long { SHORT_DEPTH / 2 } else { cost.min(SHORT_DEPTH) };
            if let Some(method) = cheaper_method(&searcher, &contenders, whole, cost) {
                (searcher.method, engine) = (method, engine_for(method));
                (frontier.method, frontier.subtrees_done) = (Some(method), 0);
            } else if is_only_long {
                frontier.long_depths = 1;
            }
        }
        if is_only_long {
            continue;
        }

        // Until a depth has been long, what is hunted would depend on the engine.
        if tools < most_tools && !may_be_short {
            engine.reconsider(time, |sieve| {
                let again = Depth { tools, sieve: Some(sieve), ..Depth::default() };
                !Searcher { effort: &effort.within(time), ..searcher }.search(again).is_spent
            });
        }
        frontier.deepen();
    }
    Answer::Unsolvable
}

/// Runs the rounds of the hunt that are due, for wins of up to `most_tools`. False if the effort ran out.
fn hunt_before_a_depth(
    searcher: &Searcher,
    most_tools: usize,
    frontier: &mut Frontier,
    tell: &mut dyn FnMut(&Frontier),
) -> bool {
    while frontier.rounds_hunted < frontier.rounds_to_hunt(searcher.method) && frontier.least_win().is_none() {
        let most = frontier.best.as_ref().map_or(most_tools, |best| most_tools.min(tools_used(best) - 1));
        let Some(found) = hunt(searcher, frontier.at_least..=most, frontier.rounds_hunted) else { return false };
        frontier.rounds_hunted += 1;
        if let Some(win) = found {
            frontier.offer(&win);
            tell(frontier);
        }
    }
    true
}
