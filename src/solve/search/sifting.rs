//! The search's side of a sieve: boards that lack one tool wait in a batch, and those that may win are done again.

use super::handover::Handover;
use super::{Node, Search};
use crate::optics::Dir;
use crate::solve::batch::OpenTool;
use crate::solve::budget::Meter;
use crate::solve::pool::Halt;
use crate::solve::sight::Cells;
use crate::solve::survey::Survey;
use crate::solve::workbench::Placed;

impl Search<'_> {
    /// Says whether the sieve has taken on the present board's last tool, which must be of a kit that `is_affordable`.
    pub(super) fn hand_over(
        &mut self,
        survey: &Survey,
        is_affordable: impl Fn(&[usize], usize) -> bool,
    ) -> Result<bool, Halt> {
        let Some(mut handover) = self.handover.take() else { return Ok(false) };
        let (kits, placed) = (&self.problem.kits, &self.bench.placed);
        let open = |tool: &Placed| OpenTool {
            at: tool.at,
            optic: kits[tool.kit].optic(Dir::EAST),
            angles: tool.angles,
            partner: tool.partner,
        };
        let left = (0..kits.len()).filter(|&kit| self.left[kit] > 0 && is_affordable(&self.left, kit));
        let last_tools =
            left.map(|kit| (kits[kit].optic(Dir::EAST), kits[kit].angles, self.goes_anywhere(survey, kit)));
        let free_cells = self.problem.layout.size.area() - self.problem.layout.elements.len();
        let is_taken =
            handover.batch.add((placed.iter().map(open), &survey.crossings, survey.case), last_tools, free_cells);
        if is_taken {
            handover.placed.extend(placed);
            handover.boards.push((self.share.subtree(), survey.case, handover.placed.len()));
            self.was_cut_short |= !survey.crossings.is_empty() || self.has_wanderer(survey);
        }
        // A board that stays here must wait for those before it, or a later win could be reported first.
        let must_send = !is_taken || handover.batch.is_full(handover.sieve.appetite());
        self.handover = Some(handover);
        if must_send { self.send_batch().map(|()| is_taken) } else { Ok(is_taken) }
    }

    pub(super) fn send_batch(&mut self) -> Result<(), Halt> {
        let Some(waiting) = self.handover.as_mut().filter(|handover| !handover.boards.is_empty()) else {
            return Ok(());
        };
        let Handover { sieve, batch, boards, placed } = std::mem::replace(waiting, Handover::to(waiting.sieve));
        let may_win = sieve.sift(&batch, self.meter.budget()).unwrap_or_else(|| vec![true; boards.len()]);
        let (mut start, mut again) = (0, None);
        for ((subtree, case, end), may_win) in boards.into_iter().zip(may_win) {
            let tools = &placed[std::mem::replace(&mut start, end)..end];
            if may_win && !self.meter.budget().spend(0) {
                return Err(Halt::Spent);
            } else if may_win {
                let again = again.get_or_insert_with(|| {
                    Search::new(self.problem, Meter::new(self.meter.budget()), self.share.clone(), None)
                });
                again.share.return_to(subtree);
                again.finish(tools, case)?;
            }
        }
        Ok(())
    }

    /// Tries every last tool beside `tools`, on a search that is otherwise idle.
    fn finish(&mut self, tools: &[Placed], case: usize) -> Result<(), Halt> {
        for (index, tool) in tools.iter().enumerate() {
            self.bench.push(tool.at, tool.kit, tool.angles, Some(tool.partner).filter(|&partner| partner < index));
            self.left[tool.kit] -= usize::from(tool.partner >= index);
        }
        self.visit(Node { budget: 1, open: Cells::MAX, case })?;
        for (index, tool) in tools.iter().enumerate() {
            self.bench.pop();
            self.left[tool.kit] += usize::from(tool.partner >= index);
        }
        Ok(())
    }
}
