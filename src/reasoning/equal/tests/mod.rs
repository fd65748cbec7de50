//! Machines of known behaviour, each against a twin that is built otherwise or has one rare fault.

mod proofs;
mod runs;

use std::sync::Arc;

use super::{Comparison, Difference, Outcome};
use crate::rules::optics::Kind;
use crate::rules::trace::Unfolded;
use crate::rules::verify::{Net, Schematic};

fn machine(build: impl FnOnce(&mut Schematic)) -> Arc<Unfolded> {
    let mut schematic = Schematic::default();
    build(&mut schematic);
    Arc::new(Unfolded::new(&schematic.board()))
}

/// Compares the machines that `build` makes when told `false` and when told `true`.
fn twins(build: impl Fn(&mut Schematic, bool)) -> Comparison {
    let [wanted, given] = [false, true].map(|is_given| machine(|schematic| build(schematic, is_given)));
    Comparison::new(wanted, given)
}

#[track_caller]
fn difference(outcome: Outcome) -> Difference {
    match outcome {
        Outcome::Differs(difference) => difference,
        other => panic!("{other:?}"),
    }
}

impl Schematic {
    fn dark(&mut self) -> Net {
        self.gate(Kind::Or, &[])
    }

    fn all(&mut self, bits: &[Net]) -> Net {
        bits[1..].iter().fold(bits[0], |all, &bit| self.gate(Kind::And, &[all, bit]))
    }

    fn equals(&mut self, bits: &[Net], number: u64) -> Net {
        let matching = |(place, &bit)| if number >> place & 1 == 1_u64 { bit } else { self.gate(Kind::Not, &[bit]) };
        let matches: Vec<Net> = bits.iter().enumerate().map(matching).collect();
        self.all(&matches)
    }
}
