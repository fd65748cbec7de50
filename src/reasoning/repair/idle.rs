//! Finds the walls and pits that do nothing.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::exploits::least_wins;
use crate::reasoning::solve::{Effort, Idea, Signature, bypass, ideas, is_searched};
use crate::rules::board::{Cell, tools_used};
use crate::rules::level::Level;
use crate::rules::optics::Kind;
use crate::rules::trace::CpuTracer;

/// What a designer would notice of a proof.
struct ProofSummary {
    ideas: Vec<Idea>,
    /// For each taught kind, whether every win needs it.
    is_needed: Vec<bool>,
}

impl ProofSummary {
    fn of(level: &Level, effort: &Effort) -> Option<Self> {
        let (wins, _) = least_wins(&level.board, None, effort).filter(|&(_, are_all)| are_all)?;
        let is_needed = |kind| bypass(&level.board, kind, effort).ok().map(|bypass| bypass.is_none());
        let is_needed = level.taught().into_iter().map(is_needed).collect::<Option<_>>()?;
        Some(Self { ideas: ideas(&level.board, &wins), is_needed })
    }

    fn signatures(&self) -> BTreeSet<Signature> {
        self.ideas.iter().map(|idea| idea.signature).collect()
    }
}

/// The walls and pits that could all be removed together: they stop no light on the bare or the solved board, and the
/// proof is the same without them. One that keeps the proof within `boards_a_proof` counts as useful. So does any that
/// `effort` does not get to.
pub fn idle_terrain(level: &Level, boards_a_proof: u64, effort: &Effort) -> BTreeSet<Cell> {
    if level.board.size.area() > CpuTracer::MOST_CELLS_PASSED_QUICKLY || !is_searched(&level.board) {
        return BTreeSet::new();
    }
    let mut tracer = CpuTracer::default();
    let seen = [Some(level.board.clone()), level.solved_board()].into_iter().flatten();
    let lit: BTreeSet<Cell> = seen.flat_map(|board| tracer.cells_in_the_light(&board)).collect();
    let terrain = level.board.fixed.iter().filter(|piece| piece.kind.is_terrain());
    let mut suspects: Vec<Cell> =
        terrain.filter(|piece| piece.kind == Kind::Pit || !lit.contains(&piece.at)).map(|piece| piece.at).collect();
    suspects.sort_unstable();

    let summary_of = |level: &Level| ProofSummary::of(level, &effort.within_boards(boards_a_proof));
    let (mut idle, mut groups) = (BTreeSet::new(), vec![&suspects[..]]);
    if suspects.is_empty() {
        return idle;
    }
    let Some(own) = summary_of(level) else { return idle };
    // The rivals are the new ideas that earlier trials let in. Tracing them spares most of the searches.
    let (signatures, mut rivals) = (own.signatures(), Vec::<Idea>::new());
    // This is group testing: a group that can go as a whole does, and any other is halved.
    while let Some(group) = groups.pop()
        && !effort.budget.is_spent()
    {
        let (more, mut lighter): (BTreeSet<Cell>, _) = (idle.iter().chain(group).copied().collect(), level.clone());
        Arc::make_mut(&mut lighter.board.fixed).retain(|piece| !more.contains(&piece.at));
        let mut boards = rivals.iter().filter_map(|idea| lighter.board.with_placed_if_allowed(&idea.example));
        let is_spoiled = boards.any(|board| tracer.wins(&board));
        let found = if is_spoiled { None } else { summary_of(&lighter) };
        if found.as_ref().is_some_and(|found| found.signatures() == signatures && found.is_needed == own.is_needed) {
            idle = more;
        } else if group.len() > 1 {
            groups.extend(<[_; 2]>::from(group.split_at(group.len() / 2)));
        }
        let (new, fewest) =
            (found.into_iter().flat_map(|found| found.ideas), own.ideas.first().map(|it| tools_used(&it.example)));
        let is_a_rival = |idea: &Idea| fewest.is_none_or(|fewest| tools_used(&idea.example) <= fewest);
        rivals.extend(new.filter(|idea| !signatures.contains(&idea.signature) && is_a_rival(idea)));
    }
    idle
}
