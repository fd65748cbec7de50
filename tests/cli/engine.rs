//! The Engine's folder in the commands.

use crate::{project_file, run};

#[test]
fn check_proves_every_stored_machine_and_record_of_the_engine() {
    let ran = run(&["check", &project_file("engine")]);
    let fair = ran.out.matches(": fair.").count();
    assert!(ran.status == 0 && fair >= 34, "{}{}", ran.out, ran.err);
    assert_eq!(ran.out.matches("records = {").count(), fair);
}

#[test]
fn a_level_that_the_engine_lacks_is_refused_with_the_names_of_all() {
    run(&["engine", "adding machine"]).assert_refused("its levels are nand, not,");
}
