//! Random circuits, with latches, oscillators and other loops of gates.
//!
//! A circuit is drawn as a netlist, and then laid out with a portal pair for each wire, so any wiring fits. Each part
//! has a few rows to itself, and faces east. Here a gate `G` is fed by the portals `p`. Its beam passes a splitter `\`
//! for each port that it feeds, which sends a copy into a portal `o`, and ends on the crystal `C`.
//!
//! ```text
//! . p . . .
//! . G \ \ C
//! . p o o .
//! ```

use rand::RngExt as _;

use super::random::{Random, add_portal_pair, pick, random_piece};
use crate::rules::board::{Board, Cell, Piece, Size};
use crate::rules::optics::{Dir, Kind};

pub(super) const GATES: [Kind; 7] = [Kind::And, Kind::Or, Kind::Xor, Kind::Not, Kind::Nand, Kind::Nor, Kind::Combiner];
pub(super) const SOUTH: Dir = Dir::new(6);
pub(super) const NORTH: Dir = Dir::new(18);
/// The angle of a splitter that turns an eastward beam to the south.
pub(super) const EAST_TO_SOUTH: Dir = Dir::new(9);

/// One output of a part. Only a chip has more than one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct CircuitSource {
    pub part: usize,
    pub output: u16,
}

/// A sun, a gate, a phosphor or a chip, with the source that feeds each of its ports.
pub(super) struct Part {
    pub piece: Piece,
    pub sources: Vec<Option<CircuitSource>>,
}

impl Part {
    /// A part with no port wired yet.
    pub fn new(piece: Piece) -> Self {
        let ports = piece.chip.as_ref().map_or(piece.kind.facts().ports.into(), |chip| chip.inputs.len());
        Self { piece, sources: vec![None; ports] }
    }

    pub fn random(random: &mut Random, kind: Kind) -> Self {
        Self::new(random_piece(random, kind, Cell::default(), 1))
    }

    fn output_count(&self) -> u16 {
        self.piece.chip.as_ref().map_or(1, |chip| chip.outputs.len() as u16)
    }
}

pub(super) fn random_circuit(random: &mut Random) -> Board {
    let mut parts: Vec<Part> = (0..random.random_range(1..=3u32)).map(|_| Part::random(random, Kind::Sun)).collect();
    if random.random_ratio(1, 2) {
        add_latch(random, &mut parts);
    }
    for _ in 0..pick(random, &[0, 0, 0, 1, 1, 2]) {
        add_oscillator(random, &mut parts);
    }
    for _ in 0..random.random_range(2..=7u32) {
        let kind = pick(random, &GATES);
        let mut gate = Part::random(random, kind);
        // Gates in a chain take a round each, so that some circuits settle late.
        if random.random_ratio(2, 3) {
            gate.sources[0] = Some(CircuitSource { part: parts.len() - 1, output: 0 });
        }
        parts.push(gate);
    }
    let allows_loops = random.random_ratio(1, 2);
    wire_at_random(random, &mut parts, allows_loops);
    lay_out(random, &parts).turned(random.random_range(0..4))
}

/// Adds two gates that feed each other, and so can hold a state.
pub(super) fn add_latch(random: &mut Random, parts: &mut Vec<Part>) {
    let kinds = pick(random, &[[Kind::Nor, Kind::Nor], [Kind::Nand, Kind::Nand], [Kind::Or, Kind::And]]);
    add_ring(random, parts, &kinds);
}

/// Adds a ring in which one gate negates and the others pass their light on. Its period is twice its length in rounds,
/// and so mostly no power of two.
fn add_oscillator(random: &mut Random, parts: &mut Vec<Part>) {
    let mut kinds = vec![Kind::Not];
    kinds.extend((0..random.random_range(0..5u32)).map(|_| pick(random, &[Kind::Or, Kind::Or, Kind::And])));
    let first = parts.len();
    add_ring(random, parts, &kinds);
    // With both its ports fed alike, no other light can stop a gate of the ring.
    for gate in &mut parts[first..] {
        let previous = gate.sources[0];
        gate.sources.fill(previous);
    }
}

