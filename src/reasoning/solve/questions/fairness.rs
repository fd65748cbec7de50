//! Whether a level is fair, and if not, the evidence.
//!
//! A level is *fair* when its stored solution wins and the bare board does not, no fewer tools win, and each kind of
//! piece that it teaches is needed and does its job in the stored solution. Each way of failing that is a [`Flaw`].

use std::fmt;
use std::sync::Arc;

use crate::reasoning::solve::problem::tool_type::onward;
use crate::reasoning::solve::request::budget::BudgetMeter;
use crate::reasoning::solve::{Answer, Effort, NOT_SEARCHED, Query, is_searched, solve};
use crate::rules::board::{Board, Cell, Piece, Tool, tools_used};
use crate::rules::level::Level;
use crate::rules::optics::{Dir, Kind};
use crate::rules::text::counted;
use crate::rules::trace::{Complaint, CpuTracer, Layout, Status, judge_steps};

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Flaw {
    NoSolution,
    SolutionLoses {
        why: String,
    },
    WonBeforeAnyMove,
    /// `placement` wins with fewer tools than the number that is `stored`.
    Shortcut {
        placement: Vec<Piece>,
        stored: usize,
    },
    /// The level can be won without a kind that it teaches.
    NotNeeded {
        kind: Kind,
        bypass: Bypass,
    },
    /// No piece of a taught kind does its job in the stored solution.
    Idle {
        kind: Kind,
        how: Idleness,
    },
    /// The search for a smaller solution, or for one without `kind`, ran out while trying this many tools.
    Unproven {
        kind: Option<Kind>,
        trying: usize,
    },
    /// That same search was never made, because the solver does not search such a board.
    NotSearched {
        kind: Option<Kind>,
    },
}

/// A win without some kind of piece.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Bypass {
    /// What the fixed pieces of that kind were turned into, if there are any.
    pub stand_in: Option<Kind>,
    pub placement: Vec<Piece>,
}

/// How a piece fails to do its job, from the furthest from doing it to the nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Idleness {
    Absent,
    Untouched,
    OnlyBlocks,
    PortNeverLit,
}

impl Flaw {
    /// What to say when the search of `board` for a shortcut, or for a win without `kind`, has had no answer.
    pub fn unproven(board: &Board, kind: Option<Kind>, trying: usize) -> Self {
        if is_searched(board) { Self::Unproven { kind, trying } } else { Self::NotSearched { kind } }
    }

    /// Whether it is only a gap in the proof, so that the level may still be fair.
    pub fn is_unproven(&self) -> bool {
        matches!(self, Self::Unproven { .. } | Self::NotSearched { .. })
    }

    /// The unwanted win that shows the flaw, if it has one.
    pub fn evidence(&self) -> Option<&[Piece]> {
        match self {
            Self::Shortcut { placement, .. } | Self::NotNeeded { bypass: Bypass { placement, .. }, .. } => {
                Some(placement)
            }
            _ => None,
        }
    }
}

/// What keeps `level` from being fair, found one at a time: a caller that stops early is spared the other searches.
pub fn flaws<'a>(level: &'a Level, effort: &'a Effort) -> impl Iterator<Item = Flaw> + 'a {
    let (solved, mut stored) = (level.solved_board(), flaws_of_the_solution(level, effort));
    let no_tools = Query { most_tools: Some(0), ..Query::default() };
    let is_won_bare = matches!(solve(&level.board, no_tools, effort), Answer::Solved { .. });
    if is_won_bare {
        stored.insert(0, Flaw::WonBeforeAnyMove);
    }
    let wins = !stored.iter().any(|flaw| matches!(flaw, Flaw::SolutionLoses { .. } | Flaw::Unproven { .. }));
    // A shortcut is measured against the stored solution, so the search is pointless unless that wins and is needed.
    let used = if wins && !is_won_bare { solved.map(|solved| tools_used(&solved.placed)) } else { None };
    let shortcuts = used.into_iter().filter_map(move |used| shortcut(&level.board, used, effort));
    let bypasses = level.taught().into_iter().filter_map(move |kind| match bypass(&level.board, kind, effort) {
        Ok(bypass) => bypass.map(|bypass| Flaw::NotNeeded { kind, bypass }),
        Err(trying) => Some(Flaw::unproven(&level.board, Some(kind), trying)),
    });
    stored.into_iter().chain(shortcuts).chain(bypasses)
}

