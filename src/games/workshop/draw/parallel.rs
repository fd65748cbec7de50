//! Which beams one drag stands for, so that a whole number is joined at once.

use crate::games::workshop::nets::Inlet;
use crate::rules::board::{Cell, Piece};
use crate::rules::optics::Kind;

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Output,
    Inlet,
}

/// The beams to draw for a drag from the output at `from` to the inlet `to`.
///
/// Each end may be the first of a group: the lowest bit of a number, or the first of several selected parts of one kind.
/// Two groups are joined member by member, and one output is joined to every selected part. Otherwise there is one beam,
/// as there is between a number that is carried bit by bit and one that is carried in colours.
pub fn parallel_beams(pieces: &[Piece], selected: &[&Piece], from: Cell, to: Inlet) -> Vec<(Cell, Inlet)> {
    let inlet = |cell| Inlet { cell, ..to };
    if let (Some(sent), Some(taken)) = (bits_at(pieces, from, End::Output), bits_at(pieces, to.cell, End::Inlet))
        && sent != taken
        && selected_from(selected, to.cell).is_none()
        && selected_from(selected, from).is_none()
    {
        return vec![(from, to)];
    }
    let group = |cell, end| bits_from(pieces, cell, end).or_else(|| selected_from(selected, cell));
    match (group(from, End::Output), group(to.cell, End::Inlet), selected_from(selected, to.cell)) {
        (Some(outputs), Some(cells), _) => outputs.into_iter().zip(cells.into_iter().map(inlet)).collect(),
        (None, _, Some(cells)) => cells.into_iter().map(|cell| (from, inlet(cell))).collect(),
        _ => vec![(from, to)],
    }
}

/// How many bits the pin or the named piece in `cell` carries.
fn bits_at(pieces: &[Piece], cell: Cell, end: End) -> Option<u8> {
    let piece = pieces.iter().find(|piece| piece.covers(cell))?;
    let Some(chip) = &piece.chip else { return piece.name.as_ref().map(|_| piece.bits) };
    let pins = if end == End::Output { &chip.outputs } else { &chip.inputs };
    pins.iter().zip(piece.cells()).find(|&(_, at)| at == cell).map(|(pin, _)| pin.bits)
}

/// The cells of all the bits of a number in rising order, if it has several and `cell` has the lowest. The number is
/// that of some suns, of some targets, of some pins of one chip, or of a column of phosphors from its top.
fn bits_from(pieces: &[Piece], cell: Cell, end: End) -> Option<Vec<Cell>> {
    let piece = pieces.iter().find(|piece| piece.covers(cell))?;
    let mut bits: Vec<(u8, Cell)> = Vec::new();
    if let Some(chip) = &piece.chip {
        let pins = if end == End::Output { &chip.outputs } else { &chip.inputs };
        let (own, _) = pins.iter().zip(piece.cells()).find(|&(_, at)| at == cell)?;
        bits.extend(
            pins.iter().zip(piece.cells()).filter(|(pin, _)| pin.name == own.name).map(|(pin, at)| (pin.place, at)),
        );
    } else if piece.kind == Kind::Phosphor {
        let is_a_phosphor = |at: &Cell| pieces.iter().any(|other| other.at == *at && other.kind == Kind::Phosphor);
        if cell.y == 0 || !is_a_phosphor(&Cell::new(cell.x, cell.y - 1)) {
            bits.extend((0..u8::MAX).zip((cell.y..).map(|y| Cell::new(cell.x, y)).take_while(is_a_phosphor)));
        }
    } else if piece.name.is_some() {
        let is_alike = |other: &&Piece| other.name == piece.name && other.kind.is_target() == piece.kind.is_target();
        bits.extend(pieces.iter().filter(is_alike).map(|other| (other.place, other.at)));
    }
    // Several pieces may carry the same bit. The one that was dragged then stands for them.
    bits.sort_by_key(|&(place, at)| (place, at != cell));
    bits.dedup_by_key(|&mut (place, _)| place);
    if_led_by(cell, bits.into_iter().map(|(_, at)| at).collect())
}

/// The same cell of each selected part of one kind in reading order, if there are several and `cell` is in the first.
fn selected_from(selected: &[&Piece], cell: Cell) -> Option<Vec<Cell>> {
    let piece = selected.iter().find(|piece| piece.covers(cell))?;
    let pin = piece.cells().position(|own| own == cell)?;
    let alike = selected.iter().filter(|other| other.kind == piece.kind && other.chip == piece.chip);
    let mut cells: Vec<Cell> = alike.filter_map(|other| other.cells().nth(pin)).collect();
    cells.sort();
    if_led_by(cell, cells)
}

fn if_led_by(first: Cell, cells: Vec<Cell>) -> Option<Vec<Cell>> {
    if cells.len() > 1 && cells[0] == first { Some(cells) } else { None }
}
