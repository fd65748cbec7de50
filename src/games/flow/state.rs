//! What every page of the game shares: the saves, the settings, and the ways to be heard and to go elsewhere.

use std::collections::BTreeSet;
use std::sync::Arc;

use jiff::civil::Date;

use super::address::{address_of, destination_at};
use super::destination::{Destination, FilePurpose, Overlay};
use super::hosted::Hosted;
use super::save_names::{CLIMB, CLIMB_LEVEL, PROGRESS, SETTINGS};
use super::series::Series;
use super::win_news::WinNews;
use crate::games::audio::Cue;
use crate::games::play::{Achievements, Climb, KeptLevel, Lesson, LevelMaker, PresentMode, Settings};
use crate::games::store::Saves;
use crate::platform::{ChosenFile, Platform};
use crate::rules::board::Chip;
use crate::rules::level::{ChapterLevel, Engine, LevelError, campaign};

/// The address of any page that no link leads to.
const UNNAMED: &str = "here";
const REPLACED_IN_A_WINDOW: &str =
    "This was also played in another window. The version that is not in play is under Settings, Replaced saves.";

/// What moves by itself goes by this clock, which slows and stops as the window comes to rest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    pub seconds: f64,
    /// By how much `seconds` grew in this frame.
    pub step: f32,
}

impl Motion {
    /// `liveliness` is 1 as a rule, and 0 at rest.
    pub fn advance(&mut self, elapsed: f32, liveliness: f32) {
        self.step = elapsed * liveliness;
        self.seconds += f64::from(self.step);
    }
}

pub struct GameState {
    pub platform: Platform,
    pub campaign: Vec<ChapterLevel>,
    /// It is read when a page first needs it.
    pub(super) engine: Option<Arc<Engine>>,
    pub(super) saves: Saves,
    pub settings: Settings,
    /// The present modes that the window offers.
    pub present_modes: Vec<PresentMode>,
    pub(super) level_maker: LevelMaker,
    pub motion: Motion,
    /// The sounds that wait to be played.
    pub cues: Vec<Cue>,
    /// What the player must be told, oldest first.
    pub notices: Vec<String>,
    /// Where the player has asked to go, until the page changes.
    pub destination: Option<Destination>,
    pub overlay: Option<Overlay>,
    /// The id of the level of the campaign or of a pack that was opened last.
    pub last_played: Option<String>,
    /// The day whose Daily or code was opened last.
    pub last_day: Option<Date>,
    /// Something to say that needs no answer.
    pub remark: Option<String>,
    /// What an import has done, until the player has read it.
    pub import_report: Option<String>,
    /// A chip that has come by a link, until the player has said whether to keep it.
    pub offered_chip: Option<Arc<Chip>>,
    /// On Apple's devices, where a copy on the home screen has a storage of its own, whether this is such a copy.
    pub is_on_a_home_screen: Option<bool>,
    /// Whether the saves that the open page shows may have been changed from elsewhere.
    pub(super) may_be_behind: bool,
    /// Whether the system asks for reduced motion.
    pub is_system_calm: bool,
    /// What follows the `#` in a browser's address.
    pub address: String,
    pub hosted: Hosted,
    /// The latest win, until a browser has passed it on.
    pub latest_win: Option<WinNews>,
    /// The address of the page before this one.
    address_behind: String,
    /// The file that is being chosen, and what for.
    pub(super) errand: Option<(FilePurpose, ChosenFile)>,
    /// The ids of the packs whose locks have been waived since the game started.
    pub(super) waived_packs: BTreeSet<String>,
    /// The ids of those whose preludes have been shown since then.
    pub(super) introduced_packs: BTreeSet<String>,
    achievements: Achievements,
    saved_settings: Settings,
}

impl GameState {
    pub fn new(platform: Platform) -> Result<Self, LevelError> {
        let saves = Saves::new(&platform);
        let settings = saves.load::<Settings>(SETTINGS).unwrap_or_default().within_limits();
        Ok(Self {
            campaign: campaign()?,
            engine: None,
            achievements: saves.load(PROGRESS).unwrap_or_default(),
            present_modes: vec![PresentMode::Vsync],
            level_maker: LevelMaker::new(&platform),
            motion: Motion::default(),
            cues: Vec::new(),
            notices: Vec::new(),
            destination: None,
            overlay: None,
            last_played: None,
            last_day: None,
            remark: None,
            import_report: None,
            offered_chip: None,
            is_on_a_home_screen: None,
            may_be_behind: false,
            is_system_calm: false,
            address: String::new(),
            hosted: Hosted::default(),
            latest_win: None,
            address_behind: String::new(),
            errand: None,
            waived_packs: BTreeSet::new(),
            introduced_packs: BTreeSet::new(),
            saved_settings: settings,
            settings,
            saves,
            platform,
        })
    }