fn shortcut(board: &Board, stored: usize, effort: &Effort) -> Option<Flaw> {
    match solve(board, Query { most_tools: Some(stored.saturating_sub(1)), ..Query::default() }, effort) {
        Answer::Solved { solution, .. } => Some(Flaw::Shortcut { placement: solution, stored }),
        Answer::Unsolvable => None,
        Answer::Unknown { at_least } => Some(Flaw::unproven(board, None, at_least)),
    }
}

/// `board` with no `kind` in its briefcase, and any fixed ones turned into `stand_in`.
pub fn without_kind(board: &Board, kind: Kind, stand_in: Option<Kind>) -> Board {
    let replace = |piece: &Piece| match stand_in {
        Some(other) if piece.kind == kind => Piece::new(other, piece.at),
        _ => piece.clone(),
    };
    let tools = board.tools.iter().filter(|(tool, _)| tool.kind != kind).collect();
    Board { tools, fixed: Arc::new(board.fixed.iter().map(replace).collect()), ..board.clone() }
}

/// What the fixed pieces of `kind` are turned into, one after the other, to see whether they are needed. A pit lets
/// light pass and a wall stops it, so a piece that is needed for only one of those things does not count as needed.
pub fn stand_ins(board: &Board, kind: Kind) -> &'static [Option<Kind>] {
    if board.fixed.iter().any(|piece| piece.kind == kind) { &[Some(Kind::Pit), Some(Kind::Wall)] } else { &[None] }
}

/// A win without `kind`, or none if the board needs it. The error is how many tools the unfinished search was trying.
pub fn bypass(board: &Board, kind: Kind, effort: &Effort) -> Result<Option<Bypass>, usize> {
    for &stand_in in stand_ins(board, kind) {
        match solve(&without_kind(board, kind, stand_in), Query::default(), effort) {
            Answer::Solved { solution, .. } => return Ok(Some(Bypass { stand_in, placement: solution })),
            Answer::Unsolvable => {}
            Answer::Unknown { at_least } => return Err(at_least),
        }
    }
    Ok(None)
}

/// What a piece has done in any of the cases so far.
#[derive(Clone, Copy, Default)]
struct PieceUse {
    is_hit: bool,
    sends: bool,
    left_is_lit: bool,
    right_is_lit: bool,
}

/// The flaws that tracing the stored solution shows. They take no search to find.
pub fn flaws_of_the_solution(level: &Level, effort: &Effort) -> Vec<Flaw> {
    let Some(solved) = &level.solved_board() else { return vec![Flaw::NoSolution] };
    let (layout, mut tracer, mut meter) = (Layout::new(solved), CpuTracer::default(), BudgetMeter::new(&effort.budget));
    if !layout.has_target() {
        return vec![Flaw::SolutionLoses { why: "the level has no target".to_owned() }];
    }
    if !solved.steps.is_empty() {
        return flaws_against_the_steps(level, solved);
    }
    let mut uses = vec![PieceUse::default(); layout.elements.len()];
    tracer.load(&layout);
    let work = tracer.work_per_gain();
    for case in 0..layout.case_count {
        let outcome = tracer.settle(&layout, case, |_| meter.charge(work));
        if !meter.charge(0) {
            return vec![Flaw::Unproven { kind: None, trying: 0 }];
        } else if !outcome.passed {
            return vec![Flaw::SolutionLoses { why: failure(solved, &layout, case, outcome.status, &tracer) }];
        }
        tracer.senders().for_each(|sender| uses[sender].sends = true);
        for (piece_use, glow) in uses.iter_mut().zip(tracer.elements(&layout).map(|(_, glow)| glow)) {
            piece_use.is_hit |= !glow.arrivals.is_empty();
            piece_use.left_is_lit |= !glow.left.is_dark();
            piece_use.right_is_lit |= !glow.right.is_dark();
        }
    }
    // A kind is idle only if none of its pieces does its job. The one that comes nearest to it is reported.
    let idle = |&kind: &Kind| {
        let of_kind = layout.elements.iter().zip(&uses).filter(|(element, _)| element.optic.kind == kind);
        let each: Vec<Idleness> = of_kind.map(|(_, &piece_use)| idleness(kind, piece_use)).collect::<Option<_>>()?;
        Some(Flaw::Idle { kind, how: each.into_iter().max_by_key(|&how| how as u8).unwrap_or(Idleness::Absent) })
    };
    level.taught().iter().filter_map(idle).collect()
}

