//! The commands that open a window. Whoever started one may have no terminal to read.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Context as _, Result};

use super::data::users_platform;
use super::engine::{EngineFlag, without_gpu};
use super::output::notice;
use super::status::ExitStatus;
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
        let (status, message) = match opening.and_then(|opening| self.run(opening)) {
            Ok(None) => return ExitStatus::Done,
            Ok(Some(crash_report)) => (ExitStatus::Crashed, crash_report),
            Err(error) => (ExitStatus::BadInput, format!("{error:#}")),
        };
        notice(&message);
        alert_if_unread(&capitalised(&printable(&message)));
        status
    }

    /// Runs the game until its window closes. After a crash, it returns a message that says where the log and the drafts are.
    fn run(&self, opening: Destination) -> Result<Option<String>> {
        let render_scale = fixed_render_scale()?;
        let platform = users_platform()?;
        let log = CrashLog::keep_in(platform.home.clone());
        let drafts = Home(platform.clone()).drafts_folder();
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

/// The value of `SOLSTICE_RENDER_SCALE` in percent, if it is set.
fn fixed_render_scale() -> Result<Option<u16>> {
    let Some(text) = std::env::var_os("SOLSTICE_RENDER_SCALE").filter(|text| !text.is_empty()) else { return Ok(None) };
    let scale = text.to_string_lossy().trim().parse::<f32>().ok().filter(|scale| (0.25..=1.0).contains(scale));
    let wrong = || format!("SOLSTICE_RENDER_SCALE is `{}`, but must be a number from 0.25 to 1", text.display());
    Ok(Some((scale.with_context(wrong)? * 100.0).round() as u16))
}
