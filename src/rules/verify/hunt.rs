//! Compares two tracers on one random trial after another, until they disagree.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use super::boards::random_board;
use super::disagreement::Disagreement;
use super::machines::random_machine;
use super::random::seeded;
use super::shrink::reductions;
use super::trial::Trial;

/// Which sort of random trials to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suite {
    /// Boards of format 1, with no steps.
    Boards,
    Machines,
}

impl Suite {
    /// The endless sequence of trials that `seed` stands for.
    pub fn trials(self, seed: u64) -> impl Iterator<Item = Trial> {
        let mut random = seeded(seed);
        std::iter::repeat_with(move || match self {
            Self::Boards => Trial::of_board(random_board(&mut random)),
            Self::Machines => random_machine(&mut random),
        })
    }

    /// How many trials of each suite our two engines are compared on: so many boards, and a machine for every five.
    pub const fn both_for(boards: u64) -> [(Self, u64); 2] {
        [(Self::Boards, boards), (Self::Machines, boards.div_ceil(5))]
    }

    /// What one of its trials is called in a message.
    pub const fn noun(self) -> &'static str {
        match self {
            Self::Boards => "board",
            Self::Machines => "machine",
        }
    }
}

/// A trial on which two tracers disagree.
#[derive(Debug)]
pub struct Mismatch {
    /// The trial's position in its sequence, from 1.
    pub number: u64,
    pub pieces_at_first: usize,
    pub trial: Trial,
    pub disagreement: Disagreement,
}

impl Mismatch {
    pub fn new(number: u64, trial: Trial, disagreement: Disagreement) -> Self {
        Self { number, pieces_at_first: trial.piece_count(), trial, disagreement }
    }

    /// Simplifies the trial for as long as `compare` still finds some disagreement on it. After an error, this is
    /// still the smallest mismatch that was found.
    pub async fn shrink<E>(
        &mut self,
        mut compare: impl AsyncFnMut(&Trial) -> Result<Option<Disagreement>, E>,
    ) -> Result<(), E> {
        let is_verdict = |found: &Disagreement| matches!(found, Disagreement::Verdict { .. });
        'smaller: loop {
            let present = self.trial.clone();
            for candidate in reductions(&present) {
                // A wrong verdict says less than wrong light does, so it never takes the place of that.
                if let Some(disagreement) = compare(&candidate).await?
                    && (!is_verdict(&disagreement) || is_verdict(&self.disagreement))
                {
                    self.trial = candidate;
                    self.disagreement = disagreement;
                    continue 'smaller;
                }
            }
            return Ok(());
        }
    }
}

/// The first mismatch among the first `count` of `trials`, which is not yet shrunk.
pub async fn hunt<E>(
    trials: impl Iterator<Item = Trial>,
    count: u64,
    mut compare: impl AsyncFnMut(&Trial) -> Result<Option<Disagreement>, E>,
) -> Result<Option<Mismatch>, E> {
    for (number, trial) in (1..=count).zip(trials) {
        if let Some(disagreement) = compare(&trial).await? {
            return Ok(Some(Mismatch::new(number, trial, disagreement)));
        }
    }
    Ok(None)
}

/// The result of [`hunt`] or [`Mismatch::shrink`] with a comparison that never waits. Only a browser's does wait.
pub fn at_once<T>(work: impl Future<Output = T>) -> T {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("this comparison was said never to wait"),
    }
}
