//! A level without the controls: the board, its letters and names, and the word, as a picture.

use std::sync::Arc;

use super::lettering::{Lettering, TILE_HEIGHT};
use super::names;
use super::still::Still;
use super::traced_board::TracedBoard;
use crate::games::workshop::Run;
use crate::gpu::{Gpu, GpuError, GpuTracer, UploadedLight};
use crate::rules::board::Board;
use crate::rules::level::Level;
use crate::rules::text::counted;
use crate::rules::trace::{CpuTracer, Layout, judge_steps, picture_of_step};
use crate::views::render::{Picture, Scene, Tint};

/// Which light a picture shows.
#[derive(Clone)]
pub enum Moment {
    /// A case, from 0, in its last round or in the one that is given, from 1.
    Case { case: usize, round: Option<u32> },
    /// A step of a machine, as a layout whose sources are held.
    Step(Arc<Layout>),
}

impl Moment {
    /// What is drawn unless something else is asked for: `case`, or the first step of a machine that has no cases.
    pub fn usual(level: &Level, board: &Board, case: usize) -> Self {
        let goes_by_steps = !board.steps.is_empty() || (level.opens_in_the_workshop() && board.cases.len() == 1);
        if goes_by_steps && let Ok(first) = Self::of_step(level, board, 1) {
            return first;
        }
        Self::Case { case, round: None }
    }

    /// Has `traced` show `board` at this moment, and returns the case to trace.
    pub fn set_on(&self, traced: &mut TracedBoard, board: &Board) -> usize {
        match self {
            Self::Case { case, round } => {
                traced.set_to_round(board, *round);
                *case
            }
            Self::Step(picture) => {
                traced.set_picture(board, picture.clone());
                0
            }
        }
    }

    /// A step, from 1. The inputs are those of the level's table of steps, or else those that its panel was left with.
    /// The error is a sentence that says why the machine never gets there.
    pub fn of_step(level: &Level, board: &Board, step: u32) -> Result<Self, String> {
        let unsettled = |last| format!("there is no step {step}: step {last} does not settle, which ends the run");
        if board.steps.is_empty() {
            let inputs = level.panel.as_ref().map(|panel| panel.inputs.clone()).unwrap_or_default();
            let mut run = Run::new(board, &inputs);
            while run.step_number() < step.into() && run.trouble().is_none() {
                run.step();
            }
            let picture = run.picture(&[]).expect("every machine has an outermost board");
            return if run.step_number() < step.into() {
                Err(unsettled(run.step_number()))
            } else {
                Ok(Self::Step(picture))
            };
        }
        let (wanted, reached) = (step as usize, judge_steps(board).steps.len());
        if wanted > board.steps.len() {
            Err(format!("there is no step {step}: the level's table has {}", counted(board.steps.len(), "step")))
        } else if wanted > reached {
            Err(unsettled(reached as u64))
        } else {
            Ok(Self::Step(Arc::new(picture_of_step(board, wanted - 1))))
        }
    }
}

/// What a picture of a level shows.
pub struct LevelPicture<'a> {
    pub level: &'a Level,
    /// The level's board, with whatever is placed on it.
    pub board: &'a Board,
    pub moment: Moment,
    pub tint: Tint,
    /// The picture's width and height in pixels.
    pub size: [u32; 2],
}

impl LevelPicture<'_> {
    /// Traces the board, on the GPU if it can compute, and draws it as the game would.
    pub async fn draw(&self, gpu: &Gpu) -> Result<Picture, GpuError> {
        let Self { level, board, .. } = *self;
        let mut traced = TracedBoard::new(board);
        let case = self.moment.set_on(&mut traced, board);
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
        // One step's light does not say whether the level is won. Its whole table does.
        let is_won = match self.moment {
            Moment::Case { .. } => reading.verdict.won,
            Moment::Step(_) => !board.steps.is_empty() && judge_steps(board).is_met(),
        };
        let mut lettering = Lettering::default();
        lettering.settle(board, &reading, is_won);
        let celebration = f32::from(is_won);
        traced.receive(&Arc::new(reading));

        let still = Still::new(self.size, board.size, if level.word().is_empty() { 0.0 } else { TILE_HEIGHT });
        let scene = Scene { celebration, tint: self.tint, ..traced.scene(level, case, &still.placement) };
        let paint = |ui: &mut egui::Ui| {
            lettering.paint_on_board(ui.painter(), &still.placement);
            names::paint(ui.painter(), &still.placement, board);
            lettering.paint_word(ui.painter(), still.header, celebration);
        };
        still.draw(gpu, &scene, &light, paint).await
    }
}
