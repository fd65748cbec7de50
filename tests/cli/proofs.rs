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
fn each_command_says_that_a_machine_is_not_searched() {
    let machine = LONG_WAY
        .replace("format = 1", "format = 2")
        .replace("pieces = [", "pieces = [{ kind = 'phosphor', at = [0, 1] }, ");
    let (_folder, file) = level_file(&machine);
    let answer = run(&["solve", &file, "--json"]).json();
    assert_eq!((&answer["verdict"], &answer["at_least"]), (&json!("unknown"), &json!(1)));
    for (command, status) in [("solve", 0), ("check", 1), ("rate", 0), ("repair", 1)] {
        let ran = run(&[command, &file]);
        let said = format!("{}{}", ran.out, ran.err);
        assert!(said.contains("does not search") && !said.contains("ran out") && !said.contains("unfair"), "{said}");
        assert_eq!(ran.status, status, "{command}");
    }
    let checked = run(&["check", &project_file("tests/levels/format-2-steps.toml")]).out;
    assert!(checked.contains("not proven. The stored solution wins, and the bare board does not."), "{checked}");
}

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
fn every_other_built_in_level_is_fair() {
    let inside = |folder: std::path::PathBuf| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = inside(project_file("levels").into()).flat_map(inside).filter(|file| !file.ends_with("pack.toml"));
    let files: std::collections::BTreeSet<String> = files.map(|file| file.display().to_string()).collect();
    let sample = files.iter().step_by(2).map(String::as_str);
    let ran = run(&["check", "--timeout", "300"].into_iter().chain(sample).collect::<Vec<_>>());
    assert!(ran.status == 0 && ran.out.matches(": fair.").count() >= 50, "{}", ran.out);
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

#[test]
fn an_unfinished_search_gives_the_smallest_win_that_it_met() {
    let crystals = [[2, 7], [5, 6], [7, 0], [9, 5], [11, 1], [0, 5], [3, 0], [10, 7], [1, 1], [6, 2], [8, 4], [4, 5]];
    let pieces: String = crystals.iter().map(|at| format!("{{ kind = 'crystal', at = {at:?} }},")).collect();
    let level = format!(
        "format = 1\ntitle = 'Field'\nsize = [12, 8]\ntools = {{ mirror = 3, splitter = 9, prism = 9 }}\n\
         pieces = [{{ kind = 'sun', at = [0, 3] }}, {pieces}]"
    );
    let (_folder, file) = level_file(&level);
    let given = |seconds: u32| run(&["solve", &file, "--json", "--timeout", &seconds.to_string()]).json();
    assert_eq!(given(0).get("best_found"), Some(&json!(null)));
    let met = [2, 8, 32].into_iter().map(given).find(|answer| !answer["best_found"].is_null()).unwrap();
    let solution = toml::Value::try_from(&met["best_found"]).unwrap();
    let (_folder, file) = level_file(&format!("{level}\nsolution = {solution}"));
    assert!(met["verdict"] == "unknown" && run(&["trace", &file, "--solution", "--json"]).json()["won"] == true);
}

#[test]
fn repair_writes_a_fair_level_in_the_files_own_style_or_says_why_not() {
    let (folder, file) = level_file(&format!("# Mine\n{LONG_WAY}"));
    let (repaired, out) = (run(&["repair", &file]), folder.path().join("out.toml").display().to_string());
    assert!(
        repaired.status == 0
            && repaired.out.starts_with("# Mine")
            && repaired.err.contains("1 change: a wall at [2, 1]")
    );
    assert_eq!(run(&["repair", &file, "-o", &out]).out, "");
    assert_eq!((std::fs::read_to_string(&out).unwrap(), run(&["check", &out]).status), (repaired.out.clone(), 0));
    assert_eq!(run(&["repair", &out]).out, repaired.out);
    assert_eq!(run(&["rate", &out, "--json"]).json()["levels"][0]["ideas"], 2);
    assert_eq!(run(&["repair", &file, "--only-mine", "-o", &out]).status, 0);
    assert_eq!(run(&["rate", &out, "--json"]).json()["levels"][0]["ideas"], 1);

    let (_folder, idle) = level_file(&LONG_WAY.replace("[4, 0]", "[2, 0]"));
    let refused = run(&["repair", &idle]);
    assert!((refused.status, &*refused.out) == (1, "") && refused.err.contains("the mirror at [4, 2] is idle"));
    let hurried = run(&["repair", &file, "--timeout", "0"]);
    assert!(hurried.status == 1 && hurried.err.contains("time ran out"));
    run(&["repair", "missing.toml"]).assert_refused("cannot be read");
}

#[test]
fn repair_keeps_a_cell_or_a_beam_free_and_has_other_proposals() {
    let (_folder, file) = level_file(LONG_WAY);
    let repair = |options: &[&str]| run(&[&["repair", &file], options].concat());
    for options in [["--keep-cell", "2,1"], ["--keep-cell", "[2, 1]"], ["--proposal", "2"]] {
        let other = repair(&options);
        assert!(other.status == 0 && other.err.contains("1 change: a pit at [2, 0]"), "{}", other.err);
    }
    let hemmed_in = repair(&["--keep-cell", "2,1", "--keep-beam", "0,0"]);
    assert!((hemmed_in.status, &*hemmed_in.out) == (1, "") && hemmed_in.err.contains("to be kept free"));
    let exhausted = repair(&["--proposal", "3"]);
    assert!(exhausted.status == 1 && exhausted.err.contains("no other proposal"));
    repair(&["--keep-cell", "99,0"]).assert_refused("off the board");
    repair(&["--keep-beam", "0,1"]).assert_refused("no beam starts at [0, 1]");
    assert_eq!(repair(&["--keep-cell", "2"]).status, 2);
}

#[test]
fn rate_keeps_the_order_names_an_earlier_twin_and_goes_past_a_bad_file() {
    let (folder, file) = level_file(LONG_WAY);
    let beside = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    };
    let bare = LONG_WAY.split("solution").next().unwrap();
    let flipped = beside("flipped.toml", &bare.replace("[0, 0]", "[0, 2]").replace("[2, 2]", "[2, 0]"));
    let (hopeless, hard) =
        (beside("none.toml", &bare.replace("mirror", "shade")), project_file("tests/levels/samples/03-high-noon.toml"));
    let rated = run(&["rate", &hard, &file, &flipped, &hopeless, "--json"]).json();
    let column = |key: &str| rated["levels"].as_array().unwrap().iter().map(|row| row[key].clone()).collect::<Vec<_>>();
    assert_eq!(column("file"), [&hard, &file, &flipped, &hopeless].map(|file| json!(file)));
    assert_eq!(column("same_as"), [json!(null), json!(null), json!(file), json!(null)]);
    let [hard, easy, twin, none] = &column("difficulty")[..] else { panic!() };
    assert!(hard.as_f64() > easy.as_f64() && easy == twin && none.is_null());

    beside("pack.toml", "format = 1\ntitle = 'Pack'");
    beside("broken.toml", "format = ");
    let mixed = run(&["rate", folder.path().to_str().unwrap()]);
    assert!(
        mixed.status == 2 && mixed.err.contains("broken.toml:1") && mixed.out.lines().count() == 3,
        "{}",
        mixed.out
    );
}

