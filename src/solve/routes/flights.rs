//! Each ray's way across the board, as far as the fixed pieces let it go.

use std::sync::OnceLock;

use crate::board::{Cell, Size};
use crate::optics::{Beam, Dir, MAX_LANE, Optic};
use crate::solve::problem::Problem;
use crate::solve::reachability::Cells;
use crate::trace::{Element, walk};

/// A free cell that a ray passes.
#[derive(Clone, Copy)]
pub struct Step {
    pub cell: u8,
    pub offset: i8,
    /// Whether a ray that starts here at that offset goes on just as this one does. Off the axes it may round otherwise.
    pub restarts_alike: bool,
}

#[derive(Clone, Default)]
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
    /// By cell and direction, and then by lane.
    known: Vec<OnceLock<Vec<Flight>>>,
    /// The same, before it is known which steps restart alike.
    walked: Vec<OnceLock<Vec<Flight>>>,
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
            known: vec![OnceLock::new(); size.area() * Dir::COUNT],
            walked: vec![OnceLock::new(); size.area() * Dir::COUNT],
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

    #[inline]
    pub fn of(&self, cell: u8, Beam { dir, lane, .. }: Beam) -> &Flight {
        let lanes = self.known[usize::from(cell) * Dir::COUNT + dir.index()].get_or_init(|| self.all_lanes(cell, dir));
        &lanes[(i32::from(lane) + MAX_LANE) as usize]
    }

    fn all_lanes(&self, cell: u8, dir: Dir) -> Vec<Flight> {
        let mut flights = self.walked(cell, dir).to_vec();
        for flight in flights.iter_mut().filter(|_| dir.steps() % 6 != 0) {
            let place = |step: &Step| (step.cell, step.offset);
            for index in 0..flight.steps.len() {
                let (step, rest) = (flight.steps[index], &flight.steps[index + 1..]);
                let restarted = &self.walked(step.cell, dir)[(i32::from(step.offset) + MAX_LANE) as usize];
                flight.steps[index].restarts_alike =
                    restarted.end == flight.end && restarted.steps.iter().map(place).eq(rest.iter().map(place));
            }
        }
        flights
    }

    fn walked(&self, cell: u8, dir: Dir) -> &[Flight] {
        self.walked[usize::from(cell) * Dir::COUNT + dir.index()].get_or_init(|| {
            let passed: Vec<(Cell, i32)> = walk(self.size, self.at(cell), dir).collect();
            (-MAX_LANE..=MAX_LANE).map(|lane| self.follow(&passed, dir, lane)).collect()
        })
    }

    fn follow(&self, passed: &[(Cell, i32)], dir: Dir, lane: i32) -> Flight {
        let mut flight = Flight::default();
        for &(at, sideways) in passed {
            let (cell, offset) = (self.size.index(at), sideways + lane);
            match self.fixed[cell] {
                Some((index, element)) if offset.abs() <= element.optic.reach(dir) => {
                    flight.end = Some((index, offset as i8));
                    break;
                }
                None if offset.abs() <= MAX_LANE => {
                    flight.steps.push(Step { cell: cell as u8, offset: offset as i8, restarts_alike: true });
                    flight.cells |= self.bits[cell];
                }
                _ => {}
            }
        }
        flight
    }
}
