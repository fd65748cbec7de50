//! The run of days on which the Daily was solved, and a result to pass on.

use jiff::civil::Date;

use super::mode::Mode;
use super::save_names::statistics_of;
use super::state::GameState;
use crate::games::play::{FirstWin, LevelStatistics, Star};
use crate::rules::text::counted;

impl GameState {
    fn statistics_of_the_daily(&self, day: Date) -> Option<LevelStatistics> {
        self.saves.peek(&statistics_of(&Mode::daily_id(day)))
    }

    /// Whether the Daily was solved on its own day, or begun then and solved on the next. A win that has no date counts.
    fn was_solved_in_time(&self, day: Date) -> bool {
        if !self.achievements().has_won(&Mode::daily_id(day)) {
            return false;
        }
        let Some(LevelStatistics { begun_on, first_win: Some(win), .. }) = self.statistics_of_the_daily(day) else {
            return true;
        };
        // Dates of this form sort as their texts do.
        begun_on <= day.to_string() && day.tomorrow().is_ok_and(|next| win.day <= next.to_string())
    }

    /// How many days in a row were solved in time, up to and with `last`.
    fn streak_up_to(&self, last: Date) -> usize {
        let days = std::iter::successors(Some(last), |day| day.yesterday().ok());
        days.take_while(|&day| self.was_solved_in_time(day)).count()
    }

    /// Yesterday's streak stands until today is over.
    pub fn streak(&self) -> usize {
        let today = self.today();
        match self.streak_up_to(today) {
            0 => today.yesterday().map_or(0, |yesterday| self.streak_up_to(yesterday)),
            days => days,
        }
    }

    pub fn longest_streak(&self) -> usize {
        let days = self.achievements().stars.keys().filter_map(|id| Mode::day_of_the_id(id));
        let (mut longest, mut run, mut previous) = (0, 0, None);
        for day in days.filter(|&day| self.was_solved_in_time(day)) {
            run = if previous == day.yesterday().ok() { run + 1 } else { 1 };
            longest = longest.max(run);
            previous = Some(day);
        }
        longest
    }

    /// What the player can tell others of a day's Daily. It has neither the word, nor any tool or how many there are.
    pub fn daily_result(&self, day: Date) -> String {
        let earned = self.achievements().stars_of(&Mode::daily_id(day));
        let mut score: String = Star::ALL.iter().map(|star| if earned.contains(star) { '★' } else { '☆' }).collect();
        if let Some(FirstWin { spent, is_aided, .. }) = self.statistics_of_the_daily(day).and_then(|it| it.first_win) {
            let help = if is_aided { ", with hints" } else { "" };
            score += &format!(" in {} and {}{help}", spent.time(), counted(spent.moves, "move"));
        }
        let mut lines = vec![format!("Solstice Daily {day}"), score];
        if let days @ 2.. = self.streak_up_to(day) {
            lines.push(format!("{days} days in a row"));
        }
        lines.extend(self.site().map(|site| format!("{site}#daily={day}")));
        lines.join("\n")
    }
}
