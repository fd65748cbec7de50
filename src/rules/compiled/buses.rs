//! Finds the logic that reads a memory, so that a step looks only at the word that is selected.
//!
//! However a memory is read, by gating each word and merging the light or by a tree of selectors, each bit of the
//! result is an OR of terms "this line is set, and this cell is". The bits that share their lines form a bus.

use std::collections::BTreeMap;

use crate::rules::circuit::{Bit, Graph, Node};

/// With fewer lines than this, tables are as quick.
const MIN_LINES: u32 = 8;

/// Each column is set if, in some row whose line is set, the column's cell is.
pub struct Bus {
    pub lines: Vec<Bit>,
    pub columns: Vec<Column>,
}

pub struct Column {
    /// The bit of the graph that this column gives.
    pub result: Bit,
    /// There is a variable of the graph for each line.
    pub cells: Vec<Bit>,
}

/// The buses among the gates that `roots` need. Their lines may be new gates.
pub fn find_buses(graph: &mut Graph, roots: &[Bit]) -> Vec<Bus> {
    let shapes = Shapes::new(graph, roots);
    let mut is_taken = vec![false; shapes.reader_counts.len()];
    let mut by_lines: BTreeMap<Vec<Bit>, Vec<Column>> = BTreeMap::new();
    // Later gates come first, so that each sum is taken whole.
    for node in (0..is_taken.len()).rev() {
        let result = !Bit::of_node(node);
        if !is_taken[node] && shapes.term_count(result) >= MIN_LINES {
            let (lines, cells) = shapes.terms_of(graph, result, &mut is_taken).into_iter().unzip();
            by_lines.entry(lines).or_default().push(Column { result, cells });
        }
    }
    // The lines of a lone column would cost as much to work out as the gates that they replace.
    let shared = by_lines.into_iter().filter(|(_, columns)| columns.len() > 1);
    shared.map(|(lines, columns)| Bus { lines, columns }).collect()
}

/// Which bits of a graph are sums of terms.
struct Shapes {
    /// How many needed gates, and how many roots, read each node.
    reader_counts: Vec<u32>,
    /// For each node, and then for its opposite, how many terms it is the sum of. It is 0 for what is no such sum.
    term_counts: Vec<[u32; 2]>,
}

impl Shapes {
    fn new(graph: &Graph, roots: &[Bit]) -> Self {
        let is_needed = graph.needed_for(roots.iter().copied());
        let needed = || graph.nodes().iter().enumerate().filter(|&(index, _)| is_needed[index]);
        let mut shapes = Self { reader_counts: vec![0; is_needed.len()], term_counts: vec![[0; 2]; is_needed.len()] };
        for bit in needed().flat_map(|(_, node)| node.operands()).flatten().chain(roots.iter().copied()) {
            shapes.reader_counts[bit.node()] += 1;
        }
        for (index, &node) in needed() {
            // A gate that has other readers must be worked out in any case, and so is no part of a larger sum.
            let count_within = |bit: Bit| {
                let is_own = graph.nodes()[bit.node()] == Node::Variable || shapes.reader_counts[bit.node()] == 1;
                if is_own { shapes.term_count(bit) } else { 0 }
            };
            shapes.term_counts[index] = match node {
                Node::Variable => [1, 1],
                Node::And(a, b) => {
                    // The AND gates a sum by a line, and its opposite is the OR of the operands' opposites.
                    let gated = shapes.data_and_line(a, b).map_or(0, |(data, _)| count_within(data));
                    let (first, second) = (count_within(!a), count_within(!b));
                    [gated, if first > 0 && second > 0 { first + second } else { 0 }]
                }
                Node::Zero | Node::Xor(..) => [0, 0],
            };
        }
        shapes
    }

    fn term_count(&self, bit: Bit) -> u32 {
        self.term_counts[bit.node()][usize::from(bit.is_inverted())]
    }

    /// Tells the operands of an AND apart. A line goes to every column, so it has more readers than the data has.
    fn data_and_line(&self, a: Bit, b: Bit) -> Option<(Bit, Bit)> {
        let (of_a, of_b) = (self.reader_counts[a.node()], self.reader_counts[b.node()]);
        (of_a != of_b).then_some(if of_a < of_b { (a, b) } else { (b, a) })
    }

    /// The line and the cell of each term of a sum, in the order of the lines. It marks the gates of the sum as taken.
    fn terms_of(&self, graph: &mut Graph, sum: Bit, is_taken: &mut [bool]) -> Vec<(Bit, Bit)> {
        let mut terms = Vec::new();
        let mut open = vec![(Bit::ONE, sum)];
        while let Some((line, bit)) = open.pop() {
            let Node::And(a, b) = graph.nodes()[bit.node()] else {
                terms.push((line, bit));
                continue;
            };
            is_taken[bit.node()] = true;
            if bit.is_inverted() {
                open.extend([(line, !a), (line, !b)]);
            } else if let Some((data, own_line)) = self.data_and_line(a, b) {
                open.push((graph.and(line, own_line), data));
            }
        }
        terms.sort_unstable();
        terms
    }
}
