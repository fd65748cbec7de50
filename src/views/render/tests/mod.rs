//! Probes pixels. Places are in cells, so (0.5, 0.5) is the middle of the top left one.

mod caches;
mod machines;
mod ui;

use std::sync::{Arc, LazyLock, Mutex};

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::pipelines::{BEAMS, BLOOM, BOARD, COMPOSE, COPY, ICON, ORBS, SKY};
use super::view::View;
use super::{Offscreen, Orientation, Picture, PictureMaker, Scene};
use crate::gpu::shader_checks::assert_twin;
use crate::gpu::{Gpu, GpuTracer, UploadedLight, blocking};
use crate::rules::optics::{Color, Dir, Kind};
use crate::rules::trace::tests::sketch;
use crate::rules::trace::{CpuTracer, Layout};

const CELL: f32 = 64.0;
const CORNER: Pos2 = pos2(96.0, 32.0);

struct Shot(Picture);

fn scene(rows: &str, cases: &str) -> Scene {
    let board = sketch([7, 7], rows, cases).board;
    let (layout, rect) = (Arc::new(Layout::new(&board)), Rect::from_min_size(CORNER, Vec2::splat(7.0 * CELL)));
    Scene::new(layout, rect, 0.0)
}

/// A renderer that keeps what it has painted, and a tracer if the device can have one.
struct Rig {
    offscreen: Offscreen,
    tracer: Option<GpuTracer>,
    uploaded: UploadedLight,
}

impl Rig {
    fn on(gpu: &Gpu) -> Self {
        let tracer = gpu.can_compute.then(|| GpuTracer::new(gpu).unwrap());
        Self { offscreen: Offscreen::new(gpu, [640, 512]).unwrap(), tracer, uploaded: UploadedLight::new(gpu) }
    }

    fn shoot(&mut self, scene: &Scene, cpu: bool, ui: impl FnMut(&mut egui::Ui)) -> Shot {
        let light = if !cpu && let Some(tracer) = &mut self.tracer {
            blocking::reading(tracer, &scene.layout, scene.case).unwrap();
            tracer.light_buffers()
        } else {
            let mut cpu = CpuTracer::default();
            self.uploaded.show(&cpu.reading(&scene.layout, scene.case), &cpu.rays(&scene.layout));
            self.uploaded.buffers()
        };
        let context = egui::Context::default();
        let overlay = self.offscreen.renderer.prepare(&context, &mut context.run_ui(Default::default(), ui));
        Shot(blocking::run(&self.offscreen.gpu.clone(), self.offscreen.picture((scene, &overlay), &light)).unwrap())
    }
}

impl Shot {
    fn of(rows: &str) -> Self {
        Self::lit_by(&scene(rows, ""), false)
    }

    fn lit_by(scene: &Scene, cpu: bool) -> Self {
        static RIG: LazyLock<Mutex<Rig>> = LazyLock::new(|| Mutex::new(Rig::on(Gpu::for_tests())));
        RIG.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).shoot(scene, cpu, |_| {})
    }

    /// The most that any channel of any pixel differs from the other shot's.
    fn greatest_difference(&self, other: &Self) -> u8 {
        let pairs = self.0.pixels.as_flattened().iter().zip(other.0.pixels.as_flattened());
        pairs.map(|(a, b)| a.abs_diff(*b)).max().unwrap()
    }

    fn at(&self, x: f32, y: f32) -> [i32; 3] {
        let pixel = CORNER + vec2(x, y) * CELL;
        self.0.pixels[pixel.y as usize * self.0.size[0] as usize + pixel.x as usize].map(i32::from)
    }

    fn peak(&self, x: f32, y: f32) -> i32 {
        self.at(x, y).into_iter().max().unwrap()
    }

    /// How many pixels of the middle cell differ plainly from the other shot's, with hue taken away.
    fn grey_difference(&self, other: &Self) -> usize {
        let grey = |[r, g, b]: [i32; 3]| (2 * r + 7 * g + b) / 10;
        let places = (0..64 * 64u16).map(|n| (3.0 + f32::from(n % 64) / CELL, 3.0 + f32::from(n / 64) / CELL));
        places.filter(|&(x, y)| (grey(self.at(x, y)) - grey(other.at(x, y))).abs() > 40).count()
    }
}

