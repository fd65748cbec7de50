//! The order in which the gates of a netlist can be worked out, and the loops for which there is none.

use crate::rules::trace::{Feed, Netlist, Rule};

/// The wires of a netlist, listed by the gate at which they end.
pub struct Feeders {
    /// Each is the gate that a wire comes from, and the wire's far end.
    wires: Vec<(u32, Feed)>,
    /// Where each gate's wires start, and last of all where they end.
    starts: Vec<usize>,
}

impl Feeders {
    pub fn new(netlist: &Netlist) -> Self {
        let gates = 0..netlist.gate_count();
        let mut wires: Vec<(u32, Feed)> =
            gates.flat_map(|gate| netlist.feeds_of(gate).iter().map(move |&feed| (gate, feed))).collect();
        wires.sort_by_key(|(_, feed)| feed.gate);
        let mut starts = vec![0; netlist.gate_count() as usize + 1];
        for (_, feed) in &wires {
            starts[feed.gate as usize + 1] += 1;
        }
        for gate in 1..starts.len() {
            starts[gate] += starts[gate - 1];
        }
        Self { wires, starts }
    }

    pub fn of(&self, gate: u32) -> &[(u32, Feed)] {
        &self.wires[self.starts[gate as usize]..self.starts[gate as usize + 1]]
    }
}

/// Whether a gate's output follows its ports within a step. Only such gates can form a loop.
fn follows_its_ports(netlist: &Netlist, gate: u32) -> bool {
    !matches!(netlist.rule(gate), Rule::Phosphor | Rule::Passive)
}

/// The gates that follow their ports, in two parts.
pub struct Order {
    /// The gates on a loop, and all that lead to one. What a loop settles on can depend on the very round in which its
    /// light arrives, so these must keep their rounds.
    pub timed: Vec<u32>,
    /// The other gates, each after those that feed it. They end a step on the same outputs in whatever order they go.
    pub untimed: Vec<u32>,
    /// The untimed gates come to rest at most so many rounds after the timed ones.
    pub depth: u32,
}

impl Order {
    pub fn new(netlist: &Netlist, feeders: &Feeders) -> Self {
        let follows = |gate: u32| follows_its_ports(netlist, gate);
        let gates = || (0..netlist.gate_count()).filter(|&gate| follows(gate));
        let count_fed = |gate| netlist.feeds_of(gate).iter().filter(|feed| follows(feed.gate)).count();
        let mut still_fed: Vec<usize> = (0..netlist.gate_count()).map(count_fed).collect();
        // A gate that feeds no other leads to no loop. Taking it away may leave its feeders so too.
        let mut untimed: Vec<u32> = gates().filter(|&gate| still_fed[gate as usize] == 0).collect();
        let mut heights = vec![1; still_fed.len()];
        let mut next = 0;
        while let Some(&gate) = untimed.get(next) {
            for &(feeder, _) in feeders.of(gate).iter().filter(|&&(feeder, _)| follows(feeder)) {
                heights[feeder as usize] = heights[feeder as usize].max(heights[gate as usize] + 1);
                still_fed[feeder as usize] -= 1;
                if still_fed[feeder as usize] == 0 {
                    untimed.push(feeder);
                }
            }
            next += 1;
        }
        untimed.reverse();
        Self {
            timed: gates().filter(|&gate| still_fed[gate as usize] > 0).collect(),
            depth: untimed.iter().map(|&gate| heights[gate as usize]).max().unwrap_or(0),
            untimed,
        }
    }

    /// The gates of one loop, in the order in which its light passes them, or none if there is no loop.
    pub fn a_loop(&self, netlist: &Netlist) -> Vec<u32> {
        let mut position_on_path = vec![None; netlist.gate_count() as usize];
        let mut path = Vec::new();
        let mut next = self.timed.first().copied();
        // Every timed gate feeds another, so a walk along them comes back to where it has been.
        while let Some(gate) = next {
            if let Some(start) = position_on_path[gate as usize] {
                return path.split_off(start);
            }
            position_on_path[gate as usize] = Some(path.len());
            path.push(gate);
            next =
                netlist.feeds_of(gate).iter().map(|feed| feed.gate).find(|fed| self.timed.binary_search(fed).is_ok());
        }
        path
    }
}
