//! The Engine: chapters of build levels, in which each level is read with the chips of those before it.
//!
//! Its folder has an `engine.toml`, and a folder for each chapter. A file `NN-id.toml` there is a level, and a file
//! `NN-id.chips.toml` holds *gifts*: chips that nobody has to build, and that count from the level `NN` on.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::campaign::id_of;
use super::chapter::{Chapter, ChapterLevel};
use super::chip_table::read_chips;
use super::format::{MACHINE_FORMAT, read_format};
use super::manifest::{Manifest, PACK_FILE};
use super::pack::is_a_manifest;
use super::value::{Fault, Table, document};
use super::{Level, LevelError};
use crate::rules::board::{Chip, Chips, Piece, count_unfolded};
use crate::rules::text::{has_ending, in_reading_order, quoted};

/// The file that makes a folder an Engine. It has the keys of a `pack.toml`.
pub const ENGINE_FILE: &str = "engine.toml";

/// A level's id in the player's progress is this and then its name, so that no level of the campaign can have it.
const ID_PREFIX: &str = "engine-";

/// A folder, a file's name in it, and its text.
const BUILT_IN: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/engine.rs"));

/// One file of a chapter.
#[derive(Clone, Debug)]
pub struct EngineFile {
    pub folder: String,
    pub name: String,
    pub text: String,
}

impl EngineFile {
    /// Its path within the Engine's folder.
    pub fn path(&self) -> String {
        format!("{}/{}", self.folder, self.name)
    }

    fn error(&self, cause: &str) -> LevelError {
        LevelError::of_the_whole(&self.path(), cause)
    }
}

fn holds_gifts(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(stem, _)| has_ending(stem, "chips"))
}

fn is_a_level(name: &str) -> bool {
    !holds_gifts(name) && !is_a_manifest(name.as_ref())
}

/// The order of play. Gifts come before the level that has their number.
fn order_of_play([folder, name]: [&str; 2], [other_folder, other_name]: [&str; 2]) -> std::cmp::Ordering {
    let number = |name: &str| name.split_once('-').and_then(|(number, _)| number.parse::<u32>().ok());
    let rank = |name: &str| (!is_a_manifest(name.as_ref()), number(name), !holds_gifts(name));
    in_reading_order(folder, other_folder)
        .then(rank(name).cmp(&rank(other_name)))
        .then_with(|| in_reading_order(name, other_name))
}

/// The names of the built-in levels in the order of play. This reads no file, so an address costs nothing to follow.
pub fn engine_names() -> Vec<&'static str> {
    let mut levels: Vec<[&str; 2]> = BUILT_IN.iter().map(|&(folder, name, _)| [folder, name]).collect();
    levels.retain(|[_, name]| is_a_level(name));
    levels.sort_by(|&one, &other| order_of_play(one, other));
    levels.into_iter().map(|[_, name]| id_of(name)).collect()
}

/// The gifts of the built-in Engine, and the chips of its stored solutions. They are read once.
pub fn stored_chips() -> Result<&'static Chips, &'static LevelError> {
    static CHIPS: LazyLock<Result<Chips, LevelError>> = LazyLock::new(|| {
        let engine = Engine::built_in()?;
        Ok(engine.inherited(&vec![None; engine.levels.len()])?.chips)
    });
    CHIPS.as_ref()
}

pub struct Engine {
    pub manifest: Manifest,
    /// The levels with the stored chips. They are the standard by which a player's machines are judged.
    pub levels: Vec<ChapterLevel>,
    /// The files of the levels and the gifts, in the order of play.
    files: Vec<EngineFile>,
}

/// The Engine as one player has built it.
pub struct Inheritance {
    /// The levels that were asked for, each with the player's chips wherever those could be used.
    pub levels: Vec<Level>,
    /// The chips of those levels, and the gifts among them.
    pub chips: Chips,
    /// The indices of the levels whose stored chip stands in although the player has won them.
    pub passed_over: Vec<usize>,
}

impl Engine {
    pub fn built_in() -> Result<Self, LevelError> {
        let manifest = Manifest::parse(include_str!("../../../engine/engine.toml"), ENGINE_FILE)?;
        let file = |&(folder, name, text): &(&str, &str, &str)| EngineFile {
            folder: folder.into(),
            name: name.into(),
            text: text.into(),
        };
        match Self::read(manifest, BUILT_IN.iter().map(file).collect()) {
            (engine, None) => Ok(engine),
            (_, Some(fault)) => Err(fault),
        }
    }

    /// Reads the levels as far as the first fault, since those after it may need the chip that it would have given.
    pub fn read(manifest: Manifest, mut files: Vec<EngineFile>) -> (Self, Option<LevelError>) {
        files.sort_by(|one, other| order_of_play([&one.folder, &one.name], [&other.folder, &other.name]));
        let mut engine = Self { manifest, levels: Vec::new(), files: Vec::new() };
        let (mut chips, mut manifests) = (Chips::new(), BTreeMap::new());
        let fault = files.into_iter().try_for_each(|file| engine.add(file, &mut chips, &mut manifests)).err();
        (engine, fault)
    }