#[test]
fn the_drawing_shaders_are_valid_and_agree_with_rust() {
    [SKY, BOARD, BEAMS, ORBS, BLOOM, COMPOSE, COPY, ICON].iter().for_each(|shader| shader.validate());
    #[rustfmt::skip]
    assert_twin!(BEAMS, View {
        size, origin, board, cell, seconds, zenith, stars, middle, daylight, horizon, celebration, sunlight, beam_gain, sun,
        moon, turn, horizon_y, shake, bloom, veil, has_table, is_wiped, lit, corner, picture, haze_reach, unused
    });
}

#[test]
fn red_over_blue_is_magenta() {
    let shot = Shot::of("sun 0 3 0 red; sun 3 0 90 blue");
    let ([r, g, b], red, blue) = (shot.at(3.54, 3.54), shot.at(5.5, 3.54), shot.at(3.54, 5.5));
    assert!(r > 180 && b > 180 && g < r - 90 && g < b - 90, "{r} {g} {b}");
    assert!(red[0] > red[1].max(red[2]) + 90 && blue[2] > blue[0].max(blue[1]) + 70, "{red:?} {blue:?}");
}

#[test]
fn the_seven_colours_keep_their_channels() {
    for color in Color::ALL {
        let seen = Shot::of(&format!("sun 0 3 0 {color}")).at(4.5, 3.55);
        let brightest = seen.into_iter().max().unwrap();
        let channels: u32 = (0..3).map(|channel| u32::from(seen[channel] * 4 > brightest * 3) << channel).sum();
        assert_eq!(Color::from_bits(channels), color, "{seen:?}");
    }
}

#[test]
fn a_beam_has_a_hot_core_and_a_halo_that_spills_past_its_quad() {
    let (lit, dark) = (Shot::of("sun 0 3 0 green"), Shot::of(""));
    let gain = [0.0, 0.06, 0.15, 0.4, 3.0].map(|aside| lit.at(4.3, 3.5 + aside)[1] - dark.at(4.3, 3.5 + aside)[1]);
    assert!(gain.is_sorted_by(|a, b| a > b) && gain[0] > 200 && gain[3] > 15 && gain[4] < 8, "{gain:?}");
    assert!(lit.at(4.3, 3.5)[0] > lit.at(4.3, 3.56)[0] + 60, "the core is paler than the halo");
}

#[test]
fn a_beam_ends_where_the_trace_says() {
    for (blocker, last_lit) in
        [("wall 4 3", 3.97), ("crystal 4 3 blue", 4.05), ("shade 4 3", 4.35), ("mirror 4 3 135", 4.45)]
    {
        let shot = Shot::of(&format!("sun 0 3 0 red; {blocker}"));
        assert!(shot.at(last_lit, 3.5)[0] > 240 && shot.at(5.2, 3.5)[0] < 70, "{blocker}");
    }
    let over_a_pit = Shot::of("sun 0 3 0 red; pit 4 3");
    assert!(over_a_pit.at(4.5, 3.5)[0] > 240 && over_a_pit.at(6.9, 3.5)[0] > 240 && over_a_pit.at(7.7, 3.5)[0] < 90);
}

#[test]
fn a_beam_meets_a_mirror_on_its_face_in_any_lane() {
    // At 15° the beam passes (3, 1) six lanes to the left, so it meets the upright plate 6/32 / cos 15° above
    // the centre, and leaves from there at 165°.
    let shot = Shot::of("sun 0 0 15 red; mirror 3 1 0");
    let spot = pos2(3.5, 1.5 - 6.0 / 32.0 / 15f32.to_radians().cos());
    for leg in [195f32, 165.0].map(|degrees| Vec2::angled(degrees.to_radians())) {
        let on_leg = spot + 0.9 * leg;
        assert!(shot.at(on_leg.x, on_leg.y)[0] > 250 && shot.at(on_leg.x, on_leg.y + 0.12)[0] < 200);
    }
    assert!(shot.at(3.42, spot.y)[0] > 250 && shot.at(3.62, spot.y)[0] < 150, "nothing leaks behind the mirror");
}

