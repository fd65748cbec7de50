//! The fewest tools that win a level, to set beside the player's count.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::platform::{Job, JobContext};
use crate::reasoning::solve::{Answer, Effort, Query, solve};
use crate::rules::board::tools_used;
use crate::rules::level::Level;
use crate::rules::text::counted;
use crate::rules::trace::CpuTracer;

/// How long the solver may look for a win with fewer tools.
const TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Least {
    pub tools: usize,
    /// Whether the solver has shown that fewer cannot win. If not, the count is only the best that is known.
    pub is_proven: bool,
}

impl Least {
    /// A sentence that sets a win with `used` tools beside this count.
    pub fn beside(self, used: usize) -> String {
        let count = counted(used, "tool");
        let which = if self.is_proven { "the proven least" } else { "the least known" };
        if used <= self.tools { format!("{count}, {which}.") } else { format!("{count}; {which} is {}.", self.tools) }
    }
}

/// Seeks a win with fewer tools than the player's count, and than the stored solution if that does win.
#[derive(Serialize, Deserialize)]
pub struct LeastJob(pub Arc<Level>, pub usize);

impl Job for LeastJob {
    type Answer = Least;

    fn run(self, context: &JobContext, _: &dyn Fn(Least)) -> Least {
        let Self(level, count) = self;
        let stored = level.solved_board().filter(|solved| CpuTracer::default().wins(solved));
        let known = stored.map_or(count, |solved| tools_used(&solved.placed).min(count));
        let fewer = Query { most_tools: Some(known.saturating_sub(1)), ..Query::default() };
        match solve(&level.board, fewer, &Effort::of_job(context, TIME_LIMIT)) {
            Answer::Solved { solution, .. } => Least { tools: tools_used(&solution), is_proven: true },
            answer => Least { tools: known, is_proven: answer == Answer::Unsolvable },
        }
    }
}
