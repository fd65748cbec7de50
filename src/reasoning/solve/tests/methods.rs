//! The search by routes against the search by light, on boards that are too large to enumerate.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::puzzles::{circuit_puzzle, crowded_puzzle, roomy_puzzle};
use super::{COUNTED, unhurried};
use crate::reasoning::solve::{Answer, Effort, Frontier, Method, resume};
use crate::rules::board::{Board, tools_used};
use crate::rules::level::Level;
use crate::rules::trace::{CpuTracer, Layout};
use crate::rules::verify::seeded;

/// The fewest tools, once every method has run to its end and found the same layouts. None if nothing wins.
fn agreed_fewest(board: Board) -> Option<usize> {
    agreed_among(board, &[Some(Method::Routes), Some(Method::Floods), None])
}

/// The same for a crowded board, where following every path would not end.
fn agreed_in_a_crowd(seed: u64) -> Option<usize> {
    agreed_among(crowded_puzzle(&mut seeded(seed)), &[Some(Method::Floods), None])
}

fn agreed_among(board: Board, methods: &[Option<Method>]) -> Option<usize> {
    let search = |method: Option<Method>| {
        let mut frontier = Frontier::default();
        let count = match resume(&board, COUNTED, &Effort { method, ..unhurried() }, &mut frontier) {
            Answer::Solved { layouts, .. } => layouts.unwrap(),
            Answer::Unsolvable => 0,
            Answer::Unknown { .. } => panic!("a search without limits always ends"),
        };
        let mut tracer = CpuTracer::default();
        assert!(
            frontier
                .wins
                .iter()
                .all(|win| tracer.verdict(&Layout::new(&board.with_placed_if_allowed(win).unwrap())).won)
        );
        let layout =
            |win: &Vec<_>| win.iter().map(|it: &crate::rules::board::Piece| (it.at, it.tool())).collect::<Vec<_>>();
        let layouts: BTreeSet<_> = frontier.wins.iter().filter(|_| frontier.has_every_win).map(layout).collect();
        (frontier.best.map(|best| tools_used(&best)), count, layouts)
    };
    let (by_light, text) = (search(Some(Method::Light)), Level::new("Counterexample", board.clone()).to_toml());
    for &method in methods {
        let (fewest, count, layouts) = search(method);
        assert_eq!((fewest, count), (by_light.0, by_light.1), "{method:?}\n{text}");
        assert!(layouts.is_empty() || by_light.2.is_empty() || layouts == by_light.2, "{method:?}\n{text}");
    }
    by_light.0
}

#[test]
fn the_boards_need_up_to_four_tools() {
    let fewest: Vec<_> = (0..60).filter_map(|seed| agreed_fewest(roomy_puzzle(&mut seeded(seed)))).collect();
    assert!([2, 3, 4].iter().all(|tools| fewest.iter().filter(|&fewest| fewest == tools).count() >= 3), "{fewest:?}");
}

#[test]
fn the_crowded_boards_need_up_to_three_tools() {
    let fewest: Vec<_> = (0..100).filter_map(agreed_in_a_crowd).collect();
    assert!([1, 2, 3].iter().all(|tools| fewest.iter().filter(|&fewest| fewest == tools).count() >= 3), "{fewest:?}");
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

    #[test]
    fn both_methods_find_the_same_layouts_on_crowded_boards(seed: u64) {
        agreed_in_a_crowd(seed);
    }
}
