//! The Bombe in play: the row in hand, the saved run, and the review of a round.

use super::destination::Destination;
use super::state::Shell;
use crate::audio::Cue;
use crate::bombe::{Clue, Code, HUES, Hue, Rejection, Remark, Round, Run, review};
use crate::game::{Progress, date_number};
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
struct ReviewJob(Code, Vec<Clue>);

impl Job for ReviewJob {
    type Answer = Vec<Remark>;

    fn run(self, _: &JobContext, _: &dyn Fn(Self::Answer)) -> Self::Answer {
        review(self.0, &self.1)
    }
}

pub struct BombeGame {
    run: Run,
    /// None for a run from a seed, which is practice: it is not saved, and sets no record.
    save_name: Option<&'static str>,
    place: usize,
    reviewer: Worker<ReviewJob>,
    remarks: Option<Vec<Remark>>,
}

impl BombeGame {
    pub fn running(seed: Option<u64>, shell: &Shell) -> Self {
        let saved = || shell.saves.load::<Run>("bombe").filter(|run| !run.is_over());
        match seed {
            Some(seed) => Self::new(Run::new(seed), None, shell),
            None => Self::new(saved().unwrap_or_else(|| Run::new(shell.fresh_seed().into())), Some("bombe"), shell),
        }
    }

    pub fn daily(shell: &Shell) -> Self {
        let today = Run::daily(date_number(shell.today()));
        let saved = shell.saves.load::<Run>("bombe-daily").filter(|run| run.seed == today.seed);
        Self::new(saved.unwrap_or(today), Some("bombe-daily"), shell)
    }

    fn new(run: Run, save_name: Option<&'static str>, shell: &Shell) -> Self {
        let place = (0..run.round().places()).find(|&place| run.round().row()[place].is_none()).unwrap_or(0);
        Self { run, save_name, place, reviewer: shell.platform.worker(), remarks: None }
    }

    pub fn run(&self) -> &Run {
        &self.run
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

    pub fn perform(&mut self, command: BombeCommand, shell: &mut Shell) -> Result<(), Rejection> {
        let before = self.run.clone();
        let outcome = self.change_the_row(command);
        shell.cues.push(outcome.unwrap_or(Cue::Refuse));
        if self.run != before {
            self.save(shell);
        }
        outcome.map(drop)
    }

    /// What follows a round that is over: the day's result is copied, or there is a new run or the next round.
    pub fn go_on(&mut self, shell: &mut Shell) {
        shell.cues.push(Cue::Choose);
        if self.run.is_daily {
            shell.platform.clipboard.copy(self.run.result());
        } else if self.run.is_over() {
            shell.go(Destination::Bombe(self.save_name.is_none().then(|| shell.fresh_seed().into())));
        } else {
            self.run.next_round();
            self.begin(self.run.clone(), shell);
        }
    }

    pub fn give_up(&mut self, shell: &mut Shell) {
        self.begin(Run::new(shell.fresh_seed().into()), shell);
    }

    fn begin(&mut self, run: Run, shell: &mut Shell) {
        *self = Self::new(run, self.save_name, shell);
        self.save(shell);
    }

    fn save(&self, shell: &mut Shell) {
        if let Some(name) = self.save_name {
            shell.saves.save(name, self.run.clone());
            let best_bombe_score = if self.run.is_daily { 0 } else { self.run.score() };
            shell.achieve(Progress { best_bombe_score, ..Progress::default() });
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
