//! Making chips, and changing them in every use.

use super::*;
use crate::rules::board::{Chips, Tool};
use crate::rules::level::{campaign, samples};
use crate::rules::optics::Color;

fn pin_names(chip: &Chip) -> [Vec<&str>; 2] {
    [&chip.inputs, &chip.outputs].map(|pins| pins.iter().map(|pin| &*pin.name).collect())
}

/// The four-bit adder as one chip on its test bench, so that the full adder lies two chips deep.
fn nested_adder() -> Level {
    test_bench(&four_bit_adder().chip("adder")).unwrap()
}

/// The full adder of `level`, with its pieces changed by `change`.
fn changed_adder(level: &Level, name: &str, change: impl Fn(&mut Vec<Piece>)) -> Arc<Chip> {
    let old = &level.chips["full adder"];
    let mut pieces = old.pieces.clone();
    change(&mut pieces);
    Arc::new(Chip::new(name.into(), old.size, pieces).unwrap())
}

#[test]
fn a_won_puzzle_becomes_a_chip_that_lights_its_targets() {
    let chip = chip_of_board("dawn", &samples()[0].solved_board().unwrap()).unwrap();
    let board = test_bench(&chip).unwrap().board;
    assert_eq!(run(&board, "out", &[&[("in", 0)], &[("in", 1)]]), [0, 1]);
    assert!(matches!(chip_of_board("bare", &Bench::new(3, 3).board()), Err(ChipFault::Invalid(..))));
}

#[test]
fn a_selection_gets_a_pin_for_each_beam_that_crosses_its_edge() {
    let bench = full_adder();
    let gates: Vec<&Piece> = bench.pieces.iter().filter(|piece| piece.kind.is_gate()).collect();
    let boxed: Vec<&Piece> = bench.pieces.iter().filter(|piece| (5..21).contains(&piece.at.x)).collect();
    let all: Vec<&Piece> = bench.pieces.iter().collect();
    for selected in [gates, boxed, all] {
        let chip = chip_of_selection("adder", bench.size, &bench.pieces, &selected).unwrap();
        assert_eq!(pin_names(&chip), [vec!["a", "b", "c"], vec!["sum", "carry"]]);
        let board = Level::parse(&test_bench(&chip).unwrap().to_toml(), "").unwrap().board;
        for bits in 0..8 {
            let inputs = [("a", bits & 1), ("b", bits >> 1 & 1), ("c", bits >> 2)];
            let [sum, carry] = ["sum", "carry"].map(|name| run(&board, name, &[&inputs])[0]);
            assert_eq!(sum + 2 * carry, u64::from(bits.count_ones()));
        }
    }
}

#[test]
fn a_change_inside_a_chip_reaches_every_use_at_any_depth() {
    let level = nested_adder();
    let never_carries = changed_adder(&level, "full adder", |pieces| {
        pieces.iter_mut().filter(|piece| piece.kind == Kind::Or).for_each(|gate| gate.kind = Kind::And);
    });
    let (changed, breaks) = replace_chip(&level, "full adder", never_carries).unwrap();
    assert_eq!((run(&changed.board, "sum", &[&[("a", 0b0111), ("b", 0b1101)]]), breaks), (vec![0b1010], vec![]));
    assert_eq!(Level::parse(&changed.to_toml(), "").unwrap(), changed);
}

#[test]
fn beams_follow_their_pins_when_those_are_reordered_or_renamed_or_more_are_added() {
    let mut level = nested_adder();
    level.board.tools.set_chip(&level.chips["full adder"], 2);
    let changes: [fn(&mut Vec<Piece>); 3] = [
        |pieces| pieces.reverse(),
        |pieces| pieces[0].name = Some("first".into()),
        |pieces| pieces.insert(0, number_pieces(Kind::Sun, &"spare".into(), 1, at([25, 15]), Dir::EAST).remove(0)),
    ];
    for change in changes {
        let new = changed_adder(&level, "one bit", change);
        let (changed, breaks) = replace_chip(&level, "full adder", new.clone()).unwrap();
        assert_eq!((breaks, changed.board.tools.count(Tool::chip(&new))), (vec![], 2));
        assert_eq!(changed.chips.keys().map(|name| &**name).collect::<Vec<_>>(), ["adder", "one bit"]);
        assert_adds_four_bits(&Level::parse(&changed.to_toml(), "").unwrap().board);
    }
}

#[test]
fn taking_a_pin_away_names_each_beam_that_it_cuts() {
    let level = nested_adder();
    let new = changed_adder(&level, "full adder", |pieces| pieces.retain(|piece| piece.name.as_deref() != Some("c")));
    let (_, breaks) = replace_chip(&level, "full adder", new).unwrap();
    let cut = |y: u16| format!("The beam from [18, {}] to [18, {}] in \"adder\" is cut.", y + 1, y + 7);
    assert_eq!(breaks, [6, 11, 16].map(cut));
}

