//! Machines in play: a level with a table of steps and machine parts as tools, and the ways into the Workshop.

use egui::{Event, Key};
use egui_kittest::kittest::Queryable as _;

use super::Driver;
use super::touch::SMALL_PHONES;
use crate::games::flow::Destination;
use crate::games::store::Home;
use crate::games::workshop::{ChipLibrary, test_bench};
use crate::platform::Memory;
use crate::rules::level::Level;
use crate::rules::optics::Color;
use crate::views::ui::Game;

/// Its crystal must give the sun's number one step late, which takes a phosphor between them.
const ONE_STEP_LATE: &str = include_str!("../../../../tests/levels/format-2-steps.toml");

fn one_step_late() -> Level {
    Level::parse(ONE_STEP_LATE, "the sample").unwrap()
}

/// A chip of two cells that passes two beams, in a level that leaves it room to be moved.
fn with_a_long_chip() -> Level {
    let text = "format = 2\ntitle = 'Long'\nsize = [7, 6]\ntools = { chip-pair = 1 }\n\
        pieces = [{ kind = 'wall', at = [6, 3] }, { kind = 'crystal', at = [0, 5] }]\n\
        [chips.pair]\nsize = [2, 2]\npieces = [\
        { kind = 'sun', at = [0, 0], angle = 0, name = 'a' }, { kind = 'crystal', at = [1, 0], name = 'x' },\
        { kind = 'sun', at = [0, 1], angle = 0, name = 'b' }, { kind = 'crystal', at = [1, 1], name = 'y' }]";
    Level::parse(text, "a test").unwrap()
}

impl Driver<Game> {
    /// The colour that reaches the sample's crystal in the picture on show.
    fn late_light(&self) -> Color {
        let reading = self.0.state().reading.as_ref().unwrap();
        reading.glow_at(crate::rules::board::Cell::new(6, 1)).unwrap().arrivals.mixed()
    }

    fn chips_in_the_library(&self) -> Vec<String> {
        let library = ChipLibrary::open(&Home(self.1.platform()));
        library.entries().iter().map(|entry| entry.chip.name.to_string()).collect()
    }
}

#[test]
fn a_table_of_steps_says_what_is_wrong_first_shows_each_steps_light_and_is_won_by_meeting_it() {
    let mut game = Driver::playing(one_step_late());
    assert!(game.says("Step 1 passes") && game.says("Step 2 fails") && game.says("1 of 3 pass") && !game.is_won());
    game.click_on("Step 2 fails");
    assert!(game.says("is 2, and should be 5.") && game.says("late out is wrong in step 2"));
    assert!(game.0.get_by_label_contains("Wrong target").rect().contains(game.cell(6, 1)));
    assert_eq!(game.late_light(), Color::GREEN);

    game.carry(game.widget("Phosphor"), game.cell(2, 1));
    game.settle();
    assert!(game.late_light() == Color::MAGENTA && !game.is_won(), "a drag shows the step as the drop would leave it");
    game.release(game.cell(2, 1));
    assert!(game.is_won() && game.says("3 stars") && game.says("3 of 3 pass"));
    game.key(Key::PageDown);
    assert_eq!(game.late_light(), Color::GREEN);
    game.click_cell(0, 1);
    assert_eq!((game.app().play().row(), game.late_light()), (0, Color::DARK), "the next step with another input");
}

#[test]
fn machine_parts_are_saved_and_shared_with_a_solution() {
    let mut game = Driver::playing(one_step_late());
    game.place("Phosphor", 2, 1);
    game.place("Just a wire chip", 4, 1);
    let mut game = game.restart(Destination::Own(one_step_late().into()), |_| {});
    assert!(game.placed() == [(2, 1, 0), (4, 1, 0)] && game.is_won());
    ["Keep or share this solution", "Keep this one", "Share this one"].into_iter().for_each(|it| game.click_on(it));
    assert!(game.says("Solution 1: 2 tools"));

    let mut viewer = Driver::opening(Destination::Title);
    viewer.send(Event::Paste(game.copied()));
    viewer.travel();
    viewer.click_on("Watch it");
    viewer.0.run_steps(120);
    assert!(viewer.placed() == game.placed() && viewer.is_won());
}

#[test]
fn a_chip_is_carried_and_turned_by_the_cell_that_is_held_and_turns_by_quarters() {
    let mut game = Driver::playing(with_a_long_chip());
    game.place("Pair chip", 2, 1);
    assert_eq!(game.placed(), [(2, 1, 0)]);
    game.drag(game.cell(2, 2), game.cell(4, 3));
    assert_eq!(game.placed(), [(4, 2, 0)]);
    game.key(Key::E);
    assert_eq!(game.placed(), [(5, 3, 90)], "its second cell stays under the pointer");
    game.key(Key::ArrowLeft);
    assert_eq!(game.placed(), [(4, 3, 90)], "its own cells are not in its way");
    game.drag(game.cell(3, 3), game.cell(5, 3));
    assert!(game.placed() == [(4, 3, 90)] && game.says("The wall is in the way"));
}

#[test]
fn a_hint_on_a_machine_says_that_it_only_follows_the_stored_solution() {
    let mut game = Driver::playing(one_step_late());
    game.take_a_first_hint();
    game.wait_until(|game| game.says("follows the designer's solution"));
    let mut game = Driver::playing(one_step_late().without_solution());
    game.take_a_first_hint();
    game.wait_until(|game| game.says("no stored solution"));
}

#[test]
fn a_table_of_steps_and_a_win_fit_a_phone() {
    for size in SMALL_PHONES {
        let mut phone = Driver::on_a_phone(&Memory::default(), size, &one_step_late().share_code());
        phone.tap_on("Step 3 fails");
        phone.tap_on("Phosphor");
        phone.tap(phone.cell(2, 1));
        assert!(phone.is_won() && phone.app().play().row() == 2);
        super::phone::assert_fit_for_fingers(&phone, false, "a won table of steps");
    }
}

#[test]
fn a_won_level_becomes_a_chip_once() {
    let mut game = Driver::on_the_first_level();
    game.place("Mirror", 1, 2);
    (0..2).for_each(|_| game.click_on("Make this a chip"));
    assert!(game.says("is in the Workshop's library"));
    assert_eq!(game.chips_in_the_library(), ["First light"]);
}

#[test]
fn a_chips_link_offers_it_to_the_library_until_it_is_there() {
    let bench = test_bench(one_step_late().board.tools.chips().next().unwrap()).unwrap();
    let machine = Memory::default();
    for (answer, kept) in [("Not now", 0), ("Keep it", 1)] {
        let mut game = Driver::on_a_phone(&machine, egui::vec2(1180.0, 820.0), &bench.share_code());
        game.tap_on(answer);
        assert!(game.chips_in_the_library().len() == kept && game.app().edited_level() == Some(&bench));
    }
    assert!(!Driver::on_a_phone(&machine, egui::vec2(1180.0, 820.0), &bench.share_code()).says("Keep it"));
}
