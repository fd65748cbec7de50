//! `solstice bench`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::engine::open_gpu_tracer;
use super::{Finding, notice, progress};
use crate::bench::{
    FRAME_SIZES, FrameTimes, PROVEN_TIERS, ProofTimes, SearchRate, TraceTimes, campaign_load_ms, own_boards,
    search_rates, slowest_cancel_ms, slowest_deductions_ms, slowest_edit_ms, slowest_hint_ms, slowest_live_proof_ms,
    soak, time_frames, time_proof, time_traces,
};
use crate::board::Board;
use crate::gpu::{Gpu, GpuSolver};
use crate::solve::Engine;
use crate::text::{grouped, printable};

#[derive(clap::Args)]
pub struct Args {
    /// Time only the traces of these levels, with any stored solution placed
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Run one section, and leave the others empty
    #[arg(long, value_name = "SECTION", value_enum, ignore_case = true, conflicts_with = "soak")]
    only: Option<Section>,
    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,
    /// Instead, edit and draw for so many frames, and exit 1 if memory grows
    #[arg(long, value_name = "FRAMES", conflicts_with = "files", value_parser = clap::value_parser!(u32).range(10..=100_000_000))]
    soak: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Section {
    Traces,
    Proofs,
    Searches,
    Frames,
    Latencies,
}

#[derive(serde::Serialize)]
struct Figures {
    adapter: Option<String>,
    /// Whether the adapter is a program on the CPU, whose times say nothing of a real GPU.
    software: Option<bool>,
    traces: Vec<TraceTimes>,
    proofs: Vec<ProofTimes>,
    searches: Vec<SearchRate>,
    frames: Vec<FrameTimes>,
    latencies: Vec<Latency>,
}

/// How long someone waits for something.
#[derive(serde::Serialize)]
struct Latency {
    name: &'static str,
    ms: f64,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<Finding> {
    if let Some(frames) = args.soak {
        return run_soak(frames, args.json, out);
    }
    let only = args.only.or((!args.files.is_empty()).then_some(Section::Traces));
    let wants = |section| only.is_none_or(|only| only == section);
    ensure!(args.files.is_empty() || wants(Section::Traces), "level files are timed only by `--only traces`");
    let boards = match &args.files[..] {
        [] if wants(Section::Traces) => own_boards()?,
        files => files.iter().map(|file| load(file)).collect::<Result<_>>()?,
    };
    let mut gpu = open_gpu_tracer().inspect_err(|error| notice(format!("{error}. Timing the CPU only"))).ok();
    let adapter = gpu.as_ref().map(|tracer| tracer.gpu().clone());
    let mut figures = Figures {
        adapter: adapter.as_ref().map(Gpu::name),
        software: adapter.as_ref().map(Gpu::is_software),
        traces: Vec::new(),
        proofs: Vec::new(),
        searches: Vec::new(),
        frames: Vec::new(),
        latencies: Vec::new(),
    };
    let bar = progress::bar(boards.len() as u64, "boards");
    for (name, board) in bar.wrap_iter(boards.iter()) {
        figures.traces.push(time_traces(name, board, gpu.as_mut())?);
    }
    if wants(Section::Proofs) || wants(Section::Searches) {
        let solver = adapter.as_ref().map(GpuSolver::on).transpose()?.map(Arc::new);
        let engine = solver.clone().map(|solver| Engine::Gpu(solver));
        if wants(Section::Proofs) {
            let bar = progress::bar(PROVEN_TIERS.len() as u64, "proofs");
            let proofs = bar.wrap_iter(PROVEN_TIERS.into_iter()).map(|tier| time_proof(tier, engine.as_ref()));
            figures.proofs = proofs.collect::<Result<_, _>>()?;
        }
        if wants(Section::Searches) {
            figures.searches = search_rates(engine);
        }
        solver.map_or(Ok(()), |solver| solver.check())?;
    }
    if let Some(gpu) = adapter.filter(|_| wants(Section::Frames)) {
        figures.frames = FRAME_SIZES.into_iter().map(|size| time_frames(&gpu, size)).collect::<Result<_>>()?;
    }
    if wants(Section::Latencies) {
        let [counting, reviewing] = slowest_deductions_ms();
        let latencies = [
            ("cancel-a-search", slowest_cancel_ms()),
            ("edit-16384-pieces", slowest_edit_ms()?),
            ("live-proof-3-tools", slowest_live_proof_ms()?),
            ("load-the-campaign", campaign_load_ms()?),
            ("slowest-hint", slowest_hint_ms()?),
            ("bombe-count-6-places", counting),
            ("bombe-review-6-places", reviewing),
        ];
        figures.latencies = latencies.map(|(name, ms)| Latency { name, ms }).into();
    }
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&figures)?)?;
    } else {
        write_tables(out, &figures)?;
    }
    Ok(Finding::Done)
}

