//! The search with exactly some number of tools, by either method, on as many threads as suit it.

use super::budget::BudgetMeter;
use super::effort::Effort;
use super::engine::AnySieve;
use super::method::Method;
use super::pool::{Halt, Pool, WinningTool, Wins};
use super::problem::Problem;
use super::routes::{Atlas, MOST_TOOLS, RouteSearch};
use super::search::Search;
use crate::platform::run_threads;
use crate::rules::board::{Board, Piece};
use crate::rules::optics::Kind;

const MEMORY_FOR_THREADS: usize = 640 << 20;
/// A unit of work in the search by light takes about so many times as long as one in following routes.
pub const LIGHT_COST: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Depth<'a> {
    pub tools: usize,
    pub count: bool,
    pub subtrees_done: u64,
    /// With a limit on its work it runs on one thread, and so stops at the same point on every machine.
    pub fuel: Option<usize>,
    pub sieve: Option<&'a AnySieve>,
}

pub struct Ending {
    pub wins: Wins,
    pub is_spent: bool,
    /// Whether any branch was left for want of more tools. If none was, more would not help.
    pub was_cut_short: bool,
    pub subtrees_done: u64,
    /// The work of all its threads, weighed so that it can be compared between methods.
    pub cost: usize,
}

#[derive(Clone, Copy)]
pub struct Searcher<'a> {
    pub board: &'a Board,
    pub problem: &'a Problem,
    pub atlas: Option<&'a Atlas<'a>>,
    pub effort: &'a Effort,
    /// Without an atlas it is always the search by light.
    pub method: Method,
}

impl Searcher<'_> {
    pub fn search(&self, depth: Depth) -> Ending {
        let atlas = if self.method != Method::Light && depth.tools <= MOST_TOOLS { self.atlas } else { None };
        let pool = Pool::new(if atlas.is_some() { 0 } else { depth.tools }, depth.count, depth.subtrees_done);
        let threads = if depth.tools < 2 || depth.fuel.is_some() { 1 } else { self.threads() };
        let endings = run_threads(threads, || {
            let meter = BudgetMeter::with_fuel(&self.effort.budget, depth.fuel.unwrap_or(usize::MAX));
            // Subtrees are numbered otherwise with a sieve.
            let (of_light, of_routes) = match depth.sieve.filter(|_| depth.subtrees_done == 0) {
                Some(AnySieve::Light(sieve)) => (Some(&**sieve), None),
                Some(AnySieve::Routes(sieve)) => (None, Some(&**sieve)),
                None => (None, None),
            };
            let mut search = Search::new(self.problem, meter, pool.share(), of_light);
            let ended = match atlas {
                Some(atlas) if self.method == Method::Floods => {
                    RouteSearch::new(atlas, &mut search, None).run_by_flooding(depth.tools)
                }
                Some(atlas) => {
                    RouteSearch::new(atlas, &mut search, None).sifted_by(of_routes, depth.tools).run(depth.tools)
                }
                None => search.run(depth.tools),
            };
            let stopped_in = (ended == Err(Halt::Spent)).then(|| search.share.unfinished());
            (
                stopped_in,
                search.was_cut_short,
                search.own_work.saturating_mul(LIGHT_COST - 1).saturating_add(search.meter.work()),
            )
        });
        let stopped_in = endings.iter().filter_map(|ending| ending.0).min();
        Ending {
            cost: endings.iter().fold(0, |cost, ending| ending.2.saturating_add(cost)),
            wins: pool.into_wins(),
            is_spent: stopped_in.is_some(),
            was_cut_short: depth.subtrees_done > 0 || endings.iter().any(|ending| ending.1),
            // Boards of earlier subtrees may still have been waiting for a sieve.
            subtrees_done: stopped_in.filter(|_| depth.sieve.is_none()).map_or(0, |at| at - 1).max(depth.subtrees_done),
        }
    }

    pub fn threads(&self) -> usize {
        let (cells, elements) = (self.problem.layout.size.area(), self.problem.layout.elements.len());
        // A tracer's colours and rays at their worst, and the tables by cell with their undo log.
        let tables = cells * (12 + 20 * self.problem.tool_types.len());
        let bytes_each = (elements * 768 * 16).min(192 << 20) + tables + (4 << 20);
        self.effort.threads.min(MEMORY_FOR_THREADS / bytes_each).max(1)
    }

    pub fn pieces(&self, win: &[WinningTool]) -> Vec<Piece> {
        let (mut built, first) = (self.board.clone(), self.board.placed.len());
        for tool in win {
            let piece = self.problem.tool_types[usize::from(tool.tool_type)].tool.piece(tool.at, tool.angle);
            let link = || built.placed_at(tool.partner).map_or_else(|| Some(built.unused_link()), |it| it.link.clone());
            let link = if piece.kind == Kind::Portal { link() } else { None };
            built.placed.push(Piece { link, ..piece });
        }
        built.placed.split_off(first)
    }
}
