//! `solstice check`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow};

use super::load_level;
use super::solve::{Timeout, write_placement};
use super::{ExitStatus, notice, progress};
use crate::board::tools_used;
use crate::level::{Level, PACK_FILE};
use crate::solve::GpuSolver;
use crate::solve::{Effort, Flaw, flaws};
use crate::text::{counted, listed, printable};

#[derive(clap::Args)]
pub struct Args {
    /// Level files, or folders to search for .toml files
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
    let is_pack = |file: &Result<PathBuf>| file.as_ref().is_ok_and(|path| path.ends_with(PACK_FILE));
    for file in args.paths.iter().flat_map(|path| level_files(path)).filter(|file| !is_pack(file)) {
        match file.and_then(|file| Ok((load_level(&file)?, file))) {
            Ok((level, file)) => check(&level, &file, args, &mut tally, out)?,
            Err(error) => {
                notice(format!("{error:#}"));
                tally.unreadable += 1;
            }
        }
    }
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

/// The file itself, or the level files under a folder, with an error for each part of it that cannot be read.
fn level_files(path: &Path) -> Vec<Result<PathBuf>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let files = files_under(path);
    if files.is_empty() { vec![Err(anyhow!("{}: this folder holds no .toml file", path.display()))] } else { files }
}

fn files_under(folder: &Path) -> Vec<Result<PathBuf>> {
    let listing = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<PathBuf> = match listing.with_context(|| format!("{}: cannot be read", folder.display())) {
        Ok(entries) => entries,
        Err(error) => return vec![Err(error)],
    };
    entries.retain(|entry| entry.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
    entries.sort();
    let files = |entry: PathBuf| {
        if entry.is_dir() && !entry.is_symlink() {
            return files_under(&entry);
        }
        let is_level = entry.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        is_level.then_some(Ok(entry)).into_iter().collect()
    };
    entries.into_iter().flat_map(files).collect()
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
