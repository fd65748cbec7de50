//! The user's own chips, which are kept apart from any machine.
//!
//! A chip is stored and shared as its test bench: a small machine in which it stands between its inputs and outputs. So
//! it needs no format of its own, and whoever opens its link sees it at work.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::fault::{ChipFault, remade};
use crate::games::store::shelf::ShelfChange;
use crate::games::store::{Home, load_level};
use crate::games::workshop::names::chip_names;
use crate::rules::board::{Board, Cell, Chip, Label, Piece, Pin, Size, chips_used_by};
use crate::rules::level::{Level, Panel, folded};
use crate::rules::optics::{Kind, MAX_SIDE};
use crate::rules::text::{in_reading_order, name_of};

/// The columns of a test bench in which the suns, the chip and the crystals stand.
const COLUMNS: [u16; 3] = [1, 6, 11];
/// The free rows above the chip, and again below it.
const FREE_ROWS: u16 = 2;

/// A machine in which each input of `chip` has a sun and each output a crystal.
pub fn test_bench(chip: &Arc<Chip>) -> Result<Level, ChipFault> {
    if chip.length() > usize::from(MAX_SIDE - 2 * FREE_ROWS) {
        return Err(ChipFault::TooLarge);
    }
    let [left, middle, right] = COLUMNS;
    let mut pieces = vec![Piece { chip: Some(chip.clone()), ..Piece::new(Kind::Chip, Cell::new(middle, FREE_ROWS)) }];
    for (kind, x, pins) in [(Kind::Sun, left, &chip.inputs), (Kind::Crystal, right, &chip.outputs)] {
        for (y, Pin { name, place, bits }) in (FREE_ROWS..).zip(pins.iter().cloned()) {
            pieces.push(Piece { name: Some(name), place, bits, ..Piece::new(kind, Cell::new(x, y)) });
        }
    }
    let size = Size::new(right + 2, chip.length() as u16 + 2 * FREE_ROWS);
    let level = Level { panel: Some(Panel::default()), ..Level::new(&*chip.name, Board::new(size, pieces)) };
    if level.fits_in_a_file() { Ok(level) } else { Err(ChipFault::TooLarge) }
}

