use super::*;
use crate::rules::optics::{Color, Dir};

const MIRROR: Tool = Tool::new(Kind::Mirror);
const PORTAL: Tool = Tool::new(Kind::Portal);

/// A row of five cells: a sun, a pit, and three free.
fn row() -> Board {
    let fixed = vec![Piece::new(Kind::Sun, Cell::new(0, 0)), Piece::new(Kind::Pit, Cell::new(1, 0))];
    let tools = [(MIRROR, 1), (PORTAL, 2), (Tool::filter(Color::RED), 1)].into_iter().collect();
    Board { tools, snap: Snap::Diagonal, ..Board::new(Size::new(5, 1), fixed) }
}

fn place(tool: Tool, x: u16, steps: i32) -> Move {
    Move::Place { tool, at: Cell::new(x, 0), angle: Dir::new(steps) }
}

#[test]
fn each_wrong_move_is_refused_for_its_own_reason() {
    let board = row();
    let blue = Tool::filter(Color::BLUE);
    for (step, refusal) in [
        (place(MIRROR, 0, 0), Refusal::Occupied(Kind::Sun)),
        (place(MIRROR, 1, 0), Refusal::Pit),
        (place(MIRROR, 5, 0), Refusal::OffBoard),
        (place(MIRROR, 2, 1), Refusal::OffSnap(45)),
        (place(blue, 2, 0), Refusal::NoneLeft(blue)),
        (Move::Take { at: Cell::new(0, 0) }, Refusal::Fixed(Kind::Sun)),
        (Move::Take { at: Cell::new(2, 0) }, Refusal::Empty),
    ] {
        assert_eq!(board.apply(step), Err(refusal));
    }
    assert_eq!(board.apply(place(MIRROR, 2, 3)).unwrap().apply(place(MIRROR, 3, 3)), Err(Refusal::NoneLeft(MIRROR)));
}

#[test]
fn a_portal_pair_comes_and_goes_in_one_move_and_each_end_moves_alone() {
    let board = row().apply(place(PORTAL, 2, 12)).unwrap();
    assert_eq!(board.placed.iter().map(|piece| piece.at.x).collect::<Vec<_>>(), [2, 3]);
    assert_eq!(board.remaining(PORTAL), 1);
    assert_eq!(board.apply(place(PORTAL, 4, 0)), Err(Refusal::NoRoomForPartner));

    let moved = board.apply(Move::Adjust { from: Cell::new(3, 0), to: Cell::new(4, 0), angle: Dir::new(6) }).unwrap();
    assert_eq!((&moved.placed[0], moved.placed[1].at.x), (&board.placed[0], 4));
    assert_eq!(moved.apply(Move::Take { at: Cell::new(4, 0) }), Ok(row()));
}

#[test]
fn a_placed_pair_never_shares_a_link_with_a_fixed_one() {
    let portal = |x| Piece { link: Some("p1".into()), ..Piece::new(Kind::Portal, Cell::new(x, 0)) };
    let board = Board { fixed: Arc::new(vec![portal(0), portal(1)]), ..row() };
    assert_eq!(board.apply(place(PORTAL, 2, 0)).unwrap().placed[1].link.as_deref(), Some("p2"));
}

#[test]
fn a_full_board_takes_no_more() {
    let size = Size::new(257, 256);
    let walls = size.cells().take(MAX_PIECES).map(|cell| Piece::new(Kind::Wall, cell)).collect();
    let board = Board { tools: row().tools, ..Board::new(size, walls) };
    let step = Move::Place { tool: MIRROR, at: Cell::new(256, 255), angle: Dir::EAST };
    assert_eq!(board.apply(step), Err(Refusal::Full));
}
