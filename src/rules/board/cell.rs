//! Places on the grid.

use std::fmt;

use crate::rules::optics::Dir;

/// Ordered as one reads: by row, then by column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Cell {
    pub y: u16,
    pub x: u16,
}

impl Cell {
    pub const fn new(x: u16, y: u16) -> Self {
        Self { y, x }
    }

    pub const fn xy(self) -> [u16; 2] {
        [self.x, self.y]
    }

    /// The cell that lies `count` cells on, along a row or a column. One that would lie left of the board or above it
    /// wraps round, so that no board contains it.
    pub fn stepped(self, dir: Dir, count: i32) -> Self {
        let x = i32::from(self.x) + count * dir.cos().signum();
        let y = i32::from(self.y) + count * dir.sin().signum();
        Self::new(x as u16, y as u16)
    }

    pub fn distance_squared(self, other: Self) -> u32 {
        u32::from(self.x.abs_diff(other.x)).pow(2) + u32::from(self.y.abs_diff(other.y)).pow(2)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Size {
    pub width: u16,
    pub height: u16,
}

impl Size {
    pub const fn new(width: u16, height: u16) -> Self {
        Self { width, height }
    }

    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The cell at `(x, y)`, if the board has one there.
    #[inline]
    pub fn cell(self, x: i32, y: i32) -> Option<Cell> {
        // A negative number becomes a very large one, so one comparison serves for both edges.
        let is_on_the_board = (x as u32) < self.width.into() && (y as u32) < self.height.into();
        if is_on_the_board { Some(Cell::new(x as u16, y as u16)) } else { None }
    }

    pub const fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The cell's place in [`Self::cells`].
    #[inline]
    pub const fn index(self, cell: Cell) -> usize {
        cell.y as usize * self.width as usize + cell.x as usize
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell::new(x, y)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}
