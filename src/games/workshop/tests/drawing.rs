//! Drawing, erasing and moving beams.

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt as _;
use rand::seq::{IndexedRandom as _, SliceRandom as _};

use super::*;
use crate::rules::verify::seeded;
use crate::testing::seeded_cases;

/// The outputs that reach each inlet.
pub fn joins(bench: &Bench) -> BTreeMap<Inlet, BTreeSet<Cell>> {
    let mut joins: BTreeMap<Inlet, BTreeSet<Cell>> = BTreeMap::new();
    for net in nets_of(bench.size, &bench.pieces).unwrap() {
        for inlet in net.inlets {
            joins.entry(inlet).or_default().insert(net.source);
        }
    }
    joins
}

pub fn fittings(bench: &Bench) -> Vec<(Kind, [u16; 2], i64)> {
    let fittings = bench.pieces.iter().filter(|piece| is_fitting(piece));
    fittings.map(|piece| (piece.kind, piece.at.xy(), piece.angle.degrees().into())).collect()
}

impl Bench {
    /// Moves the part at `from`, and lays its beams again.
    pub fn moved(&self, from: Cell, to: Cell) -> Result<Self, DrawError> {
        let old = self.pieces.iter().find(|piece| piece.at == from).unwrap();
        let new = Piece { at: to, ..old.clone() };
        let others = self.pieces.iter().filter(|piece| *piece != old && !new.covers(piece.at));
        let after: Vec<Piece> = others.chain([&new]).cloned().collect();
        let rerouting = self.drawing().lay_again(&after, &[(old.clone(), new)])?;
        Ok(Self { pieces: rerouting.applied_to(&after), ..self.clone() })
    }
}

#[test]
fn a_beam_takes_the_fewest_mirrors_and_a_second_one_branches_off_it() {
    let mut bench = Bench::new(9, 7);
    bench.put(Kind::Sun, [0, 1]);
    bench.put(Kind::And, [4, 4]);
    bench.put(Kind::Or, [7, 4]);
    bench.drag([0, 1], left([4, 4]));
    assert_eq!(fittings(&bench), [(Kind::Mirror, [4, 1], 135)]);
    bench.drag([0, 1], left([7, 4]));
    assert_eq!(fittings(&bench), [(Kind::Splitter, [4, 1], 135), (Kind::Mirror, [7, 1], 135)]);
    bench.pieces = bench.drawing().erase(left([4, 4])).unwrap().applied_to(&bench.pieces);
    assert_eq!(fittings(&bench), [(Kind::Mirror, [7, 1], 135)]);
}

#[test]
fn a_port_gives_up_its_old_beam_and_a_shade_stops_one_that_runs_straight_at_it() {
    let mut bench = Bench::new(9, 5);
    bench.put(Kind::Sun, [0, 1]);
    bench.put(Kind::Sun, [0, 3]);
    bench.put(Kind::Not, [7, 1]);
    bench.drag([0, 3], left([7, 1]));
    assert_eq!(joins(&bench), [(left([7, 1]), [at([0, 3])].into())].into());
    bench.drag([0, 1], left([7, 1]));
    assert_eq!((joins(&bench), fittings(&bench)), ([(left([7, 1]), [at([0, 1])].into())].into(), vec![]));
    let erased = bench.drawing().erase(left([7, 1])).unwrap();
    assert_eq!(erased.added, [Piece::new(Kind::Shade, at([1, 1]))]);
}

#[test]
fn what_cannot_be_drawn_is_refused_with_its_reason() {
    let mut bench = Bench::new(7, 3);
    bench.put(Kind::Sun, [0, 0]);
    bench.pieces.push(Piece::new(Kind::Prism, at([2, 0])).facing(Dir::new(12)));
    bench.put(Kind::Crystal, [6, 0]);
    bench.pieces.push(Piece::new(Kind::Sun, at([0, 2])).facing(Dir::new(1)));
    bench.put(Kind::Sun, [1, 1]);
    bench.put(Kind::Not, [0, 1]);
    let draw = |from, to| bench.drawing().draw(&[(at(from), left(to))], Joining::Replaces).unwrap_err();
    assert_eq!(draw([0, 2], [0, 1]), DrawError::Slanted(at([0, 2])));
    assert_eq!(draw([1, 1], [6, 0]), DrawError::LaidByHand(at([0, 0])));
    assert_eq!(draw([1, 1], [0, 1]), DrawError::NoRoom(at([1, 1])));
    assert_eq!(draw([6, 0], [0, 1]), DrawError::NoOutput(at([6, 0])));
}

