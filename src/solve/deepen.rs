//! Runs the search with no tool, then one, then two, and can take it up again where it stopped.

use super::depth::{Depth, Searcher};
use super::effort::{Effort, Method};
use super::engine::EngineChoice;
use super::hunt::hunt;
use super::pool::{MOST_LAYOUTS, MOST_WINS_KEPT};
use super::problem::Problem;
use super::routes::Atlas;
use crate::board::{Board, Piece, tools_used};

/// In a meter's units: about a twentieth of a second. A depth within it runs on one thread.
const SHORT_DEPTH: usize = 2_000_000;
/// The rounds of the hunt before the first long depth. Each later depth gets four times as many.
const FIRST_HUNT: u64 = 4;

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
}

impl Frontier {
    /// For a board on which fewer tools are known not to win.
    pub fn from_depth(at_least: usize) -> Self {
        Self { at_least, ..Self::default() }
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

    fn deepen(&mut self) {
        (self.at_least, self.subtrees_done) = (self.at_least + 1, 0);
        self.long_depths += u32::from(self.long_depths > 0);
    }
}

/// Finds the fewest further tools that win `board`. What it has placed already stays where it is.
pub fn solve(board: &Board, query: Query, effort: &Effort) -> Answer {
    resume(board, query, effort, &mut Frontier::default())
}

/// As [`solve`], from where an earlier search of the same board, by the same method, left `frontier`.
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
    let atlas = (effort.method == Method::Routes).then(|| Atlas::new(&problem)).flatten();
    let mut engine = EngineChoice::new(&effort.engine, &problem.layout, atlas.as_ref());
    let searcher = Searcher { board, problem: &problem, atlas: atlas.as_ref(), effort };

    while frontier.at_least <= most_tools {
        let tools = frontier.at_least;
        budget.progress.set_stage(tools);
        tell(frontier);
        if frontier.long_depths > 0 && !query.skips_the_hunt {
            let rounds = FIRST_HUNT << (2 * (frontier.long_depths - 1).min(8));
            while frontier.rounds_hunted < rounds && frontier.least_win().is_none() {
                let most = frontier.best.as_ref().map_or(most_tools, |best| most_tools.min(tools_used(best) - 1));
                let Some(found) = hunt(&searcher, tools..=most, frontier.rounds_hunted) else {
                    return unfinished(frontier);
                };
                frontier.rounds_hunted += 1;
                if let Some(win) = found {
                    frontier.offer(&win);
                    tell(frontier);
                }
            }
        }
        if !query.count && frontier.least_win().is_some() {
            return unfinished(frontier);
        }

        let depth = Depth {
            tools,
            count: query.count,
            subtrees_done: frontier.subtrees_done,
            fuel: (frontier.long_depths == 0 && atlas.is_some() && engine.sieve.is_none()).then_some(SHORT_DEPTH),
            sieve: engine.sieve.as_ref(),
        };
        let start = budget.clock.now();
        let ending = searcher.search(depth);
        let is_only_long = ending.is_spent && depth.fuel.is_some() && !budget.is_spent();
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
            frontier.long_depths = 1;
            continue;
        } else if !ending.was_cut_short {
            frontier.at_least = problem.most_tools + 1;
            break;
        }

        // Until a depth has been long, what is hunted would depend on the engine.
        if tools < most_tools && depth.fuel.is_none() {
            let time = budget.clock.now() - start;
            engine.reconsider(time, |sieve| {
                let again = Depth { tools, sieve: Some(sieve), ..Depth::default() };
                !Searcher { effort: &effort.within(time), ..searcher }.search(again).is_spent
            });
        }
        frontier.deepen();
    }
    Answer::Unsolvable
}
