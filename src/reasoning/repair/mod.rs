//! Makes an unfair level fair, with as few changes as it can find, and without touching the stored solution.
//!
//! The method is an implicit hitting set. The solver finds *exploits*: wins that the level should not have. Each
//! exploit gives the set of changes that would spoil it, such as a wall on its light or a pit under one of its tools. A
//! repair must hold one change from every such set. A choice that does so goes back to the solver, which either proves
//! the level fair or finds more exploits. Then smaller choices are tried in the same way.

mod change;
mod exploits;
mod hitting_set;
mod idle;
#[cfg(test)]
mod tests;
mod wishes;

use std::collections::{BTreeMap, BTreeSet};

use crate::reasoning::solve::{Effort, Flaw, NOT_SEARCHED, flaws_of_the_solution, is_searched};
use crate::rules::board::{Cell, Piece, tools_used};
use crate::rules::level::Level;
use crate::rules::optics::Kind;
use crate::rules::text::listed;
use crate::rules::trace::CpuTracer;
pub use change::{Change, changed};
pub use exploits::Aim;
use exploits::{Exploit, exploits, parts_that_win};
use hitting_set::HittingSet;
pub use idle::idle_terrain;
pub use wishes::{KeepFree, Wishes, propose};

/// How many smaller sets of changes are put to the solver.
const MOST_TRIALS: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub enum NoRepair {
    #[error("{0}, which no wall or pit can mend")]
    Flaw(Flaw),
    #[error(
        "{} idle: the other tools can win in the solution's own cells, and no wall or pit can stop that",
        are(idle)
    )]
    Idle { idle: Vec<Piece>, win: Vec<Piece> },
    #[error("another win needs only what the stored solution needs, so no wall or pit can part them")]
    Inseparable { win: Vec<Piece> },
    #[error(
        "no repair was found: each wall that could spoil one unwanted win harms the solution or lets another one in"
    )]
    NoWallLeft,
    #[error("so many placements win that they could not all be compared with the stored solution")]
    TooManyWins,
    #[error("time ran out before any repair was proven")]
    Unfinished,
    #[error("{NOT_SEARCHED}, so no repair could be proven")]
    NotSearched,
    #[error("each one that was found needs a cell that is to be kept free")]
    KeptFree,
    #[error("no other proposal was found")]
    NoOther,
}

fn are(pieces: &[Piece]) -> String {
    let verb = if pieces.len() == 1 { "is" } else { "are" };
    format!("{} {verb}", listed(pieces.iter().map(|piece| format!("the {piece}")), "and"))
}

impl NoRepair {
    /// A search that was stopped proves nothing, so then the only true reason is that time ran out.
    fn unless_spent(self, effort: &Effort) -> Self {
        if effort.budget.is_spent() { Self::Unfinished } else { self }
    }

    /// The win that cannot be spoiled.
    pub fn evidence(&self) -> Option<&[Piece]> {
        match self {
            Self::Idle { win, .. } | Self::Inseparable { win } => Some(win),
            _ => None,
        }
    }
}

pub struct Repair<'a> {
    level: &'a Level,
    aim: Aim,
    /// The changes that the designer does not want.
    banned: BTreeSet<Change>,
    /// For each exploit so far, the changes that would spoil it.
    hitting_set: HittingSet<Change>,
    /// For each cell that has been considered, whether a wall may be added there.
    walls: BTreeMap<Cell, bool>,
    tracer: CpuTracer,
    /// The fewest changes that are proven to make the level meet its aim.
    best: Vec<Change>,
}

impl<'a> Repair<'a> {
    /// Adds changes until they are enough.
    pub fn find(level: &'a Level, aim: Aim, effort: &Effort) -> Result<Self, NoRepair> {
        Self::find_without(level, aim, BTreeSet::new(), effort)
    }

    fn find_without(level: &'a Level, aim: Aim, banned: BTreeSet<Change>, effort: &Effort) -> Result<Self, NoRepair> {
        if level.task.is_some() || !is_searched(&level.board) {
            return Err(NoRepair::NotSearched);
        }
        let (hitting_set, walls, tracer, best) = Default::default();
        let mut repair = Self { level, aim, banned, hitting_set, walls, tracer, best };
        match flaws_of_the_solution(level, effort).into_iter().next() {
            Some(Flaw::Unproven { .. }) => return Err(NoRepair::Unfinished),
            Some(flaw) => return Err(NoRepair::Flaw(flaw)),
            None => {}
        }
        let mut changes = Vec::new();
        while !repair.are_enough(&changes, effort)? {
            // A set is empty once all its walls have been banned, and then no choice can hit it.
            changes =
                repair.hitting_set.completed(&changes).ok_or_else(|| NoRepair::NoWallLeft.unless_spent(effort))?;
        }
        Ok(Self { best: changes, ..repair })
    }

    /// Looks for fewer changes, and keeps the fewest whenever `effort` ends.
    pub fn reduce(&mut self, effort: &Effort) {
        let mut trial = self.best.clone();
        for _ in 0..MOST_TRIALS {
            let Some(smaller) = self.hitting_set.smaller_than(self.best.len(), &trial) else { return };
            match self.are_enough(&smaller, effort) {
                Ok(true) => self.best.clone_from(&smaller),
                Ok(false) => {}
                Err(_) => return,
            }
            trial = smaller;
        }
    }

