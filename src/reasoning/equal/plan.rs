//! Chooses how two machines are to be compared.

use std::sync::Arc;

use super::bounds::Bounds;
use super::miter::Miter;
use super::outcome::{NoProof, Unlike};
use super::pairing::Pairing;
use crate::rules::circuit::Circuit;
use crate::rules::level::Domain;
use crate::rules::trace::{CpuMachine, Unfolded};

/// Every input is tried if the inputs have no more bits than this in all.
const MOST_BITS_TO_PROVE: u32 = 32;

/// The compiled engine works out about two gates in a nanosecond, but those that keep their rounds take longer.
const WORK_OF_A_TIMED_GATE: usize = 10;
const WORK_OF_A_TRACED_NODE: usize = 100;

pub struct Plan {
    pub pairing: Pairing,
    pub bounds: Bounds,
    pub method: Method,
    /// About how many nanoseconds a step of both machines takes, by themselves and in no lanes.
    pub work_in_a_step: u64,
}

pub enum Method {
    EveryInput(Miter),
    RunsInLanes(Miter, NoProof),
    /// One of the machines is no circuit, or they have no inputs and so only one run.
    RunsOneByOne(NoProof),
}

impl Plan {
    pub fn new(machines: &[Arc<Unfolded>; 2], domain: Option<&Domain>) -> Result<Self, Unlike> {
        let pairing = Pairing::new(&machines[0], &machines[1])?;
        let mut bounds = domain.map(|domain| Bounds::new(domain, &pairing.inputs)).unwrap_or_default();
        let circuits = machines.clone().map(|machine| Circuit::around_loops(&CpuMachine::new(machine)).ok());
        let work_in_a_step = [0, 1].map(|side| work_in_a_step(&machines[side], circuits[side].as_ref())).iter().sum();
        let has_a_loop = circuits.iter().flatten().any(|circuit| !circuit.timed_gates.is_empty());
        let method = match &circuits {
            _ if has_a_loop => Method::RunsOneByOne(NoProof::Loop),
            [Some(wanted), Some(given)] => {
                method_for(Miter::new(wanted, given, &pairing, &bounds), pairing.input_bits())
            }
            _ => Method::RunsOneByOne(NoProof::TooMuchLight),
        };
        // Without memory, no step bears on a later one.
        if matches!(&method, Method::EveryInput(miter) | Method::RunsInLanes(miter, _) if !miter.has_memory) {
            bounds.lead_in.clear();
        }
        Ok(Self { pairing, bounds, method, work_in_a_step })
    }
}

fn method_for(miter: Miter, bits: u32) -> Method {
    if miter.has_memory && bits == 0 {
        Method::RunsOneByOne(NoProof::Phosphors)
    } else if miter.has_memory {
        Method::RunsInLanes(miter, NoProof::Phosphors)
    } else if bits > MOST_BITS_TO_PROVE {
        Method::RunsInLanes(miter, NoProof::TooWide { bits })
    } else {
        Method::EveryInput(miter)
    }
}

/// About how many nanoseconds a step of one machine takes. Only the tracer can run one that has no `circuit`.
fn work_in_a_step(machine: &Unfolded, circuit: Option<&Circuit>) -> u64 {
    let work_of_the_gates = match circuit {
        Some(circuit) => circuit.graph.nodes().len() / 2 + WORK_OF_A_TIMED_GATE * circuit.timed_gates.len(),
        None => WORK_OF_A_TRACED_NODE * machine.node_count as usize,
    };
    50 + work_of_the_gates as u64
}
