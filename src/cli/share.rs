//! `solstice share` and `solstice unshare`.

use std::io::{Read as _, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};

use super::load_level;
use super::{ExitStatus, deliver};
use crate::level::{Level, MAX_FILE_BYTES};

#[derive(clap::Args)]
pub struct UnshareArgs {
    /// The code or link, in one piece or several, with any text around it; without it, standard input is read
    code: Vec<String>,
    /// Write the level here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn share(file: &Path, out: &mut impl Write) -> Result<ExitStatus> {
    let level = load_level(file)?;
    ensure!(
        level.fits_in_a_file(),
        "{}: written out in full, the level is past the limit of 16 MiB, or of the entries in a file",
        file.display()
    );
    writeln!(out, "{}", level.share_code())?;
    Ok(ExitStatus::Done)
}

pub fn unshare(args: &UnshareArgs, out: &mut impl Write) -> Result<ExitStatus> {
    let mut code = args.code.concat();
    if args.code.is_empty() {
        // Enough to hold the longest code, and to see that a longer one is too long.
        std::io::stdin().take(3 * MAX_FILE_BYTES).read_to_string(&mut code).context("cannot read a share code")?;
    }
    let text = Level::from_share_code(&code)?.to_toml();
    deliver(text.as_bytes(), args.output.as_deref(), out).map(|()| ExitStatus::Done)
}
