//! A piece drawn inside the UI, by the same distance fields as on the board.

use std::sync::Arc;

use super::pipelines::Pipelines;
use super::sprite::{BARE, FADED, family_of};
use crate::board::Cell;
use crate::gpu::records::place;
use crate::optics::Optic;

#[derive(Clone, Copy)]
pub struct Icon {
    pub optic: Optic,
    pub faded: bool,
}

impl Icon {
    pub fn shape(self, rect: egui::Rect) -> egui::Shape {
        egui::PaintCallback { rect, callback: Arc::new(self) }.into()
    }

    /// Fills the viewport.
    pub(super) fn draw(self, pipelines: &Pipelines, pass: &mut wgpu::RenderPass) {
        // An icon has no cell, so its look fits where a place keeps one.
        let word =
            place(Cell::default(), self.optic) | self.optic.color.bits() | BARE | (u32::from(self.faded) * FADED);
        pass.set_pipeline(&pipelines.icons[family_of(self.optic.kind)]);
        pass.draw(0..4, word..word + 1);
    }
}
