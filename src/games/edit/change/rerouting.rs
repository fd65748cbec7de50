//! The Workshop's part in an edit. There the designer joins parts by drawing beams, and the *fittings*, which are the
//! mirrors, splitters and shades that carry those beams, follow whatever is done to the parts.

use std::collections::BTreeSet;

use super::parts::{EditRefusal, EditorPiece, LevelParts, touches};
use crate::games::workshop::{
    Displacement, DrawError, Drawing, Inlet, Joining, Net, Rerouting, is_fitting, nets_around, route,
};
use crate::rules::board::{Cell, Piece, Refusal};

impl LevelParts {
    pub fn draw_beams(&mut self, beams: &[(Cell, Inlet)], joining: Joining) -> Result<(), EditRefusal> {
        self.reroute(self.drawing_of(&self.plain_pieces()).draw(beams, joining)?);
        Ok(())
    }

    pub fn erase_beam(&mut self, inlet: Inlet) -> Result<(), EditRefusal> {
        self.reroute(self.drawing_of(&self.plain_pieces()).erase(inlet)?);
        Ok(())
    }

    fn drawing_of<'a>(&'a self, pieces: &'a [Piece]) -> Drawing<'a> {
        Drawing { size: self.size(), pieces, locked: &self.locked }
    }

    /// The nets of this board with `pieces` on it. One with too much light to be read has none.
    fn nets_with(&self, pieces: &[Piece]) -> Vec<Net> {
        nets_around(self.size(), pieces, &self.locked).unwrap_or_default()
    }

    fn reroute(&mut self, Rerouting { removed, added }: Rerouting) {
        let removed = BTreeSet::from_iter(removed);
        self.pieces.retain(|entry| !removed.contains(&entry.piece.at));
        let is_players = self.level.task.is_some();
        self.pieces.extend(added.into_iter().map(|piece| EditorPiece { piece, is_players }));
    }

    /// The cells of the fittings that the pieces in `moved` may land on, since their beams can be laid another way.
    pub fn displaceable_fittings(&self, moved: &BTreeSet<Cell>) -> BTreeSet<Cell> {
        let moves_a_part = self.pieces.iter().any(|entry| touches(&entry.piece, moved) && !is_fitting(&entry.piece));
        if !self.is_in_the_workshop() || !moves_a_part {
            return BTreeSet::new();
        }
        let nets = self.nets_with(&self.plain_pieces());
        let fittings = nets.into_iter().filter(|net| net.can_be_laid_again).flat_map(|net| net.fittings);
        fittings.filter(|cell| !moved.contains(cell)).collect()
    }

    /// Takes up the fittings on which a long chip is about to land. Returns the drawn beams, as they were.
    pub fn make_room_for(&mut self, chip: &Piece) -> Vec<Net> {
        let mut drawn = self.nets_with(&self.plain_pieces());
        drawn.retain(|net| net.can_be_laid_again && !net.fittings.is_empty() && !net.inlets.is_empty());
        for cell in chip.cells() {
            for net in &mut drawn {
                if net.fittings.remove(&cell) {
                    self.pieces.retain(|entry| entry.piece.at != cell);
                }
            }
        }
        drawn
    }

    /// Lays again those of the `drawn` beams that no longer reach just what they did.
    pub fn lay_round_what_is_new(&mut self, drawn: &[Net]) -> Result<(), EditRefusal> {
        self.reroute(route(self.size(), &self.plain_pieces(), &Displacement::default().circuit_of(drawn))?);
        Ok(())
    }

    /// Joins the parts as they were joined `before` some were `moved`, each from an old piece to a new one.
    /// `displaced` is one of the fittings that they have landed on, if there are any.
    pub fn lay_beams_again(
        &mut self,
        before: &[Piece],
        moved: &[(Piece, Piece)],
        displaced: Option<&Piece>,
    ) -> Result<(), EditRefusal> {
        match (self.drawing_of(before).lay_again(&self.plain_pieces(), moved), displaced) {
            // No beam is laid again for a part that was joined to nothing, so that part must not cut one.
            (Ok(rerouting), Some(fitting))
                if rerouting == Rerouting::default() && !self.keeps_its_joins(before, moved) =>
            {
                return Err(EditRefusal::At(Refusal::Occupied(fitting.kind), Some(fitting.at)));
            }
            (Ok(rerouting), _) => self.reroute(rerouting),
            // Someone who turns a part to a slant wants to aim its light by hand.
            (Err(error @ (DrawError::Slanted(_) | DrawError::TooMuchLight(_))), None) => {
                self.notes.push(format!("The beams were left as they are. {error}"));
            }
            (Err(error), _) => return Err(error.into()),
        }
        Ok(())
    }

    /// Whether the board, as it is now, joins its parts just as they were joined `before` some were `moved`.
    fn keeps_its_joins(&self, before: &[Piece], moved: &[(Piece, Piece)]) -> bool {
        let mut displacement = Displacement::default();
        for (old, new) in moved {
            displacement.note_move(old, new);
        }
        nets_around(self.size(), before, &self.locked).is_ok_and(|nets| {
            route(self.size(), &self.plain_pieces(), &displacement.circuit_of(&nets)) == Ok(Rerouting::default())
        })
    }

    /// Removes the pieces that touch `cells`. In the Workshop a part takes the beams to and from it along.
    pub fn erase(&mut self, cells: &BTreeSet<Cell>) {
        let erased = self.pieces.iter().map(|entry| &entry.piece).filter(|piece| touches(piece, cells));
        let parts: BTreeSet<Cell> = erased.filter(|piece| !is_fitting(piece)).flat_map(Piece::cells).collect();
        let mut nets = Vec::new();
        if self.is_in_the_workshop() && !parts.is_empty() {
            nets = self.nets_with(&self.plain_pieces());
        }
        self.pieces.retain(|entry| !touches(&entry.piece, cells));

        // The fittings that only the erased parts' light used go in any case.
        nets.retain(|net| net.can_be_laid_again);
        let (orphaned, kept): (Vec<&Net>, Vec<&Net>) = nets.iter().partition(|net| parts.contains(&net.source));
        let fittings_of = |nets: &[&Net]| nets.iter().flat_map(|net| &net.fittings).copied().collect::<BTreeSet<_>>();
        let of_the_erased = fittings_of(&orphaned);
        self.reroute(Rerouting { removed: Vec::from_iter(&of_the_erased - &fittings_of(&kept)), added: Vec::new() });

        // An output that fed an erased part, or merged with its light, is laid anew, so that no dead branch stays.
        let is_cut_short = |net: &&Net| {
            net.inlets.iter().any(|inlet| parts.contains(&inlet.cell)) || !net.fittings.is_disjoint(&of_the_erased)
        };
        let cut_short: Vec<&Net> = kept.into_iter().filter(is_cut_short).collect();
        if cut_short.is_empty() {
            return;
        }
        let taken_up = Rerouting { removed: Vec::from_iter(fittings_of(&cut_short)), added: Vec::new() };
        let mut displacement = Displacement::default();
        for &cell in parts.iter().chain(&taken_up.removed) {
            displacement.outputs.insert(cell, None);
            displacement.inlets.insert(cell, None);
        }
        // Erasing is never refused. If there is no room to lay what is left, the old fittings stay.
        if let Ok(rerouting) =
            route(self.size(), &taken_up.applied_to(&self.plain_pieces()), &displacement.circuit_of(&nets))
        {
            self.reroute(taken_up);
            self.reroute(rerouting);
        }
    }
}
