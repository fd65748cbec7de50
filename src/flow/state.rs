//! What every page of the game shares: the saves, the settings, and the ways to be heard and to go elsewhere.

use jiff::civil::Date;

use super::address::{address_of, destination_at};
use super::destination::{Destination, FileErrand, Overlay};
use super::series::Series;
use crate::audio::Cue;
use crate::game::{Achievements, Climb, KeptLevel, LevelMaker, PresentMode, Settings};
use crate::level::{ChapterLevel, LevelError, campaign};
use crate::platform::{ChosenFile, Platform};
use crate::store::Saves;

/// The address of any page that no link leads to.
const UNNAMED: &str = "here";
pub(super) const CLIMB_LEVEL: &str = "endless-level";

/// What moves by itself goes by this clock, which slows and stops as the window comes to rest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    pub seconds: f64,
    /// By how much they grew in this frame.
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
    pub(super) saves: Saves,
    pub settings: Settings,
    /// Those that the window offers.
    pub present_modes: Vec<PresentMode>,
    pub(super) level_maker: LevelMaker,
    pub motion: Motion,
    pub cues: Vec<Cue>,
    /// What the player must be told, oldest first.
    pub notices: Vec<String>,
    pub destination: Option<Destination>,
    pub overlay: Option<Overlay>,
    /// The id of a level of the campaign or of a pack.
    pub last_played: Option<String>,
    /// Something to say that needs no answer.
    pub remark: Option<String>,
    /// Whether the system asks for reduced motion.
    pub is_system_calm: bool,
    /// What follows the `#` in a browser, and what did on the page before.
    pub address: String,
    address_behind: String,
    pub(super) errand: Option<(FileErrand, ChosenFile)>,
    achievements: Achievements,
    saved_settings: Settings,
}

impl GameState {
    pub fn new(platform: Platform) -> Result<Self, LevelError> {
        let saves = Saves::new(&platform);
        let settings = saves.load::<Settings>("settings").unwrap_or_default().within_limits();
        Ok(Self {
            campaign: campaign()?,
            achievements: saves.load("progress").unwrap_or_default(),
            present_modes: vec![PresentMode::Vsync],
            level_maker: LevelMaker::new(&platform),
            motion: Motion::default(),
            cues: Vec::new(),
            notices: Vec::new(),
            destination: None,
            overlay: None,
            last_played: None,
            remark: None,
            is_system_calm: false,
            address: String::new(),
            address_behind: String::new(),
            errand: None,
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
            self.saves.save("progress", self.achievements.clone());
        }
    }

    pub fn go(&mut self, destination: Destination) {
        let is_locked = self.is_locked(&destination);
        self.cues.push(if is_locked { Cue::Refuse } else { Cue::Choose });
        if self.platform.browser.is_some() && !is_locked {
            let behind = (destination == Destination::Back).then(|| self.address_behind.clone());
            let address = behind.or_else(|| address_of(&destination, &self.campaign)).unwrap_or_else(|| UNNAMED.into());
            self.address_behind = std::mem::replace(&mut self.address, address);
        }
        self.destination = (!is_locked).then_some(destination);
    }

    /// Follows a link, or the browser's Back. One that leads nowhere is told of, and leaves the page as it is.
    #[cfg_attr(desktop, allow(dead_code))]
    pub fn go_to_address(&mut self, address: &str) {
        let is_back = address == self.address_behind && self.address == "guide";
        self.address_behind = std::mem::replace(&mut self.address, address.into());
        match destination_at(address, &self.campaign) {
            _ if is_back => self.destination = Some(Destination::Back),
            _ if address == UNNAMED => self.destination = Some(Destination::Title),
            Ok(destination) if self.is_locked(&destination) => self.destination = Some(Destination::Map),
            Ok(destination) => self.destination = Some(destination),
            Err(fault) => self.notices.push(fault),
        }
    }

    pub fn is_calm(&self) -> bool {
        self.settings.reduced_motion || self.is_system_calm
    }

    /// Takes in what another running copy has saved, and saves again whatever that lacks.
    pub fn share_progress(&mut self) {
        let stored: Achievements = self.saves.load("progress").unwrap_or_default();
        self.achievements.merge(stored.clone());
        if self.achievements != stored {
            self.saves.save("progress", self.achievements.clone());
        }
    }

    pub(super) fn load_settings(&mut self) {
        self.saved_settings = self.saves.load::<Settings>("settings").unwrap_or(self.settings).within_limits();
        self.settings = self.saved_settings;
    }

    pub fn levels<'a>(&'a self, series: &'a Series) -> &'a [ChapterLevel] {
        match series {
            Series::Campaign => &self.campaign,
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
        (!self.achievements.has_won(&key.id)).then_some(key)
    }

    fn is_locked(&self, destination: &Destination) -> bool {
        matches!(*destination, Destination::Level(index) if self.lock_on(&self.campaign[index]).is_some())
    }

    /// How many of their stars are earned, and how many there are.
    pub fn star_tally(&self, levels: &[ChapterLevel]) -> (usize, usize) {
        let earned = levels.iter().filter_map(|entry| self.achievements.stars.get(&entry.id));
        (earned.map(|stars| stars.len()).sum(), 3 * levels.len())
    }

    /// Whether something lies over the page.
    pub fn is_covered(&self) -> bool {
        self.overlay.is_some() || !self.notices.is_empty()
    }

    pub fn today(&self) -> Date {
        self.platform.clock.date_and_time().date()
    }

    /// Short enough to be passed on by word of mouth.
    pub(super) fn fresh_seed(&self) -> u32 {
        self.platform.clock.date_and_time().timestamp().as_microsecond().rem_euclid(1_000_000) as u32
    }

    pub fn start_a_climb(&mut self) -> Climb {
        let climb = Climb { seed: self.fresh_seed(), levels_won: 0 };
        self.saves.save(CLIMB_LEVEL, KeptLevel { request: climb.request(), text: None });
        self.saves.save("endless", climb);
        climb
    }

    /// Saves changed settings, and gathers what went wrong with any save.
    pub fn keep_up(&mut self) {
        if self.settings != self.saved_settings {
            self.saved_settings = self.settings;
            self.saves.save("settings", self.settings);
        }
        self.notices.extend(self.saves.take_troubles());
    }
}
