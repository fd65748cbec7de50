//! `solstice verify`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::engine::{TraceEngineFlag, Tracers};
use super::{ExitStatus, deliver, progress};
use crate::platform::block_on;
use crate::rules::board::Board;
use crate::rules::level::Level;
use crate::rules::text::{counted, printable};
use crate::rules::trace::Layout;
use crate::rules::verify::{Disagreement, hunt};

#[derive(clap::Args)]
pub struct Args {
    /// How many random boards to compare
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u64).range(1..))]
    boards: u64,
    /// The same seed gives the same boards
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Where to write a mismatch [default: mismatch-SEED-BOARD.toml]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitStatus> {
    let mut tracers = Tracers::open(TraceEngineFlag::Both)?;
    writeln!(out, "Comparing {}.", tracers.description())?;
    out.flush()?;
    report(args, out, |board| Ok(tracers.trace(&Arc::new(Layout::new(board)), |_, _| Ok(()))?.disagreement))
}

fn report(
    args: &Args,
    out: &mut impl Write,
    mut compare: impl FnMut(&Board) -> Result<Option<Disagreement>>,
) -> Result<ExitStatus> {
    let bar = progress::bar(args.boards, "boards");
    let mismatch = block_on(hunt(args.boards, args.seed, async |board| compare(board), || bar.inc(1)))?;
    bar.finish_and_clear();
    let Some(mismatch) = mismatch else {
        writeln!(out, "No difference on {} from seed {}.", counted(args.boards, "board"), args.seed)?;
        return Ok(ExitStatus::Done);
    };
    let (number, pieces) = (mismatch.number, counted(mismatch.board.fixed.len(), "piece"));
    writeln!(out, "Board {number} differs. Shrunk from {} to {pieces}:", mismatch.pieces_at_first)?;
    writeln!(out, "  {}.", mismatch.disagreement)?;
    let path = args.output.clone().unwrap_or_else(|| format!("mismatch-{}-{number}.toml", args.seed).into());
    let level = Level::new(format!("Mismatch: seed {}, board {number}", args.seed), mismatch.board);
    deliver(level.to_toml().as_bytes(), Some(&path), out)?;
    writeln!(out, "To see it again: solstice trace {} --engine both", printable(&path.display().to_string()))?;
    Ok(ExitStatus::CheckFailed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::{Gpu, GpuError, GpuTracer};
    use crate::rules::optics::Kind;
    use crate::rules::trace::{CpuTracer, first_difference};

    #[test]
    fn a_planted_fault_is_found_shrunk_and_written_out() {
        let (mut cpu, mut gpu) = (CpuTracer::default(), GpuTracer::new(Gpu::for_tests()).unwrap());
        // The fault: the GPU is told that every bender is turned one step too far.
        let mut compare = |board: &Board| {
            let layout = Layout::new(board);
            let mut wrong = layout.clone();
            for bender in wrong.elements.iter_mut().filter(|element| element.optic.kind == Kind::Bender) {
                bender.optic.angle = bender.optic.angle.turned(1);
            }
            let mut found = None;
            crate::gpu::blocking::each_light(&mut gpu, &Arc::new(wrong), |case, light| {
                let difference = first_difference(&layout, &cpu.light(&layout, case), &light);
                found = found.take().or(difference.map(|difference| Disagreement::InCase { case, difference }));
                Ok::<_, GpuError>(())
            })?;
            Ok(found)
        };
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mismatch.toml");
        let mut out = Vec::new();
        let status = report(&Args { boards: 200, seed: 3, output: Some(path.clone()) }, &mut out, &mut compare);

        assert_eq!(status.unwrap(), ExitStatus::CheckFailed);
        let board = crate::edges::cli::load_level(&path).unwrap().board;
        assert!(board.fixed.len() <= 4 && board.cases.len() == 1, "{board:?}");
        assert!(board.fixed.iter().any(|piece| piece.kind == Kind::Bender));
        let again = compare(&board).unwrap().expect("the written board shows the fault");
        assert!(again.to_string().contains("ray from"));
        assert!(String::from_utf8(out).unwrap().contains(&again.to_string()));
    }
}
