mod crowds;
mod enumeration;
mod fairness;
mod frontier;
mod gpu;
mod machines;
mod methods;
mod puzzles;

use std::time::Duration;

use super::{Answer, Effort, Query, solve};
use crate::rules::board::{Board, Cell, Move, Tool, tools_used};
use crate::rules::level::samples;
use crate::rules::optics::{Dir, Kind};
use crate::rules::trace::tests::sketch;
use crate::rules::verify::strains::strewn;

const COUNTED: Query = Query { count: true, most_tools: None, skips_restarts: false };

fn unhurried() -> Effort {
    Effort::for_time(Duration::MAX)
}

/// The fewest tools and the layouts of that size, or none if it cannot be won.
fn proof(board: &Board) -> Option<(usize, usize)> {
    proof_with(board, &unhurried())
}

fn proof_with(board: &Board, effort: &Effort) -> Option<(usize, usize)> {
    match solve(board, COUNTED, effort) {
        Answer::Solved { solution, layouts } => Some((tools_used(&solution), layouts.unwrap())),
        Answer::Unsolvable => None,
        Answer::Unknown { .. } => panic!("the search has not ended within its effort"),
    }
}

#[test]
fn tools_that_help_only_together_are_found() {
    // The combiner is dark until both mirrors stand, and only at [2, 1] does it face the crystal past the walls.
    let rows = "sun 0 0 0 red; sun 0 2 0 blue; crystal 4 1 magenta; wall 3 0; wall 3 2; pit 1 0; pit 1 2; pit 3 1";
    assert_eq!(proof(&sketch([5, 3], rows, "snap = 45\ntools = { mirror = 2, combiner = 1 }").board), Some((3, 1)));
}

#[test]
fn a_filter_may_come_before_the_bend_and_a_square_portal_turns_light() {
    assert_eq!(
        proof(&sketch([4, 2], "sun 0 0; crystal 3 1 red", "snap = 45\ntools = { mirror = 1, filter-red = 1 }").board),
        Some((2, 2))
    );
    let walled = "sun 0 0; wall 2 0; wall 0 1; wall 1 1; wall 2 1; crystal 0 2; wall 2 2";
    assert_eq!(proof(&sketch([3, 3], walled, "snap = 90\ntools = { portal = 1 }").board), Some((1, 1)));
}

#[test]
fn a_gate_that_no_light_meets_can_still_be_the_answer() {
    assert_eq!(proof(&sketch([3, 1], "crystal 0 0", "snap = 90\ntools = { nor = 1, mirror = 1 }").board), Some((1, 2)));
}

#[test]
fn light_of_an_early_round_counts() {
    // The second not gate shines only in round 2. A mirror there trips the latch, an or gate that feeds itself.
    let rows = "not 0 0; not 1 0; or 3 2; splitter 4 2 135; mirror 4 3 45; mirror 3 3 135; crystal 5 2";
    assert_eq!(
        proof(&sketch([6, 4], rows, "snap = 45\ntools = { mirror = 1 }").board).map(|(tools, _)| tools),
        Some(1)
    );
}

#[test]
fn a_huge_briefcase_on_a_hopeless_board_is_unsolvable_and_not_unknown() {
    let tools = "tools = { mirror = 99, splitter = 99 }";
    assert_eq!(proof(&sketch([12, 8], "sun 0 0; crystal 11 7; wall 10 7; wall 11 6; wall 10 6", tools).board), None);
    assert_eq!(proof(&sketch([12, 8], "sun 0 0 0 red; crystal 11 7 blue", tools).board), None);
    assert_eq!(proof(&sketch([12, 8], "sun 0 0", tools).board), None);
}

#[test]
fn a_half_built_board_is_finished_from_where_it_stands() {
    let level = samples().remove(2);
    let half = level.board.with_placed(level.solution.unwrap()[..2].to_vec());
    assert_eq!(proof(&half).map(|(tools, _)| tools), Some(2));
    let wasted = Move::Place { tool: Tool::new(Kind::Mirror), at: Cell::new(0, 0), angle: Dir::EAST };
    assert_eq!(proof(&half.apply(wasted).unwrap()), None);
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    for (level, count) in samples().iter().flat_map(|level| [(level, false), (level, true)]) {
        let on = |threads| solve(&level.board, Query { count, ..COUNTED }, &Effort { threads, ..unhurried() });
        assert!([2, 3, 7].into_iter().all(|threads| on(threads) == on(1)), "{}", level.title);
    }
}

#[test]
fn a_search_that_runs_out_says_only_what_it_has_proven() {
    let board = samples().remove(4).board;
    let answers = (0..14).map(|doubling| solve(&board, COUNTED, &Effort::for_boards(1 << doubling)));
    for answer in answers.chain([solve(&board, COUNTED, &Effort::for_time(Duration::ZERO))]) {
        match answer {
            Answer::Unknown { at_least } => assert!(at_least <= 4),
            Answer::Solved { solution, layouts } => {
                assert!(solution.len() == 4 && layouts.is_none_or(|n| Some((4, n)) == proof(&board)))
            }
            Answer::Unsolvable => panic!("running out proves nothing"),
        }
    }
    assert!(matches!(solve(&board, COUNTED, &Effort::for_boards(1)), Answer::Unknown { .. }));
}

#[test]
fn a_spent_effort_is_noticed_even_inside_one_long_trace() {
    let mut board = Board { tools: Tool::all().map(|tool| (tool, 9)).collect(), ..strewn(200, 10_000) };
    let crystal = crate::rules::board::Piece::new(Kind::Crystal, board.free_cells().next().unwrap());
    std::sync::Arc::make_mut(&mut board.fixed).push(crystal);
    let effort = Effort::for_boards(0);
    assert_eq!((solve(&board, COUNTED, &effort), effort.budget.traced()), (Answer::Unknown { at_least: 0 }, 1));
}

#[test]
fn no_solution_passes_the_limit_on_pieces() {
    use crate::rules::board::{MAX_PIECES, Piece};
    // Only a portal pair leads past the wall. Pits in the rows below fill the board to within `room` of the limit.
    let with_room = |room: usize| {
        let row: String = (5..300).map(|x| format!("pit {x} 0;")).collect();
        let pieces = format!("sun 0 0; wall 2 0; crystal 4 0; {row}");
        let mut board = sketch([300, 220], &pieces, "snap = 90\ntools = { portal = 1 }").board;
        let pits = board.size.cells().skip(300).take(MAX_PIECES - room - board.fixed.len());
        std::sync::Arc::make_mut(&mut board.fixed).extend(pits.map(|at| Piece::new(Kind::Pit, at)));
        solve(&board, Query::default(), &unhurried())
    };
    assert!(matches!(with_room(2), Answer::Solved { .. }));
    assert_eq!(with_room(1), Answer::Unsolvable);
}
