//! Makes a chip of a whole board, or of some of its pieces.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::fault::{ChipFault, new_chip};
use crate::games::workshop::draw::{Circuit, Displacement, DrawError, route};
use crate::games::workshop::names::{first_free, unused_name};
use crate::games::workshop::nets::{Inlet, Net, is_fitting, nets_of};
use crate::rules::board::{Board, Cell, Chip, Piece, Size};
use crate::rules::optics::{Color, Kind, MAX_SIDE, Port};

/// The free cells on each side of a selection, before any are added for the beams of new pins.
const MARGIN: usize = 3;

/// A chip of all that is on `board`, placed tools too. Its pins are in the order in which they stand, from the top.
pub fn chip_of_board(name: &str, board: &Board) -> Result<Arc<Chip>, ChipFault> {
    let mut pieces: Vec<Piece> = board.pieces().cloned().collect();
    // A plain puzzle names nothing. Where no sun has a name they all become one input, and where no target has one each
    // becomes an output.
    let has_names =
        |is_wanted: fn(Kind) -> bool| pieces.iter().any(|piece| is_wanted(piece.kind) && piece.name.is_some());
    let (has_inputs, has_outputs) = (has_names(|kind| kind == Kind::Sun), has_names(Kind::is_target));
    for index in 0..pieces.len() {
        match pieces[index].kind {
            Kind::Sun if !has_inputs => pieces[index].name = Some("in".into()),
            kind if kind.is_target() && !has_outputs => pieces[index].name = Some(unused_name(&pieces, kind)),
            _ => {}
        }
    }
    new_chip(name.into(), board.size, with_pins_in_order(pieces))
}

fn with_pins_in_order(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.sort_by_key(|piece| (piece.name.is_none(), piece.at));
    pieces
}

/// A chip of the `selected` pieces. Each beam that enters the selection becomes an input, and each that leaves it an
/// output, beside the named suns and targets that it holds.
pub fn chip_of_selection(
    name: &str,
    size: Size,
    pieces: &[Piece],
    selected: &[&Piece],
) -> Result<Arc<Chip>, ChipFault> {
    let nets = nets_of(size, pieces).map_err(DrawError::from)?;
    let inside: BTreeSet<Cell> = selected.iter().flat_map(|piece| piece.cells()).collect();
    // Plain mirrors could not stand in for the part of such a beam that is left out.
    for net in nets.iter().filter(|net| !net.can_be_laid_again) {
        let cells = net.legs.iter().map(|leg| leg.from).chain(net.inlets.iter().map(|inlet| inlet.cell));
        let (within, without): (Vec<Cell>, Vec<Cell>) = cells.partition(|cell| inside.contains(cell));
        if !within.is_empty() && !without.is_empty() {
            return Err(ChipFault::CutsABeam(net.source));
        }
    }
    let feeds_inside = |net: &Net| net.inlets.iter().any(|inlet| inside.contains(&inlet.cell));
    let feeds_outside = |net: &Net| net.inlets.iter().any(|inlet| !inside.contains(&inlet.cell));
    let mut entering: Vec<&Net> =
        nets.iter().filter(|net| !inside.contains(&net.source) && feeds_inside(net)).collect();
    let mut leaving: Vec<&Net> = nets.iter().filter(|net| inside.contains(&net.source) && feeds_outside(net)).collect();
    entering.sort_by_key(|net| net.source);
    leaving.sort_by_key(|net| net.source);

    // The selection is moved onto a board of its own, with a column on the left for each input and on the right for
    // each output, in which that beam can turn.
    let (corner, size) = room_for(&inside, entering.len(), leaving.len())?;
    let mut displacement = Displacement::default();
    for cell in pieces.iter().flat_map(Piece::cells) {
        displacement.outputs.insert(cell, None);
        displacement.inlets.insert(cell, None);
    }
    let mut inner = Vec::new();
    for &piece in selected.iter().filter(|piece| belongs_in_the_chip(piece, selected, &nets, &inside)) {
        let at = Cell::new(piece.at.x.wrapping_sub(corner.x), piece.at.y.wrapping_sub(corner.y));
        let moved = Piece { at, ..piece.clone() };
        displacement.note_move(piece, &moved);
        inner.push(moved);
    }
    let mut circuit: Circuit = displacement.circuit_of(&nets);

    let piece_at = |cell: Cell| pieces.iter().find(|piece| piece.covers(cell));
    for (row, net) in (1..).zip(entering) {
        let (cell, source) = (Cell::new(0, row), piece_at(net.source));
        let bits = bits_from(source, net.source);
        // An input of one bit shines in its own colour, which must be the one that the beam had.
        let color =
            source.map_or(
                Color::WHITE,
                |source| if bits == 1 && source.kind.has_color() { source.color } else { Color::WHITE },
            );
        add_pin(&mut inner, Piece { bits, color, ..Piece::new(Kind::Sun, cell) }, source);
        circuit.insert(cell, displacement.wanted_of(net));
    }
    for (row, net) in (1..).zip(leaving) {
        let cell = Cell::new(size.width - 1, row);
        let outside = net.inlets.iter().filter(|inlet| !inside.contains(&inlet.cell));
        let target = outside.filter_map(|inlet| piece_at(inlet.cell)).find(|piece| piece.name.is_some());
        let bits = target.map_or(bits_from(piece_at(net.source), net.source), |target| target.bits);
        add_pin(&mut inner, Piece { bits, ..Piece::new(Kind::Crystal, cell) }, target);
        if let Some(wanted) = displacement.output(net.source).and_then(|source| circuit.get_mut(&source)) {
            wanted.inlets.insert(Inlet { cell, port: Port::Left });
        }
    }
    let inner = route(size, &inner, &circuit)?.applied_to(&inner);
    new_chip(name.into(), size, with_pins_in_order(inner))
}

