//! What the tests of several modules share, and the test of the module order.

use std::path::{Path, PathBuf};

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

/// Each may use only those before it.
const MODULES: [&str; 19] = [
    "text", "worker", "optics", "board", "trace", "level", "verify", "solve", "generate", "game", "bombe", "edit",
    "store", "audio", "gpu", "render", "ui", "app", "bench",
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        _ if path.file_stem().is_some_and(|stem| stem == "tests") => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|ending| ending != "rs") => Vec::new(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn modules_use_only_those_before_them() {
    let first_with_a_gpu = MODULES.iter().position(|&module| module == "gpu").unwrap();
    for (rank, module) in MODULES.into_iter().enumerate() {
        let later = MODULES[rank + 1..].iter().chain(&["cli"]).map(|later| format!("crate::{later}"));
        let libraries = ["wgpu::", "winit::", "egui::"].into_iter().filter(|_| rank < first_with_a_gpu);
        let forbidden: Vec<String> = later.chain(libraries.map(str::to_owned)).collect();
        for file in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module)) {
            let text = std::fs::read_to_string(&file).unwrap();
            let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            assert_eq!(forbidden.iter().find(|name| product.contains(*name)), None, "in {}", file.display());
        }
    }
}
