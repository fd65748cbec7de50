//! Stars and scores across hints, kept solutions, races and shared levels. `play/tests.rs` tests the rule itself.

use super::tests::Visit;
use super::{Destination, Interruption};
use crate::games::play::{Arrangement, Command, Star};
use crate::games::store::Saves;
use crate::platform::Memory;
use crate::rules::board::{Cell, Move, Piece};
use crate::rules::level::{Level, campaign};
use crate::rules::trace::CpuTracer;

const FIRST: Destination = Destination::Level(0);

impl Visit {
    fn racing(machine: &Memory) -> Self {
        let mut visit = Self::at(machine, Destination::Title);
        visit.state.settings.race_the_sun = true;
        visit.go(FIRST);
        visit
    }

    /// The stars that the latest win shows.
    fn stars_shown(&mut self) -> usize {
        self.level().0.reward.as_ref().unwrap().stars.len()
    }

    fn remark(&mut self) -> String {
        self.level().0.reward.as_ref().unwrap().remark.clone()
    }

    fn stars_on_the_map(&self) -> usize {
        self.state.star_tally(&self.state.campaign).0
    }

    fn start_again(&mut self) {
        let (level, state) = self.level();
        level.start_again(state);
        level.play.trace();
        level.keep_up(state);
    }

    fn wait_for_dusk(&mut self) {
        let (level, state) = self.level();
        while level.pass_time(1.0, true, state) {}
        level.keep_up(state);
    }

    fn lay_out_the_solution(&mut self) {
        let (level, state) = self.level();
        level.lay_out(&level.level().solved_board().unwrap(), state);
        level.play.trace();
        level.keep_up(state);
    }
}

/// The campaign's first level, as its share code brings it.
fn shared() -> Level {
    Level::from_share_code(&campaign().unwrap()[0].level.share_code()).unwrap()
}

#[test]
fn a_kept_solution_never_earns_the_third_star_and_never_hides_it_once_it_is_earned() {
    let machine = Memory::default();
    let mut visit = Visit::at(&machine, FIRST);
    visit.win(1);
    visit.start_again();
    let mut visit = Visit::at(&machine, FIRST);
    visit.lay_out_the_solution();
    assert_eq!((visit.stars_shown(), visit.stars_on_the_map()), (2, 2));
    visit.start_again();
    visit.win(0);
    assert_eq!((visit.stars_shown(), visit.stars_on_the_map()), (3, 3));
    visit.start_again();
    visit.lay_out_the_solution();
    assert_eq!(visit.stars_shown(), 3);
}

#[test]
fn a_hint_in_a_race_leaves_the_untimed_save_and_its_star_alone() {
    let machine = Memory::default();
    let (level, mut untimed) = (campaign().unwrap().remove(0).level, Visit::at(&machine, FIRST));
    untimed.build(&[Piece { at: Cell::new(6, 4), ..level.solution.as_ref().unwrap()[0].clone() }]);
    let saved = machine.text("/home/saves/boards/first-light.toml");
    Visit::racing(&machine).ask_for_hints(2);
    assert_eq!(machine.text("/home/saves/boards/first-light.toml"), saved);
    untimed.win(0);
    assert_eq!(untimed.stars_shown(), 3);
}

#[test]
fn a_races_hint_outlives_starting_again_and_leaving_but_not_dusk_or_a_win() {
    type Detour = fn(&mut Visit, &Memory);
    let detours: [(Detour, bool); 5] = [
        (|visit, _| visit.start_again(), true),
        (|visit, machine| *visit = Visit::racing(machine), true),
        (
            |visit, _| {
                visit.wait_for_dusk();
                visit.start_again();
            },
            false,
        ),
        (
            |visit, machine| {
                visit.wait_for_dusk();
                *visit = Visit::racing(machine);
            },
            false,
        ),
        (
            |visit, _| {
                visit.win(0);
                visit.start_again();
            },
            false,
        ),
    ];
    for (number, (detour, is_kept)) in detours.into_iter().enumerate() {
        let machine = Memory::default();
        let mut visit = Visit::racing(&machine);
        visit.ask_for_hints(1);
        detour(&mut visit, &machine);
        visit.win(0);
        let expected = if is_kept { (2, "Score 440, best 440.") } else { (3, "Score 500, best 500.") };
        assert_eq!((visit.stars_shown(), visit.remark().as_str()), expected, "detour {number}");
    }
}

