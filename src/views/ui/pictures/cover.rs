//! A pack's cover: its words, and its first levels as a player finds them, under its own sky.

use std::sync::Arc;

use egui::{Painter, Rect, Vec2, vec2};

use super::caption::{self, Caption};
use crate::games::edit::Cover;
use crate::gpu::{Gpu, GpuError, UploadedLight};
use crate::rules::board::Size;
use crate::rules::level::{Hour, Level};
use crate::rules::text::counted;
use crate::rules::trace::CpuTracer;
use crate::views::render::{Picture, Scene, Tint};
use crate::views::ui::board::backdrop::Backdrop;
use crate::views::ui::board::still::Still;
use crate::views::ui::board::thumbnail::Thumbnail;
use crate::views::ui::board::traced_board::hour_of;
use crate::views::ui::controls::widgets::{glass, squeezed};
use crate::views::ui::style::theme::{self, DIM, EDGE, TEXT};

/// The shape of a level's card, and the space around it, in points.
const CARD: Vec2 = vec2(1.0, 0.88);
const GAP: f32 = 18.0;
const NAME_HEIGHT: f32 = 40.0;

pub async fn draw(gpu: &Gpu, cover: &Cover, tint: Tint, size: [u32; 2]) -> Result<Picture, GpuError> {
    let backdrop = Backdrop::new(Size::new(12, 8));
    let still = Still::beside_a_column(size, backdrop.size(), caption::WIDTH);
    let hour = cover.first_levels.first().map_or(Hour::NOON, hour_of).in_hours();
    let scene = Scene { tint, ..backdrop.sky(still.room, hour) };
    let mut light = UploadedLight::new(gpu);
    light.show(&CpuTracer::default().reading(&Arc::clone(&scene.layout), 0), &[]);
    let paint = |ui: &mut egui::Ui| {
        let mut caption = Caption::new(ui.painter(), still.header, &cover.title, cover.author.as_deref());
        caption.write(&counted(cover.titles.len(), "level"), theme::strong(26.0), TEXT, 1);
        if let Some(story) = &cover.story {
            caption.write(story, theme::plain(22.0), DIM, 12);
        } else {
            cover.titles.iter().for_each(|title| caption.write(title, theme::plain(22.0), DIM, 1));
        }
        for (level, card) in cover.first_levels.iter().zip(cards(still.room, cover.first_levels.len())) {
            paint_card(ui.painter(), card, level);
        }
    };
    still.draw(gpu, &scene, &light.buffers(), paint).await
}

/// Places for `count` cards in the middle of `room`, in as many columns as make them largest.
fn cards(room: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let width_in =
        |columns: usize| (room.size() / (vec2(columns as f32, count.div_ceil(columns) as f32) * CARD)).min_elem();
    let columns = (1..=count).max_by(|&one, &other| width_in(one).total_cmp(&width_in(other))).unwrap_or(1);
    let (pitch, rows) = (CARD * width_in(columns), count.div_ceil(columns));
    (0..count).map(move |index| {
        let (row, column) = (index / columns, index % columns);
        let in_this_row = columns.min(count - row * columns);
        let offset = vec2(column as f32 - (in_this_row - 1) as f32 / 2.0, row as f32 - (rows - 1) as f32 / 2.0);
        Rect::from_center_size(room.center() + offset * pitch, pitch - Vec2::splat(GAP))
    })
}

fn paint_card(painter: &Painter, card: Rect, level: &Level) {
    glass(painter, card, EDGE);
    let (picture, words) = card.shrink(12.0).split_top_bottom_at_y(card.bottom() - 12.0 - NAME_HEIGHT);
    Thumbnail::lit(level.board.clone()).paint(painter, picture);
    let name = squeezed(painter, &level.title, theme::strong(24.0), TEXT, words.width());
    painter.galley(words.center_bottom() - vec2(name.size().x / 2.0, name.size().y), name, TEXT);
}
