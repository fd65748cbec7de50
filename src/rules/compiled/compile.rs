//! Turns a graph of logic into a program: it gives each value a slot, and fills in the tables.

use super::buses::{Bus, find_buses};
use super::clusters::{Cluster, MAX_INPUTS, OUTPUTS_A_TABLE};
use super::program::{BusRead, ColorTaps, Lookup, Program, SLOT_COUNT, Slot, Stage, Tap, WordWrite};
use super::schedule::{Operation, schedule};
use super::words::find_words;
use crate::rules::circuit::{Bit, COUNTING, Graph, Node, Register};

/// Where a program keeps the variables of its graph, and the bits that it was asked to work out.
pub struct Slots {
    /// The tap that gives each node's value. A node that is not kept has slot 0.
    of_node: Vec<Tap>,
    count: usize,
    /// The variables have the slots before this one.
    pub end_of_variables: usize,
}

impl Slots {
    pub fn tap(&self, bit: Bit) -> Tap {
        let tap = self.of_node[bit.node()];
        Tap { flip: tap.flip ^ u8::from(bit.is_inverted()), ..tap }
    }

    pub fn color_taps(&self, channels: [Bit; 3]) -> ColorTaps {
        channels.map(|channel| self.tap(channel))
    }

    /// Gives the next slot to a bit.
    fn add(&mut self, bit: Bit) {
        self.of_node[bit.node()] = Tap { slot: self.count as Slot, flip: u8::from(bit.is_inverted()) };
        self.count += 1;
    }
}

/// The program that works out `outputs` and clocks `registers`, unless it would have too many values for its slots.
pub fn compile(mut graph: Graph, registers: &[Register], outputs: &[Bit]) -> Option<(Program, Slots)> {
    let words = find_words(&mut graph, registers);
    let mut roots = outputs.to_vec();
    for word in &words {
        roots.push(word.enable);
        roots.extend(word.registers.iter().map(|register| register.next));
    }
    let buses = find_buses(&mut graph, &roots);
    let operations = schedule(&graph, &buses, &roots);

    let mut slots =
        Slots { of_node: vec![Tap { slot: 0, flip: 0 }; graph.nodes().len()], count: 1, end_of_variables: 0 };
    for register in words.iter().flat_map(|word| &word.registers) {
        slots.add(register.now);
    }
    for (index, &node) in graph.nodes().iter().enumerate() {
        if node == Node::Variable && slots.of_node[index].slot == 0 {
            slots.add(Bit::of_node(index));
        }
    }
    slots.end_of_variables = slots.count;
    let mut tables = Tables { graph: &graph, bytes: Vec::new(), columns: vec![0; graph.nodes().len()] };
    let mut stages = Vec::new();
    let mut lookups = Vec::new();
    for operation in operations {
        match operation {
            Operation::Cluster(cluster) => lookups.extend(lookups_of(&cluster, &mut slots, &mut tables)),
            Operation::Bus(bus) => {
                stages.push(Stage { lookups: std::mem::take(&mut lookups), bus: Some(read_of(bus, &mut slots)) });
            }
        }
    }
    stages.push(Stage { lookups, bus: None });
    let writes = words.iter().filter(|word| !word.registers.is_empty()).map(|word| {
        let data = word.registers.iter().map(|register| slots.tap(register.next)).collect();
        (slots.tap(word.enable), WordWrite { first_register: slots.tap(word.registers[0].now).slot, data })
    });
    let program = Program::new(stages, tables.bytes, writes.collect());
    (slots.count <= SLOT_COUNT).then_some((program, slots))
}

fn read_of(bus: &Bus, slots: &mut Slots) -> BusRead {
    let first_output = slots.count as Slot;
    for column in &bus.columns {
        slots.add(column.result);
    }
    let cells = (0..bus.lines.len()).flat_map(|row| bus.columns.iter().map(move |column| column.cells[row]));
    BusRead {
        lines: bus.lines.iter().map(|&line| slots.tap(line)).collect(),
        cells: cells.map(|cell| slots.tap(cell)).collect(),
        width: bus.columns.len(),
        first_output,
    }
}

fn lookups_of(cluster: &Cluster, slots: &mut Slots, tables: &mut Tables) -> Vec<Lookup> {
    let taps: Vec<Tap> = cluster.inputs.iter().map(|&input| slots.of_node[input]).collect();
    let mut inputs = [0; MAX_INPUTS];
    for (slot, tap) in inputs.iter_mut().zip(&taps) {
        *slot = tap.slot;
    }
    let mut lookups = Vec::new();
    for (outputs, table) in cluster.outputs.chunks(OUTPUTS_A_TABLE).zip(tables.add(cluster, &taps)) {
        lookups.push(Lookup { inputs, input_count: taps.len() as u8, table, first_output: slots.count as Slot });
        for &output in outputs {
            slots.add(Bit::of_node(output));
        }
    }
    lookups
}

struct Tables<'a> {
    graph: &'a Graph,
    bytes: Vec<u8>,
    /// The value of each node in the 64 entries that are being worked out, one in each bit.
    columns: Vec<u64>,
}

impl Tables<'_> {
    /// Adds a table for every eight outputs of a cluster whose inputs are at `taps`, and gives where each starts.
    fn add(&mut self, cluster: &Cluster, taps: &[Tap]) -> Vec<u32> {
        let entry_count = 1 << taps.len();
        let table_count = cluster.outputs.len().div_ceil(OUTPUTS_A_TABLE);
        let starts: Vec<usize> = (0..table_count).map(|table| self.bytes.len() + table * entry_count).collect();
        self.bytes.resize(self.bytes.len() + table_count * entry_count, 0);
        for first_entry in (0..entry_count).step_by(64) {
            self.work_out(cluster, taps, first_entry);
            for (outputs, start) in cluster.outputs.chunks(OUTPUTS_A_TABLE).zip(&starts) {
                let entries = &mut self.bytes[start + first_entry..][..entry_count.min(64)];
                for (place, &output) in outputs.iter().enumerate() {
                    for (row, entry) in entries.iter_mut().enumerate() {
                        *entry |= ((self.columns[output] >> row & 1) as u8) << (7 - place);
                    }
                }
            }
        }
        starts.into_iter().map(|start| start as u32).collect()
    }

    fn work_out(&mut self, cluster: &Cluster, taps: &[Tap], first_entry: usize) {
        let filled = |is_set: bool| if is_set { u64::MAX } else { 0 };
        for (place, (&input, tap)) in cluster.inputs.iter().zip(taps).enumerate() {
            let in_slot = COUNTING.get(place).copied().unwrap_or(filled(first_entry >> place & 1 == 1));
            self.columns[input] = in_slot ^ filled(tap.flip == 1);
        }
        for &gate in &cluster.gates {
            let column = |bit: Bit| self.columns[bit.node()] ^ filled(bit.is_inverted());
            self.columns[gate] = match self.graph.nodes()[gate] {
                Node::And(a, b) => column(a) & column(b),
                Node::Xor(a, b) => column(a) ^ column(b),
                Node::Zero | Node::Variable => unreachable!("a cluster holds only gates"),
            };
        }
    }
}
