//! The truth table of any machine: what it gives for each of its inputs, in a first step from dark.
//!
//! The rows count upward, with the last input the fastest. A table can be far too long to hold, so it is worked out a
//! page at a time. A page is the rows that differ only in their lowest bits.

use std::fmt::Write as _;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::wide::{Block, Evaluator, LANE_BITS, Program};
use crate::rules::circuit::{Bit, Circuit, NoCircuit};
use crate::rules::compiled::CompiledMachine;
use crate::rules::text::csv_header;
use crate::rules::trace::{Machine, MachineState, Signal, Status, Unfolded};

/// The order of a table's rows. A row is known by its inputs, with a number for each.
#[derive(Clone, Debug)]
pub struct RowOrder {
    /// The input and the place of each bit, from the one that counts fastest.
    bits: Vec<(usize, u8)>,
}

impl RowOrder {
    pub fn of(inputs: &[Signal]) -> Self {
        let bits_of = |input: usize| {
            (0..64).filter(move |place| inputs[input].mask >> place & 1 == 1).map(move |place| (input, place))
        };
        Self { bits: (0..inputs.len()).rev().flat_map(bits_of).collect() }
    }

    /// The table has 2 to the power of this many rows.
    pub const fn bit_count(&self) -> usize {
        self.bits.len()
    }

    /// The row that is `index` rows into the page of `row`, if pages have `page_bits`.
    pub fn within_page(&self, row: &[u64], page_bits: usize, index: usize) -> Vec<u64> {
        let mut row = row.to_vec();
        for (position, &(input, place)) in self.bits.iter().enumerate().take(page_bits) {
            row[input] = row[input] & !(1 << place) | (index as u64 >> position & 1) << place;
        }
        row
    }

