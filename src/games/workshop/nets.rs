//! Reads a board as a circuit: which ports and targets the light of each output reaches.
//!
//! Nothing is stored about how parts are joined. Each output is made to shine in white on its own, and the tracer follows
//! that light. So a beam that was laid by hand counts just as one that was drawn.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::rules::board::{Board, Cell, Piece, Size};
use crate::rules::optics::{Beam, Color, Dir, Kind, Port, Scatter};
use crate::rules::trace::{Flood, Followed, Layout};

/// A circuit has a few legs for each piece. A board with more than this is a hall of mirrors, and is not read.
const MAX_LEGS: usize = 1 << 20;

/// Where a beam can end usefully: a port of a gate, a phosphor or a chip's cell, or a target, which counts as a left port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Inlet {
    pub cell: Cell,
    pub port: Port,
}

/// One straight stretch of a net's light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    pub from: Cell,
    pub dir: Dir,
    pub lane: i8,
    /// The piece that it ends on, unless it leaves the board.
    pub to: Option<Cell>,
    /// Whether it runs along a row or a column, and has met nothing but fittings on its way from the output.
    pub is_plain: bool,
}

/// One output and all that its light reaches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Net {
    pub source: Cell,
    pub inlets: BTreeSet<Inlet>,
    pub legs: Vec<Leg>,
    /// The cells of the mirrors, splitters and shades that it meets.
    pub fittings: BTreeSet<Cell>,
    /// Whether its fittings could be taken up and laid another way. They cannot if its light also passes a filter, a
    /// portal or the like, runs at a slant, or shares a fitting with another net.
    pub can_be_laid_again: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("This board has too much light to lay beams on.")]
pub struct TooMuchLight;

/// A fitting is a piece that only carries a beam or stops it, and that drawing a beam lays and takes up.
pub fn is_fitting(piece: &Piece) -> bool {
    is_a_fittings_kind(piece.kind)
}

fn is_a_fittings_kind(kind: Kind) -> bool {
    matches!(kind, Kind::Mirror | Kind::Splitter | Kind::Shade)
}

/// The four directions along rows and columns, from east on, clockwise.
pub fn square_directions() -> [Dir; 4] {
    [0, 6, 12, 18].map(Dir::new)
}

/// Whether light that meets `piece` in `dir` feeds its `port`.
pub fn feeds(piece: &Piece, dir: Dir, port: Port) -> bool {
    let beam = Beam { dir, lane: 0, color: Color::WHITE };
    piece.kind.is_target() || piece.optic().scatter(beam) == Scatter::Feeds(port)
}

/// The net of every output on a board, in the order of the pieces.
pub fn nets_of(size: Size, pieces: &[Piece]) -> Result<Vec<Net>, TooMuchLight> {
    let layout = Layout::new(&Board::new(size, pieces.to_vec()));
    let mut flood = Flood::default();
    flood.load(&layout);
    let mut nets = Vec::new();
    let mut legs_left = MAX_LEGS;
    // The layout gives every cell of a chip a port and an output, whether or not the chip has a pin there.
    let cells_where = |has_pin: fn(&Piece, Cell) -> bool| -> HashSet<Cell> {
        pieces.iter().flat_map(|piece| piece.cells().filter(move |&cell| has_pin(piece, cell))).collect()
    };
    let (outputs, inputs) = (cells_where(Piece::has_output_at), cells_where(Piece::has_input_at));
    for (source, _) in (0..).zip(&layout.elements).filter(|(_, element)| outputs.contains(&element.at)) {
        let mut net = follow(&layout, &mut flood, source, legs_left)?;
        net.inlets.retain(|inlet| inputs.contains(&inlet.cell));
        legs_left = legs_left.saturating_sub(net.legs.len());
        nets.push(net);
    }

    let mut users: HashMap<Cell, usize> = HashMap::new();
    for &fitting in nets.iter().flat_map(|net| &net.fittings) {
        *users.entry(fitting).or_default() += 1;
    }
    for net in &mut nets {
        net.can_be_laid_again &= net.fittings.iter().all(|fitting| users[fitting] == 1);
    }
    Ok(nets)
}

fn follow(layout: &Layout, flood: &mut Flood, source: u32, max_legs: usize) -> Result<Net, TooMuchLight> {
    let element = |index: u32| &layout.elements[index as usize];
    let mut net = Net {
        source: element(source).at,
        inlets: BTreeSet::new(),
        legs: Vec::new(),
        fittings: BTreeSet::new(),
        can_be_laid_again: true,
    };
    // Whether the light was plain as it left each fitting. The flood reaches a fitting before any leg leaves it.
    let mut is_plain_from: HashMap<u32, bool> = HashMap::from([(source, true)]);
    let mut watch = |Followed { from, beam, hit, .. }: Followed| {
        let is_square = beam.lane == 0 && square_directions().contains(&beam.dir);
        let is_plain = is_square && is_plain_from.get(&from) == Some(&true);
        let to = hit.map(|hit| element(hit.element).at);
        net.legs.push(Leg { from: element(from).at, dir: beam.dir, lane: beam.lane, to, is_plain });
        // A glyph lets light pass, so what goes on from one is only spill, and is no part of the way to it.
        net.can_be_laid_again &= is_plain || element(from).optic.kind == Kind::Glyph;
        let Some(hit) = hit else { return true };
        let met = element(hit.element);
        if is_a_fittings_kind(met.optic.kind) {
            net.fittings.insert(met.at);
            *is_plain_from.entry(hit.element).or_insert(true) &= is_plain;
        } else if met.optic.kind.is_target() {
            net.inlets.insert(Inlet { cell: met.at, port: Port::Left });
        } else if let Scatter::Feeds(port) = met.optic.scatter(beam) {
            net.inlets.insert(Inlet { cell: met.at, port });
        }
        true
    };
    flood.clear();
    flood.emit(layout, source, Color::WHITE);
    if flood.spread(layout, max_legs, |_, _, _| {}, &mut watch) { Ok(net) } else { Err(TooMuchLight) }
}

/// The inlet under a point, which is measured in cells. Of a gate's two ports it is the one on the point's side.
pub fn inlet_near(pieces: &[Piece], [x, y]: [f32; 2]) -> Option<Inlet> {
    if x < 0.0 || y < 0.0 {
        return None;
    }
    let cell = Cell::new(x as u16, y as u16);
    let piece = pieces.iter().find(|piece| piece.covers(cell))?;
    if !piece.has_input_at(cell) {
        return None;
    }
    // With y pointing down, this cross product is positive to the right of where the piece faces.
    let [dx, dy] = [x.fract() - 0.5, y.fract() - 0.5];
    let is_on_the_right = piece.angle.cos() as f32 * dy - piece.angle.sin() as f32 * dx > 0.0;
    let port = if piece.kind.facts().ports == 2 && is_on_the_right { Port::Right } else { Port::Left };
    Some(Inlet { cell, port })
}
