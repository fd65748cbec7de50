//! Large boards that each strain a tracer in one way: many rays, long flights, a long path or many rounds.

use std::sync::Arc;

use rand::RngExt as _;
use rand::seq::SliceRandom as _;

use super::random::seeded;
use crate::rules::board::{Board, Cell, Piece, Size};
use crate::rules::optics::{Color, Dir, Kind};

/// Suns, mirrors and splitters at random: very many rays when they are close, long flights when they are not.
pub fn strewn(side: u16, count: usize) -> Board {
    let size = Size::new(side, side);
    let mut random = seeded(side.into());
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

/// A board like [`strewn`] with a few walls and filters, in which so many pieces in a hundred are suns and splitters.
pub fn scattered(side: u16, count: usize, [suns, splitters]: [usize; 2]) -> Board {
    let mut board = strewn(side, count);
    for (index, piece) in Arc::make_mut(&mut board.fixed).iter_mut().enumerate() {
        let kind = match index % 100 {
            0..5 => Kind::Wall,
            5..8 => Kind::Filter,
            share if share < 8 + suns => Kind::Sun,
            share if share < 8 + suns + splitters => Kind::Splitter,
            _ => Kind::Mirror,
        };
        let color = Color::from_bits(1 + (index / 100 + index) as u32 % 6);
        *piece = Piece::new(kind, piece.at).facing(piece.angle).colored(color);
    }
    board
}

/// One beam that runs along every row in turn, and ends on a crystal. `side` must be even.
pub fn serpent(side: u16) -> Board {
    debug_assert!(side.is_multiple_of(2), "the last row must run towards the crystal");
    let turn = |y: u16| {
        let (x, down, back) = if y.is_multiple_of(2) { (side - 1, 9, 3) } else { (0, 3, 9) };
        [(y, down), (y + 1, back)].map(|(y, steps)| Piece::new(Kind::Mirror, Cell::new(x, y)).facing(Dir::new(steps)))
    };
    let ends = [Piece::new(Kind::Sun, Cell::new(0, 0)), Piece::new(Kind::Crystal, Cell::new(0, side - 1))];
    Board::new(Size::new(side, side), ends.into_iter().chain((0..side - 1).flat_map(turn)).collect())
}

/// One beam that winds to a crystal in the middle, so that no two of its rays can be followed at the same time.
pub fn spiral(side: u16) -> Board {
    let mut at = (0, 0);
    let mut dir = Dir::EAST;
    let mut pieces = vec![Piece::new(Kind::Sun, Cell::new(0, 0))];
    let lengths = std::iter::once(side - 1).chain((1..side).rev().flat_map(|length| [length, length]));
    for length in lengths.map(i32::from) {
        at = (at.0 + length * dir.cos().signum(), at.1 + length * dir.sin().signum());
        pieces.push(Piece::new(Kind::Mirror, Cell::new(at.0 as u16, at.1 as u16)).facing(dir.turned(9)));
        dir = dir.turned(6);
    }
    if let Some(last) = pieces.last_mut() {
        *last = Piece::new(Kind::Crystal, last.at);
    }
    Board::new(Size::new(side, side), pieces)
}

/// A line of `not` gates, each lighting the back of the next. It takes a round a gate, and an even number of them wins.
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