    /// The same row on the next page, or on the one before. There is none past either end of the table.
    pub fn turn_page(&self, row: &[u64], page_bits: usize, forwards: bool) -> Option<Vec<u64>> {
        let mut row = row.to_vec();
        // Counting up flips bits until one becomes 1, and counting down until one becomes 0.
        for &(input, place) in self.bits.iter().skip(page_bits) {
            row[input] ^= 1 << place;
            if (row[input] >> place & 1 == 1) == forwards {
                return Some(row);
            }
        }
        None
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableRow {
    pub inputs: Vec<u64>,
    /// A step that does not settle has no outputs.
    pub outputs: Result<Vec<u64>, Status>,
}

pub struct TruthTable {
    machine: CompiledMachine,
    order: RowOrder,
    /// A machine with no loop has all the rows of a page worked out at once. Any other is stepped for each row.
    logic: Option<Logic>,
    /// Whether a later step may give other outputs than the first.
    pub has_memory: bool,
}

struct Logic {
    /// Its variables are the bits of the [`RowOrder`] and then the registers, which stay 0.
    program: Program,
    /// The output and the place of each of its results.
    results: Vec<(usize, u8)>,
}

impl TruthTable {
    pub fn of(unfolded: Arc<Unfolded>) -> Self {
        let order = RowOrder::of(&unfolded.inputs);
        let mut machine = CompiledMachine::new(unfolded);
        let circuit = Circuit::of(machine.tracer());
        let has_memory = match &circuit {
            Ok(circuit) => !circuit.registers.is_empty(),
            Err(cause) => matches!(cause, NoCircuit::Loop(_)),
        };
        Self { machine, order, logic: circuit.ok().map(|circuit| Logic::of(&circuit)), has_memory }
    }

    /// The page that holds `row`. It has at most [`LANE_BITS`] bits. It ends early once `goes_on` says no.
    pub fn page(&mut self, row: &[u64], page_bits: usize, goes_on: &dyn Fn() -> bool) -> Vec<TableRow> {
        let page_bits = page_bits.min(self.order.bit_count());
        let inputs = (0..1 << page_bits).map(|index| self.order.within_page(row, page_bits, index));
        let Some(logic) = &self.logic else {
            let dark = MachineState::dark(self.machine.unfolded());
            return inputs
                .take_while(|_| goes_on())
                .map(|inputs| first_step(&mut self.machine, &dark, inputs))
                .collect();
        };
        let mut evaluator = Evaluator::new(&logic.program, inputs.len());
        for (position, &(input, place)) in self.order.bits.iter().enumerate() {
            let block =
                if position < page_bits { Block::counting(position) } else { Block::of(row[input] >> place & 1 == 1) };
            evaluator.set_variable(position, &block);
        }
        evaluator.run();
        let mut outputs = vec![vec![0; self.machine.unfolded().outputs.len()]; inputs.len()];
        for (result, &(output, place)) in logic.results.iter().enumerate() {
            let block = evaluator.result(result);
            for (lane, numbers) in outputs.iter_mut().enumerate() {
                numbers[output] |= u64::from(block.lane(lane)) << place;
            }
        }
        inputs.zip(outputs).map(|(inputs, outputs)| TableRow { inputs, outputs: Ok(outputs) }).collect()
    }

    /// The whole table, with the inputs' columns first. In a row that does not settle, each output says why.
    pub fn csv(&mut self, goes_on: &dyn Fn() -> bool) -> String {
        let unfolded = self.machine.unfolded().clone();
        let mut text = csv_header(unfolded.inputs.iter().chain(&unfolded.outputs).map(|signal| &signal.name)) + "\n";
        let mut next = Some(vec![0; unfolded.inputs.len()]);
        while let Some(first) = next.filter(|_| goes_on()) {
            for row in self.page(&first, LANE_BITS, goes_on) {
                let cells: Vec<String> = row.cells(unfolded.outputs.len()).collect();
                // Writing to a string cannot fail.
                let _ = writeln!(text, "{}", cells.join(","));
            }
            next = self.order.turn_page(&first, LANE_BITS, true);
        }
        text
    }
}

impl TableRow {
    /// The text of each column, in a table of so many outputs.
    pub fn cells(&self, output_count: usize) -> impl Iterator<Item = String> {
        let output = |index: usize| match &self.outputs {
            Ok(numbers) => numbers[index].to_string(),
            Err(status) => status.name().to_owned(),
        };
        self.inputs.iter().map(u64::to_string).chain((0..output_count).map(output))
    }
}

fn first_step(machine: &mut CompiledMachine, dark: &MachineState, inputs: Vec<u64>) -> TableRow {
    machine.start_from(dark);
    for (input, &number) in inputs.iter().enumerate() {
        machine.set_input(input, number);
    }
    let mut outputs = Vec::new();
    let status = machine.step_into(&mut outputs);
    TableRow { inputs, outputs: if status == Status::Stable { Ok(outputs) } else { Err(status) } }
}

impl Logic {
    fn of(circuit: &Circuit) -> Self {
        let input_bits = circuit.inputs.iter().rev().flatten().map(|&(_, bit)| bit);
        let variables: Vec<Bit> = input_bits.chain(circuit.registers.iter().map(|register| register.now)).collect();
        let (mut results, mut result_bits) = (Vec::new(), Vec::new());
        for (output, bits) in circuit.outputs.iter().enumerate() {
            for &(place, bit) in bits {
                results.push((output, place));
                result_bits.push(bit);
            }
        }
        Self { program: Program::new(&circuit.graph, &variables, &result_bits), results }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::trace::CpuMachine;
    use crate::rules::trace::tests::{random_machine, sketch};
    use crate::rules::verify::{Schematic, seeded};

    #[test]
    fn the_table_of_a_multiplier_is_the_times_table() {
        let mut schematic = Schematic::default();
        let (a, b) = (schematic.input("a", 7), schematic.input("=b", 7));
        let product = schematic.product(&a, &b);
        schematic.output("product", &product);
        let csv = TruthTable::of(Arc::new(Unfolded::new(&schematic.board()))).csv(&|| true);
        let rows = (0..128).flat_map(|a| (0..128).map(move |b| format!("{a},{b},{}\n", a * b)));
        assert!(csv == format!("a,'=b,product\n{}", rows.collect::<String>()));
    }

    #[test]
    fn a_row_that_does_not_settle_says_so() {
        let ring = "sun 0 0 90 @go; nand 0 1; glyph 1 1 @q; portal 2 1 180 ~p; portal 0 2 270 ~p";
        let mut table = TruthTable::of(Arc::new(Unfolded::new(&sketch([3, 3], ring, "").board)));
        assert_eq!((table.csv(&|| true).as_str(), table.has_memory), ("go,q\n0,1\n1,unstable\n", true));
    }

    #[test]
    fn any_page_of_a_random_machine_is_its_first_steps() {
        for seed in 0..400 {
            let unfolded = Arc::new(Unfolded::new(&random_machine(&mut seeded(seed))));
            let last: Vec<u64> = unfolded.inputs.iter().map(|input| input.mask).collect();
            let mut table = TruthTable::of(unfolded.clone());
            assert_eq!(table.order.turn_page(&last, 2, true), None);
            let row = table.order.turn_page(&last, 2, false).unwrap_or(last);
            let page = table.page(&row, 2, &|| true);
            assert_eq!(page.last().unwrap().inputs, row);
            for row in page {
                let traced = CpuMachine::new(unfolded.clone()).run(&[row.inputs]).unwrap().remove(0);
                let outputs = if traced.status == Status::Stable { Ok(traced.outputs) } else { Err(traced.status) };
                assert_eq!(row.outputs, outputs, "{seed}");
            }
        }
    }
}
