//! Iterative deepening: searches with no tool, then with one, then with two.
//!
//! Each of those searches is a *depth*. The first win is therefore one with the fewest tools, and if the last depth
//! ends without one the board is unsolvable. A depth costs 10 to 40 times as much as the one before, so repeating the
//! shallow levels costs little.
//!
//! A depth is *short* if one thread ends it within `SHORT_DEPTH` units of work, and *long* otherwise. Short depths are
//! used to choose the method. Long ones run on all threads, and each is preceded by random restarts.

use super::depth::{Depth, DepthResult, Searcher, work_limit_for};
use super::engine_choice::EngineChoice;
use super::frontier::Frontier;
use super::method_choice::{SHORT_DEPTH, candidate_methods, cheaper_method};
use super::restarts::run_due_restarts;
use crate::reasoning::solve::pool::{MOST_LAYOUTS, MOST_WINS_KEPT, WinningTool};
use crate::reasoning::solve::problem::Problem;
use crate::reasoning::solve::request::effort::Effort;
use crate::reasoning::solve::request::method::Method;
use crate::reasoning::solve::request::query::{Answer, Query};
use crate::reasoning::solve::request::scope::is_searched;
use crate::reasoning::solve::routes::BoardTables;
use crate::rules::board::Board;
use crate::rules::trace::CpuTracer;

/// About how much work a board that the GPU has tried would have cost the CPU.
const COST_OF_A_GPU_BOARD: usize = 16;

/// Finds the fewest further tools that win `board`. What it has placed already stays where it is.
pub fn solve(board: &Board, query: Query, effort: &Effort) -> Answer {
    resume(board, query, effort, &mut Frontier::default())
}

/// As [`solve`], from where an earlier search of the same board, with the same [`Effort::method`], left `frontier`.
pub fn resume(board: &Board, query: Query, effort: &Effort, frontier: &mut Frontier) -> Answer {
    resume_reporting(board, query, effort, frontier, &mut |_| {})
}

