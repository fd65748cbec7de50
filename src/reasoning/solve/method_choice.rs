//! The choice among the three methods of search.
//!
//! All are exact, but each is thousands of times slower than another on some boards, and no glance at a board tells
//! which. So the choice is measured. After a short depth the other methods try that same depth, and are stopped as soon
//! as they have cost as much. The cheapest takes the next depth, which is usually 10 to 40 times as large, so the trials
//! cost little beside it. Cost is counted in work, not in time, which makes the choice the same on every machine.

use super::depth::{Depth, LIGHT_COST, Searcher};
use super::effort::Effort;
use super::engine::SearchEngine;
use super::method::Method;
use super::problem::Problem;
use crate::rules::optics::{Kind, Optic};

/// With so many fixed forks and sources together, light may have very many paths to the same place.
const CROWD: usize = 4;
/// A depth that costs less than this says too little about the methods.
const LEAST_COST_TO_COMPARE: usize = 8192;
/// A depth nearly always costs at least so many times as much as the one before.
const LEAST_GROWTH: usize = 4;

/// The methods that may search a board that the search by routes can take. The first one begins.
pub fn contenders(problem: &Problem, effort: &Effort) -> Vec<Method> {
    if let Some(method) = effort.method {
        return vec![method];
    }
    let adds_paths =
        |optic: Optic| matches!(optic.kind, Kind::Splitter | Kind::Prism | Kind::Sun) || optic.shines_unfed();
    if problem.layout.elements.iter().filter(|element| adds_paths(element.optic)).count() < CROWD {
        vec![Method::Routes, Method::Light]
    } else if matches!(effort.engine, SearchEngine::Gpu(_)) {
        // The GPU has been demanded, and it has no shader for floods.
        vec![Method::Light, Method::Routes]
    } else {
        vec![Method::Floods, Method::Routes, Method::Light]
    }
}

/// The cheapest of the other `contenders` that searches `depth` for less than the `cost` that `leader` had.
pub fn cheaper_method(leader: &Searcher, contenders: &[Method], depth: Depth, mut cost: usize) -> Option<Method> {
    let mut cheapest = None;
    for &method in contenders.iter().filter(|&&method| method != leader.method) {
        if cost < LEAST_COST_TO_COMPARE {
            break;
        }
        // The search by light grows the fastest from one depth to the next, so it has to win by a margin.
        let (to_beat, fuel) =
            if method == Method::Light { (cost / 3 * 2, cost / 3 * 2 / LIGHT_COST) } else { (cost, cost) };
        let rival = Searcher { method, ..*leader };
        // A method that is far behind shows that on the depth before, for a fraction of the fuel.
        let warm_up = Depth { tools: depth.tools.saturating_sub(1), fuel: Some(fuel / LEAST_GROWTH), ..depth };
        if rival.search(warm_up).is_spent {
            continue;
        }
        let ending = rival.search(Depth { fuel: Some(fuel), ..depth });
        if !ending.is_spent && ending.cost < to_beat {
            (cheapest, cost) = (Some(method), ending.cost);
        }
    }
    cheapest
}
