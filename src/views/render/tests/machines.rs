//! Phosphors, chips, dark beams, and a board that is zoomed far out.

use std::sync::Arc;

use egui::{Rect, Vec2};

use super::{CELL, CORNER, Shot, scene};
use crate::rules::board::Cell;
use crate::rules::level::Level;
use crate::rules::optics::{Color, Dir};
use crate::rules::trace::{Layout, Ray};
use crate::views::render::{Orientation, Scene};

/// A chip of three cells at `[3, 2]`, which passes the colour at its first input to its one output.
fn with_a_chip(other_pieces: &str) -> Scene {
    let text = format!(
        "format = 2\ntitle = 'Chip'\nsize = [7, 7]
        pieces = [{{ kind = 'chip', chip = 'pass', at = [3, 2] }}, {other_pieces}]
        [chips.pass]\nsize = [2, 3]
        pieces = [
            {{ kind = 'sun', at = [0, 0], name = 'a', bits = 3 }}, {{ kind = 'crystal', at = [1, 0], name = 'o', bits = 3 }},
            {{ kind = 'sun', at = [0, 1], name = 'b' }}, {{ kind = 'sun', at = [0, 2], name = 'c' }},
        ]"
    );
    let board = Level::parse(&text, "chip").unwrap().board;
    let rect = Rect::from_min_size(CORNER, Vec2::splat(7.0 * CELL));
    Scene { chips: board.fixed[..1].into(), ..Scene::new(Arc::new(Layout::new(&board)), rect, 0.0) }
}

#[test]
fn a_chip_is_one_body_with_a_leg_for_each_pin() {
    let scene = with_a_chip("");
    let shot = Shot::lit_by(&scene, true);
    let down_the_package =
        |shot: &Shot, from: f32| (0..20u8).map(|n| shot.peak(3.27, from + f32::from(n) / CELL)).collect();
    let spread = |pixels: Vec<i32>| pixels.iter().max().unwrap() - pixels.iter().min().unwrap();
    assert!(spread(down_the_package(&shot, 2.85)) <= 3 && spread(down_the_package(&shot, 3.85)) <= 3, "no seam");
    assert!(spread(down_the_package(&shot, 1.85)) > 20 && spread(down_the_package(&shot, 4.85)) > 20, "two ends");

    // The edge of a one-bit leg is bare metal, where the socket is dark.
    let has_leg = |x, row: f32| shot.peak(x, row + 0.5 - 0.1) > 100;
    assert_eq!(
        [has_leg(3.07, 3.0), has_leg(3.07, 4.0), has_leg(3.93, 3.0), has_leg(3.93, 4.0)],
        [true, true, false, false]
    );

    let turned = Shot::lit_by(&Scene { orientation: Orientation::Turned, ..scene }, true);
    assert!(turned.peak(2.6, 3.07) > 100 && turned.peak(2.6, 3.93) < 100);
}

#[test]
fn a_wide_pin_lights_the_leg_of_each_channel_that_it_carries() {
    let shot = Shot::lit_by(&with_a_chip("{ kind = 'sun', at = [0, 2], color = 'magenta' }"), true);
    for x in [3.05, 3.95] {
        let [red, green, blue] = [-0.17, 0.0, 0.17].map(|aside| shot.at(x, 2.5 + aside));
        assert!(red[0] > 240 && red[0] > red[2] + 60 && blue[2] > 240 && blue[2] > blue[0] + 60, "{red:?} {blue:?}");
        assert!(green[1] < 120, "{green:?}");
    }
}

#[test]
fn a_ghost_of_a_chip_is_faded_in_all_its_cells() {
    let solid = with_a_chip("");
    let ghost = Shot::lit_by(&Scene { ghosts: [Cell::new(3, 2)].into(), ..solid.clone() }, true);
    assert!(ghost.peak(3.07, 4.4) + 20 < Shot::lit_by(&solid, true).peak(3.07, 4.4));
}

#[test]
fn a_dark_beam_is_a_faint_line_that_ends_on_its_piece() {
    let bare = scene("and 0 3; wall 4 3", "");
    let ray = Ray { from: Cell::new(0, 3), dir: Dir::EAST, lane: 0, color: Color::WHITE, to: Some(Cell::new(4, 3)) };
    let [with, without] = [Scene { dark_beams: [ray].into(), ..bare.clone() }, bare].map(|it| Shot::lit_by(&it, true));
    let gain = |x, y| with.peak(x, y) - without.peak(x, y);
    assert!((15..90).contains(&gain(2.3, 3.5)) && gain(2.3, 3.7) < 4 && gain(5.3, 3.5) < 4, "{}", gain(2.3, 3.5));
}

#[test]
fn zoomed_far_out_a_gate_is_a_solid_token_that_shows_whether_it_is_on() {
    let rect = Rect::from_min_size(CORNER, Vec2::splat(7.0 * 8.0));
    let shot = Shot::lit_by(&Scene { rect, ..scene("not 1 1 270 green; and 5 5; mirror 1 5", "") }, true);
    let middle_of = |x: f32, y: f32| [0.3, 0.5, 0.7].map(|offset| shot.at((x + offset) / 8.0, (y + offset) / 8.0));
    assert!(middle_of(1.0, 1.0).iter().all(|[red, green, _]| *green > 200 && *red < 110), "{:?}", middle_of(1.0, 1.0));
    assert!(middle_of(5.0, 5.0).iter().all(|[_, green, _]| (80..150).contains(green)), "{:?}", middle_of(5.0, 5.0));
    let beam = shot.at(1.5 / 8.0, 0.3 / 8.0)[1];
    assert!((100..middle_of(1.0, 1.0)[1][1] - 30).contains(&beam), "a beam shows, but less than its gate: {beam}");
    assert!(shot.peak(1.1 / 8.0, 5.5 / 8.0) < 60, "a mirror has no plate under it");
}

#[test]
fn a_phosphor_glows_in_the_colour_that_it_holds_and_a_sun_shows_whether_it_is_on() {
    let pieces = "{ kind = 'phosphor', at = [0, 0] }, { kind = 'sun', at = [0, 6], name = 'n', bits = 3 }";
    let scene = with_a_chip(pieces);
    let shots = [Color::DARK, Color::RED, Color::BLUE].map(|color| {
        let layout = Arc::new(scene.layout.holding(vec![color; scene.layout.elements.len()]));
        Shot::lit_by(&Scene { layout, ..scene.clone() }, true)
    });
    for (x, y) in [(0.5, 0.5), (0.5, 6.69)] {
        let [dark, red, blue] = shots.each_ref().map(|shot| shot.at(x, y));
        assert!(dark.iter().all(|&channel| channel < 130), "{dark:?}");
        assert!(red[0] > 240 && red[0] > red[2] + 50 && blue[2] > 240 && blue[2] > blue[0] + 50, "{red:?} {blue:?}");
    }
}
