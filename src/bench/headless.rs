//! The whole game without a window: real frames into a texture, driven by made-up input.

use anyhow::Result;
use egui::{Event, Key, Modifiers, Pos2, Rect, Vec2, ViewportId};

use crate::app::{FramePipeline, TracerChoice};
use crate::flow::Destination;
use crate::gpu::{Gpu, blocking};
use crate::platform::Platform;
use crate::render::Offscreen;
use crate::ui::{Game, theme};

pub struct HeadlessGame {
    pub pipeline: FramePipeline,
    /// The window, in points.
    pub window: Rect,
    gpu: Gpu,
    context: egui::Context,
    screen: Offscreen,
    pub game: Game,
    /// After the game, which saves into it to the last.
    _home: tempfile::TempDir,
}

impl HeadlessGame {
    /// Laid out as a window 760 points high, whatever its `size` in pixels.
    pub fn new(gpu: &Gpu, opening: Destination, size: [u32; 2]) -> Result<Self> {
        let (screen, context, home) = (Offscreen::new(gpu, size)?, egui::Context::default(), tempfile::tempdir()?);
        let platform = Platform::native(home.path().into());
        theme::install(&context);
        Ok(Self {
            pipeline: FramePipeline::new(gpu, &platform, screen.target.format(), TracerChoice::Gpu)?,
            window: Rect::from_min_size(Pos2::ZERO, Vec2::new(size[0] as f32 / size[1] as f32, 1.0) * 760.0),
            game: Game::new(platform, opening)?,
            gpu: gpu.clone(),
            context,
            screen,
            _home: home,
        })
    }

    /// One frame, until the GPU has finished it.
    pub fn frame(&mut self, events: Vec<Event>) -> Result<()> {
        let mut input = egui::RawInput { screen_rect: Some(self.window), events, ..Default::default() };
        let scale = self.screen.target.height() as f32 / self.window.height();
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);
        self.pipeline.frame(&self.context, input, &mut self.game, &self.screen.target)?;
        self.game.take_sound();
        Ok(blocking::wait(&self.gpu)?)
    }

    /// One plain pass over the whole picture, until the GPU has finished it.
    pub fn plain_pass(&self) -> Result<()> {
        self.pipeline.draw_plainly(&self.screen.target);
        Ok(blocking::wait(&self.gpu)?)
    }
}

pub fn keystroke(key: Key) -> Vec<Event> {
    [true, false]
        .map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE })
        .into()
}