/// As [`resume`], and calls `report` at the start of each depth and for each smaller win that a restart finds.
pub fn resume_reporting(
    board: &Board,
    query: Query,
    effort: &Effort,
    frontier: &mut Frontier,
    report: &mut dyn FnMut(&Frontier),
) -> Answer {
    let budget = &effort.budget;
    budget.progress.set_stage(frontier.at_least);
    if budget.is_spent() {
        return answer_so_far(frontier);
    }
    if !is_searched(board) {
        return answer_without_a_search(board, query, frontier);
    }
    let Some(problem) = Problem::new(board) else { return Answer::Unsolvable };
    let most_tools = problem.most_tools.min(query.most_tools.unwrap_or(usize::MAX));
    let tables = if effort.method == Some(Method::Light) { None } else { BoardTables::new(&problem) };
    let mut searcher = Searcher { board, problem: &problem, tables: tables.as_ref(), effort, method: Method::Light };
    let methods = candidate_methods(&searcher);
    searcher.method = frontier.method.unwrap_or(methods[0]);
    let engine_for = |method| EngineChoice::new(&effort.engine, tables.as_ref(), method);
    let mut engine = engine_for(searcher.method);

    while frontier.at_least <= most_tools {
        let tools = frontier.at_least;
        budget.progress.set_stage(tools);
        report(frontier);
        if !query.skips_restarts && !run_due_restarts(&searcher, most_tools, frontier, report) {
            return answer_so_far(frontier);
        }
        // A known win with this many tools is the smallest, so this depth, the longest of all, need not be searched.
        if !query.count && frontier.least_win().is_some() {
            return answer_so_far(frontier);
        }

        // Until one has been long, each depth is first tried on one thread, with a limit on its work that shows whether
        // it is short.
        let is_limited = frontier.long_depths == 0 && tables.is_some() && engine.prefilter.is_none();
        let whole = Depth { tools, count: query.count, ..Depth::default() };
        let depth = Depth {
            subtrees_done: frontier.subtrees_done,
            work_limit: if is_limited { Some(work_limit_for(searcher.method, SHORT_DEPTH)) } else { None },
            prefilter: engine.prefilter.as_deref(),
            ..whole
        };
        let (start, earlier_gpu_boards) = (budget.clock.now(), budget.traced_on_gpu());
        let result = searcher.search(depth);
        let (time, gpu_boards) = (budget.clock.now() - start, (budget.traced_on_gpu() - earlier_gpu_boards) as usize);

        // A depth that stopped only at that limit is run again without it, so any win that it met is met again.
        let proved_long = result.is_stopped && is_limited && !budget.is_spent();
        if !proved_long && let Some((_, win)) = &result.wins.first {
            return answer_with_a_win(&searcher, win, &result, query, frontier);
        }
        if result.is_stopped {
            if result.wins.first.is_none() {
                frontier.subtrees_done = result.subtrees_done;
            }
            if !proved_long {
                return answer_so_far(frontier);
            }
        } else if !result.hit_tool_limit {
            // Pruning: no branch was cut for lack of tools, so every deeper search would walk this same tree.
            frontier.at_least = problem.most_tools + 1;
            break;
        }

        // While depths are short, the other methods get to try each one too.
        if frontier.long_depths == 0 && (proved_long || tools < most_tools) {
            // A depth that has proved long goes to another method only if that one finds it clearly short.
            let cost = result.cost.saturating_add(gpu_boards.saturating_mul(COST_OF_A_GPU_BOARD));
            let cost = if proved_long { SHORT_DEPTH / 2 } else { cost.min(SHORT_DEPTH) };
            if let Some(method) = cheaper_method(&searcher, &methods, whole, cost) {
                searcher.method = method;
                engine = engine_for(method);
                frontier.method = Some(method);
                frontier.subtrees_done = 0;
            } else if proved_long {
                frontier.long_depths = 1;
            }
        }
        if proved_long {
            continue;
        }

        // The GPU gets no trial while depths are limited. It would lift the limit, which decides when restarts begin,
        // and so the answer would depend on the engine.
        if tools < most_tools && !is_limited {
            engine.reconsider(time, |prefilter| {
                let again = Depth { tools, prefilter: Some(prefilter), ..Depth::default() };
                !Searcher { effort: &effort.within(time), ..searcher }.search(again).is_stopped
            });
        }
        frontier.deepen();
    }
    Answer::Unsolvable
}

/// What can be said without searching further.
fn answer_so_far(frontier: &Frontier) -> Answer {
    match frontier.least_win() {
        Some(solution) => Answer::Solved { solution, layouts: None },
        None => Answer::Unknown { at_least: frontier.at_least },
    }
}

/// Records a depth that has found `win`. A win that was known before and is as small is preferred to it.
fn answer_with_a_win(
    searcher: &Searcher,
    win: &[WinningTool],
    result: &DepthResult,
    query: Query,
    frontier: &mut Frontier,
) -> Answer {
    let solution = frontier.least_win().unwrap_or_else(|| searcher.pieces(win));
    frontier.best = Some(solution.clone());
    let layouts = result.wins.layouts.len();
    if !query.count || result.is_stopped || layouts > MOST_LAYOUTS {
        frontier.wins.clear();
        frontier.has_every_win = false;
        return Answer::Solved { solution, layouts: None };
    }
    frontier.wins = result.wins.kept.iter().map(|win| searcher.pieces(win)).collect();
    frontier.has_every_win = frontier.wins.len() < MOST_WINS_KEPT;
    Answer::Solved { solution, layouts: Some(layouts) }
}

/// For a board that the solver does not search. Tracing it as it stands settles the depth with no tools, and no other.
fn answer_without_a_search(board: &Board, query: Query, frontier: &mut Frontier) -> Answer {
    if CpuTracer::default().wins(board) {
        *frontier =
            Frontier { best: Some(Vec::new()), wins: vec![Vec::new()], has_every_win: true, ..Frontier::default() };
        return Answer::Solved { solution: Vec::new(), layouts: if query.count { Some(1) } else { None } };
    }
    frontier.at_least = frontier.at_least.max(1);
    if query.most_tools == Some(0) { Answer::Unsolvable } else { answer_so_far(frontier) }
}
