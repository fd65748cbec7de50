use std::sync::Arc;
use std::time::Duration;

use super::*;
use crate::rules::board::{Cell, Size};
use crate::rules::level::campaign;
use crate::rules::optics::{Dir, Kind};
use crate::rules::trace::tests::sketch;

fn rating(level: &Level) -> Option<Rating> {
    let effort = Effort::for_time(Duration::MAX);
    rate(&level.board, &wins_to_rate(level, &effort), &effort)
}

fn difficulty(size: [u16; 2], pieces: &str, rest: &str) -> f64 {
    rating(&sketch(size, pieces, rest)).unwrap().difficulty
}

#[test]
fn one_mirror_is_rated_as_its_moves_add_up() {
    // In each of 4 cells two turns have appeal 1, and two dead ends 1/8. The one that lights the crystal has 16.
    let expected: f64 = (4.0 * 2.25 + 15.0) / 16.0;
    let rated = difficulty([5, 3], "sun 0 0; crystal 2 2", "snap = 45\ntools = { mirror = 1 }");
    assert_eq!(rated, (10.0 * expected.log2()).round() / 10.0);
    assert_eq!(difficulty([5, 3], "sun 0 0; crystal 2 0", ""), 0.0);
    assert_eq!(rating(&sketch([5, 3], "sun 0 0; crystal 2 2", "")), None);
    assert_eq!([64, 65].map(|side| rating(&sketch([side, 64], "sun 0 0; crystal 2 0", "")).is_some()), [true, false]);
}

#[test]
fn with_the_same_tools_a_blind_move_is_harder_than_a_guided_one_and_a_corridor_easier_than_a_field() {
    let (rest, ends) = ("snap = 45\ntools = { mirror = 2 }", "sun 0 0; crystal 7 4; wall 7 3; wall 5 0");
    let blind = difficulty([8, 5], &format!("{ends}; pit 1 4; pit 2 4; pit 4 4"), rest);
    assert!(difficulty([8, 5], &format!("{ends}; glyph 3 2"), rest) < blind - 1.0);
    assert!(
        difficulty([8, 5], &format!("{ends}; pit 1 0; pit 2 0; pit 4 0; pit 3 1; pit 3 2; pit 3 3"), rest)
            < blind - 1.0
    );
    assert!(difficulty([8, 5], ends, rest) < blind - 1.0, "more layouts win");
}

#[test]
fn a_move_that_lights_a_glyph_and_leads_nowhere_is_a_near_miss() {
    // A mirror at [2, 0] lights the first glyph from above, but the win comes along the row from the right.
    let near_misses = |more| {
        let pieces = format!("sun 0 0; glyph 2 2; glyph 1 2; wall 1 1; {more}");
        rating(&sketch([4, 3], &pieces, "snap = 45\ntools = { mirror = 2 }")).unwrap().near_misses
    };
    assert_eq!((near_misses("pit 0 1"), near_misses("wall 2 1")), (1, 0));
}

fn moved(board: &Board, size: Size, to: impl Fn(Cell, Dir) -> (Cell, Dir)) -> Board {
    let piece = |piece: &Piece| {
        let (at, angle) = to(piece.at, piece.angle);
        Piece { at, letter: piece.letter.as_ref().map(|_| "X".into()), ..piece.clone() }.facing(angle)
    };
    let cases = Arc::new(board.cases.iter().rev().cloned().collect());
    Board { size, fixed: Arc::new(board.fixed.iter().rev().map(piece).collect()), cases, ..board.clone() }
}

#[test]
fn a_level_is_itself_however_it_lies_and_no_other_level() {
    let boards: Vec<Board> = campaign().unwrap().iter().map(|entry| entry.level.board.clone()).collect();
    for board in &boards {
        let (form, Size { width, height }) = (CanonicalForm::of(board), board.size);
        assert_eq!(boards.iter().filter(|other| CanonicalForm::of(other) == form).count(), 1);
        let shifted =
            moved(board, Size::new(width + 3, height + 1), |at, angle| (Cell::new(at.x + 2, at.y + 1), angle));
        assert!((0..4).all(|quarters| CanonicalForm::of(&shifted.turned(quarters)) == form));
        let mirrored =
            moved(board, board.size, |at, angle| (Cell::new(width - 1 - at.x, at.y), Dir::new(12 - angle.steps())));
        let mut kinds = board.fixed.iter().map(|it| it.kind).chain(board.tools.iter().map(|(tool, _)| tool.kind));
        assert_eq!(CanonicalForm::of(&mirrored) == form, kinds.all(|kind| kind != Kind::Bender));
    }
}

#[test]
fn another_colour_briefcase_or_truth_table_is_another_puzzle() {
    let level = campaign().unwrap().into_iter().find(|entry| entry.id == "two-voices").unwrap().level;
    let changes: [fn(&mut Board); 4] = [
        |board| Arc::make_mut(&mut board.fixed)[0].color = crate::rules::optics::Color::DARK,
        |board| board.tools.set(crate::rules::board::Tool::new(Kind::Shade), 1),
        |board| board.snap = crate::rules::board::Snap::Square,
        |board| Arc::make_mut(&mut board.cases).truncate(2),
    ];
    for change in changes {
        let mut board = level.board.clone();
        change(&mut board);
        assert_ne!(CanonicalForm::of(&board), CanonicalForm::of(&level.board));
    }
}

#[test]
fn a_turned_level_has_the_same_rating() {
    for level in &crate::rules::level::samples()[..4] {
        let turned = Level::new("Turned", level.board.turned(1));
        assert_eq!(rating(&turned), rating(level), "{}", level.title);
    }
    assert_eq!(openness(&sketch([5, 2], "sun 0 0; wall 1 1; pit 2 1", "").board), 0.8);
}
