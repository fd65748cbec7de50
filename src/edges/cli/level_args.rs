//! The arguments that name one level, and loading it.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};

use super::output::notice;
use crate::games::store::{self, engine_levels_at, load_parcel};
use crate::platform::Disk;
use crate::rules::board::Board;
use crate::rules::level::{Level, LevelError, Parcel, is_a_manifest};

#[derive(clap::Args)]
pub struct LevelArgs {
    /// A level file
    pub file: PathBuf,
    /// Place the level's stored solution first
    #[arg(long)]
    pub solution: bool,
}

impl LevelArgs {
    /// The level, and its board as the arguments want it.
    pub fn load(&self) -> Result<(Level, Board)> {
        let level = load_level(&self.file)?;
        let board = board_of(&level, self.solution).with_context(|| self.file.display().to_string())?;
        Ok((level, board))
    }
}

pub fn board_of(level: &Level, with_solution: bool) -> Result<Board> {
    if with_solution {
        level.solved_board().context("--solution was given, but the level stores no `solution`")
    } else {
        Ok(level.board.clone())
    }
}

/// The bare board of a build level is only its suns and targets, which nobody means by its file. That of a puzzle may be
/// meant, so there this only says what is left out.
pub fn require_a_machine(level: &Level, with_solution: bool, file: &Path) -> Result<()> {
    ensure!(
        with_solution || level.task.is_none(),
        "{} asks for a machine, and has none on its board; add --solution for the stored one",
        file.display()
    );
    if !with_solution && level.solution.is_some() {
        notice(format!("{} is taken without its stored solution; --solution places that", file.display()));
    }
    Ok(())
}

pub fn load_level(path: &Path) -> Result<Level, LevelError> {
    if is_a_manifest(path) && matches!(load_parcel(&Disk, path), Ok(Parcel::Pack(_))) {
        let cause = "this is a pack, not a level; name one of its levels".into();
        return Err(LevelError { file: path.display().to_string(), line: None, cause });
    }
    if path.is_file()
        && let Some(mut found) = engine_levels_at(&Disk, path)
        && let Some(read) = found.levels.pop().map(|(level, _)| Ok(level)).or(found.fault.map(Err))
    {
        return read;
    }
    store::load_level(&Disk, path)
}
