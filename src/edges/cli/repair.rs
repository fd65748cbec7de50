//! `solstice repair`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::solve::{Timeout, write_placement};
use super::{ExitStatus, deliver, notice, progress};
use crate::games::store::LevelFile;
use crate::platform::Disk;
use crate::reasoning::repair::{Aim, Change, KeepFree, NoRepair, Wishes, changed, propose};
use crate::reasoning::solve::{Effort, GpuSolver};
use crate::rules::board::Cell;
use crate::rules::level::Level;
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
    /// Put no wall or pit on this cell. It may be given several times
    #[arg(long, value_name = "X,Y", value_parser = cell)]
    keep_cell: Vec<Cell>,
    /// Put no wall or pit on the beam that starts in this cell or crosses it. It may be given several times
    #[arg(long, value_name = "X,Y", value_parser = cell)]
    keep_beam: Vec<Cell>,
    /// Pass over the proposals before this one
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=99))]
    proposal: u8,
    #[command(flatten)]
    time: Timeout,
}

/// Reads "2,1", or "[2, 1]" as a level's file and this command's messages write it.
fn cell(text: &str) -> Result<Cell, &'static str> {
    let numbers = text.trim().trim_start_matches('[').trim_end_matches(']').split_once(',');
    let at = numbers.and_then(|(x, y)| Some(Cell::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    at.ok_or("a cell is its column and its row, counted from 0, as in 2,1")
}

fn wishes_for(level: &Level, args: &Args) -> Result<Wishes> {
    for &at in args.keep_cell.iter().chain(&args.keep_beam) {
        ensure!(level.board.size.contains(at), "{at} is off the board, which has {} cells", level.board.size);
    }
    for &at in &args.keep_beam {
        ensure!(!KeepFree::Beam(at).cells(level).is_empty(), "no beam starts at {at} or crosses it");
    }
    let cells = args.keep_cell.iter().copied().map(KeepFree::Cell);
    let kept_free = cells.chain(args.keep_beam.iter().copied().map(KeepFree::Beam)).collect();
    Ok(Wishes { aim: if args.only_mine { Aim::OnlyMine } else { Aim::Fair }, kept_free, declined: Vec::new() })
}

/// The proposal with this number, from 1. A level that needs no change has only the one.
fn nth_proposal(level: &Level, mut wishes: Wishes, number: u8, effort: &Effort) -> Result<Vec<Change>, NoRepair> {
    loop {
        let changes = propose(level, &wishes, effort)?;
        if changes.is_empty() || wishes.declined.len() + 1 == usize::from(number) {
            return Ok(changes);
        }
        wishes.declined.push(changes);
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitStatus> {
    let (level, origin) = LevelFile::open(&Disk, &args.file)?;
    let wishes = wishes_for(&level, args)?;
    let effort = Effort::for_time(args.time.timeout).on(GpuSolver::if_faster());
    let found =
        progress::watching("repairing", &effort.budget, || nth_proposal(&level, wishes, args.proposal, &effort));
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
        count => format!("{}: {}", counted(count, "change"), listed(&changes, "and")),
    });
    for wall in changes.iter().filter(|change| change.shuts_in_a_sun(&level)) {
        notice(format!("{wall} stands straight in front of a sun, since no repair was found without it"));
    }
    Ok(ExitStatus::Done)
}
