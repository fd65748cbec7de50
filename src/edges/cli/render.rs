//! `solstice render`: a picture of a level as a PNG file.

use std::io::{IsTerminal as _, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::engine::without_gpu;
use super::output::is_standard_output;
use super::{ExitStatus, LevelArgs, deliver, notice, progress};
use crate::games::store::{load_pack, manifest_in};
use crate::gpu::{Gpu, Need, blocking};
use crate::platform::{Disk, Storage as _};
use crate::rules::board::Board;
use crate::rules::level::{Level, LevelError, campaign};
use crate::rules::text::counted;
use crate::rules::trace::{CpuTracer, Layout};
use crate::views::render::Tint;
use crate::views::ui::board::level_picture::{LevelPicture, Moment};

const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// The PNG file to write, or - for standard output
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
    /// The picture's size in pixels, from 16 to 8192 a side
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1920x1080", value_parser = parse_size)]
    size: [u32; 2],
}

impl Args {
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
    let (level, board) = args.level.load()?;
    let moment = args.moment(&level, &board)?;
    let is_the_level = args.output.canonicalize().ok() == args.level.file.canonicalize().ok();
    ensure!(!is_the_level, "{} is the level itself; give the picture another name", args.output.display());
    let would_garble = is_standard_output(&args.output) && std::io::stdout().is_terminal();
    ensure!(!would_garble, "standard output is a terminal, which cannot show a PNG file; redirect it");

    let tint = sky_of(&args.level.file, &level)?;
    let picture = LevelPicture { level: &level, board: &board, moment, tint, size: args.size };
    let spinner = progress::spinner("drawing");
    let draw = |gpu: &Gpu| blocking::run(gpu, picture.draw(gpu));
    let png = blocking::open_for(Need::Drawing, draw).map_err(without_gpu)?.to_png()?;
    spinner.finish_and_clear();
    deliver(&png, Some(&args.output), out)?;
    Ok(ExitStatus::Done)
}

/// The round in which a case settles, or is found unstable or overloaded.
fn last_round(board: &Board, case: usize) -> u32 {
    CpuTracer::default().light(&Layout::new(board), case).outcome.rounds
}

/// The sky of the pack that `file` belongs to, or else that of the campaign's chapter that has the same puzzle.
fn sky_of(file: &Path, level: &Level) -> Result<Tint, LevelError> {
    // A pack may keep levels in subfolders, so its manifest is the nearest one on the way up.
    let file = Disk.absolute(file);
    if let Some(folder) = file.ancestors().skip(1).find(|folder| manifest_in(&Disk, folder).is_some()) {
        match load_pack(&Disk, folder) {
            Ok(pack) if pack.manifest.sky.is_some() && pack.levels.iter().any(|entry| *entry.level == *level) => {
                return Ok(Tint::of(pack.manifest.sky));
            }
            Ok(_) => {}
            Err(error) => notice(format!("the pack's sky is not used: {error}")),
        }
    }
    // Comparing the sizes first spares working out the id of nearly every puzzle.
    let is_the_same = |other: &Level| other.board.size == level.board.size && other.puzzle_id() == level.puzzle_id();
    let entry = campaign()?.into_iter().find(|entry| is_the_same(&entry.level));
    Ok(Tint::of(entry.and_then(|entry| entry.chapter.sky)))
}
