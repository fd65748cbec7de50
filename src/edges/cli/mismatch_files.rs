//! Writes a mismatch that `verify` has found: the shrunk level, and beside it any inputs and a picture of the rays.
//!
//! Only a file that was named with `-o` is ever replaced, and what it held is kept. Any other name that is taken gets a
//! number.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};

use super::csv_output::{write_header, write_row};
use super::engine::Steps;
use super::output::{deliver, is_standard_output, notice};
use super::rivals::{BothLights, Rival};
use crate::gpu::{Gpu, Need, blocking};
use crate::platform::{Disk, Storage as _};
use crate::rules::level::Level;
use crate::rules::text::{capitalised, printable};
use crate::rules::verify::Mismatch;
use crate::views::ui::board::difference_picture::{Comparison, difference_picture};

const PICTURE_SIZE: [u32; 2] = [1600, 900];

/// Writes the files, and says where they are. `asked` is the level's file as `-o` names it.
pub fn write_mismatch(
    mismatch: &Mismatch,
    rival: &mut impl Rival,
    title: &str,
    default_name: &str,
    asked: Option<&Path>,
    out: &mut impl Write,
) -> Result<()> {
    let level = Level::new(title, mismatch.trial.board.clone());
    let text = level.to_toml();
    let path = asked.map_or_else(|| harmless_path(Path::new(default_name), text.as_bytes()), Path::to_owned);
    deliver(text.as_bytes(), Some(&path), out)?;
    if is_standard_output(&path) {
        return Ok(());
    }
    writeln!(out, "The level: {}", shown(&path))?;

    if !mismatch.trial.inputs.is_empty() {
        let Steps { unfolded, rows } = Steps::new(&level.board, &mismatch.trial.inputs)?;
        let mut csv = Vec::new();
        write_header(&mut csv, &unfolded.inputs)?;
        rows.iter().try_for_each(|row| write_row(&mut csv, row))?;
        writeln!(out, "Its inputs, for `solstice run`: {}", shown(&write_beside(&path, "csv", &csv)?))?;
    }

    // The mismatch is the result, so a picture that cannot be made does not change the exit status.
    match draw(mismatch, rival, title).and_then(|png| write_beside(&path, "png", &png)) {
        Ok(picture) => writeln!(out, "The picture: {}", shown(&picture))?,
        Err(error) => notice(format!("the picture of the difference was not drawn: {error:#}")),
    }
    Ok(())
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}

fn draw(mismatch: &Mismatch, rival: &mut impl Rival, title: &str) -> Result<Vec<u8>> {
    let lights = rival.rays(mismatch)?.context("the answer for a step has no rays")?;
    let BothLights { board, case, rays: [ours, theirs] } = lights;
    let level = &Level::new(title, board);
    let comparison = Comparison {
        names: rival.names(),
        rays: [&ours, &theirs],
        marked_ray: mismatch.disagreement.ray(),
        marked_cell: mismatch.disagreement.cell(),
        caption: &format!("{}.", capitalised(&mismatch.disagreement.between(rival.names()))),
    };
    let draw =
        |gpu: &Gpu| blocking::run(gpu, difference_picture(gpu, level, &level.board, case, &comparison, PICTURE_SIZE));
    Ok(blocking::open_for(Need::Drawing, draw)?.to_png()?)
}

/// Writes a file that is named after the level's, and returns its path.
fn write_beside(level: &Path, extension: &str, bytes: &[u8]) -> Result<PathBuf> {
    let path = harmless_path(&level.with_extension(extension), bytes);
    deliver(bytes, Some(&path), &mut std::io::sink())?;
    Ok(path)
}

/// The first of `NAME.EXT`, `NAME.2.EXT`, `NAME.3.EXT` and so on that is free, or that holds `bytes` already.
fn harmless_path(wanted: &Path, bytes: &[u8]) -> PathBuf {
    let extension = wanted.extension().unwrap_or_default().to_string_lossy();
    let holds_the_same = |path: &Path| Disk.read(path, bytes.len() as u64 + 1).is_ok_and(|old| old == bytes);
    let mut path = wanted.to_owned();
    let mut number = 1;
    while path.symlink_metadata().is_ok() && !(path.is_file() && holds_the_same(&path)) {
        number += 1;
        path = wanted.with_extension(format!("{number}.{extension}"));
    }
    path
}
