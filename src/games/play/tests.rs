//! A play, driven by commands alone.

use proptest::prelude::*;

use super::*;
use crate::games::audio::Cue;
use crate::platform::Memory;
use crate::rules::board::{Cell, Move, Piece, Refusal, Tool};
use crate::rules::optics::{Dir, Kind};
use crate::rules::trace::tests::sketch;
use crate::rules::trace::{CpuTracer, Layout};

/// Two mirrors lead the sun's beam down and on to the glyph.
fn two_mirror_level(machine: &Memory) -> Play {
    let rest = "snap = 45\ntools = { mirror = 2 }\nhints = ['Go round the wall.']";
    Play::new(&machine.platform(), sketch([6, 4], "sun 0 0; glyph 4 2; wall 4 0", rest).into())
}

fn solution() -> [Piece; 2] {
    [0, 2].map(|y| Tool::new(Kind::Mirror).piece(Cell::new(1, y), Dir::new(9)))
}

fn make(step: Move) -> Command<'static> {
    Command::Make { step, gesture: None }
}

fn place(piece: &Piece) -> Command<'static> {
    make(Move::Place { tool: piece.tool(), at: piece.at, angle: piece.angle })
}

/// Applies each command and traces its board. Returns whether each win among them was aided.
fn wins(play: &mut Play, commands: &[Command]) -> Vec<bool> {
    for &command in commands {
        play.apply(command);
        play.trace();
    }
    let is_aided = |event| if let PlayEvent::Won(win) = event { Some(win.is_aided) } else { None };
    play.take_events().into_iter().filter_map(is_aided).collect()
}

fn build() -> [Command<'static>; 2] {
    solution().each_ref().map(place)
}

fn restarted(play: &Play, machine: &Memory) -> Play {
    let saved: Arrangement = toml::from_str(&toml::to_string(&play.arrangement()).unwrap()).unwrap();
    Play::resumed(&machine.platform(), play.level().clone(), &saved).unwrap()
}

#[test]
fn only_a_reading_of_the_players_own_board_wins_and_it_wins_once() {
    let mut play = two_mirror_level(&Memory::default());
    play.trace();
    let preview = play.board().with_placed(solution().into());
    let reading = CpuTracer::default().reading(&Layout::new(&preview).into(), 0);
    build().into_iter().for_each(|command| {
        play.apply(Command::Observe { board: &preview, reading: &reading });
        play.apply(command);
        assert!(!play.is_won());
    });
    play.take_events();
    (0..2).for_each(|_| play.trace());
    let sounds = [Cue::Chime(0), Cue::Win].map(PlayEvent::Sound);
    assert_eq!(play.take_events(), [sounds[0], sounds[1], PlayEvent::Won(Win { tools: 2, is_aided: false })]);
    assert_eq!(play.apply(make(Move::Take { at: Cell::new(0, 0) })), Some(Refusal::Fixed(Kind::Sun)));
    assert!(play.is_won());
}

#[test]
fn after_a_hinted_win_every_way_of_clearing_the_board_begins_a_fresh_attempt() {
    let one_by_one = solution().map(|piece| make(Move::Take { at: piece.at }));
    for clearing in [&[Command::Clear][..], &[Command::Undo; 2], &one_by_one] {
        let mut play = two_mirror_level(&Memory::default());
        assert_eq!(wins(&mut play, &[&[Command::AskForHint], &build()[..]].concat()), [true]);
        assert_eq!(wins(&mut play, &[clearing, &build()].concat()), [false]);
        assert_eq!(play.hints().read_so_far(), None, "the new attempt cannot read the old one's hints");
    }
}

#[test]
fn undoing_the_clearing_brings_the_hints_back_even_after_a_restart() {
    let machine = Memory::default();
    let mut play = two_mirror_level(&machine);
    wins(&mut play, &[&[Command::AskForHint], &build()[..], &[Command::Clear]].concat());
    assert_eq!(wins(&mut restarted(&play, &machine), &[Command::Undo]), [true]);
    assert_eq!(wins(&mut play, &[Command::Undo]), [true]);
}

#[test]
fn advice_goes_once_it_is_obeyed_and_the_next_hint_is_the_next_move() {
    let machine = Memory::default();
    let mut play = two_mirror_level(&machine);
    play.apply(Command::AskForHint);
    assert!(play.hints().words().unwrap().contains("Go round the wall."));
    for _ in 0..2 {
        play.apply(Command::AskForHint);
        machine.run_jobs();
        play.apply(Command::Poll);
        let ghost = play.hints().advice().unwrap().ghosts()[0].clone();
        play.apply(place(&ghost));
        assert!(!play.hints().is_on_show());
    }
    play.trace();
    assert!(play.is_won());
}

#[test]
fn advice_for_a_board_that_has_changed_meanwhile_is_never_shown() {
    let machine = Memory::default();
    let mut play = two_mirror_level(&machine);
    wins(&mut play, &[Command::AskForHint, Command::AskForHint, build()[0]]);
    machine.run_jobs();
    play.apply(Command::Poll);
    assert!(!play.hints().is_on_show());
}

