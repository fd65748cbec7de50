//! Finds the piece that a ray ends on.
//!
//! Each cell holds one byte, its outline, which with the direction gives the reach. An empty cell reaches no lane and
//! the fence round the board reaches all, so a flight makes one test a step and no test of bounds.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Element, Layout};
use crate::board::{Cell, Size};
use crate::optics::{Color, Dir, Kind, Optic, PATH_MARGIN, Shape, Step, path};

/// A flight of more steps than this is remembered, since later rounds and cases would walk it again.
const SHORT_FLIGHT: usize = 48;
const MOST_REMEMBERED: usize = 1 << 21;

/// No step of a path is further than this from the one before, so none jumps the fence.
const FENCE_WIDTH: usize = 3;
const BORDER: usize = PATH_MARGIN as usize + FENCE_WIDTH;

/// A plate's outline is its angle. These follow.
const BLOCK: u8 = Dir::COUNT as u8;
const DISC: u8 = BLOCK + 1;
const EMPTY: u8 = BLOCK + 2;
const FENCE: u8 = BLOCK + 3;

/// For each direction: its path, and the reach of each outline.
static COURSES: LazyLock<[(&[Step], [i8; 32]); Dir::COUNT]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let (dir, mut reaches) = (Dir::new(index as i32), [i8::MAX; 32]);
        for (kind, angle) in Kind::ALL.into_iter().flat_map(|kind| Dir::all().map(move |angle| (kind, angle))) {
            let optic = Optic { kind, angle, color: Color::DARK };
            reaches[usize::from(outline(optic))] = optic.reach(dir) as i8;
        }
        (path(dir), reaches)
    })
});

fn outline(optic: Optic) -> u8 {
    match optic.kind.shape() {
        Shape::Plate => optic.angle.index() as u8,
        Shape::Block => BLOCK,
        Shape::Disc => DISC,
        Shape::Hole => EMPTY,
    }
}

/// The cells of the board that light from `from` can touch in `dir`, nearest first, each with the offset at which
/// the centre lane passes it.
#[inline]
pub fn walk(size: Size, from: Cell, dir: Dir) -> impl Iterator<Item = (Cell, i32)> {
    let near = |at: i32, side: u16| ((at + PATH_MARGIN) as u32) < u32::from(side) + 2 * PATH_MARGIN as u32;
    let place = move |step: &Step| (i32::from(from.x) + i32::from(step.dx), i32::from(from.y) + i32::from(step.dy));
    let places = path(dir).iter().map(move |step| (place(step), step.sideways));
    let nearby = places.take_while(move |&((x, y), _)| near(x, size.width) && near(y, size.height));
    nearby.filter_map(move |((x, y), sideways)| Some((size.cell(x, y)?, sideways.into())))
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub element: u32,
    pub offset: i8,
}

/// What stands in each cell of the board and of its border.
#[derive(Default)]
pub struct Grid {
    stride: usize,
    outlines: Vec<u8>,
    /// Stale wherever the outline is empty.
    elements: Vec<u32>,
    long_flights: Option<HashMap<(Cell, Dir, i8), Option<Hit>>>,
}

impl Grid {
    pub fn load(&mut self, layout: &Layout) {
        let [width, height] = [layout.size.width, layout.size.height].map(|side| usize::from(side) + 2 * BORDER);
        self.stride = width;
        self.outlines.clear();
        self.outlines.resize(width * height, FENCE);
        self.elements.resize(width * height, 0);
        for row in self.outlines.chunks_exact_mut(width).take(height - FENCE_WIDTH).skip(FENCE_WIDTH) {
            row[FENCE_WIDTH..width - FENCE_WIDTH].fill(EMPTY);
        }
        let mut floods_again = layout.case_count > 1;
        for (index, element) in (0..).zip(&layout.elements) {
            self.set(index, element);
            floods_again |= element.optic.kind.has_ports();
        }
        self.long_flights = floods_again.then(HashMap::new);
    }

    /// A layout that is changed this way, or by [`Self::clear`], remembers no flights.
    #[inline]
    pub fn set(&mut self, index: u32, element: &Element) {
        let place = self.place(element.at);
        (self.outlines[place], self.elements[place], self.long_flights) = (outline(element.optic), index, None);
    }

    #[inline]
    pub fn clear(&mut self, cell: Cell) {
        let place = self.place(cell);
        (self.outlines[place], self.long_flights) = (EMPTY, None);
    }

    #[inline]
    fn place(&self, cell: Cell) -> usize {
        (usize::from(cell.y) + BORDER) * self.stride + usize::from(cell.x) + BORDER
    }

    #[inline]
    pub fn cast(&mut self, from: Cell, dir: Dir, lane: i8) -> Option<Hit> {
        let ((steps, reaches), start) = (&COURSES[dir.index()], self.place(from));
        let Self { stride, outlines, elements, long_flights } = self;
        // None while the ray flies on.
        let end_among = |steps: &[Step]| {
            steps.iter().find_map(|step| {
                let place = start.wrapping_add_signed(isize::from(step.dy) * *stride as isize + isize::from(step.dx));
                let (outline, offset) = (outlines[place], step.sideways + lane);
                (offset.abs() <= reaches[usize::from(outline % 32)])
                    .then(|| (outline != FENCE).then(|| Hit { element: elements[place], offset }))
            })
        };
        let Some(long_flights) = long_flights else { return end_among(steps).flatten() };
        let (near, far) = steps.split_at(SHORT_FLIGHT);
        end_among(near).unwrap_or_else(|| {
            if long_flights.len() == MOST_REMEMBERED {
                long_flights.clear();
            }
            *long_flights.entry((from, dir, lane)).or_insert_with(|| end_among(far).flatten())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_path_can_jump_the_fence() {
        for steps in Dir::all().map(path) {
            let places = || steps.iter().map(|step| (step.dx, step.dy));
            let jumps = std::iter::once((0, 0)).chain(places()).zip(places());
            assert!(
                jumps.into_iter().all(|(a, b)| usize::from(a.0.abs_diff(b.0).max(a.1.abs_diff(b.1))) <= FENCE_WIDTH)
            );
        }
    }
}
