//! What the play screen tells the player: the goal, hints, why a case fails, and the rounds of a circuit.

use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable as _;

use super::Driver;
use super::touch::SMALL_PHONES;
use crate::games::flow::Destination;
use crate::platform::Memory;
use crate::rules::level::{Level, campaign};
use crate::rules::trace::tests::sketch;

const BLINKER: &str = "not 1 0; mirror 2 0 135; mirror 2 1 45; mirror 0 1 135; mirror 0 0 45";

#[test]
fn the_goal_is_stated_until_the_player_has_won_a_level() {
    let mut game = Driver::on_the_first_level();
    game.0.run_steps(500);
    assert!(game.says("Your goal: light every glyph"));
    game.place("Mirror", 1, 2);
    game.go("Next level");
    assert!(!game.says("Your goal"));
}

#[test]
fn the_first_hint_shows_whatever_piece_lay_under_its_button() {
    let walls: String = (0..12).flat_map(|x| (1..8).map(move |y| format!("wall {x} {y};"))).collect();
    let level = sketch([12, 8], &format!("{walls} sun 0 0"), "tools = { mirror = 1 }\nhints = ['Look up.']");
    let mut game = Driver::playing(level);
    game.click_on("Hint");
    let button = game.widget("Show the hint");
    assert!(game.scene().rect.contains(button));
    game.click(button);
    game.point(button + vec2(1.0, 0.0));
    game.settle();
    assert!(game.says("Hint 1 of 1: Look up."));
    assert!(game.says(crate::rules::optics::Kind::Wall.facts().guide), "the piece is described beside itself");
}

#[test]
fn a_hint_is_not_hidden_by_an_unstable_circuit() {
    let mut game = Driver::playing(Level { hints: vec!["Break the loop.".into()], ..sketch([4, 4], BLINKER, "") });
    game.take_a_first_hint();
    assert!(game.says("Break the loop."));
    game.key(Key::Escape);
    assert!(game.says("Unstable"));
}

#[test]
fn a_hint_leaves_the_screen_once_it_is_obeyed() {
    let (level, mut game) = (campaign().unwrap().remove(1).level, Driver::opening(Destination::Level(1)));
    game.take_a_first_hint();
    level.hints.iter().for_each(|_| game.key(Key::H));
    game.wait_until(|game| game.says("Put the mirror here"));
    let at = game.app().play().hints().advice().unwrap().ghosts()[0].at;
    game.place("Mirror", at.x, at.y);
    assert!(!game.says("Put the hint away") && !game.says("Put the mirror") && !game.is_won());
}

#[test]
fn a_row_that_lacks_light_marks_its_target_in_the_table_and_on_the_board_and_says_why() {
    let rest = "tools = { mirror = 1 }\ncases = [{}, { off = ['b'] }, { dark = ['x'] }]";
    let mut game = Driver::playing(sketch([6, 4], "sun 0 0 @a; glyph 3 0 @x; sun 0 2 @b; glyph 3 2 @y", rest));
    let marked = |game: &Driver<_>, words: &str| game.0.query_all_by_label_contains(words).count();
    assert!(game.says("y is wrong in row 2") && game.says("x is wrong in row 3"));
    assert_eq!((marked(&game, "is wrong in row"), marked(&game, "Wrong target"), game.scene().case), (2, 0, 0));
    game.click_on("Row 2 fails");
    assert!(game.0.get_by_label_contains("Wrong target").rect().contains(game.cell(3, 2)));
    assert!(game.says("Needs white, gets no light"));
    game.point(game.widget("Row 3 fails"));
    game.0.run_steps(40);
    assert!(game.says("must stay dark, gets white. Choose it"));
}

#[test]
fn keys_and_fingers_step_through_the_rounds_of_the_last_match() {
    let index = campaign().unwrap().iter().position(|entry| entry.id == "the-last-match").unwrap();
    let mut game = Driver::opening(Destination::Level(index));
    game.build_the_solution();
    let spelled = |game: &Driver<_>| game.0.state().reading.as_ref().unwrap().elements().any(|(_, glow)| glow.lit);
    game.key(Key::N);
    assert!(game.says("Round 1. The marked gates are changing.") && !spelled(&game) && game.is_won());
    (0..20).for_each(|_| game.key(Key::N));
    assert!(game.says("The circuit has settled.") && spelled(&game));
    game.press(Modifiers::SHIFT, Key::N);
    assert!(game.says("The marked gates are changing."));
    game.key(Key::Escape);
    assert!(game.says("Solved") && !game.says("Paused"));
    ["Pause", "Watch the rounds"].into_iter().for_each(|button| game.click_on(button));
    assert!(game.says("Round 1."));

    for size in SMALL_PHONES {
        let mut phone = Driver::on_a_phone(&Memory::default(), size, "level=the-last-match");
        phone.tap_on("Mirror");
        phone.tap(phone.cell(0, 0));
        ["Rounds", "Next round"].into_iter().for_each(|button| phone.tap_on(button));
        assert!(phone.says("Round 2."));
        super::phone::assert_fit_for_fingers(&phone, false, "stepping");
        phone.tap_on("Stop stepping");
        assert!(!phone.says("Round 2."));
    }
}

#[test]
fn no_tooltip_stays_above_the_pause_menu() {
    let index = campaign().unwrap().iter().position(|entry| entry.id == "carried-forward").unwrap();
    for (widget, tooltip) in [
        ("Pause", "(Esc)"),
        ("Splitter", crate::rules::optics::Kind::Splitter.facts().guide),
        ("Row 8 passes", "Choose it to see"),
    ] {
        let mut game = Driver::opening(Destination::Level(index));
        game.point(game.widget(widget));
        game.0.run_steps(40);
        assert!(game.says(tooltip), "{widget}");
        game.key(Key::Escape);
        assert!(game.says("Paused") && !game.says(tooltip), "{widget}");
    }
}

#[test]
fn clicking_a_sun_shows_the_row_in_which_it_is_flipped_or_the_nearest_such() {
    let cases = "cases = [{}, { off = ['a', 'b', 'c'] }, { off = ['a', 'b'] }, { off = ['b'] }]";
    let mut game = Driver::playing(sketch([6, 4], "sun 0 0 @a; sun 0 1 @b; sun 0 2 @c; sun 0 3 @d", cases));
    for (y, case) in [(1, 3), (0, 2), (2, 1), (1, 0), (0, 2)] {
        game.click_cell(0, y);
        assert!(game.scene().case == case && !game.says("bolted down"), "sun {y}");
    }
    game.click_cell(0, 3);
    assert!(game.scene().case == 2 && game.says("bolted down"), "no row has this sun off");
}
