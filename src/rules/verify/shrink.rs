//! The ways to make a trial simpler, from which shrinking takes the first that keeps the disagreement.
//!
//! Shrinking ends, because each way lowers one of these and raises none that comes before it: the number of pieces,
//! of pieces that are no suns, of steps, cases and their entries, of keys that are not at their default, and of cells.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::trial::{Trial, input_mask, input_name};
use crate::rules::board::{Board, Case, Cell, Chip, Piece, Size, chips_used_by};
use crate::rules::optics::Kind;
use crate::rules::trace::{CpuTracer, Layout, Ray};

/// Simpler trials, the boldest cuts first. Each is a valid level, with valid inputs.
pub(super) fn reductions(trial: &Trial) -> impl Iterator<Item = Trial> {
    let board = &trial.board;
    debug_assert!(board.placed.is_empty(), "only fixed pieces are cut");
    let with_pieces = move |pieces| with_pieces(trial, pieces);
    let with_board = move |board| Trial { board, inputs: trial.inputs.clone() };
    fewer_pieces(board.fixed.to_vec())
        .map(with_pieces)
        .chain(simpler_cases(board).map(with_board))
        .chain(simpler_inputs(trial))
        .chain(simpler_chips(board).map(with_pieces))
        .chain(std::iter::once(board).flat_map(shorter_paths).map(with_pieces))
        .chain(plainer_pieces(board.fixed.to_vec()).map(with_pieces))
        .chain(cropped(board).map(with_board))
}

/// The trial with other pieces, and without the names that none of those has.
fn with_pieces(trial: &Trial, pieces: Vec<Piece>) -> Trial {
    let suns: HashSet<_> = pieces.iter().filter_map(input_name).collect();
    let targets = pieces.iter().filter(|piece| piece.kind.is_target());
    let targets: HashSet<_> = targets.filter_map(|piece| piece.name.as_ref()).collect();
    let mut cases = trial.board.cases.to_vec();
    for case in &mut cases {
        case.off.retain(|name| suns.contains(name));
        case.dark.retain(|name| targets.contains(name));
    }
    let mut inputs = trial.inputs.clone();
    for row in &mut inputs {
        row.retain(|name, number| {
            *number &= input_mask(&pieces, name);
            suns.contains(name)
        });
    }
    Trial { board: Board { fixed: Arc::new(pieces), cases: Arc::new(cases), ..trial.board.clone() }, inputs }
}

/// Ranges that cover `0..count`: first its halves, then its quarters, and so on down to single items.
fn ever_shorter_runs(count: usize) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut length = count;
    while length > 0 {
        length = length.div_ceil(2);
        runs.extend((0..count).step_by(length).map(|start| start..count.min(start + length)));
        if length == 1 {
            break;
        }
    }
    runs
}

fn fewer_pieces(pieces: Vec<Piece>) -> impl Iterator<Item = Vec<Piece>> {
    ever_shorter_runs(pieces.len()).into_iter().map(move |run| without(&pieces, run))
}

/// The pieces without a run of them. A portal takes its partner along.
fn without(pieces: &[Piece], run: Range<usize>) -> Vec<Piece> {
    let mut kept = pieces.to_vec();
    let cut_links: HashSet<_> = kept.drain(run).filter_map(|piece| piece.link).collect();
    kept.retain(|piece| piece.link.as_ref().is_none_or(|link| !cut_links.contains(link)));
    kept
}

fn simpler_cases(board: &Board) -> impl Iterator<Item = Board> {
    let mut choices: Vec<Vec<Case>> = Vec::new();
    if let [case] = &board.cases[..] {
        if *case != Case::default() {
            choices.push(vec![Case::default()]);
        }
    } else {
        for run in ever_shorter_runs(board.cases.len()) {
            choices.push([&board.cases[..run.start], &board.cases[run.end..]].concat());
        }
    }
    choices.into_iter().map(|cases| Board { cases: Arc::new(cases), ..board.clone() })
}

/// The trial with fewer steps, or with one input at 0 in one step.
fn simpler_inputs(trial: &Trial) -> impl Iterator<Item = Trial> {
    let rows = &trial.inputs;
    let runs = ever_shorter_runs(rows.len()).into_iter();
    let mut choices: Vec<_> = runs.map(|run| [&rows[..run.start], &rows[run.end..]].concat()).collect();
    for (step, row) in rows.iter().enumerate() {
        for (name, _) in row.iter().filter(|(_, number)| **number != 0) {
            let mut zeroed = rows.clone();
            zeroed[step].insert(name.clone(), 0);
            choices.push(zeroed);
        }
    }
    choices.into_iter().map(|inputs| Trial { board: trial.board.clone(), inputs })
}

