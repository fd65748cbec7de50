//! What `solstice trace` tells people: the verdict, how each case ended, and why each failing target fails.

use std::io::Write;
use std::sync::Arc;

use anyhow::Result;

use super::engine::{Ending, Tracers};
use super::progress;
use super::status::ExitStatus;
use crate::rules::board::Board;
use crate::rules::level::Level;
use crate::rules::text::{counted, grouped, listed, printable, quoted};
use crate::rules::trace::{Complaint, Layout, Light, Status};
use crate::rules::verify::Disagreement;

/// A case's account names at most this many pieces.
const MOST_NAMED: usize = 12;

pub fn write_account(tracers: &mut Tracers, level: &Level, board: &Board, out: &mut impl Write) -> Result<ExitStatus> {
    let layout = Layout::new(board);
    let (ending, lines) = match tracers.judge_table(board)? {
        None => trace_cases(tracers, board, &layout)?,
        Some((verdict, disagreement)) => {
            let table = format!("The table of {}", counted(board.steps.len(), "step"));
            let line = match &verdict.fault {
                None => format!("{table} is met."),
                Some(fault) => format!("{table} is not met. {fault}"),
            };
            (Ending { won: verdict.is_met(), disagreement }, vec![line])
        }
    };
    writeln!(out, "{}: {}", printable(&level.title), verdict(ending.won, &layout, &level.word()))?;
    for line in lines {
        writeln!(out, "{line}")?;
    }
    writeln!(out, "Traced on {}.", tracers.description())?;
    if let Some(disagreement) = ending.disagreement {
        writeln!(out, "The engines differ: {disagreement}.")?;
        return Ok(ExitStatus::CheckFailed);
    }
    if matches!(tracers, Tracers::Both(..)) {
        writeln!(out, "The engines agree on every ray.")?;
    }
    Ok(ExitStatus::Done)
}

/// Traces the cases, and returns the lines that describe them.
fn trace_cases(tracers: &mut Tracers, board: &Board, layout: &Layout) -> Result<(Ending, Vec<String>)> {
    let bar = progress::bar(layout.case_count as u64, "cases");
    // Cases that ask the same are traced once. `stand_ins` gives, for each case, the traced one that serves for it.
    let (distinct, stand_ins) = layout.without_repeated_cases();
    let mut lines = vec![Vec::new(); layout.case_count];
    let mut ending = tracers.trace(&Arc::new(distinct), |traced, light| {
        for case in (0..layout.case_count).filter(|&case| stand_ins[case] == traced) {
            bar.inc(1);
            lines[case] = describe_case(board, layout, case, &light);
        }
        Ok(())
    })?;
    if let Some(Disagreement::InCase { case, .. }) = &mut ending.disagreement {
        *case = stand_ins.iter().position(|traced| traced == case).unwrap_or_default();
    }
    bar.finish_and_clear();
    Ok((ending, lines.concat()))
}

fn verdict(is_won: bool, layout: &Layout, word: &str) -> String {
    match is_won {
        true if word.is_empty() => "won".into(),
        true => format!("won, and the word is {}", quoted(word)),
        false if layout.has_target() => "not won".into(),
        false => "not won, since it has no target".into(),
    }
}

/// One case in a few lines: how it ended, and what is wrong with each piece that fails it.
fn describe_case(board: &Board, layout: &Layout, case: usize, light: &Light) -> Vec<String> {
    let outcome = light.outcome;
    let off = &board.cases[case].off;
    let mut heading = format!("Case {}", case + 1);
    if !off.is_empty() {
        heading += &format!(" (with {} off)", listed(off.iter().take(MOST_NAMED).map(|name| quoted(name)), "and"));
    }
    heading += if outcome.passed { " passes: " } else { " fails: " };
    let rounds = counted(outcome.rounds, "round");
    if outcome.status == Status::Overloaded {
        let is_out_of_rounds = outcome.rounds == layout.limits.rounds;
        let limit = if is_out_of_rounds { format!("{} rounds", grouped(outcome.rounds.into())) } else { "rays".into() };
        return vec![format!("{heading}overloaded after {rounds}, at the limit of {limit}.")];
    }
    let mut lines =
        vec![format!("{heading}{} after {rounds}, {}.", outcome.status.name(), counted(outcome.ray_count, "ray"))];
    let mut faults = board.pieces().filter_map(|piece| {
        let (element, glow) = (layout.element_at(piece.at)?, light.glow_at(layout, piece.at)?);
        match Complaint::of(element, glow, case) {
            Some(complaint) => Some(format!("  The {piece} {complaint}.")),
            None if glow.flickers => Some(format!("  The {piece} flickers.")),
            None => None,
        }
    });
    lines.extend(faults.by_ref().take(MOST_NAMED));
    let more = faults.count();
    if more > 0 {
        lines.push(format!("  And {more} more."));
    }
    lines
}
