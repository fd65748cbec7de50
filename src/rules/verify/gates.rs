//! The gates' ports and outputs round by round, from which a developer finds the round where a tracer goes wrong.

use crate::rules::board::Cell;
use crate::rules::optics::{Color, Kind};
use crate::rules::trace::{CpuTracer, Layout};

/// One gate or combiner at the end of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GateInRound {
    pub at: Cell,
    kind: Kind,
    /// The light that this round's flood brought to the left and the right port. A `not` has only the first.
    ports: [Color; 2],
    /// What the gate makes of those ports, and so emits in the next round.
    output: Color,
}

impl GateInRound {
    /// The name of the colour at each port that the gate has, or `None` for a dark one.
    pub fn port_names(&self) -> Vec<Option<&'static str>> {
        self.ports.into_iter().take(self.kind.facts().ports.into()).map(name_unless_dark).collect()
    }

    pub fn output_name(&self) -> Option<&'static str> {
        name_unless_dark(self.output)
    }
}

fn name_unless_dark(color: Color) -> Option<&'static str> {
    if color.is_dark() { None } else { Some(color.name()) }
}

/// Settles one case, and shows `watch` each round's number, from 1, and its gates by row and column.
pub fn gates_by_round(
    tracer: &mut CpuTracer,
    layout: &Layout,
    case: usize,
    mut watch: impl FnMut(u32, &[GateInRound]),
) {
    let is_gate = |kind: Kind| kind.has_ports() && !kind.is_machine_part();
    let mut indices: Vec<usize> = layout.indices_of(is_gate).map(|index| index as usize).collect();
    indices.sort_by_key(|&index| layout.elements[index].at);
    tracer.each_round(layout, case, |round, states| {
        let gate = |&index: &usize| {
            let (element, state) = (&layout.elements[index], &states[index]);
            GateInRound { at: element.at, kind: element.optic.kind, ports: state.ports, output: state.output }
        };
        watch(round, &indices.iter().map(gate).collect::<Vec<_>>());
    });
}