/// The same for a level that is judged by a table of steps. Whether a taught piece does its job is not looked at, but
/// no such level counts as fair in any case, since it is never proven that the piece is needed.
fn flaws_against_the_steps(level: &Level, solved: &Board) -> Vec<Flaw> {
    if let Some(fault) = judge_steps(solved).fault {
        // The fault is a whole sentence, and here it becomes the end of one.
        let mut why = fault.to_string().trim_end_matches('.').to_owned();
        why[..1].make_ascii_lowercase();
        return vec![Flaw::SolutionLoses { why }];
    }
    let absent = level.taught().into_iter().filter(|&kind| solved.pieces().all(|piece| piece.kind != kind));
    absent.map(|kind| Flaw::Idle { kind, how: Idleness::Absent }).collect()
}

/// How a piece of this kind fails to do its job, or none if it does it.
fn idleness(kind: Kind, piece_use: PieceUse) -> Option<Idleness> {
    let ports_are_lit =
        !kind.has_ports() || (piece_use.left_is_lit && (piece_use.right_is_lit || kind.facts().ports == 1));
    let optic = Tool::new(kind).piece(Cell::default(), Dir::EAST).optic();
    let is_made_to_block = Dir::all().all(|dir| onward(optic, Dir::EAST, dir).is_empty());
    match (piece_use.sends, piece_use.is_hit) {
        (true, _) if ports_are_lit => None,
        (true, _) => Some(Idleness::PortNeverLit),
        (false, true) if is_made_to_block => None,
        (false, true) => Some(Idleness::OnlyBlocks),
        (false, false) => Some(Idleness::Untouched),
    }
}

/// Why the case that `tracer` has just settled does not pass, in words.
fn failure(board: &Board, layout: &Layout, case: usize, status: Status, tracer: &CpuTracer) -> String {
    let complaint = tracer.elements(layout).find_map(|(element, glow)| {
        let complaint = Complaint::of(element, glow, case)?;
        Some(format!("the {} {complaint}", board.piece_at(element.at)?))
    });
    let what = match complaint {
        Some(complaint) if status == Status::Stable => complaint,
        _ => format!("it is {}", status.name()),
    };
    if layout.case_count > 1 { format!("in case {}, {what}", case + 1) } else { what }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSolution => f.write_str("no solution is stored"),
            Self::SolutionLoses { why } => write!(f, "the stored solution does not win: {why}"),
            Self::WonBeforeAnyMove => f.write_str("won before any move"),
            Self::Shortcut { placement, stored } => {
                write!(
                    f,
                    "can be won with {}, but the stored solution uses {stored}",
                    counted(tools_used(placement), "tool")
                )
            }
            Self::NotNeeded { kind, bypass } => {
                write!(f, "the {kind} is not needed: ")?;
                bypass.stand_in.map_or(Ok(()), |other| write!(f, "with a {other} in its place, "))?;
                match tools_used(&bypass.placement) {
                    0 => f.write_str("the bare board wins"),
                    tools => write!(f, "{} can win", counted(tools, "other tool")),
                }
            }
            Self::Idle { kind, how: Idleness::Absent } => write!(f, "there is no {kind} on the solved board"),
            Self::Idle { kind, how: Idleness::Untouched } => write!(f, "no light reaches the {kind}"),
            Self::Idle { kind, how: Idleness::OnlyBlocks } => write!(f, "the {kind} only blocks a beam"),
            Self::Idle { kind, how: Idleness::PortNeverLit } => write!(f, "the {kind} has a port that is never lit"),
            Self::NotSearched { kind: None } => write!(f, "not proven that no fewer tools win: {NOT_SEARCHED}"),
            Self::NotSearched { kind: Some(kind) } => write!(f, "not proven that the {kind} is needed: {NOT_SEARCHED}"),
            Self::Unproven { kind, trying } => {
                let sought = kind.map_or("a shortcut".into(), |kind| format!("a win without the {kind}"));
                write!(f, "not proven: time ran out in the search for {sought}, at {}", counted(*trying, "tool"))
            }
        }
    }
}
