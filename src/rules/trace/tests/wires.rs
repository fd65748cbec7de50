//! Rounds by wire, on both engines, against the rounds as the rules tell them.

use proptest::prelude::*;
use rand::seq::IndexedRandom as _;

use super::{agreed, sketch};
use crate::rules::board::{Board, Piece, Size};
use crate::rules::optics::{Color, Dir, Kind};
use crate::rules::trace::{CpuTracer, Layout, Light, Limits, Status};
use crate::rules::verify::seeded;

/// Gates on the axes, so close that most feed another, among pieces that fork and loop their light.
pub fn random_circuit(random: &mut impl rand::Rng) -> Board {
    use Kind::{And, Combiner, Crystal, Filter, Mirror, Nand, Nor, Not, Or, Prism, Splitter, Sun, Xor};
    let kinds = [Sun, Not, Not, Nor, Nand, And, Or, Xor, Combiner, Mirror, Mirror, Filter, Crystal, Prism, Splitter];
    let (size, forks) = (Size::new(random.random_range(2..12), random.random_range(2..12)), random.random_range(0..12));
    let kinds: Vec<Kind> = kinds.into_iter().chain(std::iter::repeat_n(Splitter, forks)).collect();
    let pieces = size.cells().filter_map(|at| {
        let kind = *kinds.choose(random)?;
        let angle = 6 * random.random_range(0..4) + if matches!(kind, Mirror | Splitter) { 3 } else { 0 };
        let piece = Piece::new(kind, at).facing(Dir::new(angle)).colored(*Color::ALL.choose(random)?);
        random.random_bool(0.7).then_some(piece)
    });
    Board::new(size, pieces.collect())
}

/// The light of the first case, once a flood of the whole board in every round has been seen to give the same.
fn plainly_agreed(layout: Layout) -> Light {
    let mut plain = CpuTracer::default();
    plain.load(&layout);
    let outcome = plain.settle(&layout, 0, |_| true);
    let expected =
        Light { outcome, glows: plain.elements(&layout).map(|(_, glow)| glow).collect(), rays: plain.rays(&layout) };
    assert_eq!(agreed(layout).0[0], expected);
    expected
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(160))]

    #[test]
    fn wires_change_no_result_under_any_limits(seed: u64, round in 1..200u32, all in 1..900u32, rounds in 1..12u32) {
        let layout = Layout::new(&random_circuit(&mut seeded(seed)));
        let stepped = Limits { rounds, out_of_rounds: Status::Unstable, ..Limits::OF_THE_RULES };
        let tight = Limits { rays_in_a_round: round, rays_in_all: all, ..Limits::OF_THE_RULES };
        for limits in [Limits::OF_THE_RULES, stepped, tight] {
            plainly_agreed(layout.clone().with_limits(limits));
        }
    }
}

#[test]
fn more_gates_feed_one_port_than_its_counts_can_hold() {
    for count in [7, 8, 9, 31, 32, 33] {
        // Each not gate shines down on a splitter, which sends half of that east to the last gate.
        let rows: String = (0..count).map(|x| format!("not {x} 0 90 red; splitter {x} 1 135;")).collect();
        let board = sketch([count + 2, 2], &format!("{rows} not {count} 1 0; crystal {} 1", count + 1), "").board;
        let light = plainly_agreed(Layout::new(&board));
        assert_eq!((light.outcome.rounds, light.glows[2 * usize::from(count)].left), (3, Color::RED), "{count}");
    }
}

#[test]
fn one_gate_feeds_more_gates_than_a_wire_has_room_for() {
    for count in [8, 9, 40] {
        let rows: String = (1..=count).map(|x| format!("splitter {x} 0 135; not {x} 1 90;")).collect();
        let light = plainly_agreed(Layout::new(&sketch([count + 1, 2], &format!("not 0 0 0; {rows}"), "").board));
        assert_eq!(light.glows.iter().filter(|glow| glow.left == Color::WHITE).count(), usize::from(count));
    }
}

#[test]
fn a_chain_of_gates_is_settled_by_its_wires_with_no_flood_a_round() {
    let (layout, mut tracer) = (Layout::new(&crate::rules::verify::strains::relay(100)), CpuTracer::default());
    let light = tracer.light(&layout, 0);
    assert!(light.outcome.rounds >= 100 && tracer.gains_followed() <= 2 * light.outcome.ray_count);
}
