//! The Engine as one player has it: which of its chips are their own, and what they have built on each level.
//!
//! Nothing records that a level was skipped. Every level is open, and one that is not won lends its stored chip.

use std::sync::Arc;

use super::destination::Destination;
use super::save_names::machine_by_id;
use super::saved_machine::SavedMachine;
use super::series::Series;
use super::state::GameState;
use crate::games::play::{Achievements, Star};
use crate::rules::board::{Chip, Piece};
use crate::rules::level::{ChapterLevel, Engine, Inheritance, Level, LevelError, Scores};
use crate::rules::text::{listed, quoted};

/// The Oracle's last level is a half adder, and the Engine sets out from there.
const LAST_OF_THE_ORACLE: &str = "one-and-one";

pub fn leads_to_the_engine(entry: &ChapterLevel) -> bool {
    entry.id == LAST_OF_THE_ORACLE
}

/// What a map shows of the player's work on a build level.
pub struct Workpiece {
    /// The pieces that they have placed, if they have begun.
    pub placed: Option<Vec<Piece>>,
    pub best: Option<Scores>,
}

impl GameState {
    /// Reads the Engine the first time that it is needed, so that the game starts no slower for it.
    pub(super) fn load_the_engine(&mut self) -> Result<Arc<Engine>, LevelError> {
        if let Some(engine) = &self.engine {
            return Ok(engine.clone());
        }
        Ok(self.engine.insert(Arc::new(Engine::built_in()?)).clone())
    }

    /// The Engine, once a page that shows it has been opened.
    pub fn engine(&self) -> Option<&Engine> {
        self.engine.as_deref()
    }

    /// The first `count` levels with the player's chips. `read` gives the save of a name.
    fn inheritance(
        engine: &Engine,
        count: usize,
        read: impl Fn(&str) -> Option<SavedMachine>,
    ) -> Result<Inheritance, LevelError> {
        let wins: Vec<_> = engine.levels[..count].iter().map(|entry| read(&machine_by_id(&entry.id))?.won).collect();
        engine.inherited(&wins.iter().map(Option::as_deref).collect::<Vec<_>>())
    }

    /// One level with the player's chips. `work` is the machine that is to be laid out on it, and fits the stored ones.
    pub(super) fn engine_level_as_built(&mut self, index: usize, work: Option<&str>) -> Result<Level, LevelError> {
        let engine = self.load_the_engine()?;
        let mut inheritance = Self::inheritance(&engine, index + 1, |name| self.saves.load(name))?;
        let level = inheritance.levels.swap_remove(index);
        if work.is_some_and(|work| level.read_work(work).is_err()) {
            self.remark = Some("With your chips this machine is too large, so the stored chips stand in.".into());
            return Ok(Level::clone(&engine.levels[index].level));
        }
        let passed_over = inheritance.passed_over.iter().filter(|&&other| other < index);
        let titles: Vec<String> = passed_over.map(|&other| quoted(&engine.levels[other].level.title)).collect();
        if !titles.is_empty() {
            let titles = listed(titles, "and");
            self.remark = Some(format!("Your machine for {titles} does not fit here, so the stored chip stands in."));
        }
        Ok(level)
    }

    /// The chips of the levels that the player has won, in their order, for the Workshop.
    pub(super) fn won_chips(&mut self) -> Result<Vec<Arc<Chip>>, LevelError> {
        if !self.achievements().stars.keys().any(|id| Engine::is_a_levels_id(id)) {
            return Ok(Vec::new());
        }
        let engine = self.load_the_engine()?;
        let is_won = |entry: &ChapterLevel| self.achievements().has_won(&entry.id);
        let count = engine.levels.iter().rposition(is_won).map_or(0, |last| last + 1);
        let chips = Self::inheritance(&engine, count, |name| self.saves.peek(name))?.chips;
        let names = engine.levels.iter().filter(|entry| is_won(entry)).filter_map(|entry| entry.level.gives());
        Ok(names.filter_map(|name| chips.get(name).cloned()).collect())
    }

    pub fn workpiece(&self, entry: &ChapterLevel) -> Workpiece {
        let saved: SavedMachine = self.saves.peek(&machine_by_id(&entry.id)).unwrap_or_default();
        let placed = saved.latest().and_then(|work| entry.level.read_work(work).ok());
        Workpiece { placed: placed.filter(|placed| !placed.is_empty()), best: saved.best }
    }

    /// Stars are kept with the rest of the progress, which only grows. So a later, better record takes none away.
    pub(super) fn give_stars_for_a_machine(&mut self, id: &str, count: u8) {
        let stars = Star::ALL.into_iter().take(count.into()).collect();
        self.achieve(Achievements { stars: [(id.into(), stars)].into(), ..Achievements::default() });
    }

    /// Where a map leads for one of its levels. A chapter of the Engine that is not yet begun opens with its prelude.
    pub fn way_into(&self, series: &Series, index: usize) -> Destination {
        let entry = &self.levels(series)[index];
        let has_a_prelude = *series == Series::Engine && entry.number == 1 && entry.chapter.prelude.is_some();
        if has_a_prelude && self.saves.peek::<SavedMachine>(&machine_by_id(&entry.id)).is_none() {
            Destination::EnginePrelude(index)
        } else {
            series.level(index)
        }
    }
}
