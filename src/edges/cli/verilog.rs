//! `solstice verilog`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::level_args::{LevelArgs, require_a_machine};
use super::output::{deliver, require_another_file};
use super::status::ExitStatus;
use crate::rules::trace::{CpuMachine, Unfolded};
use crate::rules::verilog::Verilog;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// Write it here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitStatus> {
    let (level, board) = args.level.load()?;
    require_a_machine(&level, args.level.solution, &args.level.file)?;
    if let Some(output) = &args.output {
        require_another_file("the Verilog", output, &args.level.file)?;
    }
    let verilog = Verilog::of(&CpuMachine::new(Arc::new(Unfolded::new(&board))))
        .map_err(|cause| anyhow!("{} cannot be written as Verilog: {cause}", args.level.file.display()))?;
    deliver(verilog.to_string().as_bytes(), args.output.as_deref(), out)?;
    Ok(ExitStatus::Done)
}
