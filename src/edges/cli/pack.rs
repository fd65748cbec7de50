//! `solstice pack` and `solstice unpack`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow, bail, ensure};

use super::output::{deliver, notice};
use super::status::ExitStatus;
use crate::games::store::{self, load_parcel};
use crate::platform::{Disk, Storage as _};
use crate::rules::level::{Pack, Parcel, Solutions};
use crate::rules::text::{counted, has_ending};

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

/// The text of the pack as one file. If it has faults, every one is named, so that they can be mended together.
pub fn to_send(pack: &Pack, path: &Path, solutions: Solutions) -> Result<String> {
    pack.faults().skip(1).for_each(notice);
    pack.to_send(solutions).map_err(|why| anyhow!("{}: not packed: {why}", path.display()))
}

pub fn pack(args: &PackArgs, out: &mut impl Write) -> Result<ExitStatus> {
    let solutions = if args.no_solutions { Solutions::LeftOut } else { Solutions::Kept };
    let pack = load(&args.folder)?;
    let folder = pack.folder.as_ref().unwrap_or(&args.folder);
    let is_one_of_its_files = |file: &PathBuf| {
        has_ending(file, "toml") && Disk.lies_within(&Disk.absolute(file).with_file_name("."), folder).unwrap_or(false)
    };
    ensure!(
        !args.output.iter().any(is_one_of_its_files),
        "a .toml file in the pack's folder would be taken for a level; end its name in .solpack"
    );
    let text = to_send(&pack, &args.folder, solutions)?;
    deliver(text.as_bytes(), args.output.as_deref(), out).map(|()| ExitStatus::Done)
}

/// A new folder is filled under another name and then renamed, so that not even a kill leaves half a pack in its place.
fn write_folder(pack: &Pack, folder: &Path) -> io::Result<()> {
    let folder = Disk.absolute(folder);
    match folder.parent() {
        Some(parent) if parent.is_dir() && folder.symlink_metadata().is_err() => {
            let scratch = tempfile::Builder::new().prefix("unfinished-unpack-").tempdir_in(parent)?;
            // The scratch folder is private to its owner, which the pack's should not be.
            let filled = scratch.path().join("pack");
            store::unpack(&Disk, pack, &filled)?;
            Disk.rename(&filled, &folder)
        }
        _ => store::unpack(&Disk, pack, &folder),
    }
}

pub fn unpack(args: &UnpackArgs, out: &mut impl Write) -> Result<ExitStatus> {
    let pack = load(&args.file)?;
    let failure = || format!("nothing was unpacked into {}", args.output.display());
    if let Some(Err(gap)) = pack.members.iter().find(|member| member.text.is_none()).map(|member| &member.level) {
        bail!("{}, since {} is not whole: {gap}", failure(), args.file.display());
    }
    write_folder(&pack, &args.output).with_context(failure)?;
    pack.faults().for_each(notice);
    writeln!(out, "Unpacked {}.", counted(pack.levels.len(), "level"))?;
    Ok(ExitStatus::Done)
}
