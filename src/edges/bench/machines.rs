//! Times machines: their steps on each engine, and the wait from an edit or a step to its light on the GPU.

use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};

use super::compiled::with_a_piece_fewer;
use super::timing::median_ms;
use crate::games::workshop::Run;
use crate::gpu::{GpuMachine, GpuTracer, blocking};
use crate::rules::board::{Board, Cell, Chip, Numbers, Piece, Size};
use crate::rules::optics::Kind;
use crate::rules::trace::{CpuMachine, Machine, Status, Unfolded};

#[derive(serde::Serialize)]
pub struct MachineTimes {
    pub name: String,
    /// The cells that its pieces cover, counting those inside every use of a chip.
    pub pieces: u32,
    pub cpu_steps_a_second: f64,
    pub gpu_steps_a_second: Option<f64>,
    /// From a changed board until the GPU has traced its picture, as in the Workshop.
    pub edit_to_picture_ms: Option<f64>,
    /// From the start of a step on the CPU until the GPU has traced its picture.
    pub step_to_picture_ms: Option<f64>,
}

/// Shift registers with two inverters before each stage. An input that alternates changes every piece in every step.
pub fn own_machines() -> Result<Vec<(String, Board)>> {
    // Each row has a sun, some stages, and a crystal.
    let rows = |stage: &[Piece], stages: u16, height: u16| {
        let size = Size::new(stages * stage.len() as u16 + 2, height);
        let piece = |at: Cell| match at.x {
            0 => Piece { name: Some("in".into()), ..Piece::new(Kind::Sun, at) },
            x if x + 1 == size.width => Piece { name: Some("out".into()), ..Piece::new(Kind::Crystal, at) },
            x => Piece { at, ..stage[usize::from(x - 1) % stage.len()].clone() },
        };
        Board::new(size, size.cells().map(piece).collect())
    };
    let stage = [Kind::Not, Kind::Not, Kind::Phosphor].map(|kind| Piece::new(kind, Cell::default()));
    let register = rows(&stage, 16, 1);
    let chip = Arc::new(Chip::new("register".into(), register.size, register.fixed.to_vec())?);
    let chip = Piece { chip: Some(chip), ..Piece::new(Kind::Chip, Cell::default()) };
    let machines =
        [("register", register), ("100-registers", rows(&stage, 16, 100)), ("5000-chips", rows(&[chip], 5, 1000))];
    Ok(machines.map(|(name, board)| (name.to_owned(), board)).into())
}

pub fn time_machine(name: &str, board: &Board, gpu: Option<&mut GpuTracer>) -> Result<MachineTimes> {
    let unfolded = Arc::new(Unfolded::new(board));
    let mut times = MachineTimes {
        name: name.to_owned(),
        pieces: unfolded.node_count,
        cpu_steps_a_second: steps_a_second(&mut CpuMachine::new(unfolded.clone()))?,
        gpu_steps_a_second: None,
        edit_to_picture_ms: None,
        step_to_picture_ms: None,
    };
    let Some(gpu) = gpu else { return Ok(times) };
    times.gpu_steps_a_second = Some(steps_a_second(&mut GpuMachine::new(gpu, unfolded)?)?);

    let mut run = Run::new(board, &Numbers::new());
    let mut trace_picture = |run: &mut Run| -> Result<_> {
        let picture = run.picture(&[]).context("the machine has no picture")?;
        Ok(blocking::reading(gpu, &picture, 0)?)
    };
    times.step_to_picture_ms = Some(median_ms(|| {
        run.step();
        trace_picture(&mut run)
    })?);

    // The edit takes away a piece that stands alone, and the next one puts it back.
    let mut boards = [board.clone(), with_a_piece_fewer(board)?];
    times.edit_to_picture_ms = Some(median_ms(|| {
        boards.reverse();
        run.set_board(&boards[0], &run.input_numbers());
        trace_picture(&mut run)
    })?);
    Ok(times)
}

/// All inputs alternate between no bits and every bit.
fn steps_a_second(machine: &mut dyn Machine) -> Result<f64> {
    // A batch is long enough to hide the cost of starting one, and short on a large machine.
    let pairs = (32_768 / machine.unfolded().node_count.max(1)).clamp(1, 32) as usize;
    let pair = [0, u64::MAX].map(|number| vec![number; machine.unfolded().inputs.len()]);
    let rows: Vec<Vec<u64>> = std::iter::repeat_n(pair, pairs).flatten().collect();
    let ms = median_ms(|| {
        let results = machine.run(&rows)?;
        ensure!(results.iter().all(|result| result.status == Status::Stable), "a step of the machine does not settle");
        Ok(())
    })?;
    Ok(rows.len() as f64 * 1000.0 / ms)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_machine_is_a_shift_register_and_the_largest_has_a_quarter_of_a_million_pieces() {
        let machines = own_machines().unwrap();
        for (name, board) in &machines[..2] {
            let rows: Vec<_> = (0..18).map(|step| vec![u64::from(step == 0)]).collect();
            let results = CpuMachine::new(Arc::new(Unfolded::new(board))).run(&rows).unwrap();
            let lit: Vec<usize> = (0..18).filter(|&step| results[step].outputs == [1]).collect();
            assert_eq!(lit, [16], "{name}");
        }
        assert_eq!(Unfolded::new(&machines[2].1).node_count, 257_000);
    }
}
