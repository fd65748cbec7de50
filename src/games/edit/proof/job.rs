//! The background job that proves a level.
//!
//! It starts from what is known already, and answers the quickest and most wanted questions first. After each answer
//! it hands over the report so far.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::Duration;

use super::report::{Ideas, ProofReport};
use crate::platform::{Job, JobContext};
use crate::reasoning::rate::{CanonicalForm, TIME_TO_RATE, rate};
use crate::reasoning::repair::idle_terrain;
use crate::reasoning::solve::{
    Answer, Effort, Frontier, Query, Signature, bypass, flaws_of_the_solution, ideas, is_searched, resume,
    resume_reporting,
};
use crate::rules::board::{Board, Piece};
use crate::rules::level::{ChapterLevel, Level, campaign};
use crate::rules::optics::Kind;
use crate::rules::trace::CpuTracer;

/// After this long the proof rests, so that an editor left open does not keep the cores busy.
const TIME_LIMIT: Duration = Duration::from_secs(180);
const MOST_IDEAS_SHOWN: usize = 99;
/// How many boards the solver may try in order to show that one wall or pit does nothing.
const BOARDS_TO_TRY_A_WALL: u64 = 10_000_000;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct ProofJob {
    pub(super) level: Level,
    /// What still holds of the proof before the edit.
    pub(super) known: ProofReport,
    /// The smallest win before the edit, which may still be a win.
    pub(super) earlier_win: Option<Vec<Piece>>,
}

/// What the proof or the repair may spend, on the fastest engine.
pub fn editor_effort(context: &JobContext) -> Effort {
    let effort = Effort::of_job(context, TIME_LIMIT);
    // A search in a browser cannot wait for a device.
    #[cfg(desktop)]
    let effort = effort.on(crate::reasoning::solve::GpuSolver::if_faster());
    effort
}

/// The title of the campaign level that is the same puzzle as `board`, turned or mirrored, if there is one.
fn twin_in_the_campaign(board: &Board) -> Option<String> {
    static CAMPAIGN: LazyLock<Vec<ChapterLevel>> = LazyLock::new(|| campaign().unwrap_or_default());
    let form = LazyCell::new(|| CanonicalForm::of(board));
    let mut same_size =
        CAMPAIGN.iter().map(|entry| &entry.level).filter(|level| level.board.fixed.len() == board.fixed.len());
    same_size.find(|level| CanonicalForm::of(&level.board) == *form).map(|level| level.title.clone())
}

struct Prover<'a> {
    level: &'a Level,
    effort: Effort,
    found: ProofReport,
    context: &'a JobContext,
    report: &'a dyn Fn(ProofReport),
}

impl Job for ProofJob {
    type Answer = ProofReport;

    fn run(self, context: &JobContext, report: &dyn Fn(ProofReport)) -> ProofReport {
        if !is_searched(&self.level.board) {
            let built = self.level.solved_board().unwrap_or(self.level.board);
            let wins_as_built = Some(CpuTracer::default().wins(&built));
            return ProofReport { wins_as_built, is_finished: true, ..ProofReport::default() };
        }
        let (level, effort) = (&self.level, editor_effort(context));
        let mut prover = Prover { level, effort, found: self.known, context, report };
        prover.try_known_wins(self.earlier_win.as_deref());
        prover.find_the_fewest();
        if prover.found.frontier.best.is_some() {
            prover.find_needs(level.taught());
            prover.count_ideas();
            let kinds = level
                .board
                .tools
                .iter()
                .map(|(tool, _)| tool.kind)
                .chain(level.board.fixed.iter().map(|piece| piece.kind));
            prover.find_needs(kinds.filter(|kind| kind.is_tool()).collect());
            prover.send_report();
            prover.found.idle = idle_terrain(level, BOARDS_TO_TRY_A_WALL, &prover.effort);
        }
        ProofReport { is_finished: true, ..prover.found }
    }
}

impl Prover<'_> {
    fn send_report(&self) {
        (self.report)(self.found.clone());
    }

    /// A win that is known spares the deepest, and so by far the longest, part of the search.
    fn try_known_wins(&mut self, earlier_win: Option<&[Piece]>) {
        let (flaws, mut tracer) = (flaws_of_the_solution(self.level, &self.effort), CpuTracer::default());
        let mut wins = |board: &Board| !self.effort.budget.is_spent() && tracer.wins(board);
        let stored = self.level.solved_board().filter(&mut wins);
        let earlier = earlier_win.and_then(|placed| self.level.board.with_placed_if_allowed(placed)).filter(wins);
        for won in stored.iter().chain(&earlier) {
            self.found.frontier.offer(&won.placed);
        }
        self.found.stored = Some((flaws, stored.map(|won| Signature::of(&won, &mut tracer))));
        self.found.twin = twin_in_the_campaign(&self.level.board);
    }

    fn find_the_fewest(&mut self) {
        if self.found.answer.is_some() {
            return;
        }
        let (level, effort) = (self.level, self.effort.clone());
        let mut frontier = self.found.frontier.clone();
        // A rating rests on the smallest win, and so is made again only when the search finds a smaller one.
        let mut rated = None;
        let mut follow = |frontier: &Frontier| {
            self.found.frontier = frontier.clone();
            self.send_report();
            if rated != frontier.best {
                rated.clone_from(&frontier.best);
                self.rate();
                self.send_report();
            }
        };
        let answer = resume_reporting(&level.board, Query::default(), &effort, &mut frontier, &mut follow);
        follow(&frontier);
        self.found.answer = Some(answer);
    }

    /// Looks for a win without each of `kinds`. A kind is needed if there is none.
    fn find_needs(&mut self, kinds: BTreeSet<Kind>) {
        for kind in kinds {
            if !self.found.needs.contains_key(&kind) && !self.context.progress.is_cancelled() {
                self.send_report();
                self.found.needs.insert(kind, bypass(&self.level.board, kind, &self.effort));
            }
        }
    }

    /// Finds every win with the fewest tools, and groups them into ideas.
    fn count_ideas(&mut self) {
        if self.found.ideas.is_some() || !matches!(self.found.answer, Some(Answer::Solved { .. })) {
            return;
        }
        self.send_report();
        let query = Query { count: true, ..Query::default() };
        let answer = resume(&self.level.board, query, &self.effort, &mut self.found.frontier);
        if matches!(answer, Answer::Solved { layouts: Some(_), .. }) {
            let mut first = ideas(&self.level.board, &self.found.frontier.wins);
            let count = first.len();
            first.truncate(MOST_IDEAS_SHOWN);
            self.found.ideas = Some(Ideas { first, count, are_all: self.found.frontier.has_every_win });
            self.found.answer = Some(answer);
            self.rate();
            self.found.frontier.wins.clear();
        }
    }

    fn rate(&mut self) {
        self.found.rating = rate(&self.level.board, &self.found.frontier, &Effort::of_job(self.context, TIME_TO_RATE));
    }
}
