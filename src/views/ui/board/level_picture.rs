//! A level without the controls: the board, its letters and names, and the word, as a picture.

use std::sync::Arc;

use super::lettering::{Lettering, TILE_HEIGHT};
use super::names;
use super::still::Still;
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
use crate::views::render::{Picture, Scene, Tint};

/// What a picture of a level shows.
pub struct LevelPicture<'a> {
    pub level: &'a Level,
    /// The level's board, with whatever is placed on it.
    pub board: &'a Board,
    /// The case whose light is drawn, from 0.
    pub case: usize,
    /// The round whose light is drawn, from 1, if not the case's last.
    pub round: Option<u32>,
    pub tint: Tint,
    /// The picture's width and height in pixels.
    pub size: [u32; 2],
}

impl LevelPicture<'_> {
    /// Traces the board, on the GPU if it can compute, and draws it as the game would.
    pub async fn draw(&self, gpu: &Gpu) -> Result<Picture, GpuError> {
        let Self { level, board, case, .. } = *self;
        let mut traced = TracedBoard::new(board);
        traced.set_to_round(board, self.round);
        let layout = traced.layout().clone();
        let mut gpu_tracer = None;
        let mut uploaded = UploadedLight::new(gpu);
        let (reading, light) = if gpu.can_compute {
            let tracer = gpu_tracer.insert(GpuTracer::new(gpu)?);
            (tracer.reading(&layout, case).await?, tracer.light_buffers())
        } else {
            let mut tracer = CpuTracer::default();
            let reading = tracer.reading(&layout, case);
            uploaded.show(&reading, &tracer.rays(&layout));
            (reading, uploaded.buffers())
        };
        let mut lettering = Lettering::default();
        lettering.settle(board, &reading);
        let glory = f32::from(reading.verdict.won);
        traced.receive(&Arc::new(reading));

        let still = Still::new(self.size, board.size, if level.word().is_empty() { 0.0 } else { TILE_HEIGHT });
        let scene = Scene { glory, tint: self.tint, ..traced.scene(level, case, &still.placement) };
        let paint = |ui: &mut egui::Ui| {
            lettering.paint_on_board(ui.painter(), &still.placement);
            names::paint(ui.painter(), &still.placement, board);
            lettering.paint_word(ui.painter(), still.header, glory);
        };
        still.draw(gpu, &scene, &light, paint).await
    }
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
        let tint = Tint::default();
        LevelPicture { level, board: &board, case: *case, round: None, tint, size: [1920, 1080] }.draw(gpu).await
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
