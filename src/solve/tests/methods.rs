//! The search by routes against the search by light, on boards that are too large to enumerate.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::puzzles::{circuit_puzzle, roomy_puzzle};
use super::{COUNTED, unhurried};
use crate::board::{Board, tools_used};
use crate::level::Level;
use crate::solve::{Answer, Effort, Frontier, Method, resume};
use crate::trace::{CpuTracer, Layout};
use crate::verify::seeded;

/// The fewest tools, once both have been seen to find the same layouts. None if the search by light took too long.
fn agreed_fewest(board: Board) -> Option<usize> {
    let search = |effort: Effort| {
        let mut frontier = Frontier::default();
        let count = match resume(&board, COUNTED, &effort, &mut frontier) {
            Answer::Solved { layouts, .. } => layouts?,
            Answer::Unsolvable => 0,
            Answer::Unknown { .. } => return None,
        };
        let mut tracer = CpuTracer::default();
        assert!(
            frontier
                .wins
                .iter()
                .all(|win| tracer.verdict(&Layout::new(&board.with_placed_if_allowed(win).unwrap())).won)
        );
        let layout = |win: &Vec<_>| win.iter().map(|it: &crate::board::Piece| (it.at, it.tool())).collect::<Vec<_>>();
        let layouts: BTreeSet<_> = frontier.wins.iter().filter(|_| frontier.has_every_win).map(layout).collect();
        Some((frontier.best.map(|best| tools_used(&best)), count, layouts))
    };
    let by_light = search(Effort { method: Method::Light, ..Effort::for_boards(100_000) })?;
    let (by_routes, text) = (search(unhurried()).unwrap(), Level::new("Counterexample", board.clone()).to_toml());
    assert_eq!((by_routes.0, by_routes.1), (by_light.0, by_light.1), "{text}");
    assert!(by_routes.2.is_empty() || by_light.2.is_empty() || by_routes.2 == by_light.2, "{text}");
    by_routes.0
}

#[test]
fn the_boards_need_up_to_four_tools() {
    let fewest: Vec<_> = (0..60).filter_map(|seed| agreed_fewest(roomy_puzzle(&mut seeded(seed)))).collect();
    assert!([2, 3, 4].iter().all(|tools| fewest.iter().filter(|&fewest| fewest == tools).count() >= 3), "{fewest:?}");
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(150))]

    #[test]
    fn both_methods_find_the_same_layouts(seed: u64) {
        agreed_fewest(roomy_puzzle(&mut seeded(seed)));
    }

    #[test]
    fn both_methods_find_the_same_circuits(seed: u64) {
        agreed_fewest(circuit_puzzle(&mut seeded(seed)));
    }
}
