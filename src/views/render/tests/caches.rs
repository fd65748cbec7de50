//! What is kept from frame to frame must never show.

use std::sync::Arc;

use egui::vec2;
use rand::RngExt as _;
use rand::seq::SliceRandom as _;

use super::{CORNER, Rig, Shot, scene};
use crate::gpu::Gpu;
use crate::rules::board::{Board, Cell};
use crate::rules::trace::Layout;
use crate::rules::trace::tests::sketch;
use crate::rules::verify::seeded;
use crate::views::render::sky_layer::SKY_BANDS;
use crate::views::render::{Orientation, Scene};

/// The scene as it is painted with nothing kept.
fn afresh(rig: &mut Rig, scene: &Scene) -> Shot {
    rig.offscreen.renderer.forget_the_scene();
    rig.shoot(scene, false, |_| {})
}

#[test]
fn after_any_edits_the_board_looks_as_if_painted_anew() {
    let mut rows = [
        "sun 0 3 0 red",
        "sun 3 0 90 green",
        "mirror 3 3 45",
        "crystal 6 3 red",
        "glyph 3 6 green",
        "not 1 1 0",
        "pit 2 3",
        "and 3 1 0",
        "portal 5 5 ~a; portal 5 1 180 ~a",
        "prism 4 3",
        "wall 3 5",
        "filter 5 3 blue",
        "wall 0 0",
    ];
    let (mut kept, mut fresh, mut random) = (Rig::on(Gpu::for_tests()), Rig::on(Gpu::for_tests()), seeded(3));
    let mut scene = scene("", "");
    for turn in 0..45 {
        match random.random_range(0..9) {
            0 => scene.rect = scene.rect.translate(vec2(random.random_range(-9.0..9.0), 1.3)),
            1 => scene.lifted = Some(Cell::new(3, random.random_range(0..7))),
            2 => scene.has_table ^= true,
            3 => scene.hour = random.random_range(0.0..24.0),
            4 if scene.orientation == Orientation::AsDrawn => scene.orientation = Orientation::Turned,
            4 => scene.orientation = Orientation::AsDrawn,
            _ => {
                rows[random.random_range(0..13)..].shuffle(&mut random);
                let pieces = sketch([7, 7], &rows[..random.random_range(0..=13)].join(";"), "").board.fixed;
                let (fixed, placed) = pieces.split_at(pieces.len().min(4));
                let board = Board::new(scene.layout.size, fixed.to_vec()).with_placed(placed.to_vec());
                scene.layout = Arc::new(Layout::new(&board));
            }
        }
        if turn % 3 == 0 {
            // The layers of the full size must catch up with all that happened while the small ones were drawn.
            kept.offscreen.renderer.scale = 0.5;
            kept.shoot(&scene, false, |_| {});
            kept.offscreen.renderer.scale = 1.0;
        }
        // Beams are added in no fixed order, which can round differently.
        let difference = kept.shoot(&scene, turn % 7 == 0, |_| {}).greatest_difference(&afresh(&mut fresh, &scene));
        assert!(difference <= 1, "turn {turn}: {difference}");
    }
}

#[test]
fn what_moves_by_the_clock_keeps_moving() {
    let start = scene("sun 0 3 0 red; crystal 6 3 red; portal 5 5 ~a; portal 5 1 ~a", "");
    let (mut rig, later) = (Rig::on(Gpu::for_tests()), Scene { seconds: 7.0, ..start.clone() });
    let first = rig.shoot(&start, false, |_| {});
    let shots: Vec<Shot> = (0..SKY_BANDS + 1).map(|_| rig.shoot(&later, false, |_| {})).collect();
    let expected = afresh(&mut rig, &later);
    assert!(first.greatest_difference(&expected) > 50 && shots[shots.len() - 1].greatest_difference(&expected) <= 1);
}

#[test]
fn no_seam_shows_between_the_rings_of_the_picture() {
    for hour in [0.0, 12.0, 18.5] {
        let shot = Shot::lit_by(&Scene { hour, stars: Some(0.0), ..scene("sun 3 3 180", "") }, false);
        // Level with the beam, from the picture's edge to the rim.
        let row = &shot.0.pixels[(CORNER.y as usize + 224) * 640..][..CORNER.x as usize - 24];
        let steps = row.array_windows().flat_map(|[a, b]| (0..3).map(|channel| a[channel].abs_diff(b[channel])));
        assert!(steps.max() <= Some(5), "at {hour}: {row:?}");
    }
}
