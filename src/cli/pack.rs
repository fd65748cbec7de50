//! `solstice pack` and `solstice unpack`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow, bail, ensure};

use super::{ExitStatus, deliver, notice};
use crate::level::{Pack, Parcel, Solutions};
use crate::platform::{Disk, Storage as _};
use crate::store::load_parcel;
use crate::text::{counted, has_ending};

#[derive(clap::Args)]
pub struct PackArgs {
    /// A folder of levels, with or without a pack.toml
    folder: PathBuf,
    /// Write it here instead of to standard output; .solpack is the usual ending
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Leave out each level's stored solution, and its comments
    #[arg(long)]
    no_solutions: bool,
}

#[derive(clap::Args)]
pub struct UnpackArgs {
    /// A packed file, or a file with a pack's share code in it
    file: PathBuf,
    /// The folder to write into; it is made if need be
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
}

fn load(path: &Path) -> Result<Box<Pack>> {
    match load_parcel(&Disk, path)? {
        Parcel::Pack(pack) => Ok(pack),
        Parcel::Level(_) | Parcel::Solution(_) => bail!("{}: this is one level, not a pack", path.display()),
    }
}

/// As one file. Every fault is named, so that they can be mended together.
pub fn to_send(pack: &Pack, path: &Path, solutions: Solutions) -> Result<String> {
    pack.faults().skip(1).for_each(notice);
    pack.to_send(solutions).map_err(|why| anyhow!("{}: not packed: {why}", path.display()))
}

pub fn pack(args: &PackArgs, out: &mut impl Write) -> Result<ExitStatus> {
    let solutions = if args.no_solutions { Solutions::LeftOut } else { Solutions::Kept };
    let is_one_of_its_files = |file: &PathBuf| {
        has_ending(file, "toml")
            && Disk.lies_within(&Disk.absolute(file).with_file_name("."), &args.folder).unwrap_or(false)
    };
    ensure!(
        !args.output.iter().any(is_one_of_its_files),
        "a .toml file in the pack's folder would be taken for a level; end its name in .solpack"
    );
    let text = to_send(&*load(&args.folder)?, &args.folder, solutions)?;
    deliver(text.as_bytes(), args.output.as_deref(), out).map(|()| ExitStatus::Done)
}

pub fn unpack(args: &UnpackArgs, out: &mut impl Write) -> Result<ExitStatus> {
    let pack = load(&args.file)?;
    crate::store::unpack(&Disk, &pack, &args.output).context("nothing was unpacked")?;
    pack.faults().for_each(notice);
    writeln!(out, "Unpacked {}.", counted(pack.levels.len(), "level"))?;
    Ok(ExitStatus::Done)
}
