//! `solstice export` and `solstice import`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context as _, Result, ensure};

use super::{ExitStatus, deliver, users_platform};
use crate::flow::GameState;

pub fn export(file: Option<&Path>, out: &mut impl Write) -> Result<ExitStatus> {
    let text = GameState::new(users_platform()?)?.exported_data().context("your data was not exported")?;
    deliver(text.as_bytes(), file, out).map(|()| ExitStatus::Done)
}

pub fn import(file: &Path, out: &mut impl Write) -> Result<ExitStatus> {
    let mut state = GameState::new(users_platform()?)?;
    let said = state.import_data(file).with_context(|| format!("cannot import {}", file.display()))?;
    state.keep_up();
    ensure!(state.notices.is_empty(), "{}", state.notices.join(" "));
    writeln!(out, "{said}")?;
    Ok(ExitStatus::Done)
}
