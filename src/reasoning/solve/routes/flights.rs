//! Each ray's way across the board, as far as the fixed pieces let it go.

use std::sync::OnceLock;

use super::choices::{Choices, Meeting};
use crate::reasoning::solve::problem::Problem;
use crate::reasoning::solve::reachability::Cells;
use crate::rules::board::{Cell, Size};
use crate::rules::optics::{Beam, Dir, LANES, MAX_LANE, Optic};
use crate::rules::trace::{Element, walk};

/// A free cell that a ray passes.
#[derive(Clone, Copy)]
pub struct Step {
    pub cell: u8,
    pub offset: i8,
    /// Whether a ray that starts here at that offset goes on just as this one does. Off the axes it may round otherwise.
    pub restarts_alike: bool,
}

impl Step {
    /// Its place among the meetings of one direction and colour.
    #[inline]
    pub fn lane_index(self) -> usize {
        (i32::from(self.offset) + MAX_LANE) as usize
    }

    /// The tools that let the ray pass here, and yet change its way, because it starts anew from their cell.
    #[inline]
    pub fn restarting(self, meeting: &Meeting) -> Choices {
        if self.restarts_alike { 0 } else { meeting.passing }
    }
}

pub struct Flight {
    pub steps: Vec<Step>,
    pub cells: Cells,
    /// The fixed element that it ends on, and at what offset.
    pub end: Option<(usize, i8)>,
}

pub struct Flights {
    size: Size,
    cells: Vec<Cell>,
    fixed: Vec<Option<(usize, Element)>>,
    bits: Vec<Cells>,
    /// By cell and direction.
    bundles: Vec<OnceLock<Bundle>>,
}

/// The rays that leave one cell in one direction.
struct Bundle {
    /// The cells that any of them could meet, each with the offset of the centre lane there.
    passed: Vec<(u8, i32)>,
    by_lane: Box<[OnceLock<Flight>; LANES]>,
}

impl Flights {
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

    pub fn at(&self, cell: u8) -> Cell {
        self.cells[usize::from(cell)]
    }

    pub fn fixed_at(&self, cell: u8) -> Option<Optic> {
        self.fixed[usize::from(cell)].map(|(_, element)| element.optic)
    }

    #[inline]
    pub fn bit(&self, cell: u8) -> Cells {
        self.bits[usize::from(cell)]
    }

    #[inline(always)]
    pub fn of(&self, cell: u8, Beam { dir, lane, .. }: Beam) -> &Flight {
        self.bundle(cell, dir).by_lane[(i32::from(lane) + MAX_LANE) as usize]
            .get_or_init(|| self.follow(cell, dir, lane))
    }

    #[inline(always)]
    fn bundle(&self, cell: u8, dir: Dir) -> &Bundle {
        self.bundles[usize::from(cell) * Dir::COUNT + dir.index()].get_or_init(|| Bundle {
            passed: walk(self.size, self.at(cell), dir)
                .map(|(at, sideways)| (self.size.index(at) as u8, sideways))
                .collect(),
            by_lane: Box::new([const { OnceLock::new() }; LANES]),
        })
    }

    /// The free cells that a ray passes and the fixed pieces that would stop it, each with its offset there.
    fn meetings(&self, from: u8, dir: Dir, lane: i8) -> impl Iterator<Item = (u8, i8)> {
        self.bundle(from, dir).passed.iter().filter_map(move |&(cell, sideways)| {
            let (offset, fixed) = (sideways + i32::from(lane), self.fixed_at(cell));
            (offset.abs() <= fixed.map_or(MAX_LANE, |optic| optic.reach(dir))).then_some((cell, offset as i8))
        })
    }

    fn follow(&self, from: u8, dir: Dir, lane: i8) -> Flight {
        let mut met: Vec<(u8, i8)> = self.meetings(from, dir, lane).collect();
        let free = met.iter().take_while(|&&(cell, _)| self.fixed_at(cell).is_none()).count();
        met.truncate(free + 1);
        let step = |(index, &(cell, offset)): (usize, &(u8, i8))| {
            let restarted = || self.meetings(cell, dir, offset).take(free - index);
            Step {
                cell,
                offset,
                restarts_alike: dir.steps() % 6 == 0 || restarted().eq(met[index + 1..].iter().copied()),
            }
        };
        Flight {
            steps: met[..free].iter().enumerate().map(step).collect(),
            cells: met[..free].iter().fold(0, |cells, &(cell, _)| cells | self.bit(cell)),
            end: met.get(free).and_then(|&(cell, offset)| Some((self.fixed[usize::from(cell)]?.0, offset))),
        }
    }
}
