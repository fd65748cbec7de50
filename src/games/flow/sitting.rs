//! One visit to a level: counts its time and its moves, and adds them to the level's statistics.

use super::save_names::statistics_of;
use super::state::GameState;
use crate::games::play::{FirstWin, LevelStatistics, Spent, Win};
use crate::rules::level::digest;

/// A window at rest draws no frames while the player thinks. A longer gap than this is taken for a break.
const LONGEST_THOUGHT_SECONDS: f32 = 300.0;
/// Closing the page loses at most so much of the time.
const SECONDS_BETWEEN_SAVES: u32 = 5;
const MOST_CHARS_OF_A_NAME: usize = 200;

pub struct Sitting {
    save_name: String,
    title: String,
    caption: String,
    /// It is chosen at the first save.
    id: Option<String>,
    seconds: f64,
    moves: u32,
    saved: Spent,
}

impl Sitting {
    /// `level_id` is the level's id in the player's progress, or for want of one another name for the level.
    pub fn new(level_id: &str, title: &str, caption: &str) -> Self {
        let [title, caption] = [title, caption].map(|name| name.chars().take(MOST_CHARS_OF_A_NAME).collect());
        let save_name = statistics_of(level_id);
        Self { save_name, title, caption, id: None, seconds: 0.0, moves: 0, saved: Spent::default() }
    }

    fn spent(&self) -> Spent {
        Spent { seconds: self.seconds as u32, moves: self.moves }
    }

    /// Takes in the time since the last frame that the player has spent on the level, which is 0 in a pause.
    pub fn pass_time(&mut self, seconds: f32, state: &mut GameState) {
        self.seconds += f64::from(seconds.clamp(0.0, LONGEST_THOUGHT_SECONDS));
        let is_due = self.spent().seconds >= self.saved.seconds + SECONDS_BETWEEN_SAVES;
        // A pause saves the last seconds before it, though a level that was only glanced at leaves nothing.
        let has_paused = seconds == 0.0 && self.id.is_some() && self.spent() != self.saved;
        if is_due || has_paused {
            self.save(None, state);
        }
    }

    pub fn count_a_move(&mut self, state: &mut GameState) {
        self.moves += 1;
        self.save(None, state);
    }

    /// A board that was laid out in an earlier sitting and opens won is no news.
    pub fn note_a_first_win(&mut self, win: Win, state: &mut GameState) {
        if self.moves > 0 {
            self.save(Some(win), state);
        }
    }

    fn save(&mut self, first_win: Option<Win>, state: &mut GameState) {
        let (now, today) = (state.platform.clock.date_and_time().timestamp(), state.today().to_string());
        let stored: Option<LevelStatistics> = state.saves.load(&self.save_name);
        let (begun_on, mut sittings, earlier_win) = match stored {
            Some(stored) => (stored.begun_on, stored.sittings, stored.first_win),
            None => (today.clone(), Default::default(), None),
        };
        // The count tells apart two sittings that begin within one tick of a coarse clock.
        let id = self.id.get_or_insert_with(|| {
            let moment = format!("{} {:?} {}", now.as_nanosecond(), state.platform.clock.now(), sittings.len());
            digest(moment.bytes())
        });
        self.saved = Spent { seconds: self.seconds as u32, moves: self.moves };
        sittings.insert(id.clone(), self.saved);
        let spent = sittings.values().copied().sum();
        let this_win = first_win.map(|Win { tools, is_aided }| FirstWin {
            at: now.as_second(),
            day: today,
            spent,
            tools: tools as u32,
            is_aided,
        });
        let statistics = LevelStatistics {
            title: self.title.clone(),
            caption: self.caption.clone(),
            begun_on,
            last_played: now.as_second(),
            sittings,
            first_win: earlier_win.or(this_win),
        };
        state.saves.save(&self.save_name, statistics);
    }
}