fn load(path: &Path) -> Result<(String, Board)> {
    let level = crate::store::load_level(path)?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok((name, level.solved_board().unwrap_or(level.board)))
}

fn run_soak(frames: u32, is_json: bool, out: &mut impl Write) -> Result<Finding> {
    let bar = progress::bar(frames.into(), "frames");
    let found = soak(&Gpu::headless()?, frames, || bar.inc(1))?;
    if is_json {
        writeln!(out, "{}", serde_json::to_string(&found)?)?;
    } else {
        let samples: Vec<String> = found.resident_mib.iter().map(|mib| format!("{mib:.0}")).collect();
        writeln!(out, "{} frames, {} with a new board.", grouped(found.frames.into()), grouped(found.changes.into()))?;
        writeln!(
            out,
            "MiB after each tenth: {}. {}",
            samples.join(" "),
            if found.is_flat { "Flat." } else { "Growing." }
        )?;
    }
    Ok(if found.is_flat { Finding::Done } else { Finding::CheckFailed })
}

/// Nothing, if it has no rows.
fn write_table<const N: usize>(
    out: &mut impl Write,
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> std::io::Result<()> {
    let rows: Vec<_> = std::iter::once(headings.map(String::from)).chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    for (index, row) in rows.iter().enumerate().filter(|_| rows.len() > 1) {
        write!(out, "{}{:<2$}", if index == 0 { "\n" } else { "" }, row[0], widths[0])?;
        row.iter().zip(widths).skip(1).try_for_each(|(cell, width)| write!(out, "  {cell:>width$}"))?;
        writeln!(out)?;
    }
    Ok(())
}

fn write_tables(out: &mut impl Write, figures: &Figures) -> std::io::Result<()> {
    writeln!(out, "Adapter: {}", figures.adapter.as_deref().unwrap_or("none"))?;
    if figures.software == Some(true) {
        writeln!(out, "This adapter runs on the CPU, so its times are not those of a GPU.")?;
    }
    let ms = |ms: f64| if ms < 10.0 { format!("{ms:.4}") } else { format!("{ms:.1}") };
    let any_ms = |time: Option<f64>| time.map_or("-".into(), ms);
    let traces = figures.traces.iter().map(|trace| {
        let [wall, device, longest] = [trace.gpu_ms, trace.device_ms, trace.longest_submission_ms].map(any_ms);
        [printable(&trace.name), grouped(trace.rays), ms(trace.cpu_ms), wall, device, longest]
    });
    write_table(out, ["trace", "rays", "CPU ms", "adapter ms", "by its clock", "longest submission"], traces)?;
    let works = figures.traces.iter().filter_map(|trace| {
        let counts = [trace.gpu_submissions?, trace.gpu_dispatches?, trace.gpu_cells_walked?];
        let [submissions, dispatches, cells] = counts.map(|count| grouped(count.into()));
        Some([printable(&trace.name), submissions, dispatches, cells, grouped(trace.gpu_bytes_moved? as u64)])
    });
    write_table(out, ["adapter's work", "submissions", "dispatches", "cells walked", "bytes moved"], works)?;
    let proofs = figures.proofs.iter().map(|ProofTimes { name, tools, cpu_ms, gpu_ms, boards, threads }| {
        [name.clone(), tools.to_string(), ms(*cpu_ms), any_ms(*gpu_ms), grouped(*boards), threads.to_string()]
    });
    write_table(out, ["proof", "tools", "CPU ms", "adapter ms", "CPU boards", "threads"], proofs)?;
    let searches =
        figures.searches.iter().map(|SearchRate { engine, threads, boards_a_second, depth_ms, depth_boards }| {
            let depths: Vec<String> = depth_ms
                .iter()
                .zip(depth_boards)
                .map(|(time, &boards)| format!("{time:.1} ({})", grouped(boards)))
                .collect();
            [engine.to_string(), threads.to_string(), grouped(*boards_a_second as u64), depths.join(", ")]
        });
    write_table(out, ["search", "threads", "boards a second", "ms (boards) to prove 1, 2, … tools"], searches)?;
    let frames =
        figures.frames.iter().map(|FrameTimes { name, frames, median_ms, p99_ms, floor_ms, pass_ms, allocations }| {
            let passes: Vec<String> =
                pass_ms.iter().map(|(pass, time)| format!("{pass} {}", any_ms(time.as_f64()))).collect();
            [
                name.clone(),
                frames.to_string(),
                ms(*median_ms),
                ms(*p99_ms),
                ms(*floor_ms),
                allocations.to_string(),
                passes.join(", "),
            ]
        });
    write_table(out, ["frame", "frames", "median ms", "99th ms", "floor ms", "allocations", "passes, ms"], frames)?;
    write_table(out, ["latency", "ms"], figures.latencies.iter().map(|latency| [latency.name.into(), ms(latency.ms)]))
}