#[test]
#[cfg(unix)]
fn no_command_prints_a_character_that_steers_a_terminal_and_what_it_prints_reads_back_the_same() {
    let odd = "a\u{9b}31m\u{202e}b\u{200f}";
    let text = LONG_WAY
        .replace("\"The long way\"", &format!("'{odd}\\' # {odd}\nstory = \'\'\'\n{odd}\n\'\'\'\nauthor = \"{odd}\""));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(format!("{odd}.toml")).display().to_string();
    std::fs::write(&file, &text).unwrap();
    let folder = folder.path().to_str().unwrap();
    let commands: [&[&str]; 9] = [
        &["repair", &file],
        &["rate", &file, "--json"],
        &["rate", &file],
        &["check", &file],
        &["solve", &file],
        &["trace", &file, "--engine", "cpu"],
        &["pack", folder],
        &["solve", &file, &file],
        &[odd],
    ];
    let printed = commands.map(run);
    for (ran, command) in printed.iter().zip(commands) {
        let all = format!("{}{}", ran.out, ran.err);
        assert!(all.contains("31m") && !all.contains(['\u{9b}', '\u{202e}', '\u{200f}']), "{command:?}: {all:?}");
    }
    let [before, after] = [&text, &printed[0].out].map(|text| text.parse::<toml::Table>().unwrap());
    assert!(["title", "story", "author"].iter().all(|&key| before[key] == after[key]), "{}", printed[0].out);
    assert_eq!(printed[1].json()["levels"][0]["file"], file);
}

#[test]
fn rate_tells_people_a_band_and_no_figure() {
    let (_folder, file) = level_file(LONG_WAY);
    let said = run(&["rate", &file]).out;
    assert_eq!(said, format!("{file}: probably very easy; 1 tool, 1 idea; near misses: 0; 100% open.\n"));
}
