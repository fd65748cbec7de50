//! A level's board in progress, and the solutions that the player has kept, as they are saved.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::games::store::Saved;
use crate::rules::board::{Board, Cell, Move, Piece, Refusal, Tool};
use crate::rules::optics::Dir;

/// In all the steps of undo, and again in those of redo.
const MOST_TOOLS_SAVED: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrangement {
    /// How many hints this attempt has had.
    pub hints: usize,
    #[serde(default)]
    hints_read: usize,
    placed: Placing,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    undo: Vec<Placing>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    redo: Vec<Placing>,
}

/// How the player came to their board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trail {
    /// What is placed after each step back and after each step on, the nearest first.
    pub undo: Vec<Vec<Piece>>,
    pub redo: Vec<Vec<Piece>>,
    /// How many of the level's written hints have been shown.
    pub hints_read: usize,
}

/// In the order of their keeping.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptSolutions {
    pub solutions: Vec<Placing>,
}

/// The tools on a board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placing(Vec<Placed>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Placed {
    /// Its key in a level's `tools`.
    tool: String,
    /// x, y and degrees: once, or twice for a portal pair.
    stands: Vec<[u16; 3]>,
}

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

    /// It is if `other` has this board's last work, in play or by undo or redo. The last work of a board that has been
    /// cleared is what it held before.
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

    pub fn of(pieces: &[Piece], hints: usize) -> Self {
        Self { hints, placed: Placing::of(pieces), ..Self::default() }
    }

    pub fn with(self, trail: &Trail) -> Self {
        let nearest = |steps: &[Vec<Piece>]| {
            let mut tools = 0;
            let fits = |step: &&Vec<Piece>| {
                tools += step.len();
                tools <= MOST_TOOLS_SAVED
            };
            steps.iter().take(Trail::MOST_STEPS).take_while(fits).map(|step| Placing::of(step)).collect()
        };
        Self { hints_read: trail.hints_read, undo: nearest(&trail.undo), redo: nearest(&trail.redo), ..self }
    }

    pub fn onto(&self, board: &Board) -> Result<Board, Misfit> {
        self.placed.onto(board)
    }

    /// As far as it fits `board`.
    pub fn trail_on(&self, board: &Board) -> Trail {
        let steps = |steps: &[Placing]| {
            steps.iter().take(Trail::MOST_STEPS).map_while(|step| Some(step.onto(board).ok()?.placed)).collect()
        };
        Trail { undo: steps(&self.undo), redo: steps(&self.redo), hints_read: self.hints_read }
    }
}

impl Trail {
    /// Each way, that are saved.
    pub const MOST_STEPS: usize = 50;

    /// From a bare board on through `solution`, a tool at a time unless it has a great many.
    pub fn toward(solution: &[Piece]) -> Self {
        let (tools, mut placed) = (tools_among(solution).collect::<Vec<_>>(), Vec::new());
        let step = |tools: &[Vec<&Piece>]| {
            placed.extend(tools.iter().flatten().copied().cloned());
            placed.clone()
        };
        let redo = tools.chunks(tools.len().div_ceil(Self::MOST_STEPS).max(1)).map(step).collect();
        Self { redo, ..Self::default() }
    }
}

/// Each is one piece, or the two ends of a portal pair.
fn tools_among(pieces: &[Piece]) -> impl Iterator<Item = Vec<&Piece>> {
    pieces.iter().enumerate().filter_map(|(index, piece)| {
        let is_first = !pieces[..index].iter().any(|other| other.is_same_tool(piece));
        is_first.then(|| pieces[index..].iter().filter(|other| other.is_same_tool(piece)).collect())
    })
}

impl Placing {
    pub fn of(pieces: &[Piece]) -> Self {
        let placed = |ends: Vec<&Piece>| Placed {
            tool: ends[0].tool().key(),
            stands: ends.iter().map(|end| [end.at.x, end.at.y, end.angle.degrees() as u16]).collect(),
        };
        Self(tools_among(pieces).map(placed).collect())
    }

    /// In whatever order they were placed.
    pub fn has_the_tools_of(&self, other: &Self) -> bool {
        self.tools() == other.tools()
    }

    fn tools(&self) -> BTreeSet<Placed> {
        self.0.iter().cloned().collect()
    }

    /// Makes the moves that a player would, so whatever they could not do is refused.
    pub fn onto(&self, board: &Board) -> Result<Board, Misfit> {
        self.0.iter().try_fold(board.clone(), |board, Placed { tool, stands }| {
            let tool = Tool::all().find(|known| known.key() == *tool).ok_or(Misfit::Unknown)?;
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
