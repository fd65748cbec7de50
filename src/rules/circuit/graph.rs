//! Boolean logic as a graph of AND and XOR gates, in which any wire may be inverted at no cost.

use std::collections::HashMap;
use std::ops::Not;

/// The value of one node of a [`Graph`], or the opposite of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bit(u32);

impl Bit {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);

    pub const fn of_node(node: usize) -> Self {
        Self(2 * node as u32)
    }

    pub const fn constant(is_set: bool) -> Self {
        Self::ZERO.inverted_if(is_set)
    }

    /// The index of its node in [`Graph::nodes`].
    pub const fn node(self) -> usize {
        self.0 as usize / 2
    }

    pub const fn is_inverted(self) -> bool {
        self.0 & 1 == 1
    }

    pub const fn inverted_if(self, condition: bool) -> Self {
        Self(self.0 ^ condition as u32)
    }
}

impl Not for Bit {
    type Output = Self;
    fn not(self) -> Self {
        self.inverted_if(true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// This is always the first node, and no gate reads it.
    Zero,
    /// Its value comes from outside the graph, as that of an input or a register does.
    Variable,
    And(Bit, Bit),
    /// Neither of its operands is inverted.
    Xor(Bit, Bit),
}

impl Node {
    /// What it reads, if it is a gate.
    pub const fn operands(self) -> Option<[Bit; 2]> {
        match self {
            Self::Zero | Self::Variable => None,
            Self::And(a, b) | Self::Xor(a, b) => Some([a, b]),
        }
    }
}

/// Every gate comes after its operands. A gate that is asked for twice is made once, and one whose value is plain from
/// its operands is not made at all.
#[derive(Clone, Debug)]
pub struct Graph {
    nodes: Vec<Node>,
    gates: HashMap<Node, Bit>,
}

impl Default for Graph {
    fn default() -> Self {
        Self { nodes: vec![Node::Zero], gates: HashMap::new() }
    }
}

impl Graph {
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn variable(&mut self) -> Bit {
        self.nodes.push(Node::Variable);
        Bit::of_node(self.nodes.len() - 1)
    }

    pub fn and(&mut self, a: Bit, b: Bit) -> Bit {
        let (a, b) = (a.min(b), a.max(b));
        if a == Bit::ZERO || a == !b {
            return Bit::ZERO;
        }
        if a == Bit::ONE || a == b {
            return b;
        }
        // Only the later node can have the earlier among its operands.
        if let Node::And(c, d) = self.nodes[b.node()] {
            if !a == c || !a == d {
                return if b.is_inverted() { a } else { Bit::ZERO };
            }
            if a == c || a == d {
                let other = if a == c { d } else { c };
                return if b.is_inverted() { self.gate(Node::And(a.min(!other), a.max(!other))) } else { b };
            }
            // "Not both, and not neither" is how an XOR is built out of other gates.
            if a.is_inverted() && b.is_inverted() && self.nodes[a.node()] == Node::And(!c, !d) {
                return self.xor(c, d);
            }
        }
        self.gate(Node::And(a, b))
    }

    pub fn or(&mut self, a: Bit, b: Bit) -> Bit {
        !self.and(!a, !b)
    }

    pub fn xor(&mut self, a: Bit, b: Bit) -> Bit {
        let is_inverted = a.is_inverted() != b.is_inverted();
        let (a, b) = (Bit::of_node(a.node().min(b.node())), Bit::of_node(a.node().max(b.node())));
        let plain = if a == b {
            Bit::ZERO
        } else if a == Bit::ZERO {
            b
        } else {
            self.gate(Node::Xor(a, b))
        };
        plain.inverted_if(is_inverted)
    }

    /// The OR of any number of bits, as a balanced tree.
    pub fn any(&mut self, bits: &[Bit]) -> Bit {
        match bits {
            [] => Bit::ZERO,
            &[only] => only,
            _ => {
                let (first, second) = bits.split_at(bits.len() / 2);
                let (first, second) = (self.any(first), self.any(second));
                self.or(first, second)
            }
        }
    }

    /// Any function of two bits. Its `rows` are for neither set, only `a`, only `b`, and both.
    pub fn table(&mut self, rows: [bool; 4], a: Bit, b: Bit) -> Bit {
        let set_count = rows.iter().filter(|&&row| row).count();
        if set_count % 2 == 1 {
            // One row differs from the other three, and an AND picks it out.
            let odd_value = set_count == 1;
            let row = rows.iter().position(|&value| value == odd_value).unwrap_or_default();
            return self.and(a.inverted_if(row & 1 == 0), b.inverted_if(row & 2 == 0)).inverted_if(!odd_value);
        }
        // Otherwise each of the two bits either always flips the result or never does.
        let flip_of_a = if rows[1] == rows[0] { Bit::ZERO } else { a };
        let flip_of_b = if rows[2] == rows[0] { Bit::ZERO } else { b };
        self.xor(flip_of_a, flip_of_b).inverted_if(rows[0])
    }

    /// Whether each node is one of `roots`, or is read on the way to one.
    pub fn needed_for(&self, roots: impl IntoIterator<Item = Bit>) -> Vec<bool> {
        let mut is_needed = vec![false; self.nodes.len()];
        for root in roots {
            is_needed[root.node()] = true;
        }
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if is_needed[index] {
                for operand in node.operands().into_iter().flatten() {
                    is_needed[operand.node()] = true;
                }
            }
        }
        is_needed
    }

    fn gate(&mut self, node: Node) -> Bit {
        *self.gates.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            Bit::of_node(self.nodes.len() - 1)
        })
    }
}
