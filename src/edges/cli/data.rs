//! `solstice export` and `solstice import`.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;

use anyhow::{Context as _, Result};

use super::output::deliver;
use super::status::ExitStatus;
use crate::games::flow::backup;
use crate::platform::{Platform, home_folder};

/// The platform whose storage holds the user's own saves and levels.
pub fn users_platform() -> Result<Platform> {
    home_folder().map(Platform::native).context("there is no home folder to keep saves in; set SOLSTICE_HOME to one")
}

pub fn export(file: Option<&Path>, out: &mut impl Write) -> Result<ExitStatus> {
    let text = backup::export(&users_platform()?, HashMap::new()).context("your data was not exported")?;
    deliver(text.as_bytes(), file, out).map(|()| ExitStatus::Done)
}

pub fn import(file: &Path, out: &mut impl Write) -> Result<ExitStatus> {
    let changes =
        backup::import(&users_platform()?, file).with_context(|| format!("cannot import {}", file.display()))?;
    writeln!(out, "{changes}")?;
    Ok(ExitStatus::Done)
}
