//! `solstice check`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::levels::visit_levels;
use super::solve::{Timeout, write_placement};
use super::{ExitStatus, notice, progress};
use crate::reasoning::solve::GpuSolver;
use crate::reasoning::solve::{Effort, Flaw, flaws};
use crate::rules::board::tools_used;
use crate::rules::level::Level;
use crate::rules::text::{counted, listed, printable};

#[derive(clap::Args)]
pub struct Args {
    /// Level files, packs, or folders to search for .toml files
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    time: Timeout,
}

#[derive(Default)]
struct Tally {
    fair: usize,
    unfair: usize,
    unproven: usize,
    unreadable: usize,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitStatus> {
    let mut tally = Tally::default();
    visit_levels(&args.paths, |found| {
        match found {
            Ok((level, file)) => check(&level, &file, args, &mut tally, out)?,
            Err(error) => {
                notice(format!("{error:#}"));
                tally.unreadable += 1;
            }
        }
        Ok(())
    })?;
    let Tally { fair, unfair, unproven, unreadable } = tally;
    let troubles = [(unfair, "unfair"), (unproven, "not proven"), (unreadable, "unreadable")];
    let troubles: String =
        troubles.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!(", {count} {what}")).collect();
    writeln!(out, "{}: {fair} fair{troubles}.", counted(fair + unfair + unproven + unreadable, "level"))?;
    Ok(match (unreadable, unfair + unproven) {
        (0, 0) => ExitStatus::Done,
        (0, _) => ExitStatus::CheckFailed,
        _ => ExitStatus::BadInput,
    })
}

fn check(level: &Level, file: &Path, args: &Args, tally: &mut Tally, out: &mut impl Write) -> Result<()> {
    let effort = Effort::for_time(args.time.timeout).on(GpuSolver::if_faster());
    let found: Vec<Flaw> = progress::watching("checking", &effort.budget, || flaws(level, &effort).collect());
    write!(out, "{}: ", printable(&file.display().to_string()))?;
    if found.is_empty() {
        tally.fair += 1;
        let needed = listed(level.teaches.iter().map(|kind| format!("the {kind}")), "and");
        let tools = counted(tools_used(level.solution.iter().flatten()), "tool");
        writeln!(out, "fair. It takes {tools}{}{needed}.", if needed.is_empty() { "" } else { ", and needs " })?;
    } else if found.iter().all(|flaw| matches!(flaw, Flaw::Unproven { .. })) {
        tally.unproven += 1;
        writeln!(out, "not proven.")?;
    } else {
        tally.unfair += 1;
        writeln!(out, "unfair.")?;
    }
    for flaw in &found {
        writeln!(out, "  - {flaw}")?;
        let stored =
            level.solution.as_deref().filter(|_| matches!(flaw, Flaw::Idle { .. } | Flaw::SolutionLoses { .. }));
        flaw.evidence()
            .or(stored)
            .filter(|pieces| !pieces.is_empty())
            .map_or(Ok(()), |pieces| write_placement(out, "    ", pieces))?;
    }
    Ok(out.flush()?)
}
