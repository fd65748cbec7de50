//! One visit to a level: its saved board, its clock, what a win earns, and where that leads.

use std::sync::Arc;

use super::boards::{Solutions, checksum_name};
use super::mode::Mode;
use super::save_names::{CLIMB, name_by_id};
use super::state::GameState;
use crate::games::audio::Cue;
use crate::games::play::{Achievements, Arrangement, Least, LeastJob, PlayEvent, Race, Reward, Star, Trail};
use crate::platform::Worker;
use crate::rules::board::{Board, tools_used};
use crate::rules::level::Level;

/// Well over the time between the frames of a resting window whose race is running.
const LONGEST_FRAME_SECONDS: f32 = 2.0;
const CHANGED: &str = "This puzzle has changed since you played it. Your stars and board for the old one are kept, \
                       and return if it does.";
const ANOTHERS_BOARD: &str = "Your saved board does not fit this version of the level. It is kept for the version that \
                              it was made on.";

pub struct Attempt {
    pub mode: Mode,
    pub level: Arc<Level>,
    pub caption: String,
    pub race: Option<Race>,
    pub reward: Option<Reward>,
    pub is_paused: bool,
    /// Of a level from outside, nothing is proven until it has been won.
    pub least: Option<Least>,
    /// What the player must be told before they begin.
    pub warning: Option<&'static str>,
    /// What progress calls the level, if it keeps its stars.
    id: Option<String>,
    /// The name of its board's save, and the board and count of hints that were saved last.
    save_name: String,
    saved: (Board, usize),
    trail: Trail,
    /// Set by the first win of a race, which stops the clock.
    score: Option<u32>,
    /// The tools and the hints of the last win.
    win: Option<(usize, usize)>,
    prover: Option<Worker<LeastJob>>,
}

impl Attempt {
    pub fn new(mode: Mode, level: Arc<Level>, state: &mut GameState) -> Self {
        let id = mode.id(&level, state);
        let save_name = match &id {
            Some(id) if mode.request().is_none() => state.board_name(id, &level),
            _ => checksum_name(&level),
        };
        let race = (state.settings.race_the_sun && matches!(mode, Mode::Series(..))).then(|| Race::on(&level));
        let by_checksum = || mode.is_from_outside().then(|| state.saves.peek(&checksum_name(&level))).flatten();
        let stored: Arrangement = state.saves.load(&save_name).or_else(by_checksum).unwrap_or_default();
        let fitted = stored.onto(&level.board).map(|board| (board, stored.hints, stored.trail_on(&level.board)));
        let (board, hints, trail) = fitted.unwrap_or_else(|misfit| {
            state.saves.set_aside(&save_name, &format!("holds a board that no longer fits its level: {misfit}"));
            (level.board.clone(), 0, Trail::default())
        });
        // A race owes only for the hints of a level that is still to be won.
        let is_won = id.as_ref().is_some_and(|id| state.achievements().has_won(id));
        let saved = (board, if race.is_some() && is_won { 0 } else { hints });
        if let Mode::Endless(climb) = mode {
            state.level_maker.level(climb.next().request());
        }
        let beside = if let Mode::Series(series, _) = &mode { state.levels(series) } else { &[] };
        let is_changed = mode
            .place()
            .zip(id.as_ref())
            .is_some_and(|(place, id)| state.achievements().is_changed(&place, id, beside));
        // The board under the level's id did not fit, and there is none of this puzzle yet.
        let is_board_anothers = matches!(mode, Mode::Series(..))
            && id.as_deref().is_some_and(|id| name_by_id(id) != save_name)
            && stored == Arrangement::default();
        let warning = if is_changed {
            Some(CHANGED)
        } else if is_board_anothers {
            Some(ANOTHERS_BOARD)
        } else {
            None
        };
        let attempt = Self {
            caption: mode.caption(&level, state),
            least: level
                .solution
                .as_ref()
                .map(|it| Least { tools: tools_used(it), is_proven: !mode.is_from_outside() }),
            warning,
            mode,
            level,
            race,
            reward: None,
            is_paused: false,
            id,
            save_name,
            saved,
            trail,
            score: None,
            win: None,
            prover: None,
        };
        if is_changed || is_won {
            attempt.note_the_puzzle(state);
        }
        attempt
    }

    /// Records which puzzle was played in this level's place.
    fn note_the_puzzle(&self, state: &mut GameState) {
        if let Some((place, id)) = self.mode.place().zip(self.id.clone()) {
            state.achieve(Achievements { puzzles: [(place, [id].into())].into(), ..Achievements::default() });
        }
    }

    /// The saves that it shows, and must be opened anew for if they change. A race shows none, and is not disturbed.
    pub(super) fn saves_on_show(&self) -> Vec<String> {
        match self.mode {
            _ if self.race.is_some() => Vec::new(),
            Mode::Endless(_) => vec![self.save_name.clone(), CLIMB.into()],
            _ => vec![self.save_name.clone()],
        }
    }

