//! `solstice export` and `solstice import`.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;

use anyhow::{Context as _, Result};

use super::{ExitStatus, deliver, users_platform};
use crate::games::flow::backup;

pub fn export(file: Option<&Path>, out: &mut impl Write) -> Result<ExitStatus> {
    let text = backup::export(&users_platform()?, HashMap::new()).context("your data was not exported")?;
    deliver(text.as_bytes(), file, out).map(|()| ExitStatus::Done)
}

pub fn import(file: &Path, out: &mut impl Write) -> Result<ExitStatus> {
    let said = backup::import(&users_platform()?, file).with_context(|| format!("cannot import {}", file.display()))?;
    writeln!(out, "{said}")?;
    Ok(ExitStatus::Done)
}
