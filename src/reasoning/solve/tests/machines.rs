//! Boards that the solver does not search.

use super::{COUNTED, unhurried};
use crate::reasoning::rate::{rate, wins_to_rate};
use crate::reasoning::repair::{Aim, NoRepair, idle_terrain, propose};
use crate::reasoning::solve::questions::fairness::Idleness;
use crate::reasoning::solve::{Answer, Flaw, flaws, is_searched, solve};
use crate::rules::board::Tool;
use crate::rules::level::Level;
use crate::rules::optics::Kind;

/// Each is one piece, or one pair of keys, that puts a board out of the solver's reach.
const PARTS: [&str; 4] = [
    "{ kind = 'phosphor', at = [0, 3] }",
    "{ kind = 'chip', chip = 'wire', at = [0, 3] }",
    "{ kind = 'sun', at = [0, 3], angle = 180, name = 'in', bits = 3 }",
    "{ kind = 'crystal', at = [1, 0], name = 'out', bits = 3 }",
];

/// The stored solution takes two mirrors to a crystal that one mirror would reach.
fn level(part: &str, crystal: [u16; 2]) -> Level {
    let text = format!(
        "format = 2\ntitle = 'Machine'\nsize = [5, 4]\nsnap = 45\ntools = {{ mirror = 2 }}\nteaches = ['mirror']
        pieces = [{{ kind = 'sun', at = [2, 0] }}, {{ kind = 'sun', at = [0, 0] }}, {{ kind = 'pit', at = [0, 1] }},
            {{ kind = 'crystal', at = {crystal:?} }}, {part}]
        solution = [{{ kind = 'mirror', at = [4, 0], angle = 135 }}, {{ kind = 'mirror', at = [4, 2], angle = 45 }}]
        [chips.wire]
        size = [2, 1]
        pieces = [{{ kind = 'sun', at = [0, 0], name = 'in' }}, {{ kind = 'crystal', at = [1, 0], name = 'out' }}]"
    );
    Level::parse(&text, "machine").unwrap()
}

#[test]
fn nothing_is_claimed_of_a_machine_but_that_its_bare_board_loses() {
    for level in PARTS.map(|part| level(part, [3, 2])) {
        let effort = unhurried();
        assert_eq!(solve(&level.board, COUNTED, &effort), Answer::Unknown { at_least: 1 });
        let found: Vec<Flaw> = flaws(&level, &effort).collect();
        assert_eq!(found, [Flaw::NotSearched { kind: None }, Flaw::NotSearched { kind: Some(Kind::Mirror) }]);
        assert_eq!(propose(&level, &Aim::Fair.into(), &effort), Err(NoRepair::NotSearched));
        assert_eq!(rate(&level.board, &wins_to_rate(&level, &effort), &effort), None);
        assert!(idle_terrain(&level, u64::MAX, &effort).is_empty());
        assert_eq!(effort.budget.traced(), 0);
    }
}

#[test]
fn a_machine_whose_bare_board_wins_is_solved_with_no_tools() {
    for level in PARTS.map(|part| level(part, [3, 0])) {
        assert_eq!(solve(&level.board, COUNTED, &unhurried()), Answer::Solved { solution: vec![], layouts: Some(1) });
        assert_eq!(flaws(&level, &unhurried()).next(), Some(Flaw::WonBeforeAnyMove));
    }
}

#[test]
fn a_level_with_a_table_of_steps_is_judged_by_that_table() {
    let text = include_str!("../../../../tests/levels/format-2-steps.toml");
    let found = |text: &str| flaws(&Level::parse(text, "steps").unwrap(), &unhurried()).collect::<Vec<_>>();
    assert_eq!(found(text), [Flaw::NotSearched { kind: None }]);
    let wrong = found(&text.replace(r#""late out" = 2"#, r#""late out" = 3"#));
    assert!(matches!(&wrong[..], [Flaw::SolutionLoses { why }] if why.contains("late out")), "{wrong:?}");
    let taught = found(&text.replace("snap = 90", "snap = 90\nteaches = ['mirror']"));
    assert_eq!(taught[0], Flaw::Idle { kind: Kind::Mirror, how: Idleness::Absent });
    assert_eq!(taught.last(), Some(&Flaw::NotSearched { kind: Some(Kind::Mirror) }));
}

#[test]
fn a_phosphor_in_the_briefcase_is_enough_to_stop_the_search() {
    let mut board = level("{ kind = 'wall', at = [0, 3] }", [3, 2]).board;
    assert!(matches!(solve(&board, COUNTED, &unhurried()), Answer::Solved { .. }));
    board.tools.set(Tool::new(Kind::Phosphor), 1);
    assert_eq!(solve(&board, COUNTED, &unhurried()), Answer::Unknown { at_least: 1 });
}

#[test]
fn a_one_bit_pin_at_another_place_is_searched_as_usual() {
    let level = level("{ kind = 'sun', at = [0, 3], angle = 180, name = 'in', place = 2 }", [3, 2]);
    assert!(is_searched(&level.board));
    assert!(matches!(flaws(&level, &unhurried()).next(), Some(Flaw::Shortcut { stored: 2, .. })));
}
