//! Any picture as the bytes of its file.

use super::poster::Poster;
use super::{cover, script};
use crate::games::edit::{PictureJob, PictureOrder, Subject};
#[cfg(desktop)]
use crate::gpu::blocking;
#[cfg(web)]
use crate::gpu::browser;
use crate::gpu::{Gpu, GpuError, Need};
use crate::platform::{Job, JobContext};
use crate::views::render::{Animation, Tint};
use crate::views::ui::board::level_picture::{LevelPicture, Moment};

/// An animation is a GIF file, and any other picture a PNG.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Export(pub PictureOrder);

impl PictureJob for Export {
    fn of(order: PictureOrder) -> Self {
        Self(order)
    }
}

impl Export {
    /// Draws it on a device of its own, so that no window is held up.
    #[cfg(desktop)]
    pub fn file(&self) -> Result<Vec<u8>, GpuError> {
        blocking::open_for(Need::Drawing, |gpu| blocking::run(gpu, self.drawn_on(gpu)))
    }

    async fn drawn_on(&self, gpu: &Gpu) -> Result<Vec<u8>, GpuError> {
        let PictureOrder { ref subject, sky, size } = self.0;
        let tint = Tint::of(sky);
        let picture = match subject {
            Subject::Puzzle(level) => Poster::new(gpu, level, tint, size)?.draw(&script::puzzle(level)).await?,
            Subject::Cover(cover) => cover::draw(gpu, cover, tint, size).await?,
            Subject::Solved(level, case) => {
                let board = level.solved_board().unwrap_or_else(|| level.board.clone());
                let moment = Moment::usual(level, &board, *case);
                LevelPicture { level, board: &board, moment, tint, size }.draw(gpu).await?
            }
            Subject::Animation(level, most_steps) => {
                let (mut poster, mut animation) = (Poster::new(gpu, level, tint, size)?, Animation::new(size));
                for shot in script::animation(level, *most_steps) {
                    animation.add(&poster.draw(&shot).await?, shot.delay);
                }
                return animation.into_gif().map_err(|error| GpuError::Failed(error.to_string()));
            }
        };
        picture.to_png().map_err(|error| GpuError::Failed(error.to_string()))
    }
}

impl Job for Export {
    type Answer = Result<Vec<u8>, String>;

    fn run(self, _: &JobContext, _: &dyn Fn(Self::Answer)) -> Self::Answer {
        #[cfg(desktop)]
        return self.file().map_err(|error| error.to_string());
        #[cfg(web)]
        Err("a browser cannot wait for its device".into())
    }

    #[cfg(web)]
    async fn run_in_a_browser(self, _: &JobContext, _: &dyn Fn(Self::Answer)) -> Self::Answer {
        let gpu = browser::open(Need::Drawing).await.map_err(|error| error.to_string())?;
        browser::run(&gpu, self.drawn_on(&gpu)).await.map_err(|error| error.to_string())
    }
}