#[test]
fn stepping_through_rounds_keeps_the_win_and_a_move_ends_it() {
    let level = sketch([4, 4], "not 1 0; glyph 3 0", "tools = { mirror = 1 }");
    let mut play = Play::new(&Memory::default().platform(), level.into());
    play.trace();
    assert!(play.is_won() && play.has_rounds());
    wins(&mut play, &[Command::StepRound(1)]);
    assert!(play.is_won() && play.stepping().round() == Some(1), "though the glyph is still dark in round 1");
    wins(&mut play, &[Command::StepRound(1); 5]);
    assert_eq!(play.stepping().round(), Some(2));
    wins(&mut play, &[place(&Tool::new(Kind::Mirror).piece(Cell::new(2, 0), Dir::new(9)))]);
    assert!(!play.is_won() && play.stepping().round().is_none());
}

#[test]
fn a_machine_that_is_too_large_for_a_frame_is_judged_by_a_job_and_only_as_it_now_stands() {
    let text = include_str!("../../../tests/levels/format-2-steps.toml").replace("[7, 3]", "[100, 100]");
    let level = crate::rules::level::Level::parse(&text, "the sample").unwrap();
    let (machine, phosphor) = (Memory::default(), level.solution.as_ref().unwrap()[0].clone());
    let mut play = Play::new(&machine.platform(), level.into());
    assert!(wins(&mut play, &[place(&phosphor)]).is_empty() && play.is_waiting());
    machine.run_jobs();
    assert!(wins(&mut play, &[Command::Undo]).is_empty(), "the answer was for another board");
    wins(&mut play, &[Command::Redo]);
    machine.run_jobs();
    assert_eq!(wins(&mut play, &[Command::Poll, Command::Poll]), [false]);
}

#[derive(Clone, Copy, Debug)]
enum Deed {
    Place(usize),
    Take(usize),
    Clear,
    Undo,
    Redo,
    Hint,
    LayOutHinted,
    Restart,
}

fn deeds() -> impl Strategy<Value = Vec<Deed>> {
    use Deed::*;
    let all = vec![Place(0), Place(1), Place(0), Place(1), Take(0), Take(1), Clear, Undo, Undo, Redo, Hint];
    prop::collection::vec(prop::sample::select([all, vec![LayOutHinted, Restart]].concat()), 0..40)
}

/// Returns whether each win that came of it was aided.
fn carry_out(deed: Deed, play: &mut Play, machine: &Memory) -> Vec<bool> {
    let solution = solution();
    let command = match deed {
        Deed::Place(index) => place(&solution[index]),
        Deed::Take(index) => make(Move::Take { at: solution[index].at }),
        Deed::Clear => Command::Clear,
        Deed::Undo => Command::Undo,
        Deed::Redo => Command::Redo,
        Deed::Hint => Command::AskForHint,
        Deed::LayOutHinted => Command::LayOut { placed: &solution, is_hinted: true },
        Deed::Restart => {
            *play = restarted(play, machine);
            Command::Poll
        }
    };
    wins(play, &[command])
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(256))]

    /// The player starts with a hint, and then tries anything to be rid of it.
    #[test]
    fn no_detour_gives_an_unaided_win_without_building_it_again_after_a_hinted_one(deeds in deeds()) {
        let machine = Memory::default();
        let mut play = two_mirror_level(&machine);
        play.apply(Command::AskForHint);
        // Which tools have been placed by hand since the board was first bare after the hinted win.
        let mut has_won = false;
        let mut rebuilt: Option<[bool; 2]> = None;
        for deed in deeds {
            let count_before = play.board().placed.len();
            let wins = carry_out(deed, &mut play, &machine);
            if let (Deed::Place(index), Some(rebuilt)) = (deed, &mut rebuilt) {
                rebuilt[index] |= play.board().placed.len() > count_before;
            }
            for is_aided in wins {
                prop_assert!(is_aided || rebuilt == Some([true; 2]));
                has_won = true;
            }
            if has_won && play.board().placed.is_empty() {
                rebuilt.get_or_insert([false; 2]);
            }
        }
    }

    #[test]
    fn whatever_went_before_winning_clearing_and_building_again_is_unaided(deeds in deeds()) {
        let machine = Memory::default();
        let mut play = two_mirror_level(&machine);
        for deed in deeds {
            carry_out(deed, &mut play, &machine);
        }
        let once = [&[Command::Clear], &build()[..]].concat();
        wins(&mut play, &once);
        prop_assert_eq!(wins(&mut play, &once), [false]);
    }

    #[test]
    fn a_restart_changes_nothing_that_follows(deeds in deeds()) {
        let machine = Memory::default();
        let [mut steady, mut restarting] = [(); 2].map(|()| two_mirror_level(&machine));
        for deed in deeds {
            if matches!(deed, Deed::Restart) {
                carry_out(deed, &mut restarting, &machine);
            } else {
                prop_assert_eq!(carry_out(deed, &mut steady, &machine), carry_out(deed, &mut restarting, &machine));
            }
            prop_assert_eq!((steady.board(), steady.attempt()), (restarting.board(), restarting.attempt()));
        }
    }
}
