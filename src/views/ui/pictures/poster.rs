//! A board beside its caption, drawn once for a puzzle's picture and many times for an animation.

use std::sync::Arc;

use egui::{Painter, Rect, Vec2};

use super::caption::{self, Caption};
use super::script::Shot;
use crate::gpu::{Gpu, GpuError, UploadedLight};
use crate::rules::level::{Display, KitItem, Level};
use crate::rules::text::letter_of;
use crate::rules::trace::CpuTracer;
use crate::views::render::{Icon, Picture, Scene, Tint};
use crate::views::ui::board::lettering::{Lettering, TILE_HEIGHT};
use crate::views::ui::board::names;
use crate::views::ui::board::still::{Easel, Still};
use crate::views::ui::board::traced_board::TracedBoard;
use crate::views::ui::style::theme::{self, DIM, GOLD, TEXT};

pub struct Poster<'a> {
    level: &'a Level,
    tint: Tint,
    still: Still,
    easel: Easel,
    traced: TracedBoard,
    light: UploadedLight,
}

impl<'a> Poster<'a> {
    pub fn new(gpu: &Gpu, level: &'a Level, tint: Tint, size: [u32; 2]) -> Result<Self, GpuError> {
        let still = Still::beside_a_column(size, level.board.size, caption::WIDTH);
        let (easel, traced) = (still.easel(gpu)?, TracedBoard::new(&level.board));
        Ok(Self { level, tint, still, easel, traced, light: UploadedLight::new(gpu) })
    }

    pub async fn draw(&mut self, shot: &Shot) -> Result<Picture, GpuError> {
        let Self { level, tint, still, easel, traced, light } = self;
        let case = shot.moment.set_on(traced, &shot.board);
        let mut tracer = CpuTracer::default();
        let reading = Arc::new(tracer.reading(traced.layout(), case));
        light.show(&reading, &tracer.rays(traced.layout()));
        traced.receive(&reading);
        let mut lettering = Lettering::default();
        lettering.settle(&shot.board, &reading, shot.celebration > 0.0);
        if !shot.shows_letters {
            lettering.hide_the_letters();
        }
        let scene = Scene { celebration: shot.celebration, tint: *tint, ..traced.scene(level, case, &still.placement) };
        let paint = |ui: &mut egui::Ui| {
            lettering.paint_on_board(ui.painter(), &still.placement);
            names::paint(ui.painter(), &still.placement, &shot.board);
            paint_the_caption(ui.painter(), still, level, shot, &lettering);
        };
        easel.draw(&scene, &light.buffers(), paint).await
    }
}

fn paint_the_caption(painter: &Painter, still: &Still, level: &Level, shot: &Shot, lettering: &Lettering) {
    let mut caption = Caption::new(painter, still.header, &level.title, level.author.as_deref());
    if !level.word().is_empty() {
        lettering.paint_word(painter, caption.take(TILE_HEIGHT + 8.0), shot.celebration);
    }
    // The tool in flight has left the briefcase already.
    let carried = shot.carried.iter().map(|(piece, _)| piece);
    let taken = shot.board.with_placed(shot.board.placed.iter().chain(carried).cloned().collect());
    let slots = caption.show_the_briefcase(&taken);
    for (numbers, color) in shot.numbers.iter().zip([TEXT, GOLD]) {
        for (name, number) in numbers {
            match level.panel.as_ref().and_then(|panel| panel.displays.get(name)) {
                // The number of a grid of pixels would say nothing to a reader.
                Some(Display::Grid { .. }) => {}
                Some(Display::Letter) => caption.write_reading(name, letter_of(*number).unwrap_or('·'), color),
                _ => caption.write_reading(name, number, color),
            }
        }
    }
    if let Some(task) = level.task.as_ref().filter(|_| shot.numbers.iter().all(Vec::is_empty)) {
        let name = |item: &KitItem| if let KitItem::Chip(name) = item { name.to_string() } else { item.key() };
        let kit: Vec<String> = task.kit.0.iter().map(name).collect();
        if !kit.is_empty() {
            caption.write(&format!("Kit: {}", kit.join(", ")), theme::strong(22.0), TEXT, 4);
        }
        caption.write(&task.text.replace('`', ""), theme::plain(22.0), DIM, 20);
    } else if let Some(story) = &level.story {
        caption.write(story, theme::plain(22.0), DIM, 12);
    }
    if let Some((piece, way)) = &shot.carried
        && let Some((_, slot)) = slots.iter().find(|(tool, _)| *tool == piece.tool())
    {
        let eased = way * way * (3.0 - 2.0 * way);
        let centre = slot.center().lerp(still.placement.centre(piece.at), eased);
        let side = egui::lerp(slot.width() * 2.0 / 3.0..=still.placement.cell(), eased);
        painter
            .add(Icon { optic: piece.optic(), faded: false }.shape(Rect::from_center_size(centre, Vec2::splat(side))));
    }
}
