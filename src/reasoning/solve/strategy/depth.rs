//! Runs one depth, which is the search with one number of tools, by one method and on as many threads as suit it.

use crate::platform::run_threads;
use crate::reasoning::solve::light::LightSearch;
use crate::reasoning::solve::pool::{Halt, WinningTool, Wins, WorkPool};
use crate::reasoning::solve::problem::Problem;
use crate::reasoning::solve::request::budget::BudgetMeter;
use crate::reasoning::solve::request::effort::Effort;
use crate::reasoning::solve::request::method::Method;
use crate::reasoning::solve::routes::{BoardTables, MOST_TOOLS, Prefilter, RouteSearch};
use crate::rules::board::{Board, Piece};
use crate::rules::optics::Kind;

/// The bytes that all threads together may need at worst.
const MEMORY_FOR_THREADS: usize = 640 << 20;
/// A unit of work in the search by light takes about so many times as long as one in the search by routes.
const LIGHT_COST: usize = 4;

/// How much work `method` can do for `cost`, which is work weighted so that it compares between methods.
pub fn work_limit_for(method: Method, cost: usize) -> usize {
    if method == Method::Light { cost / LIGHT_COST } else { cost }
}

/// One search with a limit on the number of tools.
#[derive(Clone, Copy, Default)]
pub struct Depth<'a> {
    pub tools: usize,
    /// Whether to find every win, and not only the first.
    pub count: bool,
    /// An earlier run has searched so many subtrees, which are skipped.
    pub subtrees_done: u64,
    /// With a limit on its work it runs on one thread, and so stops at the same point on every machine.
    pub work_limit: Option<usize>,
    pub prefilter: Option<&'a dyn Prefilter>,
}

pub struct DepthResult {
    pub wins: Wins,
    /// Whether the budget or the work limit stopped it before the end of its tree.
    pub is_stopped: bool,
    /// Whether any branch was cut for lack of tools. If none was, more tools would not help.
    pub hit_tool_limit: bool,
    /// For a stopped search, how many of the first subtrees a later run may skip.
    pub subtrees_done: u64,
    /// The work of all its threads, weighted so that it compares between methods.
    pub cost: usize,
}

struct ThreadResult {
    /// If the thread was stopped, the number of the first subtree that it may have left unfinished.
    stopped_in: Option<u64>,
    hit_tool_limit: bool,
    cost: usize,
}

/// A board that is ready to be searched by one method.
#[derive(Clone, Copy)]
pub struct Searcher<'a> {
    pub board: &'a Board,
    pub problem: &'a Problem,
    /// None for a board past the limits of the search by routes. It is searched by light, whatever `method` says.
    pub tables: Option<&'a BoardTables<'a>>,
    pub effort: &'a Effort,
    pub method: Method,
}

impl Searcher<'_> {
    pub fn search(&self, depth: Depth) -> DepthResult {
        let tables = if self.method != Method::Light && depth.tools <= MOST_TOOLS { self.tables } else { None };
        let pool = WorkPool::new(if tables.is_some() { 0 } else { depth.tools }, depth.count, depth.subtrees_done);
        let threads = if depth.tools < 2 || depth.work_limit.is_some() { 1 } else { self.threads() };
        let results = run_threads(threads, || self.search_on_this_thread(depth, tables, &pool));
        let stopped_in = results.iter().filter_map(|result| result.stopped_in).min();
        // With a prefilter, branches of earlier subtrees may still have been waiting, so none counts as done.
        let subtrees_done = match stopped_in {
            Some(subtree) if depth.prefilter.is_none() => depth.subtrees_done.max(subtree - 1),
            _ => depth.subtrees_done,
        };
        DepthResult {
            cost: results.iter().fold(0, |cost, result| result.cost.saturating_add(cost)),
            wins: pool.into_wins(),
            is_stopped: stopped_in.is_some(),
            // Nothing is remembered of the subtrees that an earlier run searched, so they may have hit the limit.
            hit_tool_limit: depth.subtrees_done > 0 || results.iter().any(|result| result.hit_tool_limit),
            subtrees_done,
        }
    }

    fn search_on_this_thread(&self, depth: Depth, tables: Option<&BoardTables>, pool: &WorkPool) -> ThreadResult {
        let meter = BudgetMeter::with_work_limit(&self.effort.budget, depth.work_limit.unwrap_or(usize::MAX));
        // A prefilter changes how subtrees are numbered, so a depth that is partly done goes on without it.
        let prefilter = if depth.subtrees_done == 0 { depth.prefilter } else { None };
        let mut search = LightSearch::new(self.problem, meter, pool.cursor());
        let result = match tables {
            Some(tables) if self.method == Method::Floods => {
                RouteSearch::new(tables, &mut search, None).run_by_flooding(depth.tools)
            }
            Some(tables) => {
                RouteSearch::new(tables, &mut search, None).with_prefilter(prefilter, depth.tools).run(depth.tools)
            }
            None => search.complete(depth.tools),
        };
        ThreadResult {
            stopped_in: if result == Err(Halt::OutOfBudget) { Some(search.cursor.unfinished()) } else { None },
            hit_tool_limit: search.hit_tool_limit,
            // The meter has counted the work of the search by light once already.
            cost: search.own_work.saturating_mul(LIGHT_COST - 1).saturating_add(search.meter.work()),
        }
    }

    /// As many threads as the effort allows and as fit in memory.
    pub fn threads(&self) -> usize {
        let (cells, elements) = (self.problem.layout.size.area(), self.problem.layout.elements.len());
        // Each thread has tables by cell with their undo log, and a tracer whose rays are counted here at their worst.
        let tables = cells * (12 + 20 * self.problem.tool_types.len());
        let bytes_each = (elements * 768 * 16).min(192 << 20) + tables + (4 << 20);
        self.effort.threads.min(MEMORY_FOR_THREADS / bytes_each).max(1)
    }

    /// A win as pieces that can be placed on the board. Each portal pair gets a link that is not in use.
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
