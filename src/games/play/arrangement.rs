//! A play as it is saved, and the solutions that the player has kept.
//!
//! Tools are saved by name and cell, and are put back by the moves that a player would make. A save can therefore never
//! give a board that the level does not allow.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Attempt, Undoable};
use crate::games::store::Saved;
use crate::rules::board::{Board, CHIP_KEY_PREFIX, Cell, Move, Piece, Refusal, Tool};
use crate::rules::level::Level;
use crate::rules::optics::Dir;

/// The most steps of undo that are saved, and again of redo.
const MOST_STEPS_SAVED: usize = 50;
/// The most pieces that are saved in all the steps of undo together, and again in those of redo.
const MOST_PIECES_SAVED: usize = 1000;

/// The save of one play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrangement {
    /// How many hints the attempt has had.
    pub hints: usize,
    /// Whether the attempt has been won or lost since its last hint.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_over: bool,
    /// How many of the level's written hints have been shown.
    #[serde(default)]
    hints_read: usize,
    /// The indices in `undo` of the boards that earlier attempts built with hints.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hinted_undo: Vec<usize>,
    /// The indices in `redo` of the boards that earlier attempts built with hints.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hinted_redo: Vec<usize>,
    placed: Placing,
    /// The boards that undo leads to, the nearest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    undo: Vec<Placing>,
    /// The boards that redo leads to, the nearest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    redo: Vec<Placing>,
}

/// One state in the history of a play.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Position {
    pub board: Board,
    /// Whether the board belongs to an earlier attempt that had hints. A bare board never does.
    pub is_hinted: bool,
}

/// The positions that undo and redo lead to, each with the nearest first.
pub(super) struct Trail {
    pub undo: Vec<Position>,
    pub redo: Vec<Position>,
}

/// The solutions that the player has kept of one level, the oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptSolutions {
    pub solutions: Vec<Placing>,
}

/// The tools on a board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placing(Vec<Placed>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Placed {
    /// The tool's key in a level's `tools`.
    tool: String,
    /// Where it stands, as x, y and degrees. A portal pair has two such entries.
    stands: Vec<[u16; 3]>,
}

/// Why saved tools cannot be put on a board.
#[derive(Debug, thiserror::Error)]
pub enum Misfit {
    #[error("one of its tools is not understood")]
    Unknown,
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Saved for Arrangement {
    /// A board is ahead of one that it was played on from, unless that one was also played on from it.
    fn is_ahead_of(&self, other: &Self) -> bool {
        other.is_contained_in(self) && !self.is_contained_in(other)
    }

    /// A save is contained in `other` if that has this one's last work, on its board or by undo or redo. The last work
    /// of a board that has been cleared is what it held before.
    fn is_contained_in(&self, other: &Self) -> bool {
        let mut own_steps = std::iter::once(&self.placed).chain(&self.undo).chain(&self.redo);
        let Some(work) = own_steps.find(|step| !step.0.is_empty()) else { return true };
        other.undo.iter().chain(&other.redo).chain([&other.placed]).any(|step| step.has_the_tools_of(work))
    }
}

impl Saved for KeptSolutions {
    fn absorb(&mut self, other: &Self) {
        // The tools are compared as sets, so that even a stranger's file of a great many solutions is quickly read.
        let mut known: BTreeSet<BTreeSet<Placed>> = self.solutions.iter().map(Placing::tools).collect();
        self.solutions.extend(other.solutions.iter().filter(|placing| known.insert(placing.tools())).cloned());
    }

    fn is_contained_in(&self, other: &Self) -> bool {
        let known: BTreeSet<BTreeSet<Placed>> = other.solutions.iter().map(Placing::tools).collect();
        self.solutions.iter().all(|placing| known.contains(&placing.tools()))
    }
}

impl Arrangement {
    pub fn tool_count(&self) -> usize {
        self.placed.0.len()
    }

    /// A save with no history.
    pub fn of(pieces: &[Piece], hints: usize) -> Self {
        Self { hints, placed: Placing::of(pieces), ..Self::default() }
    }

    pub(super) fn of_a_play<'a>(
        board: &Board,
        attempt: Attempt,
        hints_read: usize,
        undo: impl Iterator<Item = &'a Position>,
        redo: impl Iterator<Item = &'a Position>,
    ) -> Self {
        let (undo, hinted_undo) = nearest_steps(undo);
        let (redo, hinted_redo) = nearest_steps(redo);
        let without_history = Self::of(&board.placed, attempt.hints());
        Self { is_over: attempt.is_over(), hints_read, hinted_undo, hinted_redo, undo, redo, ..without_history }
    }

    /// The attempt and its hints alone, which is all that is saved of a race.
    pub fn without_boards(&self) -> Self {
        Self { hints: self.hints, is_over: self.is_over, hints_read: self.hints_read, ..Self::default() }
    }

    pub fn attempt(&self) -> Attempt {
        Attempt::saved(self.hints, self.is_over)
    }

