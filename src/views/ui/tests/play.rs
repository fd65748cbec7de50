use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, vec2};
use egui_kittest::kittest::Queryable as _;

use super::Driver;
use crate::games::flow::Destination;
use crate::rules::board::Tool;
use crate::rules::level::samples;
use crate::rules::optics::Kind;
use crate::rules::trace::tests::sketch;
use crate::views::ui::{Game, Screen as _};

impl Driver<Game> {
    /// A sun shining east along row 1, a pit in its way, and a glyph below the beam.
    fn on_bench() -> Self {
        let tools = "snap = 45\ntools = { mirror = 2, portal = 1 }";
        Self::playing(sketch([8, 6], "sun 0 1; pit 5 1; glyph 3 4", tools))
    }
}

#[test]
fn the_light_follows_a_drag_at_once_and_the_win_waits_for_the_drop() {
    let mut game = Driver::on_bench();
    assert!(game.says("Word: ·"));
    game.carry(game.widget("Mirror"), game.cell(2, 1));
    game.point(game.cell(3, 1) + vec2(20.0, -20.0));
    assert_eq!(game.scene().layout.elements[3].at.xy(), [3, 1], "in the very frame of the move");
    game.settle();
    assert!(game.says("Word: A") && !game.is_won() && game.placed().is_empty());
    game.release(game.cell(3, 1));
    assert!(game.is_won() && game.says("Solved") && game.app().window_title().ends_with("(won)"));
    game.click_on("Undo");
    assert!(!game.is_won() && !game.says("Solved"));
}

#[test]
fn escape_and_undo_cancel_a_drag_and_nothing_else() {
    for (modifiers, key) in [(Modifiers::NONE, Key::Escape), (Modifiers::COMMAND, Key::Z)] {
        let mut game = Driver::on_bench();
        game.place("Mirror", 2, 1);
        let (before, table) = (game.placed(), game.scene().rect);
        game.carry(game.cell(2, 1), game.cell(4, 3));
        game.press(modifiers, key);
        assert_eq!(game.scene().layout.elements[3].at.xy(), [2, 1]);
        game.release(game.cell(6, 3));
        assert_eq!((game.placed(), game.scene().rect), (before, table));
    }
}

#[test]
fn a_refused_drop_says_why_and_changes_nothing() {
    let mut game = Driver::on_bench();
    game.place("Mirror", 5, 1);
    assert!(game.placed().is_empty() && game.says("Nothing can stand on a pit"));
    game.place("Mirror", 2, 1);
    game.drag(game.cell(2, 1), game.cell(3, 4));
    assert!(game.placed() == [(2, 1, 135)] && game.says("The glyph is in the way"));
    game.click_cell(0, 1);
    assert!(game.says("The sun is bolted down"));
}

#[test]
fn a_piece_turns_by_wheel_keys_and_click_and_a_spin_is_one_step() {
    let mut game = Driver::on_bench();
    game.place("Mirror", 2, 1);
    let table = game.scene().rect;
    (0..2).for_each(|_| game.scroll(MouseWheelUnit::Line, -1.0));
    assert_eq!((game.placed(), game.scene().rect), (vec![(2, 1, 225)], table));
    (0..7).for_each(|_| game.scroll(MouseWheelUnit::Point, -5.0));
    assert_eq!(game.placed(), [(2, 1, 225)], "35 points are less than a notch");
    game.scroll(MouseWheelUnit::Point, -5.0);
    assert_eq!(game.placed(), [(2, 1, 270)]);
    game.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(game.placed(), [(2, 1, 135)]);
    game.key(Key::Q);
    assert_eq!(game.placed(), [(2, 1, 90)]);
    game.button(game.cell(2, 1), PointerButton::Primary, true);
    game.release(game.cell(2, 1) + vec2(3.0, 3.0));
    assert_eq!(game.placed(), [(2, 1, 135)], "a wobbling click is a click");
}

#[test]
fn a_tool_goes_back_in_four_ways_and_all_of_it_undoes() {
    let mut game = Driver::on_bench();
    let ways: [fn(&mut Driver<Game>); 4] = [
        |game| game.click_with(game.cell(2, 2), PointerButton::Secondary),
        |game| game.key(Key::Delete),
        |game| game.drag(game.cell(2, 2), game.widget("Mirror")),
        |game| game.click_on("Put every tool back"),
    ];
    for put_back in ways {
        game.key(Key::Num1);
        game.click_cell(2, 2);
        assert_eq!(game.app().play().board().remaining(Tool::new(Kind::Mirror)), 1);
        put_back(&mut game);
        assert_eq!(game.placed(), []);
    }
    (0..7).for_each(|_| game.press(Modifiers::COMMAND, Key::Z));
    assert_eq!(game.placed().len(), 1);
    game.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(game.placed(), []);
}

#[test]
fn a_portal_pair_is_one_move_and_each_end_moves_alone() {
    let mut game = Driver::on_bench();
    game.place("Portal pair", 2, 1);
    assert_eq!(game.placed(), [(2, 1, 180), (2, 0, 0)]);
    game.drag(game.cell(2, 0), game.cell(1, 4));
    assert!(game.is_won());
    game.key(Key::ArrowRight);
    game.key(Key::ArrowRight);
    assert_eq!(game.placed(), [(2, 1, 180), (4, 4, 0)], "it hops over the glyph");
    game.click_with(game.cell(4, 4), PointerButton::Secondary);
    assert_eq!(game.placed(), []);
}

