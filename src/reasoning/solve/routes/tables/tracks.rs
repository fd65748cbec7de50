//! The *track* of each ray: the free cells that it crosses, and the fixed piece that it ends on.
//!
//! ```text
//! S a b # c      The track of the sun's ray is the cells `a` and `b`, and it ends on the wall.
//! ```
//!
//! A track depends only on the fixed pieces, so it is computed when first needed and then shared by all threads. The
//! search tries tools only in the cells of a ray's track. A tool anywhere else could not touch that ray.
//!
//! One subtlety decides whether a tool that lets a ray pass can be treated as an empty cell. Such a tool ends the ray
//! and starts a new one, and a ray's offset in each later cell is rounded relative to where it started. Along an axis
//! the offsets are exact. Elsewhere the new ray may be a lane off, and meet other things. [`TrackCell::restarts_alike`]
//! says whether it does. The search merges "passes" with "empty" only where it does not, so that no win is lost.

use std::sync::OnceLock;

use super::choices::{Choices, Effects};
use crate::reasoning::solve::problem::Problem;
use crate::reasoning::solve::problem::reachability::CellBits;
use crate::rules::board::{Cell, Size};
use crate::rules::optics::{Beam, Dir, LANES, MAX_LANE, Optic};
use crate::rules::trace::{Element, walk};

/// A free cell that a ray crosses.
#[derive(Clone, Copy)]
pub struct TrackCell {
    pub cell: u8,
    /// How many lanes to the right of the cell's centre the ray passes.
    pub offset: i8,
    /// Whether a ray that started here at that offset would have exactly the rest of this track.
    pub restarts_alike: bool,
}

impl TrackCell {
    /// The offset as an index into `Catalogue::effects_by_lane`.
    #[inline]
    pub fn lane_index(self) -> usize {
        (i32::from(self.offset) + MAX_LANE) as usize
    }

    /// The tools that let the ray pass here, and yet change its way, because it starts anew from their cell.
    #[inline]
    pub fn restarting(self, effects: &Effects) -> Choices {
        if self.restarts_alike { 0 } else { effects.passing }
    }
}

pub struct Track {
    /// The free cells that the ray crosses, nearest first.
    pub cells: Vec<TrackCell>,
    /// The same cells as a set. On a board with over 128 free cells some share a bit, so it may hold too many.
    pub cell_bits: CellBits,
    /// The index of the fixed element that the ray ends on, and its offset there. None if it leaves the board.
    pub end: Option<(usize, i8)>,
}

pub struct Tracks {
    size: Size,
    /// For each cell's index, its coordinates.
    cells: Vec<Cell>,
    /// For each cell, the fixed element in it with its index in the layout.
    fixed: Vec<Option<(usize, Element)>>,
    /// For each cell, its bit in a [`CellBits`].
    bits: Vec<CellBits>,
    /// Indexed by cell and direction.
    bundles: Vec<OnceLock<ParallelTracks>>,
}

/// The rays that leave one cell in one direction.
struct ParallelTracks {
    /// The cells that any of them could meet, each with the offset of the centre lane there.
    passed: Vec<(u8, i32)>,
    by_lane: Box<[OnceLock<Track>; LANES]>,
}

impl Tracks {
    pub fn new(problem: &Problem) -> Self {
        let size = problem.layout.size;
        let mut fixed = vec![None; size.area()];
        for (index, element) in problem.layout.elements.iter().enumerate() {
            fixed[size.index(element.at)] = Some((index, *element));
        }
        Self {
            size,
            cells: size.cells().collect(),
            fixed,
            bits: size.cells().map(|at| problem.bit(at)).collect(),
            bundles: std::iter::repeat_with(OnceLock::new).take(size.area() * Dir::COUNT).collect(),
        }
    }

    pub fn position(&self, cell: u8) -> Cell {
        self.cells[usize::from(cell)]
    }

    pub fn fixed_at(&self, cell: u8) -> Option<Optic> {
        self.fixed[usize::from(cell)].map(|(_, element)| element.optic)
    }

    #[inline]
    pub fn bit(&self, cell: u8) -> CellBits {
        self.bits[usize::from(cell)]
    }

    /// The track of the ray that leaves `cell` as this beam.
    #[inline(always)]
    pub fn of(&self, cell: u8, Beam { dir, lane, .. }: Beam) -> &Track {
        self.bundle(cell, dir).by_lane[(i32::from(lane) + MAX_LANE) as usize]
            .get_or_init(|| self.compute(cell, dir, lane))
    }

    #[inline(always)]
    fn bundle(&self, cell: u8, dir: Dir) -> &ParallelTracks {
        self.bundles[usize::from(cell) * Dir::COUNT + dir.index()].get_or_init(|| ParallelTracks {
            passed: walk(self.size, self.position(cell), dir)
                .map(|(at, sideways)| (self.size.index(at) as u8, sideways))
                .collect(),
            by_lane: Box::new([const { OnceLock::new() }; LANES]),
        })
    }

    /// The free cells that a ray passes and the fixed pieces that would stop it, each with its offset there.
    fn cells_met(&self, from: u8, dir: Dir, lane: i8) -> impl Iterator<Item = (u8, i8)> {
        self.bundle(from, dir).passed.iter().filter_map(move |&(cell, sideways)| {
            let (offset, fixed) = (sideways + i32::from(lane), self.fixed_at(cell));
            let reach = fixed.map_or(MAX_LANE, |optic| optic.reach(dir));
            if offset.abs() <= reach { Some((cell, offset as i8)) } else { None }
        })
    }

    fn compute(&self, from: u8, dir: Dir, lane: i8) -> Track {
        let mut met: Vec<(u8, i8)> = self.cells_met(from, dir, lane).collect();
        // The first fixed piece that the ray meets ends its track.
        let free = met.iter().take_while(|&&(cell, _)| self.fixed_at(cell).is_none()).count();
        met.truncate(free + 1);
        let track_cell = |(index, &(cell, offset)): (usize, &(u8, i8))| {
            let restarted = || self.cells_met(cell, dir, offset).take(free - index);
            TrackCell {
                cell,
                offset,
                restarts_alike: dir.steps() % 6 == 0 || restarted().eq(met[index + 1..].iter().copied()),
            }
        };
        Track {
            cells: met[..free].iter().enumerate().map(track_cell).collect(),
            cell_bits: met[..free].iter().fold(0, |cells, &(cell, _)| cells | self.bit(cell)),
            end: met.get(free).and_then(|&(cell, offset)| Some((self.fixed[usize::from(cell)]?.0, offset))),
        }
    }
}
