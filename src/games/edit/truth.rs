//! Fills a truth table from what the designer's own machine does.

use std::collections::BTreeSet;

use crate::rules::board::{Case, Label};
use crate::rules::level::Level;
use crate::rules::trace::{CpuTracer, Layout, Limits, Status};

/// More light than this in a row would stall the frame.
const QUICK: Limits = Limits { rays_in_a_round: 50_000, rays_in_all: 100_000, ..Limits::OF_THE_RULES };

/// The level's cases, in which a name must be dark if no light reaches any target of that name, with the stored
/// solution in place. The error is a sentence.
pub fn cases_as_traced(level: &Level) -> Result<Vec<Case>, String> {
    let board = level.solved_board().unwrap_or_else(|| level.board.clone());
    let (layout, mut tracer) = (Layout { limits: QUICK, ..Layout::new(&board) }, CpuTracer::default());
    let filled = |(index, case): (usize, &Case)| {
        let light = tracer.light(&layout, index);
        match light.outcome.status {
            Status::Stable => {}
            Status::Unstable => return Err(format!("The machine never settles in case {}.", index + 1)),
            Status::Overloaded => return Err(format!("Case {} has too much light to be read off.", index + 1)),
        }
        let elements = layout.elements.iter().zip(&light.glows);
        let reached: BTreeSet<_> =
            elements.filter(|(_, glow)| !glow.arrivals.is_empty()).map(|(it, _)| it.at).collect();
        let names = |is_reached: bool| -> BTreeSet<Label> {
            let targets = board.fixed.iter().filter(|it| it.kind.is_target() && reached.contains(&it.at) == is_reached);
            targets.filter_map(|target| target.name.clone()).collect()
        };
        Ok(Case { off: case.off.clone(), dark: names(false).difference(&names(true)).cloned().collect() })
    };
    board.cases.iter().enumerate().map(filled).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::rules::level::campaign;

    #[test]
    fn a_half_adder_gives_its_sum_and_its_carry() {
        let adder = campaign().unwrap().into_iter().find(|entry| entry.id == "one-and-one").unwrap().level;
        let mut blank = Level::clone(&adder);
        Arc::make_mut(&mut blank.board.cases).iter_mut().for_each(|case| case.dark.clear());
        let rows = cases_as_traced(&blank).unwrap().into_iter().map(|case| [case.off.join(" "), case.dark.join(" ")]);
        assert_eq!(rows.collect::<Vec<_>>(), [["", "sum"], ["b", "carry"], ["a", "carry"], ["a b", "carry sum"]]);
    }

    #[test]
    fn a_gate_that_puts_itself_out_fills_nothing() {
        let ring = "format = 1\ntitle = ''\nsize = [3, 1]\npieces = [{ kind = 'portal', at = [0, 0], link = 'p' }, \
                    { kind = 'not', at = [1, 0] }, { kind = 'portal', at = [2, 0], angle = 180, link = 'p' }]";
        assert_eq!(
            cases_as_traced(&Level::parse(ring, "").unwrap()).unwrap_err(),
            "The machine never settles in case 1."
        );
    }
}
