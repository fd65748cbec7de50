//! Random boards that are grown piece by piece along their own light.
//!
//! Each new piece is put in the way of a ray, so light takes long paths and drifts into the outer lanes. Half of the
//! pieces are just grazed or just missed, which is where a tracer with a wrong reach or a wrong rounding shows itself.

use rand::RngExt as _;

use super::exact_grazes::displacement;
use super::random::{Random, add_portal_pair, format_1_kinds, pick, random_piece};
use crate::rules::board::{Board, Cell, Piece, Size};
use crate::rules::optics::Kind;
use crate::rules::trace::{CpuTracer, Layout, Ray};

/// The offset in lanes at which a ray just misses the piece of the greatest reach, a wall at 45°.
const WIDEST_NEAR_MISS: i32 = 23;
/// So many random pieces are tried in a ray's way before that ray is given up.
const TRIES_A_RAY: usize = 60;

pub(super) fn grown_along_the_light(random: &mut Random) -> Board {
    let size = Size::new(random.random_range(6..=20), random.random_range(6..=20));
    // The kinds that send light on in its lane come oftener, so that the paths go on.
    let lane_keepers = [Kind::Mirror, Kind::Splitter, Kind::Splitter, Kind::Portal, Kind::Prism, Kind::Filter];
    let kinds: Vec<Kind> = format_1_kinds().chain(lane_keepers.repeat(3)).chain([Kind::Wall; 3]).collect();
    let mut pieces: Vec<Piece> = Vec::new();
    let mut tracer = CpuTracer::default();
    for _ in 0..random.random_range(5..=32u32) {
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
