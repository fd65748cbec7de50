//! A level that is open in the game: its play, the save of that, the clock of a race, and what a win earns.
//!
//! The [`Play`] knows nothing of saves or stars. Once a frame, [`OpenLevel::keep_up`] takes in what has happened in it,
//! scores that, and saves it. A race is a play of its own with a save of its own, so it never touches the untimed one.

use std::sync::Arc;

use jiff::civil::Date;

use super::boards::{Solutions, checksum_name};
use super::destination::Destination;
use super::mode::Mode;
use super::save_names::{BOARDS, CLIMB, name_by_id, race_beside};
use super::series::Series;
use super::sitting::Sitting;
use super::state::GameState;
use crate::games::audio::Cue;
use crate::games::play::{
    Achievements, Arrangement, Attempt, Command, Least, LeastJob, Lesson, Play, PlayEvent, Race, Reward, Star, Win,
};
use crate::platform::Worker;
use crate::rules::board::{Board, tools_used};
use crate::rules::level::{ChapterLevel, Level};

/// Well over the time between the frames of a resting window whose race is running.
const LONGEST_FRAME_SECONDS: f32 = 2.0;
const CHANGED: &str = "This puzzle has changed since you played it. Your stars and board for the old one are kept, \
                       and return if it does.";
const BOARD_OF_ANOTHER_VERSION: &str = "Your saved board does not fit this version of the level. It is kept for the \
                                        version that it was made on.";

/// What lies over a level and waits for an answer. A race's clock stands still meanwhile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// Something that the player must be told before they begin.
    Warning(&'static str),
    Pause,
    /// Whether the player wants their very first hint, now that they know what it costs.
    HintQuestion,
    /// What the player can tell others of the Daily that they have solved.
    DailyResult(Date),
}

pub struct OpenLevel {
    pub mode: Mode,
    pub play: Play,
    /// The line under the level's title.
    pub caption: String,
    pub race: Option<Race>,
    /// What the latest win has earned.
    pub reward: Option<Reward>,
    pub interruption: Option<Interruption>,
    /// The fewest tools that are known to win. For a level from outside the game, the proof waits for a win.
    pub least: Option<Least>,
    /// The level's id in the player's progress. A level of the endless climb has none, and keeps no stars.
    id: Option<String>,
    /// The campaign's level with the same puzzle, if this one came from outside. Its stars go to that level too.
    original: Option<ChapterLevel>,
    /// The name of the save of the untimed play.
    save_name: String,
    /// The board and the attempt as they were last saved.
    saved: (Board, Attempt),
    /// The score of a race's first win, which stops the clock.
    score: Option<u32>,
    latest_win: Option<Win>,
    prover: Option<Worker<LeastJob>>,
    sitting: Sitting,
}

impl OpenLevel {
    pub fn new(mode: Mode, level: Arc<Level>, state: &mut GameState) -> Self {
        let id = mode.id(&level, state);
        let original = if matches!(mode, Mode::Own(_)) { state.campaign_level_like(&level).cloned() } else { None };
        let save_name = match (&original, &id) {
            // A board that is already saved under the level's own name stays in use, or it would be lost.
            (Some(original), _) if !state.has_saves_of_its_own(&level) => state.board_name(&original.id, &level),
            (_, Some(id)) if mode.request().is_none() => state.board_name(id, &level),
            _ => checksum_name(&level),
        };
        let is_a_race = state.settings.race_the_sun && matches!(mode, Mode::Series(..));
        let play = if is_a_race {
            let saved: Arrangement = state.saves.load(&race_beside(&save_name)).unwrap_or_default();
            racing(&level, &saved, state)
        } else {
            load_the_play(&save_name, &mode, &level, state)
        };
        let least = original.as_ref().map_or(&level, |original| &original.level).solution.as_ref().map(|solution| {
            Least { tools: tools_used(solution), is_proven: original.is_some() || !mode.is_from_outside() }
        });
        let caption = match &original {
            Some(original) if level.author.is_none() => Mode::caption_in_a_series(original),
            _ => mode.caption(&level, state),
        };
        // A level of the climb has no id, and goes by the name of its board's save.
        let timed_as = original.as_ref().map(|original| original.id.as_str()).or(id.as_deref());
        let timed_as = timed_as.unwrap_or_else(|| &save_name[BOARDS.len() + 1..]);
        let mut open = Self {
            sitting: Sitting::new(timed_as, &level.title, &caption),
            caption,
            race: if is_a_race { Some(Race::on(&level)) } else { None },
            saved: (play.board().clone(), play.attempt()),
            mode,
            play,
            reward: None,
            interruption: None,
            least,
            id,
            original,
            save_name,
            score: None,
            latest_win: None,
            prover: None,
        };
        open.interruption = open.warning(state).map(Interruption::Warning);
        if open.is_changed(state) || open.has_star(Star::Won, state) {
            open.note_the_puzzle(state);
        }
        open
    }

