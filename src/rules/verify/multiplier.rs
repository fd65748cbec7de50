//! A circuit with many cases, which strains a tracer as a real truth table does.

use std::sync::Arc;

use rand::RngExt as _;

use super::random::seeded;
use super::schematic::Schematic;
use crate::rules::board::{Board, Case, Label, MAX_CASES};

fn bit_name(number: &str, place: u8) -> Label {
    format!("{number}{place}").into()
}

/// The names of those of the first `bits` bits of a number that are zero in `value`.
fn zeros(number: &str, value: u64, bits: u8) -> impl Iterator<Item = Label> {
    (0..bits).filter(move |place| value >> place & 1 == 0).map(move |place| bit_name(number, place))
}

/// A multiplier of two numbers of `bits` bits, from 2 to 32. Its 64 cases are random products, so it is won.
pub fn multiplier(bits: u8) -> Board {
    // A case switches suns by their names, so each bit is an input or an output by itself.
    let mut schematic = Schematic::default();
    let [a, b]: [Vec<_>; 2] =
        ["a", "b"].map(|number| (0..bits).flat_map(|place| schematic.input(&bit_name(number, place), 1)).collect());
    for (place, bit) in (0..).zip(schematic.product(&a, &b)) {
        schematic.output(&bit_name("p", place), &[bit]);
    }
    let mut random = seeded(bits.into());
    let random_product = |_| {
        let [a, b] = [(); 2].map(|()| random.random_range(0..1u64 << bits));
        Case {
            off: zeros("a", a, bits).chain(zeros("b", b, bits)).collect(),
            dark: zeros("p", a * b, 2 * bits).collect(),
        }
    };
    Board { cases: Arc::new((0..MAX_CASES).map(random_product).collect()), ..schematic.board() }
}
