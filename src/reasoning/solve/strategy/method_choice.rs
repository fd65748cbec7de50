//! Chooses among the three methods of search, by measuring them.
//!
//! All are exact, but each is thousands of times slower than another on some boards, and no glance at a board tells
//! which. So after a short depth the other methods try that same depth, and are stopped as soon as they have cost as
//! much. The cheapest takes the next depth, which is usually 10 to 40 times as large, so the trials cost little beside
//! it. Cost is counted in work and not in time, which makes the choice the same on every machine.

use super::depth::{Depth, Searcher, work_limit_for};
use crate::reasoning::solve::request::engine::SearchEngine;
use crate::reasoning::solve::request::method::Method;
use crate::rules::optics::{Kind, Optic};

/// The most that a short depth costs, in units of work. It is about a twentieth of a second on one thread.
pub const SHORT_DEPTH: usize = 2_000_000;
/// A board with so many fixed splitters, prisms and sources together is *crowded*: light may have very many paths to
/// the same place.
const CROWD: usize = 4;
/// A depth that costs less than this says too little about the methods.
const LEAST_COST_TO_COMPARE: usize = 8192;
/// A depth nearly always costs at least so many times as much as the one before.
const LEAST_GROWTH: usize = 4;
/// Only the search by routes runs on a GPU. Where the user has demanded one, another method takes over from that search
/// only if it is so many times cheaper.
const MARGIN_TO_LEAVE_THE_GPU: usize = 8;

/// The methods that may search the board. The first one begins.
pub fn candidate_methods(searcher: &Searcher) -> Vec<Method> {
    if searcher.tables.is_none() {
        return vec![Method::Light];
    }
    if let Some(method) = searcher.effort.method {
        return vec![method];
    }
    let adds_paths =
        |optic: Optic| matches!(optic.kind, Kind::Splitter | Kind::Prism | Kind::Sun) || optic.shines_unfed();
    if searcher.problem.layout.elements.iter().filter(|element| adds_paths(element.optic)).count() < CROWD {
        vec![Method::Routes, Method::Light]
    } else if is_gpu_demanded(searcher) && has_few_paths(searcher) {
        vec![Method::Routes, Method::Floods, Method::Light]
    } else {
        vec![Method::Floods, Method::Routes, Method::Light]
    }
}

fn is_gpu_demanded(searcher: &Searcher) -> bool {
    matches!(searcher.effort.engine, SearchEngine::Gpu(_))
}

/// Whether the search by routes gets through the depth with one tool quickly. A depth on the GPU has no limit on its
/// work, so it must not begin on a board where following each path would never end.
fn has_few_paths(searcher: &Searcher) -> bool {
    let probe = Depth { tools: 1, count: true, work_limit: Some(SHORT_DEPTH / LEAST_GROWTH), ..Depth::default() };
    !Searcher { method: Method::Routes, ..*searcher }.search(probe).is_stopped
}

/// The cheapest of the other `methods` that searches `depth` for less than the `cost` that `leader` had.
pub fn cheaper_method(leader: &Searcher, methods: &[Method], depth: Depth, mut cost: usize) -> Option<Method> {
    if leader.method == Method::Routes && is_gpu_demanded(leader) {
        cost /= MARGIN_TO_LEAVE_THE_GPU;
    }
    let mut cheapest = None;
    for &method in methods.iter().filter(|&&method| method != leader.method) {
        if cost < LEAST_COST_TO_COMPARE {
            break;
        }
        // The search by light grows the fastest from one depth to the next, so it has to win by a third.
        let to_beat = if method == Method::Light { cost / 3 * 2 } else { cost };
        let work_limit = work_limit_for(method, to_beat);
        let rival = Searcher { method, ..*leader };
        // A method that is far behind shows that on the depth before, for a fraction of the work.
        let tools = depth.tools.saturating_sub(1);
        if rival.search(Depth { tools, work_limit: Some(work_limit / LEAST_GROWTH), ..depth }).is_stopped {
            continue;
        }
        let result = rival.search(Depth { work_limit: Some(work_limit), ..depth });
        if !result.is_stopped && result.cost < to_beat {
            cheapest = Some(method);
            cost = result.cost;
        }
    }
    cheapest
}
