//! `solstice solve`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::engine::EngineFlag;
use super::load_level;
use super::{ExitStatus, notice, progress};
use crate::gpu::{Need, blocking};
use crate::reasoning::solve::GpuSolver;
use crate::reasoning::solve::{
    Answer, Budget, Effort, Frontier, NOT_A_PUZZLE, NOT_SEARCHED, Query, SearchEngine, is_searched, resume,
};
use crate::rules::board::{Piece, tools_used};
use crate::rules::level::piece_line;
use crate::rules::text::{counted, grouped, printable};

#[derive(clap::Args)]
pub struct Args {
    /// A level file
    file: PathBuf,
    /// Which engine searches; `auto` is whichever proves faster on this level
    #[arg(long, value_enum, ignore_case = true, default_value = "auto", hide_possible_values = true)]
    engine: EngineFlag,
    #[command(flatten)]
    time: Timeout,
    /// Also count the layouts that win with the fewest tools
    #[arg(long)]
    count: bool,
    /// Print the answer as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Timeout {
    /// How long to search each level
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    pub timeout: Duration,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse::<f64>()
        .ok()
        .filter(|seconds| *seconds >= 0.0)
        .ok_or("give a number of seconds, such as 60 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitStatus> {
    let level = load_level(&args.file)?;
    if level.task.is_some() {
        anyhow::bail!("{}: {NOT_A_PUZZLE}", args.file.display());
    }
    let mut demanded = None;
    if args.engine == EngineFlag::Gpu {
        let solver = blocking::open_for(Need::Computing, GpuSolver::on)
            .map_err(|error| anyhow::anyhow!("{error}. `--engine cpu` works without a GPU"))?;
        demanded = Some(Arc::new(solver));
    }
    let engine = match &demanded {
        Some(solver) => SearchEngine::Gpu(solver.clone()),
        None if args.engine == EngineFlag::Auto => GpuSolver::if_faster(),
        None => SearchEngine::Cpu,
    };
    let (query, effort) =
        (Query { count: args.count, ..Query::default() }, Effort::for_time(args.time.timeout).on(engine));
    let mut frontier = Frontier::default();
    let answer = progress::watching("solving", &effort.budget, || resume(&level.board, query, &effort, &mut frontier));
    demanded.map_or(Ok(()), |solver| solver.check())?;
    if args.json {
        if matches!(answer, Answer::Unknown { .. }) && !is_searched(&level.board) {
            notice(format!("{}: {NOT_SEARCHED}", args.file.display()));
        }
        writeln!(out, "{}", to_json(&answer, frontier.best.as_deref(), args.count, &effort.budget)?)?;
        return Ok(ExitStatus::Done);
    }
    write!(out, "{}: ", printable(&level.title))?;
    match answer {
        Answer::Solved { solution, .. } if solution.is_empty() => writeln!(out, "won before any move.")?,
        Answer::Solved { solution, layouts } => {
            write!(out, "can be won with {}, and no fewer", counted(tools_used(&solution), "tool"))?;
            match layouts {
                Some(layouts) => writeln!(out, ", in {}.", counted(layouts, "layout"))?,
                None if args.count => writeln!(out, ". The count of layouts did not finish.")?,
                None => writeln!(out, ".")?,
            }
            write_placement(out, "", &solution)?;
        }
        Answer::Unsolvable => writeln!(out, "cannot be won with any part of its briefcase.")?,
        Answer::Unknown { at_least: 1.. } if !is_searched(&level.board) => {
            writeln!(out, "unknown. The bare board does not win, and {NOT_SEARCHED}.")?;
            return Ok(ExitStatus::Done);
        }
        Answer::Unknown { at_least } => {
            writeln!(out, "unknown. Time ran out at {}; fewer cannot win.", counted(at_least, "tool"))?;
            if let Some(best) = frontier.best {
                writeln!(out, "The smallest win that was met takes {}.", counted(tools_used(&best), "tool"))?;
                write_placement(out, "", &best)?;
            }
        }
    }
    let on_gpu = Some(effort.budget.traced_on_gpu()).filter(|&boards| boards > 0);
    let on_gpu = on_gpu.map(|boards| format!(" on the CPU, and {} on the GPU", grouped(boards))).unwrap_or_default();
    writeln!(out, "Traced {}{on_gpu}.", counted(effort.budget.traced(), "board"))?;
    Ok(ExitStatus::Done)
}

/// Pieces in the form in which they can be pasted into a level.
pub fn write_placement(out: &mut impl Write, indent: &str, pieces: &[Piece]) -> std::io::Result<()> {
    writeln!(out, "{indent}solution = [")?;
    pieces.iter().try_for_each(|piece| writeln!(out, "{indent}  {},", piece_line(piece)))?;
    writeln!(out, "{indent}]")
}

fn to_json(answer: &Answer, best: Option<&[Piece]>, with_layouts: bool, budget: &Budget) -> Result<serde_json::Value> {
    let tables = |pieces: &[Piece]| {
        pieces.iter().map(|piece| piece_line(piece).parse()).collect::<Result<Vec<toml::Value>, _>>()
    };
    let (mut json, layouts) = match answer {
        Answer::Solved { solution, layouts } => {
            (json!({"verdict": "solved", "solution": tables(solution)?, "fewest": tools_used(solution)}), *layouts)
        }
        Answer::Unsolvable => (json!({"verdict": "unsolvable", "fewest": null}), Some(0)),
        Answer::Unknown { at_least } => {
            let best = best.map(tables).transpose()?;
            (json!({"verdict": "unknown", "fewest": null, "at_least": at_least, "best_found": best}), None)
        }
    };
    if with_layouts {
        json["layouts"] = json!(layouts);
    }
    json["candidates"] = json!({"cpu": budget.traced(), "gpu": budget.traced_on_gpu()});
    Ok(json)
}
