//! What fingers do.

use egui::{Event, Pos2, TouchDeviceId, TouchId, TouchPhase, Vec2, vec2};
use egui_kittest::kittest::Queryable as _;

use super::Driver;
use crate::platform::Memory;
use crate::rules::level::{Level, campaign, samples};
use crate::rules::trace::tests::sketch;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::{Game, Screen};

pub const UPRIGHT: Vec2 = vec2(390.0, 844.0);
pub const ON_ITS_SIDE: Vec2 = vec2(844.0, 390.0);
/// What a browser leaves of some phones.
pub const SMALL_PHONES: [Vec2; 3] = [vec2(390.0, 720.0), vec2(375.0, 553.0), vec2(667.0, 331.0)];
/// How far above itself a finger carries a piece.
const LIFT: Vec2 = vec2(0.0, 52.0);

impl<T: Screen + 'static> Driver<T> {
    pub fn finger(&mut self, id: u64, phase: TouchPhase, pos: Pos2) {
        self.send(Event::Touch { device_id: TouchDeviceId(0), id: TouchId(id), phase, pos, force: None });
    }

    pub fn tap(&mut self, at: Pos2) {
        self.finger(0, TouchPhase::Start, at);
        self.finger(0, TouchPhase::End, at);
        self.settle();
    }

    #[track_caller]
    pub fn tap_on(&mut self, label: &str) {
        self.tap(self.widget(label));
    }

    fn slide(&mut self, from: Pos2, to: Pos2) {
        self.finger(0, TouchPhase::Start, from);
        [from + vec2(0.0, 20.0), to, to].into_iter().for_each(|at| self.finger(0, TouchPhase::Move, at));
    }

    fn swipe(&mut self, from: Pos2, to: Pos2) {
        self.slide(from, to);
        self.finger(0, TouchPhase::End, to);
        self.settle();
    }
}

impl Driver<Game> {
    /// As a link would open it in a phone's browser.
    pub fn on_a_phone(machine: &Memory, size: Vec2, address: &str) -> Self {
        let platform = machine.platform_in_a_browser();
        let mut game = Game::new(platform.clone(), crate::games::flow::Destination::Title).unwrap();
        game.start_at_address(address);
        game.state().is_system_calm = true;
        let mut driver = Self::sized(game, (machine, platform), size, 1.0);
        Touch::expect(&driver.0.ctx);
        driver.settle();
        driver
    }

    fn with_a_mirror_on_a_phone() -> Self {
        let mut game = Self::on_a_phone(&Memory::default(), ON_ITS_SIDE, "level=first-light");
        game.swipe(game.widget("Mirror"), game.cell(1, 4) + LIFT);
        assert_eq!(game.placed(), [(1, 4, 45)]);
        game
    }
}

#[test]
fn a_finger_carries_a_piece_above_itself_turns_it_in_one_gesture_and_puts_it_back() {
    let mut game = Driver::with_a_mirror_on_a_phone();
    game.tap(game.cell(7, 5));
    game.tap(game.cell(1, 4));
    assert_eq!(game.placed(), [(1, 4, 90)]);
    game.swipe(game.widget("Turn"), game.cell(1, 4) + vec2(-60.0, 0.0));
    assert_eq!(game.placed(), [(1, 4, 180)]);
    game.swipe(game.cell(1, 4), game.cell(8, 5) + LIFT);
    assert!(game.placed() == [(8, 5, 180)] && (game.cell(8, 5) + LIFT).y < ON_ITS_SIDE.y - 10.0);
    game.swipe(game.cell(8, 5), game.widget("Mirror"));
    assert_eq!(game.placed(), []);
}

#[test]
fn a_second_finger_calls_a_drag_off_and_the_two_pan_and_zoom() {
    let mut game = Driver::with_a_mirror_on_a_phone();
    let (fitted, first) = (game.scene().rect, game.cell(4, 4));
    game.slide(game.cell(1, 4), first);
    let second = first + vec2(100.0, 0.0);
    game.finger(1, TouchPhase::Start, second);
    game.finger(1, TouchPhase::Move, second + vec2(100.0, -30.0));
    game.finger(0, TouchPhase::Move, first + vec2(0.0, -30.0));
    [0, 1].into_iter().for_each(|id| game.finger(id, TouchPhase::End, first));
    game.settle();
    assert!((game.scene().rect.width() / fitted.width() - 2.0).abs() < 0.01 && game.placed() == [(1, 4, 45)]);
    assert!(game.cell(4, 4).distance(first + vec2(0.0, -30.0)) < 20.0, "the cell stays under its finger");
}

