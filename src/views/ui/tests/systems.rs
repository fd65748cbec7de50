//! Other people's trackpads, keyboards, scripts and screen readers.

use egui::accesskit::Live;
use egui::os::OperatingSystem;
use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, TouchPhase, vec2};
use egui_kittest::kittest::{NodeT as _, Queryable as _};

use super::Driver;
use crate::rules::trace::tests::sketch;
use crate::views::ui::Game;

fn with_six_tools() -> Driver<Game> {
    let tools = "snap = 45\ntools = { mirror = 1, splitter = 1, prism = 1, shade = 1, portal = 1, combiner = 1 }";
    Driver::playing(sketch([7, 5], "sun 0 2; glyph 6 0", tools))
}

#[test]
fn a_flick_of_a_trackpad_turns_a_piece_one_step_however_far_it_coasts() {
    for coasting in [MouseWheelSource::Momentum, MouseWheelSource::Unknown] {
        let mut game = with_six_tools();
        game.place("Mirror", 3, 2);
        let (angle, table) = (game.placed()[0].2, game.scene().rect);
        let mut flick = |way: f32| {
            let push = [2.0, 9.0, 45.0, 120.0].map(|points| (points, MouseWheelSource::Unknown));
            for (points, source) in push.into_iter().chain((0..60).map(|n| (110.0 * 0.93f32.powi(n), coasting))) {
                let (unit, delta) = (MouseWheelUnit::Point, vec2(0.0, way * points));
                game.send(Event::MouseWheel {
                    unit,
                    delta,
                    phase: TouchPhase::Move,
                    source,
                    modifiers: Modifiers::NONE,
                });
            }
            game.0.run_steps(10);
            ((game.placed()[0].2 + 360 - angle) % 360, game.scene().rect)
        };
        assert_eq!([-1.0, -1.0, 1.0].map(&mut flick), [45, 90, 45].map(|turned| (turned, table)));
    }
}

#[test]
fn a_key_in_the_row_of_digits_is_that_digit_and_nothing_else() {
    let kind_in_hand = |key, place| {
        let mut game = with_six_tools();
        let table = game.scene().rect;
        game.send(Event::Key {
            key,
            physical_key: Some(place),
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        });
        game.settle();
        assert_eq!(game.scene().rect, table, "{key:?} did not zoom");
        game.scene().layout.elements.get(2).map(|element| element.optic.kind)
    };
    // The French 6 types a minus, and the Czech 1 a plus.
    for (sign, digit) in [(Key::Minus, Key::Num6), (Key::Plus, Key::Num1)] {
        assert_eq!(kind_in_hand(sign, digit).unwrap(), kind_in_hand(digit, digit).unwrap());
    }
    assert_eq!(kind_in_hand(Key::ArrowLeft, Key::Num4), None, "a number pad without Num Lock only steers");
}

#[test]
fn a_virtual_keyboard_that_puts_its_keys_in_the_row_of_digits_plays_as_any_other() {
    let placed_by = |places: [Key; 3]| {
        let mut game = with_six_tools();
        for (key, place) in [Key::Num2, Key::R, Key::Enter].into_iter().zip(places) {
            for pressed in [true, false] {
                let (physical_key, modifiers) = (Some(place), Modifiers::NONE);
                game.send(Event::Key { key, physical_key, pressed, repeat: false, modifiers });
            }
            game.settle();
        }
        game.placed()
    };
    let by_a_real_keyboard = placed_by([Key::Num2, Key::R, Key::Enter]);
    assert_eq!(by_a_real_keyboard.len(), 1);
    assert_eq!(placed_by([Key::Num1, Key::Num2, Key::Num3]), by_a_real_keyboard);
}

#[test]
fn a_mac_is_shown_cmd() {
    let mut game = with_six_tools();
    game.key(Key::F1);
    assert!(game.says("Ctrl+Z"));
    game.0.ctx.set_os(OperatingSystem::Mac);
    game.settle();
    assert!(game.says("Cmd+Z") && !game.says("Ctrl"));
}

#[test]
fn a_screen_reader_is_told_of_the_cell_under_the_keyboard() {
    let mut game = with_six_tools();
    let mut expect = |key, words| {
        game.key(key);
        assert_eq!(game.0.get_by_label_contains(words).accesskit_node().live(), Live::Polite);
    };
    expect(Key::ArrowLeft, "Column 3, row 3: empty. Light passes: white heading east.");
    expect(Key::Num1, "Column 3, row 3: your mirror facing");
    expect(Key::ArrowUp, "Column 3, row 2: your mirror facing southeast. No light.");
}

#[test]
fn arabic_and_hindi_can_be_typed_into_the_editor_and_taken_back() {
    let mut editor = Driver::on_sketch("sun 0 1; glyph 4 1", "");
    editor.click_on("Level");
    for title in ["ضوء الشمس لا", "प्रकाश की"] {
        editor.fill("Title", title);
        assert_eq!(editor.level().title, title);
        editor.click_on("Title");
        [Key::Home, Key::ArrowRight, Key::End, Key::Backspace].into_iter().for_each(|key| editor.key(key));
        assert!(title.starts_with(&editor.level().title) && editor.level().title != title);
    }
}

#[test]
fn the_systems_fonts_draw_chinese_japanese_arabic_and_hindi() {
    for text in ["太阳", "ひかり", "ضوء الشمس", "प्रकाश"] {
        let mut level = sketch([7, 5], "sun 0 2; glyph 6 0", "");
        (level.title, level.story) = (text.into(), Some(text.repeat(40)));
        let game = Driver::playing(level);
        let is_drawn =
            game.0.ctx.fonts_mut(|fonts| fonts.has_glyphs(&crate::views::ui::style::theme::strong(14.0), text));
        assert!(is_drawn, "{text} needs a font; tests/run installs some");
    }
}
