//! The way from the title, by the wheel of the year, into the Engine and through its first level.

use egui::Key;

use super::Driver;
use crate::games::flow::Destination;
use crate::rules::level::{Engine, campaign};
use crate::rules::optics::Kind;
use crate::views::render::Tint;

#[test]
fn the_mouse_alone_wins_the_first_level_and_the_next_offers_its_chip() {
    let levels = Engine::built_in().unwrap().levels;
    let (first, chapter) = (&levels[0].level, &levels[0].chapter);
    let mut game = Driver::opening(Destination::Title);
    game.go("Map of the year");
    game.go("The Engine");
    game.go("Build");
    game.go(&chapter.prelude.as_ref().unwrap().onward);
    assert_eq!(game.title(), format!("Solstice: {}", first.title));

    let gate = first.solution.iter().flatten().find(|piece| piece.kind == Kind::Nand).unwrap().at;
    game.place("Nand gate brush", gate.x, gate.y);
    for sun in first.board.fixed.iter().filter(|piece| piece.kind == Kind::Sun) {
        game.drag(game.cell(sun.at.x, sun.at.y), game.cell(gate.x, gate.y));
    }
    assert_eq!(game.title(), format!("Solstice: {} (won)", first.title));
    game.skip(1.0);
    game.settle();
    game.key(Key::Enter);
    game.travel();
    assert!(game.title().ends_with(&levels[1].level.title) && game.says("Chip nand"));

    let mut game = game.restart(Destination::Engine, |_| {});
    assert!(game.says(&format!("3 of {} stars", 3 * levels.len())));
    assert!(game.scene().tint == Tint::of(chapter.sky));
    game.go("Build");
    assert!(game.title().ends_with(&levels[1].level.title), "the map opens on the next level to be won");
    game.go("Leave the level");
    assert_eq!(game.title(), "Solstice: The Engine");
}

#[test]
fn the_wheel_of_the_year_leads_to_every_chapter_by_keys() {
    let mut game = Driver::opening(Destination::Year);
    for entry in campaign().unwrap().iter().filter(|entry| entry.number == 1) {
        game.key(Key::Enter);
        game.travel();
        assert!(game.says(&entry.level.title), "{}", entry.id);
        game.key(Key::Escape);
        game.travel();
        game.key(Key::ArrowRight);
    }
    game.key(Key::Enter);
    game.travel();
    assert_eq!(game.title(), "Solstice: The Engine");
}
