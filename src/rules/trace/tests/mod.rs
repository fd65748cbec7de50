//! Both tracers, held against answers worked out by hand and against each other.

mod circuits;
mod geometry;
mod literal_machine;
mod machine_properties;
mod machines;
mod properties;
mod reuse;
mod step_tables;
mod wires;

pub use machine_properties::random_machine;
pub use wires::random_circuit;

use std::sync::{Arc, LazyLock, Mutex};

use super::{CpuTracer, Layout, Light, first_difference};
use crate::gpu::{Gpu, GpuError, GpuTracer, blocking};
use crate::rules::board::Board;
use crate::rules::level::Level;

/// A board from terse rows, each "kind x y" and then any of: an angle, a colour, `@name`, `~link`, `#chip`, `*bits`
/// and `^place`. `rest` is more of the level file, such as its cases or some [`sketch_chip`]s.
pub fn sketch(size: [u16; 2], rows: &str, rest: &str) -> Level {
    let is_machine = rows.contains(['#', '*', '^']) || rows.contains("phosphor");
    let format = if is_machine { 2 } else { 1 };
    Level::parse(&format!("format = {format}\ntitle = 'Sketch'\n{}{rest}", board_keys(size, rows)), "sketch").unwrap()
}

/// The table of one chip in a level file, from rows like those of [`sketch`].
pub fn sketch_chip(name: &str, size: [u16; 2], rows: &str) -> String {
    format!("[chips.{name}]\n{}", board_keys(size, rows))
}

fn board_keys(size: [u16; 2], rows: &str) -> String {
    let line = |row: &str| {
        let words: Vec<&str> = row.split_whitespace().collect();
        let extras = words[3..].iter().map(|word| match word.split_at(1) {
            ("@", name) => format!(", name = '{name}'"),
            ("~", link) => format!(", link = '{link}'"),
            ("#", chip) => format!(", chip = '{chip}'"),
            ("*", bits) => format!(", bits = {bits}"),
            ("^", place) => format!(", place = {place}"),
            _ if word.parse::<i32>().is_ok() => format!(", angle = {word}"),
            _ => format!(", color = '{word}'"),
        });
        let letter = if words[0] == "glyph" { ", letter = 'A'" } else { "" };
        format!(
            "{{ kind = '{}', at = [{}, {}]{letter}{} }},\n",
            words[0],
            words[1],
            words[2],
            extras.collect::<String>()
        )
    };
    let pieces: String = rows.split(';').filter(|row| !row.trim().is_empty()).map(line).collect();
    format!("size = {size:?}\npieces = [\n{pieces}]\n")
}

/// The light of each case and whether the board is won, once `gpu` has been seen to agree with the CPU on all of it.
pub fn agreed_by(gpu: &mut GpuTracer, layout: Layout) -> (Vec<Light>, bool) {
    let (layout, mut cpu, mut lights) = (Arc::new(layout), CpuTracer::default(), Vec::new());
    let won = blocking::each_light(gpu, &layout, |case, light| {
        assert_eq!(first_difference(&layout, &cpu.light(&layout, case), &light), None, "case {case}");
        lights.push(light);
        Ok::<_, GpuError>(())
    });
    let shown = layout.case_count / 2;
    let reading = cpu.reading(&layout, shown);
    assert_eq!(blocking::reading(gpu, &layout, shown).unwrap(), reading);
    assert_eq!((won.unwrap(), reading.outcome()), (reading.verdict.won, lights[shown].outcome));
    (lights, reading.verdict.won)
}

pub fn agreed(layout: Layout) -> (Vec<Light>, bool) {
    static TRACER: LazyLock<Mutex<GpuTracer>> = LazyLock::new(|| Mutex::new(GpuTracer::new(Gpu::for_tests()).unwrap()));
    agreed_by(&mut TRACER.lock().unwrap_or_else(|poisoned| poisoned.into_inner()), layout)
}

fn light_of(board: &Board) -> Light {
    agreed(Layout::new(board)).0.remove(0)
}
