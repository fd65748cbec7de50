//! One piece of advice, and what it asks of the player on any given board.
//!
//! Advice names a goal for one tool, and not a move, because a portal pair takes several moves to set: its second end
//! lands beside the first, and must then be dragged. The next move and the words for it are worked out afresh from each
//! board, so they follow the player through those moves.

use std::collections::BTreeMap;

use crate::rules::board::{Board, Cell, Move, Piece, Tool};
use crate::rules::optics::Dir;
use crate::rules::text::{counted, listed};

/// The pieces of one tool: a single piece, or the two ends of a portal pair.
pub(super) type Ends = Vec<Piece>;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Advice {
    pub(super) goal: Goal,
    /// The player's other tools that do nothing for the win to which this advice leads.
    pub(super) idle: Vec<Ends>,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) enum Goal {
    /// A tool is to stand as the `ghosts` do. It comes from the briefcase, unless `from` is a cell of the portal pair
    /// that is to be moved there.
    Set { ghosts: Ends, from: Option<Cell> },
    /// This piece's tool is to go back. It `is_dark` if no light reaches it.
    Remove { piece: Piece, is_dark: bool },
}

impl Advice {
    /// The see-through pieces that show where a tool is to stand. There are none if a tool is to go back.
    pub fn ghosts(&self) -> &[Piece] {
        match &self.goal {
            Goal::Set { ghosts, .. } => ghosts,
            Goal::Remove { .. } => &[],
        }
    }

    /// The angle of the ghost of `tool` at a cell, which the tool takes when it is dropped there.
    pub fn angle_at(&self, tool: Tool, at: Cell) -> Option<Dir> {
        self.ghosts().iter().find(|ghost| ghost.at == at && ghost.tool() == tool).map(|ghost| ghost.angle)
    }

    /// The idle tools that still stand on `board` as they did when the advice was given.
    pub fn idle_on(&self, board: &Board) -> impl Iterator<Item = &[Piece]> {
        self.idle.iter().map(Vec::as_slice).filter(|ends| has_tool(&board.placed, ends))
    }

    /// Whether its goal has been reached on `board`.
    #[cfg(test)]
    pub fn is_obeyed(&self, board: &Board) -> bool {
        match &self.goal {
            Goal::Set { ghosts, .. } => has_tool(&board.placed, ghosts),
            Goal::Remove { piece, .. } => board.placed_at(piece.at).is_none_or(|placed| placed.tool() != piece.tool()),
        }
    }

    /// Whether there is still something to do about it on `board`.
    pub fn applies_to(&self, board: &Board) -> bool {
        self.next_move(board).is_some()
    }

    /// The move that brings `board` nearer to the goal. There is none once the goal is reached, or once the player has
    /// done something else that stands in its way.
    pub fn next_move(&self, board: &Board) -> Option<Move> {
        match &self.goal {
            Goal::Set { ghosts, from } => next_move_toward(ghosts, *from, board),
            Goal::Remove { piece, .. } => {
                let is_unchanged = board.placed_at(piece.at).is_some_and(|placed| acts_alike(placed, piece));
                if is_unchanged { Some(Move::Take { at: piece.at }) } else { None }
            }
        }
    }

    /// What the player is told on `board`: the next move, and then the idle tools. It is empty if there is no such move.
    pub fn words(&self, board: &Board) -> String {
        let Some(next) = self.next_move(board) else { return String::new() };
        let name = |tool| board.tools.name_of(tool);
        let mut words = match (&self.goal, next) {
            (Goal::Remove { piece, is_dark: false }, _) => format!("This {} has to go.", name(piece.tool())),
            (Goal::Remove { piece, is_dark: true }, _) => {
                format!("This {} has to go. It is idle: no light reaches it.", name(piece.tool()))
            }
            (_, Move::Place { tool, .. }) => format!("Put the {} here, like this.", name(tool)),
            (Goal::Set { ghosts, .. }, Move::Adjust { from, to, .. }) if from != to => {
                format!("Drag this {} along the dots to its frame.", ghosts[0].kind)
            }
            (Goal::Set { ghosts, .. }, _) => format!("Turn this {} to face along the arrow.", ghosts[0].kind),
        };
        let idle: Vec<String> = self.idle_on(board).map(|ends| name(ends[0].tool())).collect();
        match idle.len() {
            0 => {}
            1 => words += &format!(" The {} in the dashed frame is idle, and can go back.", idle[0]),
            _ => words += &format!(" The {} in dashed frames are idle, and can go back.", tally(idle)),
        }
        words
    }
}

/// Lists the names of tools with their counts, as in "2 mirrors and red filter".
fn tally(names: Vec<String>) -> String {
    let mut counts = BTreeMap::new();
    for name in names {
        *counts.entry(name).or_insert(0_usize) += 1;
    }
    listed(counts.into_iter().map(|(name, count)| if count == 1 { name } else { counted(count, &name) }), "and")
}

fn next_move_toward(ghosts: &[Piece], from: Option<Cell>, board: &Board) -> Option<Move> {
    let tool = ghosts[0].tool();
    let frames = ghosts.iter().flat_map(Piece::cells);
    let in_the_frames: Vec<&Piece> = frames.filter_map(|cell| board.placed_at(cell)).collect();
    // The tool to work on is the one that has reached a frame, or else the one that the advice was given for.
    let Some(chosen) = in_the_frames.first().copied().or_else(|| board.placed_at(from?)) else {
        if board.remaining(tool) == 0 {
            return None;
        }
        return Some(Move::Place { tool, at: ghosts[0].at, angle: ghosts[0].angle });
    };
    if chosen.tool() != tool || !in_the_frames.iter().all(|piece| piece.is_same_tool(chosen)) {
        return None;
    }
    if let Some(ghost) = ghosts.iter().find(|ghost| !in_the_frames.iter().any(|end| end.at == ghost.at)) {
        let is_loose = |end: &&Piece| end.is_same_tool(chosen) && !ghosts.iter().any(|ghost| ghost.at == end.at);
        let loose_end = board.placed.iter().find(is_loose)?;
        return Some(Move::Adjust { from: loose_end.at, to: ghost.at, angle: ghost.angle });
    }
    let ghost = ghosts.iter().find(|ghost| !in_the_frames.iter().any(|end| acts_alike(end, ghost)))?;
    Some(Move::Adjust { from: ghost.at, to: ghost.at, angle: ghost.angle })
}

/// Whether one tool among `pieces` stands as `ends` do. Portals must also be paired as they are.
pub(super) fn has_tool(pieces: &[Piece], ends: &[Piece]) -> bool {
    let twin_of = |end: &Piece| pieces.iter().find(|piece| acts_alike(piece, end));
    let Some(first) = twin_of(&ends[0]) else { return false };
    ends.iter().all(|end| twin_of(end).is_some_and(|twin| twin.is_same_tool(first)))
}

/// Whether two pieces do the same to light. A mirror, for one, is the same after half a turn.
fn acts_alike(one: &Piece, other: &Piece) -> bool {
    let is_aimed_alike = one.angle.relative_to(other.angle).index().is_multiple_of(one.kind.distinct_angles());
    one.at == other.at && one.tool() == other.tool() && is_aimed_alike
}
