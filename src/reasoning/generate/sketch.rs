//! A level while it is being laid out: the pieces so far, and the cells that its light needs kept clear.

use std::ops::Range;

use rand::RngExt as _;
use rand::seq::IndexedRandom as _;

use crate::rules::board::{Cell, Piece, Size};
use crate::rules::optics::{Beam, Color, Dir, DirSet, Kind, MAX_LANE, Optic};
use crate::rules::trace::walk;
use crate::rules::verify::Random;

/// Light leaving a cell.
#[derive(Clone, Copy, Debug)]
pub struct Outlet {
    pub from: Cell,
    pub beam: Beam,
}

/// A piece that light is to reach, in one of some directions.
#[derive(Clone, Copy, Debug)]
pub struct SketchInlet {
    pub at: Cell,
    pub dirs: DirSet,
}

/// Glyphs in a line, in the order that light meets them.
pub struct GlyphRow {
    pub cells: Vec<Cell>,
    pub dir: Dir,
}

/// The empty cells that a ray passes, each with the beam as it would arrive there, and what it ends on.
pub struct BeamPath {
    pub passed: Vec<(Cell, Beam)>,
    pub end: Option<(Cell, Beam)>,
}

pub struct Sketch<'a> {
    pub random: &'a mut Random,
    pub size: Size,
    pub fixed: Vec<Piece>,
    pub tools: Vec<Piece>,
    /// The cells of each row of glyphs.
    pub rows: Vec<Vec<Cell>>,
    /// New pieces go in these columns.
    pub columns: Range<u16>,
    /// The most tools that the routes may bring the solution to.
    pub budget: usize,
    /// The cells that the routed light passes, in order, each with the beam there. A *stretch* is a range of this list.
    pub lit: Vec<(Cell, Beam)>,
    /// For each cell, the piece in it.
    standing: Vec<Option<Optic>>,
    /// For each cell, how many routed beams pass it.
    crossings: Vec<u8>,
}

impl<'a> Sketch<'a> {
    pub fn new(random: &'a mut Random, size: Size, budget: usize) -> Self {
        let (fixed, tools, rows, lit) = Default::default();
        let (standing, crossings) = (vec![None; size.area()], vec![0; size.area()]);
        Self { random, size, fixed, tools, rows, columns: 0..size.width, budget, lit, standing, crossings }
    }

    /// Tries `step` until it works, undoing each failure, and gives up after a dozen.
    pub fn retry<T>(&mut self, mut step: impl FnMut(&mut Self) -> Option<T>) -> Option<T> {
        let (standing, crossings) = (self.standing.clone(), self.crossings.clone());
        let (fixed, tools, rows, lit) = (self.fixed.len(), self.tools.len(), self.rows.len(), self.lit.len());
        (0..12).find_map(|_| {
            step(self).or_else(|| {
                self.standing.clone_from(&standing);
                self.crossings.clone_from(&crossings);
                self.fixed.truncate(fixed);
                self.tools.truncate(tools);
                self.rows.truncate(rows);
                self.lit.truncate(lit);
                None
            })
        })
    }

    /// How many routed beams pass a cell, if no piece stands in it.
    pub fn beams_through(&self, at: Cell) -> Option<u8> {
        let cell = self.size.index(at);
        if self.standing[cell].is_none() { Some(self.crossings[cell]) } else { None }
    }

    pub fn is_unused(&self, at: Cell) -> bool {
        self.beams_through(at) == Some(0)
    }

    /// Adds a fixed piece.
    pub fn fix(&mut self, piece: Piece) {
        self.standing[self.size.index(piece.at)] = Some(piece.optic());
        self.fixed.push(piece);
    }

    /// Adds a tool of the solution.
    pub fn place(&mut self, tool: Piece) {
        self.standing[self.size.index(tool.at)] = Some(tool.optic());
        self.tools.push(tool);
    }

    pub fn keep_clear(&mut self, passed: &[(Cell, Beam)]) {
        passed.iter().for_each(|&(at, _)| self.crossings[self.size.index(at)] += 1);
        self.lit.extend(passed);
    }

    /// Where light from an outlet goes among the pieces so far.
    pub fn path_of(&self, Outlet { from, beam }: Outlet) -> BeamPath {
        let mut passed = Vec::new();
        for (at, sideways) in walk(self.size, from, beam.dir) {
            let offset = sideways + i32::from(beam.lane);
            let arriving = (at, Beam { lane: offset as i8, ..beam });
            match self.standing[self.size.index(at)] {
                Some(piece) if offset.abs() <= piece.reach(beam.dir) => {
                    return BeamPath { passed, end: Some(arriving) };
                }
                None if offset.abs() <= MAX_LANE => passed.push(arriving),
                _ => {}
            }
        }
        BeamPath { passed, end: None }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.choose(self.random).copied()
    }

    pub fn axis(&mut self) -> Dir {
        Dir::new(6 * self.random.random_range(0..4))
    }

    /// An unused cell, at least `margin` from the edge.
    pub fn spot(&mut self, margin: u16) -> Option<Cell> {
        let x = self.random.random_range(self.columns.clone());
        let at = Cell::new(x, self.random.random_range(margin..self.size.height - margin));
        if (margin..self.size.width - margin).contains(&x) && self.is_unused(at) { Some(at) } else { None }
    }

    /// A few short walls, for the routes to find their way round.
    pub fn walls(&mut self, count: u32) {
        for _ in 0..count {
            let (length, dir) = (self.random.random_range(1..=2u32), self.axis());
            let Some(start) = self.spot(0) else { continue };
            for at in walk(self.size, start, dir).map(|(at, _)| at).take(length as usize).chain([start]) {
                if self.is_unused(at) {
                    self.fix(Piece::new(Kind::Wall, at));
                }
            }
        }
    }

