//! Lets a long ray skip empty space, with bits that say where a piece may be in its way.
//!
//! A quadtree would test every piece in a square that a ray only grazes. Instead the board is sheared until the rays
//! of one direction run level: each column slides up by the height that a ray loses on its way there. The sheared
//! board is then cut into level bands, one cell high, and a ray stays in the band where it starts.
//!
//! In each column, a ray from anywhere in a band can touch at most four cells. So a band has four bits a column, set
//! where such a cell holds a piece, and in the order in which a ray meets them. Its summary has one bit for each word
//! of those that is not zero. Finding the next piece thus takes two bit scans, however far away it is.
//! `shaders/trace/bands.wgsl` is the twin.

use super::Layout;
use crate::rules::board::{Cell, Size};
use crate::rules::optics::{Dir, MAX_LANE};

/// Heights are in 65,536ths of a cell.
const ONE: i32 = 1 << 16;
/// How many of a band's four rows lie below it.
const ROWS_BELOW: i32 = 2;
const COLUMNS_PER_WORD: usize = 8;

/// The shear that makes a direction, and its opposite, level.
#[derive(Clone, Copy, Debug)]
pub struct Shear {
    /// Whether columns are counted along `y`.
    pub is_steep: bool,
    /// Whether rows are counted from the far side, so that the slope is never negative.
    pub is_flipped: bool,
    /// Whether the direction runs towards lower columns.
    pub is_backward: bool,
    /// How far a ray rises over one column, in 65,536ths of a cell.
    pub slope: i32,
    /// How far apart two lanes are along a column, in 65,536ths of a cell and rounded up.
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

    /// There is a band for each row, more for the height that the shear adds, and a margin above and below.
    pub fn band_count(self, size: Size) -> usize {
        let (columns, rows) = self.columns_and_rows(size);
        (i32::from(rows) + (i32::from(columns) - 1) * self.slope / ONE + 2 * ROWS_BELOW + 1) as usize
    }

    /// The number of words in a band, without its summary.
    pub fn words_per_band(self, size: Size) -> usize {
        usize::from(self.columns_and_rows(size).0).div_ceil(COLUMNS_PER_WORD)
    }
}

/// The bands of one direction and its opposite.
pub struct Bands {
    shear: Shear,
    last_column: i32,
    last_row: i32,
    words_per_band: usize,
    /// The words of the first band, then those of the second, and so on.
    words: Vec<u32>,
    /// For each band, bit `n` is set when its word `n` is not zero.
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
            words_per_band: shear.words_per_band(size),
            words: vec![0; shear.band_count(size) * shear.words_per_band(size)],
            summaries: vec![0; shear.band_count(size)],
        };
        // A ray's centre lane is up to half a cell from the middle of its band. On the axes and diagonals the columns
        // slide by whole cells, so there it runs down the very middle.
        let off_middle = if shear.slope % ONE == 0 { 0 } else { ONE / 2 };
        for element in layout.elements.iter().filter(|element| element.optic.reach(dir) >= 0) {
            let (column, height) = bands.sheared(element.at);
            // The element is entered in every band whose middle is near enough for an outer lane to come within its
            // reach. One lane more covers the rounding of the offset and of the slope.
            let seen_within = (MAX_LANE + element.optic.reach(dir) + 1) * shear.lane_height + off_middle;
            for band in (height - seen_within + ONE - 1) / ONE..=(height + seen_within) / ONE {
                let (word, bit) = bit_of(band, column, height);
                bands.words[band as usize * bands.words_per_band + word] |= 1 << bit;
                bands.summaries[band as usize] |= 1 << word;
            }
        }
        bands
    }

    /// The first answer that `meet` gives of the pieces that may be in the way of a ray, nearest first.
    #[inline]
    pub fn find_map<T>(&self, from: Cell, is_backward: bool, mut meet: impl FnMut(Cell) -> Option<T>) -> Option<T> {
        let (column, height) = self.sheared(from);
        // The ray's band is the one whose middle is nearest to the cell that it leaves.
        let band = (height + ONE / 2) / ONE;
        let words = &self.words[band as usize * self.words_per_band..];
        let beyond = |set: u128, bit: u32| set & if is_backward { (1 << bit) - 1 } else { !1 << bit };
        let nearest = |set: u128| if is_backward { set.ilog2() } else { set.trailing_zeros() };
        // The search starts with what lies beyond that cell in its own word.
        let (mut word, own_bit) = bit_of(band, column, height);
        let mut bits = beyond(words[word].into(), own_bit);
        loop {
            if bits == 0 {
                // This word has no more candidates, and the summary tells which is the next that has any.
                let further = beyond(self.summaries[band as usize], word as u32);
                if further == 0 {
                    return None;
                }
                word = nearest(further) as usize;
                bits = words[word].into();
            }
            let bit = nearest(bits);
            bits ^= 1 << bit;
            let column = (word * COLUMNS_PER_WORD) as i32 + bit as i32 / 4;
            if let Some(found) = meet(self.cell_at(column, band - ROWS_BELOW + bit as i32 % 4)) {
                return Some(found);
            }
        }
    }

    /// The height of a column's row 0 after the shear. It falls by the slope a column, which cancels a ray's rise.
    fn floor_of(&self, column: i32) -> i32 {
        ROWS_BELOW * ONE + (self.last_column - column) * self.shear.slope
    }

    fn flipped(&self, row: i32) -> i32 {
        if self.shear.is_flipped { self.last_row - row } else { row }
    }

    /// A cell's column, and its height after the shear.
    fn sheared(&self, at: Cell) -> (i32, i32) {
        let (column, row) = if self.shear.is_steep { (at.y, at.x) } else { (at.x, at.y) };
        (column.into(), self.floor_of(column.into()) + self.flipped(row.into()) * ONE)
    }

    /// The cell of a column whose height after the shear, rounded down to whole cells, is `whole_height`.
    fn cell_at(&self, column: i32, whole_height: i32) -> Cell {
        let row = self.flipped(whole_height - self.floor_of(column) / ONE) as u16;
        let column = column as u16;
        if self.shear.is_steep { Cell::new(row, column) } else { Cell::new(column, row) }
    }
}

/// The word of a band that holds a cell, and the bit in it.
fn bit_of(band: i32, column: i32, height: i32) -> (usize, u32) {
    let row = height / ONE - band + ROWS_BELOW;
    debug_assert!((0..4).contains(&row));
    (column as usize / COLUMNS_PER_WORD, (column as usize % COLUMNS_PER_WORD * 4) as u32 + row as u32)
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
