//! What egui paints over the scene.

use egui::epaint::Primitive;
use egui::{ClippedPrimitive, Rect, Vec2};

/// One pass of egui, tessellated.
#[derive(Clone)]
pub struct Overlay {
    pub(super) primitives: Vec<ClippedPrimitive>,
    pub(super) pixels_per_point: f32,
}

impl Overlay {
    /// A rectangle in points, in whole pixels. It rounds as egui-wgpu does.
    pub(super) fn in_pixels(&self, rect: Rect) -> Rect {
        Rect::from_min_max((rect.min * self.pixels_per_point).round(), (rect.max * self.pixels_per_point).round())
    }

    /// The same overlay, moved by so many pixels.
    pub(super) fn moved(&self, pixels: Vec2) -> Self {
        let (mut moved, points) = (self.clone(), pixels / self.pixels_per_point);
        for ClippedPrimitive { clip_rect, primitive } in &mut moved.primitives {
            *clip_rect = clip_rect.translate(points);
            match primitive {
                Primitive::Mesh(mesh) => mesh.translate(points),
                Primitive::Callback(callback) => callback.rect = callback.rect.translate(points),
                Primitive::Clear(rect) => *rect = rect.translate(points),
            }
        }
        moved
    }
}
