//! The saves that gave way to another window's or to an import's: listing them, and getting one back.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use super::boards::checksum_name;
use super::days::date_of_number;
use super::save_names::{CLIMB_LEVEL, DAYS, LATEST_DAILY_LEVEL, SaveKind, machine_by_id, name_by_id};
use super::saved_machine::SavedMachine;
use super::state::GameState;
use crate::games::bombe::BombeRun;
use crate::games::play::{Arrangement, Climb, KeptLevel, Settings, SiteSetting};
use crate::games::store::{Cause, Changes, REPLACED, Replaced, Saved, parse_save};
use crate::rules::board::Board;
use crate::rules::level::{Level, Parcel};
use crate::rules::text::{counted, grouped};

/// One line of the list of replaced saves.
pub struct ReplacedSave {
    /// What it is a save of, such as "Endless climb".
    pub title: String,
    /// How far it had come, such as "9 levels won".
    pub detail: String,
    /// When and why it gave way.
    pub occasion: String,
    /// What it holds, if it is the board of a level that is at hand.
    pub board: Option<Board>,
    name: String,
    record: Replaced,
}

/// Levels by the name of their board's or machine's save, each titled as the list is to call it.
type KnownLevels = HashMap<String, Arc<Level>>;

impl GameState {
    /// The saves that have given way, the latest first.
    pub fn replaced_saves(&mut self) -> Vec<ReplacedSave> {
        self.saves.finish_writing();
        let names = self.saves.names_in(REPLACED).into_iter().map(|file| format!("{REPLACED}/{file}"));
        let mut records: Vec<(Replaced, String)> =
            names.filter_map(|name| Some((self.saves.peek(&name)?, name))).collect();
        records.sort_by(|(one, _), (other, _)| other.time.cmp(&one.time).then(one.save.cmp(&other.save)));
        let has_a_board = records.iter().any(|(record, _)| SaveKind::of(&record.save) == Some(SaveKind::Board));
        let has_a_machine = records.iter().any(|(record, _)| SaveKind::of(&record.save) == Some(SaveKind::Machine));
        let mut levels = if has_a_board || has_a_machine { self.known_levels() } else { KnownLevels::new() };
        if has_a_machine && let Ok(engine) = self.load_the_engine() {
            levels.extend(engine.levels.iter().map(|entry| (machine_by_id(&entry.id), entry.level.clone())));
        }
        records.into_iter().filter_map(|(record, name)| describe(record, name, &levels)).collect()
    }

    fn known_levels(&self) -> KnownLevels {
        let mut known = KnownLevels::new();
        let mut add = |name: String, title: &str, level: &Level| {
            let name = if level.task.is_some() { machine_by_id(&level.puzzle_id()) } else { name };
            known.insert(name, Arc::new(Level { title: title.into(), ..level.clone() }))
        };
        for path in self.home().shelf() {
            match self.home().open(&path) {
                Ok(Parcel::Level(level) | Parcel::Solution(level)) => {
                    add(name_by_id(&level.puzzle_id()), &level.title, &level);
                }
                Ok(Parcel::Pack(pack)) => {
                    for entry in &pack.levels {
                        add(name_by_id(&entry.id), &entry.level.title, &entry.level);
                    }
                }
                Err(_) => {}
            }
        }
        for entry in &self.campaign {
            add(name_by_id(&entry.id), &entry.level.title, &entry.level);
        }
        let of_days = self.saves.names_in(DAYS).into_iter().map(|file| format!("{DAYS}/{file}"));
        for name in of_days.chain([CLIMB_LEVEL.into(), LATEST_DAILY_LEVEL.into()]) {
            if SaveKind::of(&name) == Some(SaveKind::KeptLevel)
                && let Some(kept) = self.saves.peek::<KeptLevel>(&name)
                && let Some(level) = kept.level_for(kept.request)
            {
                let title = date_of_number(kept.request.seed).map_or("Endless".into(), |day| format!("Daily, {day}"));
                add(checksum_name(&level), &title, &level);
            }
        }
        known
    }