#[test]
fn a_gates_port_is_chosen_by_the_side_that_is_pointed_at() {
    let pieces = [Piece::new(Kind::And, at([1, 1])).facing(Dir::new(6)), Piece::new(Kind::Mirror, at([2, 1]))];
    // It faces south, so its left is to the east.
    let found = [[1.9, 1.5], [1.1, 1.5], [2.5, 1.5]].map(|point| inlet_near(&pieces, point));
    assert_eq!(found, [Some(left([1, 1])), Some(right([1, 1])), None]);
}

#[test]
fn a_four_bit_adder_that_was_only_drawn_adds_and_still_does_when_its_parts_are_moved() {
    let mut bench = four_bit_adder();
    assert_adds_four_bits(&bench.level().board);
    for (from, to) in [([18, 11], [12, 12]), ([31, 2], [27, 14]), ([0, 1], [3, 9])] {
        bench = bench.moved(at(from), at(to)).unwrap();
        assert_adds_four_bits(&bench.level().board);
    }
}

#[test]
fn a_counter_takes_four_drags() {
    let mut bench = Bench::new(34, 22);
    bench.put_chip(&four_bit_adder().chip("adder"), [12, 7]);
    bench.put(Kind::Sun, [1, 18]);
    for y in 2..6 {
        bench.put(Kind::Phosphor, [21, y]);
    }
    bench.put_number(Kind::Crystal, "count", 4, [33, 16]);
    // The adder's pins stand in the order of its suns from the top: four of `a`, and then four of `b`.
    bench.drag_among(Some(Kind::Phosphor), [12, 7], left([21, 2]));
    bench.drag_among(Some(Kind::Phosphor), [21, 2], left([12, 7]));
    bench.drag_among(Some(Kind::Phosphor), [21, 2], left([33, 16]));
    bench.drag([1, 18], left([12, 11]));
    assert_eq!(run(&bench.level().board, "count", &[&[][..]; 20]), (0..20).map(|step| step % 16).collect::<Vec<_>>());
}

#[test]
fn two_nor_gates_that_are_drawn_to_each_other_remember() {
    let mut bench = Bench::new(14, 11);
    bench.put_number(Kind::Sun, "reset", 1, [0, 1]);
    bench.put_number(Kind::Sun, "set", 1, [0, 9]);
    bench.put(Kind::Nor, [6, 3]);
    bench.put(Kind::Nor, [6, 7]);
    bench.put_number(Kind::Crystal, "q", 1, [13, 3]);
    for (from, to) in [([0, 1], left([6, 3])), ([0, 9], right([6, 7])), ([6, 3], left([6, 7])), ([6, 7], right([6, 3]))]
    {
        bench.drag(from, to);
    }
    let steps: [&[(&str, u64)]; 4] = [&[("set", 1)], &[("set", 0)], &[("reset", 1)], &[("reset", 0)]];
    assert_eq!(run(&bench.level().board, "q", &steps), [1, 1, 0, 0]);
}

#[test]
fn a_gate_that_is_joined_to_nothing_can_be_dropped_into_a_beam() {
    let mut bench = Bench::new(7, 3);
    bench.put(Kind::Sun, [0, 0]);
    bench.put_number(Kind::Crystal, "out", 1, [6, 0]);
    bench.put(Kind::Not, [3, 2]);
    assert_eq!(run(&bench.moved(at([3, 2]), at([3, 0])).unwrap().board(), "out", &[&[]]), [0]);
}

#[test]
fn copies_get_fresh_names_and_keep_those_that_they_share() {
    let mut bench = Bench::new(9, 9);
    bench.put_number(Kind::Sun, "a", 2, [0, 0]);
    bench.put_number(Kind::Sun, "a2", 1, [0, 2]);
    let mut copies = bench.pieces.clone();
    copies.extend(number_pieces(Kind::Crystal, &"a3".into(), 1, at([5, 5]), Dir::EAST));
    let copies = with_fresh_names(&bench.pieces, copies);
    assert_eq!(copies.iter().filter_map(|copy| copy.name.as_deref()).collect::<Vec<_>>(), ["a4", "a4", "a5", "a3"]);
    assert_eq!([Kind::Sun, Kind::Crystal].map(|kind| unused_name(&bench.pieces, kind).to_string()), ["b", "out"]);
}

