//! Changes a chip in every use, at any depth, and says what that breaks.
//!
//! A chip never changes, so each chip that holds the old one is made anew, from the innermost outwards. Where the pins
//! have changed, each beam follows its pin by name.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::fault::{ChipFault, remade};
use super::table::adopt_chips;
use crate::games::workshop::draw::{Displacement, DrawError, route};
use crate::games::workshop::nets::{Net, is_fitting, nets_of};
use crate::rules::board::{Cell, Chip, Label, Piece, Pin, Size, Tool, chips_used_by};
use crate::rules::level::Level;
use crate::rules::text::quoted;

/// `level` with `new` wherever it had the chip `old_name`, and a sentence for each beam that this has cut.
pub fn replace_chip(level: &Level, old_name: &str, new: Arc<Chip>) -> Result<(Level, Vec<String>), ChipFault> {
    let mut table = level.all_chips();
    let pieces = adopt_chips(&mut table, new.pieces.clone())?;
    if chips_used_by(&pieces).contains_key(old_name) {
        return Err(ChipFault::HoldsItself(old_name.into()));
    }
    if *new.name != *old_name && table.contains_key(&new.name) {
        return Err(ChipFault::NameTaken(new.name.clone()));
    }
    let new = remade(&new, new.name.clone(), pieces)?;
    let mut replacer = Replacer { remade: HashMap::from([(old_name.into(), new.clone())]), breaks: Vec::new() };

    let mut level = level.clone();
    level.chips = [(new.name.clone(), new)].into();
    for chip in table.values() {
        let chip = replacer.remake(chip)?;
        level.chips.insert(chip.name.clone(), chip);
    }
    for chip in level.board.tools.clone().chips() {
        let count = level.board.tools.count(Tool::chip(chip));
        level.board.tools.set(Tool::chip(chip), 0);
        level.board.tools.set_chip(&replacer.remake(chip)?, count);
    }
    let (size, place) = (level.board.size, "on the board");
    if let Some(solution) = &mut level.solution {
        // New fittings would be neither the level's nor in the player's briefcase, so no beam is laid again here.
        let pieces: Vec<Piece> = level.board.fixed.iter().chain(&*solution).cloned().collect();
        let mut pieces = replacer.swap_chips(size, &pieces, place, BeamHandling::Stay)?;
        *solution = pieces.split_off(level.board.fixed.len());
        level.board.fixed = Arc::new(pieces);
    } else {
        level.board.fixed = Arc::new(replacer.swap_chips(size, &level.board.fixed, place, BeamHandling::Follow)?);
    }
    if !level.fits_in_a_file() {
        return Err(ChipFault::TooLarge);
    }
    Ok((level, replacer.breaks))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum BeamHandling {
    Follow,
    Stay,
}

struct Replacer {
    /// What each chip that has been looked at has become, by its old name.
    remade: HashMap<Label, Arc<Chip>>,
    breaks: Vec<String>,
}

impl Replacer {
    fn remake(&mut self, chip: &Arc<Chip>) -> Result<Arc<Chip>, ChipFault> {
        if let Some(remade) = self.remade.get(&chip.name) {
            return Ok(remade.clone());
        }
        let pieces =
            self.swap_chips(chip.size, &chip.pieces, &format!("in {}", quoted(&chip.name)), BeamHandling::Follow)?;
        let remade = if pieces == chip.pieces { chip.clone() } else { remade(chip, chip.name.clone(), pieces)? };
        self.remade.insert(chip.name.clone(), remade.clone());
        Ok(remade)
    }

    /// The pieces of one board, with its chips remade. `place` is how a sentence says where that board is.
    fn swap_chips(
        &mut self,
        size: Size,
        before: &[Piece],
        place: &str,
        beams: BeamHandling,
    ) -> Result<Vec<Piece>, ChipFault> {
        let mut after = before.to_vec();
        let mut displacement = Displacement::default();
        let mut changed = Vec::new();
        for piece in &mut after {
            let Some(old) = piece.chip.clone() else { continue };
            let old_cells: Vec<Cell> = piece.cells().collect();
            let new = self.remake(&old)?;
            piece.chip = Some(new.clone());
            if !are_alike(&old.inputs, &new.inputs) || !are_alike(&old.outputs, &new.outputs) {
                for (index, &cell) in old_cells.iter().enumerate() {
                    let new_cell = |old, new| piece.cells().nth(successor(index, old, new)?);
                    displacement.inlets.insert(cell, new_cell(&old.inputs, &new.inputs));
                    displacement.outputs.insert(cell, new_cell(&old.outputs, &new.outputs));
                }
                changed.push(piece.clone());
            }
        }
        if changed.is_empty() {
            return Ok(after);
        }

        // A chip that has grown may push fittings aside, since their beams are laid again, but nothing else.
        if beams == BeamHandling::Follow {
            let covered: BTreeSet<Cell> = changed.iter().flat_map(Piece::cells).collect();
            after.retain(|piece| !is_fitting(piece) || !covered.contains(&piece.at));
        }
        check_room(size, &after, &changed, place)?;
        let nets = nets_of(size, before).map_err(DrawError::from)?;
        if beams == BeamHandling::Follow
            && let Ok(rerouting) = route(size, &after, &displacement.circuit_of(&nets))
        {
            after = rerouting.applied_to(&after);
        }
        self.note_breaks(&nets, &nets_of(size, &after).map_err(DrawError::from)?, &displacement, place);
        Ok(after)
    }

    /// Notes each join of `before` that `after` lacks, and each that it has gained.
    fn note_breaks(&mut self, before: &[Net], after: &[Net], displacement: &Displacement, place: &str) {
        let mut joins: BTreeSet<_> =
            after.iter().flat_map(|net| net.inlets.iter().map(|&inlet| (net.source, inlet))).collect();
        for net in before {
            for &inlet in &net.inlets {
                let join = displacement.output(net.source).zip(displacement.inlet(inlet));
                if !join.is_some_and(|join| joins.remove(&join)) {
                    self.breaks.push(format!("The beam from {} to {} {place} is cut.", net.source, inlet.cell));
                }
            }
        }
        for (source, inlet) in joins {
            self.breaks.push(format!("The beam from {source} now reaches {} {place}.", inlet.cell));
        }
    }
}

fn is_same_pin(one: &Pin, other: &Pin) -> bool {
    one.name == other.name && one.place == other.place
}

fn are_alike(old: &[Pin], new: &[Pin]) -> bool {
    old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_same_pin(old, new))
}

/// The index among the `new` pins of the `old` one at `index`. A pin that is gone, and has a pin that is new in its
/// position, has only been renamed.
fn successor(index: usize, old: &[Pin], new: &[Pin]) -> Option<usize> {
    let find = |pin: &Pin, among: &[Pin]| among.iter().position(|other| is_same_pin(pin, other));
    if let Some(position) = find(old.get(index)?, new) {
        return Some(position);
    }
    if find(new.get(index)?, old).is_none() { Some(index) } else { None }
}

/// Refuses any of the `changed` chips that runs off the board or over another of the `pieces`.
fn check_room(size: Size, pieces: &[Piece], changed: &[Piece], place: &str) -> Result<(), ChipFault> {
    let mut pieces_in: HashMap<Cell, usize> = HashMap::new();
    for cell in pieces.iter().flat_map(Piece::cells) {
        *pieces_in.entry(cell).or_default() += 1;
    }
    for piece in changed {
        if let Some(chip) = &piece.chip
            && piece.cells().any(|cell| !size.contains(cell) || pieces_in[&cell] > 1)
        {
            return Err(ChipFault::NoRoom { name: chip.name.clone(), at: piece.at, place: place.to_owned() });
        }
    }
    Ok(())
}