    pub fn achievements(&self) -> &Achievements {
        &self.achievements
    }

    /// Adds to the player's progress, and saves it if that is news.
    pub(super) fn achieve(&mut self, gained: Achievements) {
        let before = self.achievements.clone();
        self.achievements.merge(gained);
        if self.achievements != before {
            self.saves.save(PROGRESS, self.achievements.clone());
        }
    }

    /// Notes that the player has had time to read a lesson's prompt, so that it is not shown again.
    pub fn note_a_prompt_read(&mut self, lesson: Lesson) {
        self.achieve(Achievements { prompts_read: [lesson].into(), ..Achievements::default() });
    }

    pub fn go(&mut self, destination: Destination) {
        let destination = self.by_way_of_a_prelude(destination.pinned_to(self.today()));
        let is_locked = self.is_locked(&destination);
        self.cues.push(if is_locked { Cue::Refuse } else { Cue::Choose });
        if self.platform.browser.is_some() && !is_locked {
            let address = if destination == Destination::Back {
                self.address_behind.clone()
            } else {
                self.address_of(&destination).unwrap_or_else(|| UNNAMED.into())
            };
            self.address_behind = std::mem::replace(&mut self.address, address);
        }
        self.destination = if is_locked { None } else { Some(destination) };
    }

    /// The shortest address of a destination, unless no link leads there.
    pub(super) fn address_of(&self, destination: &Destination) -> Option<String> {
        self.hosted.address_of(destination).or_else(|| address_of(destination, &self.campaign))
    }

    /// Notes a win for a page that embeds the game. Its star must have been given.
    pub(super) fn note_a_win(&mut self, title: &str, series: Option<&Series>) {
        let (levels_won, levels) = series.map_or((1, 1), |series| {
            let levels = self.levels(series);
            (levels.iter().filter(|entry| self.achievements.has_won(&entry.id)).count(), levels.len())
        });
        self.latest_win = Some(WinNews { title: title.into(), levels_won, levels });
    }

    /// Follows a link, or the browser's Back. One that leads nowhere is told of, and leaves the page as it is.
    #[cfg_attr(desktop, allow(dead_code))]
    pub fn go_to_address(&mut self, address: &str) {
        let is_back = address == self.address_behind && self.address == "guide";
        self.address_behind = std::mem::replace(&mut self.address, address.into());
        let found = self.hosted.destination_at(address).unwrap_or_else(|| destination_at(address, &self.campaign));
        match found.map(|destination| destination.pinned_to(self.today())) {
            _ if is_back => self.destination = Some(Destination::Back),
            _ if address == UNNAMED => self.destination = Some(Destination::Title),
            Ok(Destination::PackLevel(pack, _)) if self.awaited_by(&pack).is_some() => {
                self.destination = Some(Destination::Pack(pack));
            }
            Ok(destination) if self.is_locked(&destination) => self.destination = Some(Destination::Map),
            Ok(Destination::DailyOf(day) | Destination::DailyBombeOf(day)) if !self.may_link_to(day) => {
                let why = if day > self.today() { "has not come yet" } else { "is before the archive begins" };
                self.notices.push(format!("The link's day, {day}, {why}."));
            }
            Ok(destination @ (Destination::DailyOf(_) | Destination::DailyBombeOf(_))) => {
                // The address gains its date, so that a reload after midnight finds the same day.
                self.address = address_of(&destination, &self.campaign).unwrap_or_default();
                self.destination = Some(destination);
            }
            Ok(destination) => self.destination = Some(destination),
            Err(fault) => self.notices.push(fault),
        }
    }

    pub fn is_calm(&self) -> bool {
        self.settings.reduced_motion || self.is_system_calm
    }

    /// Takes in what other running copies have saved. The open page follows in the next frame.
    pub fn take_up_other_saves(&mut self) {
        // Whether the window fills the screen is its own affair.
        let full_screen = self.settings.full_screen;
        self.take_up_own_changes();
        self.settings.full_screen = full_screen;
        self.saved_settings.full_screen = full_screen;
    }

