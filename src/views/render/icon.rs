//! A piece drawn inside the UI, by the same distance fields as on the board.

use std::sync::Arc;

use egui::{PaintCallback, PaintCallbackInfo, Rect};
use egui_wgpu::{Callback, CallbackResources, CallbackTrait};

use super::sprite::{BARE, ByFamily, FADED, family_of};
use crate::gpu::records::pose;
use crate::rules::board::Cell;
use crate::rules::optics::Optic;

#[derive(Clone, Copy)]
pub struct Icon {
    pub optic: Optic,
    pub faded: bool,
}

impl Icon {
    pub fn shape(self, rect: Rect) -> egui::Shape {
        PaintCallback { rect, callback: Arc::new(self) }.into()
    }

    /// All that the shader needs to know of it. An icon has no cell, so its look fits where a pose keeps one.
    pub(super) fn word(self) -> u32 {
        pose(Cell::default(), self.optic) | self.optic.color.bits() | BARE | (u32::from(self.faded) * FADED)
    }

    /// The callback that has egui-wgpu paint it. The two rectangles are one place, in two units.
    pub(super) fn callback(self, in_points: Rect, in_pixels: Rect) -> PaintCallback {
        Callback::new_paint_callback(in_points, PlacedIcon { icon: self, in_pixels })
    }
}

/// What an icon finds among egui-wgpu's resources.
pub struct IconPipelines(pub ByFamily<wgpu::RenderPipeline>);

struct PlacedIcon {
    icon: Icon,
    in_pixels: Rect,
}

impl CallbackTrait for PlacedIcon {
    fn paint(&self, info: PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, resources: &CallbackResources) {
        let Some(IconPipelines(pipelines)) = resources.get() else { return };
        let (rect, [width, height]) = (self.in_pixels, info.screen_size_px);
        // A viewport has limits, which an icon on a board that is zoomed far in could pass.
        if rect.size().max_elem() > width.max(height) as f32 {
            return;
        }
        // The viewport that egui-wgpu has set is cut to the screen, which would squash an icon that lies over its edge.
        pass.set_viewport(rect.left(), rect.top(), rect.width(), rect.height(), 0.0, 1.0);
        pass.set_pipeline(&pipelines[family_of(self.icon.optic.kind)]);
        let word = self.icon.word();
        pass.draw(0..4, word..word + 1);
    }
}
