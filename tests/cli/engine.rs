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

#[test]
fn check_gives_up_on_a_machine_at_its_timeout() {
    let ran = run(&["check", &project_file("engine/3-store/11-computer.toml"), "--timeout", "0"]);
    assert!(ran.status == 1 && ran.out.ends_with("1 level: 0 fair, 1 not proven.\n"), "{}", ran.out);
}

#[test]
fn a_level_with_memory_that_rules_out_every_input_is_unfair() {
    let (_folder, file) = crate::level_file(
        "format = 2\ntitle = 'Never'\nsize = [3, 1]\ntask = 'Delay it.'\nkit = ['phosphor']\n\
         never = [{ a = 0 }, { a = 1 }]\nsolution = [{ kind = 'phosphor', at = [1, 0] }]\n\
         pieces = [{ kind = 'sun', at = [0, 0], name = 'a' }, { kind = 'crystal', at = [2, 0], name = 'out' }]",
    );
    let ran = run(&["check", &file]);
    assert!(ran.status == 1 && ran.out.contains("won before any move"), "{}{}", ran.out, ran.err);
}