#[test]
fn a_beam_is_as_bright_in_all_24_directions() {
    let brightness = |dir: Dir| {
        let (shot, along) = (Shot::of(&format!("sun 3 3 {} green", dir.degrees())), Vec2::angled(dir.radians()));
        let pixels = (0..448 * 448u32).map(|n| (vec2((n % 448) as f32, (n / 448) as f32) + Vec2::splat(0.5)) / CELL);
        let is_in_strip = |p: Vec2| (0.9..3.4).contains(&p.dot(along)) && p.dot(along.rot90()).abs() < 0.125;
        let strip: Vec<i32> =
            pixels.filter(|&p| is_in_strip(p - Vec2::splat(3.5))).map(|p| shot.peak(p.x, p.y)).collect();
        100 * strip.iter().sum::<i32>() / strip.len() as i32
    };
    let all: Vec<i32> = Dir::all().map(brightness).collect();
    assert!(all.iter().max().unwrap() * 100 < all.iter().min().unwrap() * 105, "{all:?}");
}

#[test]
fn every_kind_differs_from_every_other_in_grey() {
    let shot = |kind: Kind| {
        Shot::of(&if kind == Kind::Portal {
            "portal 3 3 ~a; portal 0 0 ~a".into()
        } else {
            format!("{} 3 3", kind.name())
        })
    };
    // A chip needs a board inside it, and `machines.rs` probes its picture.
    let kinds: Vec<Kind> = Kind::ALL.into_iter().filter(|&kind| kind != Kind::Chip).collect();
    let shots: Vec<Shot> = kinds.iter().copied().map(shot).collect();
    for (index, (kind, shot)) in kinds.iter().zip(&shots).enumerate() {
        for (other, other_shot) in kinds.iter().zip(&shots).take(index) {
            assert!(shot.grey_difference(other_shot) > 100, "{kind} and {other}");
        }
    }
}

#[test]
fn a_targets_four_states_and_seven_colours_differ_in_grey() {
    let state = |sun, cases| Shot::lit_by(&scene(&format!("crystal 3 3 red @t; {sun}"), cases), false);
    let states = [
        state("", ""),
        state("sun 0 3 0 red", ""),
        state("sun 0 3 0 blue", ""),
        state("", "cases = [{ dark = ['t'] }]"),
    ];
    for shots in [&states[..], &Color::ALL.map(|color| Shot::of(&format!("glyph 3 3 {color}")))] {
        for (index, shot) in shots.iter().enumerate() {
            assert!(shots[..index].iter().all(|other| shot.grey_difference(other) > 12), "number {index}");
        }
    }
}

#[test]
fn patterns_tell_beams_apart_without_hue() {
    let shot = |color| Shot::lit_by(&Scene { patterns: true, ..scene(&format!("sun 0 3 0 {color}"), "") }, false);
    assert!(shot("green").grey_difference(&Shot::of("sun 0 3 0 green")) > 20);
    assert!(shot("cyan").grey_difference(&shot("green")) > 20);
}

#[test]
fn the_sky_follows_the_hour() {
    let sky = |hour| Shot::lit_by(&Scene { hour, ..scene("", "") }, false).at(-1.2, 5.2);
    let ([r, _, b], dusk, night) = (sky(12.0), sky(18.5), sky(0.0));
    assert!(b > 200 && b > r + 60 && dusk[0] > 200 && dusk[0] > dusk[2] + 40, "{r} {b} {dusk:?}");
    assert!(night[2] < 130 && night[2] > night[0] + 20, "{night:?}");
}

#[test]
fn light_from_the_cpu_draws_the_same_picture() {
    let scene = scene("sun 0 0 30; splitter 2 1 0; glyph 4 2; nor 1 5 cyan; crystal 5 5 red", "");
    // Beams are added in another order, which can round differently.
    assert!(Shot::lit_by(&scene, false).greatest_difference(&Shot::lit_by(&scene, true)) <= 1);
}

