//! The Daily's result, the statistics, and the heading of the archive.

use std::time::Duration;

use egui::{Event, Key};

use super::Driver;
use crate::games::flow::Destination;

#[test]
fn a_solved_daily_gives_a_result_to_copy_and_time_away_from_the_window_is_not_in_it() {
    let mut game = Driver::opening(Destination::Daily);
    game.wait_until(|game| game.app().is_playing());
    game.settle();
    game.skip(120.0);
    game.0.input_mut().events.extend([Event::WindowFocused(false), Event::WindowFocused(true)]);
    game.skip(200.0);
    game.build_the_solution();
    game.wait_until(|game| game.says("Your result"));
    game.click_on("Your result");
    assert!(game.says("Daily streak: 1 day."));
    game.key(Key::Enter);
    let result = game.copied();
    assert!(result.starts_with("Solstice Daily 2027-06-21\n★★★ in 2:"), "{result}");
    assert!(!result.contains(&game.app().play().level().word()));

    game.click_on("Statistics");
    assert!(game.says("Daily, 2027-06-21, won: 2:"));
}

#[test]
fn a_week_that_spans_the_new_year_names_both_years() {
    let game = Driver::opening(Destination::Title);
    let game = game.restart(Destination::Archive, |machine| machine.step_clock(Duration::from_secs(194 * 24 * 3600)));
    assert!(game.says("27 Dec 2027 to 2 Jan 2028"));
}
