//! Chooses how two machines are to be compared.

use std::sync::Arc;

use super::bounds::Bounds;
use super::miter::Miter;
use super::outcome::{NoProof, Unlike};
use super::pairing::Pairing;
use crate::rules::circuit::{Circuit, NoCircuit};
use crate::rules::level::Domain;
use crate::rules::trace::{CpuMachine, Unfolded};

/// Every input is tried if the inputs have no more bits than this in all.
const MOST_BITS_TO_PROVE: u32 = 32;

pub struct Plan {
    pub pairing: Pairing,
    pub bounds: Bounds,
    pub method: Method,
}

pub enum Method {
    EveryInput(Miter),
    RunsInLanes(Miter, NoProof),
    /// One of the machines is no circuit.
    RunsOneByOne(NoProof),
}

impl Plan {
    pub fn new(machines: &[Arc<Unfolded>; 2], domain: Option<&Domain>) -> Result<Self, Unlike> {
        let pairing = Pairing::new(&machines[0], &machines[1])?;
        let mut bounds = domain.map(|domain| Bounds::new(domain, &pairing.inputs)).unwrap_or_default();
        let method = match machines.clone().map(|machine| Circuit::of(&CpuMachine::new(machine))) {
            [Ok(wanted), Ok(given)] => method_for(Miter::new(&wanted, &given, &pairing, &bounds), pairing.input_bits()),
            [Err(NoCircuit::Loop(_)), _] | [_, Err(NoCircuit::Loop(_))] => Method::RunsOneByOne(NoProof::Loop),
            _ => Method::RunsOneByOne(NoProof::TooMuchLight),
        };
        // Without memory, no step bears on a later one.
        if matches!(&method, Method::EveryInput(miter) | Method::RunsInLanes(miter, _) if !miter.has_memory) {
            bounds.lead_in.clear();
        }
        Ok(Self { pairing, bounds, method })
    }
}

fn method_for(miter: Miter, bits: u32) -> Method {
    if miter.has_memory {
        Method::RunsInLanes(miter, NoProof::Phosphors)
    } else if bits > MOST_BITS_TO_PROVE {
        Method::RunsInLanes(miter, NoProof::TooWide { bits })
    } else {
        Method::EveryInput(miter)
    }
}
