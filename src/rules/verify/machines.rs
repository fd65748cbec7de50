//! Random machines, with phosphors, numbers of several bits and chips inside chips, and random inputs for their steps.

use std::collections::HashSet;
use std::sync::Arc;

use rand::RngExt as _;

use super::boards::{scattered_pieces, with_random_cases};
use super::circuits::{GATES, Part, add_latch, lay_out, wire_at_random};
use super::random::{Random, pick, random_piece};
use super::trial::{Trial, input_mask, input_name};
use crate::rules::board::{Board, Cell, Chip, Numbers, Piece, Size};
use crate::rules::optics::{Dir, Kind};

pub(super) fn random_machine(random: &mut Random) -> Trial {
    // Each chip may hold those that were made before it.
    let mut chips: Vec<Arc<Chip>> = Vec::new();
    for number in 1..=pick(random, &[0, 1, 1, 2, 3]) {
        let inside = machine_board(random, &chips);
        // A board with no named sun or target makes no chip, and is left out.
        if let Ok(chip) = Chip::new(format!("chip{number}").into(), inside.size, inside.fixed.to_vec()) {
            chips.push(Arc::new(chip));
        }
    }
    let board = machine_board(random, &chips);
    let board = with_random_cases(random, board);

    let mut row: Numbers = board.fixed.iter().filter_map(input_name).map(|name| (name.clone(), 0)).collect();
    let mut inputs = Vec::new();
    for _ in 0..random.random_range(3..=8u32) {
        // An input that keeps its number for a while lets a latch show what it holds.
        for (name, number) in &mut row {
            if random.random_ratio(1, 2) {
                *number = random.random::<u64>() & input_mask(&board.fixed, name);
            }
        }
        inputs.push(row.clone());
    }
    Trial { board, inputs }
}

fn machine_board(random: &mut Random, chips: &[Arc<Chip>]) -> Board {
    let mut board = if random.random_ratio(3, 4) { wired(random, chips) } else { scattered(random, chips) };
    for piece in Arc::make_mut(&mut board.fixed).iter_mut().filter(|piece| piece.name.is_some()) {
        if piece.kind != Kind::Glyph && random.random_ratio(1, 2) {
            piece.color = Piece::default_color(piece.kind);
            piece.bits = 3;
        }
        // A number's two words meet at bit 32 on the GPU, and it ends at bit 64.
        piece.place = pick(random, &[0, 0, 0, 0, 1, 2, 3, 31, 64 - piece.bits]);
    }
    board
}

fn chip_piece(chip: Arc<Chip>, at: Cell, angle: Dir) -> Piece {
    Piece { chip: Some(chip), angle, ..Piece::new(Kind::Chip, at) }
}

/// A circuit that mostly settles, so that its run goes on for several steps.
fn wired(random: &mut Random, chips: &[Arc<Chip>]) -> Board {
    let mut parts: Vec<Part> = (0..random.random_range(1..=3u32)).map(|_| Part::random(random, Kind::Sun)).collect();
    if random.random_ratio(1, 4) {
        add_latch(random, &mut parts);
    }
    for _ in 0..random.random_range(2..=5u32) {
        let kind = if random.random_ratio(1, 3) { Kind::Phosphor } else { pick(random, &GATES) };
        if !chips.is_empty() && random.random_ratio(2, 5) {
            parts.push(Part::new(chip_piece(pick(random, chips), Cell::default(), Dir::EAST)));
        } else {
            parts.push(Part::random(random, kind));
        }
    }
    let allows_loops = random.random_ratio(1, 8);
    wire_at_random(random, &mut parts, allows_loops);
    lay_out(random, &parts).turned(random.random_range(0..4))
}

/// Chips and phosphors among scattered pieces, whose light meets them from every side and at every slant.
fn scattered(random: &mut Random, chips: &[Arc<Chip>]) -> Board {
    let size = Size::new(random.random_range(4..=10), random.random_range(4..=10));
    let percent_full = random.random_range(15..45);
    let mut pieces = scattered_pieces(random, size, percent_full);
    let mut taken: HashSet<Cell> = pieces.iter().map(|piece| piece.at).collect();
    for _ in 0..10 {
        let at = Cell::new(random.random_range(0..size.width), random.random_range(0..size.height));
        let piece = if !chips.is_empty() && random.random_ratio(1, 2) {
            chip_piece(pick(random, chips), at, Dir::new(6 * random.random_range(0..4)))
        } else {
            let step = pick(random, &[1, 6]);
            random_piece(random, Kind::Phosphor, at, step)
        };
        if piece.cells().all(|cell| size.contains(cell) && !taken.contains(&cell)) {
            taken.extend(piece.cells());
            pieces.push(piece);
        }
    }
    Board::new(size, pieces)
}
