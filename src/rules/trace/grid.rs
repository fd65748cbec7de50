//! Finds the piece that a ray ends on.
//!
//! Each cell holds one byte, its outline, which with the direction gives the reach. An empty cell reaches no lane and
//! the fence round the board reaches all, so a flight makes one test a step and no test of bounds. A long
//! flight goes by the [`Bands`] instead, once such flights have cost as much as making them.

use std::sync::LazyLock;

use super::bands::{Bands, Shear};
use super::{Element, Layout};
use crate::rules::board::{Cell, Size};
use crate::rules::optics::{Beam, Color, Dir, Kind, Optic, PATH_MARGIN, Shape, Step, path};

/// In steps of a path.
const SHORT_FLIGHT: usize = 32;
/// A flight by the bands misses the cache, and so costs about as much as this many steps.
const STEPS_A_LOOKUP: usize = 128;

/// No step of a path is further than this from the one before, so none jumps the fence.
const FENCE_WIDTH: usize = 3;
const BORDER: usize = PATH_MARGIN as usize + FENCE_WIDTH;

/// A plate's outline is its angle. These follow.
const BLOCK: u8 = Dir::COUNT as u8;
const DISC: u8 = BLOCK + 1;
const EMPTY: u8 = BLOCK + 2;
const FENCE: u8 = BLOCK + 3;

struct Course {
    steps: &'static [Step],
    /// By outline.
    reaches: [i8; 32],
    is_backward: bool,
}

static COURSES: LazyLock<[Course; Dir::COUNT]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let (dir, mut reaches) = (Dir::new(index as i32), [i8::MAX; 32]);
        for (kind, angle) in Kind::ALL.into_iter().flat_map(|kind| Dir::all().map(move |angle| (kind, angle))) {
            let optic = Optic { kind, angle, color: Color::DARK };
            reaches[usize::from(outline(optic))] = optic.reach(dir) as i8;
        }
        Course { steps: path(dir), reaches, is_backward: Shear::of(dir).is_backward }
    })
});

/// It has no branch, since the kinds of a board's pieces cannot be predicted.
#[inline]
fn outline(optic: Optic) -> u8 {
    let mut by_shape = [optic.angle.index() as u8; 4];
    (by_shape[Shape::Block as usize], by_shape[Shape::Disc as usize], by_shape[Shape::Hole as usize]) =
        (BLOCK, DISC, EMPTY);
    by_shape[optic.kind.shape() as usize]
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
    /// For each direction with its opposite. Empty until there is a long flight, and again after any change.
    lines: Vec<Line>,
}