    /// `manifests` has those of the chapters so far, by their folders.
    fn add(
        &mut self,
        file: EngineFile,
        chips: &mut Chips,
        manifests: &mut BTreeMap<String, Manifest>,
    ) -> Result<(), LevelError> {
        if is_a_manifest(file.name.as_ref()) {
            manifests.insert(file.folder.clone(), Manifest::parse(&file.text, &file.path())?);
            return Ok(());
        }
        if holds_gifts(&file.name) {
            *chips = with_gifts(&file, chips)?;
        } else {
            let level = Level::parse_with(&file.text, &file.path(), chips)?;
            let id = format!("{ID_PREFIX}{}", id_of(&file.name));
            if level.task.is_none() {
                return Err(file.error("a level of the Engine needs a `task`"));
            } else if self.levels.iter().any(|earlier| earlier.id == id) {
                return Err(file.error(&format!(
                    "saves could not tell it from another level called {}",
                    quoted(id_of(&file.name))
                )));
            }
            pass_on(&file, &level, level.solution.as_deref().unwrap_or_default(), chips)?;
            let manifest = manifests.get(&file.folder);
            let manifest = manifest.ok_or_else(|| file.error(&format!("its chapter has no {PACK_FILE}")))?;
            let (chapter, number) = self.next_place(&file.folder, manifest);
            self.levels.push(ChapterLevel { id, chapter, number, level: Arc::new(level) });
        }
        self.files.push(file);
        Ok(())
    }

    /// The chapter of the next level, which lies in `folder`, and its number there.
    fn next_place(&self, folder: &str, manifest: &Manifest) -> (Arc<Chapter>, usize) {
        match self.levels.last().zip(self.level_files().last()) {
            Some((last, file)) if file.folder == folder => (last.chapter.clone(), last.number + 1),
            _ => {
                let index = self.levels.last().map_or(0, |last| last.chapter.index + 1);
                (Arc::new(Chapter { prelude: manifest.prelude.clone(), ..Chapter::of(manifest, index) }), 1)
            }
        }
    }

    pub fn is_a_levels_id(id: &str) -> bool {
        id.starts_with(ID_PREFIX)
    }

    /// The file of each level.
    pub fn level_files(&self) -> impl Iterator<Item = &EngineFile> {
        self.files.iter().filter(|file| is_a_level(&file.name))
    }

    /// Reads as many levels as `wins` has entries, anew, with a player's chips. Each entry is the saved machine that has
    /// won that level. A level without one lends its stored solution, which is itself made of the player's chips.
    pub fn inherited(&self, wins: &[Option<&str>]) -> Result<Inheritance, LevelError> {
        let mut trusted = wins.to_vec();
        loop {
            let mut inheritance = Inheritance { levels: Vec::new(), chips: Chips::new(), passed_over: Vec::new() };
            let Err(fault) = self.inherit(&mut trusted, &mut inheritance) else {
                inheritance.passed_over = (0..wins.len()).filter(|&index| wins[index] != trusted[index]).collect();
                return Ok(inheritance);
            };
            // The files are sound with the stored chips, so the player's have taken a machine past a limit. The one
            // that is furthest beyond the size of the stored one gives way.
            let excess = |&index: &usize| {
                let given = self.levels[index].level.gives();
                let own = given.and_then(|name| inheritance.chips.get(name)).map_or(0, |chip| size_of(&chip.pieces));
                let stored = self.levels[index].level.solved_board().map_or(0, |board| size_of(board.pieces()));
                own * 1000 / stored.max(1)
            };
            let in_use = (0..inheritance.levels.len()).filter(|&index| trusted[index].is_some());
            let Some(index) = in_use.max_by_key(excess) else { return Err(fault) };
            trusted[index] = None;
        }
    }

    /// A machine that no longer fits its level is taken out of `wins`.
    fn inherit(&self, wins: &mut [Option<&str>], into: &mut Inheritance) -> Result<(), LevelError> {
        for file in &self.files {
            let Some(win) = wins.get_mut(into.levels.len()) else { break };
            if holds_gifts(&file.name) {
                into.chips = with_gifts(file, &into.chips)?;
                continue;
            }
            let level = Level::parse_with(&file.text, &file.path(), &into.chips)?;
            let own = win.and_then(|work| level.read_work(work).ok());
            if own.is_none_or(|placed| pass_on(file, &level, &placed, &mut into.chips).is_err()) {
                *win = None;
                pass_on(file, &level, level.solution.as_deref().unwrap_or_default(), &mut into.chips)?;
            }
            into.levels.push(level);
        }
        Ok(())
    }
}

/// How many pieces these are when unfolded.
fn size_of<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> usize {
    count_unfolded(pieces).unwrap_or_default()
}

/// Adds the chip that `level` gives for a machine of the `placed` pieces.
fn pass_on(file: &EngineFile, level: &Level, placed: &[Piece], chips: &mut Chips) -> Result<(), LevelError> {
    let Some(chip) = level.chip_of(placed) else { return Ok(()) };
    let chip: Chip = chip.map_err(|error| file.error(&format!("the chip that it gives {error}")))?;
    if chips.contains_key(&chip.name) || level.chips.contains_key(&chip.name) {
        return Err(file.error(&format!("it gives the chip {}, but that name is taken", quoted(&chip.name))));
    }
    chips.insert(chip.name.clone(), Arc::new(chip));
    Ok(())
}

/// The `known` chips, and those of a file of gifts.
fn with_gifts(file: &EngineFile, known: &Chips) -> Result<Chips, LevelError> {
    let read = || -> Result<Chips, Fault> {
        let document = document(&file.text)?;
        let root = Table::root(document.get_ref(), "a file of gifts");
        read_format(root.require("format")?, MACHINE_FORMAT)?;
        root.allow_only(&["format", "chips"])?;
        read_chips(root.require("chips")?, known)
    };
    read().map_err(|fault| fault.in_file(&file.text, &file.path()))
}
