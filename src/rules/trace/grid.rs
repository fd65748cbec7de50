//! Finds the element that a ray ends on, by walking a grid of the board.
//!
//! The cells that a ray can touch are the same for every ray of a direction, apart from where it starts: they are that
//! direction's path. Each cell of the grid holds one byte, its outline, which with the direction gives the reach of
//! what stands there. An empty cell reaches no lane, and the sentinel cells round the board reach every lane, so the
//! walk makes one comparison a cell and never tests the board's bounds.
//!
//! A walk across a large empty board is slow. Once such walks have cost as much as making the [`Bands`] would, the
//! bands are made, and long rays are looked up there.

use std::sync::LazyLock;

use super::bands::{Bands, Shear};
use super::element::Hit;
use super::{Element, Layout};
use crate::rules::board::{Cell, Size};
use crate::rules::optics::{Beam, Color, Dir, Kind, Optic, PATH_MARGIN, PathStep, Shape, path};

/// Every ray walks this many cells of its path before the bands are considered. Most rays end sooner.
const NEAR_CELLS: usize = 32;
/// Looking a ray up in the bands misses the cache, and so costs about as much as walking this many cells.
const CELLS_PER_LOOKUP: usize = 128;

/// No cell of a path is further than this from the one before it, so no walk can jump the sentinels.
const SENTINEL_WIDTH: usize = 3;
/// Round the board lie empty cells, in which a slanted path may zigzag out and in again, and then the sentinels.
const BORDER: usize = PATH_MARGIN as usize + SENTINEL_WIDTH;

// The outline of a plate is the index of its angle. The other outlines come after those.
const BLOCK: u8 = Dir::COUNT as u8;
const DISC: u8 = BLOCK + 1;
const EMPTY: u8 = BLOCK + 2;
const SENTINEL: u8 = BLOCK + 3;

/// A direction and its opposite have one orientation, and share their bands.
const ORIENTATIONS: usize = Dir::COUNT / 2;

/// All that a walk needs to know of its direction.
struct DirectionTable {
    path: &'static [PathStep],
    /// The reach of each outline. The length is a power of two, so that indexing needs no bounds check.
    reaches: [i8; 32],
    is_backward: bool,
}

impl DirectionTable {
    fn new(dir: Dir) -> Self {
        // No kind has the sentinel's outline, so that keeps a reach which stops every lane.
        let mut reaches = [i8::MAX; 32];
        for kind in Kind::ALL {
            for angle in Dir::all() {
                let optic = Optic { kind, angle, color: Color::DARK };
                reaches[usize::from(outline(optic))] = optic.reach(dir) as i8;
            }
        }
        Self { path: path(dir), reaches, is_backward: Shear::of(dir).is_backward }
    }

    #[inline]
    fn reach(&self, outline: u8) -> i8 {
        self.reaches[usize::from(outline % 32)]
    }
}

static DIRECTION_TABLES: LazyLock<[DirectionTable; Dir::COUNT]> =
    LazyLock::new(|| std::array::from_fn(|index| DirectionTable::new(Dir::new(index as i32))));

/// This looks the outline up instead of branching, since the processor cannot predict the kinds of a board's pieces.
#[inline]
fn outline(optic: Optic) -> u8 {
    let mut by_shape = [optic.angle.index() as u8; 4];
    by_shape[Shape::Block as usize] = BLOCK;
    by_shape[Shape::Disc as usize] = DISC;
    by_shape[Shape::Hole as usize] = EMPTY;
    by_shape[optic.kind.shape() as usize]
}

/// The cells of the board that light from `from` can touch in `dir`, nearest first, each with the offset at which
/// the centre lane passes it.
#[inline]
pub fn walk(size: Size, from: Cell, dir: Dir) -> impl Iterator<Item = (Cell, i32)> {
    let near = |at: i32, side: u16| ((at + PATH_MARGIN) as u32) < u32::from(side) + 2 * PATH_MARGIN as u32;
    let place = move |step: &PathStep| (i32::from(from.x) + i32::from(step.dx), i32::from(from.y) + i32::from(step.dy));
    let places = path(dir).iter().map(move |step| (place(step), step.sideways));
    let nearby = places.take_while(move |&((x, y), _)| near(x, size.width) && near(y, size.height));
    nearby.filter_map(move |((x, y), sideways)| Some((size.cell(x, y)?, sideways.into())))
}

/// What stands in each cell of the board and of its border, row by row.
#[derive(Default)]
pub struct Grid {
    /// The number of cells in a row, with the border.
    stride: usize,
    outlines: Vec<u8>,
    /// The index of the element in each cell. It means nothing where the outline is empty.
    elements: Vec<u32>,
    /// There is one for each orientation once a ray has walked far, and none before that or after any change.
    lazy_bands: Vec<LazyBands>,
}

/// The bands of one orientation, which are made only when they would have paid for themselves.
#[derive(Default)]
struct LazyBands {
    /// How many fewer cells would have been walked so far, had the bands been there.
    cells_wasted: usize,
    bands: Option<Bands>,
}

/// Where a walk stopped.
struct WalkEnd {
    cells_walked: usize,
    /// There is no hit if the walk stopped at a sentinel, since the ray has then left the board.
    hit: Option<Hit>,
}