    /// How the player came to the board that they begin with.
    pub fn trail(&self) -> Trail {
        if self.race.is_some() { Trail::default() } else { self.trail.clone() }
    }

    pub fn solutions(&self, state: &GameState) -> Solutions {
        Solutions::beside(&self.save_name, self.level.board.clone(), state)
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
        (self.score, self.win, self.is_paused) = (None, None, false);
        (self.level.board.clone(), if self.reward.take().is_some() { 0 } else { self.saved.1 })
    }

    pub fn is_dusk(&self) -> bool {
        self.race.is_some_and(|race| race.daylight() == 0)
    }

    /// Takes in the time since the last frame, and says whether a race's clock is running.
    pub fn pass_time(&mut self, seconds: f32, has_focus: bool, state: &mut GameState) -> bool {
        let is_held = self.is_paused
            || self.is_dusk()
            || self.score.is_some()
            || self.warning.is_some()
            || !state.notices.is_empty();
        let Some(race) = self.race.as_mut().filter(|_| !is_held) else { return false };
        self.is_paused = !has_focus;
        // A window that was hidden drew no frames, and that gap is not the player's time.
        race.spend(if has_focus { seconds.min(LONGEST_FRAME_SECONDS) } else { 0.0 });
        state.cues.extend(self.is_dusk().then_some(Cue::Dusk));
        true
    }

    /// Takes in what has happened, with the board and the count of hints as they now stand, and saves those.
    pub fn follow(
        &mut self,
        events: Vec<PlayEvent>,
        (board, hints): (&Board, usize),
        trail: impl FnOnce() -> Trail,
        state: &mut GameState,
    ) {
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
                PlayEvent::Won => self.take_a_win(tools_used(&board.placed), hints, state),
                PlayEvent::Onward => state.go(self.mode.onward(state).1),
                PlayEvent::Menu | PlayEvent::Solutions => self.is_paused = true,
                PlayEvent::Patterns => state.settings.beam_patterns ^= true,
            }
        }
        // A race leaves the untimed board as it was.
        let present = (if self.race.is_some() { &self.saved.0 } else { board }.clone(), hints);
        if present != self.saved {
            let mut arrangement = if self.race.is_some() {
                // Another window may have played on the untimed board since the race began.
                let stored = state.saves.load(&self.save_name);
                stored.unwrap_or_else(|| Arrangement::of(&present.0.placed, hints).with(&self.trail))
            } else {
                self.trail = trail();
                Arrangement::of(&present.0.placed, hints).with(&self.trail)
            };
            arrangement.hints = hints;
            state.saves.save(&self.save_name, arrangement);
            self.saved = present;
            self.note_the_puzzle(state);
        }
        if let Some(least) = self.prover.as_ref().and_then(Worker::take) {
            self.least = Some(least);
            self.award(state);
        }
    }

    /// Whether the least count of tools is being sought.
    pub fn is_proving(&self) -> bool {
        self.prover.as_ref().is_some_and(Worker::is_busy)
    }

    fn take_a_win(&mut self, tools: usize, hints: usize, state: &mut GameState) {
        self.score = self.score.or(self.race.map(|race| race.score(hints > 0)));
        self.win = Some((tools, hints));
        self.least.take_if(|least| tools < least.tools);
        let is_sought = self.prover.is_some() && (self.least.is_some() || self.is_proving());
        if !is_sought && !self.least.is_some_and(|least| least.is_proven) {
            let job = LeastJob(self.level.clone(), tools);
            self.prover.insert(state.platform.worker()).start(job);
        }
        self.note_the_puzzle(state);
        self.award(state);
    }

    /// The second star is for matching the stored solution, or the solver's least if that is missing or loses.
    fn award(&mut self, state: &mut GameState) {
        let Some((tools, hints)) = self.win else { return };
        let par = self.level.solution.as_ref().map(tools_used).max(self.least.map(|least| least.tools));
        let (stars, mut gained) = (Star::earned(par.is_some_and(|par| tools <= par), hints), Achievements::default());
        gained.stars.extend(self.id.clone().zip(Some(stars.clone())));
        gained.race_scores.extend(self.id.clone().zip(self.score));
        if let Mode::Endless(climb) = self.mode {
            gained.best_climb = climb.next().levels_won;
            state.saves.save(CLIMB, climb.next());
        }
        state.achieve(gained);
        let count = self.least.unwrap_or(Least { tools, is_proven: false }).beside(tools);
        let remark = match self.score.zip(self.id.as_ref().and_then(|id| state.achievements().race_scores.get(id))) {
            Some((score, best)) => format!("Score {score}, best {best}."),
            None if hints > 0 && stars.contains(&Star::Fewest) => {
                format!("{count} The third star is for a win with no hint.")
            }
            None => count,
        };
        self.reward = Some(Reward { stars, remark, onward: self.mode.onward(state).0.into() });
    }
}
