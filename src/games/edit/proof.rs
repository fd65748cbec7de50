//! Proves the level in the background, and after each edit goes on from what still holds.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::Duration;

use super::report::{Ideas, ProofReport};
use crate::platform::{Job, JobContext, Platform, Progress, Worker};
use crate::reasoning::rate::{Essence, TIME_TO_RATE, rate};
use crate::reasoning::repair::idle_terrain;
use crate::reasoning::solve::{
    Answer, Effort, Frontier, Query, Signature, bypass, flaws_of_the_solution, ideas, resume, resume_telling,
};
use crate::rules::board::{Board, Piece};
use crate::rules::level::{ChapterLevel, Level, campaign};
use crate::rules::optics::Kind;
use crate::rules::trace::CpuTracer;

/// After this long the proof rests, so that an editor left open does not keep the cores busy.
const PATIENCE: Duration = Duration::from_secs(180);
const MOST_IDEAS_SHOWN: usize = 99;
const BOARDS_TO_TRY_A_WALL: u64 = 10_000_000;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct ProofJob {
    pub(super) level: Level,
    pub(super) known: ProofReport,
    /// The smallest win before the edit, which may be one still.
    pub(super) lead: Option<Vec<Piece>>,
}

pub struct LiveProof {
    level: Option<Level>,
    report: ProofReport,
    worker: Worker<ProofJob>,
}

impl LiveProof {
    pub fn new(platform: &Platform) -> Self {
        Self { level: None, report: ProofReport::default(), worker: platform.worker() }
    }

    /// Starts on `level`, unless it differs from the last one only in its words, and says whether it did. It takes in
    /// what has been found.
    pub fn follow(&mut self, level: &Level) -> bool {
        self.worker.take().into_iter().for_each(|report| self.report = report);
        let is_new = !self.level.as_ref().is_some_and(|known| known.is_same_but_for_words(level));
        if is_new {
            self.start(level);
        }
        is_new
    }

    /// Also for a proof that has given up.
    pub fn start(&mut self, level: &Level) {
        let (lead, report) = (self.report.frontier.best.clone(), std::mem::take(&mut self.report));
        if let Some(old) = self.level.replace(level.clone()) {
            self.report = report.carried(&old.board, &level.board);
        }
        self.worker.start(ProofJob { level: level.clone(), known: self.report.clone(), lead });
    }

    pub fn report(&self) -> &ProofReport {
        &self.report
    }

    /// Its steps are boards.
    pub fn progress(&self) -> &Progress {
        self.worker.progress()
    }
}

/// On the fastest engine.
pub fn patient_effort(context: &JobContext) -> Effort {
    let effort = Effort::of_job(context, PATIENCE);
    // A search in a browser cannot wait for a device.
    #[cfg(desktop)]
    let effort = effort.on(crate::reasoning::solve::GpuSolver::if_faster());
    effort
}

/// The title of the level that is the same puzzle.
fn twin_in_the_campaign(board: &Board) -> Option<String> {
    static CAMPAIGN: LazyLock<Vec<ChapterLevel>> = LazyLock::new(|| campaign().unwrap_or_default());
    let essence = LazyCell::new(|| Essence::of(board));
    let mut same_size =
        CAMPAIGN.iter().map(|entry| &entry.level).filter(|it| it.board.fixed.len() == board.fixed.len());
    same_size.find(|level| Essence::of(&level.board) == *essence).map(|level| level.title.clone())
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

    /// The quickest and most wanted answers come first.
    fn run(self, context: &JobContext, report: &dyn Fn(ProofReport)) -> ProofReport {
        let (level, effort) = (&self.level, patient_effort(context));
        let mut prover = Prover { level, effort, found: self.known, context, report };
        prover.try_known_wins(self.lead.as_deref());
        prover.find_the_fewest();
        if prover.found.frontier.best.is_some() {
            prover.find_needs(level.taught());
            prover.count_ideas();
            let kinds =
                level.board.tools.iter().map(|(tool, _)| tool.kind).chain(level.board.fixed.iter().map(|it| it.kind));
            prover.find_needs(kinds.filter(|kind| kind.is_tool()).collect());
            prover.tell();
            prover.found.idle = idle_terrain(level, BOARDS_TO_TRY_A_WALL, &prover.effort);
        }
        ProofReport { is_finished: true, ..prover.found }
    }
}

impl Prover<'_> {
    fn tell(&self) {
        (self.report)(self.found.clone());
    }

    /// A win that is known spares the deepest, and so by far the longest, part of the search.
    fn try_known_wins(&mut self, lead: Option<&[Piece]>) {
        let (flaws, mut tracer) = (flaws_of_the_solution(self.level, &self.effort), CpuTracer::default());
        let mut wins = |board: &Board| !self.effort.budget.is_spent() && tracer.wins(board);
        let stored = self.level.solved_board().filter(&mut wins);
        let lead = lead.and_then(|lead| self.level.board.with_placed_if_allowed(lead)).filter(wins);
        stored.iter().chain(&lead).for_each(|won| self.found.frontier.offer(&won.placed));
        self.found.stored = Some((flaws, stored.map(|won| Signature::of(&won, &mut tracer))));
        self.found.twin = twin_in_the_campaign(&self.level.board);
    }

    fn find_the_fewest(&mut self) {
        if self.found.answer.is_some() {
            return;
        }
        let (level, effort, mut frontier, mut rated) =
            (self.level, self.effort.clone(), self.found.frontier.clone(), None);
        let mut follow = |frontier: &Frontier| {
            self.found.frontier = frontier.clone();
            self.tell();
            if rated != frontier.best {
                rated.clone_from(&frontier.best);
                self.rate();
                self.tell();
            }
        };
        let answer = resume_telling(&level.board, Query::default(), &effort, &mut frontier, &mut follow);
        follow(&frontier);
        self.found.answer = Some(answer);
    }

    fn find_needs(&mut self, kinds: BTreeSet<Kind>) {
        for kind in kinds {
            if !self.found.needs.contains_key(&kind) && !self.context.progress.is_cancelled() {
                self.tell();
                self.found.needs.insert(kind, bypass(&self.level.board, kind, &self.effort));
            }
        }
    }

    fn count_ideas(&mut self) {
        if self.found.ideas.is_some() || !matches!(self.found.answer, Some(Answer::Solved { .. })) {
            return;
        }
        self.tell();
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
