//! Reads the trace of a failing case for the places of which every win must use at least one.
//!
//! In general that is wherever the case's light goes, in any round. Tools that no ray meets and that do not shine leave
//! every round as it was, and so the case still fails.
//!
//! If sunlight ends on a target that it spoils, the list is shorter: only the one path that brings it there. More light
//! cannot take a channel or a ray away, so the target stays spoiled until a tool breaks that path. Light from a gate
//! does not allow this, since a tool elsewhere could switch the gate off.

use super::trial_board::TrialBoard;
use crate::reasoning::solve::problem::reachability::{TargetBits, target_bit};
use crate::reasoning::solve::problem::tool_type::has_forbidden_channel;
use crate::reasoning::solve::request::budget::BudgetMeter;
use crate::rules::board::Cell;
use crate::rules::optics::{Dir, DirSet, Kind, MAX_LANE};
use crate::rules::trace::{CaseOutcome, Followed, Status, walk};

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
    /// On the one path from a sun to a target that its light spoils.
    Intercept,
    /// On any ray of any round, or anywhere for a tool that shines with no input.
    #[default]
    OnAnyLight,
    /// In any free cell. There was too much light to list.
    Anywhere,
}

#[derive(Default)]
pub struct Diagnosis {
    pub case: usize,
    pub remedy: Remedy,
    /// The places that the remedy allows, in order from the sources onward.
    pub crossings: Vec<Crossing>,
    /// The targets that fail. It is empty unless the case is stable, since an unstable case can fail with none wrong.
    pub wrong: TargetBits,
    /// The wrong targets that no ray ends on.
    pub unreached: TargetBits,
}

impl Diagnosis {
    /// Reads the trace that `trial` has just made.
    pub fn read(&mut self, trial: &TrialBoard, case: usize, outcome: CaseOutcome, meter: &mut BudgetMeter) {
        self.case = case;
        self.wrong = 0;
        self.unreached = 0;
        let mut has_stray_light = false;
        for (number, (index, glow)) in trial.tracer.target_glows().enumerate() {
            if outcome.status == Status::Stable && !trial.layout.elements[index].is_satisfied(glow, case) {
                self.wrong |= target_bit(number);
                if glow.arrivals.is_empty() {
                    self.unreached |= target_bit(number);
                } else {
                    has_stray_light = true;
                }
            }
        }
        self.crossings.clear();
        // Look among the first few spoiling rays for one that comes from a sun. Each logged ray names the one that
        // caused it.
        let strays = trial.log.iter().filter(|gain| has_stray_light && is_stray(trial, gain, case));
        let ancestry =
            |gain| std::iter::successors(Some(gain), |gain: &&Followed| Some(&trial.log[gain.cause? as usize]));
        let is_sunlight = |gain: &Followed| trial.layout.elements[gain.from as usize].optic.kind == Kind::Sun;
        let is_complete = if let Some(stray) =
            strays.take(16).find(|&gain| ancestry(gain).last().is_some_and(is_sunlight))
        {
            self.remedy = Remedy::Intercept;
            // The path is walked backwards. Reversing each ray's part and then the whole puts it in order from the
            // sun.
            let is_complete = ancestry(stray).all(|gain| {
                let first = self.crossings.len();
                let fits = list_crossings(trial, gain, &mut self.crossings);
                self.crossings[first..].reverse();
                fits
            });
            self.crossings.reverse();
            is_complete
        } else {
            self.remedy = Remedy::OnAnyLight;
            !trial.is_log_incomplete() && trial.log.iter().all(|gain| list_crossings(trial, gain, &mut self.crossings))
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
                !trial.is_log_incomplete() && trial.log.iter().all(|gain| list_crossings(trial, gain, marked))
            }
            Remedy::OnAnyLight => {
                marked.extend(&self.crossings);
                true
            }
            Remedy::Anywhere => false,
        };
        marked.iter().for_each(|crossing| by_cell[size.index(crossing.at)] |= DirSet::only(crossing.dir));
        is_complete
    }
}

/// Whether this ray spoils the target that it ends on: the target must be dark, or forbids one of its channels.
fn is_stray(trial: &TrialBoard, gain: &Followed, case: usize) -> bool {
    gain.hit.map(|hit| &trial.layout.elements[hit.element as usize]).is_some_and(|target| {
        let (wanted, color) = (target.optic.color, gain.beam.color);
        target.optic.kind.is_target() && (target.is_named_by(case) || has_forbidden_channel(color, wanted))
    })
}

/// Adds the free cells that a ray crosses. Returns false once the list is too long.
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
