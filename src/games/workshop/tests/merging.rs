//! Beams that merge, pass filters and prisms, carry whole words, or meet locked pieces.

use super::drawing::{fittings, joins};
use super::*;
use crate::rules::level::Engine;
use crate::rules::optics::Color;

impl Bench {
    fn merge(&mut self, from: [u16; 2], to: Inlet) {
        let beams = parallel_beams(&self.pieces, &[], at(from), to);
        self.pieces = self.drawing().draw(&beams, Joining::Merges).unwrap().applied_to(&self.pieces);
    }

    fn put_filter(&mut self, color: Color, cell: [u16; 2]) {
        self.pieces.push(Piece::new(Kind::Filter, at(cell)).colored(color));
    }

    /// A number of so many colours, in a column from `[x, y]` down.
    fn put_word(&mut self, kind: Kind, name: &str, colors: u8, [x, y]: [u16; 2]) {
        for index in 0..colors {
            let piece = Piece::new(kind, at([x, y + u16::from(index)]));
            self.pieces.push(Piece { name: Some(name.into()), bits: 3, place: 3 * index, ..piece });
        }
    }

    fn gives(&self, inputs: &[(&str, u64)]) -> u64 {
        *run(&self.level().board, "out", &[inputs, inputs]).last().unwrap()
    }
}

/// Four inputs that all merge into one NOT gate.
fn nor_of_four() -> Bench {
    let mut bench = Bench::new(20, 13);
    let rows = [1, 3, 8, 11];
    for (name, y) in ["a", "b", "c", "d"].into_iter().zip(rows) {
        bench.put_number(Kind::Sun, name, 1, [0, y]);
    }
    bench.put(Kind::Not, [13, 5]);
    bench.put_number(Kind::Crystal, "out", 1, [19, 5]);
    rows.into_iter().for_each(|y| bench.merge([0, y], left([13, 5])));
    bench
}

fn assert_is_nor_of_four(bench: &Bench) {
    for bits in 0..16 {
        let inputs = [("a", bits & 1), ("b", bits >> 1 & 1), ("c", bits >> 2 & 1), ("d", bits >> 3)];
        assert_eq!(bench.gives(&inputs), u64::from(bits == 0), "{inputs:?}");
    }
}

#[test]
fn merged_beams_reach_one_port_follow_it_when_it_moves_and_are_cut_together() {
    let bench = nor_of_four();
    assert_is_nor_of_four(&bench);
    assert_is_nor_of_four(&bench.moved(at([13, 5]), at([16, 9])).unwrap());
    assert_is_nor_of_four(&bench.moved(at([0, 3]), at([3, 12])).unwrap());
    let cut = Bench { pieces: bench.drawing().erase(left([13, 5])).unwrap().applied_to(&bench.pieces), ..bench };
    assert_eq!(fittings(&cut), []);
}

#[test]
fn a_branch_of_a_merged_beam_carries_none_of_the_other_light() {
    let mut bench = nor_of_four();
    bench.put_number(Kind::Crystal, "copy", 1, [12, 12]);
    bench.drag([0, 1], left([12, 12]));
    assert_eq!(joins(&bench)[&left([12, 12])], [at([0, 1])].into());
    assert_is_nor_of_four(&bench);
}

#[test]
fn three_bits_become_a_colour_by_way_of_three_filters() {
    let mut bench = Bench::new(22, 11);
    bench.put(Kind::Phosphor, [17, 7]);
    bench.put_word(Kind::Crystal, "out", 1, [21, 7]);
    for (index, (name, color)) in (0..).zip([("r", Color::RED), ("g", Color::GREEN), ("b", Color::BLUE)]) {
        let (sun, filter) = ([0, 2 * index], [6, 3 * index + 3]);
        bench.put_number(Kind::Sun, name, 1, sun);
        bench.put_filter(color, filter);
    }
    for index in 0..3 {
        bench.merge([6, 3 * index + 3], left([17, 7]));
        bench.drag([0, 2 * index], left([6, 3 * index + 3]));
    }
    let moved = bench.moved(at([6, 6]), at([9, 1])).unwrap();
    for number in 0..8 {
        let inputs = [("r", number & 1), ("g", number >> 1 & 1), ("b", number >> 2)];
        assert_eq!([&bench, &moved].map(|bench| bench.gives(&inputs)), [number; 2]);
    }
}

