//! `solstice render`: a picture of a level or a pack as a PNG file, or an animation as a GIF.

use std::io::{IsTerminal as _, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::engine::without_gpu;
use super::output::{is_standard_output, require_another_file};
use super::{ExitStatus, LevelArgs, deliver, load_level, notice, progress};
use crate::games::edit::{PictureOrder, Subject};
use crate::games::store::{load_pack, load_parcel, manifest_in};
use crate::gpu::{Gpu, Need, blocking};
use crate::platform::{Disk, Storage as _};
use crate::rules::board::Board;
use crate::rules::level::{Level, LevelError, Parcel, campaign};
use crate::rules::text::{counted, has_ending};
use crate::rules::trace::{CpuTracer, Layout};
use crate::views::render::{Animation, Tint};
use crate::views::ui::Export;
use crate::views::ui::board::level_picture::{LevelPicture, Moment};

const USUAL_SIZE: [u32; 2] = [1920, 1080];
const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// The PNG file to write, or the GIF file of an animation, or - for standard output
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// The case whose light to draw, from 1 [default: 1]
    #[arg(long, value_name = "N")]
    case: Option<usize>,
    /// The round whose light to draw, from 1, to see gates settle [default: the case's last]
    #[arg(long, value_name = "N")]
    round: Option<u32>,
    /// The step of a machine to draw, from 1 to 1000000 [default: 1]
    #[arg(long, value_name = "N", conflicts_with_all = ["case", "round"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    step: Option<u32>,
    /// Draw the puzzle with its title and its briefcase, and with no letter read
    #[arg(long, group = "kind", conflicts_with_all = ["solution", "case", "round", "step"])]
    puzzle: bool,
    /// Draw the cover of a pack; FILE is then a folder of levels or a packed file
    #[arg(long, group = "kind", conflicts_with_all = ["solution", "case", "round", "step"])]
    cover: bool,
    /// Draw the stored solution being placed, or a machine running, as a looping GIF; a name in .gif asks for this too
    #[arg(long, group = "kind")]
    animate: bool,
    /// The most steps or cases that an animation shows, from 1 to 1000 [default: 32]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    steps: Option<u32>,
    /// The picture's size in pixels, from 16 to 8192 a side [default: 1920x1080, or 800x450 for an animation]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_size)]
    size: Option<[u32; 2]>,
}

impl Args {
    /// The picture that is asked for, unless that is the plain board.
    fn order(&self) -> Result<Option<PictureOrder>> {
        let file = &self.level.file;
        let is_animated = self.animate || has_ending(&self.output, "gif");
        ensure!(is_animated || self.steps.is_none(), "--steps is for --animate; --step draws one step");
        let (subject, sky) = if is_animated {
            let is_of_a_still = self.puzzle || self.cover || self.step.or(self.round).is_some() || self.case.is_some();
            ensure!(
                !is_of_a_still,
                "a GIF is an animation, which takes no --puzzle, --cover, --case, --round or --step"
            );
            ensure!(!has_ending(&self.output, "png"), "an animation is a GIF; end its name in .gif");
            let longest = Animation::LONGEST_SIDE;
            ensure!(
                self.size.iter().flatten().all(|&side| side <= longest),
                "an animation's limit is {longest} pixels a side"
            );
            let level = load_level(file)?;
            ensure!(
                Subject::can_animate(&level),
                "{}: it stores no `solution` to animate; if it is a machine to run, give it a `[panel]`",
                file.display()
            );
            let sky = sky_of(file, &level)?;
            (Subject::Animation(level, self.steps.unwrap_or(Subject::USUAL_STEPS)), sky)
        } else if self.cover {
            let Parcel::Pack(pack) = load_parcel(&Disk, file)? else {
                bail!("{}: this is one level, and only a pack has a cover; try --puzzle", file.display());
            };
            pack.faults().for_each(notice);
            ensure!(!pack.levels.is_empty(), "{}: it holds no level that can be read", file.display());
            (Subject::cover_of(&pack), pack.manifest.sky)
        } else if self.puzzle {
            let level = load_level(file)?;
            let sky = sky_of(file, &level)?;
            (Subject::Puzzle(level), sky)
        } else {
            return Ok(None);
        };
        Ok(Some(PictureOrder { size: self.size.unwrap_or(subject.usual_size()), subject, sky }))
    }

