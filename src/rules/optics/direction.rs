//! The 24 directions and their integer trigonometry.

use std::ops::{BitAnd, BitOr, BitOrAssign};

/// The cosines of 0°, 15°, … 90°, times 65,536 and rounded. The other angles follow by symmetry.
const QUARTER_COS: [i32; 7] = [65536, 63303, 56756, 46341, 32768, 16962, 0];

const COS: [i32; Dir::COUNT] = {
    let mut table = [0; Dir::COUNT];
    let mut d = 0;
    while d < Dir::COUNT {
        let folded = if d > 12 { 24 - d } else { d };
        table[d] = if folded > 6 { -QUARTER_COS[12 - folded] } else { QUARTER_COS[folded] };
        d += 1;
    }
    table
};

/// A multiple of 15° clockwise from east, with `y` pointing down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Dir(u8);

impl Dir {
    pub const COUNT: usize = 24;
    pub const EAST: Self = Self(0);

    /// Any number of 15° steps, reduced to one turn.
    pub const fn new(steps: i32) -> Self {
        Self(steps.rem_euclid(24) as u8)
    }

    pub fn from_degrees(degrees: i64) -> Option<Self> {
        if degrees % 15 == 0 { Some(Self::new((degrees % 360 / 15) as i32)) } else { None }
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..24).map(Self)
    }

    pub const fn steps(self) -> i32 {
        self.0 as i32
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn degrees(self) -> u32 {
        self.0 as u32 * 15
    }

    pub fn radians(self) -> f32 {
        (self.degrees() as f32).to_radians()
    }

    pub const fn turned(self, steps: i32) -> Self {
        Self::new(self.steps() + steps)
    }

    /// This direction as seen by a piece that faces `angle`.
    pub const fn relative_to(self, angle: Self) -> Self {
        Self(if self.0 >= angle.0 { self.0 - angle.0 } else { self.0 + 24 - angle.0 })
    }

    /// The cosine times 65,536.
    pub const fn cos(self) -> i32 {
        COS[self.index()]
    }

    /// The sine times 65,536.
    pub const fn sin(self) -> i32 {
        self.relative_to(Self(6)).cos()
    }

    /// How far along this direction a cell `(dx, dy)` away lies, in 65,536ths of a cell.
    pub const fn ahead(self, dx: i32, dy: i32) -> i32 {
        dx * self.cos() + dy * self.sin()
    }

    /// How many lanes to the right of a cell `(dx, dy)` away the centre lane passes.
    pub const fn sideways(self, dx: i32, dy: i32) -> i32 {
        // A lane is 2,048 of the 65,536ths of a cell. Halves round away from zero, so mirror images agree.
        let cross = dx * self.sin() - dy * self.cos();
        cross.signum() * ((cross.abs() + 1024) / 2048)
    }
}

/// A set of directions, or of a piece's angles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DirSet(u32);

impl DirSet {
    pub const EMPTY: Self = Self(0);

    pub const fn only(dir: Dir) -> Self {
        Self(1 << dir.0)
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn has(self, dir: Dir) -> bool {
        self.0 >> dir.0 & 1 == 1
    }

    /// Bit `n` is direction `n`.
    pub const fn bits(self) -> u32 {
        self.0
    }

    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The lowest member, or east if there is none.
    pub const fn first(self) -> Dir {
        Dir((self.0.trailing_zeros() % 32) as u8)
    }

    pub fn iter(mut self) -> impl Iterator<Item = Dir> + Clone {
        std::iter::from_fn(move || {
            if self.is_empty() {
                return None;
            }
            let first = self.first();
            self.0 &= self.0 - 1;
            Some(first)
        })
    }

    /// The union of `each` over the members.
    #[inline]
    pub fn gather(self, each: impl Fn(Dir) -> Self) -> Self {
        self.iter().fold(Self::EMPTY, |union, dir| union | each(dir))
    }
}

impl FromIterator<Dir> for DirSet {
    fn from_iter<I: IntoIterator<Item = Dir>>(dirs: I) -> Self {
        dirs.into_iter().fold(Self::EMPTY, |set, dir| set | Self::only(dir))
    }
}

impl BitOr for DirSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for DirSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for DirSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
