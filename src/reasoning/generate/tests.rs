use std::collections::BTreeSet;
use std::time::Duration;

use super::attempts::WORDS;
use super::{TIERS, generate, generate_as_before};
use crate::platform::JobContext;
use crate::reasoning::rate::{rate, wins_to_rate};
use crate::reasoning::solve::{Effort, flaws};
use crate::rules::board::tools_used;
use crate::rules::level::Level;

#[test]
fn there_are_over_200_different_words_in_capitals() {
    let words: BTreeSet<&str> = WORDS.split_whitespace().collect();
    assert!(words.len() >= 200 && words.len() == WORDS.split_whitespace().count());
    assert!(words.iter().all(|word| word.bytes().all(|letter| letter.is_ascii_uppercase())));
}

#[test]
fn each_tier_gives_a_fair_level_of_its_own_difficulty() {
    for tier in &TIERS {
        let level =
            Level::parse(&generate(tier, 77, &JobContext::on_threads(2)).unwrap().to_toml(), "generated").unwrap();
        let effort = Effort::for_time(Duration::MAX);
        assert_eq!(flaws(&level, &effort).next(), None, "{:?}", level.author);
        let rating = rate(&level.board, &wins_to_rate(&level, &effort), &effort).unwrap();
        assert!(tier.difficulty.contains(&rating.difficulty), "{:?}: {rating:?}", level.author);
        let tools = tools_used(level.solution.iter().flatten());
        let floor = [2, 2, 2, 2, 2, 4, 4, 4, 5, 5][usize::from(tier.number) - 1];
        assert!(tools >= floor && tier.tools.contains(&tools) && !level.teaches.is_empty(), "{:?}", level.author);
        assert!(WORDS.split_whitespace().any(|word| word == level.word()));
    }
}

#[test]
fn a_seed_gives_the_same_bytes_on_any_number_of_threads_and_on_any_machine() {
    for threads in [1, 2, 5] {
        let level = generate(&TIERS[5], 2, &JobContext::on_threads(threads)).unwrap();
        assert_eq!(level.to_toml(), include_str!("../../../tests/levels/tier-6-seed-2.toml"));
    }
}

#[test]
fn the_first_releases_levels_are_still_made_to_the_byte() {
    let made = |tier, seed| generate_as_before(tier, seed, &JobContext::on_threads(2)).unwrap().to_toml();
    assert_eq!(made(8, 1), include_str!("../../../tests/levels/tier-8-seed-1.toml"));
    let sums =
        include_str!("../../../tests/levels/first-release-checksums.txt").lines().filter(|line| !line.starts_with('#'));
    for line in sums.take(crate::testing::seeded_cases(10).cases as usize) {
        let [tier, seed, sum] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let text = made(tier.parse().unwrap(), seed.parse().unwrap());
        assert_eq!(format!("{:08x}", crc32fast::hash(text.as_bytes())), sum, "{line}");
    }
}

#[test]
fn the_levels_of_a_tier_differ_in_size_title_and_themes_and_some_mix_two() {
    let levels: Vec<Level> =
        (0..10).map(|seed| generate(&TIERS[3], seed, &JobContext::on_threads(2)).unwrap()).collect();
    let kinds_of = |trait_of: fn(&Level) -> String| levels.iter().map(trait_of).collect::<BTreeSet<_>>().len();
    assert_eq!(kinds_of(|level| format!("{:?}", level.solution)), 10);
    assert!(kinds_of(|level| format!("{:?}", level.board.size)) >= 3);
    assert!(kinds_of(|level| level.title.clone()) >= 5 && kinds_of(|level| format!("{:?}", level.teaches)) >= 4);
    assert!(levels.iter().any(|level| level.teaches.len() == 2));
}

#[test]
fn a_cancelled_job_ends_the_searches_of_its_parts_and_gives_no_level() {
    let job = JobContext::on_threads(2);
    let effort = Effort::of_part(&job.part(), u64::MAX);
    assert!(!effort.budget.is_spent());
    job.progress.cancel();
    assert!(
        effort.budget.is_spent() && generate(&TIERS[9], 1, &job).is_err() && generate_as_before(10, 1, &job).is_err()
    );
}
