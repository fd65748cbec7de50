//! Keeping, sharing and replaying solutions, and what a restart remembers.

use egui::{Event, Key, Modifiers};

use super::Driver;
use super::touch::UPRIGHT;
use crate::games::flow::Destination;
use crate::platform::Memory;
use crate::rules::level::{SAMPLE_SOLUTION, campaign, sample_pack};
use crate::views::ui::Game;

fn and_back() -> Destination {
    Destination::Own(sample_pack().levels[1].level.clone())
}

#[test]
fn a_shared_win_opens_behind_a_warning_replays_tool_by_tool_and_earns_nothing() {
    let mut game = Driver::opening(Destination::Level(1));
    game.build_the_solution();
    game.click_on("Keep or share this solution");
    game.click_on("Share this one");
    let (code, tools) = (game.copied(), game.placed());

    let mut viewer = Driver::opening(Destination::Title);
    viewer.send(Event::Paste(code));
    viewer.travel();
    viewer.key(Key::Escape);
    viewer.press(Modifiers::COMMAND, Key::Y);
    viewer.0.run_steps(100);
    assert!(viewer.says("Watching it spoils") && viewer.placed().is_empty());
    viewer.click_on("Watch it");
    for count in 1..=tools.len() {
        viewer.0.run_steps(56);
        assert_eq!(viewer.placed(), tools[..count]);
    }
    viewer.settle();
    assert!(viewer.is_won() && !viewer.says(" stars"));
    viewer.click_on("Pause");
    viewer.go("Play the level myself");
    assert!(viewer.says("The Cipher 2") && viewer.placed().is_empty());
    viewer.restart(Destination::Title, |machine| assert_eq!(machine.bytes("/home/saves/progress.toml"), None));
}

#[test]
fn a_step_back_stops_the_replay() {
    let mut viewer = Driver::opening(Destination::Title);
    viewer.send(Event::Paste(SAMPLE_SOLUTION.into()));
    viewer.travel();
    viewer.click_on("Watch it");
    viewer.0.run_steps(56);
    viewer.click_on("Undo");
    viewer.0.run_steps(120);
    assert!(viewer.says("A replay: 0 of 2 tools"));
}

#[test]
fn several_solutions_are_kept_laid_out_again_and_removed() {
    let mut game = Driver::opening(and_back());
    game.build_the_solution();
    let keep = |game: &mut Driver<Game>| {
        ["Keep or share this solution", "Keep this one", "Close"].into_iter().for_each(|button| game.click_on(button));
        game.placed()
    };
    let first = keep(&mut game);
    [0, 3].into_iter().for_each(|y| game.drag(game.cell(4, y), game.cell(2, y)));
    let second = keep(&mut game);
    let mut game = game.restart(and_back(), |_| {});
    ["Pause", "Your solutions"].into_iter().for_each(|button| game.click_on(button));
    game.wait_until(|game| game.says("Solution 2: 2 tools, the proven least.") && !game.says("Keep this one"));
    game.click_on("Lay out 1");
    assert!(game.placed() == first && first != second && game.is_won());

    game.click_on("Keep or share this solution");
    let remove = game.widget("Remove 1");
    (0..2).for_each(|_double_click| game.click(remove));
    assert!(game.says("Put 1 back") && game.says("Remove 2"));
    game.click_on("Lay out 2");
    assert_eq!(game.placed(), second);
    game.click_on("Keep or share this solution");
    assert!(game.says("Solution 1") && !game.says("Solution 2"));
    ["Close", "Undo", "Keep or share this solution", "Keep this one"]
        .into_iter()
        .for_each(|button| game.click_on(button));
    for button in ["Remove 1", "Remove 2", "Put 2 back", "Put 1 back", "Close", "Keep or share this solution"] {
        game.click_on(button);
    }
    assert!(game.says("Solution 2: 2 tools") && game.says("Remove 1") && game.says("Remove 2"));
}

#[test]
fn undo_redo_and_the_hints_that_were_read_outlive_a_restart_and_a_turned_screen() {
    let (mut game, hints) = (Driver::opening(Destination::Level(2)), campaign().unwrap()[2].level.hints.clone());
    game.take_a_first_hint();
    game.key(Key::H);
    [(1, 1), (2, 1), (3, 1)].into_iter().for_each(|(x, y)| game.place("Mirror", x, y));
    let all = game.placed();
    game.click_on("Undo");
    let machine: Memory = game.1.clone();
    drop(game);
    let mut phone = Driver::on_a_phone(&machine, UPRIGHT, "level=the-millpond");
    assert!(phone.shown_size().height == 12 && phone.says(&hints[1]));
    phone.tap_on("Undo");
    let mut game = phone.restart(Destination::Level(2), |_| {});
    assert_eq!(game.placed(), all[..1]);
    (0..2).for_each(|_| game.click_on("Redo"));
    assert_eq!(game.placed(), all);
    (0..3).for_each(|_| game.click_on("Undo"));
    game.click_on("Hint");
    assert!(game.placed().is_empty() && game.says(&hints[2]));
}

#[test]
fn the_cells_that_the_light_would_meet_are_marked_only_while_a_tool_is_aimed() {
    let mut game = Driver::opening(and_back());
    assert!(game.app().screen().marked_cells().is_empty());
    game.carry(game.widget("Mirror"), game.cell(3, 0));
    assert_eq!(game.app().screen().marked_cells(), [[1, 0], [2, 0], [3, 1], [3, 2], [3, 3]]);
    game.release(game.cell(3, 0));
    game.key(Key::E);
    assert_eq!(game.app().screen().marked_cells(), [[1, 0], [2, 0]], "face on, it sends the beam back");
    game.click_cell(5, 2);
    assert!(game.app().screen().marked_cells().is_empty());
}
