//! Tells a machine that is half built from one that is wrong.

use std::collections::BTreeSet;

use crate::games::workshop::nets_around;
use crate::reasoning::judge::{Failure, Fault, Wanted};
use crate::rules::board::{Board, Label, Piece};

/// The outputs that lack a beam to some bit that is wanted lit, in the table or where the machine fails.
pub fn unjoined_outputs(board: &Board, wanted: &Wanted, failure: &Failure) -> Vec<Label> {
    if !matches!(failure.fault, Fault::Wrong { .. }) {
        return Vec::new();
    }
    let pieces: Vec<Piece> = board.pieces().cloned().collect();
    let Ok(nets) = nets_around(board.size, &pieces, &BTreeSet::new()) else { return Vec::new() };
    let reached: BTreeSet<_> = nets.iter().flat_map(|net| &net.inlets).map(|inlet| inlet.cell).collect();
    let lacks_a_beam = |name: &Label| {
        let targets = pieces.iter().filter(|piece| piece.kind.is_target() && piece.name.as_ref() == Some(name));
        let joined_bits = targets.filter(|it| reached.contains(&it.at)).fold(0, |bits, it| bits | it.carried_bits());
        let mut numbers = wanted.rows.iter().chain(failure.steps.last()).filter_map(|step| step.outputs.get(name));
        numbers.any(|number| number & !joined_bits != 0)
    };
    wanted.machine.outputs.iter().map(|output| output.name.clone()).filter(lacks_a_beam).collect()
}
