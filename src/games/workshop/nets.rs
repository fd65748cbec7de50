//! Reads a board as a circuit: which ports and targets the light of each output reaches.
//!
//! Nothing is stored about how parts are joined. Each output is made to shine in white on its own, and that light is followed
//! by the tracer's rules. So a beam that was laid by hand counts just as one that was drawn.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use crate::rules::board::{Case, Cell, Piece, Size};
use crate::rules::optics::{Beam, Color, Dir, Kind, Optic, Port, Scatter};
use crate::rules::trace::{Grid, Layout};

/// A circuit has a few legs for each piece. A board with more than this is a hall of mirrors, and is not read.
const MAX_LEGS: usize = 1 << 20;

/// Where a beam can end usefully: a port of a gate, a phosphor or a chip's cell, or a target or a relay, which counts
/// as a left port.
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
    /// Whether another output's light runs here too, having merged with this.
    pub is_shared: bool,
}

/// One output and all that its light reaches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Net {
    pub source: Cell,
    pub inlets: BTreeSet<Inlet>,
    pub legs: Vec<Leg>,
    /// The cells of the mirrors, splitters and shades that it meets.
    pub fittings: BTreeSet<Cell>,
    /// Whether its fittings could be taken up and laid another way. They cannot if one is locked, if its light also
    /// passes a portal or the like or runs at a slant, or if it shares a fitting with such a net.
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

fn is_square(dir: Dir) -> bool {
    square_directions().contains(&dir)
}

/// A relay passes light on, and is drawn to and from as a gate is: it ends one net and begins another.
///
/// A filter has no angle, so it counts as facing east. Light that crosses it any other way only passes through, as it does
/// through a prism that stands at a slant.
pub fn is_a_relay(optic: Optic) -> bool {
    matches!(optic.kind, Kind::Filter | Kind::Prism) && is_square(optic.angle)
}

/// Whether the light that feeds a piece in `dir` also goes straight on behind it. What enters a prism's back goes on too,
/// but as that prism's own output.
pub fn spills(optic: Optic, dir: Dir) -> bool {
    optic.kind == Kind::Glyph || (optic.kind == Kind::Prism && dir != optic.angle)
}

/// Whether a beam can be drawn from this cell of `piece`.
pub fn has_outlet_at(piece: &Piece, cell: Cell) -> bool {
    piece.has_output_at(cell) || is_a_relay(piece.optic())
}

fn has_inlet_at(piece: &Piece, cell: Cell) -> bool {
    piece.has_input_at(cell) || is_a_relay(piece.optic())
}

/// The port that `beam` feeds when it meets a piece. A target and a relay have one, which counts as the left.
fn port_fed(optic: Optic, beam: Beam) -> Option<Port> {
    let is_from_behind = beam.dir == optic.angle && beam.lane == 0;
    let is_fed = match optic.kind {
        Kind::Filter => is_from_behind,
        Kind::Prism => is_a_relay(optic) && (is_from_behind || beam.dir.relative_to(optic.angle).cos() == 0),
        kind => kind.is_target(),
    };
    match optic.scatter(beam) {
        _ if is_fed => Some(Port::Left),
        Scatter::Feeds(port) => Some(port),
        _ => None,
    }
}

/// Whether light that meets `piece` in `dir` feeds its `port`.
pub fn feeds(piece: &Piece, dir: Dir, port: Port) -> bool {
    port_fed(piece.optic(), Beam { dir, lane: 0, color: Color::WHITE }) == Some(port)
}

/// The net of every output on a board, in the order of the pieces.
pub fn nets_of(size: Size, pieces: &[Piece]) -> Result<Vec<Net>, TooMuchLight> {
    nets_around(size, pieces, &BTreeSet::new())
}

/// The same, where the pieces in the cells `locked` must stay as they are.
pub fn nets_around(size: Size, pieces: &[Piece], locked: &BTreeSet<Cell>) -> Result<Vec<Net>, TooMuchLight> {
    // No beam of this board enters a chip, so what the chips hold costs nothing here.
    let layout = Layout::of_pieces(size, pieces, &[], &[Case::default()]);
    let mut grid = Grid::default();
    grid.load(&layout);
    let mut nets = Vec::new();
    let mut legs_left = MAX_LEGS;
    // The layout gives every cell of a chip a port and an output, whether or not the chip has a pin there.
    let cells_where = |has_pin: fn(&Piece, Cell) -> bool| -> HashSet<Cell> {
        pieces.iter().flat_map(|piece| piece.cells().filter(move |&cell| has_pin(piece, cell))).collect()
    };
    let (outputs, inputs) = (cells_where(has_outlet_at), cells_where(has_inlet_at));
    for (source, _) in (0..).zip(&layout.elements).filter(|(_, element)| outputs.contains(&element.at)) {
        let mut net = follow(&layout, &mut grid, source, legs_left)?;
        net.inlets.retain(|inlet| inputs.contains(&inlet.cell));
        net.can_be_laid_again &= net.fittings.is_disjoint(locked);
        legs_left = legs_left.saturating_sub(net.legs.len());
        nets.push(net);
    }
    note_what_is_shared(&mut nets);
    Ok(nets)
}

