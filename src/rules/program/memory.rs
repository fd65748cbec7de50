//! Lays out a read-only memory in light, with one prism for each bit that is set.
//!
//! A prism copies a beam that crosses it, and leaves alone one that goes the way it points. So it joins a row to a
//! column in one direction only, as a diode does, and any number of prisms can feed one line.
//!
//! ```text
//!  pc ──┬┬┬┬┬┬┬┬┬         page 0    page 1
//!       decoder ─ NOT ──▶ ▼ ▼▼  ▼   ▼▼ ▼      32 rows: the low bits of the address light one
//!       decoder ─ NOT ──▶  ▼  ▼      ▼  ▼▼
//!       decoder ────────▶ gates               a row for each page: the high bits open one
//!       decoder ──────────────────▶ gates
//!                         └─┴─┴─┴───┴─┴─┴─┴──▶ verb, op, mode, n
//! ```

use super::instruction::Instruction;
use crate::rules::board::{Cell, Chip, Label, Piece, Size};
use crate::rules::optics::{Color, Dir, Kind};

const ADDRESS_BITS: u16 = 9;
/// So many low bits of an address choose the row, and the others the page.
const ROW_BITS: u16 = 5;
const WORDS_IN_A_PAGE: usize = 1 << ROW_BITS;
const WORD_BITS: u16 = 18;
/// The name and the place of the pin that carries each three bits of a word.
const OUTPUTS: [(&str, u8); 6] = [("verb", 0), ("op", 0), ("mode", 0), ("n", 0), ("n", 3), ("n", 6)];

/// The columns of the address lines, the gates that light the rows, and the first page.
const DECODER_X: u16 = 2;
const ROW_GATES_X: u16 = DECODER_X + 2 * ADDRESS_BITS + 1;
const PAGES_X: u16 = ROW_GATES_X + 2;
/// The rows of the filters that part the address into bits, the gates that invert those, and the first word.
const FILTERS_Y: u16 = 3;
const INVERTERS_Y: u16 = 4;
const WORDS_Y: u16 = 6;

const EAST: Dir = Dir::EAST;
const SOUTH: Dir = Dir::new(6);

/// A chip that gives the word at the address `pc`, and darkness past the last. There are at most 512 `words`.
pub fn chip(name: Label, words: &[Instruction]) -> Chip {
    let pages: Vec<&[Instruction]> = words.chunks(WORDS_IN_A_PAGE).collect();
    let row_count = words.len().min(WORDS_IN_A_PAGE) as u16;
    let gates_y = WORDS_Y + row_count + 1;
    let mut memory = Memory { pieces: Vec::new(), gates_y, outputs_y: gates_y + pages.len() as u16 + 3 };

    memory.lay_address_lines();
    for row in 0..row_count {
        memory.lay_decoder(WORDS_Y + row, 0..ROW_BITS, row);
        memory.put(Kind::Not, ROW_GATES_X, WORDS_Y + row, EAST, Color::WHITE);
    }
    for (number, page) in (0..).zip(&pages) {
        memory.lay_page(number, page);
    }
    let crystals_x = left_of_page(pages.len() as u16);
    for (y, (name, place)) in (memory.outputs_y..).zip(OUTPUTS) {
        memory.put_pin(Kind::Crystal, Cell::new(crystals_x, y), name, place);
    }
    let size = Size::new(crystals_x + 1, memory.outputs_y + OUTPUTS.len() as u16);
    Chip::new(name, size, memory.pieces).expect("it has pins, holds no chip, and has at most 11,000 pieces")
}

/// An empty column parts each page from the next.
const fn left_of_page(number: u16) -> u16 {
    PAGES_X + number * (WORD_BITS + 1)
}

/// The channel in which a bit of a number travels.
const fn channel(bit: u16) -> Color {
    Color::from_bits(1 << (bit % 3))
}

/// The column that is lit while a bit of the address is set, or while it is clear.
fn address_line(bit: u16, is_set: bool) -> u16 {
    DECODER_X + 2 * bit + u16::from(!is_set)
}

struct Memory {
    pieces: Vec<Piece>,
    /// The first row of the gates under the pages, and of the beams that lead to the outputs.
    gates_y: u16,
    outputs_y: u16,
}

impl Memory {
    fn put(&mut self, kind: Kind, x: u16, y: u16, angle: Dir, color: Color) {
        self.pieces.push(Piece::new(kind, Cell::new(x, y)).facing(angle).colored(color));
    }

    fn put_prism(&mut self, x: u16, y: u16, angle: Dir) {
        self.pieces.push(Piece::new(Kind::Prism, Cell::new(x, y)).facing(angle));
    }

    fn put_pin(&mut self, kind: Kind, at: Cell, name: &str, place: u8) {
        self.pieces.push(Piece { name: Some(name.into()), bits: 3, place, ..Piece::new(kind, at) });
    }

    fn lay_address_lines(&mut self) {
        for beam in 0..ADDRESS_BITS / 3 {
            self.put_pin(Kind::Sun, Cell::new(0, beam), "pc", 3 * beam as u8);
        }
        for bit in 0..ADDRESS_BITS {
            for x in [address_line(bit, true), address_line(bit, false)] {
                self.put_prism(x, bit / 3, SOUTH);
                self.put(Kind::Filter, x, FILTERS_Y, SOUTH, channel(bit));
            }
            self.put(Kind::Not, address_line(bit, false), INVERTERS_Y, SOUTH, channel(bit));
        }
    }

    /// Lights the row `y` whenever one of these `bits` of the address differs from that of `wanted`.
    fn lay_decoder(&mut self, y: u16, bits: std::ops::Range<u16>, wanted: u16) {
        for bit in bits {
            self.put_prism(address_line(bit, wanted >> bit & 1 == 0), y, EAST);
        }
    }

    fn lay_page(&mut self, number: u16, words: &[Instruction]) {
        let closing_y = self.gates_y + 1 + number;
        self.lay_decoder(closing_y, ROW_BITS..ADDRESS_BITS, number << ROW_BITS);
        for bit in 0..WORD_BITS {
            let x = left_of_page(number) + bit;
            let is_set = |word: &Instruction| word.bits() >> bit & 1 == 1;
            for (y, _) in (WORDS_Y..).zip(words).filter(|(_, word)| is_set(word)) {
                self.put_prism(x, y, SOUTH);
            }
            if words.iter().any(is_set) {
                // The column is inverted, flooded with light while another page is addressed, and inverted again.
                self.put(Kind::Not, x, self.gates_y, SOUTH, Color::WHITE);
                self.put_prism(x, closing_y, SOUTH);
                self.put(Kind::Not, x, self.outputs_y - 2, SOUTH, channel(bit));
                self.put_prism(x, self.outputs_y + bit / 3, EAST);
            }
        }
    }
}
