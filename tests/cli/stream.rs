//! `boards`, `trace --stream` and `trace --gates`.

use std::io::{BufRead as _, BufReader, Write as _};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{level_file, run, run_on, solstice};

/// Two `not` gates in a row, of which the first is red, and an `and` that the second reaches on its right flank.
const GATES: &str = r#"format = 1
title = "Gates"
size = [3, 1]
pieces = [
  { kind = "and", at = [2, 0], angle = 90 },
  { kind = "not", at = [0, 0], color = "red" },
  { kind = "not", at = [1, 0] },
]"#;

fn lines_of(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_seed_gives_the_same_boards_and_the_stream_answers_them_as_trace_does() {
    let boards = run(&["boards", "--count", "12", "--seed", "5"]).out;
    assert!(boards.starts_with(&run(&["boards", "--count", "4", "--seed", "5"]).out));
    assert_ne!(boards, run(&["boards", "--count", "12", "--seed", "6"]).out);
    for engine in ["cpu", "gpu"] {
        let answers = lines_of(&run_on(&["trace", "--stream", "--engine", engine], boards.as_bytes()).out);
        assert_eq!(answers.len(), 12);
        for (number, (board, mut answer)) in (1..).zip(lines_of(&boards).iter().zip(answers)) {
            assert_eq!(board["name"], format!("board-{number}"));
            assert_eq!(std::mem::replace(&mut answer["engine"], json!("cpu")), engine);
            let (_folder, file) = level_file(board["level"].as_str().unwrap());
            assert_eq!(answer, run(&["trace", &file, "--json", "--engine", "cpu"]).json());
        }
    }
}

#[test]
fn each_bad_line_gets_its_cause_and_the_stream_goes_on() {
    let good = json!({ "level": GATES, "other": 1 }).to_string();
    let bad_level = json!({ "level": GATES.replace("90", "91") }).to_string();
    let huge = vec![b'{'; 65 << 20];
    let bad: [(&[u8], &str); 8] = [
        (b"hello", "not a JSON object"),
        (b"", "not a JSON object"),
        (b"{\"level\": \"\xff\"}", "not UTF-8"),
        (b"{\"level\": 3}", "expected a string"),
        (b"{}", "missing field `level`"),
        (b"{\"level\": \"format", "EOF"),
        (bad_level.as_bytes(), "level:5: angle 91"),
        (&huge, "64 MiB"),
    ];
    let mut input = format!("\u{feff}{good}\r\n").into_bytes();
    input.extend(bad.iter().flat_map(|(line, _)| [line, &b"\n"[..]]).collect::<Vec<_>>().concat());
    input.extend(good.as_bytes());
    let ran = run_on(&["trace", "--stream", "--engine", "cpu"], &input);
    let answers = lines_of(&ran.out);
    assert_eq!((ran.status, answers.len()), (0, 10), "{}", ran.err);
    assert!(answers[0]["cases"][0]["rounds"] == 3 && answers[9] == answers[0]);
    for ((_, cause), answer) in bad.iter().zip(&answers[1..]) {
        assert!(answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
}

#[test]
fn an_answer_comes_before_the_next_line_and_a_closed_pipe_ends_the_command_quietly() {
    let start = |args: &[&str]| {
        solstice(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    for mut child in [start(&["trace", "--stream", "--engine", "cpu"]), start(&["boards", "--count", "99999999999"])] {
        let mut input = child.stdin.take().unwrap();
        writeln!(input, "{}", json!({ "level": GATES })).unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        assert_eq!(lines_of(&line).len(), 1);
        // The input stays open, and is fed until the command has gone.
        while writeln!(input, "{}", json!({ "level": GATES })).is_ok() {}
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn the_gates_are_given_round_by_round_on_request() {
    let (_folder, file) = level_file(GATES);
    let round = |back: Value, second: Value, right: Value| {
        json!([
            { "at": [0, 0], "ports": [null], "output": "red" },
            { "at": [1, 0], "ports": [back], "output": second },
            { "at": [2, 0], "ports": [null, right], "output": null },
        ])
    };
    let expected = json!([
        round(Value::Null, json!("white"), Value::Null),
        round(json!("red"), Value::Null, json!("white")),
        round(json!("red"), Value::Null, Value::Null),
    ]);
    assert_eq!(run(&["trace", &file, "--json", "--gates"]).json()["cases"][0]["gates"], expected);
    let line = json!({ "level": GATES }).to_string();
    let streamed = run_on(&["trace", "--stream", "--gates", "--engine", "cpu"], line.as_bytes());
    assert_eq!(streamed.json()["cases"][0]["gates"], expected);
    run(&["trace", &file, "--gates"]).assert_refused("--json");
    run(&["trace", &file, "--stream"]).assert_refused("cannot be used with");
}
