//! The Engine's last chapter on screen, where a level is won by writing a program.

use egui::{Event, Key, Modifiers, Vec2};
use egui_kittest::kittest::Queryable as _;

use super::Driver;
use super::building::{Builder, DESKTOP};
use super::touch::UPRIGHT;
use crate::rules::level::{Engine, Level};

impl Driver<Builder> {
    fn programming(id: &str, size: Vec2) -> Self {
        let entry = Engine::built_in().unwrap().levels.into_iter().find(|entry| entry.id.ends_with(id)).unwrap();
        Self::building_level(Level::clone(&entry.level), size)
    }

    /// Types over the whole program, and waits for the judge to say these `words`.
    #[track_caller]
    fn write(&mut self, text: &str, words: &str) {
        self.0.get_by_label("Program text").focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.send(Event::Paste(text.into()));
        self.wait_until(|game| game.says(words));
    }
}

#[test]
fn a_first_program_is_told_its_mistake_and_then_its_wrong_answer_and_then_wins() {
    let mut game = Driver::programming("first-program", DESKTOP);
    assert!(game.says("3 words, at line 3") && !game.says("Mirror brush"));
    game.write("load [dial]\nplus [keys]", "Your program has a mistake");
    assert!(game.says("Line 2: there is no instruction \"plus\""));
    game.write("load [dial]\nadd 7\nstore [number]\nhalt", "number is 9, and should be 5");
    game.write("load [dial]\nadd [keys]\nstore [number]", "halt is still dark after 1,000 steps");
    game.write("load [dial]\nadd [keys]\nstore [number]\nhalt", "It works");
    assert_eq!(game.app().building.stars(), 3);
    assert!(game.app().left.is_none());
}

#[test]
fn a_program_that_is_wrong_for_a_single_input_does_not_win() {
    let mut game = Driver::programming("multiply", DESKTOP);
    let stored = game.app().building.level().chips["solution"].program.clone().unwrap().text;
    let slip =
        "load [keys]\ncompare 5\njump again if not equal\nload [dial]\ncompare 2\njump again if not equal\nhalt\n";
    game.write(&format!("{slip}{stored}"), "with keys = 5 and dial = 2, number is 0, and should be 10");
}

#[test]
fn stray_keys_and_clicks_leave_the_board_alone() {
    let mut game = Driver::programming("first-program", DESKTOP);
    let before = game.app().building.editing().level().clone();
    for key in [Key::L, Key::Num1] {
        game.key(key);
        game.click_cell(3, 30);
    }
    game.click_with(game.cell(9, 5), egui::PointerButton::Secondary);
    assert!(game.says("only the program can be changed") && *game.app().building.editing().level() == before);

    game.write("halt", "1 word");
    game.click_on("Start again");
    assert!(game.says("3 words"));
}

#[test]
fn a_mistake_far_down_a_long_program_is_told_in_view() {
    let mut game = Driver::programming("first-program", DESKTOP);
    game.write(&format!("{}ad 1\n{0}", "wait\n".repeat(100)), "1 mistake");
    let told = game.0.get_by_label_contains("Line 101: there is no instruction").rect();
    assert!(told.top() > 0.0 && told.bottom() <= DESKTOP.y, "{told:?}");
}

#[test]
fn a_wrong_picture_is_told_by_its_lamps_on_a_phone() {
    let mut game = Driver::programming("cross-hairs", UPRIGHT);
    game.wait_until(|game| game.says("Picture 1: keys 2, dial 5, 12 lamps wrong"));
    game.tap_on("Program");
    game.write(
        "load 1\nstore [screen]\nhalt",
        "the lamp in row 0 and column 0 of \"screen\" is lit, and should be dark",
    );
    game.write("load 32\nstore [screen]\nhalt", "row 1 and column 5 of \"screen\" is dark, and should be lit");
}

#[test]
fn the_message_of_the_finale_comes_out_before_the_card_does() {
    let mut game = Driver::programming("the-bombe", DESKTOP);
    let stored = game.app().building.level().chips["solution"].program.clone().unwrap().text;
    // A program that tests only the last two letters is fooled by some other key.
    game.write(&stored.replace("  compare 'S'\n  jump next_key if not equal\n", ""), "the 1st letter is");
    game.write(&stored, "It works");
    assert!(game.says("Nothing typed yet"));

    let mut lengths = std::collections::BTreeSet::new();
    for _ in 0..600 {
        game.0.step();
        lengths.insert(game.app().building.typed().unwrap().len());
        if game.says("Stay here") {
            break;
        }
    }
    assert_eq!(lengths.len(), 46, "each letter comes out by itself");
    assert!(game.says("Stay here") && game.says("SUNRISE AT LAST. YOU BUILT THIS OUT OF LIGHT."));
}
