//! Where the tours go in build levels.

use egui::Key;

use super::tour::Tour;
use crate::games::flow::Destination;
use crate::platform::Memory;
use crate::reasoning::judge::tests::LATE;
use crate::rules::level::{BUILD_LEVEL, Engine, Level};

const TOGGLE: &str = "Show or hide the task";

/// Takes a part from the palette and places it. That may put the task away, so this brings it back.
fn place(tour: &mut Tour, part: &str, [x, y]: [u16; 2]) {
    tour.press(&[part]);
    tour.game.skip(1.0);
    tour.click_or_tap(tour.game.cell(x, y));
    tour.inspect("placed");
    if !tour.offers("Signals") {
        tour.press(&[TOGGLE]);
    }
}

pub fn building(tour: &mut Tour) {
    tour.open(&Level::parse(BUILD_LEVEL, "both").unwrap().share_code());
    tour.press(&["Hint", "How to build", "Close", "Row 4:", "Signals", "Task"]);
    place(tour, "Chip invert", [8, 3]);
    tour.arrive_at("should be 0");
    tour.game.skip(1.0);
    for _ in 0..2 {
        tour.click_or_tap(tour.game.cell(8, 3));
    }
    tour.arrive("inside a chip");
    tour.press(&["Back to Machine", "Start again"]);

    // Only the seeded runs can find a fault here, so the steps that fail get a table of their own.
    let lax = LATE.replace(LATE.lines().find(|line| line.starts_with("steps")).unwrap(), "steps = [{}]");
    let lax = lax + "start = [{ kind = 'not', at = [6, 2] }, { kind = 'not', at = [7, 2] }]";
    tour.go("a machine that remembers", Destination::Own(Level::parse(&lax, "late").unwrap().into()));
    tour.game.wait_until(|game| game.says("Steps that go wrong"));
    tour.press(&["Failing step 1:", "Timeline", "Task"]);
    place(tour, "Phosphor brush", [2, 2]);
    tour.game.wait_until(|game| game.says("which is no proof"));
    tour.game.skip(1.0);
    tour.arrive_at("Stay here");
    tour.press(&["Stay here", "Undo"]);

    tour.open(&format!("edit={}", Level::parse(BUILD_LEVEL, "both").unwrap().share_code()));
    if !tour.offers("Setup") {
        tour.press(&["Details and proof"]);
    }
    tour.press(&["Setup", "Try the level"]);
    tour.key(Key::F5);
}

pub fn engine_levels(tour: &mut Tour) {
    tour.start_on(&Memory::default());
    for (index, entry) in Engine::built_in().unwrap().levels.iter().enumerate() {
        tour.go(&entry.id, Destination::EngineLevel(index));
        if tour.offers("Program") {
            tour.press(&["How to program", "Close", "Program", "Next step"]);
        }
    }
}
