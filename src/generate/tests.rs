use std::collections::BTreeSet;
use std::time::Duration;

use super::{TIERS, WORDS, generate};
use crate::board::tools_used;
use crate::level::Level;
use crate::platform::JobContext;
use crate::solve::{Effort, flaws};

#[test]
fn there_are_over_200_different_words_in_capitals() {
    let words: BTreeSet<&str> = WORDS.split_whitespace().collect();
    assert!(words.len() >= 200 && words.len() == WORDS.split_whitespace().count());
    assert!(words.iter().all(|word| word.bytes().all(|letter| letter.is_ascii_uppercase())));
}

#[test]
fn each_tier_gives_a_fair_level_within_its_budget() {
    for tier in &TIERS {
        let level =
            Level::parse(&generate(tier, 77, &JobContext::on_threads(2)).unwrap().to_toml(), "generated").unwrap();
        assert_eq!(flaws(&level, &Effort::for_time(Duration::MAX)).next(), None, "{:?}", level.author);
        let tools = tools_used(level.solution.iter().flatten());
        let floor = [2, 2, 2, 2, 2, 4, 4, 4, 5, 5][usize::from(tier.number) - 1];
        assert!(tools >= floor && tier.tools.contains(&tools) && !level.teaches.is_empty(), "{:?}", level.author);
        assert!(WORDS.split_whitespace().any(|word| word == level.word()));
    }
}

#[test]
fn a_seed_gives_the_same_bytes_on_any_number_of_threads_and_on_any_machine() {
    for threads in [1, 2, 5] {
        assert_eq!(
            generate(&TIERS[7], 1, &JobContext::on_threads(threads)).unwrap().to_toml(),
            include_str!("../../tests/levels/tier-8-seed-1.toml")
        );
    }
}

#[test]
fn seeds_give_different_levels() {
    let solutions: BTreeSet<Vec<_>> = (0..10)
        .map(|seed| {
            generate(&TIERS[1], seed, &JobContext::on_threads(1))
                .unwrap()
                .solution
                .unwrap()
                .iter()
                .map(|tool| tool.at)
                .collect()
        })
        .collect();
    assert_eq!(solutions.len(), 10);
}