/// The pieces with a part of some light's path cut out, where no piece on it can simply go.
fn shorter_paths(board: &Board) -> impl Iterator<Item = Vec<Piece>> {
    let rays = CpuTracer::default().light(&Layout::new(board), 0).rays;
    let mut hops = Vec::new();
    for arriving in &rays {
        let Some(middle) = arriving.to.and_then(|cell| board.piece_at(cell)) else { continue };
        let leaving = rays.iter().filter(|ray| board.piece_at(ray.from).is_some_and(|from| from.is_same_tool(middle)));
        hops.extend(leaving.map(|leaving| [*arriving, *leaving]));
    }
    let with_suns = rays.into_iter().filter_map(|ray| with_sun_as_sender(&board.fixed, ray));
    with_suns.chain(hops.into_iter().filter_map(|rays| without_hop(&board.fixed, rays)))
}

/// Puts a sun that sends `ray` in place of the piece that does, so that all that led light there can go next.
fn with_sun_as_sender(pieces: &[Piece], ray: Ray) -> Option<Vec<Piece>> {
    let sender = pieces.iter().position(|piece| ray.lane == 0 && piece.kind != Kind::Sun && piece.covers(ray.from))?;
    let mut pieces = without(pieces, sender..sender + 1);
    pieces.push(Piece::new(Kind::Sun, ray.from).facing(ray.dir).colored(ray.color));
    Some(pieces)
}

/// Takes out the piece between two rays. The one that the second ray ends on takes its cell, and is turned so that the
/// first ray meets it from the same side.
fn without_hop(pieces: &[Piece], [arriving, leaving]: [Ray; 2]) -> Option<Vec<Piece>> {
    let middle = pieces.iter().position(|piece| Some(piece.at) == arriving.to)?;
    let mut kept = without(pieces, middle..middle + 1);
    let moved = kept.iter_mut().find(|piece| Some(piece.at) == leaving.to && piece.chip.is_none())?;
    let angle = moved.angle.turned(arriving.dir.steps() - leaving.dir.steps());
    *moved = Piece { at: pieces[middle].at, ..moved.clone() }.facing(angle);
    Some(kept)
}

/// The pieces with one key of one of them at its default.
fn plainer_pieces(pieces: Vec<Piece>) -> impl Iterator<Item = Vec<Piece>> {
    let mut changes = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let plainer = [
            Piece { name: None, bits: 1, place: 0, ..piece.clone() },
            Piece { color: Piece::default_color(piece.kind), ..piece.clone() },
            Piece { bits: 1, ..piece.clone() },
            Piece { place: 0, ..piece.clone() },
        ];
        changes.extend(plainer.into_iter().filter(|plainer| plainer != piece).map(|plainer| (index, plainer)));
    }
    changes.into_iter().map(move |(index, plainer)| {
        let mut pieces = pieces.clone();
        pieces[index] = plainer;
        pieces
    })
}

/// The pieces with the inside of one chip made simpler, in all its uses.
fn simpler_chips(board: &Board) -> impl Iterator<Item = Vec<Piece>> {
    chips_used_by(board.pieces()).into_values().flat_map(move |chip| {
        let insides = fewer_pieces(chip.pieces.clone()).chain(plainer_pieces(chip.pieces.clone()));
        insides.filter_map(move |inside| {
            let simpler = Chip::new(chip.name.clone(), chip.size, inside).ok()?;
            // A chip that grew could cover its neighbours.
            if simpler.length() > chip.length() { None } else { with_chip(&board.fixed, &Arc::new(simpler)) }
        })
    })
}

/// The pieces with `new` in place of the chip of its name, at any depth.
fn with_chip(pieces: &[Piece], new: &Arc<Chip>) -> Option<Vec<Piece>> {
    let mut pieces = pieces.to_vec();
    for chip in pieces.iter_mut().filter_map(|piece| piece.chip.as_mut()) {
        *chip = if chip.name == new.name {
            new.clone()
        } else {
            Arc::new(Chip::new(chip.name.clone(), chip.size, with_chip(&chip.pieces, new)?).ok()?)
        };
    }
    Some(pieces)
}

/// The board without its empty margins: first all four, and then only the right and the bottom one.
fn cropped(board: &Board) -> impl Iterator<Item = Board> {
    let cells = || board.fixed.iter().flat_map(Piece::cells);
    let [left, top] = [0, 1].map(|axis| cells().map(|cell| cell.xy()[axis]).min().unwrap_or(0));
    let [right, bottom] = [0, 1].map(|axis| cells().map(|cell| cell.xy()[axis]).max().unwrap_or(0));
    let from_corner = move |(left, top): (u16, u16)| {
        let moved = |piece: &Piece| Piece { at: Cell::new(piece.at.x - left, piece.at.y - top), ..piece.clone() };
        let size = Size::new(right - left + 1, bottom - top + 1);
        Board { size, fixed: Arc::new(board.fixed.iter().map(moved).collect()), ..board.clone() }
    };
    [(left, top), (0, 0)].into_iter().map(from_corner).filter(|smaller| smaller.size != board.size)
}
