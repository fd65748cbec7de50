//! The inputs for which two machines have to agree: a level's [`Domain`], by the inputs' positions and not their names.

use crate::rules::board::Numbers;
use crate::rules::circuit::{Bit, Graph};
use crate::rules::level::Domain;
use crate::rules::trace::Signal;

/// One input, and the least and the greatest of some numbers.
type Span = (usize, [u64; 2]);

/// By default every input counts.
#[derive(Default)]
pub struct Bounds {
    /// A row counts only if it is within all of these.
    pub ranges: Vec<Span>,
    /// A row does not count if it is within all the spans of one of these.
    never: Vec<Vec<Span>>,
    /// Each seeded run begins with these rows, in which the outputs may differ.
    pub lead_in: Vec<Vec<u64>>,
    /// Whether a step in which the wanted machine does not settle counts for nothing.
    pub needs_wanted_to_settle: bool,
}

impl Bounds {
    pub fn new(domain: &Domain, inputs: &[Signal]) -> Self {
        let span = |name: &str, ends| Some((Signal::position(inputs, name)?, ends));
        let spans_of = |row: &Numbers| row.iter().map(|(name, &number)| span(name, [number; 2])).collect();
        let row_of = |numbers: &Numbers| {
            inputs.iter().map(|input| numbers.get(&input.name).map_or(0, |number| number & input.mask)).collect()
        };
        Self {
            ranges: domain.ranges.iter().filter_map(|(name, &ends)| span(name, ends)).collect(),
            never: domain.never.iter().filter_map(spans_of).collect(),
            lead_in: domain.lead_in.iter().map(row_of).collect(),
            needs_wanted_to_settle: true,
        }
    }

    pub fn admit(&self, row: &[u64]) -> bool {
        let is_within = |&(input, [least, greatest]): &Span| (least..=greatest).contains(&row[input]);
        self.ranges.iter().all(is_within) && !self.never.iter().any(|spans| spans.iter().all(is_within))
    }

    /// [`Self::admit`] as logic. Each of `inputs` has all 64 bits of a number, from the lowest.
    pub fn as_logic(&self, graph: &mut Graph, inputs: &[[Bit; 64]]) -> Bit {
        let mut admits = is_within_all(graph, inputs, &self.ranges);
        for spans in &self.never {
            let is_barred = is_within_all(graph, inputs, spans);
            admits = graph.and(admits, !is_barred);
        }
        admits
    }
}

fn is_within_all(graph: &mut Graph, inputs: &[[Bit; 64]], spans: &[Span]) -> Bit {
    let mut is_within = Bit::ONE;
    for &(input, [least, greatest]) in spans {
        // The complements of two numbers are in the opposite order.
        for (bits, limit) in [(inputs[input], least), (inputs[input].map(|bit| !bit), !greatest)] {
            let holds = is_at_least(graph, &bits, limit);
            is_within = graph.and(is_within, holds);
        }
    }
    is_within
}

/// Each bit decides where it differs from the limit's, and otherwise leaves it to the bits below.
fn is_at_least(graph: &mut Graph, bits: &[Bit; 64], limit: u64) -> Bit {
    let mut so_far = Bit::ONE;
    for (place, &bit) in bits.iter().enumerate() {
        so_far = if limit >> place & 1 == 1 { graph.and(bit, so_far) } else { graph.or(bit, so_far) };
    }
    so_far
}
