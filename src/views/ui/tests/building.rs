//! A build level on screen: won in few actions by mouse, by keyboard and by finger, and made in the Workshop.

use std::path::Path;
use std::sync::Arc;

use egui::{Key, Modifiers, vec2};

use super::Driver;
use super::editor::Editor;
use crate::games::edit::{Building, Standing};
use crate::platform::Memory;
use crate::reasoning::judge::tests::LATE;
use crate::rules::board::Cell;
use crate::rules::level::{BUILD_LEVEL, Level, Measure, Panel};
use crate::rules::trace::Reading;
use crate::rules::trace::tests::sketch;
use crate::views::render::Scene;
use crate::views::ui::Screen;
use crate::views::ui::screens::editor::{BuildScreen, Leave, Surroundings};

pub struct Builder {
    pub building: Building,
    screen: BuildScreen,
    pub left: Option<Leave>,
}

impl Screen for Builder {
    fn show(&mut self, ui: &mut egui::Ui, reading: Option<&Arc<Reading>>) -> Scene {
        let around = Surroundings { has_next: true, can_skip: true, is_calm: true, ..Surroundings::default() };
        let (scene, leave) = self.screen.show(ui, reading, &mut self.building, &around);
        self.left = self.left.or(leave);
        scene
    }

    fn window_title(&self) -> String {
        BuildScreen::window_title(&self.building)
    }
}

impl Driver<Builder> {
    fn building(text: &str, size: egui::Vec2) -> Self {
        Self::building_level(Level::parse(text, "f").unwrap(), size)
    }

    pub fn building_level(level: Level, size: egui::Vec2) -> Self {
        let machine = Memory::default();
        let platform = machine.platform();
        let building = Building::new(level.clone(), level, None, None, &platform);
        Self::sized(Builder { building, screen: BuildScreen::default(), left: None }, (&machine, platform), size, 1.0)
    }

    fn join(&mut self, [x, y]: [u16; 2], [to_x, to_y]: [u16; 2]) {
        self.drag(self.cell(x, y), self.cell(to_x, to_y));
    }

    fn keys(&mut self, keys: &[(Key, usize)]) {
        for &(key, times) in keys {
            (0..times).for_each(|_| self.key(key));
        }
    }

    fn has_won(&self) -> bool {
        matches!(self.app().building.standing(), Standing::Won(..))
    }
}

pub const DESKTOP: egui::Vec2 = vec2(1280.0, 760.0);

#[test]
fn a_level_is_won_by_drags_alone_and_a_wrong_machine_is_shown_its_fault() {
    let mut game = Driver::building(BUILD_LEVEL, DESKTOP);
    assert!(game.says("Light out while both a and b are lit.") && game.says("Nothing is built yet."));
    game.drag(game.widget("Nand gate brush"), game.cell(4, 2));
    assert!(game.says("No beam leads to out yet."));
    game.join([0, 1], [4, 2]);
    game.join([0, 5], [4, 2]);
    // A beam may also be drawn backwards, from its crystal.
    game.join([11, 3], [4, 2]);
    assert!(game.says("With a = 0 and b = 0, out is 1, and should be 0."));
    game.click_on("Row 4: a 1, b 1 → out 1 (got 0)");
    assert!(game.says("With a = 1 and b = 1, out is 0, and should be 1."));

    game.press(Modifiers::COMMAND, Key::Z);
    game.drag(game.widget("Chip invert"), game.cell(8, 3));
    game.join([4, 2], [8, 3]);
    assert!(game.has_won() && game.says("Proven right for every input.") && !game.says("Stay here"));
    game.skip(1.0);
    game.settle();
    assert!(game.says("Stay here") && game.says("Gates: now 2, your best 2, record 2") && game.says("2 stars"));
    game.key(Key::Enter);
    assert_eq!(game.app().left, Some(Leave::Next));
}

#[test]
fn a_beam_may_fall_short_of_its_pins_or_run_backwards_but_a_slipped_click_draws_none() {
    let mut game = Driver::building(BUILD_LEVEL, DESKTOP);
    let cell = game.cell(1, 0).x - game.cell(0, 0).x;
    game.drag(game.widget("Nand gate brush"), game.cell(4, 3));
    game.drag(game.cell(4, 3) - vec2(0.0, 0.3 * cell), game.cell(4, 3) + vec2(0.0, 0.3 * cell));
    assert_eq!(game.app().building.editing().level().solution.as_ref().unwrap().len(), 1);

    // With a part in hand the wheel still zooms.
    assert_eq!(game.app().building.editing().brush().kind, None);
    game.key(Key::Num1);
    game.point(game.cell(6, 5));
    game.scroll(egui::MouseWheelUnit::Line, -1.0);
    game.settle();
    let smaller = game.cell(1, 0).x - game.cell(0, 0).x;
    assert!(smaller < cell && game.app().building.editing().brush().angle.is_none());

    let beside = smaller / 2.0 + 5.0;
    game.drag(game.cell(0, 1) + vec2(beside, 0.0), game.cell(4, 3) - vec2(0.0, beside));
    game.join([4, 3], [0, 5]);
    game.drag(game.widget("Chip invert"), game.cell(8, 3));
    assert!(game.has_won());
}

