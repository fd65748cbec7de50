//! What the tests of several modules share.

#[cfg(feature = "game")]
mod mutations;

use proptest::test_runner::{Config, RngSeed};

/// The same `cases` on every run. `SOLSTICE_TEST_SCALE` multiplies them, for `tests/long`.
pub fn seeded_cases(cases: u32) -> Config {
    let scale = std::env::var("SOLSTICE_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    Config {
        cases: cases * scale,
        rng_seed: RngSeed::Fixed(621),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}
