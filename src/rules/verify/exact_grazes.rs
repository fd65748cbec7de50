//! Random boards on which rays are aimed to just graze or just miss a piece.
//!
//! Some grazes need a lane that light seldom drifts into, such as lane 1 of a diagonal ray for a wall's reach of 22. But
//! a slanted beam arrives at different offsets on different cells, and a portal sends it on at that offset in any
//! direction. So a sun and a portal pair make a ray of any direction and lane.

use rand::RngExt as _;

use super::random::{Random, add_portal_pair, pick, random_piece};
use crate::rules::board::{Board, Cell, Piece, Size};
use crate::rules::optics::{Dir, Kind, MAX_LANE};

/// Each graze has a square of this many cells a side to itself, so that no other stands in its way.
const TILE_SIDE: u16 = 16;
const TILES: Size = Size::new(4, 3);
/// So many random pairs of cells are tried for a flight that arrives at a wanted offset.
const TRIES_A_FLIGHT: usize = 2000;

pub(super) fn board_of_exact_grazes(random: &mut Random) -> Board {
    let mut pieces = Vec::new();
    for tile in TILES.cells() {
        let in_tile = |cell: Cell| Cell::new(tile.x * TILE_SIDE + cell.x, tile.y * TILE_SIDE + cell.y);
        add_exact_graze(random, Size::new(TILE_SIDE, TILE_SIDE).cells().map(in_tile).collect(), &mut pieces);
    }
    Board::new(Size::new(TILES.width * TILE_SIDE, TILES.height * TILE_SIDE), pieces)
}

/// Adds a piece, and a ray that just grazes or just misses it, unless no way is found among the `free` cells.
fn add_exact_graze(random: &mut Random, mut free: Vec<Cell>, pieces: &mut Vec<Piece>) -> Option<()> {
    let kind = pick(random, &[Kind::Wall, Kind::Wall, Kind::Mirror, Kind::Splitter, Kind::Glyph]);
    let grazed = random_piece(random, kind, Cell::default(), 1);
    let dir = Dir::new(random.random_range(0..24));
    let offset = (grazed.optic().reach(dir) + random.random_range(0..=1)) * pick(random, &[-1, 1]);
    let (exit, end, centre_offset) = take_flight(random, &mut free, dir, |at| (offset - at).abs() <= MAX_LANE)?;
    let lane = offset - centre_offset;

    // A portal swaps the lane's side. It is met face on, where it takes every lane. Not every slant gives every offset.
    let (slant, (sun, entrance, _)) = (0..4).find_map(|_| {
        let slant = Dir::new(pick(random, &[1, 2, 4, 5]) + 6 * random.random_range(0..4));
        Some((slant, take_flight(random, &mut free, slant, |at| at == -lane)?))
    })?;
    pieces.push(Piece::new(Kind::Sun, sun).facing(slant));
    let portal = |at, angle| Piece::new(Kind::Portal, at).facing(angle);
    add_portal_pair(pieces, [portal(entrance, slant.turned(12)), portal(exit, dir)]);
    pieces.push(Piece { at: end, ..grazed });
    Some(())
}

/// Takes two of the `free` cells, such that lane 0 from the first in `dir` passes the second at a wanted offset.
fn take_flight(
    random: &mut Random,
    free: &mut Vec<Cell>,
    dir: Dir,
    is_wanted: impl Fn(i32) -> bool,
) -> Option<(Cell, Cell, i32)> {
    for _ in 0..TRIES_A_FLIGHT {
        let (start, end) = (pick(random, free), pick(random, free));
        let [dx, dy] = displacement(start, end);
        if dir.ahead(dx, dy) > 0 && is_wanted(dir.sideways(dx, dy)) {
            free.retain(|&cell| cell != start && cell != end);
            return Some((start, end, dir.sideways(dx, dy)));
        }
    }
    None
}

pub(super) fn displacement(from: Cell, to: Cell) -> [i32; 2] {
    [0, 1].map(|axis| i32::from(to.xy()[axis]) - i32::from(from.xy()[axis]))
}
