//! The first place where two traces of one case disagree.

use std::fmt;

use super::{Glow, Layout, Light, Outcome, Ray};
use crate::board::Cell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Difference {
    /// The first ray, in sorted order, that one side lacks or has otherwise.
    Ray {
        cpu: Option<Ray>,
        gpu: Option<Ray>,
    },
    Outcome {
        cpu: Outcome,
        gpu: Outcome,
    },
    Piece {
        at: Cell,
        cpu: Glow,
        gpu: Glow,
    },
}

pub fn first_difference(layout: &Layout, cpu: &Light, gpu: &Light) -> Option<Difference> {
    let same = cpu.rays.iter().zip(&gpu.rays).take_while(|(a, b)| a == b).count();
    let (ours, theirs) = (cpu.rays.get(same).copied(), gpu.rays.get(same).copied());
    let identity = |ray: &Ray| (ray.from, ray.dir, ray.lane);
    if let Some(first) = ours.iter().chain(&theirs).map(identity).min() {
        let only_first = |ray: Option<Ray>| ray.filter(|ray| identity(ray) == first);
        return Some(Difference::Ray { cpu: only_first(ours), gpu: only_first(theirs) });
    }
    if cpu.outcome != gpu.outcome {
        return Some(Difference::Outcome { cpu: cpu.outcome, gpu: gpu.outcome });
    }
    let mut pieces = layout.elements.iter().zip(cpu.glows.iter().zip(&gpu.glows));
    let (element, (&cpu, &gpu)) = pieces.find(|(_, (a, b))| a != b)?;
    Some(Difference::Piece { at: element.at, cpu, gpu })
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ray { cpu: Some(cpu), gpu: Some(gpu) } => write!(f, "the CPU has {cpu}, but the GPU has {gpu}"),
            Self::Ray { cpu, gpu } => {
                let mut sides = [("CPU", cpu), ("GPU", gpu)].into_iter();
                sides.try_for_each(|(side, ray)| ray.map_or(Ok(()), |ray| write!(f, "only the {side} has {ray}")))
            }
            Self::Outcome { cpu, gpu } => write!(f, "the CPU ends with {cpu:?}, but the GPU with {gpu:?}"),
            Self::Piece { at, cpu, gpu } => {
                write!(f, "the piece at {at} is {cpu:?} on the CPU, but {gpu:?} on the GPU")
            }
        }
    }
}