#[derive(Default)]
struct Line {
    steps_to_save: usize,
    bands: Option<Bands>,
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
        self.lines.clear();
        for (index, element) in (0..).zip(&layout.elements) {
            self.enter(index, element);
        }
    }

    #[inline]
    pub fn set(&mut self, index: u32, element: &Element) {
        self.enter(index, element);
        self.lines.clear();
    }

    #[inline]
    fn enter(&mut self, index: u32, element: &Element) {
        let place = self.place(element.at);
        (self.outlines[place], self.elements[place]) = (outline(element.optic), index);
    }

    #[inline]
    pub fn clear(&mut self, cell: Cell) {
        let place = self.place(cell);
        self.outlines[place] = EMPTY;
        self.lines.clear();
    }

    #[inline]
    fn place(&self, cell: Cell) -> usize {
        (usize::from(cell.y) + BORDER) * self.stride + usize::from(cell.x) + BORDER
    }

    /// What `beam` ends on when it leaves the element `from` of the loaded layout.
    #[inline]
    pub fn cast(&mut self, layout: &Layout, from: u32, beam: Beam) -> Option<Hit> {
        let (course, from) = (&COURSES[beam.dir.index()], layout.elements[from as usize].at);
        match self.end_among::<false>(&course.steps[..SHORT_FLIGHT], course, from, beam.lane) {
            Some((_, hit)) => hit,
            None => self.cast_far(layout, course, from, beam),
        }
    }

    /// The step that ends the flight, and what is there. None if the ray flies on. Far from its start most cells are
    /// empty, so there it pays to test for that first.
    #[inline]
    fn end_among<const IS_FAR: bool>(
        &self,
        steps: &[Step],
        course: &Course,
        from: Cell,
        lane: i8,
    ) -> Option<(usize, Option<Hit>)> {
        let start = self.place(from);
        steps.iter().enumerate().find_map(|(turn, step)| {
            let place = start.wrapping_add_signed(isize::from(step.dy) * self.stride as isize + isize::from(step.dx));
            let outline = self.outlines[place];
            if IS_FAR && outline == EMPTY {
                return None;
            }
            let offset = step.sideways + lane;
            (offset.abs() <= course.reaches[usize::from(outline % 32)])
                .then(|| (turn, (outline != FENCE).then(|| Hit { element: self.elements[place], offset })))
        })
    }

    #[inline(never)]
    fn cast_far(&mut self, layout: &Layout, course: &Course, from: Cell, beam: Beam) -> Option<Hit> {
        let line = beam.dir.index() % (Dir::COUNT / 2);
        if let Some(Line { bands: Some(bands), .. }) = self.lines.get(line) {
            return bands.find_map(from, course.is_backward, |at| {
                let [dx, dy] = [(at.x, from.x), (at.y, from.y)].map(|(to, from)| i32::from(to) - i32::from(from));
                let (place, offset) = (self.place(at), i32::from(beam.lane) + beam.dir.sideways(dx, dy));
                (offset.abs() <= course.reaches[usize::from(self.outlines[place] % 32)].into())
                    .then(|| Hit { element: self.elements[place], offset: offset as i8 })
            });
        }
        let (steps, hit) = self.end_among::<true>(&course.steps[SHORT_FLIGHT..], course, from, beam.lane)?;
        if steps > STEPS_A_LOOKUP {
            self.lines.resize_with(Dir::COUNT / 2, Line::default);
            let line = &mut self.lines[line];
            line.steps_to_save += steps - STEPS_A_LOOKUP;
            let (shear, size) = (Shear::of(beam.dir), layout.size);
            let cost_in_steps = 32 * layout.elements.len() + shear.band_count(size) * shear.words_a_band(size) / 8;
            line.bands = (line.steps_to_save > cost_in_steps).then(|| Bands::new(layout, beam.dir));
        }
        hit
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

    #[test]
    fn long_flights_end_where_the_path_says_before_and_after_they_have_earned_their_bands() {
        let (layout, mut grid) = (Layout::new(&crate::rules::verify::strains::strewn(600, 150)), Grid::default());
        let optics: std::collections::BTreeMap<_, _> =
            layout.elements.iter().map(|piece| (piece.at, piece.optic)).collect();
        grid.load(&layout);
        for ((index, from), dir) in
            (0..).zip(&layout.elements).flat_map(|from| [1, 6, 13].map(|steps| (from, Dir::new(steps))))
        {
            let lane = index as i32 % 31 - 15;
            let is_met = |(at, aside): &(Cell, i32)| {
                optics.get(at).is_some_and(|optic| (lane + aside).abs() <= optic.reach(dir))
            };
            let hit = grid.cast(&layout, index, Beam { dir, lane: lane as i8, color: Color::RED });
            let found = hit.map(|hit| (layout.elements[hit.element as usize].at, i32::from(hit.offset) - lane));
            assert_eq!(found, walk(layout.size, from.at, dir).find(is_met), "from {} at {dir:?}", from.at);
            assert!(index > 2 || grid.lines.iter().all(|line| line.bands.is_none()));
        }
        let lines_with_bands = grid.lines.iter().enumerate().filter(|(_, line)| line.bands.is_some());
        assert!(lines_with_bands.map(|(line, _)| line).eq([1, 6]));
    }
}
