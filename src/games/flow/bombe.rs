//! The Bombe in play: the row in hand, the saved run, and the review of a round.

use jiff::civil::Date;

use super::days::date_of_number;
use super::destination::Destination;
use super::save_names::{self, RUN};
use super::state::GameState;
use crate::games::audio::Cue;
use crate::games::bombe::{Clue, Code, HUES, Hue, Rejection, Remark, Round, Run, review};
use crate::games::play::Achievements;
use crate::platform::{Job, JobContext, Worker};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BombeCommand {
    Select(usize),
    Step(i32),
    Cycle(i32),
    Set(Hue),
    Clear,
    /// Takes an earlier guess into the row.
    Copy(usize),
    Assist,
    Submit,
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct ReviewJob(Code, Vec<Clue>);

impl Job for ReviewJob {
    type Answer = Vec<Remark>;

    fn run(self, _: &JobContext, _: &dyn Fn(Self::Answer)) -> Self::Answer {
        review(self.0, &self.1)
    }
}

pub struct BombeGame {
    run: Run,
    /// None for a run from a seed, which is practice: it is not saved, and sets no record.
    pub(super) save_name: Option<String>,
    place: usize,
    reviewer: Worker<ReviewJob>,
    remarks: Option<Vec<Remark>>,
}

impl BombeGame {
    /// A saved run that was lost is opened too, with its review, until the player asks for a new one.
    pub fn running(seed: Option<u64>, state: &GameState) -> Self {
        if let Some(seed) = seed {
            return Self::new(Run::new(seed), None, state);
        }
        let run = state.saves.load(RUN).unwrap_or_else(|| Run::new(state.fresh_seed().into()));
        Self::new(run, Some(RUN.into()), state)
    }

    pub fn daily(day: Date, state: &GameState) -> Self {
        let name = save_names::daily_code(day);
        Self::new(state.daily_run(day, state.saves.load(&name)), Some(name), state)
    }

    fn new(run: Run, save_name: Option<String>, state: &GameState) -> Self {
        let place = (0..run.round().places()).find(|&place| run.round().row()[place].is_none()).unwrap_or(0);
        Self { run, save_name, place, reviewer: state.platform.worker(), remarks: None }
    }

    pub fn run(&self) -> &Run {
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

    pub fn can_give_up(&self) -> bool {
        self.save_name.is_some() && !self.run.is_daily
    }

    /// The review, once the round is over and that is done.
    pub fn remarks(&self) -> Option<&[Remark]> {
        self.remarks.as_deref()
    }

    /// Says whether the review is still being worked out.
    pub fn follow_the_review(&mut self) -> bool {
        self.remarks = self.remarks.take().or_else(|| self.reviewer.take());
        let (round, is_due) = (self.run.round(), self.run.round().is_over() && self.remarks.is_none());
        if is_due && !self.reviewer.is_busy() {
            self.reviewer.start(ReviewJob(round.secret(), round.clues().to_vec()));
        }
        is_due
    }

    pub fn perform(&mut self, command: BombeCommand, state: &mut GameState) -> Result<(), Rejection> {
        let before = self.run.clone();
        let outcome = self.change_the_row(command);
        state.cues.push(outcome.unwrap_or(Cue::Refuse));
        if self.run != before {
            self.save(state);
        }
        outcome.map(drop)
    }

    /// What follows a round that is over: the day's result is copied, or there is a new run or the next round.
    pub fn go_on(&mut self, state: &mut GameState) {
        state.cues.push(Cue::Choose);
        if self.run.is_daily {
            let confirmation =
                "The result is on the clipboard. It has your grades and no colours, so it spoils nothing.";
            state.platform.clipboard.copy_and_confirm(self.run.result(), confirmation);
        } else if self.run.is_over() && self.save_name.is_none() {
            state.go(Destination::Bombe(Some(state.fresh_seed().into())));
        } else if self.run.is_over() {
            self.begin(Run::new(state.fresh_seed().into()), state);
        } else {
            self.run.next_round();
            self.begin(self.run.clone(), state);
        }
    }

    pub fn give_up(&mut self, state: &mut GameState) {
        self.begin(Run::new(state.fresh_seed().into()), state);
    }

    fn begin(&mut self, run: Run, state: &mut GameState) {
        *self = Self::new(run, self.save_name.take(), state);
        self.save(state);
    }

    fn save(&self, state: &mut GameState) {
        if let Some(name) = &self.save_name {
            state.saves.save(name, self.run.clone());
            let best_bombe_score = if self.run.is_daily { 0 } else { self.run.score() };
            state.achieve(Achievements { best_bombe_score, ..Achievements::default() });
        }
    }

    fn change_the_row(&mut self, command: BombeCommand) -> Result<Cue, Rejection> {
        let (round, place) = (self.run.round_mut(), self.place);
        match command {
            BombeCommand::Select(place) if round.is_locked(place) => return Err(Rejection::Locked),
            BombeCommand::Select(place) => self.place = place,
            BombeCommand::Step(by) => self.place = open_place(round, place, by),
            BombeCommand::Cycle(by) => {
                let from = round.row()[place].map_or(if by > 0 { -1 } else { 0 }, i32::from);
                let hue = (from + by).rem_euclid(HUES.into()) as Hue;
                return round.set(place, Some(hue)).map(|()| Cue::Orb(hue));
            }
            BombeCommand::Set(hue) => {
                self.place = open_place(round, place, 1);
                return round.set(place, Some(hue)).map(|()| Cue::Orb(hue));
            }
            BombeCommand::Clear => {
                self.place = if round.row()[place].is_some() { place } else { open_place(round, place, -1) };
                return round.set(self.place, None).map(|()| Cue::Take);
            }
            BombeCommand::Copy(number) => round.fill(round.guesses()[number].0),
            BombeCommand::Assist => {
                let revealed = round.assist()?;
                let further = Some(open_place(round, place, 1)).filter(|&further| further != place);
                self.place = if revealed == place { further.unwrap_or(open_place(round, place, -1)) } else { place };
                return Ok(Cue::Chime(revealed));
            }
            BombeCommand::Submit => {
                round.submit()?;
                self.place = (0..round.places()).find(|&at| !round.is_locked(at)).unwrap_or(0);
                return Ok(if round.is_won() {
                    Cue::Beacon
                } else if round.is_over() {
                    Cue::Dusk
                } else {
                    Cue::Miss
                });
            }
        }
        Ok(Cue::Turn)
    }
}

/// The next place in that direction that is not locked, or `from` at the end of the row.
fn open_place(round: &Round, from: usize, by: i32) -> usize {
    let onward = (1..)
        .map_while(|steps| from.checked_add_signed(steps * by.signum() as isize).filter(|&at| at < round.places()));
    onward.take(round.places()).find(|&place| !round.is_locked(place)).unwrap_or(from)
}
