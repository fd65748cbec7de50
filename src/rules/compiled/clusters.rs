//! Divides the gates into clusters, each of which has few enough inputs to be looked up in a table.
//!
//! A cluster is grown from one gate. Its inputs are values that earlier clusters have given, and it takes in every gate
//! that depends on those inputs alone. So clusters never depend on each other in a circle, and no gate is worked out
//! twice. It grows by the neighbouring gate that brings the most gates for each new input, and is then cut back to the
//! size at which it did the most work for its cost.

use crate::rules::circuit::{Bit, Graph};

pub const MAX_INPUTS: usize = 12;
/// A table's entry is a byte, so a cluster has a table for every eight of its outputs.
pub const OUTPUTS_A_TABLE: usize = 8;
/// Inputs are read four at a time.
pub const INPUTS_A_READ: usize = 4;

/// These three bound the search around a cluster, so that the time to compile grows only as the number of gates does.
const MAX_READERS_SEEN: usize = 64;
const MAX_CANDIDATES: usize = 12;
const MAX_PULL_DEPTH: u32 = 3;

pub struct Cluster {
    pub inputs: Vec<usize>,
    /// Each gate comes after its operands.
    pub gates: Vec<usize>,
    /// The gates that are read outside the cluster.
    pub outputs: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    /// No cluster has it yet.
    Waiting,
    /// Its value will be there for the clusters to come.
    Known,
    /// It is an input or a gate of the cluster that is growing.
    Inside,
}

/// How many inputs and how many gates the growing cluster had at some time.
#[derive(Clone, Copy, Default)]
struct Size {
    inputs: usize,
    gates: usize,
}

pub struct Clustering {
    operands: Vec<[usize; 2]>,
    progress: Vec<Progress>,
    /// The gates that read each node and are in no finished cluster.
    readers: Vec<Vec<usize>>,
    /// How many such gates there are, and one more if the node is a root.
    reader_counts: Vec<u32>,
    inputs: Vec<usize>,
    gates: Vec<usize>,
    /// The gates that could join the cluster next.
    candidates: Vec<usize>,
}

impl Clustering {
    /// Starts on `gates`. All other nodes wait until they are declared known.
    pub fn new(graph: &Graph, gates: &[usize], roots: impl Iterator<Item = Bit>) -> Self {
        let count = graph.nodes().len();
        let mut operands = vec![[0; 2]; count];
        let mut readers = vec![Vec::new(); count];
        for &gate in gates.iter().rev() {
            operands[gate] = graph.nodes()[gate].operands().map_or([0; 2], |bits| bits.map(Bit::node));
            for operand in operands[gate] {
                readers[operand].push(gate);
            }
        }
        let mut reader_counts: Vec<u32> = readers.iter().map(|readers| readers.len() as u32).collect();
        for root in roots {
            reader_counts[root.node()] += 1;
        }
        let progress = vec![Progress::Waiting; count];
        Self {
            operands,
            progress,
            readers,
            reader_counts,
            inputs: Vec::new(),
            gates: Vec::new(),
            candidates: Vec::new(),
        }
    }

    pub fn declare_known(&mut self, node: usize) {
        self.progress[node] = Progress::Known;
    }

    /// The cluster that starts from `gates[0]`, unless that gate has one already. Its operands must be known. The gates
    /// after it may fill up a cluster that has no neighbours left.
    pub fn grow(&mut self, gates: &[usize]) -> Option<Cluster> {
        let mut next = Some(gates[0]).filter(|&gate| self.progress[gate] == Progress::Waiting)?;
        let (mut best_size, mut best_worth) = (Size::default(), 0.0);
        while self.take_in(next) {
            let worth = self.gates.len() as f32 / self.cost();
            if worth > best_worth {
                (best_size, best_worth) = (self.size(), worth);
            }
            let mut spare = gates.iter().take(MAX_READERS_SEEN).copied();
            match self.best_neighbour().or_else(|| spare.find(|&gate| self.progress[gate] == Progress::Waiting)) {
                Some(gate) => next = gate,
                None => break,
            }
        }
        self.cut_back(best_size);
        Some(self.finish())
    }

    const fn size(&self) -> Size {
        Size { inputs: self.inputs.len(), gates: self.gates.len() }
    }

