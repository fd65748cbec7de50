//! Stepping through the rounds in which a circuit settles, in play and in the editor.
//!
//! The light of round `n` is shown by tracing the board with a limit of `n` rounds.

use crate::rules::trace::{CaseOutcome, Layout, Limits, Status};

/// The round on show. By default none is chosen, and the board is traced to its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stepping {
    round: Option<u32>,
}

impl Stepping {
    /// The round at which the trace of `layout` stops, if it is cut short for stepping.
    pub fn of(layout: &Layout) -> Self {
        let Limits { rounds, out_of_rounds, .. } = layout.limits;
        Self { round: if out_of_rounds == Status::Unstable { Some(rounds) } else { None } }
    }

    /// The round on show, counted from 1, if the circuit is being stepped through.
    pub fn round(self) -> Option<u32> {
        self.round
    }

    /// The limits with which to trace the board.
    #[cfg(test)]
    pub fn limits(self) -> crate::rules::trace::Limits {
        use crate::rules::trace::Limits;
        match self.round {
            Some(rounds) => Limits { rounds, out_of_rounds: Status::Unstable, ..Limits::OF_THE_RULES },
            None => Limits::OF_THE_RULES,
        }
    }

    /// Goes on by so many rounds, or back if `by` is negative. The first step forward shows round 1, and the first
    /// step back shows the last round. `outcome` is that of the trace with the present limits, if it has arrived.
    pub fn step(&mut self, by: i32, outcome: Option<CaseOutcome>) {
        let last = outcome.and_then(|outcome| self.last_round(outcome));
        let most = last.unwrap_or(Limits::OF_THE_RULES.rounds).max(1);
        let next = match self.round {
            Some(round) if by > 0 && round >= most => return,
            Some(round) => round.min(most).saturating_add_signed(by),
            None if by > 0 => 1,
            None => last.unwrap_or(1),
        };
        self.round = Some(next.clamp(1, most));
    }

    pub fn stop(&mut self) {
        self.round = None;
    }

    /// The circuit's last round. It is unknown if the trace may have been cut short by the round on show.
    fn last_round(self, outcome: CaseOutcome) -> Option<u32> {
        let is_cut_short = outcome.status == Status::Unstable && self.round == Some(outcome.rounds);
        if is_cut_short { None } else { Some(outcome.rounds) }
    }

    /// What the status line says of the round on show, if there is one.
    pub fn sentence(self, outcome: CaseOutcome) -> Option<String> {
        let round = self.round?;
        let state = match outcome.status {
            Status::Stable => "The circuit has settled.",
            Status::Unstable if outcome.rounds < round => "The circuit repeats itself, and never settles.",
            Status::Unstable => "The marked gates are changing.",
            Status::Overloaded => "This is more light than the table can carry.",
        };
        Some(format!("Round {}. {state}", outcome.rounds.min(round)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::trace::CpuTracer;
    use crate::rules::trace::tests::sketch;

    /// What is said after each of the steps.
    fn sentences(pieces: &str, steps: &[i32]) -> Vec<String> {
        let layout = Layout::new(&sketch([4, 4], pieces, "").board);
        let outcome =
            |stepping: Stepping| CpuTracer::default().light(&layout.clone().with_limits(stepping.limits()), 0).outcome;
        let mut stepping = Stepping::default();
        let step = |&by: &i32| {
            stepping.step(by, Some(outcome(stepping)));
            stepping.sentence(outcome(stepping)).unwrap()
        };
        steps.iter().map(step).collect()
    }

    #[test]
    fn the_steps_stay_between_the_first_round_and_the_one_that_settles() {
        // The gate is dark in round 1, and shines from round 2 on.
        let (first, last) = ("Round 1. The marked gates are changing.", "Round 2. The circuit has settled.");
        assert_eq!(sentences("not 1 0", &[1, -1, 1, 1, -1]), [first, first, last, last, first]);
        assert_eq!(sentences("not 1 0", &[-1]), [last]);
    }

    #[test]
    fn a_step_back_from_the_end_of_a_circuit_that_never_settles_shows_an_earlier_round() {
        let blinker = "not 1 0; mirror 2 0 135; mirror 2 1 45; mirror 0 1 135; mirror 0 0 45";
        let said = sentences(blinker, &[[1; 20].as_slice(), &[-1]].concat());
        let round = |sentence: &str| sentence["Round ".len()..sentence.find('.').unwrap()].parse::<u32>().unwrap();
        assert_eq!(round(&said[20]) + 1, round(&said[19]));
    }
}
