//! The live proof, with no screen.

use std::cell::RefCell;
use std::time::Duration;

use proptest::prelude::*;
use rand::seq::IteratorRandom as _;

use super::job::ProofJob;
use crate::games::edit::{Edit, LiveProof, ProofReport, Setting};
use crate::platform::{Job as _, JobContext, Memory};
use crate::reasoning::solve::{Effort, flaws};
use crate::rules::board::{Snap, Tool, tools_used};
use crate::rules::level::{Level, samples};
use crate::rules::optics::Kind;

fn proven(proof: &mut LiveProof, machine: &Memory, level: &Level) -> ProofReport {
    proof.follow(level);
    machine.run_jobs();
    proof.follow(level);
    assert!(proof.report().is_finished);
    proof.report().clone()
}

#[test]
fn what_an_edit_cannot_have_changed_is_known_at_once_and_the_rest_is_not() {
    let level = samples().remove(2);
    let (free, mirror) = (level.solved_board().unwrap().free_cells().last().unwrap(), Tool::new(Kind::Mirror));
    let spare = level.board.tools.count(mirror) + 1;
    let edits = [
        (Edit::Set(Setting::Teaches(Vec::new())), 4, true),
        (Edit::Spell("ABCDEFGH"[..level.word().len()].into()), 4, true),
        (Edit::Paint(Kind::Pit, [free].into()), 4, false),
        (Edit::Paint(Kind::Wall, [free].into()), 0, false),
        (Edit::Set(Setting::Tools(mirror, spare)), 0, false),
    ];
    for (edit, at_least, has_ideas) in edits {
        let machine = Memory::default();
        let mut proof = LiveProof::new(&machine.platform());
        proven(&mut proof, &machine, &level);
        assert!(proof.follow(&edit.clone().apply(&level).unwrap().level));
        assert_eq!(
            (proof.report().frontier.at_least, proof.report().ideas.is_some()),
            (at_least, has_ideas),
            "{edit:?}"
        );
    }
}

#[test]
fn every_report_of_a_level_whose_solution_wins_knows_that_it_can_be_won() {
    let (level, reports) = (samples().remove(2), RefCell::new(Vec::new()));
    let job = ProofJob { level: level.clone(), known: ProofReport::default(), earlier_win: None };
    let last = job.run(&JobContext::on_threads(1), &|report| reports.borrow_mut().push(report));
    let reports = reports.into_inner();
    assert!(last.is_fair(&level) && reports.len() > 4 && !reports[0].is_fair(&level));
    assert!(reports.iter().all(|report| report.frontier.best.is_some() && report.flaws(&level).is_empty()));
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(12))]

    #[test]
    fn after_any_edits_the_verdict_is_that_of_a_fresh_check(seed: u64, sample in 0..3usize) {
        let (machine, random, mut level) = (Memory::default(), &mut crate::rules::verify::seeded(seed), samples().remove(sample));
        let mut proof = LiveProof::new(&machine.platform());
        for _ in 0..6 {
            let at = level.board.size.cells().choose(random).unwrap();
            let terrain = level.board.fixed.iter().filter(|it| it.kind.is_terrain()).map(|it| it.at).sample(random, 3);
            let edit = match random.random_range(0..6) {
                0 => Edit::Paint(Kind::Pit, [at].into()),
                1 => Edit::Paint(Kind::Wall, [at].into()),
                2 => Edit::Set(Setting::Tools(Tool::new(Kind::Mirror), random.random_range(0..4))),
                3 => Edit::Set(Setting::Snap([Snap::Diagonal, Snap::Square].into_iter().choose(random).unwrap())),
                _ => Edit::Erase(terrain.into_iter().collect()),
            };
            level = edit.apply(&level).map_or(level.clone(), |edited| edited.level);
            let carried = proven(&mut proof, &machine, &level);
            let fresh = proven(&mut LiveProof::new(&machine.platform()), &machine, &level);
            let gist = |it: &ProofReport| (it.frontier.best.as_ref().map(tools_used), it.ideas.as_ref().map(|it| it.count), it.rating);
            prop_assert_eq!(gist(&carried), gist(&fresh));
            prop_assert_eq!(carried.is_fair(&level), flaws(&level, &Effort::for_time(Duration::MAX)).next().is_none());
        }
    }
}
