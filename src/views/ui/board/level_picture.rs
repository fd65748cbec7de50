//! A level without the controls: the board, its letters and the word, for a picture.

use std::sync::Arc;

use egui::{Rect, Vec2, ViewportId, pos2};

use super::camera::Camera;
use super::lettering::{Lettering, TILE_HEIGHT};
use super::traced_board::TracedBoard;
use crate::games::edit::PictureJob;
#[cfg(desktop)]
use crate::gpu::blocking;
#[cfg(web)]
use crate::gpu::browser;
use crate::gpu::{Gpu, GpuError, GpuTracer, Need, UploadedLight};
use crate::platform::{Job, JobContext};
use crate::rules::board::Board;
use crate::rules::level::Level;
use crate::rules::trace::CpuTracer;
use crate::views::render::{Picture, PictureMaker};
use crate::views::ui::style::theme::{self, MARGIN};

/// Traces `board` and draws one case of it, `size` pixels large, as the game would.
pub async fn level_picture(
    gpu: &Gpu,
    level: &Level,
    board: &Board,
    case: usize,
    size: [u32; 2],
) -> Result<Picture, GpuError> {
    let pixels = Vec2::new(size[0] as f32, size[1] as f32);
    let scale = (pixels / Vec2::new(1280.0, 720.0)).min_elem().max(0.05);
    let window = Rect::from_min_size(pos2(0.0, 0.0), pixels / scale);
    let word_height = if level.word().is_empty() { 0.0 } else { TILE_HEIGHT };
    let (word, room) = window.shrink(2.0 * MARGIN).split_top_bottom_at_y(2.0 * MARGIN + word_height);
    let placement = Camera::default().placement(board.size, room.shrink(MARGIN));

    let mut traced = TracedBoard::new(board);
    let mut tracer = gpu.can_compute.then(|| GpuTracer::new(gpu)).transpose()?;
    let mut uploaded = UploadedLight::new(gpu);
    let reading = Arc::new(match &mut tracer {
        Some(tracer) => tracer.reading(traced.layout(), case).await?,
        None => {
            let mut tracer = CpuTracer::default();
            let reading = tracer.reading(traced.layout(), case);
            uploaded.show(&reading, &tracer.rays(traced.layout()));
            reading
        }
    });
    traced.receive(&reading);
    let mut scene = traced.scene(level, case, &placement);
    scene.glory = reading.verdict.won.into();
    let mut lettering = Lettering::default();
    lettering.update(board, Some(&reading), reading.verdict.won, 60.0);

    let context = egui::Context::default();
    theme::install(&context);
    let max_texture_side = Some(gpu.device.limits().max_texture_dimension_2d as usize);
    let mut input = egui::RawInput { screen_rect: Some(window), max_texture_side, ..Default::default() };
    input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);
    let mut maker = PictureMaker::new(gpu, size)?;
    let mut output = context.run_ui(input, |ui| {
        lettering.paint_on_board(ui.painter(), &placement);
        lettering.paint_word(ui.painter(), word, scene.glory);
    });
    let overlay = maker.renderer().prepare(&context, &mut output);
    maker
        .picture((&scene, &overlay), &tracer.as_ref().map_or_else(|| uploaded.buffers(), GpuTracer::light_buffers))
        .await
}

/// The board as the editor shows it, solution and all, as a PNG file.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Export(Level, usize);

impl PictureJob for Export {
    fn of(level: Level, case: usize) -> Self {
        Self(level, case)
    }
}

impl Export {
    async fn drawn_on(&self, gpu: &Gpu) -> Result<Picture, GpuError> {
        let Self(level, case) = self;
        let board = level.solved_board().unwrap_or_else(|| level.board.clone());
        level_picture(gpu, level, &board, *case, [1920, 1080]).await
    }
}

fn as_png(picture: Result<Picture, GpuError>) -> Result<Vec<u8>, String> {
    picture.map_err(|error| error.to_string())?.to_png().map_err(|error| error.to_string())
}

/// It has a device of its own, so that the window is not held up.
impl Job for Export {
    type Answer = Result<Vec<u8>, String>;

    fn run(self, _: &JobContext, _: &dyn Fn(Self::Answer)) -> Self::Answer {
        #[cfg(desktop)]
        return as_png(blocking::open_for(Need::Drawing, |gpu| blocking::run(gpu, self.drawn_on(gpu))));
        #[cfg(web)]
        Err("a browser cannot wait for its device".into())
    }

    #[cfg(web)]
    async fn run_in_a_browser(self, _: &JobContext, _: &dyn Fn(Self::Answer)) -> Self::Answer {
        let gpu = browser::open(Need::Drawing).await.map_err(|error| error.to_string())?;
        as_png(browser::run(&gpu, self.drawn_on(&gpu)).await)
    }
}
