//! One visit to a level: its saved board, its clock, what a win earns, and where that leads.

use std::sync::Arc;

use super::mode::Mode;
use super::state::GameState;
use crate::audio::Cue;
use crate::board::{Board, tools_used};
use crate::game::{Achievements, Arrangement, PlayEvent, Race, Reward, Star};
use crate::level::Level;
use crate::text::counted;

/// Well over the time between the frames of a resting window whose race is running.
const LONGEST_FRAME_SECONDS: f32 = 2.0;

/// The save of a level that is not the campaign's goes by a checksum, since its text must never become a path.
pub fn checksum_name(level: &Level) -> String {
    format!("boards/{:08x}", crc32fast::hash(level.to_toml().as_bytes()))
}

pub struct Attempt {
    pub mode: Mode,
    pub level: Arc<Level>,
    pub caption: String,
    pub race: Option<Race>,
    pub reward: Option<Reward>,
    pub is_paused: bool,
    /// The name of its board's save, and the board and count of hints that were saved last.
    save_name: String,
    saved: (Board, usize),
    /// Set by the first win of a race, which stops the clock.
    score: Option<u32>,
}

impl Attempt {
    pub fn new(mode: Mode, level: Arc<Level>, state: &mut GameState) -> Self {
        let save_name = match mode {
            Mode::Campaign(index) => format!("boards/{}", state.campaign[index].id),
            _ => checksum_name(&level),
        };
        let race = (state.settings.race_the_sun && matches!(mode, Mode::Campaign(_))).then(|| Race::on(&level));
        let saved: Arrangement = state.saves.load(&save_name).unwrap_or_default();
        let (board, hints) = saved.onto(&level.board).map(|board| (board, saved.hints)).unwrap_or_else(|misfit| {
            state.saves.set_aside(&save_name, &format!("holds a board that no longer fits its level: {misfit}"));
            (level.board.clone(), 0)
        });
        // A race owes only for the hints of a level that is still to be won.
        let is_won = mode.id(state).is_some_and(|id| state.achievements().has_won(&id));
        let saved = (board, if race.is_some() && is_won { 0 } else { hints });
        if let Mode::Endless(climb) = mode {
            state.level_maker.level(climb.next().request());
        }
        let caption = mode.caption(&level, state);
        Self { mode, level, caption, race, reward: None, is_paused: false, save_name, saved, score: None }
    }

    /// The board to begin with, which in a race is bare, and the hints that it has had.
    pub fn start(&self) -> (Board, usize) {
        (if self.race.is_some() { &self.level.board } else { &self.saved.0 }.clone(), self.saved.1)
    }

    /// Undoing it would otherwise stop a race's clock, or wipe out the hints that a win has had.
    pub fn is_starting_again_final(&self) -> bool {
        self.race.is_some() || (self.reward.is_some() && self.saved.1 > 0)
    }

    /// Returns what to begin with. Hints are forgotten only with a win, or this would be a way to hide them.
    pub fn start_again(&mut self) -> (Board, usize) {
        self.race = self.race.map(|_| Race::on(&self.level));
        (self.score, self.is_paused) = (None, false);
        (self.level.board.clone(), if self.reward.take().is_some() { 0 } else { self.saved.1 })
    }

    pub fn is_dusk(&self) -> bool {
        self.race.is_some_and(|race| race.daylight() == 0)
    }

    /// Takes in the time since the last frame, and says whether a race's clock is running.
    pub fn pass_time(&mut self, seconds: f32, has_focus: bool, state: &mut GameState) -> bool {
        let is_held = self.is_paused || self.is_dusk() || self.score.is_some() || !state.notices.is_empty();
        let Some(race) = self.race.as_mut().filter(|_| !is_held) else { return false };
        self.is_paused = !has_focus;
        // A window that was hidden drew no frames, and that gap is not the player's time.
        race.spend(if has_focus { seconds.min(LONGEST_FRAME_SECONDS) } else { 0.0 });
        state.cues.extend(self.is_dusk().then_some(Cue::Dusk));
        true
    }

    /// Takes in what has happened, with the board and the count of hints as they now stand, and saves those.
    pub fn follow(&mut self, events: Vec<PlayEvent>, (board, hints): (&Board, usize), state: &mut GameState) {
        for event in events {
            match event {
                PlayEvent::Heard(cue) => state.cues.push(cue),
                PlayEvent::Learned(lesson) => {
                    state.achieve(Achievements { lessons: [lesson].into(), ..Achievements::default() })
                }
                PlayEvent::Read(lesson) => {
                    state.achieve(Achievements { prompts_read: [lesson].into(), ..Achievements::default() })
                }
                PlayEvent::Won if self.is_dusk() => {}
                PlayEvent::Won => self.reward = Some(self.award(board, hints, state)),
                PlayEvent::Onward => state.go(self.mode.onward(state).1),
                PlayEvent::Menu => self.is_paused = true,
                PlayEvent::Patterns => state.settings.beam_patterns ^= true,
            }
        }
        // A race leaves the untimed board as it was.
        let present = (if self.race.is_some() { &self.saved.0 } else { board }.clone(), hints);
        if present != self.saved {
            state.saves.save(&self.save_name, Arrangement::of(&present.0.placed, present.1));
            self.saved = present;
        }
    }

    fn award(&mut self, board: &Board, hints: usize, state: &mut GameState) -> Reward {
        let stars = Star::earned(&self.level, board, hints);
        self.score = self.score.or(self.race.map(|race| race.score(hints > 0)));
        let (mut gained, id) = (Achievements::default(), self.mode.id(state));
        gained.stars.extend(id.clone().zip(Some(stars.clone())));
        gained.race_scores.extend(id.clone().zip(self.score));
        if let Mode::Endless(climb) = self.mode {
            gained.best_climb = climb.next().levels_won;
            state.saves.save("endless", climb.next());
        }
        state.achieve(gained);
        let remark = match self.score.zip(id.and_then(|id| state.achievements().race_scores.get(&id))) {
            Some((score, best)) => format!("Score {score}, best {best}."),
            None if stars.len() == Star::ALL.len() => String::new(),
            None if stars.contains(&Star::Fewest) => "The third star is for a win with no hint.".into(),
            None => {
                format!("It can be done with {}.", counted(tools_used(self.level.solution.iter().flatten()), "tool"))
            }
        };
        Reward { stars, remark, onward: self.mode.onward(state).0.into() }
    }
}
