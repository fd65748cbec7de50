//! `export` and `import`, on a real file system.

use std::path::Path;

use super::{Ran, project_file, solstice};

fn run_in(home: &Path, args: &[&str]) -> Ran {
    Ran::of(solstice(args).env("SOLSTICE_HOME", home))
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        folder.read_dir().unwrap().map(|it| it.unwrap().file_name().display().to_string()).collect();
    names.sort();
    names
}

#[test]
fn damaged_progress_fails_an_export_untouched_and_an_import_mends_it() {
    let home = tempfile::tempdir().unwrap();
    let saves = home.path().join("saves");
    std::fs::create_dir(&saves).unwrap();
    std::fs::write(saves.join("progress.toml"), "format = 1\nstars = ").unwrap();
    run_in(home.path(), &["export"]).assert_refused("your progress is damaged");
    assert_eq!(names_in(&saves), ["progress.toml"]);

    let imported = run_in(home.path(), &["import", &project_file("tests/saves/data-1-full.solstice")]);
    assert!(imported.status == 0 && imported.out.contains("kept as progress.toml.kept-1"), "{}", imported.err);
    let exported = run_in(home.path(), &["export"]);
    assert!(exported.status == 0 && exported.out.contains("best_climb = 12") && exported.out.ends_with("[end]\n"));
}

#[test]
fn a_folder_that_cannot_be_read_fails_an_export_and_takes_back_an_import() {
    let home = tempfile::tempdir().unwrap();
    // Even the superuser cannot list a file, or write into it.
    std::fs::write(home.path().join("levels"), "no folder").unwrap();
    run_in(home.path(), &["export"]).assert_refused("it would lack");
    run_in(home.path(), &["import", &project_file("tests/saves/data-2.solstice")]).assert_refused("levels");
    assert_eq!(names_in(home.path()), ["levels"]);
}

#[test]
#[cfg(unix)]
fn a_link_out_of_a_pack_is_named_and_what_it_leads_to_is_not_exported() {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(home.path().join("levels/p")).unwrap();
    std::fs::write(home.path().join("private.toml"), "secret").unwrap();
    std::os::unix::fs::symlink("../../private.toml", home.path().join("levels/p/a.toml")).unwrap();
    run_in(home.path(), &["export"]).assert_refused("a.toml (it leads out of its folder");
}
