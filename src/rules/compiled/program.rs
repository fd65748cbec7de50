//! The program of one step, and the loop that runs it.
//!
//! Every value is a byte that is 0 or 1, in an array that any 16-bit slot can index. So no access needs a check, and
//! this is as quick without `unsafe` as it would be with it, on a desktop and in a browser.

use super::clusters::{INPUTS_A_READ, MAX_INPUTS, OUTPUTS_A_TABLE};
use crate::rules::optics::Color;

/// Where a value is kept. Slot 0 is always 0.
pub type Slot = u16;
pub const SLOT_COUNT: usize = 1 << Slot::BITS;
/// A lookup writes eight values whatever its number of outputs, so there is room for that after the last slot.
type Values = [u8; SLOT_COUNT + OUTPUTS_A_TABLE];

/// The value in a slot, or its opposite.
#[derive(Clone, Copy)]
pub struct Tap {
    pub slot: Slot,
    /// This is 1 for the opposite.
    pub flip: u8,
}

impl Tap {
    #[inline(always)]
    fn read(self, values: &Values) -> u8 {
        values[usize::from(self.slot)] ^ self.flip
    }
}

/// Where the red, green and blue of some light are.
pub type ColorTaps = [Tap; 3];

/// Finds as many as eight values in a table. The first input is the lowest bit of the entry's index.
pub struct Lookup {
    /// Those that are not used are slot 0.
    pub inputs: [Slot; MAX_INPUTS],
    pub input_count: u8,
    /// Where its table starts in [`Program::tables`]. The highest bit of an entry is the first output.
    pub table: u32,
    /// The outputs go to this slot and those after it. The rest of the eight belong to operations that run later.
    pub first_output: Slot,
}

impl Lookup {
    #[inline(always)]
    fn run(&self, values: &mut Values, tables: &[u8]) {
        let read_from = |first: usize| {
            let bit = |place: usize| usize::from(values[usize::from(self.inputs[first + place])]);
            (bit(0) + 2 * bit(1)) + 4 * (bit(2) + 2 * bit(3))
        };
        let mut index = self.table as usize + read_from(0);
        if usize::from(self.input_count) > INPUTS_A_READ {
            index += read_from(INPUTS_A_READ) << INPUTS_A_READ;
            if usize::from(self.input_count) > 2 * INPUTS_A_READ {
                index += read_from(2 * INPUTS_A_READ) << (2 * INPUTS_A_READ);
            }
        }
        // The product holds eight copies of the entry, nine bits apart, so each byte ends on another of its bits.
        let spread = u64::from(tables[index]).wrapping_mul(0x8040_2010_0804_0201) >> 7 & 0x0101_0101_0101_0101;
        values[usize::from(self.first_output)..][..OUTPUTS_A_TABLE].copy_from_slice(&spread.to_le_bytes());
    }
}

/// Merges the rows of cells whose lines are set.
pub struct BusRead {
    pub lines: Vec<Tap>,
    /// There is a row of `width` cells for each line.
    pub cells: Vec<Tap>,
    pub width: usize,
    pub first_output: Slot,
}

impl BusRead {
    fn run(&self, values: &mut Values, room: &mut [u32]) {
        let first = usize::from(self.first_output);
        values[first..][..self.width].fill(0);
        for &row in those_set(&self.lines, values, room) {
            for (column, cell) in (first..).zip(&self.cells[row as usize * self.width..][..self.width]) {
                values[column] |= cell.read(values);
            }
        }
    }
}

/// Registers in slots that follow each other, and what they take when they are written.
pub struct WordWrite {
    pub first_register: Slot,
    pub data: Vec<Tap>,
}

/// Lookups that run one after another, and the bus that has to wait for them.
pub struct Stage {
    pub lookups: Vec<Lookup>,
    pub bus: Option<BusRead>,
}

pub struct Program {
    stages: Vec<Stage>,
    tables: Vec<u8>,
    /// There is an enable for each word.
    enables: Vec<Tap>,
    words: Vec<WordWrite>,
    values: Box<Values>,
    /// Room for the numbers of the lines or enables that are set, and for the data of the words that are written.
    set_rows: Vec<u32>,
    written: Vec<u8>,
}

impl Program {
    pub fn new(stages: Vec<Stage>, tables: Vec<u8>, words: Vec<(Tap, WordWrite)>) -> Self {
        let (enables, words): (Vec<Tap>, Vec<WordWrite>) = words.into_iter().unzip();
        let line_counts = stages.iter().flat_map(|stage| &stage.bus).map(|bus| bus.lines.len());
        Self {
            set_rows: vec![0; line_counts.fold(enables.len(), usize::max)],
            written: vec![0; words.iter().map(|word| word.data.len()).sum()],
            values: Box::new([0; _]),
            stages,
            tables,
            enables,
            words,
        }
    }

    #[inline]
    pub fn get(&self, tap: Tap) -> bool {
        tap.read(&self.values) == 1
    }

    /// Sets a variable. A tap of the constant 0 may be set too, but only to that.
    #[inline]
    pub fn set(&mut self, tap: Tap, value: bool) {
        self.values[usize::from(tap.slot)] = u8::from(value) ^ tap.flip;
    }

    pub fn color(&self, taps: ColorTaps) -> Color {
        let [red, green, blue] = taps.map(|tap| u32::from(self.get(tap)));
        Color::from_bits(red | green << 1 | blue << 2)
    }

    pub fn set_color(&mut self, taps: ColorTaps, color: Color) {
        for (channel, tap) in taps.into_iter().enumerate() {
            self.set(tap, color.bits() >> channel & 1 == 1);
        }
    }

    /// The values in the first `count` slots.
    pub fn first_values(&mut self, count: usize) -> &mut [u8] {
        &mut self.values[..count]
    }

    /// Works out all the logic from the variables.
    pub fn settle(&mut self) {
        let (values, tables) = (&mut *self.values, &self.tables[..]);
        for stage in &self.stages {
            for lookup in &stage.lookups {
                lookup.run(values, tables);
            }
            if let Some(bus) = &stage.bus {
                bus.run(values, &mut self.set_rows);
            }
        }
    }

    /// Gives every register its next value, all at once.
    pub fn clock(&mut self) {
        let values = &mut *self.values;
        let enabled = those_set(&self.enables, values, &mut self.set_rows);
        // One register may take its value from another, so all the data is read before any is written.
        let mut count = 0;
        for word in enabled.iter().map(|&word| &self.words[word as usize]) {
            for (value, tap) in self.written[count..].iter_mut().zip(&word.data) {
                *value = tap.read(values);
            }
            count += word.data.len();
        }
        count = 0;
        for word in enabled.iter().map(|&word| &self.words[word as usize]) {
            let width = word.data.len();
            values[usize::from(word.first_register)..][..width].copy_from_slice(&self.written[count..][..width]);
            count += width;
        }
    }
}

/// The positions of the taps that are set. Which they are cannot be predicted, so they are found without a branch.
#[inline]
fn those_set<'a>(taps: &[Tap], values: &Values, room: &'a mut [u32]) -> &'a [u32] {
    let mut count = 0;
    for (position, tap) in (0..).zip(taps) {
        room[count] = position;
        count += usize::from(tap.read(values));
    }
    &room[..count]
}
