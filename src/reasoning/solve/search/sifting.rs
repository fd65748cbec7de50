//! The search's side of a sieve: boards that lack one tool wait in a batch, and those that may win are done again.

use super::sieve_queue::SieveQueue;
use super::{Node, Search};
use crate::reasoning::solve::batch::OpenTool;
use crate::reasoning::solve::budget::BudgetMeter;
use crate::reasoning::solve::pool::Halt;
use crate::reasoning::solve::reachability::Cells;
use crate::reasoning::solve::survey::FailureSurvey;
use crate::reasoning::solve::trial_board::Placed;
use crate::rules::optics::Dir;

impl Search<'_> {
    /// Says whether the sieve has taken on the present board's last tool, which must be of a tool type that `is_affordable`.
    pub(super) fn queue_for_the_sieve(
        &mut self,
        survey: &FailureSurvey,
        is_affordable: impl Fn(&[usize], usize) -> bool,
    ) -> Result<bool, Halt> {
        let Some(mut sieve_queue) = self.sieve_queue.take() else { return Ok(false) };
        let (tool_types, placed) = (&self.problem.tool_types, &self.trial.placed);
        let open = |tool: &Placed| OpenTool {
            at: tool.at,
            optic: tool_types[tool.tool_type].optic(Dir::EAST),
            angles: tool.angles,
            partner: tool.partner,
        };
        let left =
            (0..tool_types.len()).filter(|&tool_type| self.left[tool_type] > 0 && is_affordable(&self.left, tool_type));
        let last_tools = left.map(|tool_type| {
            (
                tool_types[tool_type].optic(Dir::EAST),
                tool_types[tool_type].angles,
                self.goes_anywhere(survey, tool_type),
            )
        });
        let free_cells = self.problem.layout.size.area() - self.problem.layout.elements.len();
        let is_taken =
            sieve_queue.batch.add((placed.iter().map(open), &survey.crossings, survey.case), last_tools, free_cells);
        if is_taken {
            sieve_queue.placed.extend(placed);
            sieve_queue.boards.push((self.share.subtree(), survey.case, sieve_queue.placed.len()));
            self.was_cut_short |= !survey.crossings.is_empty() || self.has_tool_for_anywhere(survey);
        }
        // A board that stays here must wait for those before it, or a later win could be reported first.
        let must_send = !is_taken || sieve_queue.batch.is_full(sieve_queue.sieve.appetite());
        self.sieve_queue = Some(sieve_queue);
        if must_send { self.send_batch().map(|()| is_taken) } else { Ok(is_taken) }
    }

    pub(super) fn send_batch(&mut self) -> Result<(), Halt> {
        let Some(waiting) = self.sieve_queue.as_mut().filter(|sieve_queue| !sieve_queue.boards.is_empty()) else {
            return Ok(());
        };
        let SieveQueue { sieve, batch, boards, placed } = std::mem::replace(waiting, SieveQueue::to(waiting.sieve));
        let may_win = sieve.sift(&batch, self.meter.budget()).unwrap_or_else(|| vec![true; boards.len()]);
        let (mut start, mut again) = (0, None);
        for ((subtree, case, end), may_win) in boards.into_iter().zip(may_win) {
            let tools = &placed[std::mem::replace(&mut start, end)..end];
            if may_win && self.meter.budget().is_spent() {
                return Err(Halt::Spent);
            } else if may_win {
                let again = again.get_or_insert_with(|| {
                    Search::new(self.problem, BudgetMeter::new(self.meter.budget()), self.share.clone(), None)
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
            self.trial.push(
                tool.at,
                tool.tool_type,
                tool.angles,
                Some(tool.partner).filter(|&partner| partner < index),
            );
            self.left[tool.tool_type] -= usize::from(tool.partner >= index);
        }
        self.visit(Node { budget: 1, open: Cells::MAX, case })?;
        for (index, tool) in tools.iter().enumerate() {
            self.trial.pop();
            self.left[tool.tool_type] += usize::from(tool.partner >= index);
        }
        Ok(())
    }
}