#[test]
fn the_view_zooms_about_the_pointer_pans_and_fits_again() {
    let mut game = Driver::on_bench();
    let (fitted, anchor) = (game.scene().rect, game.cell(5, 3));
    game.point(anchor);
    game.scroll(MouseWheelUnit::Line, 2.0);
    game.send(Event::Zoom(1.25));
    assert!((game.scene().rect.width() / fitted.width() - 1.15 * 1.15 * 1.25).abs() < 0.01);
    assert!(game.cell(5, 3).distance(anchor) < 0.5);
    game.drag(anchor, anchor - vec2(80.0, 40.0));
    assert!(game.cell(5, 3).distance(anchor - vec2(80.0, 40.0)) < 0.5);
    game.place("Mirror", 4, 2);
    assert_eq!(game.placed()[0].0, 4);
    game.key(Key::F);
    assert_eq!(game.scene().rect, fitted);
}

#[test]
fn the_truth_table_marks_each_row_and_shows_its_light() {
    let mut game = Driver::playing(samples().remove(4));
    for row in ["Row 1 fails", "Row 2 fails", "Row 3 passes", "Row 4 passes"] {
        assert!(game.says(row), "{row}");
    }
    game.click_on("Row 2 fails");
    assert_eq!(game.scene().case, 1);
    game.key(Key::PageUp);
    game.point(game.cell(5, 3));
    assert!(game.scene().case == 0 && game.says("This glyph needs white, gets no light"));
}

#[test]
fn an_unstable_circuit_says_so() {
    let blinker = "not 1 0; mirror 2 0 135; mirror 2 1 45; mirror 0 1 135; mirror 0 0 45";
    assert!(
        Driver::playing(sketch([4, 4], blinker, ""))
            .says("Unstable: the circuit never settles. Look at the 1 marked gate.")
    );
}

#[test]
fn an_overloaded_board_says_so() {
    // Five rows of 900 not gates in series need more rounds than the rules allow.
    let row = |y: usize| {
        let gates: String = (1..=900).map(|x| format!("not {x} {y};")).collect();
        format!("{gates} portal 901 {y} 180 ~{y}; portal 0 {} ~{y};", y + 1)
    };
    let level = sketch([902, 6], &(0..5).map(row).collect::<String>(), "");
    assert!(Driver::playing(level).says("Overloaded"));
}

#[test]
fn a_full_briefcase_and_a_long_table_stay_inside_the_smallest_window() {
    let tools = Tool::all().map(|tool| format!("{} = 99", tool.key())).collect::<Vec<_>>().join(", ");
    let level =
        sketch([9, 9], "sun 0 0 @a", &format!("tools = {{ {tools} }}\ncases = [{}]", "{ off = ['a'] },".repeat(64)));
    let game = Driver::on(&Default::default(), Destination::Own(level.into()), vec2(1024.0, 600.0), 1.0);
    let [tray, table] = ["Briefcase", "Truth table"].map(|name| game.0.get_by_label(name).rect());
    let window = game.0.ctx.content_rect();
    assert!([tray, table, game.scene().rect].iter().all(|rect| window.contains_rect(*rect)));
    assert!(tray.right() < game.scene().rect.left() && game.scene().rect.right() < table.left());
}

#[test]
fn a_pasted_share_code_is_played_and_a_damaged_one_changes_nothing() {
    let (mut game, code) = (Driver::on_bench(), samples()[1].share_code());
    game.send(Event::Paste(code[..60].into()));
    game.settle();
    assert!(game.says("damaged or cut short") && game.app().window_title() == "Solstice: Sketch");
    game.key(Key::Enter);
    game.send(Event::Paste(code));
    game.travel();
    assert_eq!(game.app().window_title(), "Solstice: Low sun");
}

#[test]
fn two_fingers_on_a_trackpad_pan_and_do_not_turn_a_piece_that_passes_under_the_pointer() {
    // Windows and X11 report a trackpad in fractions of a line, of 40 points each.
    for (unit, delta) in [(MouseWheelUnit::Point, vec2(-1.0, 6.0)), (MouseWheelUnit::Line, vec2(-0.025, 0.15))] {
        let mut game = Driver::on_bench();
        game.place("Mirror", 2, 1);
        let (table, placed) = (game.scene().rect, game.placed());
        game.point(game.cell(2, 2));
        for _ in 0..30 {
            let (phase, source) = (egui::TouchPhase::Move, egui::MouseWheelSource::Unknown);
            game.send(Event::MouseWheel { unit, delta, phase, source, modifiers: Modifiers::NONE });
        }
        let moved = game.scene().rect;
        assert!((moved.min - table.min - vec2(-30.0, 180.0)).length() < 0.5, "{moved:?}");
        assert!((moved.width() - table.width()).abs() < 0.01 && game.placed() == placed);

        game.point(game.cell(2, 1));
        game.0.run_steps(10);
        (0..8).for_each(|_| game.scroll(MouseWheelUnit::Point, -5.0));
        assert_eq!((game.placed(), game.scene().rect), (vec![(2, 1, 180)], moved), "a new stroke on a piece turns it");
    }
}
