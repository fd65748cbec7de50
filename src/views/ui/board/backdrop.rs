//! The scene of a page that has no pieces: the sky, with or without an empty table.

use std::sync::Arc;

use egui::Rect;

use crate::rules::board::{Board, Size};
use crate::rules::trace::Layout;
use crate::views::render::Scene;

pub struct Backdrop(Arc<Layout>);

impl Backdrop {
    pub fn new(table: Size) -> Self {
        Self(Arc::new(Layout::new(&Board::new(table, Vec::new()))))
    }

    pub fn size(&self) -> Size {
        self.0.size
    }

    pub fn table(&self, rect: Rect, hour: f32) -> Scene {
        Scene::new(self.0.clone(), rect, hour)
    }

    /// The bloom is sized by cells, so even an absent table needs its `window`.
    pub fn sky(&self, window: Rect, hour: f32) -> Scene {
        Scene { has_table: false, ..self.table(window, hour) }
    }
}