    /// Puts a replaced save back in play. The version that is in play now takes its place among the replaced saves.
    pub fn restore(&mut self, replaced: &ReplacedSave) -> io::Result<()> {
        self.finish_saving();
        let (mut changes, record) = (Changes::new(&self.home()), &replaced.record);
        match SaveKind::of(&record.save) {
            Some(SaveKind::Settings) => swap::<Settings>(record, &mut changes),
            Some(SaveKind::Site) => swap::<SiteSetting>(record, &mut changes),
            Some(SaveKind::Climb) => swap::<Climb>(record, &mut changes),
            Some(SaveKind::Run | SaveKind::DailyCode) => swap::<BombeRun>(record, &mut changes),
            Some(SaveKind::Board) => swap::<Arrangement>(record, &mut changes),
            Some(SaveKind::Machine) => swap::<SavedMachine>(record, &mut changes),
            _ => Err(io::Error::other("it is of no kind that is ever replaced")),
        }?;
        changes.remove_save(&replaced.name)?;
        changes.apply()?;
        self.take_up_own_changes();
        Ok(())
    }

    pub fn discard(&mut self, replaced: &ReplacedSave) -> io::Result<()> {
        let mut changes = Changes::new(&self.home());
        changes.remove_save(&replaced.name)?;
        changes.apply()
    }

    pub fn undo_discarding(&mut self, replaced: &ReplacedSave) -> io::Result<()> {
        let mut changes = Changes::new(&self.home());
        changes.write_save(&replaced.name, &replaced.record)?;
        changes.apply()
    }
}

fn swap<T: Saved>(record: &Replaced, changes: &mut Changes) -> io::Result<()> {
    let mut restored: T = parse_save(record.text.as_bytes()).map_err(|why| io::Error::other(format!("it {why}")))?;
    if let Some(present) = changes.read_save::<T>(&record.save)?
        && present != restored
    {
        changes.keep_replaced(&record.save, &present, Cause::Restore)?;
        restored.keep_what_is_earned(&present);
    }
    changes.write_save(&record.save, &restored)
}

/// Describes a replaced save, unless this release could not put it back in play.
fn describe(record: Replaced, name: String, levels: &KnownLevels) -> Option<ReplacedSave> {
    let (text, mut board) = (record.text.as_bytes(), None);
    let (title, detail) = match SaveKind::of(&record.save)? {
        SaveKind::Settings => ("Settings".into(), "Picture, sound and play".into()),
        SaveKind::Site => ("Site for links".into(), parse_save::<SiteSetting>(text).ok()?.address),
        SaveKind::Climb => {
            let climb: Climb = parse_save(text).ok()?;
            ("Endless climb".into(), format!("{} won", counted(climb.levels_won, "level")))
        }
        SaveKind::Run | SaveKind::DailyCode => {
            let run: BombeRun = parse_save(text).ok()?;
            let (round, guesses) = (run.round(), run.round().guesses().len());
            let guesses = format!("{guesses} of {} guesses made", round.guesses_allowed());
            match date_of_number(run.seed) {
                Some(day) if run.is_daily => (format!("Daily code, {day}"), guesses),
                _ => (
                    format!("Bombe run, score {}", grouped(run.score().into())),
                    format!("Round {}, {guesses}", round.number),
                ),
            }
        }
        SaveKind::Board => {
            let (arrangement, level): (Arrangement, _) = (parse_save(text).ok()?, levels.get(&record.save));
            board = level.and_then(|level| arrangement.onto(&level.board).ok());
            let title = level.map_or("A generated or shared level", |level| &level.title);
            (title.into(), format!("A board with {}", counted(arrangement.tool_count(), "tool")))
        }
        SaveKind::Machine => {
            let (saved, level): (SavedMachine, _) = (parse_save(text).ok()?, levels.get(&record.save));
            let work = level.zip(saved.latest());
            board = work.and_then(|(level, work)| Some(level.board.with_placed(level.read_work(work).ok()?)));
            let pieces = board.as_ref().map(|board| format!(" of {}", counted(board.placed.len(), "piece")));
            let title = level.map_or("A shared level", |level| &level.title);
            (title.into(), format!("A machine{}", pieces.unwrap_or_default()))
        }
        SaveKind::Progress | SaveKind::KeptLevel | SaveKind::Solutions | SaveKind::Statistics | SaveKind::Replaced => {
            return None;
        }
    };
    let cause = match record.cause {
        Cause::Window => "played in two windows",
        Cause::Import => "at an import",
        Cause::Restore => "when another was restored",
    };
    let to_the_minute = record.time.rsplit_once(':').map_or(record.time.as_str(), |(start, _)| start);
    Some(ReplacedSave { title, detail, occasion: format!("{to_the_minute}, {cause}"), board, name, record })
}
