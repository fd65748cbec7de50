//! A piece drawn inside the UI, by the same distance fields as on the board.

use super::sprite::{BARE, FADED};
use crate::board::Cell;
use crate::gpu::records::place;
use crate::optics::Optic;

/// Kept among egui's callback resources.
pub struct IconPipeline(pub wgpu::RenderPipeline);

#[derive(Clone, Copy)]
pub struct Icon {
    pub optic: Optic,
    pub faded: bool,
}

impl Icon {
    pub fn shape(self, rect: egui::Rect) -> egui::Shape {
        egui_wgpu::Callback::new_paint_callback(rect, self).into()
    }
}

impl egui_wgpu::CallbackTrait for Icon {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        resources: &egui_wgpu::CallbackResources,
    ) {
        let Some(IconPipeline(pipeline)) = resources.get() else { return };
        // An icon has no cell, so its look fits where a place keeps one.
        let word =
            place(Cell::default(), self.optic) | self.optic.color.bits() | BARE | (u32::from(self.faded) * FADED);
        pass.set_pipeline(pipeline);
        pass.draw(0..4, word..word + 1);
    }
}
