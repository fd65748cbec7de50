//! `run`, and machines in `boards`, `trace --stream` and `verify`.

use serde_json::json;

use crate::{level_file, project_file, run, run_on};

const ENGINES: [&str; 4] = ["auto", "cpu", "gpu", "both"];

/// `late` gives the `n` of the step before, and `not` is 1 unless `on` is.
const DELAY: &str = r#"format = 2
title = "Delay"
size = [3, 2]
pieces = [
  { kind = "sun", at = [0, 0], name = "n", bits = 3 },
  { kind = "phosphor", at = [1, 0] },
  { kind = "crystal", at = [2, 0], name = "late", bits = 3 },
  { kind = "sun", at = [0, 1], name = "on" },
  { kind = "not", at = [1, 1] },
  { kind = "crystal", at = [2, 1], name = "not" },
]"#;

/// A `nand` that feeds itself, and so oscillates while `go` shines.
const RING: &str = r#"format = 1
title = "Ring"
size = [3, 3]
pieces = [
  { kind = "sun", at = [0, 0], angle = 90, name = "go" },
  { kind = "nand", at = [0, 1] },
  { kind = "glyph", at = [1, 1], letter = "Q", name = "q" },
  { kind = "portal", at = [2, 1], angle = 180, link = "back" },
  { kind = "portal", at = [0, 2], angle = 270, link = "back" },
]"#;

const BLINKER: &str = r#"format = 2
title = "Blinker"
size = [5, 2]
pieces = [
  { kind = "portal", at = [0, 0], link = "back" },
  { kind = "not", at = [1, 0] },
  { kind = "phosphor", at = [2, 0] },
  { kind = "splitter", at = [3, 0], angle = 135 },
  { kind = "crystal", at = [4, 0], name = "lamp" },
  { kind = "portal", at = [3, 1], angle = 270, link = "back" },
]"#;

#[test]
fn run_prints_a_row_a_step_on_every_engine() {
    let (_folder, file) = level_file(DELAY);
    for engine in ENGINES {
        let printed = |options: &[&str]| {
            let ran = run_on(&[&["run", &file, "--engine", engine], options].concat(), b"on,n\n1,5\n0,2\n");
            assert_eq!(ran.status, 0, "{}", ran.err);
            ran.out
        };
        assert_eq!(printed(&[]), "late,not\n0,1\n");
        assert_eq!(printed(&["--inputs", "-", "--steps", "4"]), "late,not\n0,0\n5,1\n2,1\n2,1\n");
        assert_eq!(printed(&["--inputs", "-", "--last"]), "late,not\n5,1\n");
    }
    let long = run_on(&["run", &file, "--inputs", "-", "--steps", "600"], b"n\n3\n").out;
    assert_eq!(long, format!("late,not\n0,1\n{}", "3,1\n".repeat(599)));
    assert_eq!(run_on(&["run", &file, "--inputs", "-", "--steps", "1"], b"n\n3\n4\n").out, "late,not\n0,1\n");
}

