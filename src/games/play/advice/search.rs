//! Chooses the advice for a board.
//!
//! It first looks for a *plan*: a winning arrangement that keeps as much of the player's work as it can. The advice is
//! then one step toward that plan.
//!
//! | The plan | The step |
//! |---|---|
//! | keeps every placed tool | set one more tool |
//! | keeps all but one | turn that one, move it if it is a portal pair, or take it back |
//! | is the stored solution, since the solver found neither of those in time | the same, for one tool that is not in it |
//!
//! Advice that is obeyed leads to a win. After a step of the first two kinds the board can be won by adding tools, and
//! each further step leaves one fewer to add. A step of the third kind leaves one fewer tool outside the stored solution,
//! and once none is outside it the advice follows that solution without searching.

use std::collections::HashSet;
use std::time::Duration;

use super::step::{Advice, Ends, Goal, has_tool};
use crate::reasoning::solve::{Answer, Effort, Query, solve};
use crate::rules::board::{Board, Cell, Piece};
use crate::rules::level::Level;
use crate::rules::optics::Kind;
use crate::rules::trace::{CpuTracer, Layout};

/// After this long a hint steers toward the stored solution.
pub const PATIENCE: Duration = Duration::from_millis(500);

/// Testing whether a tool is idle costs a trace of the board, so only this many of the newest tools are tested.
const MOST_TOOLS_TESTED: usize = 32;

/// Returns `None` if the board is won, or if it is bare and no way to win is known.
pub fn advise(level: &Level, board: &Board, effort: &Effort) -> Option<Advice> {
    if wins(board) {
        return None;
    }
    // A level's file may hold a solution that does not win, and advice must not lead there.
    let stored = level.solved_board().filter(wins).map(|solved| solved.placed).unwrap_or_default();
    if let Some(plan) = complete(board, &stored, effort) {
        return add_a_tool(board, &plan);
    }

    // Some placed tool is in the way of every win. Tools of the stored solution are the last to be suspected, and tools
    // in the dark the first. Among equals the newest comes first.
    // One trace cannot tell which tools of a machine stay dark, since its light changes from step to step.
    let lit = if board.is_machine() { None } else { Some(cells_in_the_light(board)) };
    let is_dark = |tool: &Ends| lit.as_ref().is_some_and(|lit| !tool.iter().any(|end| lit.contains(&end.at)));
    let mut suspects = tools_of(&board.placed);
    suspects.reverse();
    suspects.sort_by_key(|tool| (has_tool(&stored, tool), !is_dark(tool)));

    let found =
        suspects.iter().find_map(|suspect| Some((suspect, complete(&without(board, suspect), &stored, effort)?)));
    let (culprit, plan) = match found {
        Some(found) => found,
        None => (suspects.first()?, stored),
    };
    // A plan that puts the culprit back as it was shows that the first search only ran out of time.
    if has_tool(&plan, culprit) {
        return add_a_tool(board, &plan);
    }
    let goal = correction(culprit, board, &plan)
        .unwrap_or_else(|| Goal::Remove { piece: culprit[0].clone(), is_dark: is_dark(culprit) });
    // A tool in the dark is not called idle if the plan has a use for it, as it stands or after a correction.
    let is_idle = |tool: &&Ends| {
        *tool != culprit && is_dark(tool) && !has_tool(&plan, tool) && correction(tool, board, &plan).is_none()
    };
    Some(Advice { goal, idle: suspects.iter().filter(is_idle).cloned().collect() })
}

/// A winning arrangement that keeps every tool on `board` as it stands, if one is found within the effort.
fn complete(board: &Board, stored: &[Piece], effort: &Effort) -> Option<Vec<Piece>> {
    if !stored.is_empty() && tools_of(&board.placed).iter().all(|tool| has_tool(stored, tool)) {
        return Some(stored.to_vec());
    }
    match solve(board, Query::default(), effort) {
        Answer::Solved { solution, .. } => Some([board.placed.as_slice(), &solution].concat()),
        Answer::Unsolvable | Answer::Unknown { .. } => None,
    }
}

/// The advice to set the next tool of a plan that keeps all of the player's.
fn add_a_tool(board: &Board, plan: &[Piece]) -> Option<Advice> {
    let (placed, missing): (Vec<Ends>, Vec<Ends>) =
        tools_of(plan).into_iter().partition(|tool| has_tool(&board.placed, tool));
    let ghosts = missing.into_iter().next()?;

    // A tool is idle if the plan wins without it. Each is tested with the earlier idle ones gone, so that the plan still
    // wins when all of them have been taken back.
    let mut planned = board.with_placed(plan.to_vec());
    let mut idle = Vec::new();
    for tool in placed.into_iter().rev().take(MOST_TOOLS_TESTED) {
        let lighter = without(&planned, &tool);
        if wins(&lighter) {
            planned = lighter;
            idle.push(tool);
        }
    }
    Some(Advice { goal: Goal::Set { ghosts, from: None }, idle })
}

/// How a tool that is not in the plan can become one that is, without going back to the briefcase.
///
/// A single piece can be turned where it stands. A portal pair can also be moved: it is always in a wrong place just
/// after it has been dropped, so telling the player to take it back would send them round in a circle.
fn correction(wrong: &Ends, board: &Board, plan: &[Piece]) -> Option<Goal> {
    let shared_cells = |tool: &Ends| tool.iter().filter(|end| wrong.iter().any(|other| other.at == end.at)).count();
    let can_become = |tool: &Ends| {
        let is_in_reach = tool[0].kind == Kind::Portal || shared_cells(tool) > 0;
        let is_clear = |cell| board.placed_at(cell).is_none_or(|placed| wrong.contains(placed));
        tool[0].tool() == wrong[0].tool() && is_in_reach && tool.iter().flat_map(Piece::cells).all(is_clear)
    };
    let ghosts = tools_of(plan).into_iter().filter(can_become).max_by_key(shared_cells)?;
    let from = if wrong[0].kind == Kind::Portal { Some(wrong[0].at) } else { None };
    Some(Goal::Set { ghosts, from })
}

fn wins(board: &Board) -> bool {
    CpuTracer::default().wins(board)
}

fn without(board: &Board, tool: &[Piece]) -> Board {
    board.with_placed(board.placed.iter().filter(|piece| !tool.contains(piece)).cloned().collect())
}

/// Groups pieces into tools, in the order in which they were placed.
fn tools_of(pieces: &[Piece]) -> Vec<Ends> {
    let mut tools: Vec<Ends> = Vec::new();
    for piece in pieces {
        match tools.iter_mut().find(|tool| tool[0].is_same_tool(piece)) {
            Some(pair) => pair.push(piece.clone()),
            None => tools.push(vec![piece.clone()]),
        }
    }
    tools
}

/// The cells where some ray of some case starts or ends.
fn cells_in_the_light(board: &Board) -> HashSet<Cell> {
    let layout = Layout::new(board);
    let mut tracer = CpuTracer::default();
    let rays = (0..layout.case_count).flat_map(|case| tracer.light(&layout, case).rays);
    rays.flat_map(|ray| [Some(ray.from), ray.to]).flatten().collect()
}