/// Fourteen parts that face any way, some cells apart.
fn strewn_parts(random: &mut crate::rules::verify::Random) -> Bench {
    let kinds =
        [Kind::Sun, Kind::And, Kind::Xor, Kind::Not, Kind::Phosphor, Kind::Crystal, Kind::Glyph, Kind::Wall, Kind::Pit];
    let kinds = [&kinds[..], &[Kind::Filter, Kind::Prism]].concat();
    let mut bench = Bench::new(31, 25);
    let mut cells: Vec<Cell> = bench.size.cells().filter(|cell| cell.x % 6 == 2 && cell.y % 6 == 2).collect();
    cells.shuffle(random);
    for cell in &cells[..14] {
        let at = Cell::new(cell.x + random.random_range(0..3), cell.y + random.random_range(0..3));
        let mut piece = Piece::new(*kinds.choose(random).unwrap(), at).facing(Dir::new(6 * random.random_range(0..4)));
        if piece.kind == Kind::Glyph {
            piece.letter = Some("A".into());
        }
        bench.pieces.push(piece);
    }
    bench
}

#[test]
fn each_drawn_beam_changes_one_join_and_a_move_changes_none() {
    let (mut done, mut refused, mut by_hand) = (0, 0, 0);
    for seed in 0..seeded_cases(40).cases {
        let mut random = seeded(seed.into());
        let mut bench = strewn_parts(&mut random);
        let sources = bench.pieces.iter().filter(|piece| has_outlet_at(piece, piece.at));
        let outputs: Vec<Cell> = sources.map(|piece| piece.at).collect();
        let sides = |piece: &Piece| [0.1, 0.9].map(|part| piece.at.xy().map(|side| f32::from(side) + part));
        let points = bench.pieces.iter().flat_map(sides);
        let inlets: Vec<Inlet> = points.filter_map(|point| inlet_near(&bench.pieces, point)).collect();
        for _ in 0..12 {
            let (&from, &to) = (outputs.choose(&mut random).unwrap(), inlets.choose(&mut random).unwrap());
            let mut wanted = joins(&bench);
            let joining = if random.random_ratio(1, 3) { Joining::Merges } else { Joining::Replaces };
            let is_a_prism = bench.pieces.iter().any(|piece| piece.at == to.cell && piece.kind == Kind::Prism);
            if joining == Joining::Replaces && !is_a_prism {
                wanted.remove(&to);
            }
            wanted.entry(to).or_default().insert(from);
            let drawn = bench.drawing().draw(&[(from, to)], joining);
            let Ok(rerouting) = drawn else {
                *(if matches!(drawn, Err(DrawError::LaidByHand(_))) { &mut by_hand } else { &mut refused }) += 1;
                continue;
            };
            done += 1;
            bench.pieces = rerouting.applied_to(&bench.pieces);
            assert_eq!(joins(&bench), wanted, "seed {seed}");
        }
        bench.level();

        let from = *joins(&bench).values().flatten().next().unwrap();
        let to = at([6 * random.random_range(1..5), 6 * random.random_range(1..4)]);
        let follow = |cell: Cell| if cell == from { to } else { cell };
        let mut wanted: BTreeMap<Inlet, BTreeSet<Cell>> = BTreeMap::new();
        for (inlet, sources) in joins(&bench) {
            wanted.insert(Inlet { cell: follow(inlet.cell), ..inlet }, sources.into_iter().map(follow).collect());
        }
        let is_all_drawn = nets_of(bench.size, &bench.pieces).unwrap().iter().all(|net| net.can_be_laid_again);
        match bench.moved(from, to) {
            Ok(moved) if is_all_drawn => assert_eq!(joins(&moved), wanted, "seed {seed}"),
            _ if is_all_drawn => refused += 1,
            _ => by_hand += 1,
        }
    }
    assert!(50 * refused < done && 20 * by_hand < done, "{refused} had no room, {by_hand} were by hand, {done} drawn");
}
