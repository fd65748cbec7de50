//! The commands that open a window. Whoever started one may have no terminal to read.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Context as _, Result};

use super::engine::{EngineFlag, without_gpu};
use super::{ExitStatus, notice, users_platform};
use crate::edges::app::{self, WindowError};
use crate::games::flow::Destination;
use crate::games::store::Home;
use crate::platform::{CrashLog, alert_if_unread, close_own_console};
use crate::rules::text::{capitalised, printable};
use crate::views::ui::Game;

#[derive(clap::Args)]
pub struct WindowArgs {
    /// Which tracer lights the board
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    engine: EngineFlag,
}

impl WindowArgs {
    pub fn open(&self, opening: Result<Destination>) -> ExitStatus {
        close_own_console();
        let (status, words) = match opening.and_then(|opening| self.run(opening)) {
            Ok(None) => return ExitStatus::Done,
            Ok(Some(last_words)) => (ExitStatus::Crashed, last_words),
            Err(error) => (ExitStatus::BadInput, format!("{error:#}")),
        };
        notice(&words);
        alert_if_unread(&capitalised(&printable(&words)));
        status
    }

    /// Returns what there is to say of a crash.
    fn run(&self, opening: Destination) -> Result<Option<String>> {
        let (render_scale, platform) = (fixed_render_scale()?, users_platform()?);
        let (log, drafts) = (CrashLog::keep_in(platform.home.clone()), Home(platform.clone()).drafts_folder());
        let engine = match self.engine {
            EngineFlag::Auto => app::TracerChoice::Auto,
            EngineFlag::Gpu => app::TracerChoice::Gpu,
            EngineFlag::Cpu => app::TracerChoice::Cpu,
        };
        let options = app::Options { engine, render_scale, notify: |text| notice(text) };
        let play = || {
            app::open(Game::new(platform, opening)?, options, &log).map_err(|error| match error {
                WindowError::Gpu(error) => without_gpu(error),
                other => other.into(),
            })
        };
        // The unwinding drops the game, which first writes all that it still had to.
        catch_unwind(AssertUnwindSafe(play)).map(|ended| ended.map(|()| None)).unwrap_or_else(|_| {
            Ok(Some(format!(
                "the game has crashed. {} Unsaved work from the editor is kept in {}, and the editor will offer it.",
                log.whereabouts().unwrap_or_default(),
                drafts.display()
            )))
        })
    }
}

/// `SOLSTICE_RENDER_SCALE`, in percent.
fn fixed_render_scale() -> Result<Option<u16>> {
    let Some(text) = std::env::var_os("SOLSTICE_RENDER_SCALE").filter(|text| !text.is_empty()) else { return Ok(None) };
    let scale = text.to_string_lossy().trim().parse::<f32>().ok().filter(|scale| (0.25..=1.0).contains(scale));
    let wrong = || format!("SOLSTICE_RENDER_SCALE is `{}`, but must be a number from 0.25 to 1", text.display());
    Ok(Some((scale.with_context(wrong)? * 100.0).round() as u16))
}
