//! What must hold of any machine.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::prelude::*;
use rand::seq::{IndexedRandom as _, SliceRandom as _};

use super::literal_machine::LiteralMachine;
use crate::rules::board::{Board, Cell, Chip, Piece, Size};
use crate::rules::optics::{Color, Dir, Kind};
use crate::rules::trace::{CpuMachine, CpuTracer, Layout, Limits, Machine, Status, Unfolded, step_both};
use crate::rules::verify::{Random, random_board, seeded};

/// Which way the light of a random machine may go.
#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Anywhere,
    /// No ray goes west and every gate faces east, so no gate can feed itself, even by way of others.
    Eastward,
}

/// A small crowded machine with every kind of gate, phosphors, numbers of both widths, and chips up to three deep.
pub fn random_machine(random: &mut Random) -> Board {
    random_machine_with(random, Flow::Anywhere)
}

fn random_machine_with(random: &mut Random, flow: Flow) -> Board {
    let mut chips = Vec::new();
    for number in 0..random.random_range(0..4) {
        let (size, pieces) = random_pieces(random, flow, &chips, 6);
        chips.extend(Chip::new(format!("c{number}").into(), size, pieces).map(Arc::new));
    }
    let (size, pieces) = random_pieces(random, flow, &chips, 9);
    Board::new(size, pieces)
}

fn random_pieces(random: &mut Random, flow: Flow, chips: &[Arc<Chip>], max_side: u16) -> (Size, Vec<Piece>) {
    let size = Size::new(random.random_range(3..=max_side), random.random_range(2..=max_side));
    let mut cells: Vec<Cell> = size.cells().collect();
    cells.shuffle(random);
    let mut free: BTreeSet<Cell> = size.cells().collect();
    let mut pieces = Vec::new();
    if flow == Flow::Anywhere && random.random_bool(0.4) {
        pieces = random_loop(random, size);
        free.retain(|&cell| pieces.iter().all(|piece| piece.at != cell));
    }
    for &at in &cells[..cells.len() * 2 / 3] {
        let piece = random_piece(random, flow, chips, at);
        if piece.cells().all(|cell| free.contains(&cell)) {
            free.retain(|&cell| !piece.covers(cell));
            pieces.push(piece);
        }
    }
    (size, pieces)
}

/// A gate that feeds its own right port, and so may remember or never rest. Chance alone would seldom make one.
fn random_loop(random: &mut Random, size: Size) -> Vec<Piece> {
    let x = random.random_range(0..size.width - 1);
    let y = random.random_range(0..size.height - 1);
    let gate = *[Kind::Or, Kind::Or, Kind::Xor, Kind::Xor, Kind::Nor].choose(random).unwrap();
    let parts = [(gate, 0, 0, 0), (Kind::Splitter, 1, 0, 9), (Kind::Splitter, 1, 1, 3), (Kind::Mirror, 0, 1, 9)];
    parts.map(|(kind, dx, dy, angle)| Piece::new(kind, Cell::new(x + dx, y + dy)).facing(Dir::new(angle))).into()
}

fn random_piece(random: &mut Random, flow: Flow, chips: &[Arc<Chip>], at: Cell) -> Piece {
    use Kind::{
        And, Combiner, Crystal, Filter, Glyph, Mirror, Nand, Nor, Not, Or, Phosphor, Prism, Splitter, Sun, Xor,
    };
    let mut kinds = vec![Sun, Sun, Sun, Crystal, Crystal, Glyph, Phosphor, Phosphor, Not, Filter, Prism, Prism];
    kinds.push(*[And, Or, Xor, Nand, Nor, Combiner].choose(random).unwrap());
    kinds.extend(if flow == Flow::Anywhere { [Mirror, Splitter, Splitter] } else { [Prism, Prism, Xor] });
    kinds.extend(chips.iter().map(|_| Kind::Chip));
    let kind = *kinds.choose(random).unwrap();
    let angles: &[i32] = match (flow, kind) {
        (Flow::Anywhere, Mirror | Splitter | Prism) => &[3, 9, 15, 21],
        (Flow::Anywhere, _) => &[0, 6, 12, 18],
        (Flow::Eastward, Prism) => &[3, 21],
        (Flow::Eastward, Sun) => &[0, 6, 18],
        (Flow::Eastward, _) => &[0],
    };
    let mut piece = Piece::new(kind, at).facing(Dir::new(*angles.choose(random).unwrap()));
    if kind == Kind::Chip {
        piece.chip = chips.choose(random).cloned();
    } else if kind == Glyph {
        piece.letter = Some("A".into());
    }
    if kind.takes_name() && random.random_bool(0.9) {
        // Where light may go anywhere, a pin may also have pieces of both widths.
        let (name, place) = *[("a", 0), ("a", 1), ("wide", 2)].choose(random).unwrap();
        let is_wide = name == "wide" || (flow == Flow::Anywhere && random.random_bool(0.1));
        if is_wide && piece.can_carry_three_bits() {
            return Piece { name: Some(name.into()), place, bits: 3, ..piece };
        } else if !is_wide {
            piece = Piece { name: Some(name.into()), place, ..piece };
        }
    }
    piece.colored(*Color::ALL.choose(random).unwrap())
}

/// A board with nothing but `inner` as a chip, a sun behind each of its inputs and a crystal before each output.
fn wrapped(inner: &Board, name: &str) -> Option<Board> {
    let chip = Arc::new(Chip::new(name.into(), inner.size, inner.fixed.to_vec()).ok()?);
    let mut pieces = Vec::new();
    for (kind, x, pins) in [(Kind::Sun, 0, &chip.inputs), (Kind::Crystal, 2, &chip.outputs)] {
        for (y, pin) in (0..).zip(pins) {
            pieces.push(Piece {
                name: Some(pin.name.clone()),
                place: pin.place,
                bits: pin.bits,
                ..Piece::new(kind, Cell::new(x, y))
            });
        }
    }
    let size = Size::new(3, chip.length() as u16);
    pieces.push(Piece { chip: Some(chip), ..Piece::new(Kind::Chip, Cell::new(1, 0)) });
    Some(Board::new(size, pieces))
}

