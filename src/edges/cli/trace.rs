//! `solstice trace`.

use std::io::Write;
use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;

use super::engine::{Ending, TraceEngineFlag, Tracers};
use super::{ExitStatus, LevelArgs, progress};
use crate::rules::board::{Board, Cell};
use crate::rules::text::{counted, listed, printable, quoted};
use crate::rules::trace::{Complaint, Layout, Light, Ray, Status};
use crate::rules::verify::Disagreement;

/// The account for people names at most this many pieces a case.
const MOST_NAMED: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// Which tracer to use
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    engine: TraceEngineFlag,
    /// Print every ray, as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitStatus> {
    let (level, board) = args.level.load()?;
    let layout = Arc::new(Layout::new(&board));
    let mut tracers = Tracers::open(args.engine)?;
    let bar = progress::bar(layout.case_count as u64, "cases");
    let ending = if args.json {
        write!(out, r#"{{"engine":"{}","cases":["#, tracers.key())?;
        let ending = tracers.trace(&layout, |case, light| {
            bar.inc(1);
            bar.suspend(|| write_case(out, &layout, case, &light))
        })?;
        bar.finish_and_clear();
        write!(out, r#"],"won":{}"#, ending.won)?;
        if let Some(disagreement) = &ending.disagreement {
            write!(out, r#","difference":{}"#, serde_json::json!(disagreement.to_string()))?;
            super::notice(format!("the engines differ: {disagreement}"));
        }
        writeln!(out, "}}")?;
        ending
    } else {
        let ((distinct, places), mut lines) = (layout.without_repeated_cases(), vec![Vec::new(); layout.case_count]);
        let mut ending = tracers.trace(&Arc::new(distinct), |place, light| {
            for case in (0..layout.case_count).filter(|&case| places[case] == place) {
                bar.inc(1);
                lines[case] = account(&board, &layout, case, &light);
            }
            Ok(())
        })?;
        if let Some(Disagreement::InCase { case, .. }) = &mut ending.disagreement {
            *case = places.iter().position(|place| place == case).unwrap_or_default();
        }
        bar.finish_and_clear();
        writeln!(out, "{}: {}", printable(&level.title), verdict(&ending, &layout, &level.word()))?;
        lines.iter().flatten().try_for_each(|line| writeln!(out, "{line}"))?;
        writeln!(out, "Traced on {}.", tracers.description())?;
        match &ending.disagreement {
            Some(disagreement) => writeln!(out, "The engines differ: {disagreement}.")?,
            None if args.engine == TraceEngineFlag::Both => writeln!(out, "The engines agree on every ray.")?,
            None => {}
        }
        ending
    };
    Ok(if ending.disagreement.is_some() { ExitStatus::CheckFailed } else { ExitStatus::Done })
}

fn verdict(ending: &Ending, layout: &Layout, word: &str) -> String {
    match ending.won {
        true if word.is_empty() => "won".into(),
        true => format!("won, and the word is {}", quoted(word)),
        false if layout.has_target() => "not won".into(),
        false => "not won, since it has no target".into(),
    }
}

/// One case in a few lines: how it ended, and what is wrong with each piece that fails it.
fn account(board: &Board, layout: &Layout, case: usize, light: &Light) -> Vec<String> {
    let (outcome, off) = (light.outcome, &board.cases[case].off);
    let mut heading = format!("Case {}", case + 1);
    if !off.is_empty() {
        heading += &format!(" (with {} off)", listed(off.iter().take(MOST_NAMED).map(|name| quoted(name)), "and"));
    }
    heading += if outcome.passed { " passes: " } else { " fails: " };
    let rounds = counted(outcome.rounds, "round");
    if outcome.status == Status::Overloaded {
        let limit = if outcome.rounds == layout.limits.rounds { "4,096 rounds" } else { "rays" };
        return vec![format!("{heading}overloaded after {rounds}, at the limit of {limit}.")];
    }
    let mut lines =
        vec![format!("{heading}{} after {rounds}, {}.", outcome.status.name(), counted(outcome.ray_count, "ray"))];
    let mut faults = board.pieces().zip(&layout.elements).zip(&light.glows).filter_map(|((piece, element), &glow)| {
        let complaint = Complaint::of(element, glow, case).map(|complaint| complaint.to_string());
        complaint.or_else(|| glow.flickers.then(|| "flickers".into())).map(|what| format!("  The {piece} {what}."))
    });
    lines.extend(faults.by_ref().take(MOST_NAMED));
    lines.extend(Some(faults.count()).filter(|&more| more > 0).map(|more| format!("  And {more} more.")));
    lines
}

#[derive(Serialize)]
struct CaseJson<'a> {
    status: &'static str,
    rounds: u32,
    passed: bool,
    lit: Vec<[u16; 2]>,
    #[serde(serialize_with = "serialize_rays")]
    rays: &'a [Ray],
}

#[derive(Serialize)]
struct RayJson {
    from: [u16; 2],
    angle: u32,
    lane: i8,
    color: &'static str,
    to: Option<[u16; 2]>,
}

fn serialize_rays<S: serde::Serializer>(rays: &[Ray], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(rays.iter().map(|ray| RayJson {
        from: ray.from.xy(),
        angle: ray.dir.degrees(),
        lane: ray.lane,
        color: ray.color.name(),
        to: ray.to.map(Cell::xy),
    }))
}

fn write_case(out: &mut impl Write, layout: &Layout, case: usize, light: &Light) -> Result<()> {
    let outcome = light.outcome;
    let lit = light.lit(layout).into_iter().map(Cell::xy).collect();
    let json = CaseJson {
        status: outcome.status.name(),
        rounds: outcome.rounds,
        passed: outcome.passed,
        lit,
        rays: &light.rays,
    };
    out.write_all(if case == 0 { b"" } else { b"," })?;
    Ok(serde_json::to_writer(out, &json)?)
}