    /// Lays out so many glyphs in a line that runs in `dir`.
    pub fn glyph_row(&mut self, letters: usize, dir: Dir) -> Option<GlyphRow> {
        let is_axis = dir.steps() % 6 == 0;
        let stride = if is_axis && letters <= 3 && self.random.random_ratio(1, 3) { 2 } else { 1 };
        let cells = (0..12).find_map(|_| {
            let first = self.spot(0)?;
            let in_line = walk(self.size, first, dir).filter(|(_, sideways)| sideways.abs() <= 9).map(|(at, _)| at);
            let cells: Vec<Cell> = std::iter::once(first).chain(in_line).step_by(stride).take(letters).collect();
            // Rows that touched would not read as separate syllables.
            let is_apart = |at: &Cell| self.rows.iter().flatten().all(|other| other.distance_squared(*at) > 2);
            let fits = cells.iter().all(|at| self.is_unused(*at) && self.columns.contains(&at.x) && is_apart(at));
            if fits && cells.len() == letters { Some(cells) } else { None }
        })?;
        cells.iter().for_each(|&at| self.fix(Piece::new(Kind::Glyph, at)));
        self.rows.push(cells.clone());
        Some(GlyphRow { cells, dir })
    }

    /// A row of glyphs on light that is already routed, somewhere in a stretch of [`Self::lit`].
    pub fn glyph_row_on(&mut self, stretch: Range<usize>, letters: usize) -> Option<()> {
        let is_clear = |&(at, beam): &(Cell, Beam)| self.beams_through(at) == Some(1) && beam.lane.abs() <= 10;
        let spots: Vec<(Cell, Beam)> = self.lit[stretch].iter().copied().filter(is_clear).collect();
        let is_straight = |row: &&[(Cell, Beam)]| row.iter().all(|(_, beam)| beam.dir == row[0].1.dir);
        let row = self.pick(&spots.windows(letters).filter(is_straight).collect::<Vec<_>>())?;
        row.iter().for_each(|&(at, _)| self.fix(Piece::new(Kind::Glyph, at)));
        self.rows.push(row.iter().map(|&(at, _)| at).collect());
        Some(())
    }

    /// Adds to the newest row a glyph in the next cell that `light` passes squarely. Returns the light beyond it.
    pub fn next_glyph(&mut self, light: Outlet) -> Option<Outlet> {
        let passed = self.path_of(light).passed;
        let index = passed.iter().position(|&(at, beam)| beam.lane.abs() <= 10 && self.is_unused(at))?;
        let (from, beam) = passed[index];
        self.keep_clear(&passed[..index]);
        self.fix(Piece::new(Kind::Glyph, from));
        self.rows.last_mut()?.push(from);
        Some(Outlet { from, beam })
    }

    /// A sun at the edge, facing in.
    pub fn sun(&mut self, color: Color) -> Option<Outlet> {
        let (dir, inside) = (self.axis(), self.spot(0)?);
        let at = walk(self.size, inside, dir.turned(12)).last().map_or(inside, |(at, _)| at);
        let sun = Piece::new(Kind::Sun, at).facing(dir).colored(color);
        let outlet = Outlet { from: at, beam: sun.optic().emit(color) };
        if !self.is_unused(at) || !self.columns.contains(&at.x) || self.path_of(outlet).passed.len() <= 1 {
            return None;
        }
        self.fix(sun);
        Some(outlet)
    }

    /// A gate or combiner, as its two ports and its output. It may stand in line with the row that it is to light.
    pub fn junction(
        &mut self,
        kind: Kind,
        color: Color,
        is_tool: bool,
        row: &GlyphRow,
    ) -> Option<([SketchInlet; 2], Outlet)> {
        let (at, angle) = if self.random.random_ratio(1, 2) {
            let beam = Beam { dir: row.dir.turned(12), lane: 0, color };
            let (at, _) = self.pick(&self.path_of(Outlet { from: row.cells[0], beam }).passed)?;
            (at, row.dir)
        } else {
            (self.spot(1)?, self.axis())
        };
        let piece = Piece::new(kind, at).facing(angle).colored(color);
        let outlet = Outlet { from: at, beam: piece.optic().emit(Color::WHITE) };
        if is_tool {
            self.place(piece)
        } else {
            self.fix(piece)
        }
        Some(([6, -6].map(|side| SketchInlet { at, dirs: DirSet::only(angle.turned(side)) }), outlet))
    }

    /// One end of the fixed pair of portals, as a way in and as a way out.
    pub fn portal(&mut self) -> Option<(SketchInlet, Outlet)> {
        let (at, angle) = (self.spot(0)?, self.axis());
        self.fix(Piece { link: Some("a".into()), ..Piece::new(Kind::Portal, at).facing(angle) });
        let beam = Beam { dir: angle, lane: 0, color: Color::WHITE };
        Some((SketchInlet { at, dirs: DirSet::only(angle.turned(12)) }, Outlet { from: at, beam }))
    }

    /// A filter somewhere on a stretch of [`Self::lit`].
    pub fn filter(&mut self, stretch: Range<usize>, color: Color) -> Option<()> {
        let spots: Vec<Cell> =
            self.lit[stretch].iter().map(|&(at, _)| at).filter(|&at| self.beams_through(at) == Some(1)).collect();
        let at = self.pick(&spots)?;
        self.place(Piece::new(Kind::Filter, at).colored(color));
        Some(())
    }
}
