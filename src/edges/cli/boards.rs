//! `solstice boards`.

use std::io::Write;

use anyhow::Result;

use super::output::Output;
use super::protocol::Request;
use super::status::ExitStatus;
use crate::rules::verify::Suite;

#[derive(clap::Args)]
pub struct Args {
    /// How many boards to print
    #[arg(long, value_name = "N", default_value_t = 500)]
    count: u64,
    /// The same seed gives the same boards
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Print machines instead, each with inputs for a few steps
    #[arg(long)]
    machines: bool,
}

pub fn run(args: &Args, out: &mut Output<impl Write>) -> Result<ExitStatus> {
    let suite = if args.machines { Suite::Machines } else { Suite::Boards };
    for (number, trial) in (1..=args.count).zip(suite.trials(args.seed)) {
        writeln!(out, "{}", serde_json::to_string(&Request::of(&trial, suite, number))?)?;
        if out.is_closed() {
            break;
        }
    }
    Ok(ExitStatus::Done)
}
