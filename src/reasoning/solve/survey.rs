//! Reads a failing case for the places where a tool has to come.

use super::budget::BudgetMeter;
use super::reachability::{Targets, target_bit};
use super::trial_board::TrialBoard;
use crate::rules::board::Cell;
use crate::rules::optics::{Dir, DirSet, Kind, MAX_LANE};
use crate::rules::trace::{Followed, Outcome, Status, walk};

/// More crossings than this are not worth listing: every free cell is tried instead.
const MOST_CROSSINGS: usize = 1 << 15;

/// Light passing a free cell, `offset` lanes from its centre.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub at: Cell,
    pub dir: Dir,
    pub offset: u8,
}

/// Where a tool must come, if the case is ever to pass.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Remedy {
    /// On the way from a sun to a target that must not have that light.
    Intercept,
    /// On any light of any round, or else anywhere if it shines unfed.
    #[default]
    Change,
    Anywhere,
}

#[derive(Default)]
pub struct FailureSurvey {
    pub case: usize,
    pub remedy: Remedy,
    /// Those that the remedy speaks of, from the sources onward.
    pub crossings: Vec<Crossing>,
    /// The targets that fail, and of those the ones that no ray reaches. Empty unless the case is stable.
    pub wrong: Targets,
    pub starved: Targets,
}

impl FailureSurvey {
    /// Reads the trace that `bench` has just made.
    pub fn read(&mut self, trial: &TrialBoard, case: usize, outcome: Outcome, meter: &mut BudgetMeter) {
        (self.case, self.wrong, self.starved) = (case, 0, 0);
        let mut has_stray_light = false;
        for (number, (index, glow)) in trial.tracer.target_glows().enumerate() {
            if outcome.status == Status::Stable && !trial.layout.elements[index].is_satisfied(glow, case) {
                self.wrong |= target_bit(number);
                self.starved |= if glow.arrivals.is_empty() { target_bit(number) } else { 0 };
                has_stray_light |= !glow.arrivals.is_empty();
            }
        }
        self.crossings.clear();
        let strays = trial.trail.iter().filter(|gain| has_stray_light && is_stray(trial, gain, case));
        let ancestry =
            |gain| std::iter::successors(Some(gain), |gain: &&Followed| Some(&trial.trail[gain.cause? as usize]));
        let is_sunlight = |gain: &Followed| trial.layout.elements[gain.from as usize].optic.kind == Kind::Sun;
        let is_complete =
            if let Some(stray) = strays.take(16).find(|&gain| ancestry(gain).last().is_some_and(is_sunlight)) {
                self.remedy = Remedy::Intercept;
                let is_complete = ancestry(stray).all(|gain| {
                    let first = self.crossings.len();
                    let fits = list_crossings(trial, gain, &mut self.crossings);
                    self.crossings[first..].reverse();
                    fits
                });
                self.crossings.reverse();
                is_complete
            } else {
                self.remedy = Remedy::Change;
                !trial.is_flooded() && trial.trail.iter().all(|gain| list_crossings(trial, gain, &mut self.crossings))
            };
        meter.charge(self.crossings.len() / 4);
        if !is_complete {
            self.remedy = Remedy::Anywhere;
            self.crossings.clear();
        }
    }

    /// Notes in `by_cell` the directions of all the light that crosses each cell, and lists those cells in `marked`.
    /// It must follow [`Self::read`] with no trace between. False if there is too much light to list.
    pub fn mark_light(&self, trial: &TrialBoard, by_cell: &mut [DirSet], marked: &mut Vec<Crossing>) -> bool {
        let size = trial.layout.size;
        marked.drain(..).for_each(|crossing| by_cell[size.index(crossing.at)] = DirSet::EMPTY);
        let is_complete = match self.remedy {
            Remedy::Intercept => {
                !trial.is_flooded() && trial.trail.iter().all(|gain| list_crossings(trial, gain, marked))
            }
            Remedy::Change => {
                marked.extend(&self.crossings);
                true
            }
            Remedy::Anywhere => false,
        };
        marked.iter().for_each(|crossing| by_cell[size.index(crossing.at)] |= DirSet::only(crossing.dir));
        is_complete
    }
}

/// Whether this light ends on a target that fails for as long as it does.
fn is_stray(trial: &TrialBoard, gain: &Followed, case: usize) -> bool {
    gain.hit.map(|hit| &trial.layout.elements[hit.element as usize]).is_some_and(|target| {
        let (wanted, color) = (target.optic.color, gain.beam.color);
        target.optic.kind.is_target()
            && (target.is_named_by(case) || !(wanted.is_dark() || color.without(wanted).is_dark()))
    })
}

/// False once the list is too long.
#[inline]
fn list_crossings(trial: &TrialBoard, gain: &Followed, crossings: &mut Vec<Crossing>) -> bool {
    let (size, elements, dir) = (trial.layout.size, &trial.layout.elements, gain.beam.dir);
    let end = gain.hit.map(|hit| elements[hit.element as usize].at);
    for (at, sideways) in walk(size, elements[gain.from as usize].at, dir) {
        if Some(at) == end {
            break;
        }
        let offset = (sideways + i32::from(gain.beam.lane)).abs();
        if offset <= MAX_LANE && trial.is_free[size.index(at)] {
            crossings.push(Crossing { at, dir, offset: offset as u8 });
        }
    }
    crossings.len() <= MOST_CROSSINGS
}
