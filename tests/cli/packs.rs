//! `pack`, `unpack`, and the other commands on packs.

use std::fs;
use std::path::Path;

use super::{project_file, run};

fn text_of(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

/// A folder that lasts as long as the first value, and a way to name what is in it.
fn scratch() -> (tempfile::TempDir, impl Fn(&str) -> String) {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().to_owned();
    (folder, move |name: &str| root.join(name).display().to_string())
}

#[test]
fn a_chapter_comes_back_byte_for_byte_and_a_second_unpacking_overwrites_nothing() {
    let ((_folder, at), chapter) = (scratch(), project_file("levels/3-midnight"));
    assert_eq!(run(&["pack", &chapter, "-o", &at("sent")]).status, 0);
    assert_eq!(run(&["unpack", &at("sent"), "-o", &at("new/in")]).out, "Unpacked 5 levels.\n");
    for file in fs::read_dir(&chapter).unwrap().map(Result::unwrap) {
        assert_eq!(text_of(file.path()), text_of(Path::new(&at("new/in")).join(file.file_name())));
    }
    fs::remove_file(at("new/in/01-the-narrow-door.toml")).unwrap();
    fs::write(at("new/in/pack.toml"), "mine").unwrap();
    run(&["unpack", &at("sent"), "-o", &at("new/in")]).assert_refused("is not overwritten");
    assert_eq!((text_of(at("new/in/pack.toml")), fs::read_dir(at("new/in")).unwrap().count()), ("mine".into(), 5));

    assert_eq!(run(&["unshare", &run(&["share", &chapter]).out]).out, text_of(at("sent")));
    assert!(
        text_of(at("sent")).contains("solution =")
            && !run(&["pack", &chapter, "--no-solutions"]).out.contains("solution =")
    );
    run(&["trace", &at("sent")]).assert_refused("a pack, not a level");
}

#[test]
fn a_bare_folder_is_named_after_itself_and_a_bad_or_empty_one_is_not_packed() {
    let ((_folder, at), level) = (scratch(), project_file("tests/levels/format-1.toml"));
    fs::create_dir(at("My set")).unwrap();
    for command in ["pack", "play"] {
        run(&[command, &at("My set")]).assert_refused("holds no level");
    }
    fs::copy(&level, at("My set/a.toml")).unwrap();
    assert!(run(&["pack", &at("My set")]).out.contains(r#"title = \"My set\""#));
    fs::write(at("My set/b.toml"), "format = 1\ntitle = ").unwrap();
    run(&["pack", &at("My set"), "-o", &at("sent")]).assert_refused("b.toml:2:");
    assert!(!Path::new(&at("sent")).exists());
    run(&["unpack", &level, "-o", &at("out")]).assert_refused("one level, not a pack");
}

#[test]
#[cfg(unix)]
fn no_link_leads_out_of_a_packs_folder() {
    let ((_folder, at), outside) = (scratch(), project_file("tests/levels/format-1.toml"));
    fs::create_dir(at("p")).unwrap();
    std::os::unix::fs::symlink(&outside, at("p/a.toml")).unwrap();
    run(&["pack", &at("p")]).assert_refused("leads out of the pack's folder");
    fs::create_dir(at("elsewhere")).unwrap();
    std::os::unix::fs::symlink(at("elsewhere"), at("p/more")).unwrap();
    run(&["unpack", &project_file("tests/levels/pack-1.solpack"), "-o", &at("p")])
        .assert_refused("leads out of the folder");
    assert_eq!(fs::read_dir(at("elsewhere")).unwrap().count(), 0);
    std::os::unix::fs::symlink(project_file("tests/levels"), at("p/sub")).unwrap();
    fs::write(at("p/pack.toml"), "format = 1\ntitle = 'P'\nlevels = ['sub/format-1.toml']").unwrap();
    run(&["pack", &at("p")]).assert_refused("leads out of the pack's folder");
    assert!(run(&["check", &at("p")]).err.contains("a.toml: it leads out"));
}

#[test]
fn check_reads_a_manifest_however_it_is_spelled_and_names_a_level_that_is_missing() {
    let (_folder, at) = scratch();
    fs::create_dir(at("sub")).unwrap();
    fs::copy(project_file("tests/levels/samples/01-first-light.toml"), at("a.toml")).unwrap();
    fs::write(at("Pack.toml"), "format = 1\ntitle = 'Spelled so'\nlevels = ['a.toml']").unwrap();
    assert!(run(&["check", &at("")]).out.ends_with("1 level: 1 fair.\n"));
    assert!(run(&["pack", &at("sub/..")]).out.contains("Spelled so"));
    run(&["pack", &at(""), "-o", &at("a.toml")]).assert_refused("taken for a level");
    fs::write(at("Pack.toml"), "format = 1\ntitle = 'P'\nlevels = ['a.toml', 'gone.toml']").unwrap();
    let ran = run(&["check", &at("")]);
    assert!(
        ran.status == 2 && ran.err.contains("gone.toml") && ran.out.contains("1 fair, 1 unreadable"),
        "{}",
        ran.err
    );
}

const FAIR: &str = include_str!("../levels/samples/01-first-light.toml");

#[test]
fn check_and_rate_take_a_manifest_or_a_packed_file_for_its_pack_and_each_level_once() {
    let (_folder, at) = scratch();
    fs::create_dir(at("p")).unwrap();
    fs::write(at("p/bad.toml"), FAIR.split("solution").next().unwrap()).unwrap();
    fs::write(at("p/a.toml"), FAIR).unwrap();
    fs::write(at("p/unlisted.toml"), FAIR).unwrap();
    fs::write(at("p/pack.toml"), "format = 1\ntitle = 'P'\nlevels = ['bad.toml', 'a.toml']").unwrap();
    assert_eq!(run(&["pack", &at("p/pack.toml"), "-o", &at("sent")]).status, 0);
    for pack in [at("p/pack.toml"), at("sent")] {
        let ran = run(&["check", &pack]);
        assert!(ran.status == 1 && ran.out.ends_with("2 levels: 1 fair, 1 unfair.\n"), "{}", ran.out);
    }
    let rated = |paths: &[&str]| {
        let paths: Vec<String> = paths.iter().map(|path| at(path)).collect();
        let json = run(&["rate", "--json"].into_iter().chain(paths.iter().map(|it| &**it)).collect::<Vec<_>>()).json();
        let file = |row: &serde_json::Value| Path::new(row["file"].as_str().unwrap()).file_stem().unwrap().to_owned();
        json["levels"].as_array().unwrap().iter().map(file).collect::<Vec<_>>()
    };
    assert_eq!(rated(&["p"]), ["bad", "a", "unlisted"]);
    assert_eq!(rated(&["p/a.toml", "p/bad.toml", "p/pack.toml"]), ["a", "bad"]);
    run(&["trace", &at("p/pack.toml")]).assert_refused("a pack, not a level");
}

#[test]
fn check_fails_every_folder_that_pack_refuses() {
    let (_folder, at) = scratch();
    for name in ["wire.toml", "fork.toml.txt", ".wip.toml"] {
        fs::write(at(name), FAIR).unwrap();
    }
    for (levels, words) in
        [("'wire.toml', 'fork.toml.txt'", "must end in .toml"), ("'.wip.toml'", "hidden"), ("", "no level")]
    {
        fs::write(at("pack.toml"), format!("format = 1\ntitle = 'P'\nlevels = [{levels}]")).unwrap();
        for (command, path) in [("pack", ""), ("check", ""), ("check", "pack.toml"), ("rate", "")] {
            let ran = run(&[command, &at(path)]);
            assert!(ran.status == 2 && ran.err.contains(words), "{command} {levels}: {}", ran.err);
        }
    }
}

#[test]
fn a_pack_from_a_system_that_ignores_case_and_normalisation_is_checked_packed_and_unpacked() {
    let (_folder, at) = scratch();
    fs::create_dir_all(at("p/More")).unwrap();
    fs::write(at("p/More/cafe\u{301}.toml"), FAIR).unwrap();
    fs::write(at("p/pack.toml"), "format = 1\ntitle = 'P'\nlevels = ['more/Caf\u{e9}.toml']").unwrap();
    assert_eq!(run(&["pack", &at("p"), "-o", &at("sent")]).status, 0);
    assert_eq!(run(&["unpack", &at("sent"), "-o", &at("again")]).out, "Unpacked 1 level.\n");
    assert!(run(&["check", &at("again/pack.toml")]).out.ends_with("1 level: 1 fair.\n"));
}

#[test]
fn an_unpacking_that_cannot_be_whole_leaves_nothing() {
    let ((_folder, at), sample) = (scratch(), text_of(project_file("tests/levels/pack-1.solpack")));
    fs::create_dir_all(at("out/there")).unwrap();
    let too_long = sample.replace("on.toml", &format!("{}.toml", "n".repeat(300)));
    let cut = sample.lines().take(5).collect::<Vec<_>>().join("\n");
    for (text, words) in [(too_long, "nothing was unpacked"), (cut, "is not whole: more/on.toml")] {
        fs::write(at("sent"), text).unwrap();
        for folder in ["out/new", "out/new/deeper", "out/there"] {
            run(&["unpack", &at("sent"), "-o", &at(folder)]).assert_refused(words);
            assert_eq!(["out", "out/there"].map(|folder| fs::read_dir(at(folder)).unwrap().count()), [1, 0]);
        }
    }
}
