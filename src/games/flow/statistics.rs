//! The player's time and moves on every level, to be shown or saved as CSV.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io;

use super::save_names::{STATISTICS, statistics_of};
use super::state::GameState;
use crate::games::play::{LevelStatistics, Star};

const COLUMNS: [&str; 12] = [
    "level",
    "place",
    "stars",
    "begun_on",
    "seconds",
    "moves",
    "sittings",
    "won_on",
    "seconds_to_win",
    "moves_to_win",
    "tools",
    "hinted",
];
/// Without it, Excel reads a file in the system's old encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct PlayedLevel {
    pub statistics: LevelStatistics,
    pub stars: BTreeSet<Star>,
}

impl GameState {
    /// Every level that has been timed, the latest first.
    pub fn played_levels(&mut self) -> Vec<PlayedLevel> {
        self.finish_saving();
        let folder = statistics_of("");
        let unwritten = self.saves.unwritten().into_keys().filter_map(|name| Some(name.strip_prefix(&folder)?.into()));
        let ids: BTreeSet<String> = self.saves.names_in(STATISTICS).into_iter().chain(unwritten).collect();
        let played = |id: &String| {
            let statistics = self.saves.peek(&statistics_of(id))?;
            Some(PlayedLevel { statistics, stars: self.achievements().stars_of(id) })
        };
        let mut levels: Vec<PlayedLevel> = ids.iter().filter_map(played).collect();
        levels.sort_by_key(|level| Reverse(level.statistics.last_played));
        levels
    }

    pub(super) fn statistics_as_csv(&mut self) -> io::Result<Vec<u8>> {
        let mut table = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
        table.write_record(COLUMNS)?;
        for level in self.played_levels() {
            table.write_record(row_of(&level))?;
        }
        table.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

fn row_of(PlayedLevel { statistics, stars }: &PlayedLevel) -> [String; COLUMNS.len()] {
    let (total, win) = (statistics.total(), statistics.first_win.as_ref());
    let of_the_win = |number: Option<u32>| number.map(|number| number.to_string()).unwrap_or_default();
    [
        as_text(&statistics.title),
        as_text(&statistics.caption),
        stars.len().to_string(),
        as_a_date(&statistics.begun_on),
        total.seconds.to_string(),
        total.moves.to_string(),
        statistics.sittings.len().to_string(),
        win.map(|win| as_a_date(&win.day)).unwrap_or_default(),
        of_the_win(win.map(|win| win.spent.seconds)),
        of_the_win(win.map(|win| win.spent.moves)),
        of_the_win(win.map(|win| win.tools)),
        of_the_win(win.map(|win| win.is_aided.into())),
    ]
}

/// A spreadsheet takes "=A1" for a formula, and "1/2" for a date, unless an apostrophe comes first. Where its lists are
/// parted by semicolons or tabs, it also starts a new cell after one of those, so they become commas and spaces.
fn as_text(text: &str) -> String {
    let plain: String = text.replace(';', ",").replace(char::is_control, " ");
    if plain.is_empty() || plain.starts_with(char::is_alphabetic) { plain } else { format!("'{plain}") }
}

/// An imported save may hold any text in place of a date.
fn as_a_date(text: &str) -> String {
    text.parse::<jiff::civil::Date>().map(|date| date.to_string()).unwrap_or_default()
}