    pub(super) fn hints_read(&self) -> usize {
        self.hints_read
    }

    /// The level's bare `board` with the saved tools on it.
    pub fn onto(&self, board: &Board) -> Result<Board, Misfit> {
        self.placed.onto(board)
    }

    /// The saved history, as far each way as it fits the level's `bare` board.
    pub(super) fn trail_on(&self, bare: &Board) -> Trail {
        let positions = |steps: &[Placing], hinted: &[usize]| {
            let position = |(index, step): (usize, &Placing)| {
                Some(Position { board: step.onto(bare).ok()?, is_hinted: hinted.contains(&index) })
            };
            steps.iter().enumerate().take(MOST_STEPS_SAVED).map_while(position).collect()
        };
        Trail { undo: positions(&self.undo, &self.hinted_undo), redo: positions(&self.redo, &self.hinted_redo) }
    }
}

/// As many of `positions` as are saved, and the indices of the hinted ones among those.
fn nearest_steps<'a>(positions: impl Iterator<Item = &'a Position>) -> (Vec<Placing>, Vec<usize>) {
    let (mut steps, mut hinted) = (Vec::new(), Vec::new());
    let mut pieces = 0;
    for (index, position) in positions.take(MOST_STEPS_SAVED).enumerate() {
        pieces += position.board.placed.len();
        if pieces > MOST_PIECES_SAVED {
            break;
        }
        steps.push(Placing::of(&position.board.placed));
        if position.is_hinted {
            hinted.push(index);
        }
    }
    (steps, hinted)
}

impl Position {
    pub fn unaided(board: Board) -> Self {
        Self { board, is_hinted: false }
    }
}

/// A position is recorded whole, since its board shares all but the placed pieces with its neighbours already.
impl Undoable for Position {
    type Record = Self;

    fn record(self, _: &Self) -> Self {
        self
    }

    fn restore(record: Self, _: &Self) -> Self {
        record
    }
}

impl Trail {
    /// Leads from the bare board through the level's stored solution, a tool at a time unless it has a great many.
    pub fn toward_the_solution(level: &Level) -> Self {
        let tools: Vec<_> = tools_among(level.solution.as_deref().unwrap_or_default()).collect();
        let (mut placed, mut redo) = (Vec::new(), Vec::new());
        for step in tools.chunks(tools.len().div_ceil(MOST_STEPS_SAVED).max(1)) {
            placed.extend(step.iter().flatten().copied().cloned());
            redo.push(Position::unaided(level.board.with_placed(placed.clone())));
        }
        Self { undo: Vec::new(), redo }
    }
}

/// Groups pieces into tools. A tool is one piece, or the two ends of a portal pair.
fn tools_among(pieces: &[Piece]) -> impl Iterator<Item = Vec<&Piece>> {
    let is_a_first_end = move |&index: &usize| !pieces[..index].iter().any(|other| other.is_same_tool(&pieces[index]));
    let ends = move |index: usize| pieces[index..].iter().filter(|other| other.is_same_tool(&pieces[index])).collect();
    (0..pieces.len()).filter(is_a_first_end).map(ends)
}

impl Placing {
    pub fn of(pieces: &[Piece]) -> Self {
        let placed = |ends: Vec<&Piece>| Placed {
            tool: match &ends[0].chip {
                Some(chip) => format!("{CHIP_KEY_PREFIX}{}", chip.name),
                None => ends[0].tool().key(),
            },
            stands: ends.iter().map(|end| [end.at.x, end.at.y, end.angle.degrees() as u16]).collect(),
        };
        Self(tools_among(pieces).map(placed).collect())
    }

    /// Whether the two have the same tools in the same places, in whatever order those were placed.
    pub fn has_the_tools_of(&self, other: &Self) -> bool {
        self.tools() == other.tools()
    }

    fn tools(&self) -> BTreeSet<Placed> {
        self.0.iter().cloned().collect()
    }

    /// Makes the moves that a player would, so whatever they could not do is refused.
    pub fn onto(&self, board: &Board) -> Result<Board, Misfit> {
        self.0.iter().try_fold(board.clone(), |board, Placed { tool, stands }| {
            // A tool that the briefcase lacks is still looked up, so that the refusal can name it.
            let mut known = board.tools.iter().map(|(known, _)| known).chain(Tool::all());
            let tool = known.find(|&known| board.tools.key_of(known) == *tool).ok_or(Misfit::Unknown)?;
            let stand = |&[x, y, degrees]: &[u16; 3]| (Cell::new(x, y), Dir::new(i32::from(degrees / 15)));
            let (at, angle) = stands.first().map(stand).ok_or(Misfit::Unknown)?;
            let next = board.apply(Move::Place { tool, at, angle })?;
            Ok(match next.placed.get(board.placed.len() + 1).zip(stands.get(1).map(stand)) {
                Some((partner, (to, angle))) => next.apply(Move::Adjust { from: partner.at, to, angle })?,
                None => next,
            })
        })
    }
}
