//! `solstice share` and `solstice unshare`.

use std::ffi::OsString;
use std::io::{Read as _, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};

use super::output::deliver;
use super::pack::to_send;
use super::status::ExitStatus;
use crate::games::store::load_parcel;
use crate::platform::Disk;
use crate::rules::level::{MAX_FILE_BYTES, Parcel, Solutions, ascii_of, share_code_of};

#[derive(clap::Args)]
pub struct UnshareArgs {
    /// The code or link, in one piece or several, with any text around it; without it, standard input is read
    code: Vec<OsString>,
    /// Write the level here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn share(file: &Path, out: &mut impl Write) -> Result<ExitStatus> {
    let level = match load_parcel(&Disk, file)? {
        Parcel::Level(level) | Parcel::Solution(level) => level,
        Parcel::Pack(pack) => {
            writeln!(out, "{}", share_code_of(to_send(&pack, file, Solutions::Kept)?.as_bytes()))?;
            return Ok(ExitStatus::Done);
        }
    };
    ensure!(
        level.fits_in_a_file(),
        "{}: written out in full, the level is past the limit of 16 MiB, or of the entries in a file",
        file.display()
    );
    writeln!(out, "{}", level.share_code())?;
    Ok(ExitStatus::Done)
}

pub fn unshare(args: &UnshareArgs, out: &mut impl Write) -> Result<ExitStatus> {
    // The shell has cut the message where it had spaces or line breaks.
    let mut message = args.code.join("\n".as_ref()).into_encoded_bytes();
    if args.code.is_empty() {
        // This is enough to hold the longest code, and to see that a longer one is too long.
        std::io::stdin().take(3 * MAX_FILE_BYTES).read_to_end(&mut message).context("cannot read a share code")?;
    }
    let text = match Parcel::from_share_code(&ascii_of(&message))? {
        Parcel::Level(level) | Parcel::Solution(level) => level.to_toml(),
        Parcel::Pack(pack) => pack.packed(),
    };
    deliver(text.as_bytes(), args.output.as_deref(), out).map(|()| ExitStatus::Done)
}
