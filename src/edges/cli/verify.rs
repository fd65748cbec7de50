//! `solstice verify`.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context as _, Result};

use super::engine::{TraceEngineFlag, Tracers};
use super::mismatch_files::write_mismatch;
use super::output::notice;
use super::progress;
use super::rivals::{ForeignTracer, Rival};
use super::status::ExitStatus;
use crate::rules::text::{capitalised, counted, printable};
use crate::rules::verify::{Mismatch, Suite, Trial, at_once, hunt};

#[derive(clap::Args)]
pub struct Args {
    /// How many random boards to compare
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u64).range(1..))]
    boards: u64,
    /// The same seed gives the same boards
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Make every board a machine, which is also run for a few steps
    #[arg(long)]
    machines: bool,
    /// Where to write a mismatch [default: mismatch-SEED-BOARD.toml]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How long the other tracer may take over one answer
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = parse_timeout, requires = "against")]
    timeout: Duration,
    /// Compare this program with our CPU tracer. Every word after it is its own, so this option comes last
    #[arg(long, value_names = ["PROGRAM", "WORDS"], num_args = 1.., allow_hyphen_values = true)]
    against: Vec<OsString>,
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        _ => Err("give a number of seconds above 0, such as 60 or 0.5"),
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitStatus> {
    let suite = if args.machines { Suite::Machines } else { Suite::Boards };
    let Some((program, arguments)) = args.against.split_first() else {
        let mut tracers = Tracers::open(TraceEngineFlag::Both)?;
        writeln!(out, "Comparing {}.", tracers.description())?;
        let both_suites = Suite::both_for(args.boards);
        let only_machines = [(suite, args.boards)];
        return compare(args, if args.machines { &only_machines } else { &both_suites }, &mut tracers, out);
    };
    let mut tracer = ForeignTracer::start(program, arguments, args.timeout)?;
    let command = args.against.join(" ".as_ref());
    writeln!(out, "Comparing the reference, our CPU tracer, and `{}`.", printable(&command.to_string_lossy()))?;
    compare(args, &[(suite, args.boards)], &mut tracer, out).or_else(|error| {
        out.flush()?;
        notice(format!("{error:#}"));
        for line in tracer.into_error_output().lines() {
            notice(format!("the tracer said: {line}"));
        }
        Ok(ExitStatus::BadInput)
    })
}

/// Compares so many trials of each suite, and reports the first mismatch.
fn compare(args: &Args, suites: &[(Suite, u64)], rival: &mut impl Rival, out: &mut impl Write) -> Result<ExitStatus> {
    out.flush()?;
    for &(suite, count) in suites {
        if let Some(mismatch) = find_mismatch(args, suite, count, rival)? {
            return shrink_and_report(args, suite, mismatch, rival, out);
        }
    }
    rival.finish()?;
    // The suite that was asked for has the last word.
    for &(suite, count) in suites.iter().rev() {
        writeln!(out, "No difference on {} from seed {}.", counted(count, suite.noun()), args.seed)?;
    }
    Ok(ExitStatus::Done)
}

fn find_mismatch(args: &Args, suite: Suite, count: u64, rival: &mut impl Rival) -> Result<Option<Mismatch>> {
    let bar = progress::bar(count, &format!("{}s", suite.noun()));
    let mut number = 0;
    let compare = async |trial: &Trial| {
        number += 1;
        bar.inc(1);
        rival.compare(trial, suite, number).with_context(|| {
            let machines = if suite == Suite::Machines { " --machines" } else { "" };
            let command = format!("solstice boards --count {number} --seed {}{machines}", args.seed);
            format!("on {} {number}, the last line of `{command}`", suite.noun())
        })
    };
    at_once(hunt(suite.trials(args.seed), count, compare))
}

