//! Midnight, a date that goes back, the archive, and what a reload finds.

use std::collections::BTreeSet;
use std::time::Duration;

use jiff::civil::{Date, date};

use super::tests::Visit;
use super::{Destination, GameState, Pages, Standing};
use crate::games::bombe::BombeRun;
use crate::games::play::{KeptLevel, LevelRequest};
use crate::games::store::Saves;
use crate::platform::Memory;
use crate::rules::level::samples;

const DAY: Duration = Duration::from_secs(24 * 3600);
const MONDAY: Date = date(2027, 6, 21);
const TUESDAY: Date = date(2027, 6, 22);

fn in_a_browser(machine: &Memory, address: &str) -> Visit {
    let mut state = GameState::new(machine.platform_in_a_browser()).unwrap();
    let mut visit = Visit { pages: Pages::starting_at(Destination::Title, &mut state).unwrap(), state };
    visit.state.go_to_address(address);
    visit.settle(machine);
    visit
}

#[test]
fn a_reload_after_midnight_finds_the_unfinished_daily_and_code() {
    let machine = Memory::default();
    let (mut daily, mut code) = (in_a_browser(&machine, "daily"), in_a_browser(&machine, ""));
    code.go(Destination::DailyBombe);
    daily.place(0);
    code.guess_wrong(0);
    machine.step_clock(DAY);
    assert_eq!(in_a_browser(&machine, "bombe=daily").guesses(), 0, "a new visit gets the new day");
    assert!(in_a_browser(&machine, "daily").placed().is_empty());

    assert_eq!(in_a_browser(&machine, &daily.state.address).placed(), daily.placed());
    assert_eq!(in_a_browser(&machine, &code.state.address).guesses(), 1);
    let standings = |day| [daily.state.daily_standing(day), daily.state.daily_code_standing(day)];
    assert_eq!([MONDAY, TUESDAY].map(standings), [[Standing::Begun; 2], [Standing::Unplayed; 2]]);
}

#[test]
fn after_the_date_goes_back_each_days_code_is_still_saved() {
    let machine = Memory::default();
    machine.step_clock(DAY);
    Visit::at(&machine, Destination::DailyBombe).break_the_code();
    machine.turn_clock_back(DAY);
    Visit::at(&machine, Destination::DailyBombe).guess_wrong(0);
    let mut visit = Visit::at(&machine, Destination::DailyBombe);
    assert_eq!((visit.guesses(), visit.bombe().0.day()), (1, Some(MONDAY)));
    assert!(visit.state.is_in_the_archive(TUESDAY) && !visit.state.is_in_the_archive(date(2027, 6, 23)));
    assert_eq!(visit.state.daily_code_standing(TUESDAY), Standing::Solved);
}

#[test]
fn the_one_day_that_an_earlier_release_kept_is_found_on_its_day_and_left_for_that_release() {
    let (machine, level) = (Memory::default(), samples().remove(0));
    let (mut saves, mut run) = (Saves::new(&machine.platform()), BombeRun::daily(20_270_621));
    run.round_mut().assist().unwrap();
    saves.save("bombe-daily", run.clone());
    saves.save("daily-level", KeptLevel { request: LevelRequest::daily(MONDAY), text: Some(level.to_toml()) });
    machine.step_clock(DAY);
    Visit::at(&machine, Destination::DailyBombe).guess_wrong(0);
    assert_eq!(**in_a_browser(&machine, "daily=2027-06-21").level().0.level(), level);
    assert_eq!(in_a_browser(&machine, "bombe=2027-06-21").bombe().0.run(), &run);
    assert_eq!(saves.load("bombe-daily"), Some(run));
}

#[test]
fn a_link_may_be_from_a_time_zone_ahead_and_no_further() {
    let machine = Memory::default();
    assert_eq!(in_a_browser(&machine, "bombe=2027-06-22").bombe().0.day(), Some(TUESDAY));
    for (address, words) in [("daily=2027-07-01", "has not come yet"), ("bombe=0001-01-01", "before the archive")] {
        assert!(in_a_browser(&machine, address).state.notices[0].contains(words), "{address}");
    }
}

#[test]
fn a_lost_run_and_its_review_outlive_a_reload_until_a_new_run_is_asked_for() {
    let machine = Memory::default();
    let mut visit = Visit::at(&machine, Destination::Bombe(None));
    (0..10).for_each(|number| visit.guess_wrong(number));
    machine.step_clock(DAY);
    let mut visit = Visit::at(&machine, Destination::Bombe(None));
    let (game, state) = visit.bombe();
    assert!(game.run().is_over() && game.follow_the_review());
    machine.run_jobs();
    assert!(!game.follow_the_review() && game.remarks().unwrap().len() == 10);
    game.perform(super::BombeCommand::GoOn, state).unwrap();
    assert_eq!((visit.guesses(), Visit::at(&machine, Destination::Bombe(None)).guesses()), (0, 0));
}

#[test]
fn a_coarse_clock_gives_seeds_of_every_ending() {
    let machine = Memory::default();
    let state = GameState::new(machine.platform()).unwrap();
    let seed_a_tenth_later = |_| {
        machine.step_clock(Duration::from_millis(100));
        state.fresh_seed()
    };
    let seeds: BTreeSet<u32> = (0..5000).map(seed_a_tenth_later).collect();
    let endings: BTreeSet<u32> = seeds.iter().map(|seed| seed % 1000).collect();
    assert!(seeds.len() > 4900 && endings.len() > 950, "{} seeds, {} endings", seeds.len(), endings.len());
}
