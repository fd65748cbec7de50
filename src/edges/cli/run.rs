//! `solstice run`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};

use super::csv_inputs::InputTable;
use super::csv_output::{write_header, write_row};
use super::engine::{TraceEngineFlag, Tracers};
use super::level_args::LevelArgs;
use super::output::{Output, notice};
use super::progress;
use super::status::ExitStatus;
use crate::rules::text::counted;
use crate::rules::trace::{Status, StepResult, Unfolded};

const MAX_INPUT_BYTES: u64 = 256 << 20;
/// So many steps go to the engine at once, which lets a GPU run them without waiting for the host between.
const STEPS_A_BATCH: u64 = 256;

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
    /// Which engine runs the steps. Here `auto` is the CPU, which is the faster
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
    let engine = if args.engine == TraceEngineFlag::Auto { TraceEngineFlag::Cpu } else { args.engine };
    let mut machines = Tracers::open(engine)?.machines(&unfolded)?;

    write_header(out, &unfolded.outputs)?;
    let bar = progress::bar(step_count, "steps");
    let mut rows = vec![vec![0; unfolded.inputs.len()]; STEPS_A_BATCH.min(step_count) as usize];
    let mut done = 0;
    let mut last_outputs = None;
    let mut failure = None;
    while done < step_count && failure.is_none() && !out.is_closed() {
        rows.truncate(STEPS_A_BATCH.min(step_count - done) as usize);
        for (step, row) in (done..).zip(&mut rows) {
            table.fill(step, row);
        }
        let (mut results, difference) = machines.run(&rows)?;
        done += results.len() as u64;
        // A batch ends early only at a step that fails, so that step is its last.
        failure = match difference {
            Some(difference) => {
                Some(format!("the engines differ in step {done}: {}", difference.between(["CPU", "GPU"])))
            }
            None => results.last().and_then(|last| failure_to_settle(last, done)),
        };
        if failure.is_some() {
            results.pop();
        }
        if args.last {
            last_outputs = results.pop().map(|result| result.outputs).or(last_outputs);
        } else {
            bar.suspend(|| results.iter().try_for_each(|result| write_row(out, &result.outputs)).and(out.flush()))?;
        }
        bar.set_position(done);
    }
    bar.finish_and_clear();
    if let Some(outputs) = last_outputs {
        write_row(out, &outputs)?;
    }
    out.flush()?;
    let Some(failure) = failure else { return Ok(ExitStatus::Done) };
    notice(failure);
    Ok(ExitStatus::CheckFailed)
}

fn failure_to_settle(result: &StepResult, step: u64) -> Option<String> {
    if result.status == Status::Stable {
        return None;
    }
    Some(format!(
        "step {step} does not settle: it is {} after {}",
        result.status.name(),
        counted(result.rounds, "round")
    ))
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
