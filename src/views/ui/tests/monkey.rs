//! Seeded random input on every page. What it asserts is that the scene stays one that can be drawn.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, vec2};
use egui_kittest::kittest::Queryable as _;
use rand::RngExt as _;
use rand::seq::IndexedRandom as _;

use super::Driver;
use crate::games::flow::Destination;
use crate::rules::verify::{Random, seeded};
use crate::views::ui::Game;

/// The way to each page from the title.
const ROUTES: [&[&str]; 9] = [
    &[],
    &["Settings"],
    &["Map of the year"],
    &["Map of the year", "The Cipher", "The Cipher 13"],
    &["Map of the year", "The Cipher", "Race the sun (R): off", "Next chapter", "The Oracle 10"],
    &["Field guide"],
    &["The Bombe"],
    &["Editor"],
    &["Endless"],
];

fn somewhere(game: &Driver<Game>, random: &mut Random) -> Pos2 {
    let buttons: Vec<_> =
        game.0.query_all_by_role(egui::accesskit::Role::Button).map(|node| node.rect().center()).collect();
    let anywhere = game.0.ctx.content_rect().expand(20.0).lerp_inside(vec2(random.random(), random.random()));
    buttons.choose(random).copied().filter(|_| random.random_bool(0.3)).unwrap_or(anywhere)
}

fn act(game: &mut Driver<Game>, random: &mut Random) {
    let buttons = [PointerButton::Primary, PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle];
    let (at, button) = (somewhere(game, random), *buttons.choose(random).unwrap());
    match random.random_range(0..20) {
        0..5 => [true, false].into_iter().for_each(|pressed| game.button(at, button, pressed)),
        5..8 => game.button(at, button, random.random()),
        8..10 => game.drag(at, somewhere(game, random)),
        10 => game.scroll(MouseWheelUnit::Line, random.random_range(-9.0..9.0)),
        11 => game.send(Event::Text("é7".into())),
        12 => {
            // A window manager may ignore the smallest size that the window asks for.
            game.0.set_size(vec2(random.random_range(1.0..2000.0), random.random_range(1.0..1200.0)));
            game.0.run_steps(2);
            game.0.set_size(vec2(random.random_range(320.0..1800.0), random.random_range(320.0..1100.0)));
            game.0.step();
        }
        13 | 14 => {
            let phase =
                *[TouchPhase::Start, TouchPhase::Move, TouchPhase::End, TouchPhase::End].choose(random).unwrap();
            game.finger(random.random_range(0..2), phase, at);
        }
        _ => {
            use Key::*;
            let often =
                [Enter, Space, Tab, Escape, ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Num1, Num2, Delete, E, H, B, Z];
            let key = *if random.random_bool(0.7) { &often[..] } else { Key::ALL }.choose(random).unwrap();
            let held = [Modifiers::NONE, Modifiers::NONE, Modifiers::NONE, Modifiers::COMMAND, Modifiers::SHIFT];
            game.0.key_press_modifiers(*held.choose(random).unwrap(), key);
            game.0.step();
        }
    }
}

#[test]
fn random_clicks_drags_keys_and_resizes_leave_every_page_drawable() {
    for (seed, route) in (0..crate::testing::seeded_cases(9).cases).zip(ROUTES.iter().cycle()) {
        let (mut game, mut random) = (Driver::opening(Destination::Title), seeded(seed.into()));
        route.iter().for_each(|button| game.go(button));
        game.wait_until(|_| true);
        for step in 0..250 {
            act(&mut game, &mut random);
            let scene = game.scene();
            let is_drawable = scene.rect.is_finite() && scene.hour.is_finite() && scene.case < scene.layout.case_count;
            assert!(is_drawable, "seed {seed}, step {step}: {:?}", scene.rect);
        }
    }
}
