//! `solstice generate`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::{ExitStatus, deliver, progress};
use crate::platform::JobContext;
use crate::reasoning::generate::{TIERS, generate};

#[derive(clap::Args)]
pub struct Args {
    /// From 1, the easiest, to 10
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u8).range(1..=TIERS.len() as i64))]
    tier: u8,
    /// The same tier and seed give the same level
    #[arg(long, value_name = "S")]
    seed: u64,
    /// Write the level here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitStatus> {
    let spinner = progress::spinner("generating");
    let text = generate(&TIERS[usize::from(args.tier) - 1], args.seed, &JobContext::on_all_cores())?.to_toml();
    spinner.finish_and_clear();
    deliver(text.as_bytes(), args.output.as_deref(), out).map(|()| ExitStatus::Done)
}
