//! What has been proven of a level, and how much of that outlasts an edit. Every verdict is read from the one search
//! that it rests on, so no two can disagree.

use std::collections::{BTreeMap, BTreeSet};

use crate::reasoning::rate::Rating;
use crate::reasoning::solve::{Answer, Bypass, Flaw, Frontier, Idea, Signature};
use crate::rules::board::{Board, Cell, Piece, tools_used};
use crate::rules::level::Level;
use crate::rules::optics::Kind;

/// A part is absent until it has been worked out.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct ProofReport {
    /// The flaws of the stored solution by itself, and its idea if it wins.
    pub stored: Option<(Vec<Flaw>, Option<Signature>)>,
    /// Of the search for the fewest tools. It holds no list of wins.
    pub frontier: Frontier,
    /// Unknown once that search has given up.
    pub answer: Option<Answer>,
    /// For each kind of tool on a level that can be won: a win without it, or none if it is needed.
    pub needs: BTreeMap<Kind, Result<Option<Bypass>, usize>>,
    pub ideas: Option<Ideas>,
    pub rating: Option<Rating>,
    /// The title of a campaign level that is the same puzzle.
    pub twin: Option<String>,
    /// The walls and pits that do nothing.
    pub idle: BTreeSet<Cell>,
    pub is_finished: bool,
}

/// Those that win with the fewest tools.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Ideas {
    pub first: Vec<Idea>,
    pub count: usize,
    /// Otherwise there may be more.
    pub are_all: bool,
}

impl ProofReport {
    pub fn stored_idea(&self) -> Option<Signature> {
        self.stored.as_ref()?.1
    }

    /// A win with fewer tools than the stored solution, if that wins.
    pub fn shortcut(&self, level: &Level) -> Option<&[Piece]> {
        let stored = tools_used(level.solution.as_ref().filter(|_| self.stored_idea().is_some())?);
        self.frontier.best.as_deref().filter(|best| tools_used(*best) < stored)
    }

    /// Those that are known so far.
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
    pub fn carried(mut self, old: &Board, new: &Board) -> Self {
        if !is_within(new, old) {
            return Self::default();
        }
        let is_same = is_within(old, new);
        self.needs.retain(|_, need| need.as_ref().is_ok_and(|bypass| is_same || bypass.is_none()));
        if !is_same {
            let frontier = Frontier::from_depth(self.frontier.at_least);
            return Self { frontier, needs: self.needs, ..Self::default() };
        }
        self.answer.take_if(|answer| matches!(answer, Answer::Unknown { .. }));
        Self { stored: None, idle: BTreeSet::new(), is_finished: false, ..self }
    }
}

/// Whether every placement that wins `narrow` also wins `wide`. A pit only takes a place away, but a wall can also
/// stop light that was in the way.
fn is_within(narrow: &Board, wide: &Board) -> bool {
    fn solid(board: &Board) -> impl Iterator<Item = impl PartialEq> {
        board.fixed.iter().filter(|it| it.kind != Kind::Pit).map(|it| (it.at, it.optic(), &it.link, &it.name))
    }
    let pits =
        |board: &Board| board.fixed.iter().filter(|it| it.kind == Kind::Pit).map(|it| it.at).collect::<BTreeSet<_>>();
    (narrow.size, &narrow.cases) == (wide.size, &wide.cases)
        && narrow.snap.steps() % wide.snap.steps() == 0
        && narrow.tools.iter().all(|(tool, count)| count <= wide.tools.count(tool))
        && solid(narrow).eq(solid(wide))
        && pits(wide).is_subset(&pits(narrow))
}
