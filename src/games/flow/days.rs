//! The Daily and the daily code of each day, and how far the player has come with them.

use jiff::ToSpan as _;
use jiff::civil::Date;

use super::boards::checksum_name;
use super::mode::Mode;
use super::save_names::{self, LATEST_DAILY_CODE, LATEST_DAILY_LEVEL};
use super::state::GameState;
use crate::games::bombe::BombeRun;
use crate::games::play::{Arrangement, KeptLevel, LevelRequest, date_number};
use crate::games::store::Saved as _;
use crate::rules::level::Level;

/// The archive goes back to this Monday.
pub const FIRST_DAY: Date = jiff::civil::date(2024, 1, 1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Unplayed,
    Begun,
    Solved,
    /// Only a code can be lost, when its guesses run out.
    Lost,
}

/// The day of a daily seed, such as 20270621. The seed of a climb or a run is too small to have a year of four digits.
pub(super) fn date_of_number(number: u64) -> Option<Date> {
    let year = i16::try_from(number / 10_000).ok().filter(|&year| year >= 1000)?;
    Date::new(year, (number / 100 % 100) as i8, (number % 100) as i8).ok()
}

impl GameState {
    /// Whether the archive offers this day. One that is still to come is offered if it was played before the date went
    /// back.
    pub fn is_in_the_archive(&self, day: Date) -> bool {
        let today = self.today();
        (FIRST_DAY.min(today)..=today).contains(&day)
            || self.kept_daily_level(day).is_some()
            || self.daily_code_standing(day) != Standing::Unplayed
    }

    /// A link may come from where it is tomorrow already: the time zones span 26 hours.
    pub(super) fn may_link_to(&self, day: Date) -> bool {
        let today = self.today();
        (today..=today.saturating_add(2.days())).contains(&day) || self.is_in_the_archive(day)
    }

    pub(super) fn kept_daily_level(&self, day: Date) -> Option<Level> {
        let kept_as = |name: &str| self.saves.peek::<KeptLevel>(name)?.level_for(LevelRequest::daily(day));
        kept_as(&save_names::daily_level(day)).or_else(|| kept_as(LATEST_DAILY_LEVEL))
    }

    /// The day's code as far as it has been played. `saved` is what the day's own file holds.
    pub(super) fn daily_run(&self, day: Date, saved: Option<BombeRun>) -> BombeRun {
        let mut furthest = BombeRun::daily(date_number(day));
        for run in self.saves.peek::<BombeRun>(LATEST_DAILY_CODE).into_iter().chain(saved) {
            if run.seed == furthest.seed && !furthest.is_ahead_of(&run) {
                furthest = run;
            }
        }
        furthest
    }

    pub fn daily_standing(&self, day: Date) -> Standing {
        if self.achievements().has_won(&Mode::daily_id(day)) {
            return Standing::Solved;
        }
        let board = self.kept_daily_level(day).and_then(|level| self.saves.peek::<Arrangement>(&checksum_name(&level)));
        if board.is_some() { Standing::Begun } else { Standing::Unplayed }
    }

    pub fn daily_code_standing(&self, day: Date) -> Standing {
        let run = self.daily_run(day, self.saves.peek(&save_names::daily_code(day)));
        match run.round() {
            round if round.is_won() => Standing::Solved,
            round if round.is_over() => Standing::Lost,
            round if round.clues().is_empty() => Standing::Unplayed,
            _ => Standing::Begun,
        }
    }
}
