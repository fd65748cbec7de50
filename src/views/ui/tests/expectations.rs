//! Small things that a player expects of the pointer, the keyboard and a screen reader.

use egui::{Key, MouseWheelUnit, PointerButton, Rect, vec2};
use egui_kittest::kittest::Queryable as _;

use super::Driver;
use crate::games::flow::Destination;
use crate::rules::level::{Level, campaign, samples};
use crate::rules::trace::tests::sketch;
use crate::views::ui::Game;

#[test]
fn a_prompt_leaves_the_beam_in_sight_lets_the_pointer_through_and_goes_once_it_is_read() {
    let level = sketch([9, 7], "sun 4 0 90; crystal 0 6", "snap = 45\ntools = { mirror = 3 }");
    let mut game = Driver::playing(level.clone());
    game.place("Mirror", 4, 3);
    let bubble = game.0.get_by_label_contains("Turn it with").rect();
    assert!(!bubble.intersects(Rect::from_two_pos(game.cell(4, 0), game.cell(4, 3))), "{bubble:?}");

    game.place("Mirror", 4, 5);
    let bubble = game.0.get_by_label_contains("Turn it with").rect();
    let cells = (0..63).map(|n| (n % 9, n / 9));
    let under = cells.min_by_key(|&(x, y)| game.cell(x, y).distance(bubble.center()) as u32).unwrap();
    game.key(Key::Num1);
    game.click(bubble.clamp(game.cell(under.0, under.1)));
    let bubble = game.0.get_by_label_contains("Turn it with").rect();
    game.point(bubble.center());
    assert!(game.placed().len() == 3 && game.0.ctx.viewport(|viewport| viewport.hits.drag.unwrap().rect.area() > 5e5));

    game.0.run_steps(410);
    assert!(!game.says("Turn it with"));
    assert!(!game.restart(Destination::Own(level.into()), |_| {}).says("Turn it with"));
}

#[test]
fn a_button_that_is_held_for_a_while_is_clicked() {
    let mut game = Driver::opening(Destination::Title);
    game.button(game.widget("Settings"), PointerButton::Primary, true);
    game.0.run_steps(100);
    game.release(game.widget("Settings"));
    assert!(game.says("Mute: Off"));
}

#[test]
fn a_piece_that_is_carried_to_the_edge_scrolls_a_zoomed_view_as_far_as_the_board_goes() {
    let mut game = Driver::playing(sketch([20, 12], "sun 0 0", "tools = { mirror = 1 }"));
    game.point(game.cell(10, 6));
    game.scroll(MouseWheelUnit::Line, 6.0);
    let (zoomed, tray) = (game.scene().rect, game.0.get_by_label("Briefcase").rect());
    game.place("Mirror", 10, 6);
    assert_eq!(game.scene().rect, zoomed, "a tool on its way in scrolls nothing");
    let edge = egui::pos2(tray.right() + 20.0, game.cell(10, 6).y);
    game.carry(game.cell(10, 6), edge);
    game.0.run_steps(200);
    let left = game.scene().rect.left();
    assert!(zoomed.left() < 0.0 && left > tray.right() && game.scene().rect.top() == zoomed.top(), "{left}");
    game.release(game.cell(0, 6));
    assert_eq!(game.placed()[0].0, 0);
}

#[test]
fn the_first_hint_says_what_it_costs_and_may_be_declined() {
    let mut game = Driver::on_the_first_level();
    game.key(Key::H);
    assert!(game.says("A hint costs a star"));
    game.key(Key::Escape);
    game.place("Mirror", 1, 2);
    assert!(game.says("3 stars"));
}

#[test]
fn starting_again_is_undone_or_in_a_race_asked_about() {
    for (mut game, way_back) in
        [(Driver::on_the_first_level(), "Undo"), (Driver::racing_the_first_level(), "Keep going")]
    {
        game.place("Mirror", 1, 4);
        game.click_on("Pause");
        game.click_on("Start again");
        assert_eq!(game.placed().is_empty(), way_back == "Undo");
        game.click_on(way_back);
        assert_eq!(game.placed().len(), 1);
    }
}

#[test]
fn a_long_story_can_be_read_to_its_end() {
    let story = format!("{}The end.", "Light runs on and on. ".repeat(40));
    let mut game = Driver::playing(Level { story: Some(story), ..samples().remove(0) });
    assert!(!game.says("The end."));
    game.click_on("More");
    assert!(game.says("The end."));
    game.key(Key::Escape);
    assert!(!game.says("The end.") && !game.says("Paused"));
}

#[test]
fn a_column_of_the_truth_table_rings_its_piece() {
    let mut game =
        Driver::playing(sketch([6, 4], "sun 0 0 @a; sun 0 2 @b", "cases = [{ off = ['a'] }, { off = ['b'] }]"));
    game.point(game.0.get_by_label("Row 2 passes").rect().left_center() + vec2(45.0, 0.0));
    game.settle();
    let is_ringed = |at: egui::Pos2| {
        let mut shapes = game.0.output().shapes.iter();
        shapes.any(|clipped| matches!(clipped.shape, egui::Shape::Circle(ring) if ring.center.distance(at) < 1.0))
    };
    assert!(game.says("Column b") && is_ringed(game.cell(0, 2)) && !is_ringed(game.cell(0, 0)));
}

#[test]
fn on_the_map_tab_reaches_the_levels_and_an_arrow_takes_the_keyboard_back_from_a_button() {
    let titles: Vec<String> = campaign().unwrap().iter().map(|entry| entry.level.title.clone()).collect();
    let tab_to = |game: &mut Driver<Game>, name: &str| {
        for _ in 0..20 {
            game.key(Key::Tab);
            if game.0.get_by_label_contains(name).is_focused() {
                return;
            }
        }
        panic!("Tab does not reach {name}");
    };
    let mut game = Driver::opening(Destination::Map);
    tab_to(&mut game, &format!("{} 2", campaign().unwrap()[0].chapter.title));
    game.key(Key::Enter);
    game.travel();
    assert_eq!(game.title(), format!("Solstice: {}", titles[1]));

    // The switch keeps the focus though its words change.
    let mut game = Driver::opening(Destination::Map);
    tab_to(&mut game, "Race the sun");
    for switch in ["(R): on", "(R): off"] {
        game.key(Key::Enter);
        assert!(game.says(switch));
    }
    game.key(Key::ArrowRight);
    game.key(Key::Enter);
    game.travel();
    assert_eq!(game.title(), format!("Solstice: {}", titles[1]));
}

#[test]
fn a_screen_reader_is_given_the_heading_of_the_archive() {
    assert!(Driver::opening(Destination::Archive).says("Past days"));
}
