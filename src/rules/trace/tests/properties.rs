//! What must hold on any board.

use std::sync::Arc;

use proptest::prelude::*;
use rand::seq::SliceRandom as _;

use super::agreed;
use crate::rules::board::{Board, Cell, Piece, Size};
use crate::rules::optics::{Dir, Kind};
use crate::rules::trace::{CaseOutcome, CpuTracer, Layout, Limits, Ray};
use crate::rules::verify::{random_board, seeded};

fn boards() -> impl Strategy<Value = Board> {
    any::<u64>().prop_map(|seed| random_board(&mut seeded(seed)))
}

/// For each case: the outcome, the lit cells and the rays, with cells and rays passed through the two maps.
fn mapped_light(
    board: &Board,
    cell: impl Fn(Cell) -> Cell,
    ray: impl Fn(Ray) -> Ray,
) -> Vec<(CaseOutcome, Vec<Cell>, Vec<Ray>)> {
    let layout = Layout::new(board);
    let case = |case| {
        let light = CpuTracer::default().light(&layout, case);
        let mut lit: Vec<Cell> = light.lit(&layout).into_iter().map(&cell).collect();
        let moved = |old: &Ray| ray(Ray { from: cell(old.from), to: old.to.map(&cell), ..*old });
        let mut rays: Vec<Ray> = light.rays.iter().map(moved).collect();
        lit.sort();
        rays.sort();
        (light.outcome, lit, rays)
    };
    (0..layout.case_count).map(case).collect()
}

fn plain_light(board: &Board) -> Vec<(CaseOutcome, Vec<Cell>, Vec<Ray>)> {
    mapped_light(board, |cell| cell, |ray| ray)
}

fn moved(board: &Board, size: Size, cell: impl Fn(Cell) -> Cell, angle: impl Fn(Dir) -> Dir) -> Board {
    let pieces =
        board.fixed.iter().map(|piece| Piece { at: cell(piece.at), ..piece.clone() }.facing(angle(piece.angle)));
    Board { size, fixed: Arc::new(pieces.collect()), ..board.clone() }
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(96))]

    #[test]
    fn turning_a_board_turns_its_light(board in boards()) {
        let cell = |at: Cell| Cell::new(board.size.height - 1 - at.y, at.x);
        let turned = board.turned(1);
        prop_assert_eq!(&turned.turned(3), &board);
        prop_assert_eq!(plain_light(&turned), mapped_light(&board, cell, |ray| Ray { dir: ray.dir.turned(6), ..ray }));
    }

    #[test]
    fn mirroring_a_board_without_benders_mirrors_its_light(mut board in boards()) {
        Arc::make_mut(&mut board.fixed).retain(|piece| piece.kind != Kind::Bender);
        let cell = |at: Cell| Cell::new(at.x, board.size.height - 1 - at.y);
        let flip = |dir: Dir| Dir::new(-dir.steps());
        let expected = mapped_light(&board, cell, |ray| Ray { dir: flip(ray.dir), lane: -ray.lane, ..ray });
        prop_assert_eq!(plain_light(&moved(&board, board.size, cell, flip)), expected);
    }

    #[test]
    fn the_order_of_pieces_does_not_matter(board in boards(), seed: u64) {
        let mut shuffled = board.clone();
        Arc::make_mut(&mut shuffled.fixed).shuffle(&mut seeded(seed));
        prop_assert_eq!(plain_light(&shuffled), plain_light(&board));
    }

    #[test]
    fn a_ray_ends_on_the_nearest_of_all_pieces_in_reach(board in boards()) {
        for ray in CpuTracer::default().light(&Layout::new(&board), 0).rays.iter().take(300) {
            let in_reach = board.fixed.iter().filter_map(|piece| {
                let (dx, dy) = (i32::from(piece.at.x) - i32::from(ray.from.x), i32::from(piece.at.y) - i32::from(ray.from.y));
                let offset = f64::from(ray.lane) + (f64::from(dx * ray.dir.sin() - dy * ray.dir.cos()) / 2048.0).round();
                let ahead = ray.dir.ahead(dx, dy);
                (ahead > 0 && offset.abs() <= piece.optic().reach(ray.dir).into()).then_some((ahead, piece.at))
            });
            prop_assert_eq!(ray.to, in_reach.min().map(|(_, at)| at));
        }
    }

    #[test]
    fn the_engines_agree_under_any_limits(board in boards(), round in 1..400u32, all in 1..900u32, rounds in 1..12u32) {
        agreed(Layout::new(&board));
        agreed(Layout::new(&board).with_limits(Limits { rays_in_a_round: round, rays_in_all: all, rounds, ..Limits::OF_THE_RULES }));
    }
}
