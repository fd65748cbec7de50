//! Times the compiled engine beside the tracer, and the wait from an edit until the Workshop runs at full speed again.

use std::sync::Arc;

use anyhow::{Context as _, Result, anyhow};

use super::timing::median_ms;
use crate::games::workshop::Run;
use crate::rules::board::{Board, Numbers};
use crate::rules::compiled::{CompiledMachine, Unsettled};
use crate::rules::optics::Kind;
use crate::rules::trace::{Machine as _, Unfolded};
use crate::rules::verify::{Net, Reader, Schematic};

/// A batch of steps is made to take at least this long, since a browser's clock is coarse.
const SHORTEST_BATCH_MS: f64 = 4.0;

#[derive(serde::Serialize)]
pub struct CompiledTimes {
    pub name: String,
    /// Its gates and combiners, counting those inside every use of a chip.
    pub gates: usize,
    pub traced_steps_a_second: f64,
    pub compiled_steps_a_second: f64,
    /// From a changed board until the Workshop has compiled it, and has run its first frame of steps.
    pub edit_to_running_ms: f64,
}

/// Machines that need no inputs: two in which every gate is busy, and two that are mostly idle, as a computer is.
pub fn self_driven_machines() -> Vec<(String, Board)> {
    let multiplier = |bits: usize| {
        self_driven(2 * bits, |schematic, noise| {
            let (a, b) = noise.split_at(bits);
            schematic.product(a, b)
        })
    };
    let memory = |address_bits: usize, width: usize, reader| {
        self_driven(address_bits + width + 1, |schematic, noise| {
            schematic.memory(&noise[..address_bits], &noise[address_bits..][..width], noise[noise.len() - 1], reader)
        })
    };
    let machines = [
        ("multiplier-12", multiplier(12)),
        ("multiplier-35", multiplier(35)),
        ("memory-64x16", memory(6, 16, Reader::GatesAndMerges)),
        ("memory-128x8", memory(7, 8, Reader::TreeOfSelectors)),
    ];
    machines.map(|(name, board)| (name.to_owned(), board)).into()
}

/// Feeds a circuit from a ring of phosphors that scrambles itself, and shows the XOR of all that it has given.
fn self_driven(input_count: usize, circuit: impl Fn(&mut Schematic, &[Net]) -> Vec<Net>) -> Board {
    let mut schematic = Schematic::default();
    let ring: Vec<Net> = (0..input_count + 32).map(|_| schematic.gate(Kind::Phosphor, &[])).collect();
    for (place, &phosphor) in ring.iter().enumerate() {
        let around = |offset: usize| ring[(place + offset) % ring.len()];
        let mixed = match place % 5 {
            0 => schematic.gate(Kind::Xor, &[around(1), around(7 + place / 5)]),
            1 => schematic.gate(Kind::Not, &[around(1)]),
            _ => around(1),
        };
        schematic.feed(phosphor, &[mixed]);
    }
    let results = circuit(&mut schematic, &ring[..input_count]);
    let mut sums = Vec::new();
    for bit in results {
        let sum = schematic.gate(Kind::Phosphor, &[]);
        let next = schematic.gate(Kind::Xor, &[sum, bit]);
        schematic.feed(sum, &[next]);
        sums.push(sum);
    }
    schematic.output("sum", &sums[..sums.len().min(64)]);
    schematic.board()
}

/// Every input stays 0, as in `solstice run` without a file of inputs.
pub fn time_compiled(name: &str, board: &Board) -> Result<CompiledTimes> {
    let unfolded = Arc::new(Unfolded::new(board));
    let mut machine = CompiledMachine::new(unfolded.clone());
    let is_gate = |kind: Kind| kind.is_source() && !matches!(kind, Kind::Sun | Kind::Phosphor | Kind::Chip);
    let gates_in = |use_index| unfolded.layout_of(use_index).indices_of(is_gate).count();
    let unsettled = |_: Unsettled| anyhow!("a step of {name} does not settle");
    Ok(CompiledTimes {
        name: name.to_owned(),
        gates: (0..machine.unfolded().uses.len() as u32).map(gates_in).sum(),
        compiled_steps_a_second: steps_a_second(|count| machine.advance(count).map_err(unsettled))?,
        traced_steps_a_second: steps_a_second(|count| Ok(machine.tracer().step_after(count - 1).map(drop)?))?,
        edit_to_running_ms: edit_to_running_ms(board)?,
    })
}

fn steps_a_second(mut run_steps: impl FnMut(u64) -> Result<()>) -> Result<f64> {
    // The first step also compiles the machine.
    run_steps(1)?;
    let mut count = 1;
    loop {
        let start = web_time::Instant::now();
        run_steps(count)?;
        if start.elapsed().as_secs_f64() * 1000.0 >= SHORTEST_BATCH_MS {
            return Ok(count as f64 * 1000.0 / median_ms(|| run_steps(count))?);
        }
        count *= 2;
    }
}

/// A board without the last piece that stands alone.
pub fn with_a_piece_fewer(board: &Board) -> Result<Board> {
    let mut fewer = board.fixed.to_vec();
    let alone = fewer.iter().rposition(|piece| piece.link.is_none()).context("the machine has no piece to edit")?;
    fewer.remove(alone);
    Ok(Board { fixed: Arc::new(fewer), ..board.clone() })
}

/// One edit takes a piece away, and the next puts it back.
fn edit_to_running_ms(board: &Board) -> Result<f64> {
    let mut boards = [board.clone(), with_a_piece_fewer(board)?];
    let mut run = Run::new(board, &Numbers::new());
    run.set_rate(100);
    median_ms(|| {
        boards.reverse();
        run.set_board(&boards[0], &run.input_numbers());
        run.set_running(true);
        Ok(run.advance(1.0, || true))
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_machine_keeps_itself_busy_and_fits_in_a_file() {
        for (name, board) in self_driven_machines() {
            assert!(board.fixed.len() <= 65_536, "{name} has {} pieces", board.fixed.len());
            let mut machine = CompiledMachine::new(Arc::new(Unfolded::new(&board)));
            let mut seen = BTreeSet::new();
            let mut row = Vec::new();
            for _ in 0..100 {
                machine.advance(17).unwrap();
                machine.write_outputs(&mut row);
                seen.insert(row[0]);
            }
            assert!(seen.len() > 60, "{name} has only {} outputs", seen.len());
        }
    }
}
