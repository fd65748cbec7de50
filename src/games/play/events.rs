//! What a play reports to the game around it: sounds, the controls that the player has shown they know, and wins.

use std::collections::BTreeSet;

use super::Lesson;
use crate::games::audio::Cue;
use crate::rules::board::Board;
use crate::rules::trace::Reading;

/// More targets than this lighting at once would be a noise.
const MOST_CHIMES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayEvent {
    Sound(Cue),
    Learned(Lesson),
    /// The board has been found to win, for the first time since it changed.
    Won(Win),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    /// How many tools are on the board.
    pub tools: usize,
    /// Whether hints count against it.
    pub is_aided: bool,
}

impl PlayEvent {
    pub fn cue(self) -> Option<Cue> {
        if let Self::Sound(cue) = self { Some(cue) } else { None }
    }

    /// The sound of changing `before` into `after`, and what the player shows that they know by it.
    pub(super) fn of_a_change(before: &Board, after: &Board) -> impl Iterator<Item = Self> + use<> {
        let lessons = Lesson::shown_by(before, after);
        let cue = match lessons.last() {
            Some(Lesson::PutBack) => Cue::Take,
            Some(Lesson::Turn) => Cue::Turn,
            _ => Cue::Place,
        };
        [Self::Sound(cue)].into_iter().chain(lessons.into_iter().map(Self::Learned))
    }
}

/// Sounds a note for each target as it lights up.
#[derive(Default)]
pub(super) struct Chimes {
    /// The targets that were lit in the last reading, by their order among the targets. None before the first reading.
    lit: Option<BTreeSet<usize>>,
}

impl Chimes {
    /// The notes of the targets that have lit up since the last reading. A board that opens lit is silent.
    pub fn follow(&mut self, reading: &Reading) -> Vec<Cue> {
        let targets = reading.elements().filter(|(element, _)| element.optic.kind.is_target()).enumerate();
        let rightly_lit = targets.filter(|(_, (element, glow))| glow.lit && !element.is_named_by(reading.case));
        let lit: BTreeSet<usize> = rightly_lit.map(|(order, _)| order).collect();
        let before = self.lit.as_ref().unwrap_or(&lit);
        let notes = lit.difference(before).take(MOST_CHIMES).copied().map(Cue::Chime).collect();
        self.lit = Some(lit);
        notes
    }
}
