//! Holds the GPU's light against the CPU's: on the level files that are named, or else on random boards.
//!
//!     cargo run --release --no-default-features --example compare [FILE…]

use std::error::Error;
use std::process::ExitCode;

use solstice::{Board, Tracer};

fn main() -> ExitCode {
    compare().unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::from(2)
    })
}

fn compare() -> Result<ExitCode, Box<dyn Error>> {
    let mut boards = Vec::new();
    for path in std::env::args_os().skip(1) {
        let read = || -> Result<Board, Box<dyn Error>> { Ok(std::fs::read_to_string(&path)?.parse()?) };
        let level = read().map_err(|error| format!("{}: {error}", path.display()))?;
        boards.push((path.display().to_string(), level.with_solution().unwrap_or(level)));
    }
    if boards.is_empty() {
        boards.extend((0..200).map(|seed| (format!("seed {seed}"), Board::random(seed))));
    }

    let (mut cpu, mut gpu, mut rays) = (Tracer::cpu(), Tracer::gpu()?, 0);
    for (name, board) in &boards {
        let trace = cpu.trace(board)?;
        if let Some(difference) = trace.difference(&gpu.trace(board)?) {
            println!("{name}: {difference}.\n\n{board}");
            return Ok(ExitCode::FAILURE);
        }
        rays += trace.rays().map(|case| case.len()).sum::<usize>();
    }
    println!("No difference between {cpu} and {gpu}. Boards: {}. Rays: {rays}.", boards.len());
    Ok(ExitCode::SUCCESS)
}