    /// The changes of the best repair, without any that another one makes needless. It is empty for a fair level.
    pub fn changes(&self) -> Vec<Change> {
        let is_outdone = |change: Change| self.best.iter().any(|other| *other < change && other.covers(change));
        self.best.iter().copied().filter(|&it| !is_outdone(it)).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Whether the level meets its aim with these changes. If not, it has added a set that they miss, or banned one of
    /// their walls, so they will not be proposed again.
    fn are_enough(&mut self, changes: &[Change], effort: &Effort) -> Result<bool, NoRepair> {
        let level = changed(self.level, changes);
        let harms = |level: &Level| !flaws_of_the_solution(level, effort).is_empty();
        if effort.budget.is_spent() {
            return Err(NoRepair::Unfinished);
        } else if harms(&level) {
            self.ban_a_wall(changes, harms);
            return Ok(false);
        }
        let mut found = parts_that_win(&level, &mut self.tracer);
        if found.is_empty() {
            found = exploits(&level, self.aim, effort).ok_or_else(|| NoRepair::TooManyWins.unless_spent(effort))?;
        }
        for exploit in &found {
            let spoilers = self.spoilers(exploit, changes, effort);
            if effort.budget.is_spent() {
                return Err(NoRepair::Unfinished);
            } else if !spoilers.is_empty() {
                self.hitting_set.need_one_of(spoilers);
            } else if exploit.wins_on(&self.level.board, &mut self.tracer) {
                return Err(self.why_not(exploit));
            } else {
                // It wins only thanks to a new wall, which stops light that would be in its way.
                self.ban_a_wall(changes, |level| exploit.wins_on(&level.board, &mut CpuTracer::default()));
            }
        }
        Ok(found.is_empty())
    }

    /// Bans the newest wall among `changes` without which `is_bad` no longer holds, or else simply the newest.
    fn ban_a_wall(&mut self, changes: &[Change], is_bad: impl Fn(&Level) -> bool) {
        let walls = || changes.iter().rev().filter_map(|change| change.wall());
        let without = |at| changed(self.level, changes.iter().filter(|change| change.wall() != Some(at)));
        if let Some(at) = walls().find(|&at| !is_bad(&without(at))).or(walls().next()) {
            self.walls.insert(at, false);
            self.hitting_set.ban(Change::Add(Kind::Wall, at));
        }
    }

    /// Each further change that would spoil `exploit` and spare the stored solution.
    fn spoilers(&mut self, exploit: &Exploit, changes: &[Change], effort: &Effort) -> Vec<Change> {
        let (level, stored) = (self.level, self.level.solution.as_deref().unwrap_or_default());
        let is_free = |at: &Cell| level.board.piece_at(*at).is_none() && stored.iter().all(|tool| tool.at != *at);
        // A pit under one of its tools spoils it, and so does taking away a spare tool that it uses.
        let stands: BTreeSet<Cell> = exploit.placement.iter().map(|tool| tool.at).filter(is_free).collect();
        let mut spoilers: Vec<Change> = stands.iter().map(|&at| Change::Add(Kind::Pit, at)).collect();
        for (tool, _) in level.board.tools.iter() {
            let [needed, used] =
                [stored, &exploit.placement].map(|all| tools_used(all.iter().filter(|it| it.tool() == tool)));
            spoilers.extend((needed..used).map(|left| Change::Leave(tool, left)));
        }
        spoilers.retain(|change| !self.banned.contains(change));
        // A wall may spoil it if it stands on its light or in the place of one of its tools.
        let lit = exploit.on(&changed(level, changes).board).map(|board| self.tracer.cells_in_the_light(&board));
        let mut walls: Vec<Change> = Vec::new();
        for &at in lit.unwrap_or_default().union(&stands).filter(|at| !effort.budget.is_spent() && is_free(at)) {
            let wall = Change::Add(Kind::Wall, at);
            let is_allowed = || flaws_of_the_solution(&changed(level, [&wall]), effort).is_empty();
            if !self.banned.contains(&wall) && *self.walls.entry(at).or_insert_with(is_allowed) {
                walls.push(wall);
            }
        }
        let mut spoil = |walls: &[Change]| {
            !effort.budget.is_spent()
                && !exploit.wins_on(&changed(level, changes.iter().chain(walls)).board, &mut self.tracer)
        };
        spoilers.extend(walls.iter().filter(|&&wall| spoil(&[wall])));
        if spoilers.is_empty() {
            // No one wall spoils it, so its light has several ways. The first wall that spoils it together with all the
            // earlier ones is a start, and later rounds add the others.
            spoilers.extend((0..walls.len()).find(|&last| spoil(&walls[..=last])).map(|last| walls[last]));
        }
        spoilers
    }

    /// Explains an exploit that nothing can spoil, by naming the stored solution's tools that it does without.
    fn why_not(&self, exploit: &Exploit) -> NoRepair {
        let (mut idle, win) = (self.level.solution.clone().unwrap_or_default(), exploit.placement.clone());
        // A tool that has moved is not idle either.
        let mut moved = win.clone();
        moved.sort_by_key(|used| idle.iter().all(|tool| (tool.at, tool.tool()) != (used.at, used.tool())));
        for used in moved {
            let alike = (0..idle.len()).filter(|&index| idle[index].tool() == used.tool());
            if let Some(index) = alike.min_by_key(|&index| idle[index].at != used.at) {
                idle.remove(index);
            }
        }
        match exploit.flaw() {
            Some(flaw) => NoRepair::Flaw(flaw),
            None if idle.is_empty() => NoRepair::Inseparable { win },
            None => NoRepair::Idle { idle, win },
        }
    }
}