    /// The light that is asked for, if the level has it.
    fn moment(&self, level: &Level, board: &Board) -> Result<Moment> {
        if let Some(step) = self.step {
            return Moment::of_step(level, board, step).map_err(anyhow::Error::msg);
        }
        if self.case.is_none() && self.round.is_none() {
            return Ok(Moment::usual(level, board, 0));
        }
        ensure!(board.steps.is_empty(), "the level has a table of steps, and no cases; choose a step with --step");
        let (case, cases) = (self.case.unwrap_or(1), board.cases.len());
        ensure!(
            (1..=cases).contains(&case),
            "there is no case {case}: the level has {}, numbered from 1",
            counted(cases, "case")
        );
        if let Some(round) = self.round {
            let last = last_round(board, case - 1);
            ensure!(
                (1..=last).contains(&round),
                "there is no round {round}: case {case} has {}, numbered from 1",
                counted(last, "round")
            );
        }
        Ok(Moment::Case { case: case - 1, round: self.round })
    }
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some([w.trim().parse().ok()?, h.trim().parse().ok()?]));
    let sides: [u32; 2] = sides.ok_or("write it as in 1920x1080")?;
    if sides.iter().all(|side| SIDES.contains(side)) {
        Ok(sides)
    } else {
        Err(format!("the limits are {} and {} pixels a side", SIDES.start(), SIDES.end()))
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitStatus> {
    require_another_file("the picture", &args.output, &args.level.file)?;
    let would_garble = is_standard_output(&args.output) && std::io::stdout().is_terminal();
    ensure!(!would_garble, "standard output is a terminal, which cannot show a PNG file; redirect it");

    let picture = match args.order()? {
        Some(order) => {
            let spinner = progress::spinner("drawing");
            let file = Export(order).file().map_err(without_gpu)?;
            spinner.finish_and_clear();
            file
        }
        None => plain_picture(args)?,
    };
    deliver(&picture, Some(&args.output), out)?;
    Ok(ExitStatus::Done)
}

fn plain_picture(args: &Args) -> Result<Vec<u8>> {
    let (level, board) = args.level.load()?;
    let moment = args.moment(&level, &board)?;
    let tint = Tint::of(sky_of(&args.level.file, &level)?);
    let picture = LevelPicture { level: &level, board: &board, moment, tint, size: args.size.unwrap_or(USUAL_SIZE) };
    let spinner = progress::spinner("drawing");
    let draw = |gpu: &Gpu| blocking::run(gpu, picture.draw(gpu));
    let png = blocking::open_for(Need::Drawing, draw).map_err(without_gpu)?.to_png()?;
    spinner.finish_and_clear();
    Ok(png)
}

/// The round in which a case settles, or is found unstable or overloaded.
fn last_round(board: &Board, case: usize) -> u32 {
    CpuTracer::default().light(&Layout::new(board), case).outcome.rounds
}

/// The sky of the pack that `file` belongs to, or else that of the campaign's chapter that has the same puzzle.
pub fn sky_of(file: &Path, level: &Level) -> Result<Option<[[f32; 3]; 3]>, LevelError> {
    // A pack may keep levels in subfolders, so its manifest is the nearest one on the way up.
    let file = Disk.absolute(file);
    if let Some(folder) = file.ancestors().skip(1).find(|folder| manifest_in(&Disk, folder).is_some()) {
        match load_pack(&Disk, folder) {
            Ok(pack) if pack.manifest.sky.is_some() && pack.levels.iter().any(|entry| *entry.level == *level) => {
                return Ok(pack.manifest.sky);
            }
            Ok(_) => {}
            Err(error) => notice(format!("the pack's sky is not used: {error}")),
        }
    }
    // Comparing the sizes first spares working out the id of nearly every puzzle.
    let is_the_same = |other: &Level| other.board.size == level.board.size && other.puzzle_id() == level.puzzle_id();
    let entry = campaign()?.into_iter().find(|entry| is_the_same(&entry.level));
    Ok(entry.and_then(|entry| entry.chapter.sky))
}
