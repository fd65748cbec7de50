//! Runs the search with no tool, then one, then two.

use super::Effort;
use super::batch::Sieve;
use super::budget::Budget;
use super::budget::BudgetMeter;
use super::engine::EngineChoice;
use super::pool::{Halt, MOST_LAYOUTS, Pool, Wins};
use super::problem::Problem;
use super::search::Search;
use super::trial_board::Placed;
use crate::board::{Board, Piece};
use crate::optics::Kind;
use crate::platform::run_threads;

const MEMORY_FOR_THREADS: usize = 640 << 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct Query {
    /// Count the layouts of the least size.
    pub count: bool,
    /// Look for no solution with more tools than this.
    pub most_tools: Option<usize>,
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

/// Finds the fewest further tools that win `board`. What it has placed already stays where it is.
pub fn solve(board: &Board, query: Query, effort: &Effort) -> Answer {
    let Budget { progress, clock, .. } = &effort.budget;
    progress.set_stage(0);
    if !effort.budget.spend(0) {
        return Answer::Unknown { at_least: 0 };
    }
    let Some(problem) = Problem::new(board) else { return Answer::Unsolvable };
    let (most_tools, mut choice) = (
        problem.most_tools.min(query.most_tools.unwrap_or(usize::MAX)),
        EngineChoice::new(&effort.engine, &problem.layout),
    );
    for tools in 0..=most_tools {
        progress.set_stage(tools);
        let start = clock.now();
        let Depth { wins: Wins { first, layouts }, is_spent, was_cut_short } =
            search_depth(&problem, tools, query.count, effort, choice.sieve.as_deref());
        if let Some((_, placed)) = first {
            let is_counted = query.count && !is_spent && layouts.len() <= MOST_LAYOUTS;
            return Answer::Solved {
                solution: pieces(board, &problem, &placed),
                layouts: is_counted.then_some(layouts.len()),
            };
        } else if is_spent {
            return Answer::Unknown { at_least: tools };
        } else if !was_cut_short || tools == most_tools {
            break;
        }
        let time = clock.now() - start;
        choice.reconsider(&problem.layout, time, |sieve| {
            let trial = Effort { budget: effort.budget.clone().within(time), ..effort.clone() };
            !search_depth(&problem, tools, false, &trial, Some(sieve)).is_spent
        });
    }
    Answer::Unsolvable
}

/// How the search with exactly some number of tools ended.
struct Depth {
    wins: Wins,
    is_spent: bool,
    was_cut_short: bool,
}

fn search_depth(problem: &Problem, tools: usize, count: bool, effort: &Effort, sieve: Option<&dyn Sieve>) -> Depth {
    let pool = Pool::new(tools, count);
    let endings = run_threads(if tools < 2 { 1 } else { thread_count(problem, effort) }, || {
        let mut search = Search::new(problem, BudgetMeter::new(&effort.budget), pool.share(), sieve);
        (search.run(tools), search.was_cut_short)
    });
    Depth {
        wins: pool.into_wins(),
        is_spent: endings.iter().any(|&(ending, _)| ending == Err(Halt::Spent)),
        was_cut_short: endings.iter().any(|&(_, was_cut_short)| was_cut_short),
    }
}

fn thread_count(problem: &Problem, effort: &Effort) -> usize {
    let (cells, elements) = (problem.layout.size.area(), problem.layout.elements.len());
    // A tracer's colours and rays at their worst, and the tables by cell with their undo log.
    let bytes_each = (elements * 768 * 16).min(192 << 20) + cells * (12 + 20 * problem.tool_types.len()) + (4 << 20);
    effort.threads.min(MEMORY_FOR_THREADS / bytes_each).max(1)
}

fn pieces(board: &Board, problem: &Problem, placed: &[Placed]) -> Vec<Piece> {
    let (mut built, first) = (board.clone(), board.placed.len());
    for (index, tool) in placed.iter().enumerate() {
        let piece = problem.tool_types[tool.tool_type].tool.piece(tool.at, tool.angles.first());
        let link = || {
            if tool.partner < index {
                built.placed[first + tool.partner].link.clone()
            } else {
                Some(built.unused_link())
            }
        };
        let link = if piece.kind == Kind::Portal { link() } else { None };
        built.placed.push(Piece { link, ..piece });
    }
    built.placed.split_off(first)
}
