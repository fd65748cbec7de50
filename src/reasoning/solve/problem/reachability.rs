//! Where light from each cell can get to through the fixed pieces alone. The lower bounds of all the methods use it.
//!
//! The tables overestimate: they may claim a path that is not there, and never deny one that is. So "no light from this
//! cell can reach that target" is certain, and may prune. That leaves them free to ignore colour, to take all lanes
//! together, to let a gate pass light from a port to its output, and to let several cells or targets share a bit when
//! there are more of them than bits.

use super::tool_type::onward;
use crate::rules::board::{Cell, Size};
use crate::rules::optics::{Dir, DirSet, MAX_LANE};
use crate::rules::trace::{Layout, walk};

/// Tabulating a larger board would delay a cancel, and its cells would share bits past any use.
const MOST_CELLS: usize = 1024;

/// A set of free cells. If there are over 128, several share each bit.
pub type CellBits = u128;
/// A set of targets. If there are over 64, several share each bit.
pub type TargetBits = u64;

/// The bit of the `number`th target of the layout.
pub const fn target_bit(number: usize) -> TargetBits {
    1 << (number % TargetBits::BITS as usize)
}

/// Whether any of `dirs` lies off the axes and diagonals. Light that keeps to those never leaves the centre lane.
pub fn has_slanted_rays(dirs: DirSet) -> bool {
    dirs.iter().any(|dir| dir.steps() % 3 != 0)
}

/// The members of a set, by their bits' numbers.
pub fn members(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let first = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(first)
    })
}

/// What light that leaves one cell in one direction can touch.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Reach {
    pub cells: CellBits,
    pub targets: TargetBits,
    /// The directions in which it can cross those cells.
    pub dirs: DirSet,
}

impl Reach {
    fn union(self, other: Self) -> Self {
        Self { cells: self.cells | other.cells, targets: self.targets | other.targets, dirs: self.dirs | other.dirs }
    }
}

pub struct Reachability {
    /// For each cell, its bit, or zero if it is not free.
    bits: Vec<CellBits>,
    /// Whether each free cell has a bit to itself.
    pub is_exact: bool,
    /// Indexed by cell and direction.
    reach: Vec<Reach>,
    /// For each target's bit, the free cells that *see* it: those from which light could reach it.
    pub seeing_target: [CellBits; TargetBits::BITS as usize],
    /// For each cell's bit and each direction, the free cells from which light could cross it in that direction.
    seeing_cell: Vec<[CellBits; Dir::COUNT]>,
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
            CellBits::from(is_free) << (free_so_far % CellBits::BITS)
        };
        let bits: Vec<CellBits> = is_free.iter().map(bit).collect();
        let reach = Tabulation::new(layout, &bits, dirs).transitive_closure(size, dirs);

        let (mut seeing_target, mut seeing_cell) =
            ([0; TargetBits::BITS as usize], vec![[0; Dir::COUNT]; CellBits::BITS as usize]);
        for (&bit, reaches) in bits.iter().zip(reach.chunks(Dir::COUNT)).filter(|(bit, _)| **bit != 0) {
            for reach in reaches {
                members(reach.targets.into()).for_each(|target| seeing_target[target] |= bit);
                for cell in members(reach.cells) {
                    reach.dirs.iter().for_each(|dir| seeing_cell[cell][dir.index()] |= bit);
                }
            }
        }
        Some(Self { bits, is_exact: free_so_far <= CellBits::BITS, reach, seeing_target, seeing_cell })
    }

    #[inline]
    pub fn bit(&self, cell: usize) -> CellBits {
        self.bits[cell]
    }

    #[inline]
    pub fn reach(&self, cell: usize, dir: Dir) -> &Reach {
        &self.reach[cell * Dir::COUNT + dir.index()]
    }

    #[inline]
    pub fn seeing_cell(&self, bit: CellBits, dir: Dir) -> CellBits {
        self.seeing_cell[bit.trailing_zeros() as usize][dir.index()]
    }
}

struct Tabulation<'a> {
    layout: &'a Layout,
    bits: &'a [CellBits],
    /// For each cell, the index of the fixed element in it, and its bit if it is a target.
    fixed: Vec<Option<(usize, TargetBits)>>,
    /// How far from the centre lane light can ever be.
    widest_lane: i32,
}

impl<'a> Tabulation<'a> {
    fn new(layout: &'a Layout, bits: &'a [CellBits], dirs: DirSet) -> Self {
        let (mut fixed, mut targets) = (vec![None; bits.len()], 0..);
        for (index, element) in layout.elements.iter().enumerate() {
            let target = if element.optic.kind.is_target() { targets.next().map_or(0, target_bit) } else { 0 };
            fixed[layout.size.index(element.at)] = Some((index, target));
        }
        Self { layout, bits, fixed, widest_lane: if has_slanted_rays(dirs) { MAX_LANE } else { 0 } }
    }

    /// The reach of each (cell, direction), with everything that it leads to through fixed pieces.
    fn transitive_closure(&self, size: Size, dirs: DirSet) -> Vec<Reach> {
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
        // Fixed pieces can form loops, so each reach is passed back to those that feed it until none grows.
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

    /// What light touches in a straight line, in any lane. `leads_to` is called with the index of each (cell,
    /// direction) in which a fixed piece sends it on.
    fn straight(&self, from: Cell, dir: Dir, mut leads_to: impl FnMut(usize)) -> Reach {
        let Layout { size, elements, .. } = self.layout;
        // The result must also hold for a ray that only passes through `from`, whose offsets may round differently by a
        // lane. So pieces are taken as a lane wider for being hit, and a lane narrower for blocking.
        let slack = i32::from(self.widest_lane > 0 && dir.steps() % 6 != 0);
        // The set of lanes that pass `within` so many of the centre of a cell that lies `sideways` of the line.
        let lanes = |sideways: i32, within: i32| {
            let (low, high) = ((-within - sideways).max(-self.widest_lane), (within - sideways).min(self.widest_lane));
            if high < low { 0 } else { ((2u32 << (high - low)) - 1) << (low + MAX_LANE) }
        };
        let (mut reach, mut open_lanes) = (Reach { dirs: DirSet::only(dir), ..Reach::default() }, lanes(0, MAX_LANE));
        for (cell, sideways) in walk(*size, from, dir) {
            let Some((index, target)) = self.fixed[size.index(cell)] else {
                reach.cells |=
                    if open_lanes & lanes(sideways, MAX_LANE + slack) != 0 { self.bits[size.index(cell)] } else { 0 };
                continue;
            };
            let (piece, partner) = (&elements[index], &elements[elements[index].partner as usize]);
            if open_lanes & lanes(sideways, piece.optic.reach(dir) + slack) != 0 {
                reach.targets |= target;
                let exit = size.index(partner.at) * Dir::COUNT;
                onward(piece.optic, partner.optic.angle, dir).iter().for_each(|out| leads_to(exit + out.index()));
            }
            open_lanes &= !lanes(sideways, piece.optic.reach(dir) - slack);
            if open_lanes == 0 {
                break;
            }
        }
        reach
    }
}
