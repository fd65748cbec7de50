//! Build levels in `check`, and in the commands that cannot search them.

use crate::{level_file, run};

const LEVEL: &str = include_str!("../levels/format-2-build.toml");

#[test]
fn check_proves_a_build_level_and_prints_its_true_records() {
    let records = LEVEL.lines().find(|line| line.starts_with("records")).unwrap();
    let (_folder, file) = level_file(LEVEL);
    let ran = run(&["check", &file]);
    assert!(ran.status == 0 && ran.out.contains("fair. Proven") && ran.out.contains(records), "{}", ran.out);

    let (_folder, file) = level_file(&LEVEL.replace("area = 4", "area = 5"));
    let ran = run(&["check", &file]);
    assert!(ran.status == 1 && ran.out.contains("unfair") && ran.out.contains(records), "{}", ran.out);
}

#[test]
fn the_solver_says_that_it_does_not_search_a_build_level() {
    let (_folder, file) = level_file(LEVEL);
    run(&["solve", &file]).assert_refused("build level");
    assert!(run(&["rate", &file]).out.contains("not rated"));
}
