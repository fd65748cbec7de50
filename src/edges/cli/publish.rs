//! `solstice publish`: a level, a machine or a pack as one web page.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};

use super::output::{deliver, is_standard_output, notice, require_another_file};
use super::progress;
use super::render::sky_of;
use super::status::ExitStatus;
use crate::games::edit::{PictureOrder, Subject};
use crate::games::store::load_parcel;
use crate::games::store::publishing::{Publication, Site, WebAddress, Work};
use crate::platform::{Disk, site_folders};
use crate::rules::level::{PACKED, Parcel, Solutions};
use crate::rules::text::has_ending;
use crate::views::ui::Export;

/// A page is within this unless its work is very large.
const USUAL_MOST_BYTES: usize = 6_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// A level or a machine, a folder of levels, or a packed file
    path: PathBuf,
    /// The page to write, or - for standard output
    #[arg(short, long, value_name = "OUT.html")]
    output: PathBuf,
    /// The built site, where it does not lie beside the program
    #[arg(long, value_name = "FOLDER")]
    site: Option<PathBuf>,
    /// Leave out each level's stored solution
    #[arg(long)]
    no_solutions: bool,
    /// Where the page will be hosted; its picture for link previews is then written beside it, as OUT.preview.png
    #[arg(long, value_name = "URL", value_parser = WebAddress::parse)]
    address: Option<WebAddress>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitStatus> {
    let solutions = if args.no_solutions { Solutions::LeftOut } else { Solutions::Kept };
    let parcel = load_parcel(&Disk, &args.path)?;
    let has_a_task = match &parcel {
        Parcel::Level(level) | Parcel::Solution(level) => level.task.is_some(),
        Parcel::Pack(pack) => pack.levels.iter().any(|entry| entry.level.task.is_some()),
    };
    if args.no_solutions && has_a_task {
        notice("a build level keeps its solution, since the player's machine is judged against it");
    }
    let (work, subject, sky) = match parcel {
        Parcel::Level(level) | Parcel::Solution(level) => {
            let sky = sky_of(&args.path, &level)?;
            (Work::of_a_level(&level, solutions), Subject::Puzzle(level), sky)
        }
        Parcel::Pack(pack) => {
            pack.faults().skip(1).for_each(notice);
            (Work::of_a_pack(&pack, solutions), Subject::cover_of(&pack), pack.manifest.sky)
        }
    };
    let work = work.map_err(|why| anyhow!("{}: not published: {why}", args.path.display()))?;
    ensure!(
        !has_ending(&args.output, "toml") && !has_ending(&args.output, PACKED),
        "{} is no name for a page; end it in .html",
        args.output.display()
    );
    require_another_file("the page", &args.output, &args.path)?;
    ensure!(args.address.is_none() || !is_standard_output(&args.output), "--address needs a file's name after -o");
    let folders = args.site.clone().map_or_else(site_folders, |folder| vec![folder]);
    let site = Site::find(&Disk, &folders).map_err(|why| anyhow!("{why}. --site names its folder"))?;

    let publication = Publication { site, work, address: args.address.clone() };
    let spinner = progress::spinner("drawing");
    let preview = Export(PictureOrder { subject, sky, size: publication.preview_size() }).file();
    spinner.finish_and_clear();
    let preview = preview.inspect_err(|why| notice(format!("the page has no picture for link previews: {why}")));
    for (path, bytes) in publication.files(&args.output, preview.ok()) {
        deliver(&bytes, Some(&path), out)?;
        if bytes.len() >= USUAL_MOST_BYTES {
            notice(format!("{} takes {:.1} MB, which is more than usual", path.display(), bytes.len() as f64 / 1e6));
        }
    }
    Ok(ExitStatus::Done)
}
