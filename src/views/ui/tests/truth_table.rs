//! Long truth tables on small screens.

use egui::{MouseWheelUnit, TouchPhase, Vec2, vec2};
use egui_kittest::kittest::Queryable as _;

use super::Driver;
use super::touch::SMALL_PHONES;
use crate::platform::Memory;
use crate::rules::trace::tests::sketch;
use crate::views::ui::Game;

impl Driver<Game> {
    /// The place of a row, counted from 1, which must be wholly inside the table.
    #[track_caller]
    fn row_in_view(&self, number: usize) -> egui::Rect {
        let row = self.0.get_by_label_contains(&format!("Row {number} ")).rect();
        assert!(self.0.get_by_label("Truth table").rect().contains_rect(row), "row {number}");
        row
    }
}

/// Six suns in all their 64 cases, and `more` suns besides.
fn with_64_cases(size: Vec2, more: usize) -> Driver<Game> {
    let suns: String = (0..6 + more).map(|n| format!("sun {} {} @s{n};", n % 8, n / 8)).collect();
    let case = |bits: usize| {
        let off: Vec<String> = (0..6).filter(|n| bits >> n & 1 == 1).map(|n| format!("'s{n}'")).collect();
        format!("{{ off = [{}] }},", off.join(", "))
    };
    let level = sketch([8, 8], &suns, &format!("cases = [{}]", (0..64).map(case).collect::<String>()));
    Driver::on_a_phone(&Memory::default(), size, &level.share_code())
}

#[test]
fn all_eight_rows_of_the_full_adder_are_in_view_and_a_finger_taps_or_slides_to_each() {
    for size in SMALL_PHONES {
        let mut game = Driver::on_a_phone(&Memory::default(), size, "level=carried-forward");
        for number in 1..=8 {
            game.tap(game.row_in_view(number).center());
            assert_eq!(game.scene().case, number - 1, "at {size:?}");
        }
        game.finger(0, TouchPhase::Start, game.row_in_view(8).center());
        for number in [6, 3, 1] {
            game.finger(0, TouchPhase::Move, game.row_in_view(number).center());
            game.settle();
            assert_eq!(game.scene().case, number - 1, "at {size:?}");
        }
    }
}

#[test]
fn a_table_of_many_pages_keeps_its_tally_in_place_and_the_row_on_show_in_view() {
    for size in SMALL_PHONES {
        let mut game = with_64_cases(size, 0);
        let tally = game.0.get_by_label_contains("of 64 pass").rect().center();
        let mut seen = std::collections::BTreeSet::new();
        loop {
            game.row_in_view(game.scene().case + 1);
            seen.extend((1..=64).filter(|number| game.says(&format!("Row {number} "))));
            assert_eq!(game.0.get_by_label_contains("of 64 pass").rect().center(), tally);
            let shown = game.scene().case;
            game.tap_on("Later cases");
            if game.scene().case == shown {
                break;
            }
        }
        assert_eq!(seen.len(), 64);
        game.tap_on("Earlier cases");
        assert!(!game.says("Row 64 "));

        game.0.state_mut().app.start_at_address("level=carried-forward");
        game.settle();
        assert!((1..=8).all(|number| game.row_in_view(number).is_positive()), "nothing carries over");
    }
}

#[test]
fn the_wheel_steps_through_the_rows_and_a_button_through_names_that_do_not_fit() {
    let mut game = with_64_cases(vec2(1024.0, 600.0), 26);
    game.click_on("Fit the board");
    let (table, first_cell) = (game.scene().rect, game.row_in_view(1).left_center() + vec2(8.0, 0.0));
    game.point(first_cell);
    game.scroll(MouseWheelUnit::Line, -40.0);
    game.settle();
    assert!(game.scene().case == 40 && game.scene().rect == table && game.says("Column s0"));
    game.row_in_view(41);
    let is_back_at_the_first = |_| {
        game.click_on("Names");
        game.point(first_cell);
        game.says("Column s0")
    };
    let presses = (0..32).position(is_back_at_the_first).unwrap() + 1;
    assert!((3..8).contains(&presses), "32 names take {presses} pages");
}