#[test]
fn a_long_press_explains_and_does_not_click_and_may_still_become_a_drag() {
    let mut game = Driver::with_a_mirror_on_a_phone();
    let hold = |game: &mut Driver<Game>, at: Pos2| {
        game.finger(0, TouchPhase::Start, at);
        game.finger(0, TouchPhase::Move, at + vec2(4.0, 4.0));
        game.0.run_steps(50);
    };
    for (at, words) in [(game.cell(3, 2), "This glyph needs"), (game.widget("Mirror"), "both faces")] {
        hold(&mut game, at);
        assert!(game.says(words), "{words}");
        game.finger(0, TouchPhase::End, at);
        game.settle();
        assert!(game.says(words), "it stays to be read");
    }
    let (undo, piece, target) = (game.widget("Undo"), game.cell(1, 4), game.cell(6, 4) + LIFT);
    hold(&mut game, undo);
    game.finger(0, TouchPhase::End, undo);
    hold(&mut game, piece);
    [piece + vec2(20.0, 0.0), target, target].into_iter().for_each(|at| game.finger(0, TouchPhase::Move, at));
    game.finger(0, TouchPhase::End, target);
    assert_eq!(game.placed(), [(6, 4, 45)]);
}

#[test]
fn an_upright_phone_turns_a_wide_board_and_saves_it_as_the_level_has_it() {
    let (machine, level) = (Memory::default(), samples().remove(0));
    let mut game = Driver::on_a_phone(&machine, UPRIGHT, &level.share_code());
    assert!(game.shown_size().to_string() == "6×9" && game.scene().rect.height() > 0.55 * UPRIGHT.y);
    game.swipe(game.widget("Mirror"), game.cell(1, 2) + LIFT);
    assert!(game.is_won() && game.cell(1, 2).y < game.cell(2, 2).y, "the board's rows run down the screen");
    game.0.set_size(ON_ITS_SIDE);
    game.settle();
    assert!(game.is_won() && game.placed()[0].0 == 1 && game.placed()[0].1 == 2);
    game.tap_on("Undo");
    assert_eq!(game.placed(), []);
    game.0.set_size(UPRIGHT);
    game.settle();
    game.tap_on("Redo");
    drop(game);
    assert!(Driver::on_a_phone(&machine, vec2(1280.0, 760.0), &level.share_code()).is_won());
}

#[test]
fn the_arrows_and_the_spoken_cell_go_by_what_is_seen_on_a_turned_board() {
    use egui::Key::*;
    let level = sketch([13, 5], "crystal 0 0", "tools = { mirror = 1 }");
    let mut game = Driver::on_a_phone(&Memory::default(), UPRIGHT, &level.share_code());
    [Num1, ArrowDown, ArrowRight, Enter].into_iter().for_each(|key| game.key(key));
    // The cursor starts in the middle, which is column 3 and row 7 of the turned board.
    assert!(game.says("Column 4, row 8: your mirror"));
    let on_screen = |game: &Driver<Game>| game.cell(game.placed()[0].0, game.placed()[0].1);
    for (key, way) in [(ArrowUp, Vec2::UP), (ArrowLeft, Vec2::LEFT), (ArrowDown, Vec2::DOWN), (ArrowRight, Vec2::RIGHT)]
    {
        let before = on_screen(&game);
        game.key(key);
        assert!(((on_screen(&game) - before).normalized() - way).length() < 1e-3, "{key:?}");
    }
}

#[test]
fn a_level_is_built_on_a_tablet_and_shared_as_a_link() {
    let mut game = Driver::on_a_phone(&Memory::default(), vec2(820.0, 1180.0), "edit");
    for (brush, x) in [("Sun brush", 0), ("Crystal brush", 5), ("Wall brush", 7)] {
        game.tap_on(brush);
        game.tap(game.cell(x, 3));
    }
    game.wait_until(|game| game.says("The machine works"));
    game.finger(0, TouchPhase::Start, game.cell(3, 6));
    game.finger(1, TouchPhase::Start, game.cell(6, 6));
    [0, 1].into_iter().for_each(|id| game.finger(id, TouchPhase::End, game.cell(3, 6)));
    game.tap_on("Select brush");
    game.tap(game.cell(7, 3));
    game.tap_on("Delete");
    game.tap_on("Menus");
    game.tap_on("Copy a link");
    let link = game.copied();
    let address = link.strip_prefix("https://example.org/play/#").unwrap();
    let friend = Driver::on_a_phone(&Memory::default(), UPRIGHT, address);
    assert!(friend.is_won() && friend.scene().layout.elements.len() == 2 && game.0.query_by_label("Quit").is_none());
}

