//! Finds the piece that a ray ends on.

use std::collections::HashMap;

use super::{Element, Layout};
use crate::board::{Cell, Size};
use crate::optics::{Dir, PATH_MARGIN, Step, path};

/// A flight of more steps than this is remembered, since later rounds and cases would walk it again.
const SHORT_FLIGHT: usize = 48;
const MOST_REMEMBERED: usize = 1 << 21;

/// The cells of the board that light from `from` can touch in `dir`, nearest first, each with the offset at which
/// the centre lane passes it.
pub fn walk(size: Size, from: Cell, dir: Dir) -> impl Iterator<Item = (Cell, i32)> {
    walk_steps(size, from, path(dir))
}

#[inline]
fn walk_steps(size: Size, from: Cell, steps: &[Step]) -> impl Iterator<Item = (Cell, i32)> {
    let places = steps.iter().map(move |step| (position(from, step), step.sideways));
    let nearby = places.take_while(move |&(place, _)| is_near(size, place));
    nearby.filter_map(move |((x, y), sideways)| Some((size.cell(x, y)?, sideways.into())))
}

#[inline]
fn position(from: Cell, step: &Step) -> (i32, i32) {
    (i32::from(from.x) + i32::from(step.dx), i32::from(from.y) + i32::from(step.dy))
}

#[inline]
fn is_near(size: Size, (x, y): (i32, i32)) -> bool {
    let near = |at: i32, side: u16| ((at + PATH_MARGIN) as u32) < u32::from(side) + 2 * PATH_MARGIN as u32;
    near(x, size.width) && near(y, size.height)
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub element: u32,
    pub offset: i8,
}

/// Which element stands in each cell.
#[derive(Default)]
pub struct Grid {
    /// An element's index plus one, or zero.
    cells: Vec<u32>,
    long_flights: Option<HashMap<(Cell, Dir, i8), Option<Hit>>>,
}

impl Grid {
    pub fn load(&mut self, layout: &Layout) {
        self.cells.clear();
        self.cells.resize(layout.size.area(), 0);
        let mut floods_again = layout.case_count > 1;
        for (number, element) in (1..).zip(&layout.elements) {
            self.cells[layout.size.index(element.at)] = number;
            floods_again |= element.optic.kind.has_ports();
        }
        self.long_flights = floods_again.then(HashMap::new);
    }

    /// Changes one cell. A layout that is changed this way remembers no flights.
    pub fn set(&mut self, size: Size, cell: Cell, element: Option<u32>) {
        self.cells[size.index(cell)] = element.map_or(0, |index| index + 1);
        self.long_flights = None;
    }

    #[inline]
    pub fn cast(&mut self, layout: &Layout, from: &Element, dir: Dir, lane: i8) -> Option<Hit> {
        let first_hit = |steps| {
            walk_steps(layout.size, from.at, steps).find_map(|(cell, sideways)| {
                let element = self.cells[layout.size.index(cell)].checked_sub(1)?;
                let offset = sideways + i32::from(lane);
                let reach = layout.elements[element as usize].optic.reach(dir);
                (offset.abs() <= reach).then_some(Hit { element, offset: offset as i8 })
            })
        };
        let Some(long_flights) = &mut self.long_flights else { return first_hit(path(dir)) };
        let (near, far) = path(dir).split_at(SHORT_FLIGHT);
        let hit = first_hit(near);
        if hit.is_some() || !is_near(layout.size, position(from.at, &far[0])) {
            return hit;
        }
        if long_flights.len() == MOST_REMEMBERED {
            long_flights.clear();
        }
        *long_flights.entry((from.at, dir, lane)).or_insert_with(|| first_hit(far))
    }
}
