//! Random restarts: many short searches by routes, each down a random part of the tree and with tools to spare.
//!
//! They prove nothing, but they often find a win long before the exhaustive search gets to its depth. That win can be
//! shown at once. And if the exhaustive search then proves that fewer tools fail, its last and longest depth is saved.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::depth::Searcher;
use super::frontier::Frontier;
use crate::platform::run_threads;
use crate::reasoning::solve::light::LightSearch;
use crate::reasoning::solve::pool::WorkPool;
use crate::reasoning::solve::request::budget::BudgetMeter;
use crate::reasoning::solve::routes::{MOST_TOOLS, RandomOrder, RouteSearch};
use crate::rules::board::{Piece, tools_used};

const RESTARTS_A_ROUND: u64 = 32;
const WORK_A_RESTART: usize = 100_000;
/// Restarts take turns at so many tool limits, from the present depth up. More tools would only let them wander.
const MOST_SIZES: usize = 8;

/// Runs the rounds of restarts that are due before the present depth. Each looks for a win of at most `most_tools` that
/// is smaller than the best so far. Returns false if the effort ran out.
pub fn run_due_restarts(
    searcher: &Searcher,
    most_tools: usize,
    frontier: &mut Frontier,
    report: &mut dyn FnMut(&Frontier),
) -> bool {
    while frontier.restart_rounds_done < frontier.restart_rounds_due(searcher.method) && frontier.least_win().is_none()
    {
        let most = frontier.best.as_ref().map_or(most_tools, |best| most_tools.min(tools_used(best) - 1));
        let found = run_round(searcher, frontier.at_least..=most, frontier.restart_rounds_done);
        // What a round finds before it is stopped depends on timing, so that is dropped and the round is not counted.
        if searcher.effort.budget.is_spent() {
            return false;
        }
        frontier.restart_rounds_done += 1;
        if let Some(win) = found {
            frontier.offer(&win);
            report(frontier);
        }
    }
    true
}

/// The smallest win that this round finds. Each restart is seeded by its number, and a tie goes to the lowest number, so
/// the result does not depend on the threads.
fn run_round(searcher: &Searcher, sizes: RangeInclusive<usize>, round: u64) -> Option<Vec<Piece>> {
    let tables = searcher.tables?;
    let sizes: Vec<usize> = sizes.take(MOST_SIZES).map(|size| size.min(MOST_TOOLS)).collect();
    let restart = |number: u64| {
        let pool = WorkPool::new(0, false, 0);
        let meter = BudgetMeter::with_work_limit(&searcher.effort.budget, WORK_A_RESTART);
        let mut search = LightSearch::new(searcher.problem, meter, pool.cursor());
        // Why it stopped does not matter. Any win is in the pool.
        let _ = RouteSearch::new(tables, &mut search, Some(RandomOrder::new(tables, number)))
            .run(sizes[number as usize % sizes.len()]);
        drop(search);
        let win = searcher.pieces(&pool.into_wins().first?.1);
        Some((tools_used(&win), number, win))
    };
    let next = AtomicU64::new(round * RESTARTS_A_ROUND);
    let numbers = || {
        std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|number| number / RESTARTS_A_ROUND == round)
    };
    let wins = run_threads(searcher.threads(), || numbers().filter_map(restart).collect::<Vec<_>>());
    wins.into_iter().flatten().min_by_key(|&(tools, number, _)| (tools, number)).map(|(.., win)| win)
}