#[test]
fn steps_that_are_not_printed_are_still_run() {
    // The phosphor is fed its own opposite, so the lamp is lit in the even steps.
    let (_folder, file) = level_file(BLINKER);
    for (steps, lamp) in [("300000", "lamp\n1\n"), ("300001", "lamp\n0\n")] {
        assert_eq!(run(&["run", &file, "--steps", steps, "--last"]).out, lamp);
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "tests/long runs it"]
fn a_hundred_million_steps_take_no_more_memory() {
    use std::io::Read as _;

    let (_folder, file) = level_file(BLINKER);
    let mut command = crate::solstice(&["run", &file, "--steps", "200000000"]);
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut rows = child.stdout.take().unwrap();
    let mut peak_kib_after = |more_steps: u64| {
        let bytes = more_steps * "0\n".len() as u64;
        assert_eq!(std::io::copy(&mut rows.by_ref().take(bytes), &mut std::io::sink()).unwrap(), bytes);
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim_end_matches("kB").trim().parse::<u64>().unwrap()
    };
    let (early, late) = (peak_kib_after(10_000_000), peak_kib_after(90_000_000));
    drop(rows);
    child.wait().unwrap();
    println!("{early} KiB after 10 million steps, and {late} after 100 million");
    assert!(late <= early + 1024, "{early} KiB became {late}");
}

#[test]
fn a_step_that_does_not_settle_is_named_after_the_rows_before_it() {
    let (_folder, file) = level_file(RING);
    for engine in ENGINES {
        for (options, rows) in [(&[][..], "q\n1\n1\n"), (&["--last"], "q\n1\n")] {
            let ran =
                run_on(&[&["run", &file, "--inputs", "-", "--engine", engine], options].concat(), b"go\n0\n0\n1\n0");
            assert_eq!((ran.status, ran.out.as_str()), (1, rows));
            assert!(ran.err.contains("step 3 does not settle: it is unstable"), "{}", ran.err);
        }
    }
}

#[test]
fn bad_inputs_are_refused_before_any_step() {
    let (_folder, file) = level_file(DELAY);
    let with = |inputs: &[u8]| run_on(&["run", &file, "--inputs", "-"], inputs);
    with(b"n\n1\n8\n").assert_refused("standard input:3: 8 does not fit");
    with(b"late\n1\n").assert_refused(r#"no input "late"; it has "n" and "on""#);
    with(b"\xff\xfen\0").assert_refused("save it as CSV UTF-8");
    run(&["run", &file, "--inputs", "nowhere.csv"]).assert_refused("nowhere.csv: cannot be read");
}

#[test]
fn names_stay_text_in_the_header() {
    let names = ["=1+1", "+a", "-a", " @a", "a,b", "a;=b", "say \"hi\"", "two\nlines", "\u{1b}[2J", "é"];
    let crystal = |(x, name)| format!("{{ kind = 'crystal', at = [{x}, 0], name = {} }},", json!(name));
    let pieces: String = names.iter().enumerate().map(crystal).collect();
    let (_folder, file) = level_file(&format!("format = 1\ntitle = 'Names'\nsize = [10, 1]\npieces = [{pieces}]"));
    let header = "'=1+1,'+a,'-a,' @a,\"a,b\",\"a;=b\",\"say \"\"hi\"\"\",\"two\nlines\",\\u001B[2J,é\n";
    assert_eq!(run(&["run", &file, "--steps", "0"]).out, header);
}

#[test]
fn the_stream_runs_the_steps_that_a_line_asks_for() {
    let lines = [json!([{ "n": 6 }, { "on": 1 }]), json!([{ "x": 1 }])]
        .map(|inputs| json!({ "level": DELAY, "inputs": inputs }));
    for engine in ["cpu", "gpu", "both"] {
        let ran = run_on(&["trace", "--stream", "--engine", engine], format!("{}\n{}", lines[0], lines[1]).as_bytes());
        let answers: Vec<serde_json::Value> = ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let step = |late, not| json!({ "status": "stable", "rounds": 2, "outputs": { "late": late, "not": not } });
        assert_eq!(answers[0]["steps"], json!([step(0, 1), step(6, 0)]));
        assert!(answers[1]["error"].as_str().unwrap().contains(r#"no input "x""#));
    }
}

#[test]
fn only_the_option_brings_machines_and_the_engines_agree_on_them() {
    assert!(!run(&["boards", "--count", "100"]).out.contains("format = 2"));
    let machines = run(&["boards", "--count", "20", "--machines"]).out;
    assert!(["format = 2", "[chips.", "phosphor", r#""inputs":[{"#].iter().all(|part| machines.contains(part)));
    let ran = run(&["verify", "--machines", "--boards", "60"]);
    assert!(ran.status == 0 && ran.out.ends_with("No difference on 60 machines from seed 1.\n"), "{}", ran.out);
}

#[test]
fn a_level_with_a_table_of_steps_is_won_by_meeting_it() {
    let file = project_file("tests/levels/format-2-steps.toml");
    let fault = r#"In step 2, "late out" is 2, and should be 5."#;
    for engine in ENGINES {
        let with = |words: &[&str]| run(&[words, &[&file, "--engine", engine]].concat());
        // The bare board's one case passes, since its crystal is lit.
        let bare = with(&["trace", "--json"]).json();
        assert!(
            bare["won"] == false && bare["cases"][0]["passed"] == true && bare["table"]["fault"] == fault,
            "{bare}"
        );
        assert!(with(&["trace"]).out.contains(&format!("not won\nThe table of 3 steps is not met. {fault}\n")));
        let solved = with(&["trace", "--json", "--solution"]).json();
        assert!(solved["won"] == true && solved["table"]["steps"][2]["outputs"]["late out"] == 2, "{solved}");
        assert_eq!(with(&["run", "--solution"]).out, "late out\n0\n5\n2\n");
    }
}
