//! Hints, step by step: the level's own words, and then the solver's advice.

use std::sync::Arc;

use super::advice::{Advice, PATIENCE, advise};
use super::play::Play;
use crate::platform::{Job, JobContext, Platform, Worker};
use crate::reasoning::solve::Effort;
use crate::rules::board::{Board, Piece};
use crate::rules::level::Level;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct AdviceJob(Arc<Level>, Board);

impl Job for AdviceJob {
    type Answer = Option<Advice>;

    fn run(self, context: &JobContext, _: &dyn Fn(Self::Answer)) -> Self::Answer {
        advise(&self.0, &self.1, &Effort::of_job(context, PATIENCE))
    }
}

pub struct Hints {
    pub taken: usize,
    /// How many of the level's own have been shown.
    pub read: usize,
    /// How many have been asked for since they were last put away. They then start over, to be read again.
    step: usize,
    worker: Worker<AdviceJob>,
    /// The board that is being searched.
    searching: Option<Board>,
    advice: Option<Advice>,
    /// The board for which the search found nothing.
    stumped_by: Option<Board>,
}

impl Hints {
    pub fn new(platform: &Platform, taken: usize) -> Self {
        Self { taken, read: 0, step: 0, worker: platform.worker(), searching: None, advice: None, stumped_by: None }
    }

    /// Shows the last hint that was read, and goes on from there.
    pub fn resume(&mut self, read: usize, play: &Play) {
        self.read = read.min(play.level.hints.len());
        self.step = self.read;
    }

    pub fn ask(&mut self, play: &Play) {
        self.taken = self.taken.saturating_add(1);
        self.step += 1;
        self.read = self.read.max(self.step.min(play.level.hints.len()));
        if self.step > play.level.hints.len() && self.searching.is_none() {
            self.worker.start(AdviceJob(play.level.clone(), play.board().clone()));
            (self.searching, self.advice) = (Some(play.board().clone()), None);
        }
    }

    /// Takes in the search's answer, and drops what no longer holds for the player's board.
    pub fn follow(&mut self, play: &Play, is_won: bool) {
        if self.searching.take_if(|board| board != play.board()).is_some() {
            self.worker.cancel();
        }
        if let Some(advice) = self.worker.take() {
            self.stumped_by = self.searching.take().filter(|_| advice.is_none());
            self.advice = advice;
        }
        self.stumped_by.take_if(|board| board != play.board());
        self.advice.take_if(|advice| is_won || !advice.applies_to(play.board()));
    }

    /// Whether a hint is on show, or on its way.
    pub fn is_on_show(&self, play: &Play) -> bool {
        self.advice.is_some() || self.words(play).is_some()
    }

    /// Puts away the advice, or else the words. Says whether there was either.
    pub fn dismiss(&mut self, play: &Play) -> bool {
        let was_on_show = self.is_on_show(play);
        if self.advice.take().is_none() {
            self.put_away();
        }
        was_on_show
    }

    /// Puts away all that is on show, and calls off a search. The next hint starts again from the first words.
    pub fn put_away(&mut self) {
        self.worker.cancel();
        (self.step, self.searching, self.advice, self.stumped_by) = (0, None, None, None);
    }

    /// For a board whose cells are no longer where the advice has them.
    pub fn forget_the_advice(&mut self) {
        self.advice = None;
    }

    pub fn is_searching(&self) -> bool {
        self.searching.is_some()
    }

    pub fn advice(&self) -> Option<&Advice> {
        self.advice.as_ref()
    }

    /// The pieces that the advice would have the player place.
    pub fn ghosts(&self) -> &[Piece] {
        self.advice.as_ref().map_or(&[], Advice::ghosts)
    }

    /// The level's story and the hints that have been read, as paragraphs. None before the first of those hints.
    pub fn read_so_far(&self, play: &Play) -> Option<String> {
        if self.read == 0 {
            return None;
        }
        let hints = (1..).zip(&play.level.hints[..self.read]).map(|(number, hint)| format!("Hint {number}: {hint}"));
        Some(play.level.story.iter().cloned().chain(hints).collect::<Vec<_>>().join("\n\n"))
    }

    pub fn words(&self, play: &Play) -> Option<String> {
        let (words, number) = (&play.level.hints, self.step.min(play.level.hints.len()));
        Some(match (&self.searching, &self.stumped_by) {
            (Some(_), _) => "Looking for your next move…".into(),
            (None, Some(_)) => "No way to win was found from here.".into(),
            (None, None) => {
                let more = if self.step == words.len() { " Ask again to be shown a move." } else { "" };
                format!("Hint {number} of {}: {}{more}", words.len(), words.get(number.checked_sub(1)?)?)
            }
        })
    }
}