/// The chip that `level` is the test bench of, if it is one.
pub fn shared_chip(level: &Level) -> Option<&Arc<Chip>> {
    let chip = level.board.fixed.first()?.chip.as_ref()?;
    if *chip.name == level.title && level.panel.is_some() { Some(chip) } else { None }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LibraryChip {
    pub path: PathBuf,
    pub chip: Arc<Chip>,
}

/// Every change first reads the folder again, since another window may have changed it.
pub struct ChipLibrary {
    home: Home,
    entries: Vec<LibraryChip>,
    faults: Vec<String>,
}

impl ChipLibrary {
    pub fn open(home: &Home) -> Self {
        let mut library = Self { home: home.clone(), entries: Vec::new(), faults: Vec::new() };
        for path in home.files_in(&home.chips_folder(), "toml") {
            if name_of(&path).starts_with('.') {
                continue;
            }
            match load_level(home.storage(), &path).as_ref().map(shared_chip) {
                Ok(Some(chip)) => library.entries.push(LibraryChip { path, chip: chip.clone() }),
                Ok(None) => library.faults.push(format!("{} holds no chip.", home.shown(&path))),
                Err(error) => library.faults.push(format!("{}: {}", home.shown(&path), error.cause)),
            }
        }
        library.entries.sort_by(|one, other| in_reading_order(&one.chip.name, &other.chip.name));
        library
    }

    pub fn read_again(&mut self) {
        *self = Self::open(&self.home);
    }

    /// Its chips, in the order of their names.
    pub fn entries(&self) -> &[LibraryChip] {
        &self.entries
    }

    /// A sentence for each file in its folder that could not be read. Such a file is left as it is.
    pub fn faults(&self) -> &[String] {
        &self.faults
    }

    /// The chips that have every word of `text` in their name or in the names of their pins, whatever the capitals.
    pub fn search(&self, text: &str) -> impl Iterator<Item = &LibraryChip> + use<'_> {
        let words = folded(text);
        self.entries.iter().filter(move |LibraryChip { chip, .. }| {
            let pins = chip.inputs.iter().chain(&chip.outputs).map(|pin| &pin.name);
            let names: Vec<String> = pins.chain([&chip.name]).map(|name| folded(name)).collect();
            words.split_whitespace().all(|word| names.iter().any(|name| name.contains(word)))
        })
    }

    fn named(&self, name: &str) -> Option<&LibraryChip> {
        self.entries.iter().find(|entry| *entry.chip.name == *name)
    }

    /// Keeps `chip`, under another name if a different chip has its own. Returns it as it is kept.
    pub fn keep(&mut self, chip: &Arc<Chip>) -> io::Result<Arc<Chip>> {
        self.read_again();
        let inner_chips = chips_used_by(&chip.pieces);
        let mut kept = chip.clone();
        for name in chip_names(&chip.name).filter(|name| !inner_chips.contains_key(name)) {
            kept = remade(chip, name, chip.pieces.clone()).map_err(io::Error::other)?;
            match self.named(&kept.name) {
                Some(entry) if entry.chip == kept => return Ok(kept),
                Some(_) => continue,
                None => break,
            }
        }
        self.write(&self.unused_path(), &kept)?;
        Ok(kept)
    }

    /// Keeps `chip` in place of the chip of its name, whose file goes where deleted things are kept. Returns that deletion,
    /// if there was such a chip.
    pub fn update(&mut self, chip: &Arc<Chip>) -> io::Result<Option<ShelfChange>> {
        self.read_again();
        let old = self.named(&chip.name).cloned();
        if old.as_ref().is_some_and(|old| old.chip == *chip) {
            return Ok(None);
        }
        self.write(&self.unused_path(), chip)?;
        old.map(|old| self.delete(&old.path)).transpose()
    }

    /// Gives the chip in the file `path` another name. The machines that use it have their own copies, which keep theirs.
    pub fn rename(&mut self, path: &Path, name: &str) -> io::Result<()> {
        self.read_again();
        let entry = self.entries.iter().find(|entry| entry.path == path);
        let chip = &entry.ok_or_else(|| io::Error::other("That chip is no longer in the library."))?.chip;
        if self.named(name).is_some_and(|other| other.path != path) || chips_used_by(&chip.pieces).contains_key(name) {
            return Err(io::Error::other(ChipFault::NameTaken(name.into())));
        }
        let renamed = remade(chip, name.into(), chip.pieces.clone()).map_err(io::Error::other)?;
        self.write(path, &renamed)
    }

    pub fn delete(&mut self, path: &Path) -> io::Result<ShelfChange> {
        let change = self.home.delete(path);
        self.read_again();
        change
    }

    /// Brings back the chip called `name`, which `deletion` took away. A chip that has taken its name since is kept
    /// under another, which is returned.
    pub fn bring_back(&mut self, name: &str, deletion: &ShelfChange) -> io::Result<Option<Label>> {
        self.read_again();
        let mut other_name = None;
        if let Some(LibraryChip { path, chip }) = self.named(name).cloned() {
            let inner_chips = chips_used_by(&chip.pieces);
            other_name =
                chip_names(&chip.name).find(|free| self.named(free).is_none() && !inner_chips.contains_key(free));
            self.rename(&path, other_name.as_deref().unwrap_or(name))?;
        }
        let undone = self.home.undo(deletion);
        self.read_again();
        undone.and(Ok(other_name))
    }

    fn unused_path(&self) -> PathBuf {
        self.home.unused_path(&self.home.chips_folder(), "chip", ".toml")
    }

    fn write(&mut self, path: &Path, chip: &Arc<Chip>) -> io::Result<()> {
        let text = test_bench(chip).map_err(io::Error::other)?.to_toml();
        self.home.storage().make_folder(&self.home.chips_folder())?;
        self.home.storage().write(path, text.as_bytes())?;
        self.read_again();
        Ok(())
    }
}