fn shrink_and_report(
    args: &Args,
    suite: Suite,
    mut mismatch: Mismatch,
    rival: &mut impl Rival,
    out: &mut impl Write,
) -> Result<ExitStatus> {
    let (noun, number, seed) = (suite.noun(), mismatch.number, args.seed);
    let spinner = progress::spinner("shrinking");
    let shrunk = at_once(mismatch.shrink(async |trial| rival.compare(trial, suite, number)));
    spinner.finish_and_clear();
    // Answers that were out of step with the questions would make a mismatch that is none.
    if shrunk.is_ok() {
        rival.finish()?;
    }
    let pieces = counted(mismatch.trial.piece_count(), "piece");
    writeln!(out, "{} {number} differs. Shrunk from {} to {pieces}:", capitalised(noun), mismatch.pieces_at_first)?;
    writeln!(out, "  {}.", mismatch.disagreement.between(rival.names()))?;
    let title = format!("Mismatch: seed {seed}, {noun} {number}");
    let name = format!("mismatch-{seed}-{}{number}.toml", if suite == Suite::Machines { "machine-" } else { "" });
    write_mismatch(&mismatch, rival, &title, &name, args.output.as_deref(), out)?;
    shrunk.with_context(|| format!("shrinking stopped early, on a part of {noun} {number}"))?;
    Ok(ExitStatus::CheckFailed)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::edges::cli::level_args::load_level;
    use crate::edges::cli::rivals::BothLights;
    use crate::gpu::{Gpu, GpuTracer};
    use crate::rules::optics::Kind;
    use crate::rules::trace::{CpuTracer, Layout, first_difference};
    use crate::rules::verify::Disagreement;

    /// A GPU tracer that is told that every bender is turned one step too far.
    struct Misled(Tracers);

    fn misleading(trial: &Trial) -> Trial {
        let mut trial = trial.clone();
        for bender in Arc::make_mut(&mut trial.board.fixed).iter_mut().filter(|piece| piece.kind == Kind::Bender) {
            bender.angle = bender.angle.turned(1);
        }
        trial
    }

    impl Rival for Misled {
        fn names(&self) -> [&'static str; 2] {
            self.0.names()
        }

        fn compare(&mut self, trial: &Trial, _: Suite, _: u64) -> Result<Option<Disagreement>> {
            let layout = Layout::new(&trial.board);
            let mut found = None;
            self.0.trace(&Arc::new(Layout::new(&misleading(trial).board)), |case, light| {
                let difference = first_difference(&layout, &CpuTracer::default().light(&layout, case), &light);
                found = found.take().or(difference.map(|difference| Disagreement::InCase { case, difference }));
                Ok(())
            })?;
            Ok(found)
        }

        fn rays(&mut self, mismatch: &Mismatch) -> Result<Option<BothLights>> {
            self.0.rays(&Mismatch::new(1, misleading(&mismatch.trial), mismatch.disagreement.clone()))
        }
    }

    #[test]
    fn a_planted_fault_is_found_shrunk_and_written_out_with_its_picture() {
        let mut rival = Misled(Tracers::Gpu(Box::new(GpuTracer::new(Gpu::for_tests()).unwrap())));
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mismatch.toml");
        let output = Some(path.clone());
        let args = Args { boards: 200, seed: 3, machines: false, output, timeout: Duration::MAX, against: Vec::new() };
        let mut out = Vec::new();
        let status = compare(&args, &[(Suite::Boards, 200)], &mut rival, &mut out);

        assert_eq!(status.unwrap(), ExitStatus::CheckFailed);
        let board = load_level(&path).unwrap().board;
        assert!(board.fixed.len() <= 4 && board.cases.len() == 1, "{board:?}");
        assert!(board.fixed.iter().any(|piece| piece.kind == Kind::Bender));
        let again = rival.compare(&Trial::of_board(board), Suite::Boards, 1).unwrap().expect("it shows the fault");
        assert!(again.to_string().contains("ray from"));
        assert!(String::from_utf8(out).unwrap().contains(&again.to_string()));
        assert!(std::fs::read(path.with_extension("png")).unwrap().starts_with(b"\x89PNG"));
    }
}
