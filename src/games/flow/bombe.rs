//! The Bombe in play: the run, the place that is being set, and the review of a round.
//!
//! A [`BombeGame`] changes only through a [`BombeCommand`], and saves itself after each one. The screen reads it.

use jiff::civil::Date;

use super::days::date_of_number;
use super::destination::Destination;
use super::save_names::{self, RUN};
use super::state::GameState;
use crate::games::audio::Cue;
use crate::games::bombe::{BombeRun, Clue, Code, HUES, Hue, Rejection, Remark, Round, fitting, review};
use crate::games::play::Achievements;
use crate::platform::{Job, JobContext, Worker};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BombeCommand {
    /// Chooses the place of the row that the next colour goes to, counted from 0.
    Select(usize),
    /// Chooses the next place that is not locked: to the right if this is positive, and otherwise to the left.
    Step(i32),
    /// Changes the colour of the chosen place by this many steps round the six.
    Cycle(i32),
    /// Sets the colour of the chosen place, and chooses the next.
    Set(Hue),
    /// Empties the chosen place, or the one before it if it is empty already.
    Clear,
    /// Takes an earlier guess, counted from 0, into the row.
    Copy(usize),
    Assist,
    Submit,
    /// Does what follows a round that is over: copies the day's result, or starts a new run or the next round.
    GoOn,
    /// Drops the saved run for a new one.
    GiveUp,
    /// Turns the warnings of contradictions on or off.
    ToggleWarnings,
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct ReviewJob {
    secret: Code,
    clues: Vec<Clue>,
}

impl Job for ReviewJob {
    type Answer = Vec<Remark>;

    fn run(self, _: &JobContext, _: &dyn Fn(Self::Answer)) -> Self::Answer {
        review(self.secret, &self.clues)
    }
}

pub struct BombeGame {
    run: BombeRun,
    /// The name under which the run is saved. A run from a seed has none: it is practice, and sets no record.
    pub(super) save_name: Option<String>,
    place: usize,
    codes_that_fit: usize,
    reviewer: Worker<ReviewJob>,
    remarks: Option<Vec<Remark>>,
}

impl BombeGame {
    /// Opens the saved run, or a practice run from `seed`. A saved run that was lost is opened too, with its review,
    /// until the player asks for a new one.
    pub fn running(seed: Option<u64>, state: &GameState) -> Self {
        if let Some(seed) = seed {
            return Self::new(BombeRun::new(seed), None, state);
        }
        let run = state.saves.load(RUN).unwrap_or_else(|| BombeRun::new(state.fresh_seed().into()));
        Self::new(run, Some(RUN.into()), state)
    }

    pub fn daily(day: Date, state: &GameState) -> Self {
        let name = save_names::daily_code(day);
        Self::new(state.daily_run(day, state.saves.load(&name)), Some(name), state)
    }

    fn new(run: BombeRun, save_name: Option<String>, state: &GameState) -> Self {
        let place = run.round().row().iter().position(Option::is_none).unwrap_or(0);
        let codes_that_fit = count_codes_that_fit(run.round());
        Self { run, save_name, place, codes_that_fit, reviewer: state.platform.worker(), remarks: None }
    }

    pub fn run(&self) -> &BombeRun {
        &self.run
    }

    /// The day whose code it is, if it is a daily one.
    pub fn day(&self) -> Option<Date> {
        if self.run.is_daily { date_of_number(self.run.seed) } else { None }
    }

    /// The place of the row that is being set.
    pub fn place(&self) -> usize {
        self.place
    }

    /// How many codes agree with every clue so far.
    pub fn codes_that_fit(&self) -> usize {
        self.codes_that_fit
    }

    pub fn can_give_up(&self) -> bool {
        self.save_name.is_some() && !self.run.is_daily
    }

    /// The review of the round, once that is over and the review has been worked out.
    pub fn remarks(&self) -> Option<&[Remark]> {
        self.remarks.as_deref()
    }

    /// Starts the review of a round that is over, and takes in its answer. Says whether that is still to come.
    pub fn follow_the_review(&mut self) -> bool {
        if self.remarks.is_none() {
            self.remarks = self.reviewer.take();
        }
        let round = self.run.round();
        let is_due = round.is_over() && self.remarks.is_none();
        if is_due && !self.reviewer.is_busy() {
            self.reviewer.start(ReviewJob { secret: round.secret(), clues: round.clues().to_vec() });
        }
        is_due
    }

    /// Carries out a command, with its sound, and saves the run if it has changed. A rejected command changes nothing.
    pub fn perform(&mut self, command: BombeCommand, state: &mut GameState) -> Result<(), Rejection> {
        let before = self.run.clone();
        let outcome = self.carry_out(command, state);
        state.cues.push(outcome.unwrap_or(Cue::Refuse));
        if self.run.round().clues() != before.round().clues() {
            self.codes_that_fit = count_codes_that_fit(self.run.round());
        }
        if self.run != before {
            self.save(state);
        }
        outcome.map(drop)
    }

    fn go_on(&mut self, state: &mut GameState) {
        if self.run.is_daily {
            let confirmation =
                "The result is on the clipboard. It has your grades and no colours, so it spoils nothing.";
            state.platform.clipboard.copy_and_confirm(self.run.result(), confirmation);
        } else if self.run.is_over() && self.save_name.is_none() {
            state.go(Destination::Bombe(Some(state.fresh_seed().into())));
        } else if self.run.is_over() {
            self.begin(BombeRun::new(state.fresh_seed().into()), state);
        } else {
            self.run.next_round();
            self.begin(self.run.clone(), state);
        }
    }

    fn begin(&mut self, run: BombeRun, state: &GameState) {
        *self = Self::new(run, self.save_name.take(), state);
    }

    fn save(&self, state: &mut GameState) {
        if let Some(name) = &self.save_name {
            state.saves.save(name, self.run.clone());
            let best_bombe_score = if self.run.is_daily { 0 } else { self.run.score() };
            state.achieve(Achievements { best_bombe_score, ..Achievements::default() });
        }
    }

    /// Returns the sound that the command makes.
    fn carry_out(&mut self, command: BombeCommand, state: &mut GameState) -> Result<Cue, Rejection> {
        let can_give_up = self.can_give_up();
        let round = self.run.round_mut();
        match command {
            BombeCommand::ToggleWarnings => {
                state.settings.bombe_warnings ^= true;
                Ok(Cue::Choose)
            }
            BombeCommand::GiveUp if can_give_up => {
                self.begin(BombeRun::new(state.fresh_seed().into()), state);
                Ok(Cue::Choose)
            }
            BombeCommand::GoOn if round.is_over() => {
                self.go_on(state);
                Ok(Cue::Choose)
            }
            BombeCommand::GiveUp | BombeCommand::GoOn => Ok(Cue::Refuse),
            _ if round.is_over() => Err(Rejection::Over),
            BombeCommand::Select(place) if round.is_locked(place) => Err(Rejection::Locked),
            BombeCommand::Select(place) => {
                debug_assert!(place < round.places());
                self.place = place;
                Ok(Cue::Turn)
            }
            BombeCommand::Step(by) => {
                self.place = next_open_place(round, self.place, by).unwrap_or(self.place);
                Ok(Cue::Turn)
            }
            BombeCommand::Cycle(by) => {
                // From an empty place, a step up gives the first colour and a step down the last.
                let empty = if by > 0 { -1 } else { 0 };
                let hue = (round.row()[self.place].map_or(empty, i32::from) + by).rem_euclid(HUES.into()) as Hue;
                round.set(self.place, Some(hue))?;
                Ok(Cue::Orb(hue))
            }
            BombeCommand::Set(hue) => {
                round.set(self.place, Some(hue))?;
                self.place = next_open_place(round, self.place, 1).unwrap_or(self.place);
                Ok(Cue::Orb(hue))
            }
            BombeCommand::Clear => {
                if round.row()[self.place].is_none() {
                    self.place = next_open_place(round, self.place, -1).unwrap_or(self.place);
                }
                round.set(self.place, None)?;
                Ok(Cue::Take)
            }
            BombeCommand::Copy(guess) => {
                round.fill(round.guesses()[guess].0);
                Ok(Cue::Turn)
            }
            BombeCommand::Assist => {
                let revealed = round.assist()?;
                if revealed == self.place {
                    let onward = next_open_place(round, revealed, 1);
                    self.place = onward.or_else(|| next_open_place(round, revealed, -1)).unwrap_or(revealed);
                }
                Ok(Cue::Chime(revealed))
            }
            BombeCommand::Submit => {
                round.submit()?;
                self.place = (0..round.places()).find(|&place| !round.is_locked(place)).unwrap_or(0);
                Ok(match (round.is_won(), round.is_over()) {
                    (true, _) => Cue::Beacon,
                    (false, true) => Cue::Dusk,
                    (false, false) => Cue::Miss,
                })
            }
        }
    }
}

fn count_codes_that_fit(round: &Round) -> usize {
    fitting(round.places(), round.clues()).len()
}

/// The nearest place that is not locked: to the right of `from` if `direction` is positive, and otherwise to the left.
fn next_open_place(round: &Round, from: usize, direction: i32) -> Option<usize> {
    let is_open = |place: &usize| !round.is_locked(*place);
    if direction > 0 { (from + 1..round.places()).find(is_open) } else { (0..from).rfind(is_open) }
}
