//! Boards that each strain a tracer in one way.

use rand::RngExt as _;
use rand::seq::SliceRandom as _;

use crate::board::{Board, Cell, Piece, Size};
use crate::level::{LevelError, campaign};
use crate::optics::{Color, Dir, Kind};
use crate::verify::seeded;

pub fn own_boards() -> Result<Vec<(String, Board)>, LevelError> {
    let solved: Vec<Board> = campaign()?.iter().filter_map(|entry| entry.level.solved_board()).collect();
    let busiest = |cases: fn(usize) -> bool| {
        solved.iter().filter(|board| cases(board.cases.len())).max_by_key(|board| board.placed.len())
    };
    let boards = [
        ("ordinary", busiest(|cases| cases == 1).cloned()),
        ("truth-table", busiest(|cases| cases > 1).cloned()),
        ("tenth-of-a-crowd", Some(strewn(61, 900))),
        ("crowd", Some(strewn(192, 9000))),
        ("desert", Some(strewn(1024, 12_000))),
        ("spiral", Some(spiral(400))),
        ("relay", Some(relay(500))),
    ];
    Ok(boards.into_iter().filter_map(|(name, board)| Some((name.to_owned(), board?))).collect())
}

/// Suns, mirrors and splitters at random: very many rays when they are close, long flights when they are not.
pub fn strewn(side: u16, count: usize) -> Board {
    let (size, mut random) = (Size::new(side, side), seeded(side.into()));
    let mut cells: Vec<Cell> = size.cells().collect();
    cells.shuffle(&mut random);
    let piece = |(index, at): (usize, Cell)| {
        let kind = match index % 25 {
            0 => Kind::Sun,
            1..=6 => Kind::Splitter,
            7 => Kind::Wall,
            _ => Kind::Mirror,
        };
        Piece::new(kind, at)
            .facing(Dir::new(random.random_range(0..24)))
            .colored(Color::from_bits(random.random_range(1..8)))
    };
    Board::new(size, cells.into_iter().take(count).enumerate().map(piece).collect())
}

/// One beam that winds to a crystal in the middle: all depth and no width.
pub fn spiral(side: u16) -> Board {
    let (mut at, mut dir) = ((0, 0), Dir::EAST);
    let mut pieces = vec![Piece::new(Kind::Sun, Cell::new(0, 0))];
    let lengths = std::iter::once(side - 1).chain((1..side).rev().flat_map(|length| [length, length]));
    for length in lengths.map(i32::from) {
        at = (at.0 + length * dir.cos().signum(), at.1 + length * dir.sin().signum());
        pieces.push(Piece::new(Kind::Mirror, Cell::new(at.0 as u16, at.1 as u16)).facing(dir.turned(9)));
        dir = dir.turned(6);
    }
    let last = pieces.pop().map(|mirror| Piece::new(Kind::Crystal, mirror.at));
    pieces.extend(last);
    Board::new(Size::new(side, side), pieces)
}

/// An even number of not gates, each lighting the back of the next. It takes a round a gate, and wins.
pub fn relay(gates: u16) -> Board {
    let kind = |y| {
        if y == 0 {
            Kind::Sun
        } else if y <= gates {
            Kind::Not
        } else {
            Kind::Crystal
        }
    };
    Board::new(
        Size::new(1, gates + 2),
        (0..gates + 2).map(|y| Piece::new(kind(y), Cell::new(0, y)).facing(Dir::new(6))).collect(),
    )
}