    pub fn level(&self) -> &Arc<Level> {
        self.play.level()
    }

    fn warning(&self, state: &GameState) -> Option<&'static str> {
        // The board under the level's id did not fit, and this version of the puzzle has none yet.
        let is_board_another_versions = matches!(self.mode, Mode::Series(..))
            && self.id.as_deref().is_some_and(|id| name_by_id(id) != self.save_name)
            && state.saves.peek::<Arrangement>(&self.save_name).is_none();
        if self.is_changed(state) {
            Some(CHANGED)
        } else if is_board_another_versions {
            Some(BOARD_OF_ANOTHER_VERSION)
        } else {
            None
        }
    }

    /// Whether this puzzle has replaced another that the player has played in the same file.
    fn is_changed(&self, state: &GameState) -> bool {
        let (Some(place), Some(id)) = (self.mode.place(), &self.id) else { return false };
        let beside = if let Mode::Series(series, _) = &self.mode { state.levels(series) } else { &[] };
        state.achievements().is_changed(&place, id, beside)
    }

    /// Records which puzzle was played in this level's place.
    fn note_the_puzzle(&self, state: &mut GameState) {
        if let Some((place, id)) = self.mode.place().zip(self.id.clone()) {
            state.achieve(Achievements { puzzles: [(place, [id].into())].into(), ..Achievements::default() });
        }
    }

    /// The ids under which this level's stars are kept.
    fn ids(&self) -> impl Iterator<Item = &String> {
        self.id.iter().chain(self.original.as_ref().map(|original| &original.id))
    }

    fn has_star(&self, star: Star, state: &GameState) -> bool {
        self.ids().any(|id| state.achievements().stars_of(id).contains(&star))
    }

    /// The saves that it shows, and must be opened anew for if they change. A race is never disturbed.
    pub(super) fn saves_on_show(&self) -> Vec<String> {
        match self.mode {
            _ if self.race.is_some() => Vec::new(),
            Mode::Endless(_) => vec![self.save_name.clone(), CLIMB.into()],
            _ => vec![self.save_name.clone()],
        }
    }

    pub fn solutions(&self, state: &GameState) -> Solutions {
        Solutions::beside(&self.save_name, self.level().board.clone(), state)
    }

    /// Lays out a kept solution. One that was found without hints has earned the star for that already, so while the
    /// level lacks that star, every kept solution is a hinted one.
    pub fn lay_out(&mut self, solution: &Board, state: &GameState) {
        let is_hinted = !self.has_star(Star::NoHint, state);
        self.play.apply(Command::LayOut { placed: &solution.placed, is_hinted });
    }

    /// Gives a hint, but asks first if it would be the player's very first.
    pub fn ask_for_a_hint(&mut self, state: &GameState) {
        if state.achievements().lessons.contains(&Lesson::Hint) {
            self.play.apply(Command::AskForHint);
        } else {
            self.interruption = Some(Interruption::HintQuestion);
        }
    }

    pub fn answer_the_hint_question(&mut self, is_wanted: bool) {
        self.interruption = None;
        if is_wanted {
            self.play.apply(Command::AskForHint);
        }
    }

    /// Clears the board. In a race it also winds back the clock, and cannot be undone.
    pub fn start_again(&mut self, state: &GameState) {
        self.interruption = None;
        if self.race.is_none() {
            self.play.apply(Command::Clear);
            return;
        }
        self.play = racing(self.level(), &self.play.arrangement(), state);
        self.race = Some(Race::on(self.level()));
        self.score = None;
        self.latest_win = None;
        self.reward = None;
    }

    /// Goes to whatever follows a win.
    pub fn go_onward(&mut self, state: &mut GameState) {
        match self.mode {
            Mode::Daily(day) => self.interruption = Some(Interruption::DailyResult(day)),
            _ => state.go(self.onward(state).1),
        }
    }

    /// The name of the button after a win, and where it leads.
    fn onward(&self, state: &GameState) -> (String, Destination) {
        if let Mode::Series(Series::Pack(pack), index) = &self.mode
            && index + 1 == pack.levels.len()
            && let Some(way) = state.way_to_the_sequel_of(pack)
        {
            return way;
        }
        let (name, destination) = self.mode.onward(state);
        (name.into(), destination)
    }

    /// Takes in the time for which the player has had the window before them since the last frame.
    pub fn count_time(&mut self, seconds: f32, state: &mut GameState) {
        let is_stopped = self.interruption.is_some() || state.is_covered() || self.is_dusk() || self.play.is_won();
        self.sitting.pass_time(if is_stopped { 0.0 } else { seconds }, state);
    }

    pub fn is_dusk(&self) -> bool {
        self.race.is_some_and(|race| race.daylight() == 0)
    }

    /// Takes in the time since the last frame, and says whether a race's clock is running.
    pub fn pass_time(&mut self, seconds: f32, has_focus: bool, state: &mut GameState) -> bool {
        let is_stopped = self.interruption.is_some() || state.is_covered() || self.is_dusk() || self.score.is_some();
        let Some(race) = &mut self.race else { return false };
        if is_stopped {
            return false;
        }
        if has_focus {
            // A window that was hidden drew no frames, and that gap is not the player's time.
            race.spend(seconds.min(LONGEST_FRAME_SECONDS));
        } else {
            self.interruption = Some(Interruption::Pause);
        }
        if self.is_dusk() {
            state.cues.push(Cue::Dusk);
            self.play.apply(Command::Lose);
        }
        true
    }

    /// Sounds, scores and saves what has happened in the play since the last call.
    pub fn keep_up(&mut self, state: &mut GameState) {
        if self.saved.0 != *self.play.board() {
            self.sitting.count_a_move(state);
        }
        for event in self.play.take_events() {
            match event {
                PlayEvent::Sound(cue) => state.cues.push(cue),
                PlayEvent::Learned(lesson) => {
                    state.achieve(Achievements { lessons: [lesson].into(), ..Achievements::default() });
                }
                PlayEvent::Won(_) if self.is_dusk() => {}
                PlayEvent::Won(win) => self.take_a_win(win, state),
            }
        }
        self.save(state);
        if let Some(least) = self.prover.as_ref().and_then(Worker::take) {
            self.least = Some(least);
            self.award(state);
        }
    }

    fn save(&mut self, state: &mut GameState) {
        let is_same_attempt = self.saved.1 == self.play.attempt();
        if is_same_attempt && self.saved.0 == *self.play.board() {
            return;
        }
        if self.race.is_none() {
            state.saves.save(&self.save_name, self.play.arrangement());
        } else if !is_same_attempt {
            state.saves.save(&race_beside(&self.save_name), self.play.arrangement().without_boards());
        }
        self.saved = (self.play.board().clone(), self.play.attempt());
        self.note_the_puzzle(state);
    }

    /// Whether the least count of tools is being sought.
    pub fn is_proving(&self) -> bool {
        self.prover.as_ref().is_some_and(Worker::is_busy)
    }

    fn take_a_win(&mut self, mut win: Win, state: &mut GameState) {
        if let Some(race) = self.race {
            self.score.get_or_insert(race.score(win.is_aided));
            // A race is no way round the hints of an untimed board that has yet to win the level.
            let untimed = state.saves.peek::<Arrangement>(&self.save_name).unwrap_or_default().attempt();
            win.is_aided |= untimed.is_aided() && !self.has_star(Star::Won, state);
        }
        if !self.has_star(Star::Won, state) {
            self.sitting.note_a_first_win(win, state);
        }
        self.latest_win = Some(win);
        if self.least.is_some_and(|least| win.tools < least.tools) {
            self.least = None;
        }
        let is_proven = self.least.is_some_and(|least| least.is_proven);
        let has_been_sought = self.prover.is_some() && (self.least.is_some() || self.is_proving());
        if !is_proven && !has_been_sought {
            let job = LeastJob(self.level().clone(), win.tools);
            self.prover.insert(state.platform.worker()).start(job);
        }
        self.note_the_puzzle(state);
        self.award(state);
        state.note_a_win(
            &self.level().title,
            if let Mode::Series(series, _) = &self.mode { Some(series) } else { None },
        );
    }

    /// The most tools that earn the second star: as many as the stored solution has, or the solver's least if that
    /// solution is missing or loses. A copy of a campaign level goes by the campaign's solution, whatever its own is.
    fn par(&self) -> Option<usize> {
        let level = self.original.as_ref().map_or(self.level(), |original| &original.level);
        level.solution.as_ref().map(tools_used).max(self.least.map(|least| least.tools))
    }

    /// Gives the latest win its stars. It is done again when the solver's count of tools arrives.
    fn award(&mut self, state: &mut GameState) {
        let Some(Win { tools, is_aided }) = self.latest_win else { return };
        let stars = Star::earned(self.par().is_some_and(|par| tools <= par), is_aided);
        let mut gained = Achievements::default();
        gained.stars.extend(self.ids().map(|id| (id.clone(), stars.clone())));
        gained.race_scores.extend(self.id.clone().zip(self.score));
        if let Mode::Endless(climb) = self.mode {
            gained.best_climb = climb.next().levels_won;
            state.saves.save(CLIMB, climb.next());
        }
        state.achieve(gained);
        if let Mode::Series(Series::Pack(pack), _) = &self.mode {
            state.note_if_finished(pack);
        }

        let count = self.least.unwrap_or(Least { tools, is_proven: false }).beside(tools);
        let best_score = self.id.as_ref().and_then(|id| state.achievements().race_scores.get(id));
        let remark = match self.score.zip(best_score) {
            Some((score, best)) => format!("Score {score}, best {best}."),
            None if is_aided && stars.contains(&Star::Fewest) => {
                format!("{count} The third star is for a win with no hint.")
            }
            None => count,
        };
        self.reward = Some(Reward { stars, remark, onward: self.onward(state).0 });
    }
}

/// The untimed play as the player left it. A save that does not fit the level is set aside.
fn load_the_play(save_name: &str, mode: &Mode, level: &Arc<Level>, state: &mut GameState) -> Play {
    let mut saved: Option<Arrangement> = state.saves.load(save_name);
    if saved.is_none() && mode.is_from_outside() {
        saved = state.saves.peek(&checksum_name(level));
    }
    Play::resumed(&state.platform, level.clone(), &saved.unwrap_or_default()).unwrap_or_else(|misfit| {
        state.saves.set_aside(save_name, &format!("holds a board that no longer fits its level: {misfit}"));
        Play::new(&state.platform, level.clone())
    })
}

/// A race begins on a bare board, with the hints of the race before unless that was won or lost.
fn racing(level: &Arc<Level>, before: &Arrangement, state: &GameState) -> Play {
    Play::resumed(&state.platform, level.clone(), &before.without_boards()).expect("no tools fit every level")
}