#[test]
fn a_device_with_the_limits_of_webgl2_draws_the_same_picture() {
    let orbs = vec![super::Orb::ball(CORNER, 20.0, [0.0, 0.8, 0.0], 2.0)];
    let rows = "sun 0 0 30; splitter 2 1 0; glyph 4 2; nor 1 5 cyan; wall 5 5; prism 6 6";
    let scene = Scene { orbs, celebration: 0.5, veil: 0.1, patterns: true, ..scene(rows, "") };
    let gpu = Gpu::limited_to_webgl2();
    let mut rig = Rig::on(&gpu);
    // Nothing can be copied to its canvas.
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    rig.offscreen.target = gpu.texture("canvas", [640, 512], rig.offscreen.target.format(), usage);
    assert!(
        rig.tracer.is_none() && rig.shoot(&scene, true, |_| {}).greatest_difference(&Shot::lit_by(&scene, true)) == 0
    );
}

#[test]
fn a_smaller_render_scale_leaves_the_board_in_place_and_the_ui_sharp() {
    let stripes = |ui: &mut egui::Ui| {
        let painter = ui.painter();
        painter.rect_filled(Rect::from_min_max(Pos2::ZERO, pos2(9.0, 9.0)), 0, egui::Color32::BLACK);
        painter.vline(4.5, 0.0..=9.0, egui::Stroke::new(1.0, egui::Color32::WHITE));
    };
    let (mut rig, scene) = (Rig::on(Gpu::for_tests()), scene("sun 0 3 0 red; wall 4 3", ""));
    let whole = rig.shoot(&scene, false, stripes);
    rig.offscreen.renderer.scale = 0.5;
    let half = rig.shoot(&scene, false, stripes);
    assert!(half.at(3.9, 3.5)[0] > 240 && half.at(4.2, 3.5)[0] < 120 && half.greatest_difference(&whole) > 30);
    assert_eq!(half.0.pixels[4 * 640 + 3..][..3], [[0; 3], [255; 3], [0; 3]]);
}

#[test]
fn an_orb_has_its_colour_and_a_halo_that_the_bloom_setting_takes_away() {
    let orbs = vec![super::Orb::ball(CORNER + Vec2::splat(3.5 * CELL), 0.3 * CELL, [0.0, 0.8, 0.0], 2.0)];
    let [with, without] =
        [1.0, 0.0].map(|bloom| Shot::lit_by(&Scene { orbs: orbs.clone(), bloom, ..scene("", "") }, false));
    let [red, green, blue] = with.at(3.5, 3.55);
    assert!(green > 200 && red < 90 && blue < 90, "{red} {green} {blue}");
    assert!(with.at(4.35, 3.5)[1] > without.at(4.35, 3.5)[1] + 8);
}

#[test]
fn a_whole_veil_leaves_the_sky_as_it_is_without_a_table() {
    let veiled = Shot::lit_by(&Scene { veil: 1.0, hour: 12.0, ..scene("sun 0 3", "") }, false);
    let bare = Shot::lit_by(&Scene { has_table: false, hour: 12.0, ..scene("", "") }, false);
    assert!(bare.peak(3.5, 3.5) > 200 && (0..3).all(|n| (veiled.at(3.5, 3.5)[n] - bare.at(3.5, 3.5)[n]).abs() <= 2));
}

#[test]
fn beams_that_run_against_each_other_keep_apart_and_do_not_mix() {
    for cpu in [false, true] {
        let shot = Shot::lit_by(&scene("sun 0 3 0 red; sun 6 3 180 green", ""), cpu);
        let (below, above) = (shot.at(3.5, 3.6), shot.at(3.5, 3.39));
        assert!(below[0] > below[1] + 70 && above[1] > above[0] + 70, "{below:?} {above:?}");
        let alike = Shot::lit_by(&scene("sun 0 3 0 red; sun 6 3 180 red", ""), cpu);
        assert!(alike.at(3.5, 3.5)[1] > alike.at(3.5, 3.57)[1], "one colour stays one beam");
    }
    let slanted = scene("sun 0 0 30 red; mirror 5 3 225; sun 4 6 285 blue", "");
    assert!(Shot::lit_by(&slanted, false).greatest_difference(&Shot::lit_by(&slanted, true)) <= 2);
}