#[test]
fn a_prism_is_fed_from_the_side_and_what_passes_it_is_stopped() {
    let mut bench = Bench::new(9, 9);
    bench.put_number(Kind::Sun, "a", 1, [0, 0]);
    bench.put(Kind::Prism, [3, 3]);
    bench.put_number(Kind::Crystal, "out", 1, [8, 6]);
    bench.drag([0, 0], left([3, 3]));
    bench.drag([3, 3], left([8, 6]));
    assert_eq!(fittings(&bench), [(Kind::Mirror, [3, 0], 135), (Kind::Shade, [3, 4], 90), (Kind::Mirror, [8, 3], 135)]);
    assert_eq!([0, 1].map(|bit| bench.gives(&[("a", bit)])), [0, 1]);
}

#[test]
fn a_prism_that_is_dropped_into_a_beam_merges_another_with_it_and_can_be_moved() {
    let mut bench = Bench::new(14, 9);
    bench.put_number(Kind::Sun, "a", 1, [0, 3]);
    bench.put_number(Kind::Sun, "b", 1, [0, 7]);
    bench.put(Kind::Prism, [5, 3]);
    bench.put_number(Kind::Crystal, "out", 1, [13, 1]);
    bench.drag([0, 7], left([5, 3]));
    bench.drag([5, 3], left([13, 1]));
    for bench in [&bench, &bench.moved(at([5, 3]), at([8, 5])).unwrap()] {
        assert_eq!([0, 1, 2, 3].map(|bits| bench.gives(&[("a", bits & 1), ("b", bits >> 1)])), [0, 1, 1, 1]);
    }
}

#[test]
fn one_drag_joins_a_word_and_a_second_merges_another_with_it() {
    let mut through = Bench::new(3, 3);
    through.put_word(Kind::Sun, "in", 3, [0, 0]);
    through.put_word(Kind::Crystal, "out", 3, [2, 0]);
    let mut bench = Bench::new(26, 16);
    bench.put_word(Kind::Sun, "a", 3, [0, 1]);
    bench.put_word(Kind::Sun, "b", 3, [0, 12]);
    bench.put_number(Kind::Sun, "bits", 2, [22, 0]);
    bench.put_chip(&through.chip("through"), [18, 6]);
    bench.put_word(Kind::Crystal, "out", 3, [25, 9]);
    bench.drag([0, 1], left([18, 6]));
    bench.drag([18, 6], left([25, 9]));
    assert_eq!(bench.gives(&[("a", 0o125), ("b", 0o777)]), 0o125);
    bench.merge([0, 12], left([18, 6]));
    assert_eq!(bench.gives(&[("a", 0o125), ("b", 0o642)]), 0o767);
    // Single bits are not the colours of a word, so only the beam that was dragged is drawn.
    assert_eq!(parallel_beams(&bench.pieces, &[], at([22, 0]), left([18, 6])).len(), 1);
}

#[test]
fn a_locked_mirror_is_neither_taken_up_nor_made_a_splitter() {
    let mut bench = Bench::new(9, 7);
    bench.put(Kind::Sun, [0, 1]);
    bench.put(Kind::And, [4, 4]);
    bench.put(Kind::Or, [7, 4]);
    bench.drag([0, 1], left([4, 4]));
    bench.locked.insert(at([4, 1]));
    bench.drag([0, 1], left([7, 4]));
    assert!(fittings(&bench).contains(&(Kind::Mirror, [4, 1], 135)));
    assert_eq!(joins(&bench)[&left([7, 4])], [at([0, 1])].into());
    assert_eq!(bench.drawing().erase(left([4, 4])), Err(DrawError::LaidByHand(at([0, 1]))));
}

/// Takes the fittings off a stored machine, and joins its parts again by one drag for each beam.
fn drawn_again(stored: &Bench) -> Result<Bench, DrawError> {
    let mut bench = stored.clone();
    bench.pieces.retain(|piece| !is_fitting(piece) || stored.locked.contains(&piece.at));
    let wanted = joins(stored);
    for (&inlet, sources) in &wanted {
        for (index, &source) in sources.iter().enumerate() {
            let joining = if index == 0 { Joining::Replaces } else { Joining::Merges };
            bench.pieces = bench.drawing().draw(&[(source, inlet)], joining)?.applied_to(&bench.pieces);
        }
    }
    for stray in joins(&bench).into_keys().filter(|inlet| !wanted.contains_key(inlet)) {
        bench.pieces = bench.drawing().erase(stray)?.applied_to(&bench.pieces);
    }
    Ok(bench)
}

#[test]
fn the_parts_of_every_stored_machine_of_the_engine_can_be_joined_by_drags_alone() {
    for entry in Engine::built_in().unwrap().levels {
        let board = entry.level.solved_board().unwrap();
        let locked = board.fixed.iter().map(|piece| piece.at).collect();
        let stored = Bench { size: board.size, pieces: board.pieces().cloned().collect(), locked };
        assert_eq!(drawn_again(&stored).map(|bench| joins(&bench)), Ok(joins(&stored)), "{}", entry.id);
    }
}