/// A bare board of 13×9 with mirrors in these cells, each facing southeast. The last is selected.
fn with_mirrors(size: Vec2, cells: &[(u16, u16)]) -> Driver<Game> {
    let level = sketch([13, 9], "crystal 6 8", "tools = { mirror = 9 }");
    let mut game = Driver::on_a_phone(&Memory::default(), size, &level.share_code());
    game.0.state_mut().app.state().settings.turns_the_board = false;
    game.settle();
    for &(x, y) in cells {
        game.tap_on("Mirror");
        game.tap(game.cell(x, y));
    }
    assert_eq!(game.placed(), cells.iter().map(|&(x, y)| (x, y, 45)).collect::<Vec<_>>());
    game
}

#[test]
fn the_knob_leaves_a_neighbour_its_touches() {
    let mut game = with_mirrors(UPRIGHT, &[(6, 5), (7, 5), (5, 4)]);
    game.tap(game.cell(6, 5));
    assert_eq!(game.placed(), [(6, 5, 60), (7, 5, 45), (5, 4, 45)]);
    let mut game = with_mirrors(UPRIGHT, &[(6, 5), (7, 5), (5, 4)]);
    game.swipe(game.cell(6, 5), game.cell(9, 6) + LIFT);
    assert_eq!(game.placed(), [(9, 6, 45), (7, 5, 45), (5, 4, 45)]);
}

#[test]
fn the_knob_stays_in_view_in_every_corner_and_turns_a_piece_as_far_as_it_is_dragged() {
    for (size, (x, y)) in SMALL_PHONES.into_iter().flat_map(|size| [(0, 0), (12, 0), (12, 8)].map(|at| (size, at))) {
        let mut game = with_mirrors(size, &[(x, y)]);
        for quarter in 1..=4 {
            let (knob, centre) = (game.0.get_by_label("Turn").rect(), game.cell(x, y));
            assert!(game.0.ctx.content_rect().contains_rect(knob), "{knob:?} at {size:?}");
            game.swipe(knob.center(), centre - (knob.center() - centre).rot90());
            assert_eq!(game.placed(), [(x, y, (45 + quarter * 90) % 360)], "at {size:?}");
        }
    }
}

#[test]
fn a_piece_slides_along_the_top_row_and_leaves_the_table_only_with_the_finger() {
    for size in SMALL_PHONES {
        let mut game = with_mirrors(size, &[(2, 0)]);
        game.swipe(game.cell(2, 0), game.cell(9, 0) - vec2(0.0, 15.0));
        assert_eq!(game.placed(), [(9, 0, 45)], "at {size:?}");
    }
    let mut game = with_mirrors(UPRIGHT, &[(2, 0)]);
    game.swipe(game.cell(2, 0), game.cell(2, 0) - vec2(0.0, 60.0));
    assert_eq!(game.placed(), []);
}

#[test]
fn a_tap_that_slips_is_still_a_tap() {
    let mut game = with_mirrors(UPRIGHT, &[(5, 4)]);
    let (start, end) = (game.cell(5, 4), game.cell(5, 4) + vec2(-9.0, 13.0));
    game.finger(0, TouchPhase::Start, start);
    [start.lerp(end, 0.8), end].into_iter().for_each(|at| game.finger(0, TouchPhase::Move, at));
    game.finger(0, TouchPhase::End, end);
    assert_eq!(game.placed(), [(5, 4, 60)]);
}

