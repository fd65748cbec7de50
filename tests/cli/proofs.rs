use serde_json::json;

use crate::{level_file, project_file, run};

const LONG_WAY: &str = r#"
format = 1
title = "The long way"
size = [5, 3]
snap = 45
tools = { mirror = 2 }
pieces = [{ kind = "sun", at = [0, 0] }, { kind = "crystal", at = [2, 2] }]
solution = [{ kind = "mirror", at = [4, 0], angle = 135 }, { kind = "mirror", at = [4, 2], angle = 45 }]
"#;

#[test]
fn solve_gives_each_verdict_as_json_and_exits_0() {
    let (_folder, file) = level_file(LONG_WAY);
    let solved = run(&["solve", &file, "--json", "--count"]).json();
    assert_eq!(solved["solution"], json!([{"kind": "mirror", "at": [2, 0], "angle": 135}]));
    assert_eq!((&solved["verdict"], &solved["fewest"], &solved["layouts"]), (&json!("solved"), &json!(1), &json!(1)));
    assert!(solved["candidates"]["cpu"].as_u64() > Some(0) && solved["candidates"]["gpu"] == 0);

    let (_folder, file) = level_file(&LONG_WAY.replace("at = [2, 2]", "at = [2, 2], color = 'red'"));
    assert_eq!(run(&["solve", &file, "--json"]).json()["verdict"], "unsolvable");
    let hurried = run(&[
        "solve",
        &project_file("tests/levels/samples/05-night-watch.toml"),
        "--json",
        "--count",
        "--timeout",
        "0",
    ])
    .json();
    assert_eq!(
        (&hurried["verdict"], &hurried["fewest"], &hurried["layouts"]),
        (&json!("unknown"), &json!(null), &json!(null))
    );
    let sample = project_file("tests/levels/samples/03-high-noon.toml");
    let [cpu, gpu] =
        ["cpu", "gpu"].map(|engine| run(&["solve", &sample, "--json", "--count", "--engine", engine]).json());
    assert!(["verdict", "solution", "fewest", "layouts"].iter().all(|key| cpu[key] == gpu[key]));
    assert!(gpu["candidates"]["gpu"].as_u64() > gpu["candidates"]["cpu"].as_u64());
    run(&["solve", &file, "--timeout", "nan"]).assert_refused("a number of seconds");
}

#[test]
fn check_shows_its_evidence_goes_past_a_bad_file_and_sums_up() {
    let (folder, file) = level_file(LONG_WAY);
    let unfair = run(&["check", &file]);
    let evidence = "  - can be won with 1 tool, but the stored solution uses 2
    solution = [
      { kind = \"mirror\", at = [2, 0], angle = 135 },
    ]";
    assert_eq!((unfair.status, unfair.out), (1, format!("{file}: unfair.\n{evidence}\n1 level: 0 fair, 1 unfair.\n")));

    std::fs::write(folder.path().join("broken.toml"), "format = ").unwrap();
    std::fs::write(folder.path().join("notes.txt"), "not a level").unwrap();
    let mixed =
        run(&["check", folder.path().to_str().unwrap(), &project_file("tests/levels/samples/01-first-light.toml")]);
    assert!(mixed.status == 2 && mixed.err.contains("broken.toml:1"));
    assert!(mixed.out.ends_with("3 levels: 1 fair, 1 unfair, 1 unreadable.\n"), "{}", mixed.out);

    let hurried = run(&["check", &project_file("tests/levels/samples/05-night-watch.toml"), "--timeout", "0"]);
    assert!(hurried.status == 1 && hurried.out.contains("time ran out"));
}

#[test]
fn every_built_in_level_is_fair() {
    let ran = run(&["check", &project_file("levels"), "--timeout", "300"]);
    assert!(
        ran.status == 0 && ran.out.ends_with(" fair.\n") && ran.out.matches(": fair.").count() >= 30,
        "{}",
        ran.out
    );
}

#[test]
fn generate_writes_the_same_fair_level_to_a_file_or_to_standard_output() {
    let (_folder, file) = level_file("");
    assert_eq!(run(&["generate", "--tier", "3", "--seed", "5", "-o", &file]).status, 0);
    assert_eq!(run(&["generate", "--tier", "3", "--seed", "5"]).out, std::fs::read_to_string(&file).unwrap());
    assert_eq!(run(&["check", &file]).status, 0);
    run(&["generate", "--tier", "11", "--seed", "5"]).assert_refused("1..=10");
}

#[test]
fn an_unfair_level_exits_1_even_if_nobody_reads_the_report() {
    let (_folder, file) = level_file(LONG_WAY);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(crate::solstice(&["check", &file]).stdout(writer).status().unwrap().code(), Some(1));
}