#[test]
fn a_picture_that_is_drawn_in_parts_shows_no_seam_and_is_as_sharp() {
    let gpu = Gpu::for_tests();
    let rows = "sun 0 0 30; splitter 2 1 0; glyph 4 2; nor 1 5 cyan; wall 5 5; sun 0 6 0 red; prism 6 6";
    let orbs = vec![super::Orb::ball(pos2(600.0, 256.0), 20.0, [0.0, 0.8, 0.0], 2.0)];
    for hour in [0.0, 18.5] {
        let scene = Scene { hour, orbs: orbs.clone(), celebration: 1.0, ..scene(rows, "") };
        let mut tracer = GpuTracer::new(gpu).unwrap();
        blocking::reading(&mut tracer, &scene.layout, 0).unwrap();
        let [whole, in_parts] = [640 * 512, 500 * 500].map(|most_pixels| {
            let mut maker = PictureMaker::with_limit(gpu, [640, 512], most_pixels).unwrap();
            let context = egui::Context::default();
            let mut output = context.run_ui(Default::default(), |ui| {
                let font = egui::FontId::proportional(40.0);
                ui.painter().text(pos2(250.0, 250.0), egui::Align2::CENTER_CENTER, "SEAM", font, egui::Color32::WHITE);
            });
            let overlay = maker.renderer().prepare(&context, &mut output);
            Shot(blocking::run(gpu, maker.picture((&scene, &overlay), &tracer.light_buffers())).unwrap())
        });
        // The bloom is worked out a little smaller, and the dither starts again in each part.
        let pairs = whole.0.pixels.as_flattened().iter().zip(in_parts.0.pixels.as_flattened());
        let plainly_different = pairs.filter(|(one, other)| one.abs_diff(**other) > 10).count();
        let greatest = whole.greatest_difference(&in_parts);
        assert!((1..=30).contains(&greatest) && plainly_different < 1000, "at {hour}: {greatest}, {plainly_different}");
    }
}

#[test]
fn a_turned_camera_draws_what_a_turned_board_does() {
    let rows = "sun 0 0 30; splitter 2 1 0; glyph 4 2; nor 1 4 cyan; wall 5 4; sun 0 3 0 red; sun 6 3 180 green; \
        prism 6 0 15; pit 3 3; portal 4 0 180 ~a; portal 6 1 90 ~a; sun 1 0 0 blue; bender 3 4 180; filter 6 2 blue";
    let board = sketch([7, 5], rows, "").board;
    let rect = Rect::from_min_size(CORNER, vec2(5.0, 7.0) * CELL);
    let scene_of = |board, lifted, ghost| Scene {
        lifted: Some(lifted),
        ghosts: [ghost].into(),
        patterns: true,
        celebration: 0.5,
        seconds: 1.3,
        ..Scene::new(Arc::new(Layout::new(board)), rect, 0.0)
    };
    let copy = board.turned(1);
    let of_the_copy = scene_of(&copy, copy.fixed[1].at, copy.fixed[3].at);
    let turned = Scene { orientation: Orientation::Turned, ..scene_of(&board, board.fixed[1].at, board.fixed[3].at) };
    // The shared rig's sky was painted at another time, and would catch up band by band between the two shots.
    let mut rig = Rig::on(Gpu::for_tests());
    for cpu in [false, true] {
        let [one, other] = [&turned, &of_the_copy].map(|scene| rig.shoot(scene, cpu, |_| {}));
        // Beams are added in another order, which can round differently.
        let difference = one.greatest_difference(&other);
        assert!(difference <= 2, "{difference}");
    }
}

#[test]
fn on_a_turned_board_east_is_down_and_the_top_row_is_on_the_right() {
    let scene = Scene { orientation: Orientation::Turned, ..scene("sun 0 1 0 red; wall 4 1", "") };
    let shot = Shot::lit_by(&scene, false);
    assert!(shot.at(5.5, 3.9)[0] > 240 && shot.at(5.5, 5.2)[0] < 70 && shot.at(2.5, 1.5)[0] < 70);
}