#[test]
fn a_level_is_won_by_the_keyboard_alone() {
    use Key::{ArrowDown as Down, ArrowLeft as Left, ArrowRight as Right, ArrowUp as Up, Enter};
    let mut game = Driver::building(BUILD_LEVEL, DESKTOP);
    game.key(Key::H);
    assert!(game.says("A NAND gate gives the opposite"));
    // The cursor starts in the middle of the board, at [6, 3].
    game.keys(&[(Key::Num2, 1), (Right, 1), (Enter, 1), (Key::Num1, 1), (Left, 5), (Enter, 1)]);
    game.press(Modifiers::SHIFT, Right);
    assert!(game.says("Column 4, row 4: nand gate."));
    game.keys(&[(Left, 3), (Up, 2), (Enter, 1), (Right, 3), (Down, 2), (Enter, 1)]);
    game.keys(&[(Left, 3), (Down, 2), (Enter, 1), (Right, 3), (Up, 2), (Enter, 1)]);
    let building = &game.app().building;
    assert_eq!((building.stars(), building.best().unwrap().get(Measure::Area)), (3, Some(4)));
}

#[test]
fn on_a_phone_the_task_makes_way_for_the_board_and_the_verdict_stays_in_view() {
    let mut game = Driver::building(LATE, super::touch::UPRIGHT);
    game.tap(game.cell(4, 0));
    assert!(game.says("one step after"));
    for x in [2, 5] {
        game.skip(1.0);
        game.tap_on("Phosphor brush");
        assert!(!game.says("one step after"));
        game.tap(game.cell(x, 2));
    }
    game.wait_until(|game| game.says("In step 2, with \"in\" = 0, \"out\" is 0, and should be 1."));
    game.tap_on("Undo");
    game.wait_until(Driver::has_won);
    assert!(game.says("which is no proof"));
}

#[test]
fn a_chip_can_be_looked_into_but_not_changed() {
    let mut game = Driver::building(BUILD_LEVEL, DESKTOP);
    game.drag(game.widget("Chip invert"), game.cell(8, 3));
    game.skip(1.0);
    game.click_cell(8, 3);
    game.click_cell(8, 3);
    assert_eq!(game.app().building.editing().path(), [Cell::new(8, 3)]);
    let before = game.app().building.editing().level().clone();
    game.click_with(game.cell(1, 0), egui::PointerButton::Secondary);
    assert!(game.says("You can only look inside this chip") && game.app().building.editing().level() == &before);
    game.key(Key::Escape);
    assert!(game.app().building.editing().path().is_empty());
}

#[test]
fn a_machine_of_the_workshop_becomes_a_level_that_can_be_tried_and_saved() {
    let machine = Memory::default();
    let inverter = sketch([7, 3], "sun 0 1 @a; not 3 1; crystal 6 1 @out", "");
    machine.put("/machine.toml", Level { panel: Some(Panel::default()), ..inverter }.to_toml());
    let mut editor = Driver::<Editor>::editing(&machine, Some(Path::new("/machine.toml")));
    editor.click_on("Setup");
    editor.click_on("Make this a level");
    assert!(editor.says("The records are gates 1, area 1 and rounds"));

    editor.click_on("Try the level");
    assert!(editor.says("Nothing is built yet."));
    editor.drag(editor.widget("Not gate brush"), editor.cell(2, 1));
    editor.wait_until(|editor| editor.says("Proven right for every input."));
    editor.click_on("Leave the level");

    // The designer's own machine is as it was, and the kit and the records follow when it grows.
    editor.key(Key::Num7);
    editor.click_cell(3, 0);
    editor.press(Modifiers::COMMAND, Key::S);
    let saved = Level::parse(str::from_utf8(&machine.bytes("/machine.toml").unwrap()).unwrap(), "f").unwrap();
    let task = saved.task.unwrap();
    assert_eq!(task.kit.0.iter().map(|item| item.key()).collect::<Vec<_>>(), ["not", "phosphor"]);
    assert_eq!((saved.board.fixed.len(), saved.solution.unwrap()[0].at), (2, Cell::new(3, 1)));
    assert_eq!(task.records.get(Measure::Gates), Some(2));
}
