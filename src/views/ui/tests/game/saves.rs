//! The archive, the replaced saves, an import's report and the title's words.

use std::time::Duration;

use egui::{Key, Shape, Vec2, vec2};

use crate::games::flow::{Destination, Overlay};
use crate::platform::Memory;
use crate::views::ui::Game;
use crate::views::ui::tests::Driver;

const PHONES: [Vec2; 4] = [vec2(390.0, 720.0), vec2(375.0, 553.0), vec2(667.0, 331.0), vec2(350.0, 600.0)];

/// The texts on show that end in an ellipsis for want of room.
fn cut_texts(game: &Driver<Game>) -> Vec<String> {
    let cut = |shape: &Shape| match shape {
        Shape::Text(text) if text.galley.elided => Some(text.galley.text().to_owned()),
        _ => None,
    };
    game.0.output().shapes.iter().filter_map(|clipped| cut(&clipped.shape)).collect()
}

#[test]
fn the_title_and_the_archive_cut_off_nothing_on_a_phone_on_the_day_with_the_longest_name() {
    let machine = Memory::default();
    machine.step_clock(Duration::from_secs(101 * 24 * 3600));
    machine.put("/home/saves/progress.toml", "format = 1\nstars = { daily-2027-09-30 = ['won'] }");
    machine.put("/home/saves/settings.toml", "format = 1\nrace_the_sun = true");
    for size in PHONES {
        let mut phone = Driver::on_a_phone(&machine, size, "");
        assert_eq!(cut_texts(&phone), [""; 0], "{size}");
        phone.tap_on("Past days");
        assert!(phone.says("Daily of 30 September solved") && cut_texts(&phone).is_empty(), "{size}");
    }
}

#[test]
fn the_archive_opens_a_past_days_code_and_returns_to_its_week() {
    let mut game = Driver::opening(Destination::Title);
    game.go("Past days");
    assert!(game.says("Code of 21 June") && !game.says("Code of 22 June") && !game.says("Later"));
    game.click_on("Earlier");
    game.go("Code of 15 June");
    assert_eq!(game.app().run().seed, 20_270_615);
    game.key(Key::B);
    game.click_on("Menu");
    ["Title screen", "Past days"].into_iter().for_each(|button| game.go(button));
    assert!(game.says("Code of 15 June begun") && game.says("14 Jun to 20 Jun 2027"));
    game.go("Daily of 14 June");
    game.wait_until(|game| game.says("Daily, 2027-06-14"));
}

#[test]
fn a_window_takes_up_the_others_board_with_the_focus_and_gets_back_one_that_was_replaced() {
    let machine = Memory::default();
    let [mut one, mut other] = [(); 2].map(|()| Driver::on(&machine, Destination::Level(0), vec2(1280.0, 760.0), 1.0));
    other.0.input_mut().focused = false;
    other.settle();
    one.place("Mirror", 1, 4);
    other.0.input_mut().focused = true;
    other.settle();
    assert_eq!(other.placed(), one.placed());

    one.drag(one.cell(1, 4), one.cell(2, 4));
    other.drag(other.cell(1, 4), other.cell(5, 4));
    assert!(other.says("also played in another window"));
    other.0.state_mut().app.state().overlay = Some(Overlay::ReplacedSaves);
    other.settle();
    let discard = other.widget("Discard 1");
    (0..2).for_each(|_double_click| other.click(discard));
    ["Keep 1 after all", "Restore 1", "Close"].into_iter().for_each(|button| other.click_on(button));
    assert_eq!(other.placed(), one.placed());
}

#[test]
fn an_import_says_what_it_changed_until_that_is_read() {
    let mut game = Driver::opening(Destination::Title);
    game.1.put("/data", include_str!("../../../../../tests/saves/data-2.solstice"));
    ["Settings", "Import data"].into_iter().for_each(|button| game.click_on(button));
    game.1.choose("/data");
    game.0.run_steps(400);
    assert!(game.says("3 new stars") && game.says("its Bombe run"));
    game.click_on("Go on");
    assert!(game.says("Bloom: 50%"));
}

#[test]
fn a_home_screen_copy_says_why_it_is_empty_until_it_has_a_star() {
    for (is_on_a_home_screen, stars, is_said) in [(true, "", true), (true, "a = ['won']", false), (false, "", false)] {
        let machine = Memory::default();
        machine.put("/home/saves/progress.toml", format!("format = 1\n[stars]\n{stars}"));
        let mut phone = Driver::on_a_phone(&machine, PHONES[1], "");
        phone.0.state_mut().app.state().is_on_a_home_screen = Some(is_on_a_home_screen);
        phone.settle();
        assert_eq!(phone.says("starts empty"), is_said);
    }
}