#[test]
fn a_tap_on_a_tooltip_or_a_toast_only_puts_it_away() {
    let mut game = Driver::on_a_phone(&Memory::default(), vec2(667.0, 331.0), "level=carried-forward");
    let (row, reset) =
        (game.0.get_by_label_contains("Row 8 ").rect().center(), game.0.get_by_label("Put every tool back").rect());
    game.tap_on("Splitter");
    game.tap(game.cell(6, 0));
    assert_eq!(game.placed().len(), 1);
    game.travel();
    game.finger(0, TouchPhase::Start, row);
    game.0.run_steps(50);
    game.finger(0, TouchPhase::End, row);
    game.settle();
    let over_the_button = game.0.get_by_label_contains("Choose it to see").rect().expand(5.0).intersect(reset);
    assert!(over_the_button.is_positive());
    game.tap(over_the_button.center());
    assert!(!game.says("Choose it to see") && game.placed().len() == 1);
    game.tap(over_the_button.center());
    assert_eq!(game.placed(), []);

    let mut game = with_mirrors(ON_ITS_SIDE, &[]);
    game.tap_on("Mirror");
    game.0.state_mut().app.mention("Something has happened.");
    game.settle();
    let toast = game.widget("Something has happened.");
    assert!(game.scene().rect.contains(toast));
    game.tap(toast);
    assert!(!game.says("Something has happened.") && game.placed().is_empty());
}

#[test]
fn a_hint_is_put_away_by_touch_and_the_story_and_earlier_hints_are_read_again_for_nothing() {
    let level = campaign().unwrap().remove(2).level;
    let story = level.story.as_deref().unwrap();
    let mut game = Driver::on_a_phone(&Memory::default(), vec2(375.0, 553.0), "level=the-millpond");
    ["Hint", "Show the hint", "Hint"].into_iter().for_each(|button| game.tap_on(button));
    assert!(game.says(&level.hints[1]) && !game.says(&level.hints[0]) && !game.says(story));
    for _ in ["with the hint on show", "with it put away"] {
        game.tap_on("More");
        assert!(game.says(story) && game.says(&level.hints[0]) && game.says(&level.hints[1]));
        assert!(!game.says(&level.hints[2]), "that one has not been asked for");
        game.tap_on("Close");
        if game.says("Put the hint away") {
            game.tap_on("Put the hint away");
        }
        assert!(game.says(story) && !game.says(&level.hints[1]));
    }
    assert_eq!(game.app().play().attempt().hints(), 2);

    (0..=level.hints.len()).for_each(|_| game.tap_on("Hint"));
    game.wait_until(|game| game.says("here, like this"));
    game.tap_on("Put the hint away");
    assert!(!game.says("here, like this") && game.says(story));
}

#[test]
fn a_board_is_shown_as_it_was_drawn_once_its_words_name_a_direction() {
    let hints = vec!["One mirror is enough.".into(), "It goes in the top row.".into()];
    let level = Level { hints, ..sketch([12, 5], "sun 0 0; crystal 9 4", "tools = { mirror = 1 }") };
    let mut game = Driver::on_a_phone(&Memory::default(), UPRIGHT, &level.share_code());
    ["Hint", "Show the hint", "Mirror"].into_iter().for_each(|button| game.tap_on(button));
    game.tap(game.cell(3, 2));
    assert_eq!(game.shown_size().to_string(), "5×12");
    game.tap_on("Hint");
    assert!(game.says("top row") && game.shown_size().to_string() == "12×5");
    assert_eq!((game.placed()[0].0, game.placed()[0].1), (3, 2));

    let told = Level { story: Some("The sun is on the left.".into()), ..level };
    assert_eq!(Driver::on_a_phone(&Memory::default(), UPRIGHT, &told.share_code()).shown_size().width, 12);
}

#[test]
fn a_card_that_scrolls_can_be_closed_from_its_title() {
    let mut game = Driver::on_a_phone(&Memory::default(), vec2(667.0, 331.0), "edit");
    ["Menus", "Arrange", "Resize the board…", "Dismiss"].into_iter().for_each(|button| game.tap_on(button));
    assert!(!game.says("Resize the board"));
}

#[test]
fn the_editors_knob_leaves_a_neighbour_its_touches() {
    let level = sketch([13, 9], "sun 5 4; crystal 6 4; crystal 7 4", "");
    let mut game = Driver::on_a_phone(&Memory::default(), UPRIGHT, &format!("edit={}", level.share_code()));
    game.tap(game.cell(5, 4));
    let knob = game.0.get_by_label("Turn").rect();
    assert!(!knob.contains(game.cell(6, 4)) && !knob.contains(game.cell(7, 4)));
    game.swipe(knob.center(), game.cell(5, 4) - (knob.center() - game.cell(5, 4)).rot90());
    assert_eq!(game.app().edited_level().unwrap().board.fixed[0].angle.degrees(), 90);
}
