//! Time, moves, the streak and the result of a Daily.

use std::time::Duration;

use jiff::ToSpan as _;
use jiff::civil::{Date, date};

use super::tests::Visit;
use super::{Destination, backup};
use crate::games::play::{KeptLevel, LevelRequest, Spent};
use crate::games::store::Saves;
use crate::platform::Memory;
use crate::rules::level::{Level, samples};

const DAY: Duration = Duration::from_secs(24 * 3600);
const MONDAY: Date = date(2027, 6, 21);

impl Visit {
    fn think(&mut self, seconds: f32) {
        let (level, state) = self.level();
        level.count_time(seconds, state);
    }

    fn totals(&mut self) -> Vec<Spent> {
        self.state.played_levels().iter().map(|level| level.statistics.total()).collect()
    }

    fn csv(&mut self) -> String {
        String::from_utf8(self.state.statistics_as_csv().unwrap()).unwrap()
    }

    /// The Daily of so many days after Monday, with a level that needs no generating.
    fn at_the_daily(machine: &Memory, days: i8) -> Self {
        let day = MONDAY + days.days();
        // A board is saved by its level's text, so each day's must differ.
        let level = Level { title: day.to_string(), ..samples().remove(0) };
        let kept = KeptLevel { request: LevelRequest::daily(day), text: Some(level.to_toml()) };
        Saves::new(&machine.platform()).save(&super::save_names::daily_level(day), kept);
        let mut visit = Self::at(machine, Destination::DailyOf(day));
        visit.settle(machine);
        visit
    }
}

#[test]
fn time_runs_only_while_an_unwon_level_is_in_play_and_the_first_win_keeps_its_figures() {
    let machine = Memory::default();
    let mut visit = Visit::at(&machine, Destination::Level(0));
    visit.think(2.0);
    assert!(visit.totals().is_empty(), "a glance leaves nothing");
    visit.think(40.0);
    visit.level().0.interruption = Some(super::Interruption::Pause);
    visit.think(100.0);

    let mut visit = Visit::at(&machine, Destination::Level(0));
    visit.think(9000.0);
    visit.win(1);
    visit.think(100.0);
    visit.build(&[]);
    visit.think(8.0);
    visit.win(0);
    let rows = "First light,The Cipher 1,3,2027-06-21,350,3,2,2027-06-21,342,1,1,1\n";
    assert!(visit.csv().starts_with("\u{feff}level,place,") && visit.csv().ends_with(rows), "{}", visit.csv());
}

#[test]
fn two_windows_add_up_and_an_import_counts_nothing_twice() {
    let machine = Memory::default();
    let mut windows = [0, 1].map(|_| Visit::at(&machine, Destination::Level(0)));
    for (window, seconds) in [(0, 10.0), (1, 200.0), (0, 30.0)] {
        windows[window].think(seconds);
    }
    windows[1].win(0);
    let both = [Spent { seconds: 240, moves: 1 }];
    assert!(windows.iter_mut().all(|window| window.totals() == both && window.state.replaced_saves().is_empty()));

    let elsewhere = Memory::default();
    elsewhere.step_clock(DAY);
    Visit::at(&elsewhere, Destination::Level(0)).think(7.0);
    elsewhere.put("/data.solstice", windows[0].state.exported_data().unwrap());
    for _ in 0..2 {
        backup::import(&elsewhere.platform(), "/data.solstice".as_ref()).unwrap();
        assert_eq!(Visit::at(&elsewhere, Destination::Title).totals(), [Spent { seconds: 247, moves: 1 }]);
    }
}

#[test]
fn a_save_of_format_1_opens_whole() {
    let machine = Memory::default();
    machine.put("/home/saves/statistics/first-light.toml", include_str!("../../../tests/saves/statistics-1.toml"));
    let row = "First light,The Cipher 1,0,2027-06-21,190,17,2,2027-06-22,161,14,1,1\n";
    assert!(Visit::at(&machine, Destination::Title).csv().ends_with(row));
}

#[test]
fn a_title_stays_text_in_a_spreadsheet() {
    for (title, cell) in [
        ("=HYPERLINK(\"x\")", "\"'=HYPERLINK(\"\"x\"\")\""),
        (" @SUM(1)", "' @SUM(1)"),
        ("1/2", "'1/2"),
        ("a;=1+1\t-2\n+3", "\"a,=1+1 -2 +3\""),
        ("Été", "Été"),
    ] {
        let level = Level { title: title.into(), ..samples().remove(0) };
        let mut visit = Visit::at(&Memory::default(), Destination::Own(level.into()));
        visit.think(6.0);
        assert!(visit.csv().contains(&format!("\n{cell},")), "{}", visit.csv());
    }
}

#[test]
fn a_streak_counts_the_days_that_were_solved_in_time() {
    let machine = Memory::default();
    // An earlier release kept no dates.
    machine.put("/home/saves/progress.toml", "format = 1\nstars = { daily-2027-06-20 = ['won'] }");
    let streaks = |visit: &Visit| (visit.state.streak(), visit.state.longest_streak());
    let mut monday = Visit::at_the_daily(&machine, 0);
    assert_eq!(streaks(&monday), (1, 1));
    monday.think(60.0);
    machine.step_clock(DAY);
    monday.win(0);
    assert_eq!(streaks(&monday), (2, 2), "it was begun before midnight");

    machine.step_clock(DAY);
    assert_eq!(streaks(&monday), (0, 2));
    for day in [1, 2] {
        Visit::at_the_daily(&machine, day).win(0);
    }
    machine.step_clock(DAY);
    let mut again = Visit::at_the_daily(&machine, 2);
    again.build(&[]);
    again.win(0);
    assert_eq!(streaks(&again), (1, 2), "Tuesday was solved late, and winning Wednesday again changes nothing");
}

#[test]
fn a_result_has_the_stars_the_time_and_the_streak_and_nothing_of_the_level() {
    let machine = Memory::default();
    Visit::at_the_daily(&machine, 0).win(0);
    machine.step_clock(DAY);
    let mut visit = Visit::at_the_daily(&machine, 1);
    visit.think(161.0);
    visit.win(1);
    let result = visit.state.daily_result(MONDAY + 1.day());
    assert_eq!(result, "Solstice Daily 2027-06-22\n★★☆ in 2:41 and 1 move, with hints\n2 days in a row");
    let in_a_browser = super::GameState::new(machine.platform_in_a_browser()).unwrap();
    assert!(in_a_browser.daily_result(MONDAY).ends_with("#daily=2027-06-21"));
}
