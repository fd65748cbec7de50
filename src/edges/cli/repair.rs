//! `solstice repair`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::solve::{Timeout, write_placement};
use super::{ExitStatus, deliver, notice, progress};
use crate::games::store::LevelFile;
use crate::platform::Disk;
use crate::reasoning::repair::{Aim, changed, propose};
use crate::reasoning::solve::{Effort, GpuSolver};
use crate::rules::text::{counted, listed};

#[derive(clap::Args)]
pub struct Args {
    /// A level file with a stored solution
    file: PathBuf,
    /// Write the level here instead of to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Also spoil every other idea that wins with as few tools
    #[arg(long)]
    only_mine: bool,
    #[command(flatten)]
    time: Timeout,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitStatus> {
    let (level, origin) = LevelFile::open(&Disk, &args.file)?;
    let effort = Effort::for_time(args.time.timeout).on(GpuSolver::if_faster());
    let aim = if args.only_mine { Aim::OnlyMine } else { Aim::Fair };
    let found = progress::watching("repairing", &effort.budget, || propose(&level, aim, &effort));
    let changes = match found {
        Ok(changes) => changes,
        Err(why) => {
            notice(format!("{}: not repaired: {why}", args.file.display()));
            let evidence = why.evidence().filter(|win| !win.is_empty());
            // The status says it too, should standard error be closed.
            drop(evidence.map(|win| write_placement(&mut std::io::stderr(), "  ", win)));
            return Ok(ExitStatus::CheckFailed);
        }
    };
    let repaired = changed(&level, &changes);
    let text = origin.map_or_else(|| repaired.to_toml(), |origin| repaired.to_toml_like(&origin.text));
    deliver(text.as_bytes(), args.output.as_deref(), out)?;
    notice(match changes.len() {
        0 => "it needs no change".into(),
        count => format!("{}: {}", counted(count, "change"), listed(changes, "and")),
    });
    Ok(ExitStatus::Done)
}
