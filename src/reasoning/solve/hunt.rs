//! Looks for wins by many short searches, each down a random part of the tree. It proves nothing.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::budget::BudgetMeter;
use super::depth::Searcher;
use super::pool::Pool;
use super::routes::{MOST_TOOLS, RouteSearch, Whim};
use super::search::Search;
use crate::platform::run_threads;
use crate::rules::board::{Piece, tools_used};

const TRIES_A_ROUND: u64 = 32;
/// In a meter's units.
const FUEL_A_TRY: usize = 100_000;
/// More tools only let a try wander.
const MOST_SLACK: usize = 8;

/// The smallest win that this round meets, which depends only on its number. None if the effort ran out.
pub fn hunt(searcher: &Searcher, sizes: RangeInclusive<usize>, round: u64) -> Option<Option<Vec<Piece>>> {
    let Some(atlas) = searcher.atlas else { return Some(None) };
    let (budget, next) = (&searcher.effort.budget, AtomicU64::new(round * TRIES_A_ROUND));
    let sizes: Vec<usize> = sizes.take(MOST_SLACK).map(|size| size.min(MOST_TOOLS)).collect();
    let attempt = |number: u64| {
        let pool = Pool::new(0, false, 0);
        let mut search = Search::new(searcher.problem, BudgetMeter::with_fuel(budget, FUEL_A_TRY), pool.share(), None);
        let _ = RouteSearch::new(atlas, &mut search, Some(Whim::new(atlas, number)))
            .run(sizes[number as usize % sizes.len()]);
        drop(search);
        let win = searcher.pieces(&pool.into_wins().first?.1);
        Some((tools_used(&win), number, win))
    };
    let numbers = || std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|it| it / TRIES_A_ROUND == round);
    let wins = run_threads(searcher.threads(), || numbers().filter_map(attempt).collect::<Vec<_>>());
    let least = wins.into_iter().flatten().min_by_key(|&(tools, number, _)| (tools, number));
    (!budget.is_spent()).then(|| least.map(|(.., win)| win))
}
