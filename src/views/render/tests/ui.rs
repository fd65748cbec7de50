//! The UI as egui-wgpu paints it, frame after frame with one context.

use egui::{Align2, Color32, ColorImage, FontId, Pos2, Rect, TextureOptions, Ui, Vec2, pos2, vec2};
use rand::RngExt as _;

use super::{Rig, Shot, scene};
use crate::gpu::{Gpu, blocking};
use crate::rules::optics::Kind;
use crate::rules::trace::tests::sketch;
use crate::rules::verify::seeded;
use crate::views::render::Icon;

struct Window {
    rig: Rig,
    context: egui::Context,
}

impl Window {
    fn new(pixels_per_point: f32) -> Self {
        let context = egui::Context::default();
        context.set_pixels_per_point(pixels_per_point);
        Self { rig: Rig::on(Gpu::for_tests()), context }
    }

    fn shoot(&mut self, ui: impl FnMut(&mut Ui)) -> Shot {
        let Rig { offscreen, uploaded, .. } = &mut self.rig;
        let overlay = offscreen.renderer.prepare(&self.context, &mut self.context.run_ui(Default::default(), ui));
        let (scene, light) = (scene("", ""), uploaded.buffers());
        Shot(blocking::run(Gpu::for_tests(), offscreen.picture((&scene, &overlay), &light)).unwrap())
    }
}

fn pixel(shot: &Shot, x: usize, y: usize) -> [u8; 3] {
    shot.0.pixels[y * 640 + x]
}

fn write(ui: &Ui, at: Pos2, text: &str) {
    ui.painter().text(at, Align2::LEFT_TOP, text, FontId::proportional(22.0), Color32::WHITE);
}

fn icon(kind: Kind, faded: bool) -> Icon {
    let board = sketch([1, 1], &format!("{} 0 0", kind.name()), "").board;
    Icon { optic: board.fixed[0].optic(), faded }
}

#[test]
fn an_image_and_the_fonts_are_textures_of_their_own() {
    let mut window = Window::new(1.0);
    let text_alone = window.shoot(|ui| write(ui, pos2(10.0, 100.0), "Solstice"));
    let square = Rect::from_min_size(Pos2::ZERO, Vec2::splat(20.0));
    let filled = |color| ColorImage::filled([4, 4], color);
    let mut image = window.context.load_texture("image", filled(Color32::RED), TextureOptions::LINEAR);
    for color in [Color32::RED, Color32::GREEN] {
        image.set(filled(color), TextureOptions::LINEAR);
        let both = window.shoot(|ui| {
            write(ui, pos2(10.0, 100.0), "Solstice");
            ui.painter().image(image.id(), square, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        });
        assert_eq!(pixel(&both, 10, 10), [color.r(), color.g(), color.b()]);
        assert!(both.0.pixels[640 * 20..] == text_alone.0.pixels[640 * 20..]);
    }
    assert!(text_alone.0.pixels[640 * 100..640 * 130].contains(&[255; 3]));
}

#[test]
fn after_any_changes_the_ui_looks_as_if_painted_anew() {
    let (mut kept, mut fresh, mut random) = (Window::new(1.25), Window::new(1.25), seeded(5));
    let mut things = [(pos2(100.0, 100.0), 0u8); 8];
    for turn in 0..30 {
        for _ in 0..random.random_range(0..7) {
            let (place, look) = &mut things[random.random_range(0..8)];
            match random.random_range(0..3) {
                0 => *place = pos2(random.random_range(-20.0..520.0), random.random_range(-20.0..420.0)),
                1 => *place += vec2(0.8, 0.0),
                _ => *look = random.random(),
            }
        }
        let paint = |ui: &mut Ui| {
            for (number, &(place, look)) in things.iter().enumerate() {
                let rect = Rect::from_min_size(place, Vec2::splat(30.0));
                let painter = ui.painter().with_clip_rect(rect.shrink(f32::from(look % 4)));
                match number % 3 {
                    0 => drop(painter.rect_filled(rect, 9, Color32::from_rgba_unmultiplied(look, 200, 0, 150))),
                    1 => drop(painter.add(icon([Kind::Prism, Kind::Nand][look as usize % 2], look > 127).shape(rect))),
                    _ => write(ui, place, ["ab", "ba"][look as usize % 2]),
                }
            }
        };
        // A new font texture has all of the UI painted anew.
        if turn > 0 {
            fresh.rig.offscreen.renderer.adopt_fonts(&fresh.context);
        }
        assert_eq!(kept.shoot(paint).greatest_difference(&fresh.shoot(paint)), 0, "turn {turn}");
    }
    let [few, all] = [kept, fresh].map(|window| window.rig.offscreen.renderer.ui_pixels_painted());
    assert!(all == 30 * 640 * 512 && few < all / 2, "{few} and {all}");
}

#[test]
fn an_icon_that_lies_over_the_edge_is_cut_and_not_squashed() {
    let mut window = Window::new(1.0);
    let [inside, over_the_edge] = [64.0, -32.0].map(|left| {
        window.shoot(|ui| {
            ui.painter().rect_filled(Rect::from_min_size(Pos2::ZERO, Vec2::splat(200.0)), 0, Color32::BLACK);
            let rect = Rect::from_min_size(pos2(left, 10.0), Vec2::splat(64.0));
            ui.painter().add(icon(Kind::Prism, false).shape(rect));
        })
    });
    let row = |shot: &Shot, left: usize| (left..left + 32).map(|x| pixel(shot, x, 42)).collect::<Vec<_>>();
    let pairs = row(&inside, 96).concat().into_iter().zip(row(&over_the_edge, 0).concat());
    assert!(pairs.map(|(one, other)| one.abs_diff(other)).max() <= Some(2));
    assert_ne!(pixel(&over_the_edge, 0, 42), [0; 3]);
}
