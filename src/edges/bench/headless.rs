//! The whole game without a window: real frames into a texture, driven by made-up input.

use anyhow::Result;
use egui::{Event, Key, Modifiers, Pos2, Rect, Vec2, ViewportId};

use crate::edges::app::{FramePipeline, TracerChoice};
use crate::games::flow::Destination;
use crate::gpu::Gpu;
use crate::platform::Platform;
use crate::views::render::Offscreen;
use crate::views::ui::Game;
use crate::views::ui::style::theme;

pub struct HeadlessGame {
    pub pipeline: FramePipeline,
    /// The window, in points.
    pub window: Rect,
    gpu: Gpu,
    context: egui::Context,
    screen: Offscreen,
    pub game: Game,
    /// After the game, which saves into it to the last.
    #[cfg(desktop)]
    _home: tempfile::TempDir,
}

impl HeadlessGame {
    /// Laid out as a window 760 points high, whatever its `size` in pixels.
    pub fn new(gpu: &Gpu, opening: Destination, size: [u32; 2]) -> Result<Self> {
        let (screen, context) = (Offscreen::new(gpu, size)?, egui::Context::default());
        #[cfg(desktop)]
        let home = tempfile::tempdir()?;
        #[cfg(desktop)]
        let platform = Platform::native(home.path().into());
        #[cfg(web)]
        let platform = Platform::for_a_while();
        theme::install(&context);
        Ok(Self {
            pipeline: FramePipeline::new(gpu, &platform, screen.target.format(), TracerChoice::Auto)?,
            window: Rect::from_min_size(Pos2::ZERO, Vec2::new(size[0] as f32 / size[1] as f32, 1.0) * 760.0),
            game: Game::new(platform, opening)?,
            gpu: gpu.clone(),
            context,
            screen,
            #[cfg(desktop)]
            _home: home,
        })
    }

    /// One frame, until the GPU has finished it.
    pub async fn frame(&mut self, events: Vec<Event>) -> Result<()> {
        let mut input = egui::RawInput { screen_rect: Some(self.window), events, ..Default::default() };
        let scale = self.screen.target.height() as f32 / self.window.height();
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);
        self.pipeline.frame(&self.context, input, &mut self.game, &self.screen.target)?;
        self.game.take_sound();
        Ok(self.gpu.finished().await?)
    }

    /// One plain pass over the whole picture, until the GPU has finished it.
    pub async fn plain_pass(&self) -> Result<()> {
        self.pipeline.draw_plainly(&self.screen.target);
        Ok(self.gpu.finished().await?)
    }
}

pub fn keystroke(key: Key) -> Vec<Event> {
    [true, false]
        .map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE })
        .into()
}
