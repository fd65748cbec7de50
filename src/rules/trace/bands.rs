//! Skips empty space: for each line of flight, bits that say where a piece may be in the way.
//!
//! A pyramid of square blocks would test every piece in a block that a ray only grazes. Instead the board is sheared
//! until the rays of a direction run level, and cut into bands one cell high. A band has four bits a column, for the
//! cells that a ray from anywhere in it could touch, and a summary with one bit a word. Those bits are in the order
//! in which a ray meets the cells. `shaders/trace/bands.wgsl` is the twin.

use super::Layout;
use crate::rules::board::{Cell, Size};
use crate::rules::optics::{Dir, MAX_LANE};

/// Heights are in 65,536ths of a cell.
const ONE: i32 = 1 << 16;
/// How many of a band's four rows lie below it.
const ROWS_BELOW: i32 = 2;
const COLUMNS_A_WORD: usize = 8;

/// The shear that makes a direction, and its opposite, level.
#[derive(Clone, Copy, Debug)]
pub struct Shear {
    /// Whether columns are counted along `y`.
    pub is_steep: bool,
    /// Whether rows are counted from the far side, so that the slope is never negative.
    pub is_flipped: bool,
    pub is_backward: bool,
    /// Heights: of the rise over one column, and of one lane, rounded up.
    pub slope: i32,
    pub lane_height: i32,
}

impl Shear {
    pub fn of(dir: Dir) -> Self {
        let is_steep = dir.sin().abs() > dir.cos().abs();
        let (run, rise) = if is_steep { (dir.sin(), dir.cos()) } else { (dir.cos(), dir.sin()) };
        let over_run = |length: i32| f64::from(length) * f64::from(ONE) / f64::from(run.abs());
        Self {
            is_steep,
            is_flipped: run.signum() * rise.signum() < 0,
            is_backward: run < 0,
            slope: over_run(rise.abs()).round() as i32,
            lane_height: over_run(ONE / 32).ceil() as i32,
        }
    }

    fn columns_and_rows(self, size: Size) -> (u16, u16) {
        if self.is_steep { (size.height, size.width) } else { (size.width, size.height) }
    }

    pub fn band_count(self, size: Size) -> usize {
        let (columns, rows) = self.columns_and_rows(size);
        (i32::from(rows) + (i32::from(columns) - 1) * self.slope / ONE + 2 * ROWS_BELOW + 1) as usize
    }

    /// Without its summary.
    pub fn words_a_band(self, size: Size) -> usize {
        usize::from(self.columns_and_rows(size).0).div_ceil(COLUMNS_A_WORD)
    }
}

/// The bands of one direction and its opposite.
pub struct Bands {
    shear: Shear,
    last_column: i32,
    last_row: i32,
    words_a_band: usize,
    words: Vec<u32>,
    summaries: Vec<u128>,
}

impl Bands {
    pub fn new(layout: &Layout, dir: Dir) -> Self {
        let (shear, size) = (Shear::of(dir), layout.size);
        let (columns, rows) = shear.columns_and_rows(size);
        let mut bands = Self {
            shear,
            last_column: i32::from(columns) - 1,
            last_row: i32::from(rows) - 1,
            words_a_band: shear.words_a_band(size),
            words: vec![0; shear.band_count(size) * shear.words_a_band(size)],
            summaries: vec![0; shear.band_count(size)],
        };
        // On the axes and diagonals every ray runs down the very middle of its band.
        let play = if shear.slope % ONE == 0 { 0 } else { ONE / 2 };
        for element in layout.elements.iter().filter(|element| element.optic.reach(dir) >= 0) {
            let (column, height) = bands.sheared(element.at);
            // One lane more covers the rounding of the offset and of the slope.
            let seen_within = (MAX_LANE + element.optic.reach(dir) + 1) * shear.lane_height + play;
            for band in (height - seen_within + ONE - 1) / ONE..=(height + seen_within) / ONE {
                let (word, bit) = bit_of(band, column, height);
                bands.words[band as usize * bands.words_a_band + word] |= 1 << bit;
                bands.summaries[band as usize] |= 1 << word;
            }
        }
        bands
    }

