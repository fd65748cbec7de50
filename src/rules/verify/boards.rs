//! Random boards of format 1 that exercise every rule.
//!
//! Pieces that are scattered blindly seldom graze a beam, form a loop of gates or win. So besides scattered boards there
//! are those of `grazing.rs`, `exact_grazes.rs` and `circuits.rs`, and some boards get cases that are fitted to
//! their light.

use std::sync::Arc;

use rand::RngExt as _;
use rand::seq::SliceRandom as _;

use super::circuits::random_circuit;
use super::exact_grazes::board_of_exact_grazes;
use super::grazing::grown_along_the_light;
use super::random::{NAMES, Random, add_portal_pair, format_1_kinds, pick, random_piece};
use crate::rules::board::{Board, Case, Cell, Label, Piece, Size};
use crate::rules::optics::Kind;
use crate::rules::trace::{CpuTracer, Layout};

/// A board with more pieces than this gets few cases, so that even a slow tracer answers within seconds.
const SMALL_BOARD_PIECES: usize = 120;

pub fn random_board(random: &mut Random) -> Board {
    let board = match random.random_range(0..10u32) {
        0..5 => scattered_board(random),
        5..7 => grown_along_the_light(random),
        7 => board_of_exact_grazes(random),
        _ => random_circuit(random),
    };
    with_random_cases(random, board)
}

/// Mostly a small board, and now and then a crowded or a long one.
fn scattered_board(random: &mut Random) -> Board {
    let (width, height, percent_full) = match random.random_range(0..25u32) {
        0 => (random.random_range(24..=48), random.random_range(24..=48), random.random_range(20..50)),
        1 => (random.random_range(100..=300), random.random_range(2..=40), 2),
        _ => (random.random_range(1..=18), random.random_range(1..=18), random.random_range(10..80)),
    };
    let size = Size::new(width, height);
    Board::new(size, scattered_pieces(random, size, percent_full))
}

/// Pieces of an uneven mix of kinds, on so many in a hundred of the cells.
pub(super) fn scattered_pieces(random: &mut Random, size: Size, percent_full: usize) -> Vec<Piece> {
    let mut cells: Vec<Cell> = size.cells().collect();
    cells.shuffle(random);
    cells.truncate(1 + size.area() * percent_full / 100);

    // Right angles make long chains of hits. A mix that favours a few kinds lets the rule of each matter on some board.
    let step = pick(random, &[1, 1, 3, 6]);
    let mut kinds = vec![Kind::Sun, Kind::Mirror, Kind::Splitter];
    for kind in format_1_kinds() {
        kinds.extend(std::iter::repeat_n(kind, pick(random, &[0, 0, 1, 1, 2, 5])));
    }
    let mut pieces = Vec::new();
    while let Some(at) = cells.pop() {
        let kind = pick(random, &kinds);
        let piece = random_piece(random, kind, at, step);
        if kind != Kind::Portal {
            pieces.push(piece);
        } else if let Some(other) = cells.pop() {
            add_portal_pair(&mut pieces, [piece, random_piece(random, kind, other, step)]);
        }
    }
    pieces
}

pub(super) fn with_random_cases(random: &mut Random, mut board: Board) -> Board {
    let is_small = board.fixed.len() <= SMALL_BOARD_PIECES;
    // The GPU keeps a bit for each case in two words, so some boards must have over 32 cases.
    let count = if is_small && random.random_ratio(1, 50) { 40 } else { pick(random, &[1, 1, 1, 2, 4]) };
    board.cases = Arc::new((0..count).map(|_| random_case(random, &board.fixed)).collect());
    if is_small && random.random_ratio(1, 3) {
        fit_cases_to_the_light(&mut board);
    }
    board
}

fn random_case(random: &mut Random, pieces: &[Piece]) -> Case {
    let mut case = Case::default();
    for name in NAMES {
        let named = || pieces.iter().filter(|piece| piece.name.as_deref() == Some(name));
        if named().any(|piece| piece.kind == Kind::Sun) && random.random_ratio(1, 4) {
            case.off.push(name.into());
        }
        if named().any(|piece| piece.kind.is_target()) && random.random_ratio(1, 4) {
            case.dark.push(name.into());
        }
    }
    case
}

/// Names each target apart, and has each case ask that just its unlit targets stay dark. The board is then won, unless
/// a case is unstable or a target gets light of the wrong colour, so the verdict hangs on a single rule.
fn fit_cases_to_the_light(board: &mut Board) {
    let mut targets: Vec<(Cell, Label)> = Vec::new();
    for target in Arc::make_mut(&mut board.fixed).iter_mut().filter(|piece| piece.kind.is_target()) {
        let name = Label::from(format!("t{}", targets.len()));
        target.name = Some(name.clone());
        targets.push((target.at, name));
    }
    let layout = Layout::new(board);
    let mut tracer = CpuTracer::default();
    for (index, case) in Arc::make_mut(&mut board.cases).iter_mut().enumerate() {
        let lit = tracer.light(&layout, index).lit(&layout);
        case.dark = targets.iter().filter(|(at, _)| !lit.contains(at)).map(|(_, name)| name.clone()).collect();
    }
}
