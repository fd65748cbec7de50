//! The first thing on which two tracers disagree, and the sentence that says it.

use std::fmt;

use super::results::CaseResult;
use super::steps::NamedStep;
use crate::rules::board::Cell;
use crate::rules::text::{counted, quoted};
use crate::rules::trace::{Difference, Ray, Status, StepDifference, first_differing_rays};

/// Cases and steps are counted from 0. A pair holds what the first and the second tracer say, and a `side` is 0 or 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Disagreement {
    CaseCount([usize; 2]),
    InCase {
        case: usize,
        difference: Difference,
    },
    /// One side lists the same cell, direction and lane more than once.
    RepeatedRay {
        case: usize,
        side: usize,
        ray: Ray,
    },
    /// The status or the number of rounds differs.
    Ending {
        case: usize,
        endings: [(Status, u32); 2],
    },
    /// Only one side calls the target lit.
    Lit {
        case: usize,
        side: usize,
        target: Cell,
    },
    Verdict {
        first_won: bool,
    },
    /// Our own two engines differ in a step, in its light, its outputs or the state that it leaves.
    InStep {
        step: usize,
        difference: StepDifference,
    },
    /// A side has no step here if its run has ended before.
    StepResult {
        step: usize,
        results: [Option<NamedStep>; 2],
    },
}

/// Each side is whether that tracer calls the board won, and its cases. The verdict is compared last, since it follows
/// from the rest.
pub fn first_disagreement(first: (bool, Vec<&CaseResult>), second: (bool, Vec<&CaseResult>)) -> Option<Disagreement> {
    let ((first_won, first_cases), (second_won, second_cases)) = (first, second);
    if first_cases.len() != second_cases.len() {
        return Some(Disagreement::CaseCount([first_cases.len(), second_cases.len()]));
    }
    for (case, (one, other)) in first_cases.into_iter().zip(second_cases).enumerate() {
        if let Some(disagreement) = in_case(case, [one, other]) {
            return Some(disagreement);
        }
    }
    if first_won == second_won { None } else { Some(Disagreement::Verdict { first_won }) }
}

fn in_case(case: usize, sides: [&CaseResult; 2]) -> Option<Disagreement> {
    let identity = |ray: &Ray| (ray.from, ray.dir, ray.lane);
    for (side, result) in sides.iter().enumerate() {
        if let Some(pair) = result.rays.windows(2).find(|pair| identity(&pair[0]) == identity(&pair[1])) {
            return Some(Disagreement::RepeatedRay { case, side, ray: pair[0] });
        }
    }
    // On an unstable board the rays depend on the round in which the trace stops, so there the ending is the cause.
    let endings = sides.map(|result| (result.status, result.rounds));
    let both_settle = endings.iter().all(|&(status, _)| status == Status::Stable);
    match first_differing_rays(&sides[0].rays, &sides[1].rays) {
        Some(rays) if both_settle || endings[0] == endings[1] => {
            return Some(Disagreement::InCase { case, difference: Difference::Ray(rays) });
        }
        _ if endings[0] != endings[1] => return Some(Disagreement::Ending { case, endings }),
        _ => {}
    }
    (0..2).find_map(|side| {
        let &target = sides[side].lit.iter().find(|cell| sides[1 - side].lit.binary_search(cell).is_err())?;
        Some(Disagreement::Lit { case, side, target })
    })
}

/// The first step of a machine's run on which two tracers disagree.
pub fn first_step_disagreement(first: &[NamedStep], second: &[NamedStep]) -> Option<Disagreement> {
    let step = (0..first.len().max(second.len())).find(|&step| first.get(step) != second.get(step))?;
    Some(Disagreement::StepResult { step, results: [first, second].map(|steps| steps.get(step).cloned()) })
}

impl Disagreement {
    /// The names of the two sides when a foreign tracer is compared with ours.
    pub const REFERENCE_AND_OTHER: [&str; 2] = ["reference", "other tracer"];

    /// The case whose light shows it best. A step of a machine is no case.
    pub const fn case(&self) -> Option<usize> {
        match *self {
            Self::InCase { case, .. }
            | Self::RepeatedRay { case, .. }
            | Self::Ending { case, .. }
            | Self::Lit { case, .. } => Some(case),
            Self::CaseCount(_) | Self::Verdict { .. } => Some(0),
            Self::InStep { .. } | Self::StepResult { .. } => None,
        }
    }

    /// The ray that it is about, if any.
    pub fn ray(&self) -> Option<Ray> {
        match *self {
            Self::InCase { difference: Difference::Ray([first, second]), .. }
            | Self::InStep {
                difference: StepDifference::Light { difference: Difference::Ray([first, second]), .. },
                ..
            } => first.or(second),
            Self::RepeatedRay { ray, .. } => Some(ray),
            _ => None,
        }
    }

    /// The cell of the piece that it is about, if any.
    pub const fn cell(&self) -> Option<Cell> {
        match *self {
            Self::InCase { difference: Difference::Piece(cell, _), .. }
            | Self::InStep {
                difference: StepDifference::Light { difference: Difference::Piece(cell, _), .. }, ..
            }
            | Self::InStep { difference: StepDifference::State { at: cell, .. }, .. }
            | Self::Lit { target: cell, .. } => Some(cell),
            _ => None,
        }
    }

    /// As a sentence with no capital and no full stop. Each of the two `names` must read well after "the".
    pub fn between(&self, names: [&str; 2]) -> String {
        let contrast = |[one, other]: [String; 2]| format!("the {} {one}, but the {} {other}", names[0], names[1]);
        match self {
            Self::CaseCount(counts) => contrast(counts.map(|count| format!("has {}", counted(count, "case")))),
            Self::InCase { case, difference } => format!("in case {}, {}", case + 1, difference.between(names)),
            Self::RepeatedRay { case, side, ray } => format!(
                "in case {}, the {} has more than one ray from {} at {}° in lane {}; such light is one ray, in the mix \
                 of its colours",
                case + 1,
                names[*side],
                ray.from,
                ray.dir.degrees(),
                ray.lane
            ),
            Self::Ending { case, endings } => {
                format!("in case {}, {}", case + 1, contrast(endings.map(|(status, rounds)| ending(status, rounds))))
            }
            Self::Lit { case, side, target } => {
                format!("in case {}, only the {} calls the target at {target} lit", case + 1, names[*side])
            }
            Self::Verdict { first_won } => format!("only the {} calls it won", names[usize::from(!first_won)]),
            Self::InStep { step, difference } => format!("in step {}, {}", step + 1, difference.between(names)),
            Self::StepResult { step, results } => format!("in step {}, {}", step + 1, contrast(step_claims(results))),
        }
    }
}

fn ending(status: Status, rounds: u32) -> String {
    format!("ends {} in round {rounds}", status.name())
}

/// What each side says of the first output that differs, or else of how the step ends.
fn step_claims(results: &[Option<NamedStep>; 2]) -> [String; 2] {
    if let [Some(one), Some(other)] = results
        && one.status == other.status
        && let Some(name) = one
            .outputs
            .keys()
            .chain(other.outputs.keys())
            .find(|&name| one.outputs.get(name) != other.outputs.get(name))
    {
        return [one, other].map(|result| match result.outputs.get(name) {
            Some(number) => format!("gives {number} for {}", quoted(name)),
            None => format!("has no output {}", quoted(name)),
        });
    }
    results.each_ref().map(|result| match result {
        Some(result) => ending(result.status, result.rounds),
        None => "has no such step".into(),
    })
}

/// As a sentence about the two engines.
impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.between(["CPU", "GPU"]))
    }
}
