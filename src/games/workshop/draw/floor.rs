//! The board as a router sees it: where a beam can pass, and where a fitting can stand.

use std::collections::{BTreeMap, HashMap};

use crate::games::workshop::nets::{Inlet, Leg, feeds, is_a_relay, spills, square_directions};
use crate::rules::board::{Cell, Piece, Size};
use crate::rules::optics::{Beam, Color, Dir, Kind, Port, Scatter, plate_reach};
use crate::rules::trace::walk;

/// How many cells before a port or an output are kept clear of other beams' fittings, where that costs little.
const DOORWAY_CELLS: usize = 2;

#[derive(Clone, Copy, Default)]
pub struct FloorCell {
    /// A piece stands here, so no fitting can.
    pub is_taken: bool,
    /// That piece stops light, as all do but a pit.
    pub is_solid: bool,
    /// How many legs of light pass near enough to hit a fitting here.
    pub light: u8,
    /// The directions of that light, each as its [`heading_bit`].
    pub headings: u8,
    /// How many ports and outputs have this cell in their doorway.
    pub doorways: u8,
}

/// One bit for each direction along a row or a column, and a fifth for all light that is slanted or off centre.
pub fn heading_bit(dir: Dir, lane: i8) -> u8 {
    1 << square_directions().iter().position(|&square| square == dir && lane == 0).unwrap_or(4)
}

/// What stops light that is not wanted.
#[derive(Clone, Copy)]
pub enum Stop {
    /// A shade in this cell.
    Shade(Cell),
    /// It comes to no harm where it ends by itself, and there is no room for a shade before that.
    Unneeded,
}

#[derive(Clone)]
pub struct Floor<'a> {
    pub size: Size,
    tiles: Vec<FloorCell>,
    /// The pieces that were there before, by each of their cells.
    pieces: HashMap<Cell, &'a Piece>,
    /// The fittings that have been laid since. One may take the place of an earlier mirror.
    pub laid: BTreeMap<Cell, Piece>,
}

impl<'a> Floor<'a> {
    pub fn new(size: Size, pieces: &'a [Piece]) -> Self {
        let tiles = vec![FloorCell::default(); size.area()];
        let mut floor = Self { size, tiles, pieces: HashMap::new(), laid: BTreeMap::new() };
        for piece in pieces {
            for cell in piece.cells() {
                floor.pieces.insert(cell, piece);
                floor.tile_mut(cell).is_taken = true;
                floor.tile_mut(cell).is_solid = piece.kind != Kind::Pit;
                floor.mark_doorways(piece, cell);
            }
        }
        floor
    }

    fn mark_doorways(&mut self, piece: &Piece, cell: Cell) {
        let shines = piece.kind.is_source() || is_a_relay(piece.optic());
        for outwards in square_directions() {
            let is_fed = |port| !piece.kind.is_target() && feeds(piece, outwards.turned(12), port);
            if is_fed(Port::Left) || is_fed(Port::Right) || (shines && piece.angle == outwards) {
                for (doorway, _) in walk(self.size, cell, outwards).take(DOORWAY_CELLS) {
                    self.tile_mut(doorway).doorways += 1;
                }
            }
        }
    }

    pub fn tile(&self, cell: Cell) -> FloorCell {
        self.tiles[self.size.index(cell)]
    }

    fn tile_mut(&mut self, cell: Cell) -> &mut FloorCell {
        &mut self.tiles[self.size.index(cell)]
    }

    pub fn piece_at(&self, cell: Cell) -> Option<&Piece> {
        self.laid.get(&cell).or(self.pieces.get(&cell).copied())
    }

    /// The next cell along a row or a column, unless the board ends.
    pub fn next(&self, cell: Cell, dir: Dir) -> Option<Cell> {
        Some(cell.stepped(dir, 1)).filter(|&next| self.size.contains(next))
    }

    /// Whether a fitting here would be in the way of no piece and no light.
    pub fn is_clear(&self, cell: Cell) -> bool {
        let tile = self.tile(cell);
        !tile.is_taken && tile.light == 0
    }

    /// The cells that a leg passes between its two ends, near enough that a fitting there would be hit.
    pub fn cells_under(&self, leg: Leg) -> impl Iterator<Item = Cell> + use<> {
        let widest_reach = plate_reach(Dir::EAST);
        walk(self.size, leg.from, leg.dir)
            .take_while(move |&(cell, _)| Some(cell) != leg.to)
            .filter(move |&(_, offset)| (offset + i32::from(leg.lane)).abs() <= widest_reach)
            .map(|(cell, _)| cell)
    }

    pub fn add_light(&mut self, leg: Leg) {
        for cell in self.cells_under(leg) {
            let tile = self.tile_mut(cell);
            tile.light = tile.light.saturating_add(1);
            tile.headings |= heading_bit(leg.dir, leg.lane);
        }
    }

    pub fn lay(&mut self, fitting: Piece) {
        let tile = self.tile_mut(fitting.at);
        tile.is_taken = true;
        tile.is_solid = true;
        self.laid.insert(fitting.at, fitting);
    }

    pub fn take_up(&mut self, cell: Cell) {
        let tile = self.tile_mut(cell);
        tile.is_taken = false;
        tile.is_solid = false;
        self.laid.remove(&cell);
    }

    /// Whether a beam that arrives in `dir` feeds `inlet`. One that passes on through it needs room for a shade behind.
    pub fn can_arrive(&self, inlet: Inlet, dir: Dir) -> bool {
        let Some(piece) = self.piece_at(inlet.cell) else { return false };
        let is_spill_stopped = || self.next(inlet.cell, dir).is_none_or(|behind| self.is_clear(behind));
        feeds(piece, dir, inlet.port) && (!spills(piece.optic(), dir) || is_spill_stopped())
    }

    /// The free cells from `cell` on in `dir`, as far as light would go.
    pub fn cells_ahead(&self, cell: Cell, dir: Dir) -> impl Iterator<Item = Cell> + '_ {
        walk(self.size, cell, dir).map(|(cell, _)| cell).take_while(|&cell| !self.tile(cell).is_solid)
    }

    /// The cell in which light that leaves `cell` in `dir` ends, unless it leaves the board.
    pub fn first_met(&self, cell: Cell, dir: Dir) -> Option<Cell> {
        walk(self.size, cell, dir).map(|(cell, _)| cell).find(|&cell| self.tile(cell).is_solid)
    }

    /// Whether light that leaves `cell` in `dir` ends without feeding or lighting anything.
    pub fn is_dead_end(&self, cell: Cell, dir: Dir) -> bool {
        let Some(met) = self.first_met(cell, dir).and_then(|cell| self.piece_at(cell)) else { return true };
        met.optic().scatter(Beam { dir, lane: 0, color: Color::WHITE }) == Scatter::Absorbed && !met.kind.is_target()
    }

    /// How to stop light that leaves `cell` in `dir` as soon as can be, if there is a way.
    pub fn stop_for(&self, cell: Cell, dir: Dir) -> Option<Stop> {
        match self.cells_ahead(cell, dir).find(|&cell| self.is_clear(cell)) {
            Some(clear) => Some(Stop::Shade(clear)),
            None => self.is_dead_end(cell, dir).then_some(Stop::Unneeded),
        }
    }
}
