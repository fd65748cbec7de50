//! What has been proven of a level, and how much of that outlasts an edit. Every verdict is read from the one search
//! that it rests on, so no two can disagree.

use std::collections::{BTreeMap, BTreeSet};

use crate::reasoning::rate::Rating;
use crate::reasoning::solve::{Answer, Bypass, Flaw, Frontier, Idea, Signature, is_searched};
use crate::rules::board::{Board, Cell, Piece, tools_used};
use crate::rules::level::Level;
use crate::rules::optics::Kind;

/// What is known of a level so far. A field is empty until the proof has worked it out.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct ProofReport {
    /// The flaws of the stored solution by itself, and its idea if it wins.
    pub stored: Option<(Vec<Flaw>, Option<Signature>)>,
    /// How far the search for the fewest tools has come. Its list of wins is left empty, since that can be very long.
    pub frontier: Frontier,
    /// The result of the search for the fewest tools. It is `Answer::Unknown` if the time ran out.
    pub answer: Option<Answer>,
    /// For each kind of tool on a level that can be won: a win without it, or `None` if it is needed. If the time
    /// ran out, the error is the number of tools that the search was trying.
    pub needs: BTreeMap<Kind, Result<Option<Bypass>, usize>>,
    pub ideas: Option<Ideas>,
    pub rating: Option<Rating>,
    /// The title of a campaign level that is the same puzzle.
    pub twin: Option<String>,
    /// The walls and pits that do nothing.
    pub idle: BTreeSet<Cell>,
    /// For a level that the solver does not search: whether it is won with its stored solution, if any, in place.
    pub wins_as_built: Option<bool>,
    pub is_finished: bool,
}

/// The ideas that win with the fewest tools.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Ideas {
    /// The first few ideas, which the designer can page through.
    pub first: Vec<Idea>,
    pub count: usize,
    /// Whether the search met every win. If not, there may be more than `count` ideas.
    pub are_all: bool,
}

impl ProofReport {
    pub fn stored_idea(&self) -> Option<Signature> {
        self.stored.as_ref()?.1
    }

    /// A win with fewer tools than the stored solution, if that wins.
    pub fn shortcut(&self, level: &Level) -> Option<&[Piece]> {
        self.stored_idea()?;
        let stored = tools_used(level.solution.as_ref()?);
        self.frontier.best.as_deref().filter(|best| tools_used(*best) < stored)
    }

    /// The flaws that are known so far.
    pub fn flaws(&self, level: &Level) -> Vec<Flaw> {
        let mut flaws = self.stored.as_ref().map_or_else(Vec::new, |(flaws, _)| flaws.clone());
        let stored = tools_used(level.solution.iter().flatten());
        flaws.extend(match (self.frontier.best.as_deref(), self.shortcut(level), &self.answer) {
            (Some([]), ..) => Some(Flaw::WonBeforeAnyMove),
            (_, Some(shortcut), _) => Some(Flaw::Shortcut { placement: shortcut.to_vec(), stored }),
            (.., &Some(Answer::Unknown { at_least })) => Some(Flaw::Unproven { kind: None, trying: at_least }),
            _ => None,
        });
        flaws.extend(level.taught().into_iter().filter_map(|kind| match self.needs.get(&kind)? {
            Ok(bypass) => Some(Flaw::NotNeeded { kind, bypass: bypass.clone()? }),
            &Err(trying) => Some(Flaw::Unproven { kind: Some(kind), trying }),
        }));
        flaws
    }

    pub fn is_fair(&self, level: &Level) -> bool {
        let has_every_need = level.taught().iter().all(|kind| self.needs.contains_key(kind));
        self.stored.is_some() && self.answer.is_some() && has_every_need && self.flaws(level).is_empty()
    }

    /// What still holds once the board is `new` instead of `old`, whatever else has changed.
    pub fn carried_over(mut self, old: &Board, new: &Board) -> Self {
        if !is_searched(old) || !is_searched(new) || !is_within(new, old) {
            return Self::default();
        }
        // The new board has no win that the old one lacked. So the lower bound on the tools stands, and so does "this
        // kind is needed". A win that was found, though, is known to stand only if the two boards have the same wins.
        let is_same = is_within(old, new);
        self.needs.retain(|_, need| need.as_ref().is_ok_and(|bypass| is_same || bypass.is_none()));
        if !is_same {
            let frontier = Frontier::from_depth(self.frontier.at_least);
            return Self { frontier, needs: self.needs, ..Self::default() };
        }
        if matches!(self.answer, Some(Answer::Unknown { .. })) {
            self.answer = None;
        }
        Self { stored: None, idle: BTreeSet::new(), is_finished: false, ..self }
    }
}

/// Whether every placement that wins `narrow` also wins `wide`. A pit only takes a place away, but a wall can also
/// stop light that was in the way.
fn is_within(narrow: &Board, wide: &Board) -> bool {
    fn solid(board: &Board) -> impl Iterator<Item = impl PartialEq> {
        board
            .fixed
            .iter()
            .filter(|piece| piece.kind != Kind::Pit)
            .map(|piece| (piece.at, piece.optic(), &piece.link, &piece.name, piece.bits))
    }
    let pits = |board: &Board| {
        board.fixed.iter().filter(|piece| piece.kind == Kind::Pit).map(|piece| piece.at).collect::<BTreeSet<_>>()
    };
    (narrow.size, &narrow.cases) == (wide.size, &wide.cases)
        && narrow.snap.steps() % wide.snap.steps() == 0
        && narrow.tools.iter().all(|(tool, count)| count <= wide.tools.count(tool))
        && solid(narrow).eq(solid(wide))
        && pits(wide).is_subset(&pits(narrow))
}
