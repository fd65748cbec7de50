//! A still picture of a board, drawn without a window.
//!
//! It is laid out as a window would be, in points, and then scaled to the picture's pixels. So a small picture and a
//! large one show the same thing, and the game's own painting code serves for both.

use egui::{Pos2, Rect, Ui, Vec2, ViewportId, vec2};

use super::camera::{Camera, Placement};
use super::names::SMALLEST_LABELLED;
use crate::gpu::{Gpu, GpuError, LightBuffers};
use crate::rules::board::Size;
use crate::views::render::{Picture, PictureMaker, Scene};
use crate::views::ui::style::theme::{self, MARGIN};

/// The smallest window that a picture stands for, in points.
const USUAL_WINDOW: Vec2 = vec2(1280.0, 720.0);
/// Below this many pixels to a point, egui cannot set text.
const LEAST_SCALE: f32 = 0.05;

pub struct Still {
    /// The picture's width and height in pixels.
    size: [u32; 2],
    pixels_per_point: f32,
    /// The band above or beside the board that is kept for words, in points.
    pub header: Rect,
    /// What is left for the board.
    pub room: Rect,
    pub placement: Placement,
}

impl Still {
    /// Lays out a picture of `size` pixels, with a band of `header_height` points above the board.
    pub fn new(size: [u32; 2], board: Size, header_height: f32) -> Self {
        Self::split(size, board, |inside| inside.split_top_bottom_at_y(inside.top() + header_height))
    }

    /// Lays one out with a column of `width` points to the left of the board.
    pub fn beside_a_column(size: [u32; 2], board: Size, width: f32) -> Self {
        Self::split(size, board, |inside| inside.split_left_right_at_x((inside.left() + width).min(inside.center().x)))
    }

    /// `split` divides the picture into the header and the board's room.
    fn split(size: [u32; 2], board: Size, split: impl Fn(Rect) -> (Rect, Rect)) -> Self {
        let at_scale = |pixels_per_point: f32| {
            let (header, rest) = split(window(size, pixels_per_point).shrink(2.0 * MARGIN));
            let room = rest.shrink(MARGIN);
            Self { size, pixels_per_point, header, room, placement: Camera::default().placement(board, room) }
        };
        let usual = at_scale((window(size, 1.0).size() / USUAL_WINDOW).min_elem().max(LEAST_SCALE));
        // Names and letters are left off cells that are only a few points wide. A large picture of a large board has
        // the pixels to show them, so it stands for a larger window instead, down to one pixel a point.
        let cell_pixels = usual.placement.cell() * usual.pixels_per_point;
        let legible_scale = (cell_pixels / SMALLEST_LABELLED).max(1.0);
        if legible_scale < usual.pixels_per_point { at_scale(legible_scale) } else { usual }
    }

    /// Draws `scene` in `light`, and over it whatever `paint` paints.
    pub async fn draw(
        &self,
        gpu: &Gpu,
        scene: &Scene,
        light: &LightBuffers<'_>,
        paint: impl FnMut(&mut Ui),
    ) -> Result<Picture, GpuError> {
        self.easel(gpu)?.draw(scene, light, paint).await
    }

    pub fn easel(&self, gpu: &Gpu) -> Result<Easel, GpuError> {
        let context = egui::Context::default();
        theme::install(&context);
        let mut input = egui::RawInput {
            screen_rect: Some(window(self.size, self.pixels_per_point)),
            max_texture_side: Some(gpu.device.limits().max_texture_dimension_2d as usize),
            ..Default::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(self.pixels_per_point);
        Ok(Easel { context, input, maker: PictureMaker::new(gpu, self.size)? })
    }
}

/// Draws one picture after another in the same layout, with the same pipelines and fonts.
pub struct Easel {
    context: egui::Context,
    input: egui::RawInput,
    maker: PictureMaker,
}

impl Easel {
    /// As [`Still::draw`].
    pub async fn draw(
        &mut self,
        scene: &Scene,
        light: &LightBuffers<'_>,
        paint: impl FnMut(&mut Ui),
    ) -> Result<Picture, GpuError> {
        let overlay = self.maker.renderer().prepare(&self.context, &mut self.context.run_ui(self.input.clone(), paint));
        self.maker.picture((scene, &overlay), light).await
    }
}

/// The whole picture, in points.
fn window([width, height]: [u32; 2], pixels_per_point: f32) -> Rect {
    Rect::from_min_size(Pos2::ZERO, vec2(width as f32, height as f32) / pixels_per_point)
}

#[cfg(test)]
impl Still {
    /// The pixel of `picture` that shows a point of the board, which is given in cells.
    pub fn pixel_at(&self, picture: &Picture, on_board: Vec2) -> [u8; 3] {
        let pixel = self.placement.to_screen(on_board) * self.pixels_per_point;
        picture.pixels[pixel.y as usize * self.size[0] as usize + pixel.x as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_picture_of_a_large_board_has_room_for_names() {
        let scale_and_cell = |size, board| {
            let still = Still::new(size, board, 0.0);
            (still.pixels_per_point, still.placement.cell())
        };
        assert_eq!(scale_and_cell([3840, 2160], Size::new(12, 8)).0, 3.0);
        let (scale, cell) = scale_and_cell([3840, 2160], Size::new(100, 60));
        assert!(scale > 1.0 && cell >= SMALLEST_LABELLED, "{scale} {cell}");
        assert_eq!(scale_and_cell([640, 360], Size::new(100, 60)).0, 0.5);
    }
}