/// How some light has come from its output.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Course {
    /// Along rows and columns, by way of nothing but fittings.
    Plain,
    /// It has just passed on through a glyph or a prism that it feeds, and is no part of the way to that.
    Spill,
    /// In a way that the router would not lay.
    ByHand,
}

/// Follows the white light of one output, breadth first, as far as the ports, targets and relays that it reaches.
fn follow(layout: &Layout, grid: &mut Grid, source: u32, max_legs: usize) -> Result<Net, TooMuchLight> {
    let element = |index: u32| &layout.elements[index as usize];
    let mut net = Net {
        source: element(source).at,
        inlets: BTreeSet::new(),
        legs: Vec::new(),
        fittings: BTreeSet::new(),
        can_be_laid_again: true,
    };
    // Each ray waits with the element that it leaves, and how the light has come up to there.
    let mut waiting = VecDeque::from([(source, element(source).optic.emit(Color::WHITE), Course::Plain)]);
    let mut followed = HashSet::new();
    while let Some((from, beam, mut course)) = waiting.pop_front() {
        if !followed.insert((from, beam.dir, beam.lane, beam.color)) {
            continue;
        } else if net.legs.len() == max_legs {
            return Err(TooMuchLight);
        }
        let hit = grid.cast(layout, from, beam);
        if course == Course::Plain && (beam.lane != 0 || !is_square(beam.dir)) {
            (course, net.can_be_laid_again) = (Course::ByHand, false);
        }
        let is_plain = course == Course::Plain;
        let to = hit.map(|hit| element(hit.element).at);
        net.legs.push(Leg { from: element(from).at, dir: beam.dir, lane: beam.lane, to, is_plain, is_shared: false });
        let Some(hit) = hit else { continue };

        let (met, arriving) = (element(hit.element), Beam { lane: hit.offset, ..beam });
        let is_a_fitting = is_a_fittings_kind(met.optic.kind);
        let port = port_fed(met.optic, arriving);
        // Light that strays through a portal or across a filter is no loss, unless something comes of it.
        net.can_be_laid_again &= course != Course::ByHand || !(is_a_fitting || port.is_some());
        if is_a_fitting {
            net.fittings.insert(met.at);
        } else if let Some(port) = port {
            net.inlets.insert(Inlet { cell: met.at, port });
            if spills(met.optic, beam.dir) {
                waiting.push_back((hit.element, arriving, Course::Spill));
            }
            continue;
        }
        let (left, onward) = match layout.scatter(hit, beam) {
            (left, Scatter::One(only)) => (left, [Some(only), None]),
            (left, Scatter::Two(first, second)) => (left, [Some(first), Some(second)]),
            _ => continue,
        };
        let course = if is_plain && is_a_fitting { Course::Plain } else { Course::ByHand };
        waiting.extend(onward.into_iter().flatten().map(|beam| (left, beam, course)));
    }
    Ok(net)
}

/// Marks the legs in which several nets have merged. A net that shares a fitting with one that must stay must stay too.
fn note_what_is_shared(nets: &mut [Net]) {
    let mut users_of_legs: HashMap<(Cell, Dir, i8), usize> = HashMap::new();
    let mut users_of_fittings: HashMap<Cell, Vec<usize>> = HashMap::new();
    for (index, net) in nets.iter().enumerate() {
        for leg in &net.legs {
            *users_of_legs.entry((leg.from, leg.dir, leg.lane)).or_default() += 1;
        }
        for &fitting in &net.fittings {
            users_of_fittings.entry(fitting).or_default().push(index);
        }
    }
    for leg in nets.iter_mut().flat_map(|net| &mut net.legs) {
        leg.is_shared = users_of_legs[&(leg.from, leg.dir, leg.lane)] > 1;
    }
    let mut staying: Vec<usize> = (0..nets.len()).filter(|&index| !nets[index].can_be_laid_again).collect();
    while let Some(index) = staying.pop() {
        let fittings = nets[index].fittings.iter();
        let sharers: Vec<usize> = fittings.filter_map(|fitting| users_of_fittings.remove(fitting)).flatten().collect();
        staying.extend(sharers.into_iter().filter(|&other| std::mem::take(&mut nets[other].can_be_laid_again)));
    }
}

/// The inlet under a point, which is measured in cells. Of a gate's two ports it is the one on the point's side.
pub fn inlet_near(pieces: &[Piece], [x, y]: [f32; 2]) -> Option<Inlet> {
    if x < 0.0 || y < 0.0 {
        return None;
    }
    let cell = Cell::new(x as u16, y as u16);
    let piece = pieces.iter().find(|piece| piece.covers(cell))?;
    if !has_inlet_at(piece, cell) {
        return None;
    }
    // With y pointing down, this cross product is positive to the right of where the piece faces.
    let [dx, dy] = [x.fract() - 0.5, y.fract() - 0.5];
    let is_on_the_right = piece.angle.cos() as f32 * dy - piece.angle.sin() as f32 * dx > 0.0;
    let port = if piece.kind.facts().ports == 2 && is_on_the_right { Port::Right } else { Port::Left };
    Some(Inlet { cell, port })
}