    /// Takes in the files after this copy has itself changed them, by an import or by restoring a save.
    pub(super) fn take_up_own_changes(&mut self) {
        self.save_settings();
        if self.saves.has_changed(SETTINGS) {
            self.saved_settings = self.saves.load::<Settings>(SETTINGS).unwrap_or(self.settings).within_limits();
            self.settings = self.saved_settings;
        }
        // Two tabs cannot lock each other out, so the other's write may have overtaken one of this copy's.
        let stored: Achievements = self.saves.load(PROGRESS).unwrap_or_default();
        self.achievements.merge(stored.clone());
        if self.achievements != stored {
            self.saves.save(PROGRESS, self.achievements.clone());
        }
        self.may_be_behind = true;
    }

    fn save_settings(&mut self) {
        if self.settings != self.saved_settings {
            self.saved_settings = self.settings;
            self.saves.save(SETTINGS, self.settings);
        }
    }

    /// Waits until all that the game holds is in storage, or has failed to get there.
    pub(super) fn finish_saving(&mut self) {
        self.save_settings();
        self.saves.finish_writing();
    }

    /// What a player on an iPhone or iPad must know of the home screen, if anything.
    pub fn home_screen_advice(&self) -> Option<&'static str> {
        match self.is_on_a_home_screen? {
            false => Some("A copy on the home screen starts empty. Export your data here, and import it there."),
            true if self.achievements.stars.is_empty() => Some(
                "A copy on the home screen starts empty. To bring your progress, export it in the browser, under \
                 Settings, and import it here.",
            ),
            true => None,
        }
    }

    pub fn levels<'a>(&'a self, series: &'a Series) -> &'a [ChapterLevel] {
        match series {
            Series::Campaign => &self.campaign,
            Series::Engine => self.engine().map_or(&[], |engine| &engine.levels),
            Series::Pack(pack) => &pack.levels,
        }
    }

    /// The first level not won after the furthest one that is, or else the first that was skipped.
    pub fn next_level(&self, series: &Series) -> Option<usize> {
        let levels = self.levels(series);
        let is_won = |&index: &usize| self.achievements.has_won(&levels[index].id);
        let (count, furthest) = (levels.len(), (0..levels.len()).rfind(is_won));
        (furthest.unwrap_or(0)..count)
            .chain(0..count)
            .find(|index| !is_won(index) && self.lock_on(&levels[*index]).is_none())
    }

    /// The level that must be won before this one can be played, if it is not won yet.
    pub fn lock_on(&self, entry: &ChapterLevel) -> Option<&ChapterLevel> {
        let key = &self.campaign[entry.chapter.opens_after?];
        if self.achievements.has_won(&key.id) { None } else { Some(key) }
    }

    fn is_locked(&self, destination: &Destination) -> bool {
        match destination {
            Destination::Level(index) => self.lock_on(&self.campaign[*index]).is_some(),
            Destination::PackLevel(pack, _) | Destination::PackPrelude(pack) => self.awaited_by(pack).is_some(),
            _ => false,
        }
    }

    /// How many stars have been earned on these levels, and how many there are to earn.
    pub fn star_tally(&self, levels: &[ChapterLevel]) -> (usize, usize) {
        let earned = levels.iter().filter_map(|entry| self.achievements.stars.get(&entry.id));
        (earned.map(|stars| stars.len()).sum(), 3 * levels.len())
    }

    /// Whether something lies over the page.
    pub fn is_covered(&self) -> bool {
        self.overlay.is_some()
            || self.import_report.is_some()
            || self.offered_chip.is_some()
            || !self.notices.is_empty()
    }

    pub fn today(&self) -> Date {
        self.platform.clock.date_and_time().date()
    }

    /// A seed that is short enough to be passed on by word of mouth. The time is hashed, since a browser's clock is
    /// coarse, and its last digits are always 0.
    pub(super) fn fresh_seed(&self) -> u32 {
        crc32fast::hash(&self.platform.clock.date_and_time().timestamp().as_microsecond().to_le_bytes()) % 1_000_000
    }

    pub fn start_a_climb(&mut self) -> Climb {
        let climb = Climb { seed: self.fresh_seed(), levels_won: 0 };
        self.saves.save(CLIMB_LEVEL, KeptLevel { request: climb.request(), text: None });
        self.saves.save(CLIMB, climb);
        climb
    }

    /// Saves changed settings, and takes in what has come of the saves and of copying so far.
    pub fn keep_up(&mut self) {
        self.save_settings();
        if let Some(remark) = self.platform.clipboard.take_remark() {
            self.remark = Some(remark);
        }
        let news = self.saves.take_news();
        self.notices.extend(news.troubles);
        if news.has_met_another_copy {
            self.take_up_other_saves();
        }
        if news.has_replaced {
            self.remark = Some(REPLACED_IN_A_WINDOW.into());
        }
    }
}