fn random_rows(random: &mut Random, unfolded: &Unfolded, count: usize) -> Vec<Vec<u64>> {
    (0..count).map(|_| unfolded.inputs.iter().map(|_| random.random()).collect()).collect()
}

/// Steps the CPU's machine beside the literal one, on past steps that do not settle and back to an earlier state.
fn assert_follows_the_rules(board: &Board, limits: Limits, random: &mut Random) {
    let unfolded = Arc::new(Unfolded::with_limits(board, limits));
    let mut machine = CpuMachine::new(unfolded.clone());
    let mut literal = LiteralMachine::new(unfolded.clone());
    let mut states = Vec::new();
    for (step, row) in random_rows(random, &unfolded, 6).into_iter().enumerate() {
        states.push(machine.state().unwrap());
        for machine in [&mut machine as &mut dyn Machine, &mut literal] {
            if step == 4 {
                machine.restore(&states[1]).unwrap();
            }
            (0..).zip(&row).for_each(|(input, &number)| machine.set_input(input, number));
        }
        assert_eq!(step_both(&mut machine, &mut literal).unwrap().1, None, "step {step} under {limits:?}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(200))]

    #[test]
    fn the_netlist_follows_the_rules_under_any_limits(seed: u64, round in 1..150u32, all in 1..900u32, rounds in 1..9u32) {
        let mut random = seeded(seed);
        let board = random_machine(&mut random);
        let stepped = Limits { rounds, out_of_rounds: Status::Unstable, ..Limits::OF_A_MACHINE };
        let tight = Limits { rays_in_a_round: round, rays_in_all: all, ..Limits::OF_A_MACHINE };
        for limits in [Limits::OF_A_MACHINE, stepped, tight] {
            assert_follows_the_rules(&board, limits, &mut random);
        }
    }

    #[test]
    fn a_board_with_slanted_and_looping_light_follows_the_rules_as_a_machine(seed: u64) {
        let mut random = seeded(seed);
        assert_follows_the_rules(&random_board(&mut random), Limits::OF_A_MACHINE, &mut random);
    }

    #[test]
    fn a_case_is_a_first_step(seed: u64) {
        let board = random_machine(&mut seeded(seed));
        let mut machine = LiteralMachine::new(Arc::new(Unfolded::new(&board)));
        machine.run(&[vec![u64::MAX; machine.unfolded().inputs.len()]]).unwrap();
        let mut expected = machine.light(0).unwrap();
        let light = CpuTracer::default().light(&Layout::new(&board), 0);
        expected.outcome.passed = light.outcome.passed;
        prop_assert_eq!(light, expected);
    }

    #[test]
    fn the_picture_of_each_use_traces_to_its_light(seed: u64) {
        let mut random = seeded(seed);
        let unfolded = Arc::new(Unfolded::new(&random_machine(&mut random)));
        let mut machine = CpuMachine::new(unfolded.clone());
        machine.run(&random_rows(&mut random, &unfolded, 3)).unwrap();
        for use_index in 0..unfolded.uses.len() as u32 {
            let mut expected = machine.light(use_index).unwrap();
            expected.glows.iter_mut().for_each(|glow| glow.flickers = false);
            let light = CpuTracer::default().light(&machine.picture(use_index), 0);
            prop_assert_eq!((light.outcome.rounds, light.rays, light.glows), (1, expected.rays, expected.glows));
        }
    }

    /// Pins take rounds, which can decide a race round a loop of gates. Without such a loop they change no output.
    #[test]
    fn a_chip_gives_the_outputs_of_its_inlined_self(seed: u64) {
        let mut random = seeded(seed);
        let mut board = random_machine_with(&mut random, Flow::Eastward);
        let rows = random_rows(&mut random, &Unfolded::new(&board), 8);
        let outputs = |board: &Board| {
            let results = CpuMachine::new(Arc::new(Unfolded::new(board))).run(&rows).unwrap();
            results.into_iter().map(|result| (result.status, result.outputs)).collect::<Vec<_>>()
        };
        let inlined = outputs(&board);
        prop_assert!(inlined.iter().all(|(status, _)| *status == Status::Stable));
        for name in ["once", "twice", "thrice"] {
            let Some(outer) = wrapped(&board, name) else { break };
            prop_assert_eq!(outputs(&outer), inlined.clone());
            board = outer;
        }
    }
}

/// The properties above would say little of machines that were all dark, all stable, or without chips.
#[test]
fn random_machines_do_all_that_a_machine_can() {
    let mut random = seeded(1);
    let [mut nested, mut unstable, mut remembering] = [0; 3];
    for _ in 0..600 {
        let unfolded = Arc::new(Unfolded::new(&random_machine(&mut random)));
        let rows = vec![vec![u64::MAX; unfolded.inputs.len()]; 2];
        let results = CpuMachine::new(unfolded.clone()).run(&rows).unwrap();
        nested += usize::from(unfolded.uses.iter().any(|used| used.parent != 0));
        unstable += usize::from(results.iter().any(|result| result.status == Status::Unstable));
        remembering += usize::from(results.len() == 2 && results[0].outputs != results[1].outputs);
    }
    assert!(nested >= 10 && unstable >= 3 && remembering >= 5, "{nested} {unstable} {remembering}");
}
