//! Exporting all of the user's data, and adding such an export to what they have.
//!
//! Both work on storage alone, so the command line can use them without starting a game, which may move files.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use super::days::date_of_number;
use super::save_names::{self, CLIMB, CLIMB_LEVEL, LATEST_DAILY_CODE, LATEST_DAILY_LEVEL, PROGRESS, SaveKind};
use super::saved_machine::SavedMachine;
use crate::games::bombe::BombeRun;
use crate::games::play::{
    Achievements, Arrangement, Climb, KeptLevel, KeptSolutions, LevelStatistics, Settings, SiteSetting,
};
use crate::games::store::{
    Arrivals, Bundle, Cause, Changes, Home, Replaced, Saved, listed_briefly, parse_save, reconcile, text_of_save,
};
use crate::platform::Platform;
use crate::rules::text::{counted, listed, name_of, printable, quoted};

/// The text of an export. `unwritten` has the saves, by name, that a running game could not get into storage.
pub fn export(platform: &Platform, unwritten: HashMap<String, String>) -> io::Result<String> {
    let mut bundle = Bundle::of(&Home(platform.clone()))?;
    let mut progress = progress_in(bundle.save(PROGRESS), "your")?;
    for (name, mut text) in unwritten {
        if name == PROGRESS {
            progress.merge(progress_in(Some(&text), "your")?);
            text = text_of_save(&progress)?;
        }
        bundle.put_save(&name, text);
    }
    bundle.to_text()
}

/// Fails if the progress is damaged, since data without it is no backup. Any other damaged save is exported as it is.
fn progress_in(text: Option<&str>, whose: &str) -> io::Result<Achievements> {
    let Some(text) = text else { return Ok(Achievements::default()) };
    parse_save(text.as_bytes()).map_err(|why| io::Error::other(format!("{whose} progress {why}")))
}

/// Imports all of the file at `path`, or nothing. Returns what to tell the player.
pub fn import(platform: &Platform, path: &Path) -> io::Result<String> {
    let bundle = Bundle::read(&*platform.storage, path)?;
    let mut import = Import { changes: Changes::new(&Home(platform.clone())), tally: ImportSummary::default() };
    import.add_progress(progress_in(bundle.save(PROGRESS), "its")?)?;
    // The climb's level comes last, since it matters only if it belongs to the climb that stays in play.
    let (last, first): (Vec<_>, Vec<_>) = bundle.saves().partition(|&(name, _)| name == CLIMB_LEVEL);
    for (name, text) in first.into_iter().chain(last) {
        import.add_save(name, text)?;
    }
    let Import { mut changes, tally } = import;
    let arrivals = bundle.add_levels_and_drafts(&mut changes)?;
    let report = tally.in_words(&arrivals, &changes.notes);
    changes.apply()?;
    Ok(report)
}

/// What an import does to the saves.
#[derive(Default)]
struct ImportSummary {
    stars: usize,
    has_new_records: bool,
    /// The kind of each save that is changed or new.
    changed: Vec<SaveKind>,
    /// How many versions, the user's or the file's, are added to the replaced saves.
    replaced: usize,
}

struct Import {
    changes: Changes,
    tally: ImportSummary,
}

impl Import {
    fn add_progress(&mut self, theirs: Achievements) -> io::Result<()> {
        let before: Achievements = self.changes.read_save(PROGRESS)?.unwrap_or_default();
        let mut after = before.clone();
        after.merge(theirs);
        self.tally.stars = after.star_count() - before.star_count();
        let records = |it: &Achievements| (it.best_climb, it.best_bombe_score, it.race_scores.clone());
        self.tally.has_new_records = records(&after) != records(&before);
        if after == before { Ok(()) } else { self.changes.write_save(PROGRESS, &after) }
    }

    fn add_save(&mut self, name: &str, text: &str) -> io::Result<()> {
        if self.changes.has_save(name, text)? {
            return Ok(());
        }
        let Some(kind) = SaveKind::of(name) else { return self.keep_unused(name, text, "is no save of this release") };
        match kind {
            SaveKind::Progress => Ok(()),
            SaveKind::Settings => self.add_parsed(name, text, Self::add_settings::<Settings>),
            SaveKind::Site => self.add_parsed(name, text, Self::add_settings::<SiteSetting>),
            SaveKind::KeptLevel => self.add_parsed(name, text, Self::add_kept_level),
            SaveKind::DailyCode => self.add_parsed(name, text, Self::add_daily_code),
            SaveKind::Climb => self.add_parsed(name, text, Self::merge::<Climb>),
            SaveKind::Run => self.add_parsed(name, text, Self::merge::<BombeRun>),
            SaveKind::Board => self.add_parsed(name, text, Self::merge::<Arrangement>),
            SaveKind::Machine => self.add_parsed(name, text, Self::merge::<SavedMachine>),
            SaveKind::Solutions => self.add_parsed(name, text, Self::merge::<KeptSolutions>),
            SaveKind::Statistics => self.add_parsed(name, text, Self::merge::<LevelStatistics>),
            SaveKind::Replaced => self.add_parsed(name, text, Self::merge::<Replaced>),
        }
    }

    fn add_parsed<T: Saved>(
        &mut self,
        name: &str,
        text: &str,
        add: fn(&mut Self, &str, T) -> io::Result<()>,
    ) -> io::Result<()> {
        match parse_save(text.as_bytes()) {
            Ok(theirs) => add(self, name, theirs),
            Err(why) => self.keep_unused(name, text, &why.to_string()),
        }
    }