#[test]
fn a_chip_may_not_hold_itself_take_anothers_name_or_grow_over_its_neighbour() {
    let level = nested_adder();
    let refusal = |name, change: &dyn Fn(&mut Vec<Piece>)| {
        replace_chip(&level, "full adder", changed_adder(&level, name, change)).unwrap_err().to_string()
    };
    let outer = Piece { chip: Some(level.chips["adder"].clone()), ..Piece::new(Kind::Chip, at([24, 0])) };
    assert!(refusal("full adder", &|pieces| pieces.push(outer.clone())).contains("cannot hold itself"));
    assert!(refusal("adder", &|_| {}).contains("is called \"adder\" already"));
    let more = number_pieces(Kind::Sun, &"more".into(), 3, at([25, 13]), Dir::EAST);
    assert!(refusal("full adder", &|pieces| pieces.extend(more.clone())).contains("at [18, 6] in \"adder\""));
}

#[test]
fn a_chip_from_elsewhere_is_renamed_only_if_a_different_one_has_its_name() {
    let level = nested_adder();
    let mut table =
        Chips::from([("full adder".into(), changed_adder(&level, "full adder", |pieces| pieces.reverse()))]);
    for _ in 0..2 {
        let pieces = adopt_chips(&mut table, level.board.fixed.to_vec()).unwrap();
        assert_eq!(table.keys().map(|name| &**name).collect::<Vec<_>>(), ["adder", "full adder", "full adder2"]);
        assert_adds_four_bits(&Board::new(level.board.size, pieces));
    }
    assert_eq!(names::chip_names("adder8").nth(1).as_deref(), Some("adder8 2"));
}

#[test]
fn every_won_level_of_the_campaign_with_a_sun_becomes_a_chip_with_inputs_and_outputs() {
    for entry in campaign().unwrap() {
        let board = entry.level.solved_board().unwrap();
        let chip = chip_of_board("won", &board).unwrap();
        let has_a_sun = board.pieces().any(|piece| piece.kind == Kind::Sun);
        assert_eq!((!chip.inputs.is_empty(), !chip.outputs.is_empty()), (has_a_sun, true), "{}", entry.id);
    }
}

#[test]
fn a_selections_pins_carry_the_numbers_and_colours_that_crossed_its_edge() {
    let mut bench = Bench::new(9, 3);
    bench.put_number(Kind::Sun, "a", 2, [0, 0]);
    bench.put_number(Kind::Crystal, "q", 2, [8, 0]);
    bench.pieces.push(Piece::new(Kind::Sun, at([0, 2])).colored(Color::RED));
    bench.pieces.push(Piece { name: Some("held".into()), bits: 3, ..Piece::new(Kind::Crystal, at([8, 2])) });
    for (kind, y) in [(Kind::Not, 0), (Kind::Not, 1), (Kind::Phosphor, 2)] {
        bench.put(kind, [5, y]);
    }
    let of_the_middle = |bench: &Bench| {
        let selected: Vec<&Piece> = bench.pieces.iter().filter(|piece| (2..7).contains(&piece.at.x)).collect();
        chip_of_selection("middle", bench.size, &bench.pieces, &selected)
    };
    let board = test_bench(&of_the_middle(&bench).unwrap()).unwrap().board;
    let steps: [&[(&str, u64)]; 3] = [&[("b", 1)], &[("a", 1)], &[("a", 2)]];
    assert_eq!([run(&board, "q", &steps), run(&board, "held", &steps)], [[3, 2, 1], [0, 1, 1]]);

    bench.pieces.push(Piece::new(Kind::Filter, at([3, 2])).colored(Color::BLUE));
    bench.pieces[4].color = Color::WHITE;
    assert_eq!(run(&test_bench(&of_the_middle(&bench).unwrap()).unwrap().board, "held", &steps), [0, 4, 4]);
    *bench.pieces.last_mut().unwrap() = Piece::new(Kind::Prism, at([3, 2]));
    assert_eq!(run(&test_bench(&of_the_middle(&bench).unwrap()).unwrap().board, "held", &steps), [0, 7, 7]);
    bench.pieces.last_mut().unwrap().angle = Dir::new(12);
    assert_eq!(of_the_middle(&bench), Err(ChipFault::CutsABeam(at([0, 2]))));
}

#[test]
fn a_chips_cell_with_no_pin_is_no_output() {
    let mut bench = Bench::new(9, 3);
    bench.put_chip(&full_adder().chip("adder"), [2, 0]);
    bench.put(Kind::Crystal, [8, 2]);
    assert!(nets_of(bench.size, &bench.pieces).unwrap().iter().map(|net| net.source).eq([at([2, 0]), at([2, 1])]));
    assert_eq!(
        bench.drawing().draw(&[(at([2, 2]), left([8, 2]))], Joining::Replaces),
        Err(DrawError::NoOutput(at([2, 2])))
    );
}
