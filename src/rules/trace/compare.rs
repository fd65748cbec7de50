//! The first place where two traces of one case disagree.

use super::{CaseOutcome, Glow, Layout, Light, Ray};
use crate::rules::board::Cell;
use crate::rules::text::{counted, listed};

/// A thing in which two traces differ, as each of the two has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Difference {
    /// The first ray, in sorted order, that one side lacks or has otherwise.
    Ray([Option<Ray>; 2]),
    CaseOutcome([CaseOutcome; 2]),
    Piece(Cell, [Glow; 2]),
}

/// The first ray that two sorted lists do not have alike, as each of them has it, if at all.
pub fn first_differing_rays(one: &[Ray], other: &[Ray]) -> Option<[Option<Ray>; 2]> {
    let same = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let rays = [one, other].map(|rays| rays.get(same).copied());
    // If these are two different rays, the earlier of them is missing from the other list.
    let identity = |ray: &Ray| (ray.from, ray.dir, ray.lane);
    let first = rays.iter().flatten().map(identity).min()?;
    Some(rays.map(|ray| ray.filter(|ray| identity(ray) == first)))
}

pub fn first_difference(layout: &Layout, one: &Light, other: &Light) -> Option<Difference> {
    if let Some(rays) = first_differing_rays(&one.rays, &other.rays) {
        return Some(Difference::Ray(rays));
    }
    if one.outcome != other.outcome {
        return Some(Difference::CaseOutcome([one.outcome, other.outcome]));
    }
    let mut pieces = layout.elements.iter().zip(one.glows.iter().zip(&other.glows));
    pieces.find(|(_, (a, b))| a != b).map(|(element, (&a, &b))| Difference::Piece(element.at, [a, b]))
}

impl Difference {
    /// In words, with a name for each side.
    pub fn between(&self, [one, other]: [&str; 2]) -> String {
        let [ours, theirs] = match *self {
            Self::Ray([Some(ray), None]) => return format!("only the {one} has {ray}"),
            Self::Ray([None, Some(ray)]) => return format!("only the {other} has {ray}"),
            Self::Ray(rays) => rays.map(|ray| ray.iter().map(|ray| format!("has {ray}")).collect()),
            Self::CaseOutcome(outcomes) => outcomes.map(ending),
            Self::Piece(at, glows) => glows.map(|glow| format!("has the piece at {at} {}", state(glow))),
        };
        format!("the {one} {ours}, but the {other} {theirs}")
    }
}

fn ending(CaseOutcome { status, rounds, ray_count, passed }: CaseOutcome) -> String {
    let rays = counted(ray_count, "ray");
    let verb = if passed { "passes" } else { "fails" };
    format!("ends {} in round {rounds} with {rays} and {verb}", status.name())
}

fn state(Glow { arrivals, left, right, output, flickers, lit }: Glow) -> String {
    let light = if arrivals.is_empty() { "no light".into() } else { listed(arrivals.iter(), "and") };
    let lit = if lit { "lit" } else { "unlit" };
    let flickers = if flickers { ", flickering" } else { "" };
    format!("{lit} in {light} (ports {left} and {right}, output {output}{flickers})")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::optics::{Color, ColorSet};
    use crate::rules::trace::tests::sketch;
    use crate::rules::trace::{CpuTracer, Status};

    #[test]
    fn each_sort_of_difference_is_found_and_put_in_words() {
        let layout = Layout::new(&sketch([3, 2], "sun 0 0 0 red; sun 0 1; crystal 2 0", "").board);
        let light = CpuTracer::default().light(&layout, 0);
        let said = |spoil: fn(&mut Light)| {
            let mut spoiled = light.clone();
            spoil(&mut spoiled);
            first_difference(&layout, &light, &spoiled).map_or(String::new(), |found| found.between(["CPU", "GPU"]))
        };
        assert_eq!(said(|_| {}), "");
        assert_eq!(
            said(|light| _ = light.rays.remove(0)),
            "only the CPU has a red ray from [0, 0] at 0° in lane 0 to [2, 0]"
        );
        assert_eq!(
            said(|light| light.rays[1].lane = -1),
            "only the GPU has a white ray from [0, 1] at 0° in lane -1 off the board"
        );
        assert!(said(|light| light.rays[0].color = Color::BLUE).contains("to [2, 0], but the GPU has a blue ray"));
        assert_eq!(
            said(|light| light.outcome = CaseOutcome { status: Status::Unstable, passed: false, ..light.outcome }),
            "the CPU ends stable in round 1 with 2 rays and passes, but the GPU ends unstable in round 1 with 2 rays and fails"
        );
        assert_eq!(
            said(|light| light.glows[2] = Glow { arrivals: ColorSet(0), flickers: true, ..Glow::default() }),
            "the CPU has the piece at [2, 0] lit in red (ports dark and dark, output dark), \
             but the GPU has the piece at [2, 0] unlit in no light (ports dark and dark, output dark, flickering)"
        );
    }
}
