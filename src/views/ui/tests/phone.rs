//! The levels, the map and the Bombe at the sizes of a phone. `layout.rs` looks at every screen.

use std::sync::Arc;

use egui::{Key, Rect, Role, Vec2, vec2};
use egui_kittest::kittest::{NodeT as _, Queryable as _};

use super::Driver;
use super::touch::{ON_ITS_SIDE, SMALL_PHONES, UPRIGHT};
use crate::games::flow::Destination;
use crate::platform::Memory;
use crate::rules::level::{Chapter, ChapterLevel, campaign};
use crate::views::ui::Game;
use crate::views::ui::input::touch::FINGER;

fn controls(game: &Driver<Game>) -> Vec<(String, Rect)> {
    let roles = [
        Role::Button,
        Role::CheckBox,
        Role::TextInput,
        Role::MultilineTextInput,
        Role::Slider,
        Role::SpinButton,
        Role::ComboBox,
    ];
    let nodes = roles.into_iter().flat_map(|role| game.0.query_all_by_role(role));
    nodes.map(|node| (node.accesskit_node().label().unwrap_or_default(), node.rect())).collect()
}

#[track_caller]
pub fn assert_fit_for_fingers(game: &Driver<Game>, may_scroll: bool, screen: &str) {
    let (controls, window) = (controls(game), game.0.ctx.content_rect().expand(0.5));
    assert!(!controls.is_empty());
    for (name, rect) in controls {
        assert!(rect.size().min_elem() > FINGER - 0.1, "{screen}: {name} is only {:?} in {window:?}", rect.size());
        assert!(may_scroll || window.contains_rect(rect), "{screen}: {name} is at {rect:?}, outside {window:?}");
    }
}

#[test]
fn every_level_fills_the_room_between_its_panels_with_cells_that_can_be_touched() {
    // The last two are what a browser's own bars leave.
    for size in [UPRIGHT, ON_ITS_SIDE, vec2(390.0, 664.0), vec2(750.0, 342.0)] {
        let mut game = Driver::on_a_phone(&Memory::default(), size, "");
        for entry in campaign().unwrap() {
            game.0.state_mut().app.start_at_address(&format!("level={}", entry.id));
            game.0.step();
            let (board, is_whole_screen) = (game.scene().rect, size.max_elem() == 844.0);
            assert_fit_for_fingers(&game, false, &entry.id);
            let panels =
                ["Briefcase", "Truth table", "Controls"].into_iter().filter_map(|name| game.0.query_by_label(name));
            assert!(panels.map(|panel| panel.rect()).all(|panel| !panel.intersects(board)), "{}", entry.id);
            let (cell, share) = (board.width() / f32::from(game.shown_size().width), board.size() / size);
            let least: Vec2 = if is_whole_screen { vec2(28.0, 0.5) } else { vec2(20.0, 0.4) };
            assert!(cell >= least.x && share.max_elem() >= least.y, "{} at {size:?}: {cell}, {share:?}", entry.id);
        }
    }
}

#[test]
fn a_round_of_the_bombe_is_played_by_taps_to_its_end() {
    for size in [UPRIGHT, ON_ITS_SIDE] {
        let mut game = Driver::on_a_phone(&Memory::default(), size, "bombe");
        game.tap_a_guess(game.app().run().round().secret().hues());
        game.tap_on("Submit");
        assert_fit_for_fingers(&game, false, "a broken code");
        game.tap_on("Next round");
        assert_eq!(game.app().run().round().number, 2);
    }
}

#[test]
fn a_map_of_many_chapters_keeps_its_levels_apart_and_its_locks_shut() {
    for (count, size) in [(4, vec2(1280.0, 760.0)), (10, vec2(1280.0, 760.0)), (10, UPRIGHT)] {
        let mut game = Driver::on(&Memory::default(), Destination::Map, size, 1.0);
        let chapter = |index: usize| {
            let (title, opens_after) = (format!("Chapter {index}"), (10 * index).checked_sub(1));
            let chapter = Arc::new(Chapter { title, opens_after, ..Chapter::of(&Default::default(), index) });
            let first = campaign().unwrap().remove(0);
            (1..=10).map(move |number| ChapterLevel { chapter: chapter.clone(), number, ..first.clone() })
        };
        game.0.state_mut().app.state().campaign = (0..count).flat_map(chapter).collect();
        game.settle();
        let levels: Vec<_> = controls(&game).into_iter().filter(|(name, _)| name.starts_with("Chapter")).collect();
        assert!(levels.len() >= 10);
        for (place, (name, rect)) in levels.iter().enumerate() {
            let is_clear = |(_, other): &(_, Rect)| !other.shrink(0.5).intersects(*rect);
            assert!(
                game.scene().rect.contains(rect.center()) && levels[..place].iter().all(is_clear),
                "{name} of {count}"
            );
        }
        game.key(Key::ArrowDown);
        game.go("Locked");
        assert!(!game.app().is_playing());
    }
}

impl Driver<Game> {
    fn tap_a_guess(&mut self, hues: impl Iterator<Item = u8>) {
        for hue in hues {
            self.tap_on(["Red", "Orange", "Yellow", "Green", "Blue", "Violet"][usize::from(hue)]);
        }
    }
}

#[test]
fn a_double_tap_on_submit_leaves_the_result_on_show() {
    for size in SMALL_PHONES.into_iter().chain([ON_ITS_SIDE, vec2(1180.0, 820.0)]) {
        let mut game = Driver::on_a_phone(&Memory::default(), size, "bombe");
        game.tap_a_guess(game.app().run().round().secret().hues());
        let submit = game.0.get_by_label("Submit").rect();
        game.tap(submit.center());
        assert!(controls(&game).iter().all(|(_, rect)| !rect.intersects(submit)), "at {size:?}");
        game.tap(submit.center());
        game.key(Key::Enter);
        assert!(game.says("The code is broken") && game.app().run().round().number == 1, "at {size:?}");
    }
}

#[test]
fn an_earlier_guess_is_taken_up_by_a_tap_however_small_its_row() {
    for size in SMALL_PHONES {
        let mut game = Driver::on_a_phone(&Memory::default(), size, "bombe");
        let unused = (0..6).filter(|&hue| hue != game.app().run().round().secret().hue(0)).collect::<Vec<u8>>();
        for &hue in &unused[..3] {
            game.tap_a_guess([hue; 4].into_iter());
            game.tap_on("Submit");
        }
        for number in [2, 1, 3] {
            game.tap(game.0.get_by_label_contains(&format!("Guess {number}:")).rect().center());
            assert_eq!(game.app().run().round().row(), [Some(unused[number - 1]); 4], "at {size:?}");
        }
    }
}

#[test]
fn the_first_prompt_points_at_the_briefcase() {
    for size in SMALL_PHONES {
        for level in ["first-light", "the-hidden-lamp"] {
            let game = Driver::on_a_phone(&Memory::default(), size, &format!("level={level}"));
            let (bubble, tray) =
                (game.0.get_by_label_contains("Drag a tool").rect(), game.0.get_by_label("Briefcase").rect());
            assert!(tray.expand(9.0).intersects(bubble) && !tray.intersects(bubble), "{level} at {size:?}");
        }
    }
}
