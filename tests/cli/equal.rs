//! `equal`.

use crate::{Ran, level_file, run, run_on};

/// A machine whose output `out` is what `middle` makes of the suns `a` and `b`. They shine on it from either side.
fn machine(middle: &str, rest: &str) -> String {
    format!(
        "format = 2\ntitle = 'Gate'\nsize = [5, 3]\npieces = [
          {{ kind = 'sun', at = [0, 0], angle = 90, name = 'a' }},
          {{ kind = 'sun', at = [0, 2], angle = 270, name = 'b, or \"B\"' }},
          {{ kind = 'crystal', at = [4, 1], name = 'out' }},
          {middle}\n]\n{rest}"
    )
}

const NAND: &str = "{ kind = 'nand', at = [0, 1] }";
const AND: &str = "{ kind = 'and', at = [0, 1] }";
const AND_THEN_NOT: &str = "{ kind = 'and', at = [0, 1] }, { kind = 'not', at = [1, 1] }";
const XOR: &str = "{ kind = 'xor', at = [0, 1] }";
const LATE_NAND: &str = "{ kind = 'nand', at = [0, 1] }, { kind = 'phosphor', at = [1, 1] }";
const LATE_NOR: &str = "{ kind = 'nor', at = [0, 1] }, { kind = 'phosphor', at = [1, 1] }";

fn equal(first: &str, second: &str, options: &[&str]) -> Ran {
    let ((_one, first), (_other, second)) = (level_file(first), level_file(second));
    run(&[&["equal", &first, &second], options].concat())
}

#[test]
fn equal_machines_are_proven_so_on_every_engine() {
    for engine in ["auto", "cpu", "gpu"] {
        let ran = equal(&machine(NAND, ""), &machine(AND_THEN_NOT, ""), &["--engine", engine]);
        assert_eq!((ran.status, ran.out.as_str()), (0, "Proven equal for all 4 inputs of 2 bits.\n"), "{}", ran.err);
    }
}

#[test]
fn a_proof_that_compared_nothing_says_so() {
    let [first, second] = [AND, XOR].map(|middle| machine(middle, "").replace(", name = 'out'", ""));
    let ran = equal(&first, &second, &[]);
    assert!(ran.status == 0 && ran.out.contains("only because neither has an output"), "{}{}", ran.out, ran.err);
}

#[test]
fn a_difference_is_printed_as_inputs_that_run_takes() {
    for (middles, steps) in [([AND, XOR], 1), ([LATE_NAND, LATE_NOR], 2)] {
        let [first, second] = middles.map(|middle| machine(middle, ""));
        let ran = equal(&first, &second, &[]);
        assert_eq!((ran.status, ran.out.lines().count()), (1, 1 + steps), "{}", ran.err);
        assert!(ran.err.contains("not equal") && ran.err.contains("\"out\" is"), "{}", ran.err);
        let [first, second] = [first, second].map(|text| {
            let (_folder, file) = level_file(&text);
            run_on(&["run", &file, "--inputs", "-", "--last"], ran.out.as_bytes())
        });
        assert_eq!((first.status, second.status), (0, 0), "{}", first.err);
        assert_ne!(first.out, second.out);
    }
}

#[test]
fn with_memory_it_says_that_agreement_is_no_proof() {
    let ran = equal(&machine(LATE_NAND, ""), &machine(LATE_NAND, ""), &[]);
    assert_eq!((ran.status, ran.out.as_str()), (1, ""));
    assert!(ran.err.contains("This is no proof, since phosphors"), "{}", ran.err);
}

#[test]
fn machines_with_no_inputs_differ_in_steps_that_run_takes() {
    let [prompt, late] = ["not", "phosphor"].map(|kind| {
        format!(
            "format = 2\ntitle = 'Lamp'\nsize = [4, 1]\npieces = [
              {{ kind = 'sun', at = [0, 0] }}, {{ kind = '{kind}', at = [1, 0] }}, {{ kind = 'phosphor', at = [2, 0] }},
              {{ kind = 'crystal', at = [3, 0], name = 'out' }}]"
        )
    });
    let ran = equal(&prompt, &late, &[]);
    assert!(ran.status == 1 && ran.err.contains("in step 3 "), "{}", ran.err);
    let (_folder, file) = level_file(&late);
    assert_eq!(run_on(&["run", &file, "--inputs", "-"], ran.out.as_bytes()).out, "out\n0\n0\n1\n");
}

#[test]
fn bench_times_the_proof_of_a_pair_of_files() {
    let [(_one, first), (_two, second), (_three, other)] =
        [NAND, AND_THEN_NOT, XOR].map(|middle| level_file(&machine(middle, "")));
    let rates = &run(&["bench", "--only", "equal", "--json", &first, &second]).json()["equal"][0];
    assert_eq!(rates["input_bits"], 2);
    for key in ["one_core_inputs_a_second", "cpu_inputs_a_second", "gpu_inputs_a_second"] {
        assert!(rates[key].as_f64().unwrap() > 0.0, "{key}");
    }
    run(&["bench", "--only", "equal", &first]).assert_refused("takes its files in pairs");
    run(&["bench", "--only", "equal", &first, &other]).assert_refused("the machines differ");
}

#[test]
fn a_stored_solution_is_placed_where_there_is_one_and_other_names_are_not_equal() {
    let level = machine(AND, "tools = { not = 1 }\nsolution = [{ kind = 'not', at = [1, 1] }]");
    let nand = machine(NAND, "");
    assert_eq!([&["--solution"][..], &[]].map(|options| equal(&level, &nand, options).status), [0, 1]);
    equal(&nand, &nand, &["--solution"]).assert_refused("neither level stores a `solution`");

    let ran = equal(&nand, &nand.replace("'out'", "'q'"), &[]);
    assert_eq!((ran.status, ran.out.as_str()), (1, ""));
    assert!(ran.err.contains("has no output \"out\""), "{}", ran.err);
}

#[test]
fn a_level_that_asks_for_a_machine_is_not_taken_for_one() {
    let file = crate::project_file("tests/levels/format-2-build.toml");
    for command in [&["equal", &file, &file][..], &["verilog", &file]] {
        run(command).assert_refused("asks for a machine, and has none on its board; add --solution");
        assert_eq!(run(&[command, &["--solution"]].concat()).status, 0);
    }
}

#[test]
fn run_takes_the_input_that_is_printed_for_a_name_with_an_unseen_mark() {
    let [nand, xor] = [NAND, XOR].map(|gate| machine(gate, "").replace("name = 'a'", "name = '\u{200f}א'"));
    let shown = equal(&nand, &xor, &[]).out;
    assert!(shown.contains("\\u200Fא"), "{shown}");
    let outputs = [nand, xor].map(|text| {
        let (_folder, file) = level_file(&text);
        run_on(&["run", &file, "--inputs", "-"], shown.as_bytes()).out
    });
    assert_eq!(outputs, ["out\n1\n", "out\n0\n"]);
}

#[test]
fn a_puzzles_solution_that_is_left_out_is_mentioned() {
    let puzzle = include_str!("../levels/format-2-steps.toml");
    let mentions = |options: &[&str]| equal(puzzle, puzzle, options).err.matches("without its stored solution").count();
    assert_eq!([mentions(&[]), mentions(&["--solution"])], [2, 0]);
}