impl Grid {
    pub fn load(&mut self, layout: &Layout) {
        let [width, height] = [layout.size.width, layout.size.height].map(|side| usize::from(side) + 2 * BORDER);
        self.stride = width;
        self.outlines.clear();
        self.outlines.resize(width * height, SENTINEL);
        if self.elements.len() < width * height {
            self.elements = vec![0; width * height];
        }
        for row in self.outlines.chunks_exact_mut(width).take(height - SENTINEL_WIDTH).skip(SENTINEL_WIDTH) {
            row[SENTINEL_WIDTH..width - SENTINEL_WIDTH].fill(EMPTY);
        }
        self.lazy_bands.clear();
        for (index, element) in (0..).zip(&layout.elements) {
            self.write(index, element);
        }
    }

    #[inline]
    pub fn set(&mut self, index: u32, element: &Element) {
        self.write(index, element);
        self.lazy_bands.clear();
    }

    #[inline]
    fn write(&mut self, index: u32, element: &Element) {
        let position = self.position(element.at);
        self.outlines[position] = outline(element.optic);
        self.elements[position] = index;
    }

    #[inline]
    pub fn clear(&mut self, cell: Cell) {
        let position = self.position(cell);
        self.outlines[position] = EMPTY;
        self.lazy_bands.clear();
    }

    /// Where a cell of the board is in `outlines` and `elements`.
    #[inline]
    fn position(&self, cell: Cell) -> usize {
        (usize::from(cell.y) + BORDER) * self.stride + usize::from(cell.x) + BORDER
    }

    /// What `beam` ends on when it leaves the element `from` of the loaded layout.
    #[inline]
    pub fn cast(&mut self, layout: &Layout, from: u32, beam: Beam) -> Option<Hit> {
        let table = &DIRECTION_TABLES[beam.dir.index()];
        let from = layout.elements[from as usize].at;
        match self.walk_until_stopped::<false>(&table.path[..NEAR_CELLS], table, from, beam.lane) {
            Some(stop) => stop.hit,
            None => self.cast_far(layout, table, from, beam),
        }
    }

    /// Walks a part of the path from `from`, and gives nothing if the ray passes all of it. A path is in order of
    /// distance, so the first cell whose reach covers the ray's offset is the nearest, which the rules ask for.
    #[inline]
    fn walk_until_stopped<const IS_FAR: bool>(
        &self,
        path: &[PathStep],
        table: &DirectionTable,
        from: Cell,
        lane: i8,
    ) -> Option<WalkEnd> {
        let start = self.position(from);
        for (cells_walked, step) in path.iter().enumerate() {
            let position =
                start.wrapping_add_signed(isize::from(step.dy) * self.stride as isize + isize::from(step.dx));
            let outline = self.outlines[position];
            // A ray that has come far is in empty space, where this cheaper test is well predicted.
            if IS_FAR && outline == EMPTY {
                continue;
            }
            let offset = step.sideways + lane;
            if offset.abs() <= table.reach(outline) {
                let hit =
                    if outline == SENTINEL { None } else { Some(Hit { element: self.elements[position], offset }) };
                return Some(WalkEnd { cells_walked, hit });
            }
        }
        None
    }

    /// Casts a ray that has passed the near cells.
    #[inline(never)]
    fn cast_far(&mut self, layout: &Layout, table: &DirectionTable, from: Cell, beam: Beam) -> Option<Hit> {
        let orientation = beam.dir.index() % ORIENTATIONS;
        if let Some(LazyBands { bands: Some(bands), .. }) = self.lazy_bands.get(orientation) {
            // A band lists what any of its rays might hit, so each candidate still gets the exact test of the rules.
            return bands.find_map(from, table.is_backward, |at| {
                let [dx, dy] = [(at.x, from.x), (at.y, from.y)].map(|(to, from)| i32::from(to) - i32::from(from));
                let position = self.position(at);
                let offset = i32::from(beam.lane) + beam.dir.sideways(dx, dy);
                if offset.abs() <= table.reach(self.outlines[position]).into() {
                    Some(Hit { element: self.elements[position], offset: offset as i8 })
                } else {
                    None
                }
            });
        }
        let stop = self.walk_until_stopped::<true>(&table.path[NEAR_CELLS..], table, from, beam.lane)?;
        if stop.cells_walked > CELLS_PER_LOOKUP {
            // Making the bands when the waste equals their cost at most doubles the work, whatever rays come after.
            self.lazy_bands.resize_with(ORIENTATIONS, LazyBands::default);
            let lazy = &mut self.lazy_bands[orientation];
            lazy.cells_wasted += stop.cells_walked - CELLS_PER_LOOKUP;
            let shear = Shear::of(beam.dir);
            let words = shear.band_count(layout.size) * shear.words_per_band(layout.size);
            let cost_in_cells = 32 * layout.elements.len() + words / 8;
            if lazy.cells_wasted > cost_in_cells {
                lazy.bands = Some(Bands::new(layout, beam.dir));
            }
        }
        stop.hit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_path_can_jump_the_sentinels() {
        for steps in Dir::all().map(path) {
            let places = || steps.iter().map(|step| (step.dx, step.dy));
            let jumps = std::iter::once((0, 0)).chain(places()).zip(places());
            assert!(
                jumps.into_iter().all(|(a, b)| usize::from(a.0.abs_diff(b.0).max(a.1.abs_diff(b.1))) <= SENTINEL_WIDTH)
            );
        }
    }

    #[test]
    fn long_rays_end_where_the_path_says_before_and_after_they_have_earned_their_bands() {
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
            assert!(index > 2 || grid.lazy_bands.iter().all(|lazy| lazy.bands.is_none()));
        }
        let with_bands = grid.lazy_bands.iter().enumerate().filter(|(_, lazy)| lazy.bands.is_some());
        assert!(with_bands.map(|(orientation, _)| orientation).eq([1, 6]));
    }
}
