//! The solver against trying every placement, with no pruning at all.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::puzzles::{small_crowded_puzzle, small_puzzle, wide_puzzle};
use super::{COUNTED, unhurried};
use crate::reasoning::solve::{Answer, Effort, Method, solve};
use crate::rules::board::{Board, Cell, Piece, Tool, tools_used};
use crate::rules::optics::Kind;
use crate::rules::trace::{CpuTracer, Layout};
use crate::rules::verify::seeded;

type Layouts = BTreeSet<BTreeSet<(Tool, Cell)>>;

/// Adds the layouts that win with `more` further tools, drawn from `tools` in order.
fn enumerate(board: &mut Board, tools: &[Tool], more: usize, tracer: &mut CpuTracer, wins: &mut Layouts) {
    if more == 0 {
        if tracer.verdict(&Layout::new(board)).won {
            wins.insert(board.placed.iter().map(|piece| (piece.tool(), piece.at)).collect());
        }
        return;
    }
    for (index, &tool) in tools.iter().enumerate() {
        let angles = board.snap.angles().take(if tool.kind.has_angle() { 24 } else { 1 });
        let link = (tool.kind == Kind::Portal).then(|| board.unused_link());
        let piece = |at, angle| Piece { link: link.clone(), ..tool.piece(at, angle) };
        let ends: Vec<Piece> =
            board.free_cells().flat_map(|at| angles.clone().map(move |angle| piece(at, angle))).collect();
        let before = board.placed.len();
        for end in &ends {
            let partners: Vec<_> = if link.is_some() {
                ends.iter().filter(|other| other.at > end.at).map(Some).collect()
            } else {
                vec![None]
            };
            for partner in partners {
                board.placed.extend([end].into_iter().chain(partner).cloned());
                enumerate(board, &tools[index + 1..], more - 1, tracer, wins);
                board.placed.truncate(before);
            }
        }
    }
}

/// The fewest tools, once every method has been seen to agree with enumeration.
fn agreed_fewest(board: Board) -> Option<usize> {
    agreed_among(board, &[Some(Method::Routes), Some(Method::Floods), Some(Method::Light), None])
}

fn agreed_among(board: Board, methods: &[Option<Method>]) -> Option<usize> {
    let tools: Vec<Tool> = board.tools.iter().flat_map(|(tool, count)| std::iter::repeat_n(tool, count)).collect();
    let mut tracer = CpuTracer::default();
    let expected = (0..=tools.len()).find_map(|size| {
        let mut wins = Layouts::new();
        enumerate(&mut board.clone(), &tools, size, &mut tracer, &mut wins);
        (!wins.is_empty()).then_some((size, Some(wins.len())))
    });
    for &method in methods {
        let found = match solve(&board, COUNTED, &Effort { method, ..unhurried() }) {
            Answer::Solved { solution, layouts } => {
                assert!(tracer.verdict(&Layout::new(&board.with_placed(solution.clone()))).won);
                Some((tools_used(&solution), layouts))
            }
            _ => None,
        };
        assert_eq!(
            found,
            expected,
            "{method:?}\n{}",
            crate::rules::level::Level::new("Counterexample", board).to_toml()
        );
    }
    expected.map(|(fewest, _)| fewest)
}

#[test]
fn the_small_boards_cover_every_verdict() {
    let verdicts: Vec<_> = (0..150).map(|seed| agreed_fewest(small_puzzle(&mut seeded(seed)))).collect();
    let counts = [None, Some(1), Some(2), Some(3)].map(|kind| verdicts.iter().filter(|&&found| found == kind).count());
    assert!(counts.iter().all(|&count| count >= 8), "{counts:?}");
}

#[test]
fn the_solver_agrees_with_trying_everything_on_more_than_128_free_cells() {
    let (mut random, wanted) = (seeded(1), crate::testing::seeded_cases(3).cases as usize);
    let verdicts = std::iter::repeat_with(|| agreed_fewest(wide_puzzle(&mut random))).take(10 * wanted);
    assert_eq!(verdicts.filter(|&fewest| fewest == Some(2)).take(wanted).count(), wanted);
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(300))]

    #[test]
    fn the_solver_agrees_with_trying_everything(seed: u64) {
        agreed_fewest(small_puzzle(&mut seeded(seed)));
    }

    #[test]
    fn the_solver_agrees_with_trying_everything_on_crowded_boards(seed: u64) {
        agreed_among(small_crowded_puzzle(&mut seeded(seed)), &[Some(Method::Floods), None]);
    }
}
