//! What the random trials must contain, and what shrinking must keep.

use std::collections::BTreeSet;
use std::convert::Infallible;

use super::shrink::reductions;
use super::*;
use crate::rules::board::{Cell, chips_used_by};
use crate::rules::level::Level;
use crate::rules::optics::{Color, Kind, Shape};
use crate::rules::trace::tests::sketch;
use crate::rules::trace::{CpuTracer, Layout, Status};

fn result_of(trial: &Trial) -> TraceResult {
    TraceResult::on_cpu(&mut CpuTracer::default(), &Layout::new(&trial.board))
}

#[track_caller]
fn assert_is_a_level(trial: &Trial) -> String {
    let text = Level::new("Trial", trial.board.clone()).to_toml();
    assert_eq!(Level::parse(&text, "trial").map(|level| level.board).expect(&text), trial.board);
    text
}

#[test]
fn five_hundred_boards_hit_every_kind_and_have_every_lane_reach_and_ending() {
    let mut kinds_hit = BTreeSet::new();
    let mut lanes = BTreeSet::new();
    let mut grazed_reaches = BTreeSet::new();
    let mut endings = Vec::new();
    let mut wins = 0;
    for trial in Suite::Boards.trials(1).take(500) {
        assert!(assert_is_a_level(&trial).starts_with("format = 1") && trial.inputs.is_empty());
        let result = result_of(&trial);
        wins += usize::from(result.won);
        endings.push((result.cases[0].status, result.cases[0].rounds));
        for ray in &result.cases[0].rays {
            lanes.insert(ray.lane);
            let Some(piece) = ray.to.and_then(|cell| trial.board.piece_at(cell)) else { continue };
            kinds_hit.insert(piece.kind);
            let [dx, dy] = [0, 1].map(|axis| i32::from(piece.at.xy()[axis]) - i32::from(ray.from.xy()[axis]));
            let offset = i32::from(ray.lane) + ray.dir.sideways(dx, dy);
            if offset.abs() == piece.optic().reach(ray.dir) {
                grazed_reaches.insert((piece.kind.shape() == Shape::Plate, offset));
            }
        }
    }
    assert_eq!(kinds_hit, random::format_1_kinds().filter(|&kind| kind != Kind::Pit).collect());
    assert_eq!(lanes, (-15..=15).collect());
    // Plates have seven reaches, walls four and discs one, and each is grazed on either side.
    assert_eq!(grazed_reaches.len(), 2 * (7 + 4 + 1), "{grazed_reaches:?}");
    let count = |wanted, least_rounds| endings.iter().filter(|end| end.0 == wanted && end.1 >= least_rounds).count();
    assert!(count(Status::Unstable, 2) >= 40 && count(Status::Unstable, 14) >= 10, "{endings:?}");
    assert!(count(Status::Stable, 4) >= 20 && wins >= 25, "{wins} wins, {endings:?}");
}

#[test]
fn random_machines_are_levels_with_phosphors_wide_numbers_and_nested_chips() {
    let trials: Vec<Trial> = Suite::Machines.trials(1).take(100).collect();
    trials.iter().for_each(|trial| drop(assert_is_a_level(trial)));
    let count = |test: &dyn Fn(&Trial) -> bool| trials.iter().filter(|trial| test(trial)).count();
    assert!(count(&|trial| trial.board.pieces().any(|piece| piece.kind == Kind::Phosphor)) >= 50);
    assert!(count(&|trial| trial.inputs.iter().flat_map(|row| row.values()).any(|&number| number > 1 << 32)) >= 10);
    let is_nested = |trial: &Trial| {
        chips_used_by(trial.board.pieces()).values().any(|chip| chip.pieces.iter().any(|piece| piece.chip.is_some()))
    };
    assert!(count(&is_nested) >= 5);
}

#[test]
fn every_reduction_is_another_valid_level() {
    let trials = Suite::Boards.trials(2).take(12).chain(Suite::Machines.trials(2).take(6));
    for trial in trials.filter(|trial| trial.piece_count() < 80) {
        for smaller in reductions(&trial) {
            assert_is_a_level(&smaller);
            assert!(smaller != trial && smaller.piece_count() <= trial.piece_count());
        }
    }
}

#[test]
fn shrinking_reaches_into_chips() {
    let holds_a_xor = |trial: &Trial| {
        let chips = chips_used_by(trial.board.pieces());
        let is_found = chips.values().any(|chip| chip.pieces.iter().any(|piece| piece.kind == Kind::Xor));
        Ok::<_, Infallible>(if is_found { Some(Disagreement::CaseCount([0, 1])) } else { None })
    };
    let Ok(found) = at_once(hunt(Suite::Machines.trials(1), 100, async |trial| holds_a_xor(trial)));
    let mut mismatch = found.unwrap();
    let Ok(()) = at_once(mismatch.shrink(async |trial| holds_a_xor(trial)));
    // What is left is the chip, the gate in it, and the one pin without which there is no chip.
    assert_eq!((mismatch.trial.piece_count(), mismatch.trial.inputs.len()), (3, 0), "{mismatch:?}");
}

#[test]
fn each_sort_of_disagreement_is_put_in_words() {
    let ours = result_of(&Trial::of_board(sketch([3, 1], "sun 0 0 0 red; crystal 2 0", "").board));
    let said = |spoil: fn(&mut TraceResult)| {
        let mut theirs = ours.clone();
        spoil(&mut theirs);
        first_disagreement(ours.verdict_and_cases(), theirs.verdict_and_cases())
            .map_or(String::new(), |found| found.between(["old", "new"]))
    };
    assert_eq!(said(|_| {}), "");
    assert_eq!(said(|result| result.cases.clear()), "the old has 1 case, but the new has 0 cases");
    assert!(said(|result| result.cases[0].rays[0].color = Color::BLUE).contains("but the new has a blue ray"));
    assert!(
        said(|result| result.cases[0].rays.extend_from_within(..)).contains("new has more than one ray from [0, 0]")
    );
    assert_eq!(
        said(|result| result.cases[0].rounds = 2),
        "in case 1, the old ends stable in round 1, but the new ends stable in round 2"
    );
    assert_eq!(said(|result| result.cases[0].lit.clear()), "in case 1, only the old calls the target at [2, 0] lit");
    assert!(said(|result| result.cases[0].lit.push(Cell::new(9, 9))).ends_with("new calls the target at [9, 9] lit"));
    assert_eq!(said(|result| result.won = false), "only the old calls it won");
}
