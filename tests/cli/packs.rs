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
