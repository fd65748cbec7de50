//! `solstice render`.

use std::io::{IsTerminal as _, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::engine::without_gpu;
use super::output::is_standard_output;
use super::{ExitStatus, LevelArgs, deliver, progress};
use crate::gpu::{Gpu, Need, blocking};
use crate::rules::text::counted;
use crate::views::ui::board::level_picture::level_picture;

const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// The PNG file to write, or - for standard output
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// The case whose light to draw, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    case: usize,
    /// The picture's size in pixels, from 16 to 8192 a side
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1920x1080", value_parser = parse_size)]
    size: [u32; 2],
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some([w.trim().parse().ok()?, h.trim().parse().ok()?]));
    let sides: [u32; 2] = sides.ok_or("write it as in 1920x1080")?;
    if sides.iter().all(|side| SIDES.contains(side)) {
        Ok(sides)
    } else {
        Err("the limits are 16 and 8192 pixels a side".into())
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitStatus> {
    let (level, board) = args.level.load()?;
    let (case, cases) = (args.case, board.cases.len());
    ensure!(
        (1..=cases).contains(&case),
        "there is no case {case}: the level has {}, numbered from 1",
        counted(cases, "case")
    );
    let is_the_level = args.output.canonicalize().ok() == args.level.file.canonicalize().ok();
    ensure!(!is_the_level, "{} is the level itself; give the picture another name", args.output.display());
    let would_garble = is_standard_output(&args.output) && std::io::stdout().is_terminal();
    ensure!(!would_garble, "standard output is a terminal, which cannot show a PNG file; redirect it");
    let spinner = progress::spinner("drawing");
    let draw = |gpu: &Gpu| blocking::run(gpu, level_picture(gpu, &level, &board, case - 1, args.size));
    let png = blocking::open_for(Need::Drawing, draw).map_err(without_gpu)?.to_png()?;
    spinner.finish_and_clear();
    deliver(&png, Some(&args.output), out)?;
    Ok(ExitStatus::Done)
}
