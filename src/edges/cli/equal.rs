//! `solstice equal`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};

use super::csv_output::write_row;
use super::level_args::{load_level, require_a_machine};
use super::output::notice;
use super::progress;
use super::status::ExitStatus;
use crate::gpu::{Need, blocking};
use crate::platform::JobContext;
use crate::reasoning::equal::{Comparison, Difference, Fault, Outcome, PROGRESS_STEPS, Side};
use crate::rules::text::{counted, csv_header, grouped, quoted};
use crate::rules::trace::Unfolded;

#[derive(clap::Args)]
pub struct Args {
    /// A machine's file
    #[arg(value_name = "A")]
    first: PathBuf,
    /// Another, with the same names of inputs and outputs
    #[arg(value_name = "B")]
    second: PathBuf,
    /// Place the stored solution first, in each file that has one
    #[arg(long)]
    solution: bool,
    /// What tries the inputs of a proof. Seeded runs are always on the CPU
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    engine: ProofEngine,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ProofEngine {
    /// Every core, and in a long proof a GPU wherever that is faster
    Auto,
    /// Any adapter, a software one too
    Gpu,
    /// Every core
    Cpu,
}

impl Args {
    fn file_of(&self, side: Side) -> String {
        match side {
            Side::Wanted => self.first.display().to_string(),
            Side::Given => self.second.display().to_string(),
        }
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitStatus> {
    let levels = [load_level(&args.first)?, load_level(&args.second)?];
    ensure!(
        !args.solution || levels.iter().any(|level| level.solution.is_some()),
        "--solution was given, but neither level stores a `solution`"
    );
    for (level, file) in levels.iter().zip([&args.first, &args.second]) {
        require_a_machine(level, args.solution, file)?;
    }
    let [wanted, given] = levels.map(|level| {
        let solved = if args.solution { level.solved_board() } else { None };
        Arc::new(Unfolded::new(&solved.unwrap_or(level.board)))
    });
    let has_outputs = !wanted.outputs.is_empty();
    match compare(&Comparison::new(wanted, given).thorough(), args.engine)? {
        Outcome::Proven { .. } if !has_outputs => {
            writeln!(out, "Proven equal, but only because neither has an output: no target has a name.")?;
        }
        Outcome::Proven { input_bits: 0 } => writeln!(out, "Proven equal: they have no inputs, and the same outputs.")?,
        Outcome::Proven { input_bits } => {
            writeln!(
                out,
                "Proven equal for all {} inputs of {}.",
                grouped(1 << input_bits),
                counted(input_bits, "bit")
            )?;
        }
        outcome => return report_no_proof(outcome, args, out).map(|()| ExitStatus::CheckFailed),
    }
    Ok(ExitStatus::Done)
}

fn compare(comparison: &Comparison, engine: ProofEngine) -> Result<Outcome> {
    let context = JobContext::on_all_cores();
    let doing = if comparison.is_a_proof() { "trying every input" } else { "testing seeded runs" };
    progress::with_share(doing, &context.progress, PROGRESS_STEPS, || match engine {
        ProofEngine::Auto => Ok(comparison.run(&context)),
        ProofEngine::Cpu => Ok(comparison.run_on_the_cpu(&context)),
        ProofEngine::Gpu => blocking::open(Need::Computing)
            .and_then(|gpu| comparison.run_on_a_gpu(&context, &gpu))
            .map_err(|error| anyhow!("{error}. `--engine cpu` works without a GPU")),
    })
}

/// Standard output gets only the inputs that show a difference, so that it can be handed to `run`.
fn report_no_proof(outcome: Outcome, args: &Args, out: &mut impl Write) -> Result<()> {
    match outcome {
        Outcome::Differs(difference) => {
            writeln!(out, "{}", csv_header(&difference.inputs))?;
            difference.rows.iter().try_for_each(|row| write_row(out, row))?;
            out.flush()?;
            notice(in_words(&difference, args));
        }
        Outcome::Tested { steps: 0, .. } => {
            notice("this is no proof: neither machine settled in any step that was tried")
        }
        Outcome::Tested { steps, why } => {
            notice(format!(
                "no difference in {} of seeded runs. This is no proof, since {why}",
                counted(steps, "step")
            ));
        }
        Outcome::Unlike(unlike) => notice(format!("not equal: {} has {unlike}", args.file_of(unlike.missing_from))),
        Outcome::Proven { .. } | Outcome::Cancelled => {}
    }
    Ok(())
}

fn in_words(difference: &Difference, args: &Args) -> String {
    let when = match difference.rows.len() {
        1 => "for this input".into(),
        steps => format!("in step {} of these inputs", grouped(steps as u64)),
    };
    let what = match &difference.fault {
        Fault::Wrong { output, wanted, got } => {
            let [first, second] = [Side::Wanted, Side::Given].map(|side| args.file_of(side));
            format!("{} is {wanted} in {first} and {got} in {second}", quoted(output))
        }
        Fault::Unsettled { side, status } => format!("only {} is {}", args.file_of(*side), status.name()),
    };
    format!("not equal: {when}, {what}")
}