    /// A save that cannot be used never takes the place of the user's.
    fn keep_unused(&mut self, name: &str, text: &str, why: &str) -> io::Result<()> {
        let kept = self.changes.keep_beside(name, text.into())?;
        let file = name_of(Path::new(name));
        self.changes.notes.push(format!("Its {file}.toml {why}, so it is not used. It is kept as {kept}."));
        Ok(())
    }

    /// The user's own version stays in play unless the imported one is further on.
    fn merge<T: Saved>(&mut self, name: &str, theirs: T) -> io::Result<()> {
        match self.changes.read_save::<T>(name)? {
            Some(own) => self.settle(name, &own, reconcile(own.clone(), theirs)),
            None => self.write(name, &theirs),
        }
    }

    /// Settings are not progress, and whoever imports them wants them.
    fn add_settings<T: Saved + Default>(&mut self, name: &str, theirs: T) -> io::Result<()> {
        let own: T = self.changes.read_save(name)?.unwrap_or_default();
        self.settle(name, &own, reconcile(theirs, own.clone()))
    }

    fn add_daily_code(&mut self, name: &str, theirs: BombeRun) -> io::Result<()> {
        let Some(day) = date_of_number(theirs.seed) else { return self.merge(name, theirs) };
        let place = save_names::daily_code(day);
        // The user's own game of that day may still be in the one file that earlier releases had for all days.
        if self.changes.read_save::<BombeRun>(&place)?.is_none()
            && let Some(own) = self.changes.read_save::<BombeRun>(LATEST_DAILY_CODE)?
            && own.seed == theirs.seed
        {
            self.changes.write_save(&place, &own)?;
        }
        self.merge(&place, theirs)
    }

    fn add_kept_level(&mut self, name: &str, theirs: KeptLevel) -> io::Result<()> {
        if name == CLIMB_LEVEL {
            let climb: Option<Climb> = self.changes.read_save(CLIMB)?;
            let own: Option<KeptLevel> = self.changes.read_save(name)?;
            let is_wanted = climb.is_some_and(|climb| climb.request() == theirs.request);
            let has_it = own.as_ref().is_some_and(|own| own.request == theirs.request && own.text.is_some());
            // A climb with no such file at all is taken for one of the first release, so a new climb brings its own.
            let comes_with_the_climb = own.is_none() && self.tally.changed.contains(&SaveKind::Climb);
            if comes_with_the_climb || (is_wanted && !has_it) {
                self.changes.write_save(name, &theirs)?;
            }
            return Ok(());
        }
        match date_of_number(theirs.request.seed) {
            Some(day) if name == LATEST_DAILY_LEVEL => self.merge(&save_names::daily_level(day), theirs),
            _ => self.merge(name, theirs),
        }
    }

    fn settle<T: Saved>(&mut self, name: &str, own: &T, (winner, loser): (T, Option<T>)) -> io::Result<()> {
        if let Some(loser) = loser {
            self.tally.replaced += usize::from(self.changes.keep_replaced(name, &loser, Cause::Import)?);
        }
        if winner == *own { Ok(()) } else { self.write(name, &winner) }
    }

    fn write<T: Saved>(&mut self, name: &str, value: &T) -> io::Result<()> {
        self.tally.changed.extend(SaveKind::of(name));
        self.changes.write_save(name, value)
    }
}

impl ImportSummary {
    fn in_words(&self, arrivals: &Arrivals, notes: &[String]) -> String {
        let (stars, levels) = (counted(self.stars, "new star"), counted(arrivals.levels, "new level"));
        let mut sentences = vec![format!("Imported, with {stars} and {levels}.")];

        let count = |kind| self.changed.iter().filter(|&&changed| changed == kind).count();
        let several = |count: usize, noun| (count, counted(count, noun));
        let brought = [
            (usize::from(self.has_new_records), "better records".into()),
            (count(SaveKind::Settings), "its settings".into()),
            (count(SaveKind::Site), "its site for links".into()),
            (count(SaveKind::Climb), "its Endless climb".into()),
            (count(SaveKind::Run), "its Bombe run".into()),
            several(count(SaveKind::KeptLevel), "daily level"),
            several(count(SaveKind::DailyCode), "daily code"),
            several(count(SaveKind::Board), "board"),
            several(count(SaveKind::Machine), "machine"),
            (count(SaveKind::Solutions), format!("solutions to {}", counted(count(SaveKind::Solutions), "level"))),
            (count(SaveKind::Statistics), format!("times for {}", counted(count(SaveKind::Statistics), "level"))),
            several(count(SaveKind::Replaced), "replaced save"),
            several(arrivals.drafts, "draft"),
            several(arrivals.chips, "chip"),
        ];
        let brought: Vec<String> = brought.into_iter().filter(|(count, _)| *count > 0).map(|(_, what)| what).collect();
        if !brought.is_empty() {
            sentences.push(format!("You also have {}.", listed(brought, "and")));
        }
        if !arrivals.renamed.is_empty() {
            let renaming = |(old, new): &(String, String)| format!("{} is now {}", quoted(old), quoted(new));
            let renamed: Vec<String> = arrivals.renamed.iter().map(renaming).collect();
            sentences.push(format!("Where a name was taken, {}.", listed_briefly(&renamed)));
        }
        if self.replaced > 0 {
            sentences.push(format!(
                "It differed from yours in {}. What is not in play is kept under Settings, Replaced saves.",
                counted(self.replaced, "save")
            ));
        }
        sentences.extend(notes.iter().map(|note| printable(note)));
        sentences.join(" ")
    }
}
