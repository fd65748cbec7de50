//! Why each case of a truth table fails: the targets that do not get what it asks.
//!
//! A reading holds the light of the case on show only, so the other failing cases are traced here, on the CPU. That
//! happens within a frame, and is therefore left out for a board on which it would take long.

use crate::rules::board::Cell;
use crate::rules::optics::Kind;
use crate::rules::trace::{Complaint, CpuTracer, Element, Glow, Reading, Status};

/// The most rays and pieces that may be followed for one reading, over all its cases and rounds.
const MOST_WORK: u64 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongTarget {
    pub at: Cell,
    pub kind: Kind,
    pub complaint: Complaint,
}

/// The wrong targets of each case. A case that does not settle has none, since it fails for that reason.
pub fn wrong_targets(reading: &Reading) -> Vec<Vec<WrongTarget>> {
    let (layout, outcomes) = (&reading.layout, &reading.verdict.cases);
    let is_to_explain = |case: &usize| outcomes[*case].status == Status::Stable && !outcomes[*case].passed;
    let failing = (0..outcomes.len()).filter(is_to_explain);
    let work_of = |case: usize| {
        u64::from(outcomes[case].ray_count) * u64::from(outcomes[case].rounds) + layout.elements.len() as u64
    };
    let is_quick = layout.size.area() <= CpuTracer::MOST_CELLS_PASSED_QUICKLY
        && failing.clone().map(work_of).sum::<u64>() <= MOST_WORK;

    let mut tracer = CpuTracer::default();
    let mut wrong = vec![Vec::new(); outcomes.len()];
    for case in failing {
        if case == reading.case {
            wrong[case] = among(reading.elements(), case);
        } else if is_quick {
            wrong[case] = among(tracer.light(layout, case).elements(layout), case);
        }
    }
    wrong
}

fn among<'a>(elements: impl Iterator<Item = (&'a Element, Glow)>, case: usize) -> Vec<WrongTarget> {
    let if_wrong = |(element, glow): (&Element, Glow)| {
        let complaint = Complaint::of(element, glow, case)?;
        Some(WrongTarget { at: element.at, kind: element.optic.kind, complaint })
    };
    elements.filter_map(if_wrong).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::rules::trace::Layout;
    use crate::rules::trace::tests::sketch;

    #[test]
    fn every_case_has_its_own_wrong_targets_whichever_is_on_show() {
        let cases = "cases = [{}, { off = ['a'] }, { dark = ['x'] }]";
        let layout = Arc::new(Layout::new(&sketch([4, 2], "sun 0 0 @a; glyph 2 0 @x", cases).board));
        for on_show in 0..3 {
            let wrong = wrong_targets(&CpuTracer::default().reading(&layout, on_show));
            let said = |targets: &Vec<WrongTarget>| targets.iter().map(|it| it.complaint.to_string()).collect();
            let said: Vec<String> = wrong.iter().map(said).collect();
            assert_eq!(said, ["", "needs white, gets no light", "must stay dark, gets white"]);
            assert_eq!(wrong[1][0].at, Cell::new(2, 0));
        }
    }
}
