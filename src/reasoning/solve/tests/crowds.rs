//! Boards on which following every path of light would take far longer than trying tools on the light.

use super::puzzles::crowded_puzzle;
use super::{COUNTED, proof_with, unhurried};
use crate::reasoning::solve::{Answer, Effort, Frontier, Method, Query, resume, solve};
use crate::rules::board::Board;
use crate::rules::trace::tests::sketch;
use crate::rules::verify::seeded;

/// Seven rows of seven splitters with a glyph at the end of each, lit by one sun, and then `more` pieces.
pub fn lattice(more: &str, rest: &str) -> Board {
    let row = |y| (1..8).map(|x| format!("splitter {x} {y} 135;")).collect::<String>() + &format!("glyph 8 {y};");
    sketch([12, 11], &format!("sun 0 0; {} {more}", (0..7).map(row).collect::<String>()), rest).board
}

/// The boards that `method` traces to count the least wins, which must be those that the search by light finds.
fn boards_traced(board: &Board, method: Option<Method>) -> u64 {
    let effort = Effort { method, ..Effort::for_boards(2_000_000) };
    assert_eq!(proof_with(board, &effort), proof_with(board, &unhurried().by(Method::Light)));
    effort.budget.traced()
}

#[test]
fn one_shade_below_a_lattice_of_splitters_is_proven_at_once() {
    let board = lattice("crystal 1 8 @x", "snap = 45\ntools = { shade = 1 }\ncases = [{ dark = ['x'] }]");
    assert_eq!(proof_with(&board, &Effort::for_boards(20)), Some((1, 1)));
}

#[test]
fn routes_that_begin_in_a_lattice_still_cost_less_than_trying_tools_on_the_light() {
    let targets = "crystal 11 9; wall 11 8; crystal 10 3; wall 9 3; wall 10 2; wall 10 4; wall 11 4";
    let board = lattice(targets, "snap = 45\ntools = { mirror = 3, splitter = 1 }");
    let [by_routes, by_light] = [Some(Method::Floods), Some(Method::Light)].map(|method| boards_traced(&board, method));
    assert!(by_routes < by_light, "{by_routes} against {by_light}");
}

/// Sunlight falls on a crystal that must be dark, with no free cell between. Routes are blind to that.
fn stray_beams() -> Board {
    let strays = "sun 0 0; crystal 1 0 @x; sun 0 7; crystal 2 7 @x; sun 11 0 180; crystal 9 0 @x";
    let rest = "tools = { shade = 3, mirror = 1, bender = 2 }\ncases = [{ dark = ['x'] }]";
    sketch([12, 8], &format!("{strays}; sun 0 3; crystal 7 6"), rest).board
}

#[test]
fn the_search_by_light_takes_over_where_it_proves_cheaper() {
    let [chosen, by_routes] = [None, Some(Method::Routes)].map(|method| boards_traced(&stray_beams(), method));
    assert!(10 * chosen < by_routes, "{chosen} against {by_routes}");
}

#[test]
fn the_search_by_routes_keeps_an_open_board_and_the_trials_cost_it_little() {
    let pieces = "sun 0 3; crystal 2 7; crystal 5 6; crystal 7 0; crystal 9 5";
    let board = sketch([10, 8], pieces, "tools = { mirror = 1, splitter = 1, prism = 2 }").board;
    let [chosen, by_routes] = [None, Some(Method::Routes)].map(|method| {
        let effort = Effort { method, ..Effort::for_boards(u64::MAX) };
        assert!(proof_with(&board, &effort).is_some());
        effort.budget.traced()
    });
    assert!((by_routes..by_routes + by_routes / 10).contains(&chosen), "{chosen} against {by_routes}");
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads_and_in_stints() {
    let boards = (0..40).map(|seed| crowded_puzzle(&mut seeded(seed)));
    for (board, count) in boards.flat_map(|board| [(board.clone(), false), (board, true)]) {
        let query = Query { count, ..COUNTED };
        let on = |threads| solve(&board, query, &Effort { threads, ..unhurried() });
        assert_eq!(on(3), on(1));
        // These depths are short, and would run on one thread. A frontier that has met a long one shares them out.
        let shared = |threads| {
            let effort = Effort { threads, ..unhurried().by(Method::Floods) };
            resume(&board, Query { skips_restarts: true, ..query }, &effort, &mut Frontier::after_a_long_depth())
        };
        assert_eq!(shared(3), solve(&board, query, &unhurried().by(Method::Floods)));

        let (mut frontier, expected) =
            (Frontier::default(), solve(&board, query, &Effort::for_boards(u64::MAX).by(Method::Floods)));
        let mut stints = (0..30).map(|doubling| {
            resume(&board, query, &Effort::for_boards(8 << doubling).by(Method::Floods), &mut frontier)
        });
        let is_final = |answer: &Answer| match answer {
            Answer::Solved { layouts, .. } => layouts.is_some() == count,
            Answer::Unsolvable => true,
            Answer::Unknown { .. } => false,
        };
        // A count that is cut short keeps the win that it has met, which need not be the first.
        match (stints.find(is_final).unwrap(), expected) {
            (Answer::Solved { layouts, .. }, Answer::Solved { layouts: all, .. }) if count => assert_eq!(layouts, all),
            (found, expected) => assert_eq!(found, expected),
        }
    }
}
