//! Random boards that are grown piece by piece along their own light.
//!
//! Each new piece is put in the way of a ray, so light takes long paths and drifts into the outer lanes. Half of the
//! pieces are just grazed or just missed, which is where a tracer with a wrong reach or a wrong rounding shows itself.
//! Some grazes need a lane that light seldom drifts into, so each board starts with a few that are built on purpose.

use rand::RngExt as _;

use super::random::{Random, add_portal_pair, format_1_kinds, pick, random_piece};
use crate::rules::board::{Board, Cell, Piece, Size};
use crate::rules::optics::{Dir, Kind, MAX_LANE};
use crate::rules::trace::{CpuTracer, Layout, Ray};

/// The offset in lanes at which a ray just misses the piece of the greatest reach, a wall at 45°.
const WIDEST_NEAR_MISS: i32 = 23;
/// So many random pieces are tried in a ray's way before that ray is given up.
const TRIES_A_RAY: usize = 60;
/// So many random pairs of cells are tried for a flight that arrives at a wanted offset.
const TRIES_A_FLIGHT: usize = 2000;

pub(super) fn grown_along_the_light(random: &mut Random) -> Board {
    let size = Size::new(random.random_range(8..=24), random.random_range(8..=24));
    // The kinds that send light on in its lane come oftener, so that the paths go on.
    let lane_keepers = [Kind::Mirror, Kind::Splitter, Kind::Splitter, Kind::Portal, Kind::Prism, Kind::Filter];
    let kinds: Vec<Kind> = format_1_kinds().chain(lane_keepers.repeat(3)).chain([Kind::Wall; 3]).collect();
    let mut pieces: Vec<Piece> = Vec::new();
    for _ in 0..random.random_range(1..=5u32) {
        add_exact_graze(random, size, &mut pieces);
    }
    let mut tracer = CpuTracer::default();
    for _ in 0..random.random_range(2..=28u32) {
        let board = Board::new(size, pieces.clone());
        let free: Vec<Cell> = board.free_cells().collect();
        if free.len() < 2 {
            break;
        }
        let rays = tracer.light(&Layout::new(&board), 0).rays;
        if rays.is_empty() || random.random_ratio(1, 10) {
            let at = pick(random, &free);
            pieces.push(random_piece(random, Kind::Sun, at, 1));
            continue;
        }
        let leaving: Vec<Ray> = rays.iter().copied().filter(|ray| ray.to.is_none()).collect();
        let candidates = if !leaving.is_empty() && random.random_ratio(3, 4) { &leaving } else { &rays };
        let ray = pick(random, candidates);
        let Some(piece) = piece_in_the_way(random, ray, &free, &kinds) else { continue };
        if piece.kind == Kind::Portal {
            let elsewhere: Vec<Cell> = free.into_iter().filter(|&cell| cell != piece.at).collect();
            let at = pick(random, &elsewhere);
            add_portal_pair(&mut pieces, [piece, random_piece(random, Kind::Portal, at, 1)]);
        } else {
            pieces.push(piece);
        }
    }
    Board::new(size, pieces)
}

/// Adds a piece, and a ray that just grazes or just misses it, if the board has room for them.
///
/// A slanted beam arrives at different offsets on different cells, and a portal sends it on at that offset in any
/// direction. So a sun and a portal pair make a ray of any direction and lane.
fn add_exact_graze(random: &mut Random, size: Size, pieces: &mut Vec<Piece>) -> Option<()> {
    let mut free: Vec<Cell> = Board::new(size, pieces.clone()).free_cells().collect();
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
    pieces.push(random_piece(random, Kind::Sun, sun, 1).facing(slant));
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

fn displacement(from: Cell, to: Cell) -> [i32; 2] {
    [0, 1].map(|axis| i32::from(to.xy()[axis]) - i32::from(from.xy()[axis]))
}

/// A piece on one of the `free` cells that `ray` hits, grazes or misses by one lane.
fn piece_in_the_way(random: &mut Random, ray: Ray, free: &[Cell], kinds: &[Kind]) -> Option<Piece> {
    let from_start = |cell| displacement(ray.from, cell);
    let length = ray.to.map(from_start).map_or(i32::MAX, |[dx, dy]| ray.dir.ahead(dx, dy));
    let mut passed = Vec::new();
    for &cell in free {
        let [dx, dy] = from_start(cell);
        let distance = (i32::from(ray.lane) + ray.dir.sideways(dx, dy)).abs();
        if (1..length).contains(&ray.dir.ahead(dx, dy)) && distance <= WIDEST_NEAR_MISS {
            passed.push((cell, distance));
        }
    }
    if passed.is_empty() {
        return None;
    }
    let wanted_margin = if random.random_ratio(1, 2) { -1..=0 } else { 0..=WIDEST_NEAR_MISS };
    for _ in 0..TRIES_A_RAY {
        let (at, distance) = pick(random, &passed);
        let kind = pick(random, kinds);
        let piece = random_piece(random, kind, at, 1);
        if wanted_margin.contains(&(piece.optic().reach(ray.dir) - distance)) {
            return Some(piece);
        }
    }
    None
}
