//! `solstice bench`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};

use super::engine::open_gpu_tracer;
use super::figures::{Figures, Latency, write_tables};
use super::level_args::load_level;
use super::output::{deliver, notice};
use super::progress;
use super::status::ExitStatus;
use crate::edges::bench::{
    FRAME_SIZES, MOST_READING_MB, ReadingCost, boards_to_prove, campaign_load_ms, costly_codes, engine_load_ms,
    own_boards, own_machines, own_pairs, reading_cost, search_rates, self_driven_machines, slowest_cancel_ms,
    slowest_deductions_ms, slowest_drawn_beam_ms, slowest_edit_ms, slowest_hint_ms, slowest_live_proof_ms, soak,
    time_compiled, time_equality, time_frames, time_machine, time_proof, time_traces,
};
use crate::gpu::{Gpu, Need, blocking};
use crate::platform::{Disk, Storage as _};
use crate::reasoning::solve::GpuSolver;
use crate::reasoning::solve::SearchEngine;
use crate::rules::board::Board;
use crate::rules::level::Level;
use crate::rules::text::grouped;

#[derive(clap::Args)]
pub struct Args {
    /// Time only the traces of these levels, or with `--only machines` or `compiled` their steps, or with `--only equal` the proof of each pair, with any stored solution placed
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Run one section, and leave the others empty
    #[arg(long, value_name = "SECTION", value_enum, ignore_case = true, conflicts_with = "soak")]
    only: Option<Section>,
    /// Instead, write the boards whose traces are timed into this folder, as level files
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["files", "only", "json", "soak"])]
    save_boards: Option<PathBuf>,
    /// Instead, read the code on standard input, and print what that cost under this name
    #[arg(long, hide = true)]
    reading: Option<String>,
    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,
    /// Instead, edit and draw for so many frames, and exit 1 if memory grows or the edits fail
    #[arg(long, value_name = "FRAMES", conflicts_with = "files", value_parser = clap::value_parser!(u32).range(10..=100_000_000))]
    soak: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Section {
    Traces,
    Machines,
    /// The compiled engine beside the tracer
    Compiled,
    /// Proofs that two machines are equal
    Equal,
    Proofs,
    Searches,
    Frames,
    Latencies,
    /// Only when asked for. It exits 1 if any text takes more than 400 MB
    Readers,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitStatus> {
    if let Some(frames) = args.soak {
        return run_soak(frames, args.json, out);
    } else if let Some(folder) = &args.save_boards {
        return save_boards(folder);
    } else if let Some(name) = &args.reading {
        serde_json::to_writer(out, &reading_cost(name.clone(), &std::io::read_to_string(std::io::stdin())?))?;
        return Ok(ExitStatus::Done);
    }
    let only = if args.files.is_empty() { args.only } else { args.only.or(Some(Section::Traces)) };
    let wants = |section| only.is_none_or(|only| only == section);
    ensure!(
        args.files.is_empty()
            || [Section::Traces, Section::Machines, Section::Compiled, Section::Equal].into_iter().any(wants),
        "level files are timed only by `--only traces`, `machines`, `compiled` or `equal`"
    );
    let boards_for = |section, own: fn() -> Result<Vec<(String, Board)>>| match &args.files[..] {
        _ if !wants(section) => Ok(Vec::new()),
        [] => own(),
        files => files.iter().map(|file| load(file)).collect(),
    };
    let boards = boards_for(Section::Traces, || Ok(own_boards()?))?;
    let machines = boards_for(Section::Machines, own_machines)?;
    let self_driven = boards_for(Section::Compiled, || Ok(self_driven_machines()))?;
    let pairs = if wants(Section::Equal) { pairs_to_prove(&args.files)? } else { Vec::new() };
    // These are measured first, before a graphics driver adds its own memory.
    let readers = if only == Some(Section::Readers) {
        costly_codes().map(cost_in_a_child).collect::<Result<_>>()?
    } else {
        Vec::new()
    };
    let is_bounded = readers.iter().all(|cost| cost.peak_mb <= MOST_READING_MB);
    let mut gpu = open_gpu_tracer().inspect_err(|error| notice(format!("{error}. Timing the CPU only"))).ok();
    let adapter = gpu.as_ref().map(|tracer| tracer.gpu().clone());
    let mut figures = Figures {
        adapter: adapter.as_ref().map(Gpu::name),
        software: adapter.as_ref().map(Gpu::is_software),
        traces: Vec::new(),
        machines: Vec::new(),
        compiled: Vec::new(),
        equal: Vec::new(),
        proofs: Vec::new(),
        searches: Vec::new(),
        frames: Vec::new(),
        latencies: Vec::new(),
        readers,
    };
    let bar = progress::bar(boards.len() as u64, "boards");
    for (name, board) in bar.wrap_iter(boards.iter()) {
        figures.traces.push(time_traces(name, board, gpu.as_mut())?);
    }
    let bar = progress::bar(machines.len() as u64, "machines");
    for (name, board) in bar.wrap_iter(machines.iter()) {
        figures.machines.push(time_machine(name, board, gpu.as_mut())?);
    }
    let bar = progress::bar(self_driven.len() as u64, "compiled machines");
    for (name, board) in bar.wrap_iter(self_driven.iter()) {
        figures.compiled.push(time_compiled(name, board)?);
    }
    let bar = progress::bar(pairs.len() as u64, "pairs");
    for (name, boards) in bar.wrap_iter(pairs.iter()) {
        figures.equal.push(time_equality(name, boards, adapter.as_ref())?);
    }
    if wants(Section::Proofs) || wants(Section::Searches) {
        let solver = adapter.as_ref().map(GpuSolver::on).transpose()?.map(Arc::new);
        let engine = solver.clone().map(|solver| SearchEngine::Gpu(solver));
        if wants(Section::Proofs) {
            let boards = boards_to_prove()?;
            let bar = progress::bar(boards.len() as u64, "proofs");
            let proofs =
                bar.wrap_iter(boards.into_iter()).map(|(name, board)| time_proof(name, &board, engine.as_ref()));
            figures.proofs = proofs.collect::<Result<_, _>>()?;
        }
        if wants(Section::Searches) {
            figures.searches = search_rates(engine);
        }
        solver.map_or(Ok(()), |solver| solver.check())?;
    }
    if let Some(gpu) = adapter
        && wants(Section::Frames)
    {
        figures.frames =
            FRAME_SIZES.into_iter().map(|size| blocking::run(&gpu, time_frames(&gpu, size))).collect::<Result<_>>()?;
    }
    if wants(Section::Latencies) {
        let [counting, reviewing] = slowest_deductions_ms();
        let latencies = [
            ("cancel-a-search", slowest_cancel_ms()),
            ("edit-16384-pieces", slowest_edit_ms()?),
            ("live-proof-3-tools", slowest_live_proof_ms()?),
            ("load-the-campaign", campaign_load_ms()?),
            ("open-the-engine", engine_load_ms()?),
            ("draw-a-beam", slowest_drawn_beam_ms()?),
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
    Ok(if is_bounded { ExitStatus::Done } else { ExitStatus::CheckFailed })
}

/// Reads a share code in a process of its own, so that the peak of memory is that code's alone.
fn cost_in_a_child((name, code): (&str, String)) -> Result<ReadingCost> {
    let mut command = Command::new(std::env::current_exe()?);
    let mut child = command.args(["bench", "--reading", name]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    child.stdin.take().map_or(Ok(()), |mut input| input.write_all(code.as_bytes()))?;
    serde_json::from_slice(&child.wait_with_output()?.stdout).with_context(|| format!("reading {name} did not finish"))
}

fn load(path: &Path) -> Result<(String, Board)> {
    let level = load_level(path)?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok((name, level.solved_board().unwrap_or(level.board)))
}

/// The files in twos, each under the name of its first, or without files the benchmark's own pairs.
fn pairs_to_prove(files: &[PathBuf]) -> Result<Vec<(String, [Board; 2])>> {
    let (pairs, odd_one) = files.as_chunks();
    ensure!(odd_one.is_empty(), "`--only equal` takes its files in pairs");
    if pairs.is_empty() {
        return Ok(own_pairs());
    }
    let load_both = |[first, second]: &[PathBuf; 2]| {
        let (name, board) = load(first)?;
        Ok((name, [board, load(second)?.1]))
    };
    pairs.iter().map(load_both).collect()
}

fn save_boards(folder: &Path) -> Result<ExitStatus> {
    Disk.make_folder(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    for (name, board) in own_boards()? {
        let solution = Some(board.placed.clone()).filter(|placed| !placed.is_empty());
        let level = Level { solution, ..Level::new(&name, board.with_placed(Vec::new())) };
        deliver(
            level.to_toml().as_bytes(),
            Some(&folder.join(name).with_added_extension("toml")),
            &mut std::io::sink(),
        )?;
    }
    Ok(ExitStatus::Done)
}

fn run_soak(frames: u32, is_json: bool, out: &mut impl Write) -> Result<ExitStatus> {
    let bar = progress::bar(frames.into(), "frames");
    let found = soak(&blocking::open(Need::Computing)?, frames, || bar.inc(1))?;
    if is_json {
        writeln!(out, "{}", serde_json::to_string(&found)?)?;
    } else {
        let samples: Vec<String> = found.resident_mib.iter().map(|mib| format!("{mib:.0}")).collect();
        writeln!(out, "{} frames, {} with an edit.", grouped(found.frames.into()), grouped(found.changes.into()))?;
        writeln!(
            out,
            "MiB after each tenth: {}. {}",
            samples.join(" "),
            if found.is_flat { "Flat." } else { "Growing." }
        )?;
    }
    if !found.has_edited() {
        notice("too few of the frames changed the level for this soak to count");
    }
    Ok(if found.is_flat && found.has_edited() { ExitStatus::Done } else { ExitStatus::CheckFailed })
}
