//! Which page of the game a window opens on, for the file that its command names.

use std::path::Path;

use anyhow::{Result, bail};

use super::output::notice;
use crate::games::flow::{Destination, EditorSource};
use crate::games::store::{load_level, load_parcel};
use crate::platform::{Disk, Storage as _};
use crate::rules::board::Board;
use crate::rules::level::{Level, Panel, Parcel, engine_names};
use crate::rules::text::{listed, quoted};

pub fn to_play(path: &Path) -> Result<Destination> {
    let parcel = load_parcel(&Disk, path)?;
    if let Parcel::Pack(pack) = &parcel
        && !pack.levels.is_empty()
    {
        pack.faults().for_each(notice);
    }
    Destination::of(parcel, Some(Disk.absolute(path))).map_err(anyhow::Error::msg)
}

pub fn to_edit(file: Option<&Path>) -> Result<Destination> {
    let draft = match file {
        None => EditorSource::Blank,
        Some(path) if !path.exists() => EditorSource::File(path.to_owned()),
        Some(path) => match load_parcel(&Disk, path)? {
            Parcel::Level(level) => file_or_copy(path, level),
            Parcel::Pack(pack) => EditorSource::Pack(pack.into()),
            Parcel::Solution(level) => EditorSource::Copy(level.without_solution().into()),
        },
    };
    Ok(Destination::Editor(draft))
}

pub fn to_the_engine(level: Option<&str>) -> Result<Destination> {
    let Some(wanted) = level.map(str::trim) else { return Ok(Destination::Engine) };
    let names = engine_names();
    let is_meant = |&index: &usize| {
        names[index].eq_ignore_ascii_case(&wanted.replace(' ', "-")) || wanted.parse() == Ok(index + 1)
    };
    match (0..names.len()).find(is_meant) {
        Some(index) => Ok(Destination::EngineLevel(index)),
        None => bail!("the Engine has no level {}; its levels are {}", quoted(wanted), listed(names, "and")),
    }
}

/// A puzzle opens as a copy, so that saving the machine does not turn the puzzle's own file into one.
pub fn to_the_workshop(file: Option<&Path>) -> Result<Destination> {
    let Some(path) = file else { return Ok(Destination::Editor(EditorSource::Workshop)) };
    let draft = match load_parcel(&Disk, path)? {
        Parcel::Level(level) if level.opens_in_the_workshop() || level.task.is_some() => file_or_copy(path, level),
        Parcel::Level(level) | Parcel::Solution(level) => EditorSource::Copy(as_a_machine(&level).into()),
        Parcel::Pack(_) => bail!("{}: this is a pack, not a machine; name one of its levels", path.display()),
    };
    Ok(Destination::Editor(draft))
}

/// A level that needs the chips of other files opens as a copy, which holds them all.
fn file_or_copy(path: &Path, level: Level) -> EditorSource {
    if load_level(&Disk, path).is_ok() { EditorSource::File(path.to_owned()) } else { EditorSource::Copy(level.into()) }
}

/// The level's board with any stored solution built in, and with nothing left to ask of a player.
fn as_a_machine(level: &Level) -> Level {
    let pieces = level.board.pieces().chain(level.solution.iter().flatten()).cloned().collect();
    let board = Board::new(level.board.size, pieces);
    Level { panel: Some(Panel::default()), chips: level.all_chips(), ..Level::new(&level.title, board) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_of_the_engine_is_found_by_its_name_or_its_number() {
        let index = engine_names().iter().position(|&name| name == "half-adder").unwrap();
        for wanted in ["half-adder", " Half Adder", &(index + 1).to_string()] {
            assert_eq!(to_the_engine(Some(wanted)).unwrap(), Destination::EngineLevel(index));
        }
        assert!(to_the_engine(Some("0")).unwrap_err().to_string().contains("its levels are nand, not,"));
    }

    #[test]
    fn a_file_of_the_engine_is_played_with_its_earlier_chips_and_edited_as_a_copy() {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("engine/1-bench/03-and.toml");
        let Ok(Destination::File(level, _)) = to_play(&file) else { panic!("no level") };
        assert!(level.chips.contains_key("not"));
        for opened in [to_edit(Some(&file)), to_the_workshop(Some(&file))] {
            assert_eq!(opened.unwrap(), Destination::Editor(EditorSource::Copy(level.clone())));
        }
    }

    #[test]
    fn the_workshop_opens_a_machine_s_own_file_and_a_solved_copy_of_a_puzzle() {
        let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/levels");
        let draft = |name: &str| match to_the_workshop(Some(&levels.join(name))) {
            Ok(Destination::Editor(draft)) => Ok(draft),
            Ok(_) => panic!("{name} does not open the editor"),
            Err(error) => Err(error.to_string()),
        };
        assert_eq!(draft("format-2.toml"), Ok(EditorSource::File(levels.join("format-2.toml"))));
        let Ok(EditorSource::Copy(copy)) = draft("format-2-steps.toml") else { panic!("a puzzle opens as a copy") };
        assert!(copy.opens_in_the_workshop() && copy.board.fixed.len() == 4 && copy.solution.is_none());
        assert!(draft("pack-1.solpack").unwrap_err().contains("not a machine"));
        assert!(draft("nowhere.toml").unwrap_err().contains("nowhere.toml: cannot be read"));
    }
}
