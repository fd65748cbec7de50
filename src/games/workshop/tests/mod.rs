//! The Workshop's work is judged by running what it builds.

mod chips;
mod computers;
mod drawing;
mod engine;
mod library;
mod merging;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::nets::nets_of;
use super::*;
use crate::rules::board::{Board, Cell, Chip, Piece, Size};
use crate::rules::level::Level;
use crate::rules::optics::{Dir, Kind, Port};
use crate::rules::trace::{CpuMachine, Machine as _, Unfolded};

/// A board that a test builds as a user would.
#[derive(Clone)]
struct Bench {
    size: Size,
    pieces: Vec<Piece>,
    locked: BTreeSet<Cell>,
}

fn at([x, y]: [u16; 2]) -> Cell {
    Cell::new(x, y)
}

/// The left port, the back port or the target in a cell.
fn left(cell: [u16; 2]) -> Inlet {
    Inlet { cell: at(cell), port: Port::Left }
}

fn right(cell: [u16; 2]) -> Inlet {
    Inlet { cell: at(cell), port: Port::Right }
}

impl Bench {
    fn new(width: u16, height: u16) -> Self {
        Self { size: Size::new(width, height), pieces: Vec::new(), locked: BTreeSet::new() }
    }

    fn drawing(&self) -> Drawing<'_> {
        Drawing { size: self.size, pieces: &self.pieces, locked: &self.locked }
    }

    fn put(&mut self, kind: Kind, cell: [u16; 2]) {
        self.pieces.push(Piece::new(kind, at(cell)));
    }

    fn put_number(&mut self, kind: Kind, name: &str, bits: u8, cell: [u16; 2]) {
        self.pieces.extend(number_pieces(kind, &name.into(), bits, at(cell), Dir::EAST));
    }

    fn put_chip(&mut self, chip: &Arc<Chip>, cell: [u16; 2]) {
        self.pieces.push(Piece { chip: Some(chip.clone()), ..Piece::new(Kind::Chip, at(cell)) });
    }

    /// One drag, while every piece of the kind `selected` is selected.
    fn drag_among(&mut self, selected: Option<Kind>, from: [u16; 2], to: Inlet) {
        let selected: Vec<&Piece> = self.pieces.iter().filter(|piece| Some(piece.kind) == selected).collect();
        let beams = parallel_beams(&self.pieces, &selected, at(from), to);
        self.pieces = self.drawing().draw(&beams, Joining::Replaces).unwrap().applied_to(&self.pieces);
    }

    fn drag(&mut self, from: [u16; 2], to: Inlet) {
        self.drag_among(None, from, to);
    }

    fn board(&self) -> Board {
        Board::new(self.size, self.pieces.clone())
    }

    /// The bench as a level, after a trip through a file, which refuses pieces that overlap or leave the board.
    fn level(&self) -> Level {
        Level::parse(&Level::new("Bench", self.board()).to_toml(), "bench").unwrap()
    }

    fn chip(&self, name: &str) -> Arc<Chip> {
        chip_of_board(name, &self.level().board).unwrap()
    }
}

/// The output `name` of `board` after each of `steps`, each of which sets some inputs.
fn run(board: &Board, name: &str, steps: &[&[(&str, u64)]]) -> Vec<u64> {
    let unfolded = Arc::new(Unfolded::new(board));
    let mut machine = CpuMachine::new(unfolded.clone());
    let output = unfolded.outputs.iter().position(|signal| *signal.name == *name).unwrap();
    let mut numbers = Vec::new();
    for inputs in steps {
        for &(name, number) in *inputs {
            machine.set_input(unfolded.inputs.iter().position(|signal| *signal.name == *name).unwrap(), number);
        }
        numbers.push(machine.step().unwrap().outputs[output]);
    }
    numbers
}

/// Inputs `a`, `b` and `c`, and outputs `sum` and `carry`, from five gates that are joined only by drawing.
fn full_adder() -> Bench {
    let mut bench = Bench::new(26, 16);
    for (name, y) in [("a", 2), ("b", 6), ("c", 13)] {
        bench.put_number(Kind::Sun, name, 1, [0, y]);
    }
    let (half_sum, both, sum, carried, carry) = ([6, 4], [6, 9], [13, 5], [13, 11], [19, 8]);
    for (kind, cell) in
        [(Kind::Xor, half_sum), (Kind::And, both), (Kind::Xor, sum), (Kind::And, carried), (Kind::Or, carry)]
    {
        bench.put(kind, cell);
    }
    bench.put_number(Kind::Crystal, "sum", 1, [25, 3]);
    bench.put_number(Kind::Crystal, "carry", 1, [25, 10]);
    for (one, other, gates) in
        [([0, 2], [0, 6], &[half_sum, both][..]), (half_sum, [0, 13], &[sum, carried]), (both, carried, &[carry])]
    {
        for &gate in gates {
            bench.drag(one, left(gate));
            bench.drag(other, right(gate));
        }
    }
    bench.drag(sum, left([25, 3]));
    bench.drag(carry, left([25, 10]));
    bench
}

/// Inputs `a` and `b` of four bits, and their `sum` of five, from four full adders and seven drags.
fn four_bit_adder() -> Bench {
    let (mut bench, adder) = (Bench::new(32, 30), full_adder().chip("full adder"));
    bench.put_number(Kind::Sun, "a", 4, [0, 0]);
    bench.put_number(Kind::Sun, "b", 4, [0, 26]);
    bench.put_number(Kind::Crystal, "sum", 5, [31, 0]);
    let rows = [6, 11, 16, 21];
    for y in rows {
        bench.put_chip(&adder, [18, y]);
    }
    bench.drag_among(Some(Kind::Chip), [0, 0], left([18, 6]));
    bench.drag_among(Some(Kind::Chip), [0, 26], left([18, 7]));
    bench.drag_among(Some(Kind::Chip), [18, 6], left([31, 0]));
    for pair in rows.windows(2) {
        bench.drag([18, pair[0] + 1], left([18, pair[1] + 2]));
    }
    bench.drag([18, 22], left([31, 4]));
    bench
}

fn assert_adds_four_bits(board: &Board) {
    let pairs: Vec<[(&str, u64); 2]> = (0..256).map(|both| [("a", both % 16), ("b", both / 16)]).collect();
    let sums: Vec<u64> = pairs.iter().map(|[a, b]| a.1 + b.1).collect();
    assert_eq!(run(board, "sum", &pairs.iter().map(|pair| &pair[..]).collect::<Vec<_>>()), sums);
}