#[test]
fn an_untimed_hint_costs_a_race_the_star_until_the_level_is_won_but_never_its_score() {
    let machine = Memory::default();
    Visit::at(&machine, FIRST).ask_for_hints(1);
    let mut visit = Visit::racing(&machine);
    visit.win(0);
    assert_eq!((visit.stars_shown(), visit.remark().as_str()), (2, "Score 500, best 500."));
    visit.start_again();
    visit.win(0);
    assert_eq!(visit.stars_shown(), 3);
}

#[test]
fn the_clock_stands_still_under_the_question_about_the_first_hint() {
    let mut visit = Visit::racing(&Memory::default());
    let (level, state) = visit.level();
    level.ask_for_a_hint(state);
    assert!(level.interruption == Some(Interruption::HintQuestion) && !level.pass_time(2.0, true, state));
    level.answer_the_hint_question(false);
    assert!(level.race.unwrap().daylight() == 100 && !level.play.attempt().is_aided());
    assert!(level.pass_time(2.0, true, state));
}

#[test]
fn a_shared_campaign_level_is_the_same_attempt_and_its_stars_reach_the_map() {
    for hints in [0, 1] {
        let machine = Memory::default();
        Visit::at(&machine, FIRST).ask_for_hints(hints);
        let mut visit = Visit::at(&machine, Destination::Own(shared().into()));
        visit.win(0);
        assert_eq!((visit.stars_shown(), visit.stars_on_the_map()), (3 - hints, 3 - hints));
        assert_eq!(Visit::at(&machine, FIRST).placed(), visit.placed());
    }
}

#[test]
fn a_shared_copy_cannot_bring_an_easier_measure_for_the_second_star() {
    let has_a_spare = |level: &Level| {
        let solved = level.solved_board().unwrap();
        level.board.tools.iter().find(|&(tool, _)| solved.remaining(tool) > 0).map(|(tool, _)| (solved, tool))
    };
    let (entry, (solved, tool)) =
        campaign().unwrap().into_iter().find_map(|entry| has_a_spare(&entry.level).map(|it| (entry, it))).unwrap();
    let with_the_spare = |at| solved.apply(Move::Place { tool, at, angle: Default::default() });
    let mut longer = solved.free_cells().filter_map(|at| with_the_spare(at).ok());
    let longer = longer.find(|board| CpuTracer::default().wins(board)).unwrap();
    let copy = Level { solution: Some(longer.placed), ..Level::clone(&entry.level) };
    let mut visit = Visit::at(&Memory::default(), Destination::Own(copy.into()));
    visit.win(0);
    assert_eq!(visit.state.achievements().stars_of(&entry.id), [Star::Won, Star::NoHint].into());
}

#[test]
fn a_board_that_was_saved_under_a_shared_levels_own_name_still_opens_and_then_gives_the_map_its_stars() {
    let (machine, level) = (Memory::default(), shared());
    let saved = Arrangement::of(level.solution.as_ref().unwrap(), 0);
    Saves::new(&machine.platform()).save(&format!("boards/{}", level.puzzle_id()), saved);
    let mut visit = Visit::at(&machine, Destination::Own(level.into()));
    let (level, state) = visit.level();
    level.play.trace();
    level.keep_up(state);
    assert_eq!(visit.stars_on_the_map(), 3);
}

#[test]
fn a_cleared_hinted_win_is_saved_as_the_sample_has_it_and_undo_brings_its_hint_back() {
    let machine = Memory::default();
    let mut visit = Visit::at(&machine, FIRST);
    visit.win(1);
    visit.start_again();
    assert_eq!(
        machine.text("/home/saves/boards/first-light.toml").parse::<toml::Table>(),
        include_str!("../../../tests/saves/board-attempts-1.toml").parse::<toml::Table>()
    );
    let mut visit = Visit::at(&machine, FIRST);
    let (level, state) = visit.level();
    level.play.apply(Command::Undo);
    level.play.trace();
    level.keep_up(state);
    assert_eq!(visit.stars_shown(), 2);
}
