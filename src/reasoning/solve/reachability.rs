//! Where light from each cell can get to through the fixed pieces alone.
//!
//! Everything here errs one way: it may claim a path that is not there, and never denies one that is. So it
//! ignores colour, takes all lanes together, lets a gate pass light from a port to its output, and lets several
//! cells or targets share a bit when there are more of them than bits.

use super::tool_type::onward;
use crate::rules::board::{Cell, Size};
use crate::rules::optics::{Dir, DirSet, MAX_LANE};
use crate::rules::trace::{Layout, walk};

/// Tabulating a larger board would delay a cancel, and its cells would share bits past any use.
const MOST_CELLS: usize = 1024;

/// A set of free cells.
pub type Cells = u128;
/// A set of targets.
pub type Targets = u64;

/// The bit of the `number`th target of the layout.
pub const fn target_bit(number: usize) -> Targets {
    1 << (number % Targets::BITS as usize)
}

/// The members of a set, by their bits' numbers.
pub fn members(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

/// What light that leaves one cell in one direction can touch.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Reach {
    pub cells: Cells,
    pub targets: Targets,
    /// The directions in which it can cross those cells.
    pub dirs: DirSet,
}

impl Reach {
    fn union(self, other: Self) -> Self {
        Self { cells: self.cells | other.cells, targets: self.targets | other.targets, dirs: self.dirs | other.dirs }
    }
}

pub struct Reachability {
    /// By cell; zero for one that is not free.
    bits: Vec<Cells>,
    /// Whether each free cell has a bit to itself.
    pub is_exact: bool,
    /// By cell and direction.
    reach: Vec<Reach>,
    /// By a target's bit: the cells that can reach it.
    pub seeing_target: [Cells; Targets::BITS as usize],
    /// By a cell's bit and a direction: the cells that can send light across it that way.
    seeing_cell: Vec<[Cells; Dir::COUNT]>,
}

impl Reachability {
    pub fn new(layout: &Layout, is_free: &[bool], dirs: DirSet) -> Option<Self> {
        let size = layout.size;
        if size.area() > MOST_CELLS {
            return None;
        }
        let mut free_so_far = 0;
        let bit = |&is_free: &bool| {
            free_so_far += u32::from(is_free);
            Cells::from(is_free) << (free_so_far % Cells::BITS)
        };
        let bits: Vec<Cells> = is_free.iter().map(bit).collect();
        let reach = Tabulation::new(layout, &bits, dirs).close(size, dirs);

        let (mut seeing_target, mut seeing_cell) =
            ([0; Targets::BITS as usize], vec![[0; Dir::COUNT]; Cells::BITS as usize]);
        for (&bit, reaches) in bits.iter().zip(reach.chunks(Dir::COUNT)).filter(|(bit, _)| **bit != 0) {
            for reach in reaches {
                members(reach.targets.into()).for_each(|target| seeing_target[target] |= bit);
                for cell in members(reach.cells) {
                    reach.dirs.iter().for_each(|dir| seeing_cell[cell][dir.index()] |= bit);
                }
            }
        }
        Some(Self { bits, is_exact: free_so_far <= Cells::BITS, reach, seeing_target, seeing_cell })
    }

    #[inline]
    pub fn bit(&self, cell: usize) -> Cells {
        self.bits[cell]
    }

    #[inline]
    pub fn reach(&self, cell: usize, dir: Dir) -> &Reach {
        &self.reach[cell * Dir::COUNT + dir.index()]
    }

    #[inline]
    pub fn seeing_cell(&self, bit: Cells, dir: Dir) -> Cells {
        self.seeing_cell[bit.trailing_zeros() as usize][dir.index()]
    }
}

struct Tabulation<'a> {
    layout: &'a Layout,
    bits: &'a [Cells],
    /// By cell: the element there, and its bit if it is a target.
    fixed: Vec<Option<(usize, Targets)>>,
    /// Light that keeps to axes and diagonals never leaves the centre lane.
    widest_lane: i32,
}

impl<'a> Tabulation<'a> {
    fn new(layout: &'a Layout, bits: &'a [Cells], dirs: DirSet) -> Self {
        let (mut fixed, mut targets) = (vec![None; bits.len()], 0..);
        for (index, element) in layout.elements.iter().enumerate() {
            let target = if element.optic.kind.is_target() { targets.next().map_or(0, target_bit) } else { 0 };
            fixed[layout.size.index(element.at)] = Some((index, target));
        }
        Self {
            layout,
            bits,
            fixed,
            widest_lane: if dirs.iter().all(|dir| dir.steps() % 3 == 0) { 0 } else { MAX_LANE },
        }
    }

    /// Each reach, with all that it leads to through fixed pieces.
    fn close(&self, size: Size, dirs: DirSet) -> Vec<Reach> {
        let mut reach = vec![Reach::default(); size.area() * Dir::COUNT];
        let mut feeders: Vec<Vec<usize>> = vec![Vec::new(); reach.len()];
        let is_dead = |cell| {
            self.fixed[size.index(cell)].is_some_and(|(index, _)| self.layout.elements[index].optic.kind.is_terrain())
        };
        for (cell, dir) in
            size.cells().filter(|&cell| !is_dead(cell)).flat_map(|cell| dirs.iter().map(move |dir| (cell, dir)))
        {
            let node = size.index(cell) * Dir::COUNT + dir.index();
            reach[node] = self.straight(cell, dir, |next| feeders[next].push(node));
        }
        let mut changed: Vec<usize> = (0..reach.len()).filter(|&node| !feeders[node].is_empty()).collect();
        while let Some(node) = changed.pop() {
            for &feeder in &feeders[node] {
                let wider = reach[feeder].union(reach[node]);
                if std::mem::replace(&mut reach[feeder], wider) != wider {
                    changed.push(feeder);
                }
            }
        }
        reach
    }

    /// What one flight touches. `leads_to` gets each (cell, direction) in which a fixed piece sends it on.
    fn straight(&self, from: Cell, dir: Dir, mut leads_to: impl FnMut(usize)) -> Reach {
        let Layout { size, elements, .. } = self.layout;
        // This also stands for rays that only pass through `from`, whose offsets may round one lane otherwise.
        let slack = i32::from(self.widest_lane > 0 && dir.steps() % 6 != 0);
        let lanes = |sideways: i32, within: i32| {
            let (low, high) = ((-within - sideways).max(-self.widest_lane), (within - sideways).min(self.widest_lane));
            if high < low { 0 } else { ((2u32 << (high - low)) - 1) << (low + MAX_LANE) }
        };
        let (mut reach, mut flying) = (Reach { dirs: DirSet::only(dir), ..Reach::default() }, lanes(0, MAX_LANE));
        for (cell, sideways) in walk(*size, from, dir) {
            let Some((index, target)) = self.fixed[size.index(cell)] else {
                reach.cells |=
                    if flying & lanes(sideways, MAX_LANE + slack) != 0 { self.bits[size.index(cell)] } else { 0 };
                continue;
            };
            let (piece, partner) = (&elements[index], &elements[elements[index].partner as usize]);
            if flying & lanes(sideways, piece.optic.reach(dir) + slack) != 0 {
                reach.targets |= target;
                let exit = size.index(partner.at) * Dir::COUNT;
                onward(piece.optic, partner.optic.angle, dir).iter().for_each(|out| leads_to(exit + out.index()));
            }
            flying &= !lanes(sideways, piece.optic.reach(dir) - slack);
            if flying == 0 {
                break;
            }
        }
        reach
    }
}
