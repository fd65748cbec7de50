//! Decides what a step does, and in which order: a lookup for each cluster of gates, and a read of each bus.

use super::buses::Bus;
use super::clusters::{Cluster, Clustering, INPUTS_A_READ};
use crate::rules::circuit::{Bit, Graph, Node};

pub enum Operation<'a> {
    Cluster(Cluster),
    Bus(&'a Bus),
}

impl Operation<'_> {
    fn inputs(&self) -> Vec<usize> {
        match self {
            Self::Cluster(cluster) => cluster.inputs.clone(),
            Self::Bus(bus) => bus.lines.iter().map(|line| line.node()).collect(),
        }
    }

    /// The nodes whose values it gives.
    pub fn outputs(&self) -> Vec<usize> {
        match self {
            Self::Cluster(cluster) => cluster.outputs.clone(),
            Self::Bus(bus) => bus.columns.iter().map(|column| column.result.node()).collect(),
        }
    }
}

/// The operations that work out `roots`, each after those that it reads from.
pub fn schedule<'a>(graph: &Graph, buses: &'a [Bus], roots: &[Bit]) -> Vec<Operation<'a>> {
    let mut bus_of: Vec<Option<&Bus>> = vec![None; graph.nodes().len()];
    for bus in buses {
        for column in &bus.columns {
            bus_of[column.result.node()] = Some(bus);
        }
    }
    let order = needed_in_order(graph, &bus_of, roots);
    let gates: Vec<usize> = order.iter().copied().filter(|&node| bus_of[node].is_none()).collect();
    let lines = buses.iter().flat_map(|bus| &bus.lines);
    let mut clustering = Clustering::new(graph, &gates, roots.iter().chain(lines).copied());
    for (index, _) in graph.nodes().iter().enumerate().filter(|&(_, &node)| node == Node::Variable) {
        clustering.declare_known(index);
    }
    let mut operations = Vec::new();
    let mut gates_left = &gates[..];
    for &node in &order {
        if let Some(bus) = bus_of[node] {
            for column in &bus.columns {
                clustering.declare_known(column.result.node());
            }
            operations.push(Operation::Bus(bus));
        } else {
            operations.extend(clustering.grow(gates_left).map(Operation::Cluster));
            gates_left = &gates_left[1..];
        }
    }
    in_levels(operations, graph.nodes().len())
}

/// The gates that `roots` need, from the shallowest to the deepest. Clusters that are grown in that order form short
/// chains. One column of each bus stands for all of them, and reads the bus's lines in place of its operands.
fn needed_in_order(graph: &Graph, bus_of: &[Option<&Bus>], roots: &[Bit]) -> Vec<usize> {
    let standing_for = |bit: &Bit| bus_of[bit.node()].map_or(bit.node(), |bus| bus.columns[0].result.node());
    // A gate's depth is 0 until it is known.
    let mut depths = vec![0; graph.nodes().len()];
    let mut order = Vec::new();
    // A gate is on the stack first to have what it reads put on top of it, and then again to be given its depth.
    let mut stack: Vec<(usize, bool)> = roots.iter().rev().map(|root| (standing_for(root), false)).collect();
    while let Some((node, is_opened)) = stack.pop() {
        let Some(operands) = graph.nodes()[node].operands().filter(|_| depths[node] == 0) else { continue };
        let reads = bus_of[node].map_or(&operands[..], |bus| &bus.lines).iter().map(standing_for);
        if is_opened {
            depths[node] = 1 + reads.map(|read| depths[read]).max().unwrap_or(0);
            order.push(node);
        } else {
            stack.push((node, true));
            stack.extend(reads.map(|read| (read, false)));
        }
    }
    order.sort_by_key(|&node| depths[node]);
    order
}

/// Puts operations that do not depend on each other side by side, so that the processor can overlap them.
fn in_levels(operations: Vec<Operation>, node_count: usize) -> Vec<Operation> {
    let mut levels = vec![0; node_count];
    let mut keyed = Vec::with_capacity(operations.len());
    for operation in operations {
        let level = 1 + operation.inputs().into_iter().map(|input| levels[input]).max().unwrap_or(0);
        for output in operation.outputs() {
            levels[output] = level;
        }
        // Lookups of one width take the same branches, which makes those easier to predict.
        keyed.push(((level, operation.inputs().len().div_ceil(INPUTS_A_READ)), operation));
    }
    keyed.sort_by_key(|&(key, _)| key);
    keyed.into_iter().map(|(_, operation)| operation).collect()
}
