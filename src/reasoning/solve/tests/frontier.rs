//! Searches that stop and go on, and the random restarts beside a long one.

use super::{COUNTED, unhurried};
use crate::reasoning::solve::{Answer, Effort, Frontier, Method, Query, resume, solve};
use crate::rules::board::{Board, tools_used};
use crate::rules::level::samples;
use crate::rules::trace::tests::sketch;
use crate::rules::trace::{CpuTracer, Layout};

/// Six white crystals round one sun, each of which takes a tool or two.
fn long_search() -> Board {
    let crystals = "crystal 2 7; crystal 5 6; crystal 7 0; crystal 9 5; crystal 11 1; crystal 0 5";
    sketch([12, 8], &format!("sun 0 3; {crystals}"), "tools = { mirror = 3, splitter = 3, prism = 4 }").board
}

#[test]
fn a_search_in_stints_gives_the_same_answer_for_little_more_work() {
    let board = samples().remove(4).board;
    for (method, count) in [(Method::Routes, false), (Method::Routes, true), (Method::Light, false)] {
        let (query, effort) = (Query { count, ..COUNTED }, |boards| Effort::for_boards(boards).by(method));
        let at_once = effort(u64::MAX);
        let (expected, mut frontier) = (solve(&board, query, &at_once), Frontier::default());
        // A count starts its last depth over, so that one needs a stint that holds it.
        let stint = |number: u64| {
            if count { at_once.budget.traced() >> (6 - number.min(6)) } else { at_once.budget.traced() / 8 }
        };
        let stints =
            (1..=16).position(|number| resume(&board, query, &effort(stint(number)), &mut frontier) == expected);
        assert!(stints.is_some_and(|stints| stints > 0), "{method:?}, {count}: {stints:?}");
    }
}

#[test]
fn a_known_win_spares_the_last_depth_and_hides_no_smaller_one() {
    let level = samples().remove(4);
    let (stored, plain, spared) = (level.solution.unwrap(), Effort::for_boards(u64::MAX), Effort::for_boards(u64::MAX));
    let mut frontier = Frontier::default();
    frontier.offer(&stored);
    assert_eq!(
        resume(&level.board, Query::default(), &spared, &mut frontier),
        Answer::Solved { solution: stored, layouts: None }
    );
    solve(&level.board, Query::default(), &plain);
    assert!(spared.budget.traced() < plain.budget.traced());

    let long_way =
        "solution = [{ kind = 'mirror', at = [4, 0], angle = 135 }, { kind = 'mirror', at = [4, 2], angle = 45 }]";
    let level = sketch([5, 3], "sun 0 0; crystal 2 2", &format!("snap = 45\ntools = {{ mirror = 2 }}\n{long_way}"));
    let mut frontier = Frontier::default();
    frontier.offer(&level.solution.unwrap());
    assert!(
        matches!(resume(&level.board, Query::default(), &unhurried(), &mut frontier), Answer::Solved { solution, .. } if solution.len() == 1)
    );
}

#[test]
fn a_restart_finds_a_win_that_the_proof_is_far_from_and_the_same_on_any_number_of_threads() {
    let board = long_search();
    let first_win = |threads| {
        let (mut frontier, mut boards) = (Frontier::default(), 0);
        while frontier.best.is_none() {
            boards += 100_000;
            let effort = Effort { threads, ..Effort::for_boards(boards) };
            assert!(matches!(resume(&board, Query::default(), &effort, &mut frontier), Answer::Unknown { .. }));
        }
        frontier
    };
    let frontier = first_win(1);
    let best = frontier.best.unwrap();
    assert!(CpuTracer::default().verdict(&Layout::new(&board.with_placed_if_allowed(&best).unwrap())).won);
    assert!(frontier.at_least < tools_used(&best));
    let whole =
        |threads| solve(&board, Query { most_tools: Some(6), ..Query::default() }, &Effort { threads, ..unhurried() });
    assert_eq!(whole(1), whole(3));
}
