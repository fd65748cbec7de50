//! `solstice check`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::Result;

use super::levels::visit_levels;
use super::solve::{Timeout, write_placement};
use super::{ExitStatus, notice, progress};
use crate::platform::JobContext;
use crate::reasoning::judge::{Audit, audit};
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
struct VerdictCounts {
    fair: usize,
    unfair: usize,
    unproven: usize,
    unreadable: usize,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitStatus> {
    let mut counts = VerdictCounts::default();
    visit_levels(&args.paths, |found| {
        match found {
            Ok((level, file)) => check(&level, &file, args, &mut counts, out)?,
            Err(error) => {
                notice(format!("{error:#}"));
                counts.unreadable += 1;
            }
        }
        Ok(())
    })?;
    let VerdictCounts { fair, unfair, unproven, unreadable } = counts;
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

fn check(level: &Level, file: &Path, args: &Args, counts: &mut VerdictCounts, out: &mut impl Write) -> Result<()> {
    if level.task.is_some() {
        return check_the_task(level, file, args.time.timeout, counts, out);
    }
    let effort = Effort::for_time(args.time.timeout).on(GpuSolver::if_faster());
    let found: Vec<Flaw> = progress::watching("checking", &effort.budget, || flaws(level, &effort).collect());
    write!(out, "{}: ", printable(&file.display().to_string()))?;
    if found.is_empty() {
        counts.fair += 1;
        let needed = listed(level.teaches.iter().map(|kind| format!("the {kind}")), "and");
        let tools = counted(tools_used(level.solution.iter().flatten()), "tool");
        writeln!(out, "fair. It takes {tools}{}{needed}.", if needed.is_empty() { "" } else { ", and needs " })?;
    } else if found.iter().all(Flaw::is_unproven) {
        counts.unproven += 1;
        // With no search to wait for, tracing has settled these two, and they are all that is known.
        let is_traced = found.iter().all(|flaw| matches!(flaw, Flaw::NotSearched { .. }));
        let known = if is_traced { " The stored solution wins, and the bare board does not." } else { "" };
        writeln!(out, "not proven.{known}")?;
    } else {
        counts.unfair += 1;
        writeln!(out, "unfair.")?;
    }
    for flaw in &found {
        writeln!(out, "  - {flaw}")?;
        let is_about_the_solution = matches!(flaw, Flaw::Idle { .. } | Flaw::SolutionLoses { .. });
        let shown = if is_about_the_solution { level.solution.as_deref() } else { flaw.evidence() };
        if let Some(pieces) = shown.filter(|pieces| !pieces.is_empty()) {
            write_placement(out, "    ", pieces)?;
        }
    }
    Ok(out.flush()?)
}

fn check_the_task(
    level: &Level,
    file: &Path,
    timeout: Duration,
    counts: &mut VerdictCounts,
    out: &mut impl Write,
) -> Result<()> {
    let audit = audit_within(level, timeout);
    write!(out, "{}: ", printable(&file.display().to_string()))?;
    let Some(audit) = audit else {
        counts.unproven += 1;
        return Ok(writeln!(out, "not proven. The time ran out; give it a longer --timeout.")?);
    };
    match audit.certainty {
        Some(certainty) if audit.flaws.is_empty() => {
            counts.fair += 1;
            writeln!(out, "fair. {}", certainty.sentence())?;
            writeln!(out, "    records = {}", audit.best.inline_table())?;
        }
        _ => {
            counts.unfair += 1;
            writeln!(out, "unfair.")?;
        }
    }
    for flaw in &audit.flaws {
        writeln!(out, "  - {flaw}")?;
    }
    Ok(out.flush()?)
}

/// There is none if the time runs out.
fn audit_within(level: &Level, timeout: Duration) -> Option<Audit> {
    let context = JobContext::on_all_cores();
    let (finished, answer) = mpsc::channel();
    std::thread::scope(|scope| {
        let context = &context;
        scope.spawn(move || finished.send(audit(level, context)));
        let found = answer.recv_timeout(timeout);
        context.progress.cancel();
        found.ok().flatten()
    })
}
