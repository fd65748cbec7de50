//! What the chapters after the first day must be.

use std::collections::BTreeSet;

use super::super::*;
use crate::rules::board::tools_used;
use crate::rules::trace::{CpuTracer, Layout};

fn later_levels() -> Vec<ChapterLevel> {
    campaign().unwrap().into_iter().filter(|entry| entry.chapter.index >= 3).collect()
}

fn solution(entry: &ChapterLevel) -> &[Piece] {
    entry.level.solution.as_ref().unwrap()
}

#[test]
fn most_are_open_and_many_of_those_need_five_tools() {
    let levels = later_levels();
    let is_open = |entry: &&ChapterLevel| {
        5 * entry.level.board.fixed.iter().filter(|piece| piece.kind.is_terrain()).count()
            <= entry.level.board.size.area()
    };
    let open = || levels.iter().filter(is_open);
    assert!(
        levels.len() >= 70 && open().count() >= 50 && open().filter(|it| tools_used(solution(it)) >= 5).count() >= 15
    );
}

#[test]
fn each_chapter_has_its_own_sky_and_prelude_and_its_hours_run_forward() {
    let levels = later_levels();
    let chapters: Vec<_> = levels.chunk_by(|one, other| one.chapter.index == other.chapter.index).collect();
    let skies: BTreeSet<_> = chapters.iter().map(|levels| format!("{:?}", levels[0].chapter.sky.unwrap())).collect();
    assert_eq!(skies.len(), chapters.len());
    for levels in chapters {
        let start = levels[0].chapter.prelude.as_ref().unwrap().hour.in_hours();
        assert!(levels.iter().map(|it| (it.level.hour.unwrap().in_hours() - start).rem_euclid(24.0)).is_sorted());
    }
}

/// Its tools and their places, however the whole is turned, mirrored or shifted.
fn shape(tools: &[Piece]) -> BTreeSet<([i32; 2], Kind)> {
    let pose = |bits: usize| {
        let place =
            |piece: &Piece| [0, 1].map(|axis| i32::from(piece.at.xy()[axis ^ (bits >> 2)]) * [1, -1][bits >> axis & 1]);
        let corner = tools.iter().map(place).min().unwrap();
        tools.iter().map(|piece| ([0, 1].map(|axis| place(piece)[axis] - corner[axis]), piece.kind)).collect()
    };
    (0..8).map(pose).min().unwrap()
}

#[test]
fn none_has_the_word_the_title_or_the_shape_of_solution_of_any_other_or_gives_its_word_away() {
    let all = campaign().unwrap();
    for entry in later_levels() {
        let (level, word) = (&entry.level, entry.level.word());
        let is_like = |other: &&ChapterLevel| {
            other.level.word() == word
                || other.level.title == level.title
                || shape(solution(other)) == shape(solution(&entry))
        };
        assert_eq!(all.iter().filter(is_like).count(), 1, "{}", entry.id);
        let texts = level.hints.iter().chain(&level.story).chain([&level.title]);
        assert!(
            !texts.flat_map(|text| text.split(|c: char| !c.is_alphabetic())).any(|it| it.eq_ignore_ascii_case(&word))
        );
    }
}

#[test]
fn every_solution_wins_and_meets_each_piece_within_two_thirds_of_its_reach() {
    for entry in later_levels() {
        let (board, mut tracer) = (entry.level.solved_board().unwrap(), CpuTracer::default());
        let layout = Layout::new(&board);
        assert!(tracer.verdict(&layout).won, "{}", entry.id);
        for ray in (0..layout.case_count).flat_map(|case| tracer.light(&layout, case).rays) {
            let met = ray.to.and_then(|to| board.piece_at(to)).filter(|it| ![Kind::Wall, Kind::Sun].contains(&it.kind));
            let Some(piece) = met else { continue };
            let [dx, dy] = [0, 1].map(|axis| i32::from(piece.at.xy()[axis]) - i32::from(ray.from.xy()[axis]));
            let offset = i32::from(ray.lane) + ray.dir.sideways(dx, dy);
            assert!(3 * offset.abs() <= 2 * piece.optic().reach(ray.dir), "{}: {ray}", entry.id);
        }
    }
}

#[test]
fn every_kind_has_a_level_of_its_own_and_one_with_a_partner() {
    let levels = later_levels();
    for kind in Kind::ALL.into_iter().filter(|kind| kind.is_tool()) {
        // A gate is alone if the rest is wiring.
        let others = |entry: &ChapterLevel| {
            let kinds: BTreeSet<Kind> = solution(entry).iter().map(|piece| piece.kind).collect();
            kinds.contains(&kind).then(|| kinds.iter().filter(|it| it.is_gate() || !kind.is_gate()).count() - 1)
        };
        let company: BTreeSet<usize> = levels.iter().filter_map(others).collect();
        assert!(company.contains(&0) && company.contains(&1), "{kind}: {company:?}");
    }
}

#[test]
fn the_logic_climbs_to_a_multiplexer_a_comparator_and_a_full_adder() {
    type Function = fn(&[bool]) -> Vec<bool>;
    let circuits: [(&str, &[&str], &[&str], Function); 3] = [
        ("multiplexer", &["a", "b", "select"], &["out"], |on| vec![on[usize::from(on[2])]]),
        ("comparator", &["a", "b"], &["less", "equal", "more"], |on| {
            vec![!on[0] & on[1], on[0] == on[1], on[0] & !on[1]]
        }),
        ("full adder", &["a", "b", "c"], &["sum", "carry"], |on| {
            let total = on.iter().filter(|&&is_on| is_on).count();
            vec![total % 2 == 1, total >= 2]
        }),
    ];
    for (name, inputs, outputs, function) in circuits {
        let entry = later_levels().into_iter().rfind(|it| it.level.story.as_ref().unwrap().contains(name)).unwrap();
        let mut rows = BTreeSet::new();
        for case in entry.level.board.cases.iter() {
            let on: Vec<bool> = inputs.iter().map(|&sun| !case.off.contains(&sun.into())).collect();
            let lit: Vec<bool> = outputs.iter().map(|&target| !case.dark.contains(&target.into())).collect();
            assert_eq!(lit, function(&on), "{name}: {on:?}");
            rows.insert(on);
        }
        assert_eq!(rows.len(), 1 << inputs.len(), "{name}");
    }
}
