//! Scores the player's winning machines again after an earlier chip has changed, so that improving one chip can earn a
//! star for every machine that holds it.

use super::save_names::machine_by_id;
use super::saved_machine::SavedMachine;
use super::state::GameState;
use crate::platform::Worker;
use crate::reasoning::judge::{JudgeRequest, Verdict};
use crate::rules::level::{ChapterLevel, digest};
use crate::rules::text::quoted;

/// A level of the Engine whose winning machine has not been scored with the chips that it now has.
struct Due {
    entry: ChapterLevel,
    /// What [`SavedMachine::scored_with`] is to be afterwards.
    stamp: String,
}

/// It judges one machine at a time in the background, and stops when it is dropped.
pub struct Rescoring {
    /// The next is the last.
    waiting: Vec<(Due, JudgeRequest)>,
    under_way: Option<Due>,
    worker: Worker<JudgeRequest>,
}

impl Rescoring {
    pub fn new(state: &GameState) -> Self {
        Self { waiting: all_that_is_due(state).unwrap_or_default(), under_way: None, worker: state.platform.worker() }
    }

    pub fn is_busy(&self) -> bool {
        self.under_way.is_some() || !self.waiting.is_empty()
    }

    /// Takes in any verdict, and starts on the next machine. Says whether one of the player's scores has improved.
    pub fn keep_up(&mut self, state: &mut GameState) -> bool {
        let mut has_improved = false;
        if let Some(judgement) = self.worker.take()
            && let Some(due) = self.under_way.take()
        {
            has_improved = take_in(due, &judgement.verdict, state);
        }
        if self.under_way.is_none()
            && let Some((due, request)) = self.waiting.pop()
        {
            self.under_way = Some(due);
            self.worker.start(request);
        }
        has_improved
    }
}

/// The latest level comes first.
fn all_that_is_due(state: &GameState) -> Option<Vec<(Due, JudgeRequest)>> {
    let engine = state.engine()?;
    let saves: Vec<SavedMachine> =
        engine.levels.iter().map(|entry| state.saves.peek(&machine_by_id(&entry.id)).unwrap_or_default()).collect();
    let mut stamp = String::new();
    let mut due = Vec::new();
    for (index, (entry, saved)) in engine.levels.iter().zip(&saves).enumerate() {
        let Some(won) = &saved.won else { continue };
        stamp = digest(stamp.bytes().chain(entry.id.bytes()).chain(won.bytes()));
        // A program's length and steps are the same on any computer.
        let is_a_program = entry.level.task.as_ref().is_some_and(|task| task.finish.is_some());
        if !is_a_program && saved.scored_with.as_ref() != Some(&stamp) {
            due.push((index, won, Due { entry: entry.clone(), stamp: stamp.clone() }));
        }
    }
    let count = due.last()?.0 + 1;
    let wins: Vec<Option<&str>> = saves[..count].iter().map(|saved| saved.won.as_deref()).collect();
    let levels = engine.inherited(&wins).ok()?.levels;
    let with_its_request = |(index, won, due): (usize, &String, Due)| {
        let board = levels[index].board.with_placed(levels[index].read_work(won).ok()?);
        let standard = (*due.entry.level).clone();
        Some((due, JudgeRequest { standard, board }))
    };
    Some(due.into_iter().rev().filter_map(with_its_request).collect())
}

/// A machine that no longer wins keeps all that it has earned. Says whether a score has improved.
fn take_in(Due { entry, stamp }: Due, verdict: &Verdict, state: &mut GameState) -> bool {
    let name = machine_by_id(&entry.id);
    let Some(mut saved) = state.saves.load::<SavedMachine>(&name) else { return false };
    let best_before = saved.best.clone();
    if let Verdict::Won { scores, .. } = verdict {
        saved.note_scores(scores);
    }
    if let Some((best, task)) = saved.best.as_ref().zip(entry.level.task.as_ref()) {
        let stars = best.stars(&task.records);
        if usize::from(stars) > state.achievements().stars_of(&entry.id).len() {
            state.give_stars_for_a_machine(&entry.id, stars);
            state.remark = Some(format!("Your better chips have earned a star for {}.", quoted(&entry.level.title)));
        }
    }
    let has_improved = saved.best != best_before;
    state.saves.save(&name, SavedMachine { scored_with: Some(stamp), ..saved });
    has_improved
}
