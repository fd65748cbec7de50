//! What `solstice bench` has measured, and its tables.

use std::io::Write;

use crate::edges::bench::{
    CompiledTimes, EqualityRates, FrameTimes, MachineTimes, ProofTimes, ReadingCost, SearchRate, TraceTimes,
};
use crate::rules::text::{grouped, printable};

#[derive(serde::Serialize)]
pub struct Figures {
    pub adapter: Option<String>,
    /// Whether the adapter is a program on the CPU, whose times say nothing of a real GPU.
    pub software: Option<bool>,
    pub traces: Vec<TraceTimes>,
    pub machines: Vec<MachineTimes>,
    pub compiled: Vec<CompiledTimes>,
    pub equal: Vec<EqualityRates>,
    pub proofs: Vec<ProofTimes>,
    pub searches: Vec<SearchRate>,
    pub frames: Vec<FrameTimes>,
    pub latencies: Vec<Latency>,
    pub readers: Vec<ReadingCost>,
}

/// How long someone waits for something.
#[derive(serde::Serialize)]
pub struct Latency {
    pub name: &'static str,
    pub ms: f64,
}

/// Writes a table after a blank line, with the first column to the left. A table with no rows is left out.
fn write_table<const N: usize>(
    out: &mut impl Write,
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> std::io::Result<()> {
    let rows: Vec<_> = std::iter::once(headings.map(String::from)).chain(rows).collect();
    if rows.len() == 1 {
        return Ok(());
    }
    writeln!(out)?;
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    for row in &rows {
        write!(out, "{:<1$}", row[0], widths[0])?;
        row.iter().zip(widths).skip(1).try_for_each(|(cell, width)| write!(out, "  {cell:>width$}"))?;
        writeln!(out)?;
    }
    Ok(())
}

pub fn write_tables(out: &mut impl Write, figures: &Figures) -> std::io::Result<()> {
    writeln!(out, "Adapter: {}", figures.adapter.as_deref().unwrap_or("none"))?;
    if figures.software == Some(true) {
        writeln!(out, "This adapter runs on the CPU, so its times are not those of a GPU.")?;
    }
    let ms = |ms: f64| if ms < 10.0 { format!("{ms:.4}") } else { format!("{ms:.1}") };
    let any_ms = |time: Option<f64>| time.map_or("-".into(), ms);
    let traces = figures.traces.iter().map(|trace| {
        let [wall, device, longest] = [trace.gpu_ms, trace.device_ms, trace.longest_submission_ms].map(any_ms);
        let [ratio, target] = [trace.gpu_to_cpu, trace.gpu_to_cpu_target]
            .map(|ratio| ratio.map_or("-".into(), |ratio| format!("{ratio:.1}")));
        [printable(&trace.name), grouped(trace.rays), ms(trace.cpu_ms), wall, ratio, target, device, longest]
    });
    let headings =
        ["trace", "rays", "CPU ms", "adapter ms", "times the CPU", "target", "by its clock", "longest submission"];
    write_table(out, headings, traces)?;
    let works = figures.traces.iter().filter_map(|trace| {
        let counts = [trace.gpu_submissions?, trace.gpu_dispatches?, trace.gpu_cells_walked?];
        let [submissions, dispatches, cells] = counts.map(|count| grouped(count.into()));
        Some([printable(&trace.name), submissions, dispatches, cells, grouped(trace.gpu_bytes_moved? as u64)])
    });
    write_table(out, ["adapter's work", "submissions", "dispatches", "cells walked", "bytes moved"], works)?;
    let machines = figures.machines.iter().map(|machine| {
        let rate = |steps: f64| if steps < 100.0 { format!("{steps:.1}") } else { grouped(steps as u64) };
        let [edit, step] = [machine.edit_to_picture_ms, machine.step_to_picture_ms].map(any_ms);
        let on_gpu = machine.gpu_steps_a_second.map_or("-".into(), rate);
        [printable(&machine.name), grouped(machine.pieces.into()), rate(machine.cpu_steps_a_second), on_gpu, edit, step]
    });
    let headings = [
        "machine",
        "pieces",
        "CPU steps a second",
        "adapter steps a second",
        "edit to picture, ms",
        "step to picture, ms",
    ];
    write_table(out, headings, machines)?;
    let compiled = figures.compiled.iter().map(|times| {
        let (traced, compiled) = (times.traced_steps_a_second, times.compiled_steps_a_second);
        let [gates, traced, compiled, ratio] =
            [times.gates as f64, traced, compiled, compiled / traced].map(|figure| grouped(figure as u64));
        [printable(&times.name), gates, traced, compiled, ratio, ms(times.edit_to_running_ms)]
    });
    let headings = ["compiled", "gates", "steps a second: traced", "compiled", "times as many", "edit to running, ms"];
    write_table(out, headings, compiled)?;
    let pairs = figures.equal.iter().map(|pair| {
        let millions = |rate: f64| format!("{:.1}", rate / 1e6);
        let [one, all] = [pair.one_core_inputs_a_second, pair.cpu_inputs_a_second].map(millions);
        let on_gpu = pair.gpu_inputs_a_second.map_or("-".into(), millions);
        [printable(&pair.name), pair.input_bits.to_string(), ms(pair.plan_ms), one, all, on_gpu]
    });
    write_table(
        out,
        ["equal", "input bits", "plan ms", "million inputs a second: one core", "all cores", "adapter"],
        pairs,
    )?;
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
    // Each engine's last rate is the one with the most threads.
    let widest = |engine| {
        figures.searches.iter().rfind(|rate| rate.engine == engine).into_iter().flat_map(|rate| &rate.depth_ms)
    };
    if let Some(((cpu, host), tools)) = widest("cpu").zip(widest("host")).zip(1..).last() {
        writeln!(out, "At {tools} tools, the host's share bounds a GPU at {:.0} times the CPU's speed.", cpu / host)?;
    }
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
    let readers = figures.readers.iter().map(|ReadingCost { name, code_bytes, ms: time, peak_mb }| {
        [name.clone(), grouped(*code_bytes as u64), ms(*time), format!("{peak_mb:.0}")]
    });
    write_table(out, ["reading", "bytes of code", "ms", "peak MB"], readers)?;
    write_table(out, ["latency", "ms"], figures.latencies.iter().map(|latency| [latency.name.into(), ms(latency.ms)]))
}
