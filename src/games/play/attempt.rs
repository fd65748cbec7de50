//! The one rule for an attempt at a level: when hints count against a win, and when they stop counting.
//!
//! ```text
//!              hint               win, or dusk
//!   Unaided ─────────▶ Hinted ──────────────────▶ Over
//!    ▲   │                ▲           hint         │ │ ▲
//!    │   │                └────────────────────────┘ │ │
//!    └───┼───────────────── the board is cleared ────┘ │
//!        └───────────── a hinted board is recalled ────┘
//! ```
//!
//! A win earns the star for using no hint only while the attempt is unaided. Clearing the board does not shed a hint
//! until the attempt is over, so a hint cannot be hidden. To *recall* a board is to bring one back from an earlier
//! attempt without building it, by undo, redo or laying out a kept solution. Its hints come back with it.

/// How far an attempt has been helped. `hints` is how many it has had, and is at least 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Attempt {
    #[default]
    Unaided,
    /// It has had a hint since it was last won or lost.
    Hinted { hints: usize },
    /// It has been won or lost with hints, and ends as soon as the board is bare.
    Over { hints: usize },
}

/// What can happen to an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AttemptEvent {
    Hint,
    /// The board wins, or a race runs out of daylight.
    Finish,
    /// The last tool has left the board, in whatever way.
    Clear,
    /// A board that was built with hints is back.
    Recall,
}

impl Attempt {
    /// The attempt that a save describes.
    pub(super) fn saved(hints: usize, is_over: bool) -> Self {
        match (hints, is_over) {
            (0, _) => Self::Unaided,
            (_, false) => Self::Hinted { hints },
            (_, true) => Self::Over { hints },
        }
    }

    #[must_use]
    pub(super) fn after(self, event: AttemptEvent) -> Self {
        match (self, event) {
            (_, AttemptEvent::Hint) => Self::Hinted { hints: self.hints().saturating_add(1) },
            (Self::Hinted { hints }, AttemptEvent::Finish) => Self::Over { hints },
            (Self::Over { .. }, AttemptEvent::Clear) => Self::Unaided,
            (Self::Unaided, AttemptEvent::Recall) => Self::Over { hints: 1 },
            _ => self,
        }
    }

    pub fn hints(self) -> usize {
        match self {
            Self::Unaided => 0,
            Self::Hinted { hints } | Self::Over { hints } => hints,
        }
    }

    pub fn is_aided(self) -> bool {
        self != Self::Unaided
    }

    pub fn is_over(self) -> bool {
        matches!(self, Self::Over { .. })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::AttemptEvent::*;
    use super::*;

    fn events() -> impl Strategy<Value = Vec<AttemptEvent>> {
        prop::collection::vec(prop::sample::select(vec![Hint, Finish, Clear, Recall]), 0..12)
    }

    fn after_all(events: &[AttemptEvent]) -> Attempt {
        events.iter().fold(Attempt::default(), |attempt, &event| attempt.after(event))
    }

    proptest! {
        #![proptest_config(crate::testing::seeded_cases(512))]

        #[test]
        fn it_is_unaided_just_when_each_hint_was_finished_and_cleared_and_each_recall_cleared(events in events()) {
            let after_last = |wanted| events.iter().rposition(|&event| event == wanted).map(|index| &events[index..]);
            let is_hint_shed = after_last(Hint)
                .is_none_or(|rest| rest.iter().skip_while(|&&event| event != Finish).any(|&event| event == Clear));
            let is_recall_shed = after_last(Recall).is_none_or(|rest| rest.contains(&Clear));
            prop_assert_eq!(after_all(&events).is_aided(), !(is_hint_shed && is_recall_shed));
        }

        #[test]
        fn finishing_and_clearing_always_gives_a_fresh_attempt(events in events()) {
            prop_assert_eq!(after_all(&events).after(Finish).after(Clear), Attempt::Unaided);
        }

        #[test]
        fn a_save_holds_the_whole_attempt(events in events()) {
            let attempt = after_all(&events);
            prop_assert_eq!(Attempt::saved(attempt.hints(), attempt.is_over()), attempt);
        }
    }
}