/// Adds gates of which each feeds the first port of the next, and the last that of the first.
fn add_ring(random: &mut Random, parts: &mut Vec<Part>, kinds: &[Kind]) {
    let first = parts.len();
    for (index, &kind) in kinds.iter().enumerate() {
        let mut gate = Part::random(random, kind);
        gate.sources[0] = Some(CircuitSource { part: first + (index + kinds.len() - 1) % kinds.len(), output: 0 });
        parts.push(gate);
    }
}

/// Gives most open ports a source. Unless loops are allowed, that is an earlier part. A phosphor may feed and be fed by
/// any part, since a loop through it always settles.
pub(super) fn wire_at_random(random: &mut Random, parts: &mut [Part], allows_loops: bool) {
    for index in 0..parts.len() {
        let is_phosphor = |part: usize| parts[part].piece.kind == Kind::Phosphor;
        let sources: Vec<CircuitSource> = (0..parts.len())
            .filter(|&part| allows_loops || part < index || is_phosphor(part) || is_phosphor(index))
            .flat_map(|part| (0..parts[part].output_count()).map(move |output| CircuitSource { part, output }))
            .collect();
        for source in &mut parts[index].sources {
            if source.is_none() && !sources.is_empty() && random.random_ratio(9, 10) {
                *source = Some(pick(random, &sources));
            }
        }
    }
}

pub(super) fn lay_out(random: &mut Random, parts: &[Part]) -> Board {
    // Each part has a row for each of its cells, with a row above and one below for portals.
    let mut first_rows = Vec::new();
    let mut height = 0;
    for part in parts {
        first_rows.push(height + 1);
        height += part.piece.cells().len() as u16 + 2;
    }
    let portal = |x, y, angle| Piece::new(Kind::Portal, Cell::new(x, y)).facing(angle);
    let mut pieces = Vec::new();
    // A wire takes a column of its own beside its source, so its way down to the portal is clear.
    let mut free_columns = vec![2; parts.len()];
    for (part, &row) in parts.iter().zip(&first_rows) {
        pieces.push(Piece { at: Cell::new(1, row), angle: Dir::EAST, ..part.piece.clone() });
        let has_flanks = part.piece.chip.is_none() && part.sources.len() == 2;
        for (port, source) in (0..).zip(&part.sources) {
            let Some(source) = source else { continue };
            let exit = match (has_flanks, port) {
                (true, 0) => portal(1, row - 1, SOUTH),
                (true, _) => portal(1, row + 1, NORTH),
                (false, _) => portal(0, row + port, Dir::EAST),
            };
            let column = free_columns[source.part];
            free_columns[source.part] += 1;
            let source_row = first_rows[source.part];
            let row_below = source_row + parts[source.part].piece.cells().len() as u16;
            pieces
                .push(Piece::new(Kind::Splitter, Cell::new(column, source_row + source.output)).facing(EAST_TO_SOUTH));
            add_portal_pair(&mut pieces, [portal(column, row_below, NORTH), exit]);
        }
    }
    for ((part, &row), &column) in parts.iter().zip(&first_rows).zip(&free_columns) {
        for output in 0..part.output_count() {
            if part.piece.kind != Kind::Sun && random.random_ratio(2, 3) {
                let crystal = random_piece(random, Kind::Crystal, Cell::new(column, row + output), 1);
                let takes_any_color = random.random_ratio(3, 4);
                pieces.push(if takes_any_color {
                    crystal.colored(Piece::default_color(Kind::Crystal))
                } else {
                    crystal
                });
            }
        }
    }
    let width = free_columns.iter().max().map_or(1, |column| column + 1);
    Board::new(Size::new(width, height), pieces)
}
