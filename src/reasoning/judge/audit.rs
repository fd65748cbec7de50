//! Whether a build level is sound: its stored machines win, the player has something to do, and its records are true.
//!
//! That the machines keep to the kit needs no proof here, since a file in which they do not cannot be read.

use serde::{Deserialize, Serialize};

use super::judging::Judging;
use super::verdict::{Certainty, Verdict};
use super::wanted::Wanted;
use crate::platform::JobContext;
use crate::rules::board::Piece;
use crate::rules::level::{Level, Scores};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Audit {
    /// The best scores of the stored solution and the rivals.
    pub best: Scores,
    /// How sure it is that the stored solution wins, if it does.
    pub certainty: Option<Certainty>,
    /// What is wrong with the level, each as the end of a sentence.
    pub flaws: Vec<String>,
}

/// There is none for a level without a task, or if it is cancelled.
pub fn audit(level: &Level, context: &JobContext) -> Option<Audit> {
    let task = level.task.as_ref()?;
    let wanted = Wanted::of(level);
    let verdict_on =
        |placed: &[Piece]| Judging::new(level, &level.board.with_placed(placed.to_vec())).run(context).verdict;
    let mut audit = Audit::default();
    for (index, placed) in level.solution.iter().chain(&task.rivals).enumerate() {
        match verdict_on(placed) {
            Verdict::Won { scores, certainty } => {
                audit.best = audit.best.best_with(&scores);
                audit.certainty = audit.certainty.or((index == 0).then_some(certainty));
            }
            Verdict::Failed(failure) => {
                let machine = if index == 0 { "the stored solution".into() } else { format!("rival {index}") };
                let why = failure.sentence(&wanted);
                audit.flaws.push(format!("{machine} does not win. {why}"));
            }
            Verdict::Cancelled => return None,
        }
    }
    let have_all_won = audit.flaws.is_empty();
    let wins = |placed: &[Piece]| matches!(verdict_on(placed), Verdict::Won { .. });
    if wins(&[]) || (!task.start.is_empty() && wins(&task.start)) {
        audit.flaws.push("won before any move".into());
    }
    if have_all_won && task.records.0.iter().any(|(&measure, &record)| audit.best.get(measure) != Some(record)) {
        audit
            .flaws
            .push(format!("the records are not those of the stored machines: records = {}", audit.best.inline_table()));
    }
    if context.progress.is_cancelled() { None } else { Some(audit) }
}