    /// The first answer that `meet` gives of the pieces that may be in the way of a ray, nearest first.
    #[inline]
    pub fn find_map<T>(&self, from: Cell, is_backward: bool, mut meet: impl FnMut(Cell) -> Option<T>) -> Option<T> {
        let (column, height) = self.sheared(from);
        let band = (height + ONE / 2) / ONE;
        let words = &self.words[band as usize * self.words_a_band..];
        let beyond = |set: u128, bit: u32| set & if is_backward { (1 << bit) - 1 } else { !1 << bit };
        let nearest = |set: u128| if is_backward { set.ilog2() } else { set.trailing_zeros() };
        let (mut word, own_bit) = bit_of(band, column, height);
        let mut bits = beyond(words[word].into(), own_bit);
        loop {
            if bits == 0 {
                let further = beyond(self.summaries[band as usize], word as u32);
                word = (further != 0).then(|| nearest(further))? as usize;
                bits = words[word].into();
            }
            let bit = nearest(bits);
            bits ^= 1 << bit;
            let column = (word * COLUMNS_A_WORD) as i32 + bit as i32 / 4;
            if let Some(found) = meet(self.cell_at(column, band - ROWS_BELOW + bit as i32 % 4)) {
                return Some(found);
            }
        }
    }

    fn floor_of(&self, column: i32) -> i32 {
        ROWS_BELOW * ONE + (self.last_column - column) * self.shear.slope
    }

    fn flipped(&self, row: i32) -> i32 {
        if self.shear.is_flipped { self.last_row - row } else { row }
    }

    /// A cell's column and height.
    fn sheared(&self, at: Cell) -> (i32, i32) {
        let (column, row) = if self.shear.is_steep { (at.y, at.x) } else { (at.x, at.y) };
        (column.into(), self.floor_of(column.into()) + self.flipped(row.into()) * ONE)
    }

    fn cell_at(&self, column: i32, whole_height: i32) -> Cell {
        let (column, row) = (column as u16, self.flipped(whole_height - self.floor_of(column) / ONE) as u16);
        if self.shear.is_steep { Cell::new(row, column) } else { Cell::new(column, row) }
    }
}

/// The word of a band that holds a cell, and the bit in it.
fn bit_of(band: i32, column: i32, height: i32) -> (usize, u32) {
    let row = height / ONE - band + ROWS_BELOW;
    debug_assert!((0..4).contains(&row));
    (column as usize / COLUMNS_A_WORD, (column as usize % COLUMNS_A_WORD * 4) as u32 + row as u32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::board::Board;
    use crate::rules::trace::walk;
    use crate::rules::verify::strains::strewn;
    use crate::rules::verify::{random_board, seeded};

    #[test]
    fn a_band_lists_every_piece_that_a_lane_meets_in_the_order_of_the_path() {
        let mut random = seeded(5);
        let boards: Vec<Board> = (0..20).map(|_| random_board(&mut random)).chain([strewn(1024, 30_000)]).collect();
        for layout in boards.iter().map(Layout::new) {
            let mut optics = vec![None; layout.size.area()];
            layout.elements.iter().for_each(|element| optics[layout.size.index(element.at)] = Some(element.optic));
            for dir in Dir::all() {
                let bands = Bands::new(&layout, dir);
                for (from, lane) in layout.elements.iter().take(62).map(|element| element.at).zip((-15..=15).cycle()) {
                    let is_met = |&at: &Cell| {
                        let sideways =
                            dir.sideways(i32::from(at.x) - i32::from(from.x), i32::from(at.y) - i32::from(from.y));
                        optics[layout.size.index(at)].is_some_and(|optic| (lane + sideways).abs() <= optic.reach(dir))
                    };
                    let mut listed = Vec::new();
                    bands.find_map(from, Shear::of(dir).is_backward, |at| {
                        listed.extend(Some(at).filter(is_met));
                        None::<()>
                    });
                    let walked: Vec<Cell> = walk(layout.size, from, dir).map(|(at, _)| at).filter(is_met).collect();
                    assert_eq!(listed, walked, "from {from} at {}° in lane {lane}", dir.degrees());
                }
            }
        }
    }
}
