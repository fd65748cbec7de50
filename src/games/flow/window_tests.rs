//! Two windows or tabs on one folder of saves.

use std::time::Duration;

use super::tests::Visit;
use super::{BombeCommand, Destination, Mode};
use crate::platform::Memory;

/// Its solution has several tools.
const LEVEL: Destination = Destination::Level(1);

fn two_windows(destination: Destination) -> (Memory, Visit, Visit) {
    let machine = Memory::default();
    let open = || {
        let mut visit = Visit::at(&machine, destination.clone());
        visit.settle(&machine);
        visit
    };
    let (one, other) = (open(), open());
    (machine, one, other)
}

fn replaced(visit: &mut Visit) -> Vec<String> {
    visit.state.replaced_saves().iter().map(|save| format!("{}: {}", save.title, save.detail)).collect()
}

fn restore_the_first(visit: &mut Visit, machine: &Memory) {
    let first = visit.state.replaced_saves().remove(0);
    visit.state.restore(&first).unwrap();
    visit.settle(machine);
}

#[test]
fn a_window_takes_up_the_board_and_the_settings_that_another_saved_and_nothing_is_replaced() {
    let (machine, mut one, mut other) = two_windows(LEVEL);
    for tool in [0, 1] {
        one.place(tool);
        one.state.settings.bloom = 50 * tool as u16;
        one.settle(&machine);
        other.state.take_up_other_saves();
        other.settle(&machine);
        assert_eq!((other.placed(), other.state.settings), (one.placed(), one.state.settings));
        std::mem::swap(&mut one, &mut other);
    }
    assert!(replaced(&mut one).is_empty());
}

#[test]
fn a_level_behind_the_field_guide_is_taken_up_too() {
    let (machine, mut one, mut other) = two_windows(LEVEL);
    other.go(Destination::Guide);
    one.place(0);
    other.state.take_up_other_saves();
    other.settle(&machine);
    other.go(Destination::Back);
    other.settle(&machine);
    assert_eq!(other.placed(), one.placed());
}

#[test]
fn a_move_in_a_window_that_has_not_heard_keeps_the_others_board_and_the_two_can_be_swapped() {
    let (machine, mut one, mut stale) = two_windows(LEVEL);
    one.place(0);
    stale.place(1);
    stale.settle(&machine);
    let (theirs, own) = (one.placed(), stale.placed());
    assert!(theirs != own && stale.state.remark.take().unwrap().contains("Replaced saves"));
    for expected in [theirs, own] {
        assert_eq!(replaced(&mut stale), ["Over the hill: A board with 1 tool"]);
        restore_the_first(&mut stale, &machine);
        assert_eq!((stale.placed(), Visit::at(&machine, LEVEL).placed()), (expected.clone(), expected));
    }
}

#[test]
fn a_move_in_a_stale_bombe_never_sets_back_the_further_run() {
    // The stale window is in the same run the first time, and in one of another seed the second.
    for pause in [Duration::ZERO, Duration::from_secs(1)] {
        let machine = Memory::default();
        let mut stale = Visit::at(&machine, Destination::Bombe(None));
        machine.step_clock(pause);
        let mut one = Visit::at(&machine, Destination::Bombe(None));
        (0..3).for_each(|number| one.guess_wrong(number));
        let (game, state) = stale.bombe();
        game.perform(BombeCommand::Set(0), state).unwrap();
        stale.settle(&machine);
        assert_eq!(stale.bombe().0.run(), one.bombe().0.run());
        assert!(replaced(&mut stale).is_empty());
    }
}

#[test]
fn a_guess_that_the_further_run_lacks_can_be_got_back() {
    let (machine, mut one, mut stale) = two_windows(Destination::Bombe(None));
    (0..3).for_each(|number| one.guess_wrong(number));
    stale.guess_wrong(9);
    stale.settle(&machine);
    assert_eq!(
        (stale.guesses(), replaced(&mut stale)),
        (3, vec!["Bombe run, score 0: Round 1, 1 of 10 guesses made".into()])
    );
    restore_the_first(&mut stale, &machine);
    assert_eq!(stale.guesses(), 1);
}

#[test]
fn a_window_follows_the_climb_of_another() {
    let (machine, mut one, mut other) = two_windows(Destination::Endless);
    one.win(0);
    other.state.take_up_other_saves();
    other.settle(&machine);
    assert!(matches!(other.level().0.mode, Mode::Endless(climb) if climb.levels_won == 1));
}

#[test]
fn a_replaced_save_of_format_1_is_restored_and_one_that_names_no_save_is_not_offered() {
    let (machine, sample) = (Memory::default(), include_str!("../../../tests/saves/replaced-1.toml"));
    machine.put("/home/saves/replaced/a.toml", sample);
    machine.put("/home/saves/replaced/b.toml", sample.replace("\"endless\"", "\"boards/../../levels/mine\""));
    let mut visit = Visit::at(&machine, Destination::Title);
    assert_eq!(replaced(&mut visit), ["Endless climb: 9 levels won"]);
    let save = visit.state.replaced_saves().remove(0);
    assert_eq!(save.occasion, "2027-06-20 18:30, at an import");
    visit.state.discard(&save).unwrap();
    assert!(replaced(&mut visit).is_empty());
    visit.state.undo_discarding(&save).unwrap();
    restore_the_first(&mut visit, &machine);
    assert!(machine.text("/home/saves/endless.toml").contains("levels_won = 9") && replaced(&mut visit).is_empty());
}