    /// About how long the cluster would take to look up, in units of the time to read one input. A large table is
    /// slower, since the cache cannot keep it, and each output will have to be read by some other cluster.
    fn cost(&mut self) -> f32 {
        self.count_readers_as_done(true);
        let output_count = self.gates.iter().filter(|&&gate| self.reader_counts[gate] > 0).count();
        self.count_readers_as_done(false);
        let reading = self.inputs.len().next_multiple_of(INPUTS_A_READ) as f32;
        let table_bytes = (1 << self.inputs.len()) as f32;
        let of_a_lookup = 4.0 + reading + table_bytes / 256.0;
        output_count.div_ceil(OUTPUTS_A_TABLE) as f32 * of_a_lookup + output_count as f32 / 2.0
    }

    /// Takes the cluster's gates out of the counts of their operands' readers, or puts them back.
    fn count_readers_as_done(&mut self, is_done: bool) {
        for operand in self.gates.iter().flat_map(|&gate| self.operands[gate]) {
            if is_done {
                self.reader_counts[operand] -= 1;
            } else {
                self.reader_counts[operand] += 1;
            }
        }
    }

    /// Of the gates that read from the cluster, the one that would bring in the most gates for each new input.
    fn best_neighbour(&mut self) -> Option<usize> {
        if self.inputs.len() == MAX_INPUTS {
            return None;
        }
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.clear();
        let members = self.gates.iter().rev().chain(&self.inputs);
        let readers = members.flat_map(|&node| self.readers[node].iter().rev().take(MAX_READERS_SEEN));
        candidates.extend(readers.filter(|&&gate| self.progress[gate] == Progress::Waiting).take(MAX_CANDIDATES));
        let before = self.size();
        let (mut best, mut best_gain) = (None, 0.0);
        for &gate in &candidates {
            if self.take_in(gate) {
                let gain = (self.gates.len() - before.gates) as f32 / (self.inputs.len() - before.inputs) as f32;
                if gain > best_gain {
                    (best, best_gain) = (Some(gate), gain);
                }
                self.cut_back(before);
            }
        }
        self.candidates = candidates;
        best
    }

    /// Adds a gate, what it needs, and all that then follows. If that cannot be done, it changes nothing and says so.
    fn take_in(&mut self, gate: usize) -> bool {
        let before = self.size();
        if !self.pull(gate, MAX_PULL_DEPTH) {
            self.cut_back(before);
            return false;
        }
        for index in before.inputs..self.inputs.len() {
            self.add_ready_readers(self.inputs[index]);
        }
        let mut index = before.gates;
        while let Some(&gate) = self.gates.get(index) {
            self.add_ready_readers(gate);
            index += 1;
        }
        true
    }

    fn pull(&mut self, node: usize, depth: u32) -> bool {
        match self.progress[node] {
            Progress::Inside => return true,
            Progress::Known if self.inputs.len() < MAX_INPUTS => self.inputs.push(node),
            Progress::Known => return false,
            Progress::Waiting => {
                // The column of a bus waits too, but it has no operands here.
                let [a, b] = self.operands[node];
                if depth == 0 || a == 0 || !self.pull(a, depth - 1) || !self.pull(b, depth - 1) {
                    return false;
                }
                self.gates.push(node);
            }
        }
        self.progress[node] = Progress::Inside;
        true
    }

    fn add_ready_readers(&mut self, node: usize) {
        for &reader in self.readers[node].iter().rev().take(MAX_READERS_SEEN) {
            let [a, b] = self.operands[reader];
            let is_ready = self.progress[a] == Progress::Inside && self.progress[b] == Progress::Inside;
            if is_ready && self.progress[reader] == Progress::Waiting {
                self.progress[reader] = Progress::Inside;
                self.gates.push(reader);
            }
        }
    }

    fn cut_back(&mut self, size: Size) {
        for input in self.inputs.drain(size.inputs..) {
            self.progress[input] = Progress::Known;
        }
        for gate in self.gates.drain(size.gates..) {
            self.progress[gate] = Progress::Waiting;
        }
    }

    fn finish(&mut self) -> Cluster {
        self.count_readers_as_done(true);
        let (inputs, gates) = (std::mem::take(&mut self.inputs), std::mem::take(&mut self.gates));
        for &node in inputs.iter().chain(&gates) {
            self.progress[node] = Progress::Known;
        }
        for &node in inputs.iter().chain(&gates) {
            // Only the end of a long list is ever looked at, so only that is tidied.
            let readers = &mut self.readers[node];
            let unseen_count = readers.len().saturating_sub(MAX_READERS_SEEN);
            let seen = readers.split_off(unseen_count);
            readers.extend(seen.into_iter().filter(|&reader| self.progress[reader] == Progress::Waiting));
        }
        let outputs = gates.iter().copied().filter(|&gate| self.reader_counts[gate] > 0).collect();
        Cluster { inputs, gates, outputs }
    }
}
