//! `solstice bench`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::engine::open_gpu_tracer;
use super::{Finding, notice, progress};
use crate::bench::{
    PROVEN_TIERS, ProofTimes, TraceTimes, campaign_load_ms, own_boards, slowest_cancel_ms, slowest_deductions_ms,
    slowest_edit_ms, slowest_hint_ms, slowest_live_proof_ms, time_proof, time_traces,
};
use crate::board::Board;
use crate::level::Level;
use crate::text::{grouped, printable};

#[derive(clap::Args)]
pub struct Args {
    /// Time only the traces of these levels, with any stored solution placed
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Figures {
    adapter: Option<String>,
    /// Whether the adapter is a program on the CPU, whose times say nothing of a real GPU.
    software: Option<bool>,
    traces: Vec<TraceTimes>,
    proofs: Vec<ProofTimes>,
    latencies: Vec<Latency>,
}

/// How long someone waits for something.
#[derive(serde::Serialize)]
struct Latency {
    name: &'static str,
    ms: f64,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<Finding> {
    let boards = if args.files.is_empty() {
        own_boards()?
    } else {
        args.files.iter().map(|file| load(file)).collect::<Result<_>>()?
    };
    let mut gpu = open_gpu_tracer().inspect_err(|error| notice(format!("{error}. Timing the CPU only"))).ok();
    let adapter = gpu.as_ref().map(|tracer| tracer.gpu());
    let mut figures = Figures {
        adapter: adapter.map(|gpu| gpu.name()),
        software: adapter.map(|gpu| gpu.is_software()),
        traces: Vec::new(),
        proofs: Vec::new(),
        latencies: Vec::new(),
    };
    let bar = progress::bar(boards.len() as u64, "boards");
    for (name, board) in bar.wrap_iter(boards.iter()) {
        figures.traces.push(time_traces(name, board, gpu.as_mut())?);
    }
    if args.files.is_empty() {
        let bar = progress::bar(PROVEN_TIERS.len() as u64, "proofs");
        figures.proofs = bar.wrap_iter(PROVEN_TIERS.into_iter()).map(time_proof).collect::<Result<_, _>>()?;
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
    let level = Level::load(path)?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok((name, level.solved_board().unwrap_or(level.board)))
}

fn write_tables(out: &mut impl Write, figures: &Figures) -> std::io::Result<()> {
    writeln!(out, "Adapter: {}", figures.adapter.as_deref().unwrap_or("none"))?;
    if figures.software == Some(true) {
        writeln!(out, "This adapter runs on the CPU, so its times are not those of a GPU.")?;
    }
    writeln!(out, "\n{:<20} {:>11} {:>12} {:>12} {:>12}", "trace", "rays", "CPU ms", "adapter ms", "submissions")?;
    for TraceTimes { name, rays, cpu_ms, gpu_ms, gpu_submissions } in &figures.traces {
        let gpu_ms = gpu_ms.map_or("-".into(), |ms| format!("{ms:.4}"));
        let submissions = gpu_submissions.map_or("-".into(), |count| count.to_string());
        writeln!(out, "{:<20} {:>11} {cpu_ms:>12.4} {gpu_ms:>12} {submissions:>12}", printable(name), grouped(*rays))?;
    }
    if !figures.proofs.is_empty() {
        writeln!(out, "\n{:<20} {:>11} {:>12} {:>12} {:>12}", "proof", "tools", "CPU ms", "boards", "threads")?;
    }
    for ProofTimes { name, tools, cpu_ms, boards, threads } in &figures.proofs {
        writeln!(out, "{name:<20} {tools:>11} {cpu_ms:>12.3} {:>12} {threads:>12}", grouped(*boards))?;
    }
    if !figures.latencies.is_empty() {
        writeln!(out, "\n{:<32} {:>12}", "latency", "ms")?;
    }
    figures.latencies.iter().try_for_each(|Latency { name, ms }| writeln!(out, "{name:<32} {ms:>12.3}"))
}
