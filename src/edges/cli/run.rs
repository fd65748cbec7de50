//! `solstice run`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, ensure};

use super::csv_inputs::InputTable;
use super::csv_output::{write_header, write_row};
use super::engine::TraceEngineFlag;
use super::level_args::LevelArgs;
use super::output::{Output, notice};
use super::progress;
use super::runner::Runner;
use super::status::ExitStatus;
use crate::rules::trace::Unfolded;

const MAX_INPUT_BYTES: u64 = 256 << 20;
/// Steps are run and printed in batches, which lets a GPU run them without waiting for the host between. A batch is
/// doubled for as long as it is brief, so that neither a fast machine nor the reader of a slow one is kept waiting.
const FIRST_BATCH: u64 = 256;
const BRIEF_BATCH: Duration = Duration::from_millis(10);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// A header of the inputs' names and a row of numbers for each step, or - for standard input [default: those of the level's table of steps]
    #[arg(long, value_name = "CSV")]
    inputs: Option<PathBuf>,
    /// Run exactly so many steps, and go on with the last row of inputs [default: one for each row, or 1]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Print only the last step's outputs
    #[arg(long)]
    last: bool,
    /// Which engine runs the steps. Here `auto` is the compiled engine, which is by far the fastest
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    engine: TraceEngineFlag,
}

pub fn run(args: &Args, out: &mut Output<impl Write>) -> Result<ExitStatus> {
    let (_, board) = args.level.load()?;
    let unfolded = Arc::new(Unfolded::new(&board));
    let table = match &args.inputs {
        Some(path) => Some(read_inputs(path, &unfolded)?),
        None if board.steps.is_empty() => None,
        None => Some(InputTable::of_steps(&board.steps, &unfolded)),
    };
    let step_count = args.steps.or(table.as_ref().map(|table| table.row_count as u64)).unwrap_or(1);
    let table = table.unwrap_or_default();
    let mut runner = Runner::new(args.engine, &unfolded, table)?;

    write_header(out, &unfolded.outputs)?;
    let bar = progress::bar(step_count, "steps");
    let mut batch_size = FIRST_BATCH;
    let mut failure = None;
    let mut text = Vec::new();
    while runner.steps_done < step_count && failure.is_none() && !out.is_closed() {
        let started = Instant::now();
        let end = step_count.min(runner.steps_done.saturating_add(batch_size));
        if args.last {
            failure = runner.run_until(end, None)?;
        } else {
            text.clear();
            failure = runner.run_until(end, Some(&mut text))?;
            bar.suspend(|| out.write_all(&text).and(out.flush()))?;
        }
        bar.set_position(runner.steps_done);
        if started.elapsed() < BRIEF_BATCH {
            batch_size *= 2;
        }
    }
    bar.finish_and_clear();
    if args.last && runner.steps_done > 0 {
        write_row(out, &runner.outputs)?;
    }
    out.flush()?;
    let Some(failure) = failure else { return Ok(ExitStatus::Done) };
    notice(failure);
    Ok(ExitStatus::CheckFailed)
}

fn read_inputs(path: &Path, unfolded: &Unfolded) -> Result<InputTable> {
    let is_standard_input = path == Path::new("-");
    let name = if is_standard_input { "standard input".into() } else { path.display().to_string() };
    let unreadable = || format!("{name}: cannot be read");
    let source: Box<dyn Read> =
        if is_standard_input { Box::new(io::stdin()) } else { Box::new(File::open(path).with_context(unreadable)?) };
    let mut bytes = Vec::new();
    source.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes).with_context(unreadable)?;
    ensure!(bytes.len() as u64 <= MAX_INPUT_BYTES, "{name}: it is larger than the limit of 256 MiB");
    InputTable::read(&bytes, &name, &unfolded.inputs)
}
