//! A build level that is open in the game: the machine being built, the save of that, and the stars that it earns.

use super::destination::Destination;
use super::mode::Mode;
use super::save_names::machine_by_id;
use super::saved_machine::SavedMachine;
use super::series::Series;
use super::sitting::Sitting;
use super::state::GameState;
use crate::games::edit::{Building, Standing};
use crate::games::play::Win;
use crate::rules::level::{Level, LevelError};
use crate::rules::text::quoted;

pub struct OpenBuild {
    pub mode: Mode,
    pub building: Building,
    /// The words beside the level's title.
    pub caption: String,
    /// The level's id in the player's progress.
    id: String,
    saved: SavedMachine,
    sitting: Sitting,
}

impl OpenBuild {
    /// `standard` is the level as it is stored.
    pub(super) fn new(mode: Mode, standard: &Level, state: &mut GameState) -> Result<Self, LevelError> {
        let id = mode.id(standard, state).unwrap_or_else(|| standard.puzzle_id());
        let saved = load_the_machine(&machine_by_id(&id), standard, state);
        let work = saved.latest();
        let level = match mode {
            Mode::Series(Series::Engine, index) => state.engine_level_as_built(index, work)?,
            _ => standard.clone(),
        };
        let caption = mode.caption(standard, state);
        Ok(Self {
            building: Building::new(level, standard.clone(), work, saved.best.clone(), &state.platform),
            sitting: Sitting::new(&id, &standard.title, &caption),
            caption,
            mode,
            id,
            saved,
        })
    }

    /// The saves that it must be opened anew for if they change: its own, and those that its chips come from.
    pub(super) fn saves_on_show(&self, state: &GameState) -> Vec<String> {
        let earlier = match &self.mode {
            Mode::Series(series @ Series::Engine, index) => &state.levels(series)[..*index],
            _ => &[],
        };
        earlier.iter().map(|entry| &entry.id).chain([&self.id]).map(|id| machine_by_id(id)).collect()
    }

    fn series(&self) -> Option<&Series> {
        if let Mode::Series(series, _) = &self.mode { Some(series) } else { None }
    }

    pub fn is_of_the_engine(&self) -> bool {
        self.series() == Some(&Series::Engine)
    }

    pub fn has_a_next_level(&self, state: &GameState) -> bool {
        matches!(&self.mode, Mode::Series(series, index) if index + 1 < state.levels(series).len())
    }

    /// Takes in the time for which the player has had the window before them since the last frame.
    pub fn count_time(&mut self, seconds: f32, state: &mut GameState) {
        let is_stopped = state.is_covered() || matches!(self.building.standing(), Standing::Won(..));
        self.sitting.pass_time(if is_stopped { 0.0 } else { seconds }, state);
    }

    /// Sounds, scores and saves what has happened since the last call.
    pub fn keep_up(&mut self, state: &mut GameState) {
        state.cues.extend(self.building.take_cues());
        let (work, win) = (self.building.take_changed_work(), self.building.take_win());
        if work.is_none() && win.is_none() {
            return;
        }
        let before = self.saved.clone();
        if work.is_some() {
            self.saved.work = work;
            self.sitting.count_a_move(state);
        }
        if let Some(win) = win {
            if !state.achievements().has_won(&self.id) {
                let tools = self.building.editing().level().solution.as_ref().map_or(0, Vec::len);
                self.sitting.note_a_first_win(Win { tools, is_aided: !self.building.hints_shown().is_empty() }, state);
            }
            self.saved.note_a_win(win.work, &win.scores);
            state.give_stars_for_a_machine(&self.id, self.building.stars());
            state.note_a_win(&self.building.level().title, self.series());
            if let Some(Series::Pack(pack)) = self.series() {
                state.note_if_finished(pack);
            }
        }
        // A machine that has won is judged again each time that it is opened, which is no news to save.
        if self.saved != before {
            state.saves.save(&machine_by_id(&self.id), self.saved.clone());
        }
    }

    /// The way back from the Engine's last level leads by its ending, once that level is won.
    pub fn go_back(&self, state: &mut GameState) {
        if self.is_of_the_engine() && !self.has_a_next_level(state) && self.building.stars() > 0 {
            state.go(Destination::EngineEnding);
        } else {
            state.go(self.series().map_or(Destination::Title, Series::map));
        }
    }

    pub fn go_onward(&self, state: &mut GameState) {
        state.go(self.mode.onward(state).1);
    }

    /// Goes on without a win.
    pub fn skip(&self, state: &mut GameState) {
        if let Some(chip) = self.building.level().gives().filter(|_| self.is_of_the_engine()) {
            state.remark = Some(format!("The chip {} is lent to you until you build your own.", quoted(chip)));
        }
        self.go_onward(state);
    }
}

/// A save whose machine does not fit the level is set aside, and a new one keeps what it had earned.
fn load_the_machine(name: &str, standard: &Level, state: &mut GameState) -> SavedMachine {
    let mut saved: SavedMachine = state.saves.load(name).unwrap_or_default();
    if let Some(Err(misfit)) = saved.latest().map(|work| standard.read_work(work)) {
        state.saves.set_aside(name, &format!("holds a machine that no longer fits its level: {}", misfit.cause));
        saved.work = None;
        saved.won.take_if(|won| standard.read_work(won).is_err());
        state.saves.save(name, saved.clone());
    }
    saved
}
