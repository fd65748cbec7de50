//! The Bombe, played through its screen.

use egui::{Event, Key, Modifiers, Vec2};

use super::Driver;
use crate::games::audio::Cue;
use crate::games::bombe::{Code, Hue};
use crate::games::flow::Destination;
use crate::views::ui::Game;
use crate::views::ui::input::keys::DIGITS;

const COLOURS: [&str; 6] = ["Red", "Orange", "Yellow", "Green", "Blue", "Violet"];

impl Driver<Game> {
    fn at_the_bombe() -> Self {
        let mut game = Self::opening(Destination::Title);
        game.go("The Bombe");
        game
    }

    fn secret(&self) -> Code {
        self.app().run().round().secret()
    }

    fn type_guess(&mut self, guess: impl Iterator<Item = Hue>) {
        guess.for_each(|hue| self.key(DIGITS[usize::from(hue)]));
        self.key(Key::Enter);
    }

    fn row(&self) -> Vec<Option<Hue>> {
        self.app().run().round().row().to_vec()
    }
}

#[test]
fn a_round_is_won_by_keyboard_and_refusals_cost_nothing() {
    let mut game = Driver::opening(Destination::Bombe(Some(7)));
    assert!(game.says("1,296 codes fit"));
    [
        Key::ArrowUp,
        Key::ArrowUp,
        Key::ArrowRight,
        Key::ArrowDown,
        Key::ArrowRight,
        Key::Num3,
        Key::Backspace,
        Key::Enter,
    ]
    .into_iter()
    .for_each(|key| game.key(key));
    assert!(game.row() == [Some(1), Some(5), None, None] && game.says("Fill every place first"));
    game.type_guess([0, 0].into_iter());
    game.type_guess([1, 5, 0, 0].into_iter());
    assert!(game.says("That was guess 1 already") && game.says("Guess 1: 2611") && !game.says("1,296 codes"));
    (0..3).for_each(|_| game.key(Key::ArrowLeft));
    game.type_guess(game.secret().hues());
    assert!(game.says("for 300 points") && game.take_cues().contains(&Cue::Beacon), "100 + 15 × 8 + 40 × 2");
    game.key(Key::Enter);
    assert!(game.says("for 300 points"), "a second Enter does not skip the result");
    game.travel();
    game.key(Key::R);
    game.wait_until(|game| game.says("1122"));
    game.key(Key::Escape);
    game.key(Key::Enter);
    assert!(game.says("Round 2") && game.says("7,776 codes fit") && game.says("Score 300, best 0"));
}

#[test]
fn a_round_is_won_by_mouse_with_both_charges_spent() {
    let mut game = Driver::at_the_bombe();
    let secret = game.secret();
    game.click_on("Place 3");
    game.click_on(COLOURS[usize::from((secret.hue(2) + 1) % 6)]);
    game.click_on("Assist (B): 2");
    assert!(game.says("Place 3, locked") && game.says("216 codes fit"));
    game.click_on("Assist (B): 1");
    game.click_on("Assist (B): 0");
    assert!(game.says("Place 1, locked") && game.says("Both charges are spent"));
    game.click_on("Place 2");
    [1, 3].into_iter().for_each(|place| game.click_on(COLOURS[usize::from(secret.hue(place))]));
    game.click_on("Submit");
    assert!(game.says("Score 235, best 235"), "100 + 15 × 9");
}

#[test]
fn the_sun_falls_ever_faster_and_the_night_shows_the_code() {
    let mut game = Driver::at_the_bombe();
    let (secret, mut hours) = (game.secret(), Vec::new());
    for (made, guess) in Code::all(4).filter(|&guess| guess != secret).take(10).enumerate() {
        game.0.run_steps(90);
        hours.push(game.scene().hour);
        assert_eq!(game.scene().stars > Some(0.0), made >= 4);
        game.type_guess(guess.hues());
    }
    assert!(hours.windows(2).map(|pair| pair[1] - pair[0]).is_sorted() && hours[0] < 13.1 && hours[9] > 20.0);
    assert!(game.says(&format!("The code was {secret}")) && game.scene().shake != Vec2::ZERO);
    game.0.run_steps(50);
    game.go("New run");
    assert!(game.says("1,296 codes fit") && game.scene().shake == Vec2::ZERO);
}

#[test]
fn a_saved_run_resumes_and_warns_of_a_contradiction_once_asked_to() {
    let mut game = Driver::at_the_bombe();
    game.type_guess(game.secret().hues());
    game.click_on("Next round");
    let hue = game.secret().hue(0);
    game.type_guess([hue; 5].into_iter());
    (0..5).for_each(|_| game.key(DIGITS[usize::from((hue + 1) % 6)]));
    assert!(!game.says("contradicts"));
    game.click_on("Menu");
    game.click_on("Warn of contradictions");
    let before = game.app().run().clone();
    let mut game = game.restart(Destination::Bombe(None), |_| {});
    assert!(
        *game.app().run() == before && game.says("Score 315, best 315") && game.says("This row contradicts guess 1")
    );
    for (answer, score) in [("Keep going", "Score 315"), ("Start anew", "Score 0, best 315")] {
        ["Menu", "Give up and start anew", answer].into_iter().for_each(|button| game.click_on(button));
        assert!(game.says(score));
    }
}

#[test]
fn the_daily_code_is_played_once_and_its_result_is_copied() {
    let mut game = Driver::at_the_bombe();
    game.click_on("Menu");
    game.click_on("About");
    assert!(game.says("Alan Turing") && game.says("Pride flag"));
    game.click_on("Close");
    game.go("Today's code");
    game.type_guess(game.secret().hues());
    let mut game = game.restart(Destination::Bombe(None), |_| {});
    game.click_on("Menu");
    game.go("Daily code");
    game.click_on("Copy the result");
    assert_eq!(game.copied(), "Solstice Bombe 2027-06-21: 1/12\n◆◆◆◆◆");
}

#[test]
fn keys_that_arrive_in_one_frame_act_in_their_order_and_an_arrow_works_after_tab() {
    let mut game = Driver::opening(Destination::Bombe(Some(7)));
    game.key(Key::Tab);
    for key in [Key::ArrowRight, Key::Num3, Key::ArrowRight, Key::Num5] {
        let press = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE };
        game.0.input_mut().events.push(press);
    }
    game.settle();
    assert_eq!(game.row(), [None, Some(2), None, Some(4)]);
    game.key(Key::Enter);
    assert!(game.says("Fill every place first"), "Enter submits, so no button has the focus");
}

#[test]
fn tab_in_a_dialog_of_one_button_leaves_no_focus_on_the_page_behind() {
    let mut game = Driver::opening(Destination::Bombe(Some(7)));
    game.click_on("Menu");
    game.click_on("About");
    game.key(Key::Tab);
    game.key(Key::Enter);
    game.type_guess(game.secret().hues());
    assert!(game.says("The code is broken"));
}
