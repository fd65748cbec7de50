//! The Workshop's part in an edit. There the designer joins parts by drawing beams, and the *fittings*, which are the
//! mirrors, splitters and shades that carry those beams, follow whatever is done to the parts.

use std::collections::BTreeSet;

use super::parts::{EditRefusal, EditorPiece, LevelParts, touches};
use crate::games::workshop::{
    Displacement, DrawError, Inlet, Rerouting, draw_beams, erase_beam, is_fitting, lay_again, nets_of, route,
};
use crate::rules::board::{Cell, Piece, Refusal};

impl LevelParts {
    pub fn draw_beams(&mut self, beams: &[(Cell, Inlet)]) -> Result<(), EditRefusal> {
        self.reroute(draw_beams(self.size(), &self.plain_pieces(), beams)?);
        Ok(())
    }

    pub fn erase_beam(&mut self, inlet: Inlet) -> Result<(), EditRefusal> {
        self.reroute(erase_beam(self.size(), &self.plain_pieces(), inlet)?);
        Ok(())
    }

    fn reroute(&mut self, Rerouting { removed, added }: Rerouting) {
        let removed = BTreeSet::from_iter(removed);
        self.pieces.retain(|entry| !removed.contains(&entry.piece.at));
        self.pieces.extend(added.into_iter().map(|piece| EditorPiece { piece, is_players: false }));
    }

    /// The cells of the fittings that the pieces in `moved` may land on, since their beams can be laid another way.
    pub fn displaceable_fittings(&self, moved: &BTreeSet<Cell>) -> BTreeSet<Cell> {
        let moves_a_part = self.pieces.iter().any(|entry| touches(&entry.piece, moved) && !is_fitting(&entry.piece));
        if !self.is_in_the_workshop() || !moves_a_part {
            return BTreeSet::new();
        }
        let nets = nets_of(self.size(), &self.plain_pieces()).unwrap_or_default();
        let fittings = nets.into_iter().filter(|net| net.can_be_laid_again).flat_map(|net| net.fittings);
        fittings.filter(|cell| !moved.contains(cell)).collect()
    }

    /// Joins the parts as they were joined `before` some were `moved`, each from an old piece to a new one.
    /// `displaced` is one of the fittings that they have landed on, if there are any.
    pub fn lay_beams_again(
        &mut self,
        before: &[Piece],
        moved: &[(Piece, Piece)],
        displaced: Option<&Piece>,
    ) -> Result<(), EditRefusal> {
        match (lay_again(self.size(), before, &self.plain_pieces(), moved), displaced) {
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
        nets_of(self.size(), before).is_ok_and(|nets| {
            route(self.size(), &self.plain_pieces(), &displacement.circuit_of(&nets)) == Ok(Rerouting::default())
        })
    }

    /// Removes the pieces that touch `cells`. In the Workshop a part takes the beams to and from it along.
    pub fn erase(&mut self, cells: &BTreeSet<Cell>) {
        let erased = self.pieces.iter().map(|entry| &entry.piece).filter(|piece| touches(piece, cells));
        let parts: BTreeSet<Cell> = erased.filter(|piece| !is_fitting(piece)).flat_map(Piece::cells).collect();
        let mut nets = Vec::new();
        if self.is_in_the_workshop() && !parts.is_empty() {
            nets = nets_of(self.size(), &self.plain_pieces()).unwrap_or_default();
        }
        self.pieces.retain(|entry| !touches(&entry.piece, cells));

        nets.retain(|net| net.can_be_laid_again);
        let orphaned = nets.iter().filter(|net| parts.contains(&net.source)).flat_map(|net| &net.fittings);
        self.reroute(Rerouting { removed: orphaned.copied().collect(), added: Vec::new() });

        // An output that fed an erased part is laid anew to the inlets that it has left, so that no dead branch stays.
        let mut cut_short = nets
            .iter()
            .filter(|net| !parts.contains(&net.source))
            .filter(|net| net.inlets.iter().any(|inlet| parts.contains(&inlet.cell)))
            .peekable();
        if cut_short.peek().is_none() {
            return;
        }
        let taken_up =
            Rerouting { removed: cut_short.flat_map(|net| &net.fittings).copied().collect(), added: Vec::new() };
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
