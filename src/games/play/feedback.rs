//! Watches play, and says what there is to hear and what the player has just learned.

use std::collections::BTreeSet;

use super::{Lesson, Play};
use crate::games::audio::Cue;
use crate::rules::board::Board;
use crate::rules::trace::Reading;

/// More targets than this lighting at once would be a noise.
const MOST_CHIMES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayEvent {
    Heard(Cue),
    Learned(Lesson),
    Read(Lesson),
    /// The board wins, and is not the one that won last.
    Won,
    Onward,
    Menu,
    Solutions,
    Patterns,
}

pub struct PlayFeedback {
    board: Board,
    case: usize,
    /// The targets that have chimed and stayed lit, by their order among the targets. None before the first reading.
    lit: Option<BTreeSet<usize>>,
    was_refused: bool,
    won_with: Option<Board>,
}

impl PlayFeedback {
    pub fn new(play: &Play) -> Self {
        Self { board: play.board().clone(), case: play.case, lit: None, was_refused: false, won_with: None }
    }

    /// For a change of row that is not the player's doing.
    pub fn expect_case(&mut self, case: usize) {
        self.case = case;
    }

    /// `reading` is given only when it is of the board as it stands with nothing in hand, so a drag is silent.
    pub fn follow(&mut self, play: &Play, reading: Option<&Reading>, is_refused: bool) -> Vec<PlayEvent> {
        let (mut lessons, mut cues) = (Vec::new(), Vec::new());
        if self.board != *play.board() {
            lessons = Lesson::shown_by(&self.board, play.board());
            cues.push(match lessons.last() {
                Some(Lesson::PutBack) => Cue::Take,
                Some(Lesson::Turn) => Cue::Turn,
                _ => Cue::Place,
            });
            self.board = play.board().clone();
        }
        lessons.extend((std::mem::replace(&mut self.case, play.case) != play.case).then_some(Lesson::Rows));
        cues.extend((!std::mem::replace(&mut self.was_refused, is_refused) && is_refused).then_some(Cue::Refuse));

        let mut has_won = false;
        if let Some(reading) = reading {
            let pieces = reading.layout.elements.iter().zip(&reading.glows);
            let targets = pieces.filter(|(element, _)| element.optic.kind.is_target()).enumerate();
            let shining = targets.filter(|(_, (element, glow))| glow.lit && !element.is_named_by(reading.case));
            let lit: BTreeSet<usize> = shining.map(|(place, _)| place).collect();
            has_won = reading.verdict.won && self.won_with.as_ref() != Some(play.board());
            if let Some(before) = &self.lit {
                cues.extend(lit.difference(before).take(MOST_CHIMES).copied().map(Cue::Chime));
                cues.extend((has_won && self.won_with.is_none()).then_some(Cue::Win));
            }
            (self.lit, self.won_with) = (Some(lit), reading.verdict.won.then(|| play.board().clone()));
        }
        let heard = cues.into_iter().map(PlayEvent::Heard);
        heard.chain(lessons.into_iter().map(PlayEvent::Learned)).chain(has_won.then_some(PlayEvent::Won)).collect()
    }
}