/// How many bits the light from `cell` of `source` carries: three if its colour can change, and else one.
fn bits_from(source: Option<&Piece>, cell: Cell) -> u8 {
    match source {
        Some(piece @ Piece { chip: Some(chip), .. }) => {
            chip.outputs.iter().zip(piece.cells()).find(|&(_, at)| at == cell).map_or(1, |(pin, _)| pin.bits)
        }
        Some(Piece { kind: Kind::Phosphor | Kind::Combiner | Kind::Filter | Kind::Prism, .. }) => 3,
        Some(piece) => piece.bits,
        None => 1,
    }
}

/// Adds `pin` under the name and place of the piece outside that it stands for, or else under a fresh name.
fn add_pin(inner: &mut Vec<Piece>, pin: Piece, outside: Option<&Piece>) {
    let (wanted, place) = match outside {
        Some(Piece { name: Some(name), place, .. }) => (name.clone(), *place),
        _ => (unused_name(inner, pin.kind), 0),
    };
    let name = first_free(&wanted, |name| inner.iter().any(|it| it.name.as_ref() == Some(name) && it.place == place));
    inner.push(Piece { name: Some(name), place, ..pin });
}

/// A portal whose partner is not selected stays out, and so does a fitting of a beam that only passes by.
fn belongs_in_the_chip(piece: &Piece, selected: &[&Piece], nets: &[Net], inside: &BTreeSet<Cell>) -> bool {
    if piece.link.is_some() {
        return selected.iter().filter(|other| other.link == piece.link).count() == 2;
    }
    let only_passes_by = |net: &Net| {
        net.can_be_laid_again
            && net.fittings.contains(&piece.at)
            && !inside.contains(&net.source)
            && !net.inlets.iter().any(|inlet| inside.contains(&inlet.cell))
    };
    !is_fitting(piece) || !nets.iter().any(only_passes_by)
}

/// The cell of the old board that becomes the chip's top left, which wraps round if it is off that board, and the size.
fn room_for(cells: &BTreeSet<Cell>, inputs: usize, outputs: usize) -> Result<(Cell, Size), ChipFault> {
    let span = |coordinate: fn(&Cell) -> u16| {
        let first = cells.iter().map(coordinate).min().unwrap_or(0);
        (first, usize::from(cells.iter().map(coordinate).max().unwrap_or(0) - first) + 1)
    };
    let ((left, width), (top, height)) = (span(|cell| cell.x), span(|cell| cell.y));
    let rows_above = MARGIN + inputs.max(outputs);
    let width = MARGIN + inputs + width + outputs + MARGIN;
    let height = rows_above + height + MARGIN;
    if width.max(height) > MAX_SIDE.into() {
        return Err(ChipFault::TooLarge);
    }
    let corner = Cell::new(left.wrapping_sub((MARGIN + inputs) as u16), top.wrapping_sub(rows_above as u16));
    Ok((corner, Size::new(width as u16, height as u16)))
}
