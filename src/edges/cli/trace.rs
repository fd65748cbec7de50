//! `solstice trace`: one level as an account for people or as JSON, or a stream of levels as JSON.

use std::io::{self, BufRead as _, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context as _, Result, anyhow};
use indicatif::ProgressBar;

use super::account::write_account;
use super::engine::{Steps, TraceEngineFlag, Tracers};
use super::level_args::{LevelArgs, board_of};
use super::lines::{LINE_LIMIT, Line, read_line};
use super::output::{Output, notice};
use super::progress;
use super::protocol::{Request, write_case, write_steps, write_table};
use super::status::ExitStatus;
use crate::rules::board::Board;
use crate::rules::level::Level;
use crate::rules::trace::{CpuTracer, Layout};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("as_json").args(["json", "stream"]).multiple(true)))]
pub struct Args {
    /// A level file
    #[arg(required_unless_present = "stream", conflicts_with = "stream")]
    file: Option<PathBuf>,
    /// Place the level's stored solution first
    #[arg(long)]
    solution: bool,
    /// Which tracer to use
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    engine: TraceEngineFlag,
    /// Print every ray, as one JSON object
    #[arg(long)]
    json: bool,
    /// Read one {"level": TEXT} a line from standard input, and answer each with a line of JSON
    #[arg(long)]
    stream: bool,
    /// Add the gates' ports and outputs to the JSON, round by round
    #[arg(long, requires = "as_json")]
    gates: bool,
}

pub fn run(args: &Args, out: &mut Output<impl Write>) -> Result<ExitStatus> {
    let Some(file) = args.file.clone() else { return stream(args, out) };
    let (level, board) = LevelArgs { file, solution: args.solution }.load()?;
    let mut tracers = Tracers::open(args.engine)?;
    if args.json {
        write_json(args, &mut tracers, &board, None, &progress::bar(board.cases.len() as u64, "cases"), out)
    } else {
        write_account(&mut tracers, &level, &board, out)
    }
}

/// Answers each line of standard input with one line, until either stream is closed. The engine is opened only once.
fn stream(args: &Args, out: &mut Output<impl Write>) -> Result<ExitStatus> {
    let mut tracers = Tracers::open(args.engine)?;
    let mut input = io::stdin().lock();
    let mut status = ExitStatus::Done;
    let no_bar = ProgressBar::hidden();
    while !out.is_closed()
        && let Some(line) = read_line(&mut input).context("cannot read standard input")?
    {
        let question = match line {
            Line::Whole(line) => read_question(&line, args.solution),
            Line::TooLong => {
                input.skip_until(b'\n').context("cannot read standard input")?;
                Err(anyhow!("the line is longer than {LINE_LIMIT}"))
            }
        };
        match question {
            Ok((board, steps)) => status = status.max(write_json(args, &mut tracers, &board, steps, &no_bar, out)?),
            Err(cause) => writeln!(out, "{}", serde_json::json!({ "error": format!("{cause:#}") }))?,
        }
        out.flush()?;
    }
    Ok(status)
}

/// The board to trace, and the steps to run on it if the line has `inputs`.
fn read_question(line: &[u8], with_solution: bool) -> Result<(Board, Option<Steps>)> {
    let request = Request::read(line)?;
    let board = board_of(&Level::parse_or_unshare(&request.level, "level")?, with_solution)?;
    let steps = request.inputs.map(|inputs| Steps::new(&board, &inputs)).transpose()?;
    Ok((board, steps))
}

/// Each case is written as soon as it is traced, so that only one is in memory.
fn write_json(
    args: &Args,
    tracers: &mut Tracers,
    board: &Board,
    steps: Option<Steps>,
    bar: &ProgressBar,
    out: &mut impl Write,
) -> Result<ExitStatus> {
    let layout = Arc::new(Layout::new(board));
    let mut gate_tracer = if args.gates { Some(CpuTracer::default()) } else { None };
    write!(out, r#"{{"engine":"{}","cases":["#, tracers.key())?;
    let ending = tracers.trace(&layout, |case, light| {
        bar.inc(1);
        bar.suspend(|| {
            out.write_all(if case == 0 { b"" } else { b"," })?;
            Ok(write_case(out, &layout, case, &light, gate_tracer.as_mut())?)
        })
    })?;
    bar.finish_and_clear();
    let mut disagreement = ending.disagreement;
    match tracers.judge_table(board)? {
        None => write!(out, r#"],"won":{}"#, ending.won)?,
        Some((verdict, in_the_table)) => {
            write!(out, r#"],"won":{},"table":"#, verdict.is_met())?;
            write_table(out, verdict)?;
            disagreement = disagreement.or(in_the_table);
        }
    }
    if let Some(steps) = steps {
        let (results, in_a_step) = steps.run_on(tracers)?;
        write!(out, r#","steps":"#)?;
        write_steps(out, &results)?;
        disagreement = disagreement.or(in_a_step);
    }
    let Some(disagreement) = disagreement else {
        writeln!(out, "}}")?;
        return Ok(ExitStatus::Done);
    };
    writeln!(out, r#","difference":{}}}"#, serde_json::json!(disagreement.to_string()))?;
    notice(format!("the engines differ: {disagreement}"));
    Ok(ExitStatus::CheckFailed)
}
